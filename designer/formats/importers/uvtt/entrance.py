"""Guessing which part of a battle map is the dungeon, and where it is entered."""

import math
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, field
from functools import cached_property

from designer.model.grid import Box, Edge, Square, beside, edges_of, reading_order
from designer.model.terrain import Wall

_ENCLOSED_COUNTS = 4
"""How much likelier a square within walls is to be the dungeon than one outside them."""
_BOULDER = 16
"""Walls that enclose no more squares than this may be a rock or a tree in the open."""
_LEAST_ROOM = 4


@dataclass
class Ground:
    box: Box
    walls: dict[Edge, Wall] = field(default_factory=dict)
    doors: dict[Edge, None] = field(default_factory=dict)
    blocked: set[Square] = field(default_factory=set)
    """Squares that nobody can stand on. Some square is always left."""
    fenced: set[Edge] = field(default_factory=set)
    """Edges of the picture's border that a wall runs along."""
    ways_out: set[Square] = field(default_factory=set)
    """Squares with a door on the picture's border."""
    slanting: set[Edge] = field(default_factory=set)
    """Edges that stand for a wall which does not run with the grid."""

    def part_around(self, square: Square) -> set[Square]:
        """All that can be walked to from it. Empty if nobody can stand there."""
        parts = self._parts(self.walls.keys() - self.doors.keys())
        return next((part for part in parts if square in part), set())

    def main_part(self) -> set[Square]:
        """The rock around a dungeon is floor too, and may be the larger.

        But it has no doors, and runs along the border, which a cave touches only at its mouth.
        """
        border = self._border
        by_doors = {edge[:2] for edge in self.doors} | self.ways_out

        def promise(part: set[Square]) -> tuple[int, float]:
            touching = len(part & border)
            weight = len(border) / touching if touching else _ENCLOSED_COUNTS
            return len(part & by_doors), len(part) * weight

        parts = list(self._parts(self.walls.keys() - self.doors.keys()))
        best = max(parts, key=promise)
        if best & by_doors or self._open_share(best) < 1 / 4:
            return best
        walled = [part for part in parts if not self._open_share(part)]
        if len(walled) == 1 and self._is_built(walled[0]):
            return walled[0]
        least = min(_BOULDER, len(best) // 10)
        return max((part for part in walled if len(part) > least), key=len, default=best)

    def indoors(self, part: set[Square]) -> set[Square]:
        """Less the rock or open ground around it, to which an outer door may lead."""
        spaces = self._parts(self.walls.keys() | self.doors.keys())
        inside = part.difference(*filter(self._surrounds, spaces))
        large = len(inside) > min(_BOULDER, len(part) // 10)
        return inside if large or self._is_built(inside) else part

    def windows_among(self, edges: Sequence[Edge]) -> set[Edge]:
        """Those that nobody needs: a door joins the same two spaces, or leads outdoors too."""
        if not edges:
            return set()
        shut = self.walls.keys() | set(edges)
        spaces = list(self._parts(shut | self.doors.keys()))
        space_of = {square: n for n, space in enumerate(spaces) for square in space}
        joined = {frozenset(map(space_of.get, door.squares)) for door in self.doors}
        outdoors = next(filter(self._surrounds, spaces), set())
        outer = {edge for edge in edges if len(outdoors.intersection(edge.squares)) == 1}
        parts = self._parts((self.walls.keys() - self.doors.keys() - set(edges)) | outer)
        reached = next((part for part in parts if not part.isdisjoint(outdoors)), set())
        return {
            edge
            for edge in edges
            if frozenset(map(space_of.get, edge.squares)) in joined
            or (edge in outer and reached.issuperset(edge.squares))
        }

    def way_in(self, part: set[Square]) -> Square:
        """At an outer door or a gap in the border, or else far out, in the widest space."""
        least = min(map(self._depth, part))
        outer = {square for square in part if self._depth(square) == least}
        outer_doors = (door for door in self.doors if not part.issuperset(door.squares))
        by_doors = {
            s for door in outer_doors if self.blocked.isdisjoint(door.squares) for s in door.squares
        }
        outer = part & self.ways_out or part & by_doors or part & self._open_border or outer
        spaces = self._parts(self.walls.keys() | self.doors.keys())
        outermost = max(filter(outer.intersection, spaces), key=len) & outer
        doors = (edge[:2] for edge in self.doors if edge[:2] in part)
        aim = min(doors, key=self._depth, default=self.box.centre)
        return min(outermost, key=lambda square: (math.dist(square, aim), reading_order(square)))

    def _is_built(self, squares: set[Square]) -> bool:
        """Whether they make a room with square corners, as no rock or tree has."""
        edges = (edge for square in squares for edge in edges_of(square))
        return len(squares) >= _LEAST_ROOM and self.slanting.isdisjoint(edges)

    def _parts(self, shut: Set[Edge]) -> Iterator[set[Square]]:
        """The squares that can be walked between."""
        left = set(self.box.squares()) - self.blocked
        for first in self.box.squares():
            if first in left:
                left.remove(first)
                part = [first]
                for square in part:
                    for near, edge in zip(beside(square), edges_of(square), strict=True):
                        if near in left and edge not in shut:
                            left.remove(near)
                            part.append(near)
                yield set(part)

    @cached_property
    def _border(self) -> set[Square]:
        return {square for square in self.box.squares() if not self._depth(square)}

    @cached_property
    def _open_border(self) -> set[Square]:
        return set(filter(self._opens_out, self._border))

    def _open_share(self, squares: set[Square]) -> float:
        """How much of the picture's border they lie along, with no wall there."""
        return len(squares & self._open_border) / len(self._border)

    def _surrounds(self, space: set[Square]) -> bool:
        return self._open_share(space) > 2 / 3

    def _depth(self, square: Square) -> int:
        """How far in from the border it lies."""
        x, y = square
        return min(x, y, self.box.right - 1 - x, self.box.bottom - 1 - y)

    def _opens_out(self, square: Square) -> bool:
        sides = zip(beside(square), edges_of(square), strict=True)
        return any(not self.box.holds(near) and edge not in self.fenced for near, edge in sides)
