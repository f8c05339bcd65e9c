"""Rings that close in on a square, to lead the eye to it."""

from PySide6.QtCore import QPointF, Qt, QVariantAnimation
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from designer.analysis.check.findings import Finding
from designer.editing.selection import Selection
from designer.model.grid import Box
from designer.model.placed import Place
from designer.ui.canvas import Canvas
from designer.ui.design.checking import place_of
from designer.ui.desk import Desk

_MILLISECONDS, _CLOSING = 3_500, 0.12
_TOO_FAR = 12
"""Pixels a square, below which one square is too small to make out."""


class Beacon(QWidget):
    def __init__(self, canvas: Canvas, desk: Desk) -> None:
        super().__init__(canvas)
        self._canvas, self._desk = canvas, desk
        self.place: Place | None = None
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._age = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=_MILLISECONDS)
        self._age.valueChanged.connect(self._cover)
        self._age.finished.connect(self.hide)
        desk.level_changed.connect(self.hide)
        self.hide()

    def seek(self, finding: Finding) -> None:
        """The thing at fault is selected too. The finding may be a moment older than the map."""
        desk = self._desk
        if place := place_of(finding, desk.dungeon):
            self.point_out(place)
            thing = desk.level.thing(finding.thing)
            desk.select(Selection.of(desk.level, thing) if thing else Selection())

    def point_out(self, place: Place) -> None:
        self._desk.show_level(place.level)
        self.place, box = place, Box.at(place.at, (1, 1))
        if self._canvas.square < _TOO_FAR:
            self._canvas.fit(box.grown(12))
        self._canvas.reveal(box)
        self._age.stop()
        self._age.start()
        self._cover()
        self.show()

    def paintEvent(self, event: QPaintEvent) -> None:
        age = self._age.currentValue()
        radius = self._radius * (1 + max(0, 1 - age / _CLOSING))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setOpacity(min(1, (1 - age) * 6))
            for colour, width in (("#23201C", 7), ("#F5B93F", 4)):
                painter.setPen(QPen(QColor(colour), width))
                painter.drawEllipse(QPointF(self.width() / 2, self.height() / 2), radius, radius)

    @property
    def _radius(self) -> float:
        return max(self._canvas.square * 0.9, 18)

    def _cover(self) -> None:
        """No more of the map than it needs, since all that lies under it is painted again."""
        if self.place:
            middle = self._canvas.point_of(self.place.at[0] + 0.5, self.place.at[1] + 0.5)
            reach = round(2 * self._radius) + 5
            self.setGeometry(middle.x() - reach, middle.y() - reach, 2 * reach, 2 * reach)
            self.update()
