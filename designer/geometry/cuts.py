"""The true shape of floor that has cut squares in it."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Set
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from designer.geometry.faces import (
    Face,
    boxes_of,
    faces_of,
    joined,
    merged,
    squares_along,
    squares_within,
)
from designer.geometry.polygons import Point, Polygon, oval, polygons_of
from designer.geometry.seams import on_level
from designer.model.cuts import UNIT, WHOLE, Cut, Part, offset_of, squares_under, tidied, turns
from designer.model.grid import Box, Square, beside
from designer.model.level import Level
from designer.model.terrain import Circle


def cut_floor(cuts: Mapping[Square, Cut]) -> BaseGeometry:
    """As one shape, measured in squares."""
    parts = [on_level(square, part) for square, cut in cuts.items() for part in cut]
    if not parts:
        return shapely.Polygon()
    corners = np.array([corner for part in parts for corner in part]) / UNIT
    indices = np.repeat(np.arange(len(parts)), list(map(len, parts)))
    shapes = shapely.polygons(shapely.linearrings(corners, indices=indices))
    return shapely.union_all(shapes[shapely.is_valid(shapes)])


def true_floor(level: Level, squares: Collection[Square]) -> BaseGeometry:
    return _true_floor(frozenset((square, level.cut(square)) for square in squares))


@lru_cache(maxsize=2)
def _true_floor(floor: frozenset[tuple[Square, Cut | None]]) -> BaseGeometry:
    """A selected room's handles and its tint both ask for it."""
    cuts = dict(sorted((square, cut) for square, cut in floor if cut))
    whole = sorted(square for square, cut in floor if not cut)
    plain = shapely.transform(boxes_of(whole), lambda points: points / UNIT)
    return shapely.union_all([shapely.coverage_union_all(plain), cut_floor(cuts)])


def is_on_floor(level: Level, point: Point) -> bool:
    near = Box.at((math.floor(point[0]), math.floor(point[1])), (1, 1)).grown(1).squares()
    return bool(true_floor(level, list(filter(level.is_floor, near))).covers(shapely.Point(point)))


def true_outline(level: Level, squares: Collection[Square]) -> list[list[Point]]:
    """The corners of these squares' floor. Each outline is followed by its holes."""
    shape = true_floor(level, squares)
    found = polygons_of(shapely.orient_polygons(shape.simplify(2 / UNIT)))
    return [list(ring) for polygon in found for ring in polygon.rings]


def squares_covered(level: Level, squares: Iterable[Square]) -> set[Square]:
    """These squares, and those that slivers of their floor lie in."""
    return {s for at in squares for s in (at, *squares_under(at, level.cut(at) or ()))}


def squares_overlapped(level: Level, polygons: Iterable[Polygon]) -> set[Square]:
    """Those that have some of their floor inside these shapes."""
    shape = joined(polygons)
    rim = squares_along(shape.boundary)
    near = _beside_floor(level, rim)
    faces = faces_of(level, near, shape.boundary, near, shape) if near else []
    within = filter(level.is_floor, squares_within(shape) - rim)
    return {*within, *(f.owner for f in faces if f.owner and f.inside and f.area > 0.01)}


def without_slivers(level: Level, squares: Set[Square]) -> Level:
    """Without the floor that lies in these squares but belongs to others."""
    cuts = {}
    for owner, cut in level.cuts_in(Box.around(squares).grown(1)).items() if squares else ():
        if owner not in squares:
            left = tuple(part for part in cut if offset_of(on_level(owner, part)) not in squares)
            cuts[owner] = None if left == (WHOLE,) else left
    return level.changed(cuts=cuts)


class Fit(NamedTuple):
    """How a token or a prop is drawn so as to stay inside the walls."""

    shift: Point = (0, 0)
    scale: float = 1


def fit(level: Level, box: Box) -> Fit:
    """For something that covers a box. A wall that only grazes a square is let be."""
    if not level.cuts_in(box):
        return Fit()
    owned = (
        on_level((x - box.left, y - box.top), part)
        for x, y in box.squares()
        for part in level.cut((x, y)) or (WHOLE,)
    )
    room = Box(0, 0, box.width, box.height)
    return _fit(tuple(part for part in owned if room.holds(offset_of(part))), room)


@lru_cache(maxsize=4096)
def _fit(parts: tuple[Part, ...], room: Box) -> Fit:
    """By the largest oval that lies in the parts."""
    size = np.array(room[2:])
    floor = shapely.transform(cut_floor({(0, 0): parts}), lambda points: points / size)
    if floor.area > 0.99 or floor.is_empty:
        return Fit()
    radius = shapely.maximum_inscribed_circle([floor], 0.004)[0]
    x, y = ((np.array(radius.coords[0]) - 0.5) * size).round(2).tolist()
    return Fit((x, y), round(max(0.5, 2 * radius.length), 2))


def with_curve(level: Level, circle: Circle) -> Level:
    """With the circle's floor squares drawn round, and no change to what the rules see."""
    shape = joined([oval(circle.box)])
    if not (crossed := _beside_floor(level, squares_along(shape.boundary))):
        return level
    faces = defaultdict(list)
    for face in faces_of(level, crossed, shape.boundary, crossed, shape):
        if owner := _owner(level, circle, face):
            faces[face.square, owner].append(face)
    cuts = {
        square: [p for p in cut if offset_of(on_level(square, p)) not in crossed]
        for square in {*(owner for _, owner in faces), *filter(level.is_floor, crossed)}
        for cut in [level.cut(square) or (WHOLE,)]
    }
    for (_, (x, y)), group in faces.items():
        cuts[x, y] += (tidied(turns(on_level((-x, -y), ring))) for ring in merged(group))
    return level.changed(
        cuts={s: None if cut == [WHOLE] else tuple(sorted(cut)) for s, cut in cuts.items()}
    )


def _beside_floor(level: Level, squares: set[Square]) -> set[Square]:
    return {s for s in squares if any(map(level.is_floor, Box.at(s, (1, 1)).grown(1).squares()))}


def _owner(level: Level, circle: Circle, face: Face) -> Square | None:
    """What the curve leaves of a square that leads out of the circle goes with the way out."""
    square, held = face.square, circle.holds(face.square)
    if held == face.inside or face.owner != (square if level.is_floor(square) else None):
        return face.owner
    if held and not face.owner:
        return None
    near = beside(square) if held else Box.at(square, (1, 1)).grown(1).squares()
    others = (s for s in near if level.is_floor(s) and circle.holds(s) != held)
    x, y = (along / UNIT - 0.5 for along in face.middle)
    return min(others, key=lambda s: math.dist(s, (x, y)), default=None if held else face.owner)
