"""Where the party starts when just one room is tested."""

from dataclasses import dataclass
from itertools import islice

from designer.engine.board.board import Area, Board
from designer.engine.board.features import Door
from designer.engine.board.grid import NOWHERE, Tile
from designer.geometry.arrival import WayIn, way_in
from designer.geometry.regions import region_at
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal
from designer.model.limits import MAX_PARTY


@dataclass(frozen=True, slots=True)
class Approach:
    area: Area
    start: Tile
    door: Door | None = None
    file: tuple[Tile, ...] = ()
    """The places for the party outside the room, the leader's first."""


def approach_to(board: Board, room: int, way: WayIn | None = None) -> Approach:
    """By the way from the entrance, which must be given if the board is of only a part."""
    if room not in board.rooms:
        raise Refusal("there is no such room.")
    area = board.areas[board.rooms[room].tiles[0]]
    if board.entrance in area.tiles:
        return Approach(area, board.entrance)
    way = way or way_to_room(board.dungeon, room)
    outside, inside = map(board.tile_of, way) if way else _any_way_in(board, area)
    door = board.doors_at.get(outside, {}).get(inside)
    if not (door or (outside and inside in board.links[outside])):
        return Approach(area, inside)
    return Approach(area, outside, door and board.doors[door.id], _file(board, area, outside))


def way_to_room(dungeon: Dungeon, room: int) -> WayIn | None:
    level, pin = dungeon.find(room) or (None, None)
    if level and pin and (region := region_at(level, pin.at)):
        return way_in(dungeon, level.id, region)
    return None


def _any_way_in(board: Board, area: Area) -> tuple[Tile, Tile]:
    """For a room that is not joined up yet. With no way in at all, its first corner will do."""
    floor = sorted(filter(board.can_stand, area.tiles))
    for inside in floor:
        for outside in (*board.doors_at.get(inside, ()), *board.links[inside]):
            enters = outside not in area.tiles and not board.against_arrow(outside, inside)
            if enters and board.can_stand(outside):
                return outside, inside
    if not floor:
        raise Refusal("that room has no floor to stand on.")
    return NOWHERE, floor[0]


def _file(board: Board, area: Area, start: Tile) -> tuple[Tile, ...]:
    """A short passage may not hold them all, so the line runs back through its far door."""
    queue = [start]
    for tile in islice(queue, MAX_PARTY):
        near = board.onward(tile, False) if tile not in board.shafts else board.links[tile]
        queue += [t for t in near if t not in queue and t not in area.tiles and board.can_stand(t)]
    return tuple(tile for tile in queue if tile not in board.trap_at)
