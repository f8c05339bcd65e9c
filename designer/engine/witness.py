"""What the party witnessed in play: which figures, which lines of the log, which secrets.

Everything that the players are shown of a figure is decided here, by the figure's id.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator, Set
from dataclasses import replace
from itertools import zip_longest
from operator import itemgetter

from designer.engine.board.features import OPEN, SECRET
from designer.engine.board.grid import Tile
from designer.engine.core.choices import Option
from designer.engine.core.clock import EXPLORING
from designer.engine.core.figure import MONSTERS, Figure
from designer.engine.core.log import Began, Met, Said
from designer.engine.core.state import Table
from designer.engine.core.words import Line, Phrase, Span, Written, plain
from designer.engine.fight.round import BAFFLED, QUIET
from designer.engine.lines import Reader
from designer.engine.unnumbered import unnumbered_line

_UNSEEN = "something"
_UNAWARE = 0
"""No figure's id. It is among those of a note that was taken in a secret fight."""


def perceived(table: Table, figure: Figure) -> bool:
    """Whether the party sees this figure now or, if it has fallen, has seen it or its body."""
    if not figure.is_monster or figure.in_sight:
        return True
    if not figure.fallen or figure.tile not in table.known.seen:
        return False
    if table.witnessed and figure.id in table.witnessed[-1][1]:
        return True
    left_something = not figure.dismissed or figure.id in table.known.loot
    return left_something and any(figure.tile in table.sight(hero) for hero in table.heroes)


def perceived_ids(table: Table) -> frozenset[int]:
    return frozenset(figure.id for figure in table.figures.values() if perceived(table, figure))


def whose_go(table: Table, order: list[Figure], actor: Figure | None) -> Figure | None:
    """Whom to mark in an order. The actor may only be defending, in somebody else's go."""
    return table.going if table.going in order else actor


def turn_order(table: Table, for_party: bool) -> list[Figure]:
    """Those who still stand in this round's order of initiative. It is empty if there is none.

    For the party it has only those whom they now perceive, and is empty if no foe is among them.
    """
    order = [figure for figure in table.turn_order if figure.tiles and not figure.peace]
    if not for_party:
        return order
    order = [figure for figure in order if perceived(table, figure)]
    if not any(figure.is_monster for figure in order):
        return []
    if table.delve.rules.timing.sides_alternate:  # Two heroes in a row would show the gap.
        ours = [figure for figure in order if figure.side == order[0].side]
        pairs = zip_longest(ours, (figure for figure in order if figure not in ours))
        return [figure for pair in pairs for figure in pair if figure]
    return order


def _seen_or_heard(table: Table) -> frozenset[int]:
    """One who has called on the party to halt is known by its voice, even round a corner."""
    halted = table.story.halted_at
    return perceived_ids(table).union(
        f.id for f in table.bystanders if f.peace == "parley" and f.id in halted
    )


def take_note(table: Table) -> None:
    """Record whom the party perceives. Call it at every decision, and between rounds."""
    now = _seen_or_heard(table) | ({_UNAWARE} if is_secret_fight(table) else set())
    for seen in (now | _just_met(table), now):
        if table.witnessed[-1:] != [note := (len(table.log), seen)]:
            table.witnessed.append(note)


def witnessed_line(table: Table, index: int) -> Line | None:
    """The line at this index of the log, as the party had it. `None` if it saw nothing of it.

    A figure counts as seen if it was so at the note before the line, or at the one after.
    """
    notes = table.witnessed
    after = bisect_right(notes, index, key=itemgetter(0))
    seen = notes[after][1] if after < len(notes) else _seen_or_heard(table) | _just_met(table)
    if after:
        seen |= notes[after - 1][1]
    entry = table.log[index]
    line = entry.line_for_party(table, seen)
    line = line and masked_line(line, seen)
    if not line or (was_unaware(table, index) and _betrays_the_fight(table, index, line)):
        return None
    prose = isinstance(entry, Said) and any(isinstance(part, Written) for part in entry.words)
    return unnumbered_line(table, line, rooms=not prose)


class PartyReader(Reader):
    """The log as the party had it. Turns have no numbers, since a secret fight uses some up."""

    def __init__(self, table: Table, aloud: bool = False) -> None:
        super().__init__(table, witnessed_line, aloud)
        self._exploring = False

    def _heading(self, began: Began, line: Line) -> Iterator[str]:
        if was_unaware(self._table, self.index) and not names_a_monster(line):
            return
        self._began = None
        if not (self._exploring and began.phase == EXPLORING):
            yield began.name(self._table)
        self._exploring = began.phase == EXPLORING


def was_unaware(table: Table, index: int) -> bool:
    """Whether this entry of the log was made in a secret fight."""
    after = bisect_right(table.witnessed, index, key=itemgetter(0))
    return bool(after) and _UNAWARE in table.witnessed[after - 1][1]


def is_routine(table: Table, index: int, line: Line) -> bool:
    """Whether it is a line that only a fight calls for, such as a roll for initiative."""
    if line.against is not None or line.tone == "notable" or names_a_monster(line):
        return False
    earlier = (table.log[before] for before in reversed(range(index)))
    phase = next((entry.phase for entry in earlier if isinstance(entry, Began)), EXPLORING)
    return bool(line.roll) and phase != EXPLORING


