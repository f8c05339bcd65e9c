"""The drawn shape of part of a level: its walls and their shadows, as rings of points.

Everything here depends only on squares within `REACH`, so areas drawn apart still join.
"""

from collections.abc import Collection, Iterator
from functools import cached_property
from itertools import groupby, pairwise
from math import ceil, dist, floor

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from designer.geometry.cuts import cut_floor, squares_covered
from designer.geometry.hatching import hatched_band
from designer.geometry.polygons import Point
from designer.geometry.scatter import Points, noise
from designer.model.chunk import EMPTY, keys_over
from designer.model.grid import Box, Square
from designer.model.level import Level
from designer.model.terrain import ROUGH, SKY, Terrain, Wall

Ring = list[tuple[float, float]]
Mask = NDArray[np.bool_]

REACH = 3
_JITTER = 0.11


class Outlines:
    """Rings run one way round floor and the other way round holes in it."""

    def __init__(self, level: Level, area: Box) -> None:
        self._level, self._area = level, area
        self._box = box = area.grown(REACH)
        self._terrain = terrain_in(level, box)
        self._open: Mask = self._terrain > 0
        self._cuts = level.cuts_in(box)
        self.is_empty = not self._open.any()

    def floor(self) -> list[Ring]:
        return self._floor_rings

    def walls(self) -> list[Ring]:
        """The floor's outline, where it has a roof. A loop ends with its first point."""
        if not self._sky.any():
            return [[*ring, ring[0]] for ring in self._floor_rings]
        return _lines_of(self._walls)

    def broken_walls(self) -> list[tuple[Point, Point]]:
        """The outline of paving that has no roof, in pieces that each lie in one square."""
        paved = self._sky & (self._terrain & ROUGH == 0)
        if not paved.any() or not (self._cuts or (paved & touching(~self._open)).any()):
            return []
        own, other = self._merged(paved), self._merged(self._open & ~paved)
        near = (_grown(own, 0.8) - _grown(other, 0.4)) | _grown(own, 0.01)
        walls = shapely.line_merge(self._floor.boundary & near).simplify(0.002)
        sides = (side for wall in _lines_of(walls) for side in pairwise(wall))
        return [piece for side in sides for piece in _split_at_grid(*side)]

    def hatching(self) -> list[Ring]:
        if not (self._open & ~self._sky).any():
            return []
        inside = self._terrain[REACH:-REACH, REACH:-REACH]
        if (inside == Terrain.FLOOR).all() and not any(map(self._area.holds, self._cuts)):
            return []
        return hatched_band(self._walls, self._area)

    def shadow(self, length: float) -> list[Ring]:
        """What the north and west walls shade: each stretch of them, swept to the south-east."""
        swept = ([(x + length, y + length) for x, y in reversed(wall)] for wall in self._shading)
        return [wall + far for wall, far in zip(self._shading, swept, strict=True)]

    @cached_property
    def _floor_rings(self) -> list[Ring]:
        return rings_of(self._floor)

    @cached_property
    def _sky(self) -> Mask:
        return np.asarray(self._terrain >= SKY)

    @cached_property
    def _walls(self) -> BaseGeometry:
        if not self._sky.any():
            return self._floor.boundary
        if not (self._open & ~self._sky).any():
            return shapely.LineString()
        sky, roofed = self._merged(self._sky), self._merged(self._open & ~self._sky)
        outline = shapely.MultiLineString([[*ring, ring[0]] for ring in self._floor_rings])
        return shapely.line_merge(outline - (_grown(sky, 0.8) - _grown(roofed, 0.2)), directed=True)

    @cached_property
    def _shading(self) -> list[Ring]:
        """The stretches of wall that have floor to their south-east."""
        stretches = []
        for sides in map(pairwise, self.walls()):
            for shades, run in groupby(sides, lambda s: s[1][0] - s[0][0] > s[1][1] - s[0][1]):
                if shades:
                    starts, ends = zip(*run, strict=True)
                    stretches.append([starts[0], *ends])
        return stretches

    @cached_property
    def _uncut(self) -> Mask:
        plain = self._open.copy()
        for x, y in self._cuts:
            plain[y - self._box.top, x - self._box.left] = False
        return plain

    @cached_property
    def _floor(self) -> BaseGeometry:
        floor = self._merged(self._uncut)
        if (self._terrain & ROUGH).any():
            floor = roughened(floor, self._box, self.rough_points())
        return floor.union(cut_floor(self._cuts)).simplify(0) if self._cuts else floor

    def _merged(self, mask: Mask) -> BaseGeometry:
        return merged(mask, self._box)

    def rough_points(self) -> Mask:
        """On a half-square lattice: the points touched by no built floor, wall or door."""
        square = self._open & (self._terrain & ROUGH == 0)
        for column, row in self._cuts:
            square[row - self._box.top, column - self._box.left] = True
        built = np.pad(square, 1).repeat(2, axis=0).repeat(2, axis=1)
        fixed = built[1:-2, 1:-2] | built[2:-1, 1:-2] | built[1:-2, 2:-1] | built[2:-1, 2:-1]
        for key in keys_over(self._box):
            for edge, barrier in self._level.chunks.get(key, EMPTY).barriers.items():
                if barrier is not Wall.OPENING and self._box.holds(edge[:2]):
                    for i, j in (*edge.ends, edge.middle):
                        fixed[int(2 * (j - self._box.top)), int(2 * (i - self._box.left))] = True
        for x, y in filter(self._box.holds, squares_covered(self._level, self._cuts)):
            left, top = 2 * (x - self._box.left), 2 * (y - self._box.top)
            fixed[top : top + 3, left : left + 3] = True
        # Which way an outline runs on through a pinch depends on how much of the level is drawn.
        for row, column in np.argwhere(_pinches(self._uncut) & ~_pinches(self._open)).tolist():
            fixed[2 * row + 1 : 2 * row + 4, 2 * column + 1 : 2 * column + 4] = True
        return np.asarray(~fixed, dtype=bool)


