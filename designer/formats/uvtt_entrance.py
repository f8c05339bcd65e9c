"""Guessing which part of a battle map is the dungeon, and where it is entered."""

import math
from collections.abc import Iterator, Set
from dataclasses import dataclass, field

from designer.model.grid import Box, Edge, Square, beside, edges_of, reading_order
from designer.model.terrain import Wall

_ENCLOSED_COUNTS = 4
"""How much likelier a square within walls is to be the dungeon than one outside them."""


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

    def main_part(self) -> set[Square]:
        """The rock around a dungeon is floor too, and may be the larger.

        But it has no doors, and runs along the border, which a cave touches only at its mouth.
        """
        border = {square for square in self.box.squares() if not self._depth(square)}
        by_doors = {edge[:2] for edge in self.doors} | self.ways_out

        def promise(part: set[Square]) -> tuple[int, float]:
            touching = len(part & border)
            weight = len(border) / touching if touching else _ENCLOSED_COUNTS
            return len(part & by_doors), len(part) * weight

        return max(self._parts(self.walls.keys() - self.doors.keys()), key=promise)

    def way_in(self, part: set[Square]) -> Square:
        """At a door or a gap in the border, or else as far out as can be, in the widest space."""
        least = min(map(self._depth, part))
        outer = {square for square in part if self._depth(square) == least}
        outer = part & self.ways_out or set(filter(self._opens_out, outer)) or outer
        spaces = self._parts(self.walls.keys() | self.doors.keys())
        outermost = max(filter(outer.intersection, spaces), key=len) & outer
        doors = (edge[:2] for edge in self.doors if edge[:2] in part)
        aim = min(doors, key=self._depth, default=self.box.centre)
        return min(outermost, key=lambda square: (math.dist(square, aim), reading_order(square)))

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

    def _depth(self, square: Square) -> int:
        """How far in from the border it lies."""
        x, y = square
        return min(x, y, self.box.right - 1 - x, self.box.bottom - 1 - y)

    def _opens_out(self, square: Square) -> bool:
        sides = zip(beside(square), edges_of(square), strict=True)
        return any(not self.box.holds(near) and edge not in self.fenced for near, edge in sides)
