"""Our own key in a Universal VTT file: the squares that the rules saw, where lines cannot tell.

A slanted wall does not say on which side the rock is, so a square that it halves could come back
on the wrong side. A ledge has no line at all, and bars are written as an open door is.
"""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Literal

from pydantic import Field

from designer.formats.importers.common import MANY, Part
from designer.formats.native.cut_list import CutSquares, cut_list
from designer.formats.native.terrain_rows import SYMBOLS
from designer.geometry.polygons import Point
from designer.model.base import Coordinate
from designer.model.grid import Box, Edge, Square
from designer.model.level import Level
from designer.model.limits import MAX_COORDINATE
from designer.model.terrain import Terrain, Wall
from designer.model.things import Door, Slant

SQUARES = "overfiend_squares"

_GROUND = {symbol: terrain for terrain, symbol in SYMBOLS.items() if terrain}
_PLAIN = {SYMBOLS[t] for t in (Terrain.ROCK, Terrain.FLOOR, Terrain.WATER, Terrain.CHASM)}
_Row = Annotated[str, Field(max_length=MAX_COORDINATE)]
_Wall = tuple[Coordinate, Coordinate, Literal["north", "west"], Wall]


def fingerprint(points: Iterable[Point]) -> int:
    """Of the ends of a file's walls and portals."""
    return zlib.crc32(repr([(float(x), float(y)) for x, y in points]).encode())


class Squares(Part):
    of: int
    """The `fingerprint` of the lines that they go with. If those are edited, these are ignored."""
    rows: Annotated[list[_Row], MANY]
    cuts: Annotated[list[CutSquares], MANY] = Field(default=[])
    walls: list[_Wall] = Field(default=[], fail_fast=True)
    doors: Annotated[list[Slant], MANY] = Field(default=[])

    @classmethod
    def seen_in(cls, level: Level, area: Box, doors: Sequence[Door], of: int) -> "Squares | None":
        """Measured from the corner of the area. `None` if the lines say it all."""

        def moved(square: Square) -> Square:
            return square[0] - area.left, square[1] - area.top

        def edge_moved(edge: Edge) -> Edge:
            return Edge(*moved(edge[:2]), edge.side)

        def slant(door: Door) -> Slant:
            a, b = ((round(x - area.left, 3), round(y - area.top, 3)) for x, y in door.ends)
            return Slant(ends=(a, b), edges=tuple(map(edge_moved, door.edges)))

        rows = ["".join(SYMBOLS[Terrain(n)] for n in row).rstrip() for row in level.rows(area)]
        cuts = [CutSquares.model_validate(alike) for alike in cut_list(level)]
        barred = any(wall is Wall.BARS for _, wall in level.walls())
        if not (cuts or barred) and all(map(_PLAIN.issuperset, rows)):
            return None
        arches = level.changed(remove=doors).all(Door)
        ways = ((edge, Wall.OPENING) for arch in arches for edge in arch.edges)
        inner = (
            pair for pair in (*level.walls(), *ways) if all(map(level.is_floor, pair[0].squares))
        )
        return cls.model_construct(
            of=of,
            rows=rows,
            cuts=[alike.but(at=list(map(moved, alike.at))) for alike in cuts],
            walls=sorted((*edge_moved(edge), wall) for edge, wall in inner),
            doors=sorted(map(slant, doors), key=lambda door: door.edges),
        )

    def laid_on(self, level: Level, box: Box, ids: Iterator[int]) -> Level:
        marks = (((x, y), mark) for y, row in enumerate(self.rows) for x, mark in enumerate(row))
        floor = {at: _GROUND[mark] for at, mark in marks if mark in _GROUND and box.holds(at)}
        hung = (door for door in self.doors if all(box.holds(edge[:2]) for edge in door.edges))
        return level.changed(
            terrain=floor,
            cuts={at: alike.parts for alike in self.cuts for at in alike.at if at in floor},
            walls={Edge(x, y, side): wall for x, y, side, wall in self.walls if (x, y) in floor},
            put=[Door(id=next(ids), at=(0, 0), side="west").over(d.edges, d.ends) for d in hung],
        )
