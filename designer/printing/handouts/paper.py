"""The look of old paper: ragged sheets, scrolls, seals and flourishes. It is measured in points."""

import math
from itertools import pairwise
from random import Random
from typing import NamedTuple

from designer.drawing.scene import (
    Colour,
    Group,
    Item,
    Path,
    Point,
    Shape,
    Text,
    disc,
    faded,
    lines,
    placed,
    polygons,
    rectangle,
    rounded,
)


class Inks(NamedTuple):
    paper: Colour
    edge: Colour
    ink: Colour
    red: Colour
    aged: bool
    """Whether it is stained and browned."""


PARCHMENT = Inks("#F8EFD7", "#8A6A3B", "#3B2A17", "#A62E24", aged=True)
PLAIN = Inks("#FFFFFF", "#23201C", "#23201C", "#23201C", aged=False)
ROLL = 22
"""The thickness of each end of a scroll."""


def ragged(width: float, height: float, depths: tuple[float, ...], random: Random) -> Path:
    """A rectangle whose top, right, bottom and left are torn into, by at most so much each."""
    top, right, bottom, left = (depth / 2 for depth in depths)
    corners = [(left, top), (width - right, top), (width - right, height - bottom)]
    corners += [(left, height - bottom), corners[0]]
    ring: list[Point] = []
    for ((x0, y0), (x1, y1)), depth in zip(pairwise(corners), depths, strict=True):
        length, drift = max(math.dist((x0, y0), (x1, y1)), 1), 0.0
        steps = max(round(length / 5), 2)
        for step in range(steps):
            drift = max(-0.38, min(0.38, 0.9 * drift + random.uniform(-0.2, 0.2)))
            off, along = depth * (drift + random.uniform(-0.12, 0.12)) / length, step / steps
            dx, dy = x1 - x0, y1 - y0
            ring.append((x0 + dx * along - dy * off, y0 + dy * along + dx * off))
    return polygons([ring])


def sheet(outline: Path, under: list[Item], inks: Inks) -> list[Item]:
    """Paper that browns towards its edge, with whatever is cut off by that edge."""
    bands = (34, 24, 15, 8, 3) if inks.aged else ()
    browned = [Shape(outline, None, faded(inks.edge, 0.055), band, "round") for band in bands]
    return [
        Shape(outline, inks.paper),
        Group([*under, *browned], clip=outline),
        Shape(outline, None, inks.edge, 0.7, "round"),
    ]


def wear(width: float, height: float, inks: Inks, random: Random) -> list[Item]:
    """The creases of a sheet that was folded in four, and a few stains."""
    if not inks.aged:
        return []
    across, down = (side * random.uniform(0.47, 0.53) for side in (width, height))
    folds = lines([[(across, 0), (across + 2, height)], [(0, down), (width, down - 2)]])
    items: list[Item] = [Shape(folds, None, faded(inks.edge, 0.14), 0.7)]
    for _ in range(3):
        at = random.uniform(0, width), random.uniform(0, height)
        blot = _blob(random.uniform(9, 26), 0.12, random)
        items.append(placed([Shape(blot, faded(inks.edge, 0.045))], at))
    return items


def roll(width: float, inks: Inks) -> list[Item]:
    """One end of a scroll, with its middle at the origin."""
    wood = inks.edge if inks.aged else inks.paper
    items: list[Item] = [Shape(rounded(0, 0, width - 8, 7, 3), wood, inks.ink, 0.7)]
    items += [Shape(disc(x * (width / 2 - 7), 0, 6.5), wood, inks.ink, 0.7) for x in (-1, 1)]
    items.append(Shape(rounded(0, 0, width - 36, ROLL, 5), inks.paper, inks.edge, 0.8))
    if inks.aged:
        shade = faded(inks.edge, 0.12)
        items += [Shape(rectangle(0, 10 - n / 2, width - 40, n), shade) for n in (3, 6, 10)]
    return items


def seal(inks: Inks, random: Random) -> list[Item]:
    """A blob of wax on two ribbons, about the origin."""
    wax, line = (inks.red, "#6E1A14") if inks.aged else (inks.paper, inks.ink)
    ribbon = Shape(polygons([[(-5, 0), (5, 0), (5, 33), (0, 28), (-5, 33)]]), wax, line, 0.6)
    return [
        *(placed([ribbon], (0, 0), 1, degrees) for degrees in (-22, 14)),
        Shape(_blob(19, 0.07, random), wax, line, 0.8, "round"),
        Shape(disc(0, 0, 13), None, line, 1.1),
        Shape(_star(5, 9.5, 4), line),
    ]


def flourish(width: float, inks: Inks) -> list[Item]:
    """A rule with a diamond in it, about the origin."""
    arms = ([(way * 9, -0.7), (way * width / 2, 0), (way * 9, 0.7)] for way in (-1, 1))
    return [Shape(polygons(arms), inks.edge), Shape(_star(4, 5.5, 2.6), inks.red)]


def compass(inks: Inks) -> list[Item]:
    return [
        Shape(disc(0, 0, 15), faded(inks.paper, 0.85), inks.ink, 0.6),
        placed([Shape(_star(4, 14, 3), inks.paper, inks.ink, 0.5)], (0, 0), 1, 45),
        Shape(_star(4, 22, 3.6), inks.ink),
        Text("N", (0, -29), 11, inks.ink, "bold", inks.paper),
    ]


def cross(inks: Inks) -> Shape:
    """In two strokes of a brush, over a unit square about the origin."""
    one = [(-0.46, -0.42), (-0.03, -0.04), (0.42, 0.48)]
    other = [(0.46, -0.48), (0.0, -0.02), (-0.42, 0.44)]
    return Shape(lines([one, other]), None, inks.red, 0.2, "round")


def _star(points: int, outer: float, inner: float) -> Path:
    return _around([outer, inner] * points)


def _blob(radius: float, wobble: float, random: Random) -> Path:
    waves = [(lobes, random.uniform(0, math.tau)) for lobes in (2, 3, 7)]
    turns = (math.tau * step / 48 for step in range(48))
    swells = (sum(math.sin(lobes * turn + phase) for lobes, phase in waves) for turn in turns)
    return _around([radius * (1 + wobble * swell / 2) for swell in swells])


def _around(radii: list[float]) -> Path:
    """Clockwise from the top, at even angles."""
    step = math.tau / len(radii)
    return polygons(
        [[(r * math.sin(n * step), -r * math.cos(n * step)) for n, r in enumerate(radii)]]
    )
