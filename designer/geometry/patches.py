"""The drawn shapes of water, grass, ledges and whatever else covers the floor."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import compress, pairwise
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from designer.geometry.cuts import cut_floor, true_floor
from designer.geometry.ledges import drops, is_drop
from designer.geometry.outlines import (
    REACH,
    Mask,
    Outlines,
    Ring,
    merged,
    polygons_in,
    rings_of,
    roughened,
    terrain_in,
    touching,
)
from designer.geometry.scatter import noise
from designer.geometry.seams import seams
from designer.model.chunk import EMPTY, keys_over
from designer.model.grid import Box, Edge, Square, beside
from designer.model.level import Level
from designer.model.terrain import EVERY_TERRAIN, SKY, Terrain, Wall

Kinds = frozenset[Terrain]
Dot = tuple[float, float, float]
"""A point, and a number from 0 to 1 of its own."""


def _showing(*covers: Terrain) -> Kinds:
    """A river runs on under its bridge."""
    return frozenset(terrain for terrain in EVERY_TERRAIN if terrain.under in covers)


WET = _showing(Terrain.WATER, Terrain.DEEP_WATER)
DEEP, LAVA, CHASM = map(_showing, (Terrain.DEEP_WATER, Terrain.LAVA, Terrain.CHASM))
DAIS, LEDGE, STEPS, PATH = map(_showing, (Terrain.DAIS, Terrain.LEDGE, Terrain.STEPS, Terrain.PATH))
EARTH = frozenset(terrain for terrain in EVERY_TERRAIN if terrain.rough)
WILD = frozenset(terrain for terrain in EVERY_TERRAIN if terrain.wild)
ROOFLESS = frozenset(terrain for terrain in EVERY_TERRAIN if terrain.open_sky)
CROSSINGS = frozenset(terrain for terrain in EVERY_TERRAIN if terrain.crossing)

_FAR = REACH - 1
_SOFTNESS = {WET: 2, DEEP: 2, LAVA: 1, PATH: 1}
_NEVER_SQUARE = (CHASM, LAVA)


class Patches:
    """Each runs on under the rock beside it, so the caller clips them to the floor."""

    def __init__(self, level: Level, area: Box, outlines: Outlines) -> None:
        self.level, self.area = level, area
        self._outlines, self._box = outlines, area.grown(REACH)
        self._terrain = terrain_in(level, self._box)
        self._open: Mask = self._terrain > 0
        self._present = set(self._terrain[_FAR:-_FAR, _FAR:-_FAR].tobytes()) - {0}
        self._shapes: dict[Kinds, BaseGeometry] = {}

    def holds(self, kinds: Kinds) -> bool:
        """In the area or beside it. Nothing that is further off shows in it."""
        return not kinds.isdisjoint(self._present)

    def is_all(self, kinds: Kinds) -> bool:
        return kinds.issuperset(self._present)

    def rings(self, kinds: Kinds, inset: float = 0) -> list[Ring]:
        if not self.holds(kinds):
            return []
        shape = self._shape(kinds)
        if inset and kinds in _SOFTNESS:
            return rings_of(shape.buffer(-inset, quad_segs=4))
        return rings_of(shape.buffer(-inset, join_style="mitre") if inset else shape)

    def squares(self, kinds: Kinds) -> list[Square]:
        """Those in the area, or beside it."""
        return (
            list(filter(self.area.grown(1).holds, self._squares(kinds)))
            if self.holds(kinds)
            else []
        )

    def brinks(self) -> list[Ring]:
        """The stretches of the ledges' outlines that are drops. The ledge is on their right."""
        if not self.holds(LEDGE):
            return []
        falls, level = list(drops(self.level, self._box)), self.level
        ways_down = [
            (high, near)
            for high in self._squares(LEDGE)
            for near in beside(high)
            if level.is_floor(near) and level.terrain(near) not in LEDGE
            if not is_drop(level, high, near)
        ]
        brinks: list[Ring] = []
        for ring in rings_of(self._shape(LEDGE).segmentize(0.75)):
            points = [*ring, ring[0]]
            middles = shapely.points((np.array(points[1:]) + points[:-1]) / 2)
            sheer = _gaps(middles, falls) < np.fmin(_gaps(middles, ways_down), 0.4)
            for start, end in compress(pairwise(points), sheer):
                if brinks and brinks[-1][-1] == start:
                    brinks[-1].append(end)
                else:
                    brinks.append([start, end])
        return brinks

    def ripples(self) -> list[Dot]:
        """Scattered over open water that is not deep."""
        if not self.holds(WET):
            return []
        wet = self._mask(WET)
        return list(self._scatter(self._mask(WET - DEEP - CROSSINGS) & ~touching(~wet), 0.6, 20))

    def pebbles(self) -> list[Dot]:
        """Scattered along cave walls."""
        if Terrain.ROUGH_FLOOR not in self._present:
            return []
        edge = (self._terrain == Terrain.ROUGH_FLOOR) & touching(~self._open)
        return list(self._scatter(edge, share=0.4, salt=30))

    def weeds(self) -> list[Dot]:
        """Scattered over paving that has no roof."""
        if Terrain.FLOOR | SKY not in self._present:
            return []
        return list(self._scatter(self._terrain == Terrain.FLOOR | SKY, share=0.22, salt=40))

    def _squares(self, kinds: Kinds) -> list[Square]:
        rows, columns = np.nonzero(self._mask(kinds))
        return list(
            zip((columns + self._box.left).tolist(), (rows + self._box.top).tolist(), strict=True)
        )

    def _mask(self, kinds: Kinds) -> Mask:
        table = np.zeros(256, dtype=bool)
        table[list(kinds)] = True
        return table[self._terrain]

    def _shape(self, kinds: Kinds) -> BaseGeometry:
        if kinds not in self._shapes:
            free = self._rough_points | (kinds in _NEVER_SQUARE)
            if kinds is DAIS:
                free &= False
            mask = self._mask(kinds)
            # Grass and earth stop at the true line of a slanted wall, which hides their edge.
            cuts = self.level.cuts_in(self._box) if kinds in (WILD, EARTH) else {}
            cuts = {
                square: cut for square, cut in cuts.items() if self.level.terrain(square) in kinds
            }
            for x, y in cuts:
                mask[y - self._box.top, x - self._box.left] = False
            shape = roughened(self._spread(mask), self._box, free, _SOFTNESS.get(kinds, 0))
            if kinds not in (WILD, EARTH):
                shape = self._walled_in(shape, kinds)
            self._shapes[kinds] = shape.union(cut_floor(cuts)) if cuts else shape
        return self._shapes[kinds]

    def _walled_in(self, shape: BaseGeometry, kinds: Kinds) -> BaseGeometry:
        """Right up to any thin wall or door at which it ends, and not over it."""
        level = self.level

        def ends_at(squares: tuple[Square, Square], barrier: object) -> bool:
            a, b = map(level.terrain, squares)
            return bool(a and b) and (a in kinds) != (b in kinds) and barrier is not Wall.OPENING

        chunks = (level.chunks.get(key, EMPTY) for key in keys_over(self._box))
        near = (pair for chunk in chunks for pair in chunk.barriers.items())
        if not any(self._box.holds(e[:2]) and ends_at(e.squares, wall) for e, wall in near):
            return shape
        banks = {
            s for _, pair, wall in seams(level, self._box) if ends_at(pair, wall) for s in pair
        }
        own = {square for square in banks if level.terrain(square) in kinds}
        return shape.union(true_floor(level, own)).difference(true_floor(level, banks - own))

    @cached_property
    def _rough_points(self) -> Mask:
        return self._outlines.rough_points()

    @cached_property
    def _rock(self) -> BaseGeometry:
        return merged(~self._open, self._box)

    def _spread(self, mask: Mask) -> BaseGeometry:
        """These squares, run on under the rock beside them so that they meet the wall."""
        own = merged(mask, self._box)
        if self._open.all():
            return own
        under_rock = own.buffer(0.6, join_style="mitre").intersection(self._rock)
        return shapely.union_all([own, *polygons_in(under_rock)])

    def _scatter(self, mask: Mask, share: float, salt: int) -> Iterator[Dot]:
        squares = np.argwhere(mask)[:, ::-1] + np.array(self._box[:2], dtype=float)
        squares = squares[noise(squares, salt) < share]
        x, y, own = (noise(squares, salt + n) for n in (1, 2, 3))
        xs, ys = squares[:, 0] + 0.3 + 0.4 * x, squares[:, 1] + 0.3 + 0.4 * y
        return zip(xs.tolist(), ys.tolist(), own.tolist(), strict=True)


def _gaps(points: NDArray[Any], edges: Sequence[tuple[Square, Square]]) -> NDArray[np.float64]:
    """From each point to the nearest edge, given as the squares on its two sides."""
    lines = shapely.MultiLineString([Edge.between(*squares).ends for squares in edges])
    return np.asarray(shapely.distance(lines, points), dtype=np.float64)
