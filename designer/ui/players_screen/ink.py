"""The screen's colours and lettering. It is dark whatever the Overfiend's window is."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPen, QTextCharFormat

from designer.content.themes import theme
from designer.drawing.qt_painter import load_serif, paint
from designer.drawing.scene import Stamp, placed
from designer.drawing.tokens import Token, token_symbol
from designer.engine.core.figure import AT_PEACE, HEROES, MONSTERS
from designer.engine.core.words import Span
from designer.ui.lettering import wrapped
from designer.ui.style import font

NIGHT, PANEL, CARD, RULE = "#111216", "#1A1B21", "#272931", "#3A3D47"
TEXT, MUTED, GOLD, GOLD_WASH = "#F3EEE2", "#A9ACB5", "#E5AC45", "#40351F"
PAPER, INK, DANGER = "#F3E7C9", "#23201C", "#F2947C"
_SIDES = {HEROES: "#8CC0F0", MONSTERS: "#F09A8E", AT_PEACE: "#86D3A2"}

Align = Literal["left", "centre", "right"]
_ALIGN = {
    "left": Qt.AlignmentFlag.AlignLeft,
    "centre": Qt.AlignmentFlag.AlignHCenter,
    "right": Qt.AlignmentFlag.AlignRight,
}


def serif(size: float, bold: bool = False) -> QFont:
    face = QFont(load_serif())
    face.setPixelSize(round(size))
    face.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    face.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    face.setFeature(QFont.Tag("lnum"), 1)
    return face


def sans(size: float) -> QFont:
    return font(round(size), QFont.Weight.DemiBold)


def capitals(size: float) -> QFont:
    face = sans(size)
    face.setCapitalization(QFont.Capitalization.AllUppercase)
    face.setLetterSpacing(QFont.SpacingType.PercentageSpacing, 112)
    return face


def say(
    painter: QPainter, box: QRectF, text: str, face: QFont, colour: str, align: Align = "left"
) -> None:
    """One line. It shrinks by up to a third to fit, and past that is cut short."""
    text, face = text.replace("\n", " "), QFont(face)
    painter.setFont(face)
    if (width := painter.fontMetrics().horizontalAdvance(text)) > box.width():
        face.setPixelSize(max(int(face.pixelSize() * max(box.width() / width - 0.03, 0.66)), 1))
        painter.setFont(face)
        text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(box.width()))
    painter.setPen(QColor(colour))
    flags = _ALIGN[align] | Qt.AlignmentFlag.AlignVCenter
    painter.drawText(box, flags.value | Qt.TextFlag.TextDontClip.value, text)


def plate(painter: QPainter, box: QRectF, fill: str, radius: float, rim: str = "") -> None:
    painter.setPen(QPen(QColor(rim), 4) if rim else Qt.PenStyle.NoPen)
    painter.setBrush(QColor(fill))
    painter.drawRoundedRect(box, radius, radius)


def paint_token(painter: QPainter, token: Token, middle: QPointF, side: float) -> None:
    paint(painter, [placed([_stamp_of(token)], (middle.x(), middle.y()), side)])


@lru_cache(maxsize=64)
def _stamp_of(token: Token) -> Stamp:
    return Stamp(token_symbol(token, theme("ink")), (-0.6, -0.6, 0.6, 0.6))


class Passage:
    """Spans, wrapped to a width. Names take their side's colour."""

    def __init__(
        self, spans: Iterable[Span], width: float, size: float, colour: str, align: Align = "left"
    ) -> None:
        parts = []
        for span in spans:
            style = QTextCharFormat()
            style.setForeground(QColor(colour if span.side is None else _SIDES[span.side]))
            style.setFontItalic("italic" in span.face)
            if "bold" in span.face or span.stressed or span.side is not None:
                style.setFontWeight(QFont.Weight.DemiBold)
            parts.append((span.text.replace("\n", "\u2028"), style))
        self._layout = wrapped(parts, serif(size), width, size * 1.3, _ALIGN[align])
        self.height = self._layout.lineCount() * size * 1.3

    def draw(self, painter: QPainter, x: float, y: float) -> None:
        self._layout.draw(painter, QPointF(x, y))
