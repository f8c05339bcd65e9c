"""Finding a slanted or curved wall under the pointer, and where a door could stand in it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import shapely
from shapely.geometry.base import BaseGeometry

from designer.geometry.cuts import true_floor
from designer.geometry.polygons import Point, Polygon
from designer.geometry.regions import room_at
from designer.geometry.seams import Seam, chains, chord, cut_seams, seams
from designer.model.grid import Box
from designer.model.level import Level
from designer.model.terrain import Wall

Stretch = tuple[Point, Point]

_DOOR_WIDTH = 0.95
_THICKEST_WALL = 3
_WIDEST_PASSAGE = 3
_LOOK = 6
"""Squares round the pointer that are looked at."""


@dataclass(frozen=True)
class Doorway:
    """A place for a door that does not run along the grid."""

    lines: tuple[Stretch, ...]
    hole: Polygon | None = None
    """The rock to be dug for it, when it goes through an outer wall."""

    @property
    def ends(self) -> Stretch:
        return chord(self.lines)


def seam_near(level: Level, at: Point, within: float) -> list[Seam]:
    """What parts the two squares, one of them cut, whose barrier is nearest to a point."""
    near, point = cut_seams(level, _around(at, 1)), shapely.Point(at)
    gaps = [(point.distance(shapely.LineString(seam.ends)), seam.squares) for seam in near]
    gap, squares = min(gaps, default=(math.inf, None))
    return [seam for seam in near if seam.squares == squares and gap <= within]


def doorway_in(level: Level, seam: Seam) -> Doorway:
    """The whole of an opening, or enough of a wall."""
    alike = [s for s in seams(level, _around(seam.ends[0], _LOOK)) if s.barrier == seam.barrier]
    chain = next(group for group in chains([s.ends for s in alike]) if alike.index(seam) in group)
    left, taken = [alike[index] for index in chain], [seam]
    while left := [other for other in left if other not in taken]:
        ends = chord(each.ends for each in taken)
        wide = math.dist(*ends) >= _DOOR_WIDTH and seam.barrier is not Wall.OPENING
        pairs, points = {s.squares for s in taken}, {end for s in taken for end in s.ends}
        joined = [s for s in left if not points.isdisjoint(s.ends)]
        if wide and not (joined := [s for s in joined if s.squares in pairs]):
            break
        taken.append(min(joined, key=lambda other: math.dist(other.ends[0], seam.ends[0])))
    return Doorway(tuple(each.ends for each in taken))


def doorway_near(level: Level, at: Point, within: float) -> Doorway | None:
    """In a thin wall or an opening, through an outer wall, or across a diagonal passage."""
    if not level.cuts_in(_around(at, 2)):
        return None
    if near := seam_near(level, at, within):
        return doorway_in(level, near[0])
    floor = true_floor(level, list(filter(level.is_floor, _around(at, _LOOK).squares())))
    across = None if room_at(level, _around(at, 0)[:2]) else _across_passage(floor, at)
    return across or _through_wall(floor, at, within)


def _across_passage(floor: BaseGeometry, at: Point) -> Doorway | None:
    (x, y), point, cuts = at, shapely.Point(at), []
    for slope in (1, -1):
        # From corner to corner of the grid.
        middle = x + (round(x - slope * y) - (x - slope * y)) / 2
        lift = slope * (middle - round(x - slope * y))
        line = shapely.LineString([(middle + n, lift + slope * n) for n in (-4, 4)])
        parts = shapely.get_parts(shapely.line_merge(floor.intersection(line)))
        cuts += [part for part in parts if part.distance(point) < 0.4]
    cut = min(cuts, key=lambda line: line.length, default=None)
    if cut is None or not _DOOR_WIDTH < cut.length <= _WIDEST_PASSAGE:
        return None
    for dx, dy in ((4, 0), (0, 4)):
        straight = floor.intersection(shapely.LineString([(x - dx, y - dy), (x + dx, y + dy)]))
        if any(
            p.distance(point) < 0.01 and p.length < cut.length for p in shapely.get_parts(straight)
        ):
            return None
    return Doorway((chord([[(round(x, 3), round(y, 3)) for x, y in cut.coords]]),))


def _through_wall(floor: BaseGeometry, at: Point, within: float) -> Doorway | None:
    point = shapely.Point(at)
    gaps = ((point.distance(shapely.LineString(side)), side) for side in _sides(floor))
    gap, ((x0, y0), (x1, y1)) = min(gaps, default=(math.inf, (at, at)))
    if gap > within or x0 == x1 or y0 == y1:
        return None
    start, way = complex(x0, y0), complex(x1 - x0, y1 - y0)
    along, steps = way / abs(way), round(abs(way.real))
    width, spot = 1.0, ((complex(*at) - start) / along).real
    if steps and math.isclose(abs(way.real), abs(way.imag)):
        # At 45°, it takes the diagonal of one square.
        width = abs(way) / steps
        spot = (min(max(spot // width, 0), steps - 1) + 0.5) * width
    elif abs(way) > width:
        spot = min(max(spot, width / 2), abs(way) - width / 2)

    def place(aside: float, out: float) -> Point:
        there = start + along * complex(spot + aside, -out)
        return round(there.real, 3), round(there.imag, 3)

    ray = shapely.LineString([place(0, 0.05), place(0, _THICKEST_WALL)])
    beyond = floor.intersection(ray)
    depth = 1 if beyond.is_empty else beyond.distance(shapely.Point(place(0, 0))) + 0.7
    corners = (
        place(side * width / 2, out)
        for side, out in ((-1, -0.3), (1, -0.3), (1, depth), (-1, depth))
    )
    return Doorway(((place(-width / 2, 0), place(width / 2, 0)),), Polygon((tuple(corners),)))


def _sides(floor: BaseGeometry) -> Iterator[Stretch]:
    """Each with the floor on its right hand."""
    parts = shapely.get_parts(shapely.orient_polygons(floor.simplify(0.002)))
    for ring in shapely.get_rings(parts):
        yield from pairwise(map(tuple, shapely.get_coordinates(ring).tolist()))


def _around(at: Point, by: int) -> Box:
    return Box.at((math.floor(at[0]), math.floor(at[1])), (1, 1)).grown(by)
