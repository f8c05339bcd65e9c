"""The floor near a change, split by the grid and by every old and new wall. For `squaring`."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from designer.geometry.polygons import Point, Polygon
from designer.geometry.seams import on_level
from designer.model.cuts import UNIT, WHOLE, Part, offset_of
from designer.model.grid import Box, Square
from designer.model.level import Level


@dataclass(eq=False)
class Face:
    """A patch of one square that no line runs through."""

    square: Square
    ring: Part
    area: float
    """As a share of the square."""
    middle: Point
    owner: Square | None
    """The square whose floor it has been, unless it was rock."""
    inside: bool = False
    """It lies in the shape that is being dug or filled."""


def in_units(shape: BaseGeometry) -> BaseGeometry:
    return shapely.transform(shape, lambda points: np.rint(points * UNIT))


def joined(polygons: Iterable[Polygon]) -> BaseGeometry:
    """As one shape, in units."""
    shapes = shapely.make_valid([in_units(each.as_shape()) for each in polygons])
    parts = shapely.get_parts(shapely.get_parts(shapes))
    return shapely.union_all(parts[shapely.area(parts) > 0], grid_size=1)


def boxes_of(squares: Sequence[Square]) -> "np.ndarray":
    left, top = np.array(squares, dtype=float).reshape(-1, 2).T * UNIT
    return np.asarray(shapely.box(left, top, left + UNIT, top + UNIT))


def squares_along(lines: BaseGeometry) -> set[Square]:
    """Those that the lines run through or touch."""
    points = shapely.get_coordinates(shapely.segmentize(lines, UNIT / 2))
    shifts = np.array([(-0.3, -0.3), (-0.3, 0.3), (0.3, -0.3), (0.3, 0.3)])
    cells = np.floor(points[:, None] / UNIT + shifts).astype(int).reshape(-1, 2)
    near = list(set(map(tuple, cells.tolist())))
    shapely.prepare(lines)
    return {
        s for s, met in zip(near, shapely.intersects(lines, boxes_of(near)), strict=True) if met
    }


def squares_within(shape: BaseGeometry) -> set[Square]:
    """Those whose middles are in it."""
    found: set[Square] = set()
    for part in () if shape.is_empty else shapely.get_parts(shape):
        left, top, right, bottom = (int(side // UNIT) for side in part.bounds)
        xs, ys = np.mgrid[left : right + 1, top : bottom + 1]
        inside = shapely.contains_xy(part, (xs + 0.5) * UNIT, (ys + 0.5) * UNIT)
        found.update(zip(xs[inside].tolist(), ys[inside].tolist(), strict=True))
    return found


def faces_of(
    level: Level, zone: set[Square], lines: BaseGeometry, crossed: set[Square], shape: BaseGeometry
) -> list[Face]:
    """Of these squares, rock too. `crossed` are those that the new `lines` touch."""
    held: defaultdict[Square, list[tuple[Square, Part]]] = defaultdict(list)
    for owner, cut in level.cuts_in(Box.around(zone).grown(1)).items():
        for part in cut:
            dx, dy = offset_of(part)
            if (square := (owner[0] + dx, owner[1] + dy)) in zone:
                held[square].append((owner, on_level(owner, part)))
    split = zone & (crossed | held.keys())
    old = {s: [(o, shapely.Polygon(ring)) for o, ring in parts] for s, parts in held.items()}
    faces = [
        Face((x, y), on_level((x, y), WHOLE), 1, ((x + 0.5) * UNIT, (y + 0.5) * UNIT), None)
        for x, y in zone - split
    ]
    if split:
        outlines = [*boxes_of(sorted(split)), *(p for parts in old.values() for _, p in parts)]
        linework = shapely.GeometryCollection([*shapely.boundary(outlines), lines])
        faces += _enclosed(shapely.union_all([linework], grid_size=1), split)
    faces.sort(key=lambda face: (face.square, face.middle))
    xs, ys = np.array([face.middle for face in faces]).T
    insides: list[bool] = np.ravel(shapely.contains_xy(shape, xs, ys)).tolist()
    for face, inside in zip(faces, insides, strict=True):
        plain = level.is_floor(face.square) and not level.cut(face.square)
        owners = (o for o, p in old.get(face.square, ()) if shapely.contains_xy(p, *face.middle))
        face.owner, face.inside = next(owners, face.square if plain else None), inside
    return faces


def _enclosed(linework: BaseGeometry, squares: set[Square]) -> list[Face]:
    shapes = shapely.get_parts(shapely.polygonize(shapely.get_parts(linework)))
    middles = shapely.get_coordinates(shapely.point_on_surface(shapes)).tolist()
    areas = [area / UNIT**2 for area in shapely.area(shapes).tolist()]
    faces = (
        Face((int(x // UNIT), int(y // UNIT)), ring, area, (x, y), None)
        for ring, area, (x, y) in zip(rings_in_units(shapes), areas, middles, strict=True)
    )
    return [face for face in faces if face.square in squares]


def rings_in_units(shapes: "np.ndarray") -> list[Part]:
    """Clockwise, and without their holes: a speck of rock inside a square counts for nothing."""
    rings = shapely.get_exterior_ring(shapely.orient_polygons(shapes))
    points = list(map(tuple, np.rint(shapely.get_coordinates(rings)).astype(int).tolist()))
    ends = np.cumsum(shapely.get_num_coordinates(rings)).tolist()
    return [tuple(points[start : end - 1]) for start, end in zip([0, *ends], ends, strict=False)]


def merged(faces: Sequence[Face]) -> list[Part]:
    """The rings round some faces of one square."""
    if len(faces) == 1:
        return [faces[0].ring]
    if sum(face.area for face in faces) > 1 - 1e-9:
        return [on_level(faces[0].square, WHOLE)]
    shape = shapely.union_all([shapely.Polygon(face.ring) for face in faces], grid_size=1)
    return rings_in_units(shapely.get_parts(shape))
