"""A card's wound boxes, for a game that ticks them and counts no points."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPen

from designer.engine.core.figure import Boxes
from designer.ui.lettering import in_rows, write
from designer.ui.style import chrome, font

_PITCH, _GAP = 11, 7


def track_rows(track: Sequence[Boxes], width: float) -> list[list[Boxes]]:
    advance = QFontMetrics(font(11)).horizontalAdvance
    return in_rows(track, width + _GAP, lambda b: advance(b.name) + 4 + _PITCH * b.of + _GAP)


def paint_named(painter: QPainter, x: float, y: float, track: Sequence[Boxes]) -> None:
    for boxes in track:
        shade = chrome().danger if boxes.ticked else chrome().muted
        x = write(painter, x, y, boxes.name, shade, 11) + 4
        x = _paint_boxes(painter, x, y, boxes, _PITCH) + _GAP


def paint_bare(painter: QPainter, x: float, y: float, end: float, track: Sequence[Boxes]) -> None:
    """Where there is no room for names, a gap parts each level from the next."""
    pitch = min(_PITCH, (end - x) / sum(boxes.of + 0.4 for boxes in track))
    for boxes in track:
        x = _paint_boxes(painter, x, y, boxes, pitch) + 0.4 * pitch


def _paint_boxes(painter: QPainter, x: float, y: float, boxes: Boxes, pitch: float) -> float:
    side = 0.72 * pitch
    for box in range(boxes.of):
        ticked = box < boxes.ticked
        shade = QColor(chrome().danger if ticked else chrome().muted)
        painter.setPen(QPen(shade, 1.1))
        painter.setBrush(shade if ticked else Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(QRectF(x + pitch * box, y - 4 - side / 2, side, side), 1.5, 1.5)
    return x + pitch * boxes.of
