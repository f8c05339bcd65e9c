"""What floats over the map: the zoom buttons, the scale and the pointer's readout."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPen
from PySide6.QtWidgets import QFrame, QToolButton, QWidget

from designer.content.themes import Theme
from designer.drawing.qt_painter import load_serif, qt_colour
from designer.ui.style import chrome, font, set_icon
from designer.ui.widgets import icon_button, label, row, rule

ZOOM_STEP = 1.25


class ZoomBar(QFrame):
    def __init__(
        self, parent: QWidget, zoom: Callable[[float], None], fit: Callable[[], None]
    ) -> None:
        super().__init__(parent)
        self.setProperty("surface", "float")
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self._percent = label()
        self._percent.setFixedWidth(44)
        self._percent.setAlignment(Qt.AlignmentFlag.AlignCenter)
        parts = (
            icon_button("mdi6.minus", "Zoom out", lambda: zoom(1 / ZOOM_STEP), 26),
            self._percent,
            icon_button("mdi6.plus", "Zoom in", lambda: zoom(ZOOM_STEP), 26),
            rule(upright=True),
            icon_button("mdi6.fit-to-screen-outline", "Fit the level", fit, 26),
        )
        for each in (part for part in parts if isinstance(part, QToolButton)):
            each.setProperty("repainted_often", True)
            set_icon(each, *each.property("icon_from"))
        self.setLayout(row(*parts, gap=2, margins=(2, 2, 2, 2)))

    def show_zoom(self, zoom: float) -> None:
        self._percent.setText(f"{zoom:.0%}")


def paint_scale(painter: QPainter, at: QPointF, square: float, caption: str, theme: Theme) -> None:
    """A bar of whole squares, where they are big enough to count."""
    ink, serif = qt_colour(theme.caption or theme.ink), QFont(load_serif())
    serif.setPixelSize(15)
    serif.setItalic(True)
    painter.setFont(serif)
    count = min(4, int(170 // square)) if square >= 6 else 0
    words = at.x() + count * square + (10 if count else 0)
    right = words + painter.fontMetrics().horizontalAdvance(caption)
    backing = QColor(qt_colour(theme.paper))
    backing.setAlpha(215)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(backing)
    painter.drawRoundedRect(QRectF(at.x() - 8, at.y() - 12, right - at.x() + 16, 24), 5, 5)
    painter.setPen(QPen(ink, 1))
    for step in range(count):
        painter.setBrush(ink if step % 2 == 0 else qt_colour(theme.paper))
        painter.drawRect(QRectF(at.x() + step * square + 0.5, at.y() - 2.5, square, 5))
    painter.drawText(QPointF(words, at.y() + 5), caption)


def paint_readout(painter: QPainter, near: QPointF, text: str, within: QRectF) -> None:
    painter.setFont(font(12, QFont.Weight.DemiBold))
    box = QRectF(
        near.x() + 16, near.y() + 18, painter.fontMetrics().horizontalAdvance(text) + 18, 24
    )
    box.moveRight(min(box.right(), within.right() - 4))
    if box.bottom() > within.bottom():
        box.moveBottom(near.y() - 12)
    painter.setPen(QColor(chrome().rule))
    painter.setBrush(QColor(chrome().panel))
    painter.drawRoundedRect(box, 5, 5)
    painter.setPen(QColor(chrome().text))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
