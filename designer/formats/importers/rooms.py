"""Finding the rooms in an imported map, which has only floor and doors."""

import math
from collections.abc import Iterable, Iterator, Set

from designer.geometry.regions import all_regions, region_at
from designer.model.grid import Edge, Square, beside, reading_order
from designer.model.level import Level
from designer.model.terrain import Wall
from designer.model.things import Door, Room


def clumps(squares: Iterable[Square]) -> Iterator[set[Square]]:
    """The groups of squares that are joined side to side."""
    left = set(squares)
    while left:
        frontier = [left.pop()]
        clump = set(frontier)
        while frontier:
            for square in beside(frontier.pop()):
                if square in left:
                    left.remove(square)
                    clump.add(square)
                    frontier.append(square)
        yield clump


def room_floors(floor: Set[Square], recesses: Set[Square]) -> list[set[Square]]:
    """The floor of each room: whatever is two squares wide, and the nooks that open off it.

    #n####
    #...##     n is a nook, and so is a gap between a pillar and the wall.
    #...pp     p is a passage, since it leads away.
    """
    plain = floor - recesses
    wide: set[Square] = set()
    for x, y in plain:
        if (x + 1, y) in plain and (x, y + 1) in plain and (x + 1, y + 1) in plain:
            wide.update(((x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)))
    rooms = list(clumps(wide))
    room_of = {square: index for index, room in enumerate(rooms) for square in room}
    for narrow in clumps(floor - wide):
        touched = [{room_of[near] for near in beside(s) if near in room_of} for s in narrow]
        if all(touched) and len(owners := set().union(*touched)) == 1 and not narrow & recesses:
            rooms[owners.pop()] |= narrow
    return rooms


def openings(rooms: Iterable[Set[Square]], floor: Set[Square]) -> dict[Edge, Wall]:
    """An opening wherever a room meets other floor. A door put there later takes its place."""
    return {
        Edge.between(square, near): Wall.OPENING
        for room in rooms
        for square in room
        for near in beside(square)
        if near not in room and near in floor
    }


def key_rooms(level: Level, ids: Iterator[int], within: Set[Square] | None = None) -> Level:
    """With a number for each room-sized region, or each of those partly `within` some squares."""
    taken = {square for thing in level.things() for square in thing.box.squares()}
    taken.update(square for door in level.all(Door) for square in door.squares)
    taken.update(square for chunk in level.chunks.values() for square in chunk.cuts)
    wide = (region for region in all_regions(level) if region.first_block())
    rooms = (region for region in wide if within is None or not within.isdisjoint(region))
    return level.changed(
        put=[Room(id=next(ids), at=pin_square(r, taken), number=n) for n, r in enumerate(rooms, 1)]
    )


def whole_square_near(level: Level, at: Square) -> Square:
    """The nearest in its region that no wall runs through, if there is one."""
    if not level.cut(at):
        return at
    squares = region_at(level, at) or [at]
    return min(squares, key=lambda s: (bool(level.cut(s)), math.dist(s, at), reading_order(s)))


def pin_square(room: Iterable[Square], taken: Set[Square]) -> Square:
    """Where a room's number goes: the free square nearest its north-west corner."""
    return min(room, key=lambda square: (square in taken, sum(square), reading_order(square)))
