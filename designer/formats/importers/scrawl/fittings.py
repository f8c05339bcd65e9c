"""Reading Dungeon Scrawl's doors and stairs, which are only lines on its page."""

import math
from itertools import combinations, pairwise

from designer.drawing.scene import Point
from designer.formats.importers.free_lines import middle_of
from designer.formats.importers.scrawl.pages import Drawing
from designer.model.grid import COMPASS, Box, Compass
from designer.model.limits import MAX_FOOTPRINT

_SHORTEST = 0.2
"""In squares. A click with no drag leaves a door or stairs of no size."""


def door_line(door: Drawing) -> tuple[Point, Point] | None:
    """Along its leaf, from the end of one stub to the end of the other."""
    rings = [rings[0] for rings in door.polygons if rings and rings[0]]
    stubs = [end for line in door.lines[:8] for end in (line[0], line[-1])]
    sides = [side for ring in rings for side in pairwise([*ring, ring[0]])]
    if not (sides := list(combinations(stubs, 2)) or sides):
        return None
    start, end = (complex(*point) for point in max(sides, key=lambda side: math.dist(*side)))
    if abs(end - start) < _SHORTEST / 10:
        return None
    way = (end - start) / abs(end - start)
    turned = [complex(*point) / way for points in (*rings, stubs) for point in points]
    along, across = [z.real for z in turned], [z.imag for z in turned]
    if max(along) - min(along) < _SHORTEST:
        return None
    middle = (min(across) + max(across)) / 2
    first, last = (complex(x, middle) * way for x in (min(along), max(along)))
    return _tidy(first), _tidy(last)


def flight(stairs: Drawing) -> tuple[Box, Compass] | None:
    """Its squares, and the way in which its steps get shorter, which on most maps is down."""
    steps = [(line[0], line[-1]) for line in stairs.lines]
    if not steps or max(math.dist(*step) for step in steps) < _SHORTEST:
        return None
    steps.sort(key=lambda step: -round(math.dist(*step), 3))
    (x0, y0), (x1, y1) = middle_of(steps[0]), middle_of(steps[-1])
    dx, dy = x1 - x0, y1 - y0
    step = (1 if dx > 0 else -1, 0) if abs(dx) > abs(dy) else (0, -1 if dy < 0 else 1)
    return squares_of([end for step in steps for end in step]), COMPASS[step]


def squares_of(points: list[Point]) -> Box:
    """The nearest whole squares to the box around them, as many as one thing may cover."""
    spans = []
    for places in zip(*points, strict=True):
        low, high = min(places), max(places)
        size = min(max(math.floor(high - low + 0.5), 1), MAX_FOOTPRINT)
        spans.append((math.floor((low + high - size) / 2 + 0.499), size))
    (left, width), (top, height) = spans
    return Box.at((left, top), (width, height))


def _tidy(point: complex) -> Point:
    return round(point.real, 3) + 0.0, round(point.imag, 3) + 0.0
