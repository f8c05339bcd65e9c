"""Which part of the map is in view, and how large."""

import math
from dataclasses import dataclass

from designer.model.grid import Box
from designer.model.level import WORLD

NATURAL = 32
"""Pixels a square at 100%."""

_LEAST, _MOST = 0.25, 160
_MOST_FITTED = 48


@dataclass
class Camera:
    """Works in the screen's real pixels, and keeps to whole ones so that tiles meet exactly."""

    pixels: float = NATURAL
    left: int = 0
    top: int = 0
    """Where the view starts, in pixels from the map's origin."""
    width: int = 1
    height: int = 1
    ratio: float = 1
    """Real pixels to each of Qt's."""

    @property
    def zoom(self) -> float:
        return self.pixels / self.ratio / NATURAL

    @property
    def view(self) -> Box:
        left, top = self.to_map(0, 0)
        right, bottom = self.to_map(self.width / self.ratio, self.height / self.ratio)
        return Box(math.floor(left), math.floor(top), math.ceil(right), math.ceil(bottom))

    def to_map(self, x: float, y: float) -> tuple[float, float]:
        """From the widget's coordinates."""
        return (x * self.ratio + self.left) / self.pixels, (y * self.ratio + self.top) / self.pixels

    def to_widget(self, x: float, y: float) -> tuple[float, float]:
        return (x * self.pixels - self.left) / self.ratio, (y * self.pixels - self.top) / self.ratio

    def resize(self, width: int, height: int, ratio: float) -> None:
        """Keeps the middle of the view where it is."""
        middle = self.to_map(self.width / self.ratio / 2, self.height / self.ratio / 2)
        self.pixels = _snapped(self.pixels * ratio / self.ratio)
        self.width, self.height, self.ratio = round(width * ratio), round(height * ratio), ratio
        self.centre_on(*middle)

    def pan(self, dx: float, dy: float) -> None:
        """The middle of the view never leaves the world."""
        limit = round(WORLD.right * self.pixels)
        x = self.left - round(dx * self.ratio) + self.width // 2
        y = self.top - round(dy * self.ratio) + self.height // 2
        self.left = max(-limit, min(limit, x)) - self.width // 2
        self.top = max(-limit, min(limit, y)) - self.height // 2

    def pan_to_show(self, box: Box) -> tuple[float, float]:
        """The least `pan` that shows it with a square to spare. One too large is not chased."""
        left, top = self.to_widget(box.left - 1, box.top - 1)
        right, bottom = self.to_widget(box.right + 1, box.bottom + 1)
        width, height = self.width / self.ratio, self.height / self.ratio
        if right - left > width or bottom - top > height:
            return 0, 0
        return max(-left, min(width - right, 0)), max(-top, min(height - bottom, 0))

    def centre_on(self, x: float, y: float) -> None:
        self.left = round(x * self.pixels - self.width / 2)
        self.top = round(y * self.pixels - self.height / 2)

    def zoom_by(self, factor: float, x: float, y: float) -> None:
        """Keeps what is under this point of the widget under it."""
        held = self.to_map(x, y)
        wanted = _snapped(self.pixels * factor)
        if wanted == self.pixels and factor != 1:
            wanted = _snapped(self.pixels + math.copysign(_step(self.pixels), factor - 1))
        self.pixels = max(_LEAST, min(round(_MOST * self.ratio), wanted))
        self.left = round(held[0] * self.pixels - x * self.ratio)
        self.top = round(held[1] * self.pixels - y * self.ratio)

    def fit(self, area: Box, foot: int = 0) -> None:
        """Above a strip at the foot of the widget, so many of its pixels high."""
        height = max(self.height - foot * self.ratio, 1)
        most = min(self.width / area.width, height / area.height, _MOST_FITTED * self.ratio)
        self.pixels = max(_LEAST, most // _step(most) * _step(most))
        self.centre_on(*area.centre)
        self.top += round(foot * self.ratio / 2)


def _step(pixels: float) -> float:
    """Far out, a tile is 32 squares across, so a square may be a fraction of a pixel."""
    return 1 if pixels >= 8 else 0.125


def _snapped(pixels: float) -> float:
    return max(_LEAST, round(pixels / _step(pixels)) * _step(pixels))
