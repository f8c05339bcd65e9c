"""The list of miniatures to print: the party, the roster's monsters, spares and markers."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from designer.drawing import symbols
from designer.drawing.scene import Item, placed
from designer.drawing.tokens import Token
from designer.geometry.known import squares_of
from designer.model.things import Chest, Door, Room, Thing, Trap
from designer.printing.key.roster import figures_by_kind
from designer.printing.key.survey import Exit
from designer.printing.layout.booklet import Booklet
from designer.printing.layout.tick_lines import Figure

_MOST_SPARES = 12
"""Of one kind. The fallen give their figures back, so more are never wanted at once."""
_WIDEST_DOOR = 3
_DOOR_NAMES = {"plain": "Door", "double": "Doors", "portcullis": "Portcullis", "curtain": "Curtain"}


class Mini(NamedTuple):
    token: Token
    name: str
    number: str
    """What follows the name."""
    note: str


class Marker(NamedTuple):
    name: str
    sign: list[Item]
    scenery: str = ""
    """What it looks like standing up, if it can."""
    across: int = 1


def minis(booklet: Booklet) -> list[Mini]:
    catalogue, rules, pictures = booklet.catalogue, booklet.rules, booklet.look.pictures
    cast, spares = [], Counter[str]()
    for member in booklet.party.members:
        entry = catalogue.entry_called(member.role, member.entry)
        kind = "Hero" if member.name.startswith(entry.name) else entry.name
        cast.append(Mini(Token.of(entry, pictures, member), member.name, "", kind))
        spares.update(rules.summons(catalogue.settings, entry.id, catalogue.member_stats(member)))
    chosen = {thing.id for thing in _chosen(booklet)}
    for kind_of in figures_by_kind(booklet):
        if not (figures := [f for f in kind_of if not f.level or f.monster.id in chosen]):
            continue
        monster = figures[0].monster
        entry, stats = catalogue.entry(monster, "monster"), catalogue.stats(monster, "monster")
        for figure in figures:
            one = figure.monster.in_group(figure.nth) if figure.nth else figure.monster
            token = replace(booklet.look.token(one).as_of_its_kind(), size=monster.size)
            name = figure.name if figure.level else entry.name
            cast.append(Mini(token, name, figure.number, _home(booklet, figure)))
            spares.update(rules.summons(catalogue.settings, entry.id, stats))
    for kind, count in spares.items():
        entry = catalogue.entry_called("monster", kind)
        cast += [Mini(Token.of(entry, pictures), entry.name, "", "Spare")] * min(
            count, _MOST_SPARES
        )
    return cast


def _chosen(booklet: Booklet) -> Iterator[Thing]:
    """What is on the chosen floor, and what the key lists under the chosen rooms."""
    selection = booklet.selection
    for level in booklet.dungeon.levels:
        if level.id in selection.whole:
            yield from level.things()
        elif rooms := selection.rooms.get(level.id):
            floor, survey = selection.floor(level), booklet.survey(level)
            for thing in level.things():
                home = survey.whereabouts(thing.at)
                keyed = (home.room if isinstance(home, Exit) else home) in rooms
                if keyed or not floor.isdisjoint(squares_of(thing)):
                    yield thing


def _home(booklet: Booklet, figure: Figure) -> str:
    if figure.level is None:
        return "Wandering"
    home, dungeon = booklet.survey(figure.level).home(figure.monster), booklet.dungeon
    if isinstance(home, Room):
        place = f"{'Comes to room' if figure.monster.habit == 'reserve' else 'Room'} {home.number}"
    else:
        place = f"By room {home.room.number}" if home else "Passage"
    return f"L{dungeon.level_number(figure.level.id)} · {place}" if dungeon.levels[1:] else place


def markers(booklet: Booklet, most_doors: int) -> Iterator[Marker]:
    """One for each chest, trap and secret door. None tells of a lock or a trap upon it."""
    things, theme = list(_chosen(booklet)), booklet.look.theme
    doors = [thing for thing in things if isinstance(thing, Door)]
    chests = [thing for thing in things if isinstance(thing, Chest)]
    pits = [thing.pit for thing in things if isinstance(thing, Trap)]
    leaves = Counter(
        (door.style, min(door.width, _WIDEST_DOOR))
        for door in doors
        if door.style in _DOOR_NAMES and not door.secret
    )
    # One of each sort comes before a second of any.
    turns = sorted((nth, sort) for sort, count in leaves.items() for nth in range(count))
    for style, width in sorted(sort for _, sort in turns[:most_doors]):
        leaf = symbols.door_symbol(Door(id=1, at=(0, 0), side="north", style=style), theme)
        yield Marker(_DOOR_NAMES[style], leaf, style, width)
    hidden = symbols.door_symbol(Door(id=1, at=(0, 0), side="north", secret=True), theme)
    trapped = sum(door.trapped for door in doors) + sum(chest.trapped for chest in chests)
    pit: list[Item] = [placed(symbols.trap_symbol(True, None, theme), (0, 0), 0.8)]
    for marker, count in (
        (Marker("Secret door", hidden, "secret"), sum(door.secret for door in doors)),
        (Marker("Chest", symbols.chest_symbol(False, False, theme), "chest"), len(chests)),
        (Marker("Trap", symbols.trap_symbol(False, None, theme)), pits.count(False) + trapped),
        (Marker("Pit", pit), sum(pits)),
    ):
        yield from [marker] * count
