"""The strip over the map: the turn, and the game's phases as arrows."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPolygonF
from PySide6.QtWidgets import QWidget

from designer.engine.core.state import Table
from designer.engine.explore.waiting import Wait
from designer.engine.rules.time import time_of
from designer.ui.lettering import BOLD, write
from designer.ui.style import chrome, font

_TOP, _TALL, _POINT = 9, 28, 10


class PhaseStrip(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(46)
        self.title, self.clock, self.current = "", "", -1
        self.phases: tuple[str, ...] = ("",)

    def show_phases(
        self, title: str, phases: tuple[str, ...], table: Table | None, phase: int = 0
    ) -> None:
        """With no table, no phase is lit."""
        before = self.title, self.phases, self.current, self.clock
        self.title, self.phases = title, ("Exploring", *phases)
        self.current = -1 if table is None else phase + 1
        timed = table is not None and Wait.verb in table.delve.actions
        self.clock = time_of(table.clock.seconds) if table and timed else ""
        self.setAccessibleDescription(self.clock)
        self.setAccessibleName(f"{title}, {self.phases[self.current]}" if table else title)
        if (self.title, self.phases, self.current, self.clock) != before:
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = chrome()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(self.rect(), colours.panel)
            baseline = 22 if self.clock else 29
            x = write(painter, 16, baseline, self.title, colours.text, 16, bold=True)
            x = (
                max(
                    x,
                    write(painter, 16, 38, self.clock, colours.muted, 12),
                    92 if self.clock else 82,
                )
                + 14
            )
            painter.setFont(font(13, BOLD))
            widths = [painter.fontMetrics().horizontalAdvance(name) for name in self.phases]
            spare = (self.width() - 28 - x - sum(widths)) / len(widths)
            for index, name in enumerate(self.phases):
                width, lit = widths[index] + spare, index == self.current
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(colours.accent_fill if lit else colours.button))
                box = QRectF(x, _TOP, width, _TALL)
                if index:
                    painter.drawPolygon(_arrow(box, index > 1, index < len(widths) - 1))
                else:
                    # Exploring is no phase of the turn, so it stands apart.
                    painter.drawRoundedRect(box, 5, 5)
                painter.setFont(font(13, BOLD) if lit else font(13))
                painter.setPen(QColor(colours.on_accent if lit else colours.muted))
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, name)
                x += width + (0 if index else 12)


def _arrow(box: QRectF, notched: bool, pointed: bool) -> QPolygonF:
    left, right, middle = box.left() - 3 * notched, box.right() - 7 * pointed, box.center().y()
    corners = (
        (left, box.top()),
        (right, box.top()),
        (right + _POINT * pointed, middle),
        (right, box.bottom()),
        (left, box.bottom()),
        (left + _POINT * notched, middle),
    )
    return QPolygonF([QPointF(*corner) for corner in corners])
