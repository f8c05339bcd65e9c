"""When a room's read-aloud text is due: as soon as the party has a fair view of the room."""

from designer.engine.board.board import Area
from designer.engine.board.grid import Tile, distance
from designer.engine.board.sight import View
from designer.engine.core.figure import Figure
from designer.engine.core.log import LookedIn
from designer.engine.core.state import Table

_DOORWAY, _FAR = 2, 12
"""How many squares off a hero is at the doorway, and too far away to make anything out."""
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
    areas = set(map(table.board.areas.__getitem__, fresh))
    rooms = [(area.room.id, area) for area in areas if area.room and is_news(table, area.room.id)]
    for room, area in sorted(rooms):
        if _is_in_plain_view(table, tile, area, sight & area.tiles):
            describe(table, hero, room)


def _is_in_plain_view(table: Table, tile: Tile, area: Area, part: View) -> bool:
    """From the doorway a little will do. From further off it takes half, or one of its monsters."""
    gap = min(distance(tile, seen) for seen in part)
    if gap <= _DOORWAY and len(part) >= min(_ENOUGH, len(area.tiles) / 2):
        return True
    return gap <= _FAR and (
        2 * len(part) >= len(area.tiles)
        or any(not (m.hidden or part.isdisjoint(m.tiles)) for m in table.monsters)
    )
