"""The drawn shapes of what covers the floor, such as water and chasms, as rings of points."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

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
)
from designer.geometry.scatter import noise
from designer.model.grid import Box
from designer.model.level import Level
from designer.model.terrain import Terrain


class Patches:
    def __init__(self, level: Level, area: Box, outlines: Outlines) -> None:
        self._outlines, self._box = outlines, area.grown(REACH)
        self._terrain = terrain_in(level, self._box)
        self._open: Mask = self._terrain > 0

    def water(self, inset: float = 0) -> list[Ring]:
        if not self._holds(Terrain.WATER):
            return []
        return rings_of(self._water.buffer(-inset, quad_segs=4) if inset else self._water)

    def chasm(self, inset: float = 0) -> list[Ring]:
        if not self._holds(Terrain.CHASM):
            return []
        return rings_of(self._chasm.buffer(-inset, join_style="mitre") if inset else self._chasm)

    def ripples(self) -> list[tuple[float, float]]:
        """Points scattered over open water."""
        wet = self._ground(Terrain.WATER)
        return [(x, y) for x, y, _ in self._scatter(wet & ~_beside(~wet), share=0.6, salt=20)]

    def pebbles(self) -> list[tuple[float, float, float]]:
        """Points scattered along cave walls, each with a number from 0 to 1 of its own."""
        if Terrain.ROUGH_FLOOR not in self._terrain:
            return []
        edge = (self._terrain == Terrain.ROUGH_FLOOR) & _beside(~self._open)
        return list(self._scatter(edge, share=0.4, salt=30))

    @cached_property
    def _water(self) -> BaseGeometry:
        wet = self._ground(Terrain.WATER)
        return roughened(self._spread(wet), self._box, self._outlines.rough_points(), softness=2)

    @cached_property
    def _chasm(self) -> BaseGeometry:
        everywhere = np.ones((2 * self._box.height + 1, 2 * self._box.width + 1), dtype=bool)
        return roughened(self._spread(self._ground(Terrain.CHASM)), self._box, everywhere)

    def _holds(self, ground: Terrain) -> bool:
        return ground in self._terrain or ground.roughened(True) in self._terrain

    def _ground(self, ground: Terrain) -> Mask:
        return np.asarray(self._terrain & 3 == ground, dtype=bool)

    def _spread(self, mask: Mask) -> BaseGeometry:
        """These squares, run on under the rock beside them so that they meet the wall."""
        own = merged(mask, self._box)
        under_rock = own.buffer(0.6, join_style="mitre").intersection(
            merged(~self._open, self._box)
        )
        return shapely.union_all([own, *polygons_in(under_rock)])

    def _scatter(self, mask: Mask, share: float, salt: int) -> Iterator[tuple[float, float, float]]:
        squares = np.argwhere(mask)[:, ::-1] + np.array(self._box[:2], dtype=float)
        squares = squares[noise(squares, salt) < share]
        x, y, own = (noise(squares, salt + n) for n in (1, 2, 3))
        xs, ys = squares[:, 0] + 0.3 + 0.4 * x, squares[:, 1] + 0.3 + 0.4 * y
        return zip(xs.tolist(), ys.tolist(), own.tolist(), strict=True)


def _beside(mask: Mask) -> Mask:
    padded = np.pad(mask, 1)
    return padded[:-2, 1:-1] | padded[2:, 1:-1] | padded[1:-1, :-2] | padded[1:-1, 2:]
