"""Outlines from SVG path data, or from anything else that draws with a fontTools pen."""

import math
from collections.abc import Iterable
from functools import lru_cache
from random import Random
from typing import Any

from fontTools.pens.basePen import BasePen
from fontTools.svgLib.path import parse_path

from designer.drawing.scene import Contour, Path, Point


@lru_cache(maxsize=256)
def read_path(data: str) -> Path:
    """From the `d` of an SVG path."""
    pen = ContourPen()
    parse_path(data, pen)
    return Path(pen.contours)


def joined(contours: Iterable[Contour], *, closed: bool) -> Contour:
    """One line through them all, straight from the end of each to the start of the next."""
    points: list[Point] = []
    for contour in contours:
        first, *rest = contour.points
        points += [points[-1], first, first] if points else [first]
        if contour.curved:
            points += rest
        else:
            for point in rest:
                points += [points[-1], point, point]
    return _plainest(points, closed)


def stone(x: float, y: float, radius: float, seed: float) -> list[Point]:
    random = Random(seed)
    start = random.uniform(0, math.tau)
    corners = ((start + math.tau * n / 6, radius * random.uniform(0.7, 1.15)) for n in range(6))
    return [(x + r * math.cos(angle), y + r * math.sin(angle)) for angle, r in corners]


def _plainest(cubics: list[Point], closed: bool) -> Contour:
    """Without its control points, if no piece bends."""
    corners = cubics[::3]
    if cubics[1::3] == corners[:-1] and cubics[2::3] == corners[1:]:
        return Contour(corners, closed)
    return Contour(cubics, closed, curved=True)


class ContourPen(BasePen):  # type: ignore[misc]
    """Collects what is drawn with it. A font's `glyphs` are needed for those made of others."""

    def __init__(self, glyphs: Any = None) -> None:
        super().__init__(glyphs)
        self.contours: list[Contour] = []
        self._points: list[Point] = []

    def _moveTo(self, point: Point) -> None:
        self._points = [point]

    def _lineTo(self, point: Point) -> None:
        self._points += [self._points[-1], point, point]

    def _curveToOne(self, first: Point, second: Point, end: Point) -> None:
        self._points += [first, second, end]

    def _closePath(self) -> None:
        self.contours.append(_plainest(self._points, closed=True))

    def _endPath(self) -> None:
        self.contours.append(_plainest(self._points, closed=False))
