"""A picture as plain data, measured in squares, with y growing down.

Painters turn a scene into pixels or a page. None of them knows what a door is.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

Point = tuple[float, float]
Colour = str
"""`#RRGGBB`, or `#RRGGBBAA` when it is see-through."""

Transform = tuple[float, float, float, float, float, float]
"""`a, b, c, d, e, f` takes x, y to ax + cy + e, bx + dy + f, as in PDF and SVG."""

HALF_CAPITAL = 0.33
"""How far the baseline lies below the point that a `Text` is centred on, in ems."""

IDENTITY: Transform = (1, 0, 0, 1, 0, 0)


@dataclass(frozen=True, slots=True)
class Contour:
    """One unbroken line. If curved, each piece after the first point is a cubic's three points."""

    points: Sequence[Point]
    closed: bool = True
    curved: bool = False


@dataclass(frozen=True, eq=False)
class Path:
    """Filled by the non-zero rule. It compares by identity, so painters can cache what recurs."""

    contours: Sequence[Contour]


@dataclass(frozen=True, slots=True)
class Shape:
    path: Path
    fill: Colour | None = None
    stroke: Colour | None = None
    width: float = 0.05
    ends: Literal["flat", "square", "round"] = "flat"
    """Round ends come with round corners. The others are mitred."""
    dash: tuple[float, ...] = ()


@dataclass(frozen=True, slots=True)
class Text:
    """One line of plain text in the map's serif face, with its capitals centred on `at`."""

    text: str
    at: Point
    size: float
    colour: Colour
    face: Literal["regular", "bold", "italic", "bold-italic"] = "regular"
    halo: Colour | None = None


@dataclass(frozen=True, slots=True)
class Picture:
    """A PNG, stretched over the unit square about the origin."""

    data: bytes
    strength: float = 1
    """Below 1, what lies under it shows through."""


@dataclass(frozen=True, eq=False)
class Pattern:
    """Marks that repeat every `period` squares, from the origin. They may spill over the edge."""

    period: int
    items: Sequence["Item"]


@dataclass(frozen=True, slots=True)
class Patterned:
    """A path filled with a pattern. Painters draw the pattern once and reuse it."""

    path: Path
    pattern: Pattern
    backing: Colour | None = None
    """What lies under the marks."""


@dataclass(frozen=True, slots=True)
class Group:
    """The clip is inside the transform."""

    items: Sequence["Item"]
    transform: Transform = IDENTITY
    clip: Path | None = None


@dataclass(frozen=True, eq=False)
class Stamp:
    """A drawing that recurs, such as a portrait. Painters make it once, and know it by identity."""

    items: Sequence["Item"]
    bounds: tuple[float, float, float, float]
    """Left, top, right and bottom. Anything outside may be cut off."""


Item = Shape | Text | Picture | Patterned | Group | Stamp


def placed(items: Sequence[Item], at: Point, scale: float = 1, degrees: float = 0) -> Group:
    """Items drawn about the origin, turned clockwise, scaled and moved to a point."""
    cos, sin = (scale * f(math.radians(degrees)) for f in (math.cos, math.sin))
    return Group(items, (cos, sin, -sin, cos, *at))


def faded(colour: Colour, strength: float) -> Colour:
    return f"{colour[:7]}{round(255 * strength):02X}"


def polygons(rings: Iterable[Sequence[Point]]) -> Path:
    return Path([Contour(ring) for ring in rings])


def lines(strokes: Iterable[Sequence[Point]]) -> Path:
    return Path([Contour(stroke, closed=False) for stroke in strokes])


def rectangle(x: float, y: float, width: float, height: float) -> Path:
    """Centred on x, y."""
    left, top, right, bottom = x - width / 2, y - height / 2, x + width / 2, y + height / 2
    return polygons([[(left, top), (right, top), (right, bottom), (left, bottom)]])


def rounded(x: float, y: float, width: float, height: float, radius: float) -> Path:
    """A rectangle with round corners, centred on x, y."""
    across, down, bend = width / 2 - radius, height / 2 - radius, radius * 0.5523
    points: list[Point] = []
    for sx, sy, ux, uy in ((1, 1, 1, 0), (-1, 1, 0, 1), (-1, -1, -1, 0), (1, -1, 0, -1)):
        cx, cy, vx, vy = x + sx * across, y + sy * down, -uy, ux
        start, end = (cx + ux * radius, cy + uy * radius), (cx + vx * radius, cy + vy * radius)
        points += [points[-1], start, start] if points else [start]
        points += [(start[0] + vx * bend, start[1] + vy * bend)]
        points += [(end[0] + ux * bend, end[1] + uy * bend), end]
    return Path([Contour(points, curved=True)])


def disc(x: float, y: float, radius: float) -> Path:
    return rounded(x, y, 2 * radius, 2 * radius, radius)