def _pinches(mask: Mask) -> Mask:
    """For each inner corner of the grid, whether two squares touch only there."""
    a, b, c, d = mask[:-1, :-1], mask[:-1, 1:], mask[1:, :-1], mask[1:, 1:]
    return np.asarray((a == d) & (b == c) & (a != b))


def touching(mask: Mask) -> Mask:
    """The squares that lie beside any of these."""
    padded = np.pad(mask, 1)
    return padded[:-2, 1:-1] | padded[2:, 1:-1] | padded[1:-1, :-2] | padded[1:-1, 2:]


def _grown(shape: BaseGeometry, by: float) -> BaseGeometry:
    return shape.buffer(by, join_style="mitre")


def _lines_of(shape: BaseGeometry) -> list[Ring]:
    lines = (shapely.get_coordinates(line) for line in shapely.get_parts(shape))
    return [list(map(tuple, points.tolist())) for points in lines if len(points) > 1]


def _split_at_grid(start: Point, end: Point) -> Iterator[tuple[Point, Point]]:
    shares = {0.0, 1.0}
    for a, b in zip(start, end, strict=True):
        shares.update((n - a) / (b - a) for n in range(floor(min(a, b)) + 1, ceil(max(a, b))))
    x, y = (
        np.round(a + (b - a) * np.array(sorted(shares)), 2).tolist()
        for a, b in zip(start, end, strict=True)
    )
    return (piece for piece in pairwise(zip(x, y, strict=True)) if dist(*piece) > 0.03)


def terrain_in(level: Level, box: Box) -> NDArray[np.uint8]:
    return np.frombuffer(b"".join(level.rows(box)), dtype=np.uint8).reshape(box.height, box.width)


def rings_around(squares: Collection[Square]) -> list[Ring]:
    """The square-cornered outline of some squares."""
    if not squares:
        return []
    box = Box.around(squares)
    mask = np.zeros((box.height, box.width), dtype=bool)
    columns, rows = (np.array(list(squares)) - box[:2]).T
    mask[rows, columns] = True
    return rings_of(merged(mask, box))


def merged(mask: Mask, box: Box) -> BaseGeometry:
    """One shape from the squares of a box, by way of the runs in each row."""
    steps = np.diff(mask.astype(np.int8), axis=1, prepend=0, append=0)
    (rows, starts), (_, ends) = np.nonzero(steps > 0), np.nonzero(steps < 0)
    if not len(rows):
        return shapely.Polygon()
    runs = np.stack([starts, ends, rows], axis=1)[np.lexsort((rows, ends, starts))]
    # Runs that lie exactly one under another make one box.
    apart = (runs[1:] - runs[:-1] != (0, 0, 1)).any(axis=1)
    (left, right, top), bottom = runs[np.r_[True, apart]].T, runs[np.r_[apart, True], 2] + 1
    boxes = shapely.box(left + box.left, top + box.top, right + box.left, bottom + box.top)
    return shapely.union_all(boxes).simplify(0)


def roughened(shape: BaseGeometry, box: Box, rough: Mask, softness: int = 0) -> BaseGeometry:
    """Round the corners and jitter the walls, at the points of the lattice marked rough.

    Each step of `softness` then cuts every corner, as for a shore.
    """

    def roughen(ring: shapely.LinearRing) -> Points:
        points = shapely.get_coordinates(ring.segmentize(0.5))[:-1]
        column, row = np.clip(np.rint((points - box[:2]) * 2), 0, None).astype(int).T
        free = rough[np.minimum(row, rough.shape[0] - 1), np.minimum(column, rough.shape[1] - 1)]
        around = points.take(np.arange(-2, len(points) + 2), axis=0, mode="wrap")
        smooth = (around[4:] + 2 * around[3:-1] + 4 * points + 2 * around[1:-3] + around[:-4]) / 10
        jitter = (np.stack([noise(points, 2), noise(points, 3)], axis=1) * 2 - 1) * _JITTER
        points = np.where(free[:, None], smooth + jitter / (1 + softness), points)
        for _ in range(softness):
            step = np.roll(points, -1, axis=0) - points
            points = np.stack([points + step / 4, points + step * 3 / 4], axis=1).reshape(-1, 2)
        return points

    parts = [
        shapely.Polygon(roughen(part.exterior), [roughen(hole) for hole in part.interiors])
        for part in polygons_in(shape)
    ]
    return shapely.union_all(shapely.make_valid(parts)) if parts else shape


def polygons_in(shape: BaseGeometry) -> list[shapely.Polygon]:
    parts = shapely.get_parts(shape)
    if isinstance(shape, shapely.GeometryCollection):
        parts = shapely.get_parts(parts)
    return list(parts[shapely.area(parts) > 0])


def rings_of(shape: BaseGeometry) -> list[Ring]:
    parts = [shape] if isinstance(shape, shapely.Polygon) else polygons_in(shape)
    if shape.is_empty or not parts:
        return []
    rings = shapely.get_rings(shapely.orient_polygons(parts))
    points = list(map(tuple, shapely.get_coordinates(rings).tolist()))
    ends = np.cumsum(shapely.get_num_coordinates(rings)).tolist()
    return [points[start : end - 1] for start, end in zip([0, *ends], ends, strict=False)]
