"""A level cut into pieces to lay on the table, one for each room and passage.

A piece is drawn from a level of its own, which has only its floor and a glimpse through each open
way out. So a piece shows nothing of a secret beside it.
"""

import math
from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass

import shapely

from designer.geometry.known import as_seen
from designer.geometry.outlines import Ring, rings_of
from designer.geometry.regions import all_regions
from designer.model.grid import Box, Edge, Square, beside, edges_of, flood, reading_order
from designer.model.level import Level
from designer.model.terrain import Circle, Wall
from designer.model.things import Door, Label, Room


@dataclass(frozen=True)
class Piece:
    floor: frozenset[Square]
    cover: frozenset[Square]
    """With the rock that a round room's curve runs through."""
    room: Room | None
    secret: bool
    """The players' map lacks it."""


class Cutter:
    def __init__(self, level: Level, known: Level | None) -> None:
        """`known` is the level as the players' map has it, if it has."""
        self.level, self._known = level, set(known.floor() if known else ())
        self._recesses = {d.recess for d in level.all(Door) if d.secret and d.recess}
        self._pins = {room.at: room for room in level.all(Room)}

    def pieces(self) -> Iterator[Piece]:
        """A secret door's way through a thick wall is a piece of its own."""
        for region in all_regions(self.level):
            squares = set(region)
            plain = squares - self._recesses
            groups = [*joined(plain & self._known), *joined(plain - self._known)]
            for floor in (*groups, *(frozenset([s]) for s in sorted(squares & self._recesses))):
                rooms = (self._pins[square] for square in floor if square in self._pins)
                room = min(rooms, key=lambda room: room.number, default=None)
                yield Piece(floor, floor | self._bulges(floor), room, floor.isdisjoint(self._known))

    def alone(self, piece: Piece, part: Set[Square]) -> Level:
        """Enough of a level to draw this part of a piece's cover."""
        level, box = self.level, Box.around(part).grown(2)
        own = {square for square in box.squares() if square in piece.floor}
        rim = (square for square in own if not own.issuperset(beside(square)))
        glimpsed = {near for square in rim for near in self._onward(square, piece)} - own
        # Without the corners, a wide opening would seem to be a row of alcoves.
        floor = own | glimpsed | {near for s in glimpsed for near in self._onward(s, piece)}
        walls: dict[Edge, Wall | None] = {}
        doors = []
        for edge in {edge for square in own | glimpsed for edge in edges_of(square)}:
            barrier = level.barrier(edge)
            if barrier is None and own.issuperset(edge.squares):
                continue
            if isinstance(barrier, Door) and self._shows(barrier, piece):
                doors.append(as_seen(barrier, level, {barrier.id}))
            elif barrier is Wall.WINDOW:
                walls[edge] = barrier
            elif floor.issuperset(edge.squares) and not self._is_open(edge, piece):
                walls[edge] = Wall.THIN
        things = [
            as_seen(thing, level, frozenset())
            for thing in level.things_in(box)
            if not isinstance(thing, Door | Label) and not own.isdisjoint(thing.box.squares())
        ]
        return (
            level.unexplored()
            .but(circles=tuple(self._circles(piece.floor)))
            .changed(
                terrain={square: level.terrain(square) for square in floor},
                walls=walls,
                put=filter(None, (*doors, *things)),
            )
        )

    def _shows(self, door: Door, piece: Piece) -> bool:
        """A secret door is drawn only on a piece that is laid once it has been found."""
        if not door.secret:
            return not piece.floor.isdisjoint(door.edge.squares)
        return door.recess in piece.floor

    def _onward(self, square: Square, piece: Piece) -> Iterator[Square]:
        ways = zip(beside(square), edges_of(square), strict=True)
        return (near for near, edge in ways if self._is_open(edge, piece))

    def _is_open(self, edge: Edge, piece: Piece) -> bool:
        barrier = self.level.barrier(edge)
        if barrier is Wall.THIN or not all(map(self.level.is_floor, edge.squares)):
            return False
        if isinstance(barrier, Door) and barrier.secret and not self._shows(barrier, piece):
            return False
        if not self._recesses.intersection(edge.squares) <= piece.floor:
            return False
        return piece.secret or self._known.issuperset(edge.squares)

    def _circles(self, floor: Set[Square]) -> list[Circle]:
        box = Box.around(floor)
        return [c for c in self.level.circles if c.box.meets(box) and any(map(c.holds, floor))]

    def _bulges(self, floor: Set[Square]) -> set[Square]:
        bulges = set()
        for circle in self._circles(floor):
            x, y = circle.box.centre
            for near in {n for s in floor for n in beside(s) if not self.level.is_floor(n)}:
                gaps = (max(0, abs(at + 0.5 - to) - 0.5) for at, to in ((near[0], x), (near[1], y)))
                if math.hypot(*gaps) < circle.across / 2 - 0.1:
                    bulges.add(near)
        return bulges


def joined(squares: Iterable[Square]) -> list[frozenset[Square]]:
    """In groups that lie side by side, in reading order."""
    left, groups = set(squares), []
    for start in sorted(left, key=reading_order):
        if start in left:
            groups.append(flood(start, left))
            left -= groups[-1]
    return groups


def parted(cover: Set[Square], across: int, down: int, *, evenly: bool) -> list[frozenset[Square]]:
    """In the fewest parts that each fit a sheet, one way up or the other."""
    box = Box.around(cover)

    def cut(width: int, height: int) -> list[frozenset[Square]]:
        if evenly:
            width = math.ceil(box.width / math.ceil(box.width / width))
            height = math.ceil(box.height / math.ceil(box.height / height))
        cells: dict[Square, list[Square]] = {}
        for x, y in cover:
            cells.setdefault(((y - box.top) // height, (x - box.left) // width), []).append((x, y))
        return [group for _, cell in sorted(cells.items()) for group in joined(cell)]

    return min(cut(across, down), cut(down, across), key=len)


def outline(squares: Set[Square], rim: float) -> list[Ring]:
    """The line that runs `rim` outside these squares."""
    box = Box.around(squares)
    if len(squares) == box.width * box.height:
        left, top, right, bottom = box.left - rim, box.top - rim, box.right + rim, box.bottom + rim
        return [[(left, top), (right, top), (right, bottom), (left, bottom)]]
    boxes = [shapely.box(x - rim, y - rim, x + 1 + rim, y + 1 + rim) for x, y in squares]
    return rings_of(shapely.union_all(boxes).simplify(0.001))
