"""From our squares and words to Foundry's."""

from typing import Any, NamedTuple

from designer.drawing.scene import Point
from designer.formats.importers.common import printable
from designer.model.grid import Box

Document = dict[str, Any]
"""Foundry's word for a scene, and for each wall, light, token and note in one."""

_LOOKALIKES = str.maketrans('<>"', "‹›”")


class Frame(NamedTuple):
    """The squares that the picture covers, and the pixels in a side of one."""

    area: Box
    pixels: int

    def pixel(self, at: Point) -> tuple[int, int]:
        x, y = at[0] - self.area.left, at[1] - self.area.top
        return round(x * self.pixels), round(y * self.pixels)

    def place(self, at: Point) -> dict[str, int]:
        return dict(zip("xy", self.pixel(at), strict=True))


def inert(name: str) -> str:
    """Foundry shows a name now as HTML and now as plain text, so escaping it would garble it."""
    return " ".join(printable(name).split()).translate(_LOOKALIKES)
