"""Scenes as pixels, by Qt. Nothing else in `drawing` imports this until it needs a picture."""

import math
import sys
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from weakref import WeakKeyDictionary

from fontTools.pens.qtPen import QtPen
from PySide6.QtCore import QBuffer, QIODevice, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QFont,
    QFontDatabase,
    QFontMetricsF,
    QGuiApplication,
    QImage,
    QPainter,
    QPainterPath,
    QPen,
    QTransform,
)

from designer.content.fonts import SERIF_FAMILY, Face, serif_file
from designer.drawing.direction import starts_right_to_left
from designer.drawing.scene import (
    HALF_CAPITAL,
    Colour,
    Group,
    Item,
    Path,
    Pattern,
    Patterned,
    Picture,
    Shape,
    Stamp,
    Text,
    rounded,
)
from designer.drawing.shaping import is_plain, shaped
from designer.model.grid import Box

_ENDS = {
    "flat": (Qt.PenCapStyle.FlatCap, Qt.PenJoinStyle.MiterJoin),
    "square": (Qt.PenCapStyle.SquareCap, Qt.PenJoinStyle.MiterJoin),
    "round": (Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin),
}
_EM = 100
_TOKEN_SIDE, _PROP_SIDE = 256, 512
_LARGEST_STAMP = 200
"""In pixels. Few that are larger fit in view, and they would take much memory to keep."""
_paths: WeakKeyDictionary[Path, QPainterPath] = WeakKeyDictionary()

Bitmap = QImage
"""For the annotations of modules that may not import Qt."""


def paint(painter: QPainter, items: Iterable[Item]) -> None:
    """Draw with a painter whose transform already takes squares to pixels."""
    for item in items:
        if isinstance(item, Shape):
            _shape(painter, item)
        elif isinstance(item, Group):
            painter.save()
            painter.setTransform(QTransform(*item.transform), True)
            if item.clip:
                painter.setClipPath(qt_path(item.clip), Qt.ClipOperation.IntersectClip)
            paint(painter, item.items)
            painter.restore()
        elif isinstance(item, Stamp):
            _stamp(painter, item)
        elif isinstance(item, Text):
            _text(painter, item)
        elif isinstance(item, Patterned):
            _patterned(painter, item)
        elif isinstance(item, Picture):
            _picture(painter, item)


def start_painting(image: QImage, corner: tuple[float, float], pixels: float) -> QPainter:
    """A painter that works in squares, with `corner` at the image's top left."""
    painter = QPainter(image)
    painter.setRenderHints(
        QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
    )
    painter.scale(pixels, pixels)
    painter.translate(-corner[0], -corner[1])
    return painter


def blank_image(width: int, height: int, paper: Colour | None = None) -> QImage:
    image = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(qt_colour(paper or "#00000000"))
    return image


def render(items: Iterable[Item], area: Box, pixels: int, paper: Colour | None) -> QImage:
    image = blank_image(area.width * pixels, area.height * pixels, paper)
    painter = start_painting(image, area[:2], pixels)
    try:
        paint(painter, items)
    finally:
        painter.end()
    return image


def png_bytes(image: QImage) -> bytes:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


@cache
def qt_colour(colour: Colour) -> QColor:
    return QColor(*bytes.fromhex(colour[1:]))


def qt_path(path: Path) -> QPainterPath:
    if (built := _paths.get(path)) is None:
        built = _paths[path] = QPainterPath()
        built.setFillRule(Qt.FillRule.WindingFill)
        for contour in path.contours:
            points = contour.points
            built.moveTo(*points[0])
            if contour.curved:
                for i in range(1, len(points), 3):
                    built.cubicTo(*points[i], *points[i + 1], *points[i + 2])
            else:
                for x, y in points[1:]:
                    built.lineTo(x, y)
            if contour.closed:
                built.closeSubpath()
    return built


@cache
def load_serif() -> str:
    """Make the map's face known to Qt, starting a windowless Qt if none is running."""
    if QGuiApplication.instance() is None:
        # On Windows, the offscreen platform finds none of the installed fonts.
        platform = "windows" if sys.platform == "win32" else "offscreen"
        QGuiApplication(["overfiend", "-platform", platform])
    for face in ("regular", "bold", "italic", "bold-italic"):
        QFontDatabase.addApplicationFont(str(serif_file(face)))
    return SERIF_FAMILY


def _shape(painter: QPainter, shape: Shape) -> None:
    if shape.fill:
        painter.fillPath(qt_path(shape.path), qt_colour(shape.fill))
    if shape.stroke:
        pen = _pen(shape.stroke, shape.width, shape.ends, shape.dash)
        painter.strokePath(qt_path(shape.path), pen)


@lru_cache(maxsize=256)
def _pen(colour: Colour, width: float, ends: str, dash: tuple[float, ...]) -> QPen:
    pen = QPen(qt_colour(colour), width, Qt.PenStyle.SolidLine, *_ENDS[ends])
    if dash:
        pen.setDashPattern([length / width for length in dash])
    return pen


def _text(painter: QPainter, text: Text) -> None:
    painter.save()
    painter.translate(*text.at)
    painter.scale(text.size / _EM, text.size / _EM)
    if (letters := _lettering(text.text, text.face)) is None:
        _text_with_emoji(painter, text)
    else:
        if text.halo:
            painter.strokePath(letters, _pen(text.halo, _EM * 0.2, "round", ()))
        painter.fillPath(letters, qt_colour(text.colour))
    painter.restore()


