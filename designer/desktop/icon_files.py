"""The emblem, in the kind of file that each system wants."""

from io import BytesIO
from typing import Literal

from PIL import Image

from designer.drawing.emblem import emblem
from designer.drawing.qt_painter import png_bytes, render
from designer.model.grid import Box


def png_icon(pixels: int) -> bytes:
    return png_bytes(render(emblem(), Box(0, 0, 1, 1), pixels, None))


def icon_set(kind: Literal["ico", "icns"]) -> bytes:
    """Every size in one file, for Windows or for macOS."""
    file = BytesIO()
    Image.open(BytesIO(png_icon(1024))).save(file, kind)
    return file.getvalue()