def masked_line(line: Line, seen: Set[int]) -> Line | None:
    """`None` if it is private, or is only about figures that were not seen."""
    named = [span for span in line.words if span.side is not None]
    if line.private or (named and all(_is_unseen(span, seen) for span in named)):
        return None
    return replace(line, words=masked(line.words, seen))


def masked(words: Phrase, seen: Set[int]) -> Phrase:
    """With "something" for each figure that is not among those seen."""
    return tuple(
        Span(_UNSEEN if place else _UNSEEN.capitalize(), MONSTERS)
        if _is_unseen(span, seen)
        else span
        for place, span in enumerate(words)
    )


def may_offer(table: Table, chooser: Figure, option: Option) -> bool:
    """A hero may step into the dark. A monster's options must not map it out."""
    if option.target == "thing" and option.choice.target in table.known.unwitnessed:
        return False
    if option.target in ("figure", "amount") and option.tiles:
        figure = table.occupant.get(option.tiles[0])
        return figure is None or perceived(table, figure)
    if option.target == "thing" and (body := table.figures.get(option.choice.target)):
        return perceived(table, body) or bool(body.peace and body.met)
    return not (chooser.is_monster and option.tiles and table.known.seen.isdisjoint(option.tiles))


def knows_of_fight(table: Table) -> bool:
    """An unseen monster can start a fight, or keep one going, without the party knowing."""
    if not table.in_fight:
        return False
    for monster in table.monsters:
        astir = monster.in_sight and not (monster.dormant or monster.neutral)
        if astir or (monster.met and monster.last_saw_hero_at):
            return True
    timing = table.delve.rules.timing
    lately = lines_of_fight(table, since=table.clock.turn - timing.turns_per_round)
    return timing.fight_goes_on(table) or any(
        span.side == MONSTERS and span.text.lower() == _UNSEEN
        for line in lately
        for span in line.words
    )


def is_secret_fight(table: Table) -> bool:
    """The party knows of none, and it is not just the rest of the round in which a foe fell."""
    if not table.in_fight or table.delve.rules.book.lone or knows_of_fight(table):
        return False
    hunted = any(monster.last_saw_hero_at for monster in table.monsters)
    if not hunted and any(monster.in_sight for monster in table.monsters):
        return False  # The party has picked this fight, with a sleeper or the like.
    return not any(map(names_a_monster, lines_of_fight(table, since=table.clock.turn)))


def lines_of_fight(table: Table, since: int) -> Iterator[Line]:
    """What the party has witnessed of this fight since a turn began, latest first."""
    phase: list[Line] = []
    for index in reversed(range(len(table.log))):
        if isinstance(entry := table.log[index], Began):
            if entry.turn < since or entry.phase == EXPLORING:
                return
            yield from phase
            phase = []
        elif line := witnessed_line(table, index):
            phase.append(line)


def names_a_monster(line: Line) -> bool:
    return any(span.side == MONSTERS for span in line.words)


def open_ways(table: Table) -> set[int]:
    """The ids of the doors and concealing props that the party would not take for solid wall."""
    return {
        door.id
        for door in table.board.doors.values()
        if (state := table.as_last_seen(door)) != SECRET and (state == OPEN or not door.is_prop)
    }


def found_ids(table: Table) -> set[int]:
    """The things that are no secret any longer, as `geometry.known` takes them."""
    board = table.board
    doors = {door.id for door in board.doors.values() if not door.is_prop}
    floor_traps = {trap.id for trap in table.known.traps.values() if not trap.on}
    noticed = (table.known.noticed - doors - board.rooms.keys()) | places_as_seen(table).keys()
    return noticed | (doors & open_ways(table)) | floor_traps | table.known.entered.keys()


def places_as_seen(table: Table) -> dict[int, Tile]:
    """Where the party last saw each thing that has since been moved or hidden behind its back."""
    known = table.known
    return {thing: tile for thing, tile in known.things_were.items() if thing in known.unwitnessed}


def _betrays_the_fight(table: Table, index: int, line: Line) -> bool:
    """The end of a fight is told only if the party knew of some of it."""
    if plain(line.words) not in (QUIET, BAFFLED):
        return is_routine(table, index, line)
    for before in reversed(range(index)):
        if isinstance(entry := table.log[before], Began):
            if entry.phase == EXPLORING:
                break
            if not was_unaware(table, before):
                return False
        elif (earlier := witnessed_line(table, before)) and names_a_monster(earlier):
            return False
        elif (earlier := entry.line(table)) and plain(earlier.words) in (QUIET, BAFFLED):
            break
    return True


def _just_met(table: Table) -> set[int]:
    """Since the last note. They may be out of sight again by the next."""
    events = table.log[table.witnessed[-1][0] if table.witnessed else 0 :]
    return {monster for event in events if isinstance(event, Met) for monster in event.monsters}


def _is_unseen(span: Span, seen: Set[int]) -> bool:
    return bool(span.figure) and span.figure not in seen