def _text_with_emoji(painter: QPainter, text: Text) -> None:
    """With no outline to stroke, its halo is a plate."""
    start = _start(text.text, text.face)
    if text.halo:
        plate = rounded(0, 0, _EM * 0.2 - 2 * start.x(), _EM * 1.3, _EM * 0.3)
        painter.fillPath(qt_path(plate), qt_colour(text.halo))
    ways = Qt.LayoutDirection.LeftToRight, Qt.LayoutDirection.RightToLeft
    painter.setLayoutDirection(ways[starts_right_to_left(text.text)])
    painter.setFont(_font(text.face))
    painter.setPen(qt_colour(text.colour))
    painter.drawText(start, text.text)


@lru_cache(maxsize=4096)
def _lettering(text: str, face: Face) -> QPainterPath | None:
    """As outlines, which scale smoothly and do not depend on the screen's hinting.

    None, if it has a sign that only a colour emoji font may have.
    """
    letters = QPainterPath()
    letters.setFillRule(Qt.FillRule.WindingFill)
    line = None if is_plain(text, face) else shaped(text, face)
    if line and not line.missing:
        # The same as in print.
        line.draw(QtPen(None, letters), _EM, _EM * HALF_CAPITAL)
    elif line and any(unicodedata.category(c) in ("So", "Cn") for c in line.missing):
        return None
    else:
        letters.addText(_start(text, face), _font(face), text)
    return letters


def _font(face: Face) -> QFont:
    font = QFont(load_serif())
    font.setPixelSize(_EM)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    font.setWeight(QFont.Weight.DemiBold if "bold" in face else QFont.Weight.Normal)
    font.setItalic("italic" in face)
    return font


def _start(text: str, face: Face) -> QPointF:
    return QPointF(-QFontMetricsF(_font(face)).horizontalAdvance(text) / 2, _EM * HALF_CAPITAL)


def _stamp(painter: QPainter, stamp: Stamp) -> None:
    """Upright and small, it is copied from a kept image, to the nearest whole pixel."""
    move, (left, top, right, bottom) = painter.deviceTransform(), stamp.bounds
    scale = move.m11()
    upright = not move.isRotating() and math.isclose(scale, move.m22())
    if not (upright and 0 < scale * max(right - left, bottom - top) <= _LARGEST_STAMP):
        paint(painter, stamp.items)
        return
    image, corner = _stamped(stamp, round(scale, 2))
    # The odd share keeps an exact half from rounding one way in one tile and the other in the next.
    x, y = math.floor(move.dx() + 0.499), math.floor(move.dy() + 0.499)
    painter.save()
    painter.setTransform(move.inverted()[0], True)
    painter.drawImage(x + corner[0], y + corner[1], image)
    painter.restore()


@lru_cache(maxsize=384)
def _stamped(stamp: Stamp, scale: float) -> tuple[QImage, tuple[int, int]]:
    """Its image, and where that starts, in pixels from its origin."""
    left, top = (math.floor(edge * scale) for edge in stamp.bounds[:2])
    right, bottom = (math.ceil(edge * scale) for edge in stamp.bounds[2:])
    image = blank_image(max(right - left, 1), max(bottom - top, 1))
    if scale:
        with start_painting(image, (left / scale, top / scale), scale) as painter:
            paint(painter, stamp.items)
    return image, (left, top)


def _patterned(painter: QPainter, item: Patterned) -> None:
    scale = math.hypot(painter.deviceTransform().m11(), painter.deviceTransform().m12())
    side = max(1, round(scale * item.pattern.period))
    brush = QBrush(_texture(item.pattern, side, item.backing))
    brush.setTransform(QTransform.fromScale(item.pattern.period / side, item.pattern.period / side))
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
    painter.fillPath(qt_path(item.path), brush)
    painter.restore()


@lru_cache(maxsize=12)
def _texture(pattern: Pattern, side: int, backing: Colour | None) -> QImage:
    """One repeat, with whatever spills in from the eight around it."""
    image = blank_image(side, side, backing)
    for x, y in Box(-1, -1, 2, 2).squares():
        corner = (x * pattern.period, y * pattern.period)
        painter = start_painting(image, corner, side / pattern.period)
        paint(painter, pattern.items)
        painter.end()
    return image


def _picture(painter: QPainter, picture: Picture) -> None:
    width = int.from_bytes(picture.data[16:20])  # A PNG states it there.
    if width <= _TOKEN_SIDE:
        image = _decoded(picture.data)
    else:
        shown = math.hypot(painter.deviceTransform().m11(), painter.deviceTransform().m12())
        times = max(0, int(math.log2(width / max(shown, 1)) + 0.5))
        image = (_decoded if width <= _PROP_SIDE else _halved)(picture.data, times)
    painter.save()
    painter.setOpacity(painter.opacity() * picture.strength)
    painter.drawImage(QRectF(-0.5, -0.5, 1, 1), image)
    painter.restore()


@lru_cache(maxsize=8)
def _halved(png: bytes, times: int) -> QImage:
    """Qt shrinks by sampling as it paints, which would break up the fine lines of a scan."""
    if not times:
        return QImage.fromData(png).convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
    whole, smooth = _halved(png, 0), Qt.TransformationMode.SmoothTransformation
    return whole if whole.isNull() else whole.scaledToWidth(whole.width() >> times or 1, smooth)


@lru_cache(maxsize=256)
def _decoded(png: bytes, times: int = 0) -> QImage:
    """Many more of the small pictures are kept."""
    return _halved(png, times) if times else QImage.fromData(png)
