"""Icons as paths, read from the fonts that come with QtAwesome, so that every painter has them."""

import json
import logging
from dataclasses import replace
from functools import cache
from io import BytesIO
from typing import Any

from fontTools.ttLib import TTFont

from designer.content.fonts import package_folder
from designer.drawing.art.paths import ContourPen
from designer.drawing.scene import Path

UNKNOWN = "mdi6.help"

# These fonts have harmless quirks, which fontTools would report on standard error.
logging.getLogger("fontTools").setLevel(logging.ERROR)

ICON_FONTS = {"mdi6": "materialdesignicons6-webfont", "fa6s": "fontawesome6-solid-webfont"}


def icon_names() -> list[str]:
    return [f"{family}.{name}" for family in ICON_FONTS for name in _codes(family)]


def icon_letter(name: str) -> tuple[str, str]:
    """The family of an icon such as `mdi6.skull`, and its character in that family's font."""
    family, _, glyph = name.partition(".")
    if family not in ICON_FONTS or glyph not in _codes(family):
        return icon_letter(UNKNOWN)
    return family, chr(int(_codes(family)[glyph], 16))


def icon_font(family: str) -> bytes:
    folder = package_folder("qtawesome") / "fonts"
    return next(folder.glob(f"{ICON_FONTS[family]}*.ttf")).read_bytes()


@cache
def icon_path(name: str) -> Path:
    """About the origin, with a longer side of 1."""
    family, letter = icon_letter(name)
    glyphs, names = _font(family)
    pen = ContourPen(glyphs)
    glyphs[names[ord(letter)]].draw(pen)
    if not pen.contours:
        return Path([])
    xs, ys = zip(*(point for contour in pen.contours for point in contour.points), strict=True)
    side = max(max(xs) - min(xs), max(ys) - min(ys))
    left, top = (max(xs) + min(xs)) / 2, (max(ys) + min(ys)) / 2
    return Path(
        [
            replace(each, points=[((x - left) / side, (top - y) / side) for x, y in each.points])
            for each in pen.contours
        ]
    )


@cache
def _codes(family: str) -> dict[str, str]:
    file = next((package_folder("qtawesome") / "fonts").glob(f"{ICON_FONTS[family]}-charmap*.json"))
    return dict(json.loads(file.read_bytes()))


@cache
def _font(family: str) -> tuple[Any, dict[int, str]]:
    font = TTFont(BytesIO(icon_font(family)))
    return font.getGlyphSet(), font.getBestCmap()
