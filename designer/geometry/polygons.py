"""The outlines that a room or a passage may be drawn in, measured in squares."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import shapely
from shapely.geometry.base import BaseGeometry

from designer.model.errors import Refusal
from designer.model.grid import Box, Square
from designer.model.level import WORLD
from designer.model.limits import MAX_CORNERS, MAX_ROOM_SIDE

Point = tuple[float, float]

NARROWEST = 0.3
"""Any narrower, a gap is filled by the ink of its walls, and looks sealed."""


@dataclass(frozen=True)
class Polygon:
    rings: tuple[tuple[Point, ...], ...]
    """Its outline, and then any holes."""

    @property
    def corners(self) -> tuple[Point, ...]:
        return self.rings[0]

    @property
    def box(self) -> Box:
        """The squares that it touches."""
        xs, ys = zip(*self.corners, strict=True)
        return Box(math.floor(min(xs)), math.floor(min(ys)), math.ceil(max(xs)), math.ceil(max(ys)))

    def as_shape(self) -> BaseGeometry:
        return shapely.Polygon(self.corners, self.rings[1:])


def polygons_of(shape: BaseGeometry) -> list[Polygon]:
    parts = shapely.get_parts(shapely.get_parts(shape))
    return [
        Polygon(tuple(tuple(ring.coords)[:-1] for ring in (part.exterior, *part.interiors)))
        for part in parts[shapely.area(parts) > 0]
    ]


def polygon(corners: Sequence[Point]) -> Polygon:
    """From a user's corners. Repeats and spikes are dropped, and what makes no room is refused."""
    if len(corners) > MAX_CORNERS:
        raise Refusal(f"A room has at most {MAX_CORNERS} corners. Draw it in overlapping parts.")
    if len(ring := _turning(corners)) < 3:
        raise Refusal("Its corners lie in one line, so it holds no floor.")
    made = Polygon((tuple(ring),))
    check_size(made.box)
    if not (shape := made.as_shape()).is_valid:
        raise Refusal("Its walls would cross each other.")
    core = shape.buffer(-NARROWEST / 2, join_style="mitre")
    if core.is_empty or shape.area < 1:
        raise Refusal("It is too narrow to stand in.")
    if shapely.get_num_geometries(core) > 1:
        raise Refusal("It has a neck that is too narrow to walk through.")
    return made


def check_size(box: Box) -> None:
    if max(box.width, box.height) > MAX_ROOM_SIDE:
        raise Refusal(f"Draw at most {MAX_ROOM_SIDE} squares each way at a time.")
    if WORLD.joined(box) != WORLD:
        raise Refusal("That would be off the edge of the map.")


def crosses_itself(points: Sequence[Point]) -> bool:
    """Of a line that is not yet closed."""
    return len(set(points)) > 2 and not shapely.LineString(points).is_simple


def _turning(corners: Sequence[Point]) -> list[Point]:
    """Without those at which the wall runs straight on, or straight back."""
    ring = list(corners)
    while len(ring) > 2:
        turns = zip([ring[-1], *ring], ring, [*ring[1:], ring[0]], strict=False)
        flat = (
            n
            for n, (a, b, c) in enumerate(turns)
            if abs((b[0] - a[0]) * (c[1] - b[1]) - (b[1] - a[1]) * (c[0] - b[0])) < 1e-9
        )
        if (index := next(flat, None)) is None:
            break
        del ring[index]
    return ring


def snapped(x: float, y: float) -> Point:
    """To the nearest half square, though a corner of the grid draws a little more strongly."""
    x, y = (round(v) if abs(v - round(v)) < 0.32 else math.floor(v) + 0.5 for v in (x, y))
    return x, y


def oval(box: Box, squareness: float = 2) -> Polygon:
    """Above 2, it swells towards the corners of its box."""
    (x, y), angles = box.centre, [n * math.pi / 48 for n in range(96)]

    def out(share: float, side: int) -> float:
        return round(math.copysign(abs(share) ** (2 / squareness), share) * side / 2, 6)

    ring = ((x + out(math.cos(a), box.width), y + out(math.sin(a), box.height)) for a in angles)
    return Polygon((tuple(ring),))


def chamfered(box: Box, by: float) -> Polygon:
    """A rectangle with its four corners cut off."""
    (left, top, right, bottom), by = box, min(by, box.width / 2, box.height / 2)
    north = [(left, top + by), (left + by, top), (right - by, top), (right, top + by)]
    return polygon([*north, *((x, top + bottom - y) for x, y in reversed(north))])


def regular(box: Box, sides: int) -> Polygon:
    """As nearly as half squares allow, stretched to fill the box. Four sides make a diamond."""
    if sides == 8:
        across = min(box.width, box.height)
        return chamfered(box, round(across / (2 + math.sqrt(2))) if across > 2 else 0.5)
    start = 0 if sides == 4 else math.pi / sides
    angles = [start + 2 * math.pi * n / sides for n in range(sides)]
    xs, ys = [math.sin(a) for a in angles], [math.cos(a) for a in angles]

    def spread(values: list[float], middle: float, side: int) -> list[float]:
        low, high = min(values), max(values)
        return [
            middle + round(round((2 * v - low - high) / (high - low) * side, 6)) / 2 for v in values
        ]

    x, y = box.centre
    return polygon(list(zip(spread(xs, x, box.width), spread(ys, y, box.height), strict=True)))


def swept(route: Sequence[Square], width: int = 1) -> list[Polygon]:
    """The floor under a block of squares as it slides from each of these to the next."""
    blocks = [shapely.box(*Box.at(at, (width, width))) for at in route]
    hulls = [shapely.MultiPolygon(pair).convex_hull for pair in pairwise([blocks[0], *blocks])]
    return polygons_of(shapely.union_all(hulls).simplify(0))


def squares_as_polygons(squares: Iterable[Square]) -> list[Polygon]:
    return [Polygon((((x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)),)) for x, y in squares]
