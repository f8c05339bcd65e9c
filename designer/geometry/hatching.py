"""Hand-drawn hatching: cells of parallel strokes, in one pattern that repeats without a seam."""

import math
from dataclasses import dataclass
from functools import cache, lru_cache
from random import Random
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from designer.geometry.polygons import Point
from designer.geometry.scatter import Points, noise
from designer.model.grid import Box, Square

PERIOD = 8
_SPACING = 0.45
_STROKE_GAP = 0.14
_EXACT = 1024
"""Corners are rounded to this fraction of a square, so repeats of the pattern meet exactly."""


@dataclass(frozen=True)
class _Cells:
    centres: Points
    shapes: NDArray[Any]
    sides: Points
    """The start and end of each side of every cell, all the same way round."""
    owners: NDArray[np.intp]
    """Which cell each side belongs to."""
    beyond: NDArray[np.intp]
    """What is across each side: so many repeats east and south, and which cell of that one."""


def hatched_band(walls: BaseGeometry, area: Box) -> list[list[Point]]:
    """Rings round the whole cells near these walls. Their ragged edge looks drawn by hand."""
    cells = _cells()
    near = area.grown(1)
    repeats = Box(*(v // PERIOD for v in near[:2]), *(-(-v // PERIOD) for v in near[2:]))
    shifts = np.array(list(repeats.squares()), dtype=float) * PERIOD
    centres = (shifts[:, None] + cells.centres).reshape(-1, 2)
    points, reach = map(np.concatenate, zip(*map(_probes, repeats.squares()), strict=True))
    inside = np.flatnonzero(((centres >= near[:2]) & (centres <= near[2:])).all(axis=1))
    shapely.prepare(walls)
    kept = np.zeros(len(centres), dtype=bool)
    points, reach = points[inside], reach[inside]
    kept[inside] = shapely.dwithin(walls, points, reach)  # type: ignore[call-overload]
    grid = kept.reshape(repeats.height, repeats.width, -1)
    row, column, side = np.nonzero(grid[:, :, cells.owners])
    east, south, cell = cells.beyond[side].T
    outer = ~np.pad(grid, ((1, 1), (1, 1), (0, 0)))[row + south + 1, column + east + 1, cell]
    moved = shifts[row[outer] * repeats.width + column[outer]]
    return _rings(cells.sides[side[outer]] + moved[:, None])


def _rings(sides: Points) -> list[list[Point]]:
    """Sides joined end to start."""
    onward: dict[Point, list[Point]] = {}
    for x, y, to_x, to_y in sides.reshape(-1, 4).tolist():
        onward.setdefault((x, y), []).append((to_x, to_y))
    rings = []
    for start, ends in onward.items():
        while ends:
            rings.append(ring := [ends.pop()])
            while ring[-1] != start:
                ring.append(onward[ring[-1]].pop())
    return rings


@lru_cache(maxsize=128)
def _probes(repeat: Square) -> tuple[NDArray[Any], NDArray[np.float64]]:
    """The centres of one repeat's cells, and how near to each a wall must be."""
    centres = np.array(repeat, dtype=float) * PERIOD + _cells().centres
    return np.asarray(shapely.points(centres)), 0.58 + 0.12 * noise(centres, 1)


@cache
def hatch_strokes() -> list[list[tuple[float, float]]]:
    """The strokes of one repeat. Each cell leans differently from its neighbours."""
    cells, random = _cells(), Random(11)
    angles = np.zeros(len(cells.centres))
    for index, centre in enumerate(cells.centres):
        taken = angles[:index][_wrapped_distance(cells.centres[:index], centre) < 0.9]
        tries = np.array([random.uniform(0, math.pi) for _ in range(8)])
        unlike = np.abs(np.sin(tries[:, None] - taken)).min(axis=1, initial=1)
        angles[index] = tries[unlike.argmax()]
    along = np.stack([np.cos(angles), np.sin(angles)], axis=1)[:, None]
    across = np.arange(-4, 5)[:, None] * _STROKE_GAP * along[..., ::-1] * (-1, 1)
    middles = cells.centres[:, None] + across
    long = shapely.linestrings(np.stack([middles - along, middles + along], axis=2))
    cut = shapely.intersection(long, shapely.buffer(cells.shapes, -0.018)[:, None]).ravel()
    ends = shapely.get_coordinates(cut[shapely.length(cut) > 0.07]).reshape(-1, 4)
    return [[(x, y), (to_x, to_y)] for x, y, to_x, to_y in ends.tolist()]


def hatch_cells(gap: float) -> list[list[tuple[float, float]]]:
    """The cells of one repeat, shrunk by a gap and with their corners worn off."""
    worn = shapely.buffer(shapely.buffer(_cells().shapes, -gap - 0.06), 0.06, quad_segs=1)
    return [list(cell.exterior.coords)[:-1] for cell in worn if not cell.is_empty]


@cache
def _cells() -> _Cells:
    random = Random(7)
    darts = np.array([(random.random(), random.random()) for _ in range(3000)]) * PERIOD
    landed = []
    while len(darts):
        landed.append(darts[0])
        darts = darts[_wrapped_distance(darts, darts[0]) >= _SPACING]
    centres = np.array(landed)
    around = np.array([(0, 0), *(s for s in Box(-1, -1, 2, 2).squares() if any(s))]) * PERIOD
    tiled = (around[:, None] + centres).reshape(-1, 2)
    tiled = tiled[((tiled > -2) & (tiled < PERIOD + 2)).all(axis=1)]
    diagram = shapely.voronoi_polygons(shapely.multipoints(tiled), ordered=True)
    shapes = shapely.get_parts(diagram)[: len(centres)]
    corners, owners = shapely.get_coordinates(shapely.orient_polygons(shapes), return_index=True)
    corners = np.rint(corners * _EXACT) / _EXACT
    real = (owners[:-1] == owners[1:]) & (corners[:-1] != corners[1:]).any(axis=1)
    sides, owners = np.stack([corners[:-1], corners[1:]], axis=1)[real], owners[:-1][real]
    return _Cells(centres, shapes, sides, owners, _beyond(sides, owners))


def _beyond(sides: Points, owners: NDArray[np.intp]) -> NDArray[np.intp]:
    """A side's twin runs the other way, perhaps in another repeat."""
    index = {tuple(side): n for n, side in enumerate((sides % PERIOD).reshape(-1, 4).tolist())}
    twins = [index[tuple(side)] for side in (sides[:, ::-1] % PERIOD).reshape(-1, 4).tolist()]
    repeats = np.rint((sides[:, 0] - sides[twins, 1]) / PERIOD).astype(np.intp)
    return np.column_stack([repeats, owners[twins]])


def _wrapped_distance(points: Points, point: Points) -> NDArray[np.float64]:
    apart = np.abs(points - point)
    return np.asarray(np.hypot(*np.minimum(apart, PERIOD - apart).T), dtype=np.float64)
