"""What the screen says beside the map, as plain data. The panels never see the table."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from textwrap import shorten
from typing import NamedTuple

from designer.drawing.tokens import Token
from designer.engine.core.figure import Card, Figure
from designer.engine.core.log import Moved
from designer.engine.core.state import Table
from designer.engine.core.words import Line, Phrase, Span, plain
from designer.engine.rules.treasure import FINDS
from designer.engine.unnumbered import name_of
from designer.engine.witness import is_routine, knows_of_fight, turn_order, whose_go, witnessed_line
from designer.rulebook.dice import DieWanted
from designer.ui.play.figure_status import absence_of, player_of
from designer.ui.play.map.pieces import token_of

_MOST_ROLLS, _LONGEST = 3, 60


class Portrait(NamedTuple):
    name: str
    token: Token
    card: Card
    status: str = ""
    down: bool = False
    acting: bool = False
    player: str = ""


@dataclass(frozen=True)
class Asked:
    """Real dice that a player is to roll."""

    who: str
    why: str
    sides: int
    signs: bool
    faces: tuple[int, ...] = ()
    """Those typed so far."""
    count: int = 1


@dataclass(frozen=True)
class News:
    party: tuple[Portrait, ...] = ()
    gold: int = 0
    heading: str = ""
    fighting: bool = False
    actor: Portrait | None = None
    doing: str = ""
    """What follows the actor's name."""
    rolls: tuple[Line, ...] = ()
    """The latest comes first."""
    asked: Asked | None = None
    order: tuple[tuple[Token, bool], ...] = ()
    """Of initiative, in a game that has it: each token, and whether it acts now."""
    happened: Phrase = ()
    """The latest thing of note that befell somebody, such as falling, and the latest find."""


def news_of(
    table: Table, actor: Figure | None, wanted: DieWanted | None, typed: tuple[int, ...], doing: str
) -> News:
    """`actor` and `wanted` must be fit for the players to see. `doing` follows a fighter's name."""
    fighting, phase = knows_of_fight(table), table.clock.phase
    phases = table.delve.rules.timing.phases
    heading = "Exploring"
    if fighting:
        heading = phases[phase] if 0 <= phase < len(phases) else "A fight!"
    ours = (f for f in table.figures.values() if not f.is_monster and not f.dismissed)
    party = (f for f in ours if not (f.summoned and f.fallen))
    order = turn_order(table, for_party=True) if fighting else []
    going = whose_go(table, order, actor)
    return News(
        tuple(_portrait(table, hero, hero is actor, fighting) for hero in party),
        table.gold,
        heading,
        fighting,
        _portrait(table, actor, True, fighting) if actor else None,
        doing if fighting or wanted else _leading(table, actor),
        _rolls(table, fighting),
        _asked(table, wanted, typed) if wanted else None,
        tuple(
            (token_of(table, figure, portrait=True, numbered=False), figure is going)
            for figure in order
        ),
        _happened(table),
    )


def _leading(table: Table, leader: Figure | None) -> str:
    if table.apart and not table.present[1:]:
        return " sneaks ahead" if leader and leader.hidden else " scouts ahead"
    return " leads" if table.heroes[1:] else " explores"


def _portrait(table: Table, figure: Figure, acting: bool, fighting: bool) -> Portrait:
    card, status = table.card(figure), ""
    if absence := absence_of(table, figure):
        status = absence
    elif figure.helpless and not card.conditions:
        status = "Helpless"
    elif figure.id in table.apart and not (fighting or figure.helpless):
        status = "Waiting"
    token = token_of(table, figure, portrait=True, numbered=False)
    player = player_of(table, figure)
    return Portrait(name_of(figure), token, card, status, figure.down, acting, player)


def _asked(table: Table, wanted: DieWanted, typed: tuple[int, ...]) -> Asked:
    roller = table.figures[wanted.figure]
    return Asked(
        player_of(table, roller) or name_of(roller),
        wanted.why,
        wanted.sides,
        wanted.signs,
        typed,
        wanted.count,
    )


def _lately(table: Table) -> Iterator[tuple[int, Line]]:
    """What the party has witnessed since a hero last moved, latest first."""
    for index in reversed(range(len(table.log))):
        entry = table.log[index]
        if isinstance(entry, Moved) and not table.figures[entry.figure].is_monster:
            return
        if line := witnessed_line(table, index):
            yield index, line


def _rolls(table: Table, fighting: bool) -> tuple[Line, ...]:
    rolls = (
        replace(line, words=_without_ids(line.words), note="")
        for index, line in _lately(table)
        if line.roll and (fighting or not is_routine(table, index, line))
    )
    return tuple(islice(rolls, _MOST_ROLLS))


def _happened(table: Table) -> Phrase:
    """Since the last blow. A long speech is left for the Overfiend to show."""
    found: Phrase = ()
    for _, line in _lately(table):
        if line.roll and line.against is not None:
            break
        if line.roll or line.room or not (line.words and line.words[0].figure):
            continue
        words = _without_ids(line.words)
        if line.note.startswith(FINDS) and not found:
            finds = shorten(line.note.removeprefix(FINDS), _LONGEST, placeholder=" …")
            found = words[0], Span(f" finds {finds}")
        elif line.tone == "notable" and len(plain(words)) <= _LONGEST:
            return (*words, Span("\n"), *found) if found else words
    return found


def _without_ids(words: Phrase) -> Phrase:
    return tuple(span._replace(figure=0) for span in words)
