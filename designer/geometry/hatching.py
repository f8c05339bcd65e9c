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
    corners: Points
    """Those of every cell in turn."""
    owners: NDArray[np.intp]
    """Which cell each corner belongs to."""
    shapes: NDArray[Any]


def hatched_band(walls: BaseGeometry, area: Box) -> BaseGeometry:
    """The whole cells near these walls. The ragged outer edge is what looks drawn by hand."""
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
    if not kept.any():
        return shapely.Polygon()
    repeat, corner = np.nonzero(kept.reshape(len(shifts), -1)[:, cells.owners])
    ring = (np.cumsum(kept) - 1)[repeat * len(cells.centres) + cells.owners[corner]]
    rings = shapely.linearrings(cells.corners[corner] + shifts[repeat], indices=ring)
    return shapely.coverage_union_all(shapely.polygons(rings))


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
    corners, owners = shapely.get_coordinates(shapes, return_index=True)
    return _Cells(centres, np.rint(corners * _EXACT) / _EXACT, owners, shapes)


def _wrapped_distance(points: Points, point: Points) -> NDArray[np.float64]:
    apart = np.abs(points - point)
    return np.asarray(np.hypot(*np.minimum(apart, PERIOD - apart).T), dtype=np.float64)
