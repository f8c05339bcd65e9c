"""Raised ground: a dais, ledges, and the steps up to them."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from designer.content.themes import Theme
from designer.drawing.scene import Item, Point, Shape, faded, lines, polygons
from designer.drawing.terrain.crossings import first_other, frame
from designer.geometry.patches import DAIS, LEDGE, STEPS, Patches
from designer.model.grid import Square
from designer.model.level import Level
from designer.model.terrain import Terrain


def heights_scene(patches: Patches, theme: Theme, detailed: bool) -> list[Item]:
    items: list[Item] = []
    if rings := patches.rings(DAIS):
        step, top = polygons(rings), polygons(patches.rings(DAIS, 0.2))
        if theme.shadow:
            items.append(Shape(step, None, faded(theme.ink, 0.1), 0.2))
        items += [Shape(path, theme.ground.raised, theme.ink, 0.04) for path in (step, top)]
    if rings := patches.rings(LEDGE):
        brinks = patches.brinks()
        items.append(Shape(polygons(rings), theme.ground.raised))
        if theme.shadow:
            below = (side for brink in brinks for side in _fallen(brink, 0.13))
            items.append(Shape(lines(below), None, faded(theme.ink, 0.14), 0.26))
        if detailed:
            ticks = (tick for brink in brinks for tick in _hachures(brink))
            items.append(Shape(lines(ticks), None, theme.ink, 0.03))
        items.append(Shape(lines(brinks), None, theme.ink, 0.07, "round"))
    if squares := patches.squares(STEPS):
        items += _steps(patches.level, squares, theme)
    return items


def _sides(brink: Sequence[Point]) -> Iterator[tuple[complex, complex, complex]]:
    """The start and end of each, and one square's length straight down the drop."""
    for start, end in pairwise(complex(*point) for point in brink):
        if start != end:
            yield start, end, (end - start) / abs(end - start) * -1j


def _fallen(brink: Sequence[Point], by: float) -> Iterator[list[Point]]:
    for start, end, down in _sides(brink):
        yield [(at.real, at.imag) for at in (start + down * by, end + down * by)]


def _hachures(brink: Sequence[Point]) -> Iterator[list[Point]]:
    """Strokes that run down the drop, long and short by turns."""
    for start, end, down in _sides(brink):
        count = 2 * math.ceil(abs(end - start) / 0.3)
        for n in range(count):
            top = start + (end - start) * (n + 0.5) / count
            yield [(at.real, at.imag) for at in (top, top + down * (0.14 if n % 2 else 0.27))]


def _steps(level: Level, squares: Sequence[Square], theme: Theme) -> list[Item]:
    flights, treads = [], []
    for square in squares:
        east = _rise(level, square, (1, 0)) > _rise(level, square, (0, 1))
        at = frame(square, east)
        flights.append([at(0, 0), at(1, 0), at(1, 1), at(0, 1)])
        treads += [[at(n / 4, 0), at(n / 4, 1)] for n in range(5)]
        for across, (x, y) in ((0, at(0, -1)), (1, at(0, 1))):
            if level.terrain((int(x), int(y))) not in STEPS:
                treads.append([at(0, across), at(1, across)])
    fill = Shape(polygons(flights), theme.ground.raised)
    return [fill, Shape(lines(treads), None, theme.ink, 0.04, "square")]


def _rise(level: Level, square: Square, way: Square) -> int:
    """How plainly steps climb along this line: best if one end is high and the other low."""
    ends = [first_other(level, square, each) for each in (way, (-way[0], -way[1]))]
    heights = {end.cover in (Terrain.LEDGE, Terrain.DAIS) for end in ends if end}
    return 2 * len(heights) + (True in heights) + (Terrain.ROCK not in ends)
