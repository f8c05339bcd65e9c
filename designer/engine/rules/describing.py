"""When a room's read-aloud text is due: as soon as the party has a fair view of the room."""

from designer.engine.board.board import Area
from designer.engine.board.grid import EAST, SOUTH, Tile, distance
from designer.engine.board.sight import View
from designer.engine.core.figure import Figure
from designer.engine.core.log import LookedIn
from designer.engine.core.state import Table

_DOORWAY = [x * EAST + y * SOUTH for x in range(-2, 3) for y in range(-2, 3)]
"""The steps to the squares that are near enough for a hero to be at their doorway."""
_FAR = 12
"""Beyond so many squares, a hero can make nothing out."""
_ENOUGH = 6
"""The squares that must show from the doorway. Fewer than these can be felt in the dark."""


def is_news(table: Table, room: int) -> bool:
    """Whether a room has yet to be described. A test of one room describes no other."""
    return room not in table.known.described and table.delve.room in (None, room)


def describe(table: Table, hero: Figure, room: int) -> None:
    table.known.described.add(room)
    table.log.append(LookedIn(hero.id, room))


def look_into_rooms(table: Table, hero: Figure, tile: Tile, sight: View, fresh: View) -> None:
    """A hero on a tile has this sight, of which the `fresh` part is new to the party."""
    board, rooms = table.board, []
    while fresh:
        area = board.areas[next(iter(fresh))]
        fresh -= area.tiles
        if (
            area.room
            and is_news(table, area.room.id)
            and _is_in_plain_view(table, tile, area, sight & area.tiles)
        ):
            rooms.append(area.room.id)
    for room in sorted(rooms) if rooms else ():
        describe(table, hero, room)


def _is_in_plain_view(table: Table, tile: Tile, area: Area, part: View) -> bool:
    """From the doorway a little will do. From further off it takes half, or one of its monsters."""
    if 2 * len(part) < len(area.tiles):
        if len(part) >= _ENOUGH and not part.isdisjoint(map(tile.__add__, _DOORWAY)):
            return True
        if not any(not (m.hidden or part.isdisjoint(m.tiles)) for m in table.monsters):
            return False
    return any(distance(tile, seen) <= _FAR for seen in part)
