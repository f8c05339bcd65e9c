"""Other programs' free shapes and lines: mended where they nearly touch, cropped and joined."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from designer.geometry.polygons import NARROWEST, Point, Polygon, polygons_of
from designer.model.errors import Refusal
from designer.model.grid import Box

Run = Sequence[Point]
Segment = tuple[Point, Point]

MAX_CROSSINGS = 5000

_HAIR = 0.01
_BATCH = 200
_BESIDE = 0.25
"""A door this near to a wall, and in line with it, is in that wall."""


class Shapes:
    """Floor in which a hair of rock between two rooms is a thin wall.

    Each polygon is its outline and then its holes. One that crosses itself is mended.
    """

    def __init__(self, polygons: Iterable[Sequence[Run]]) -> None:
        self._polygons = [
            [ring for ring in rings if len(ring) > 2]
            for rings in polygons
            if rings and len(rings[0]) > 2
        ]
        refuse_a_tangle([*ring, ring[0]] for rings in self._polygons for ring in rings)
        drawn = np.array([shapely.Polygon(ring, holes) for ring, *holes in self._polygons], object)
        mended = shapely.make_valid(drawn, method="structure", keep_collapsed=False)
        self._whole: BaseGeometry = shapely.union_all(mended)
        self.area: float = self._whole.area

    def shared_with(self, other: "Shapes") -> float:
        """The area that both cover."""
        return self._whole.intersection(other._whole).area

    def joined(self, other: "Shapes") -> "Shapes":
        return Shapes([*self._polygons, *other._polygons])

    def floor_and_walls(self) -> tuple[list[Polygon], list[Run]]:
        """The floor with its hairs filled in, and a line along one side of each."""
        closed = self._whole.buffer(_HAIR, join_style="mitre").buffer(-_HAIR, join_style="mitre")
        if (floor := closed.simplify(0.001)).is_empty:
            return [], []
        rings = ([*ring, ring[0]] for rings in self._polygons for ring in rings)
        sides = _segments(rings)
        inside = floor.buffer(-_HAIR, join_style="mitre")
        shapely.prepare(inside)
        sides = sides[shapely.intersects(inside, sides)]
        sides = sides[np.argsort(-shapely.length(sides), kind="stable")]
        near = shapely.buffer(sides, _HAIR, quad_segs=2)
        longer, shorter = shapely.STRtree(sides).query(near, "covers")
        return polygons_of(floor), list(map(_points, np.delete(sides, shorter[longer < shorter])))


def refuse_a_tangle(lines: Iterable[Run]) -> None:
    """Every crossing makes more pieces, so a few kilobytes of scribble could take an hour."""
    ends = [side for line in lines for side in pairwise(line) if side[0] != side[1]]
    sides = np.asarray(shapely.linestrings(np.array(ends, dtype=float).reshape(-1, 2, 2)))
    tree, crossings, meetings = shapely.STRtree(np.asarray(sides)), 0, 0
    for start in range(0, len(ends), _BATCH):
        one, other = tree.query(batch := tree.geometries[start : start + _BATCH], "intersects")
        meetings += len(one)
        too_many = meetings > 12 * len(ends) + 2 * MAX_CROSSINGS
        if not too_many:
            crossings += int(shapely.crosses(batch[one], tree.geometries[other]).sum())
        if too_many or crossings > 2 * MAX_CROSSINGS:
            raise Refusal(f"its walls cross or overlap more than {MAX_CROSSINGS:,} times")


def in_walls(doors: Sequence[Segment], walls: Iterable[Run]) -> list[list[Run]]:
    """For each door, the stretches of wall that it is drawn over, or else its own line."""
    tree, found = shapely.STRtree(_segments(walls)), []
    for door in doors:
        way = complex(*door[1]) - complex(*door[0])
        strip = shapely.LineString(door).buffer(_BESIDE, cap_style="flat")
        near = shapely.intersection(tree.geometries[np.sort(tree.query(strip))], strip)
        under: list[Run] = [
            piece
            for piece in map(_points, near[shapely.length(near) > 0])
            if abs((turn := (complex(*piece[1]) - complex(*piece[0])) / way).imag) < abs(turn.real)
        ]
        covered = sum(math.dist(*piece) for piece in under) > abs(way) * 0.9
        found.append(under if covered else [door, *under])
    return found


def stopgaps(lines: Sequence[Run], outlines: Iterable[Run]) -> list[Run]:
    """From each loose end to any other line or outline, where the gap looks sealed."""
    runs = [*lines, *([*ring, ring[0]] for ring in outlines)]
    sides = [(n, side) for n, run in enumerate(runs) for side in pairwise(run)]
    if not lines or not sides:
        return []
    owners = np.array([n for n, _ in sides])
    tree = shapely.STRtree(shapely.linestrings([side for _, side in sides]))
    ends = shapely.points([end for line in lines for end in (line[0], line[-1])])
    met, side = tree.query(ends, "intersects")
    loose = np.setdiff1d(np.arange(len(ends)), met[owners[side] != met // 2])
    near, side = tree.query(ends[loose], "dwithin", distance=NARROWEST - _HAIR)
    end = loose[near]
    gaps = shapely.distance(ends[end], tree.geometries[side])
    nearest: dict[tuple[int, int], int] = {}
    for n in np.argsort(gaps, kind="stable"):
        if owners[side[n]] != end[n] // 2:
            nearest.setdefault((end[n], owners[side[n]]), side[n])
    bridges = (shapely.shortest_line(ends[e], tree.geometries[s]) for (e, _), s in nearest.items())
    own = (
        (line[0], line[-1])
        for line in lines
        if math.dist(line[0], line[-1]) < NARROWEST and len(line) > 3
    )
    return [*own, *map(_points, bridges)]


def clipped(lines: Iterable[Run], box: Box) -> list[Run]:
    """The parts of them that are in a box, and have any length."""
    found: list[Run] = []
    for line in (line for line in lines if len(set(line)) > 1):
        if all(box.left < x < box.right and box.top < y < box.bottom for x, y in line):
            found.append(line)
        else:
            found += map(
                _points, shapely.get_parts(shapely.clip_by_rect(shapely.LineString(line), *box))
            )
    return found


def merged(lines: Iterable[Run]) -> list[Run]:
    """Joined end to end, with no corner where they run straight on, and always in one order."""
    runs = shapely.simplify(shapely.line_merge(shapely.multilinestrings(_segments(lines))), 0.001)
    return list(map(_points, shapely.get_parts(shapely.normalize(runs))))


def _segments(lines: Iterable[Run]) -> "np.ndarray":
    """Each once, whichever way it runs."""
    ends = sorted({(min(a, b), max(a, b)) for line in lines for a, b in pairwise(line) if a != b})
    return np.asarray(shapely.linestrings(np.array(ends, dtype=float).reshape(-1, 2, 2)))


def _points(line: BaseGeometry) -> list[Point]:
    return [(x, y) for x, y in shapely.get_coordinates(line).tolist()]
