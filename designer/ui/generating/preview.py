"""A level, drawn to fit whatever space there is, with rooms to point at."""

from collections.abc import Collection
from math import floor

from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QImage,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPolygonF,
    QResizeEvent,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from designer.drawing.level_scene import level_scene, map_area
from designer.drawing.look import Look
from designer.drawing.qt_painter import blank_image, paint, start_painting
from designer.geometry.regions import region_at, room_at
from designer.model.cuts import UNIT, WHOLE
from designer.model.level import Level
from designer.model.things import Room

_LARGEST_SQUARE = 36
_KEPT, _SHOWN = "#553D9BFF", "#66E5AC45"


class Preview(QWidget):
    pointed = Signal(int)
    """The id of the room under the mouse, or 0."""
    clicked = Signal(int)

    def __init__(self, look: Look) -> None:
        super().__init__()
        self.level: Level | None = None
        self._look = look
        self._image: QImage | None = None
        self._corner, self._pixels = QPointF(), 1.0
        self._shown, self._kept = 0, frozenset[int]()
        self.setMouseTracking(True)
        self.setAccessibleName("A preview of the map")
        self.setMinimumSize(320, 280)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_level(self, level: Level, look: Look) -> None:
        self.level, self._look, self._image = level, look, None
        self.update()

    def mark(self, shown: int, kept: Collection[int]) -> None:
        """Tint these rooms, by id."""
        self._shown, self._kept = shown, frozenset(kept)
        self.update()

    def point_of(self, x: float, y: float) -> QPointF:
        return (QPointF(x, y) - self._corner) * self._pixels

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        room = self._room_under(event)
        self.setCursor(Qt.CursorShape.PointingHandCursor if room else Qt.CursorShape.ArrowCursor)
        self.pointed.emit(room)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if room := self._room_under(event):
            self.clicked.emit(room)

    def leaveEvent(self, event: QEvent) -> None:
        self.pointed.emit(0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._image = None

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._image is None:
            self._image = self._drawn()
        with QPainter(self) as painter:
            painter.drawImage(0, 0, self._image)
            for room in self.level.all(Room) if self.level else ():
                if self.level and (room.id in self._kept or room.id == self._shown):
                    tint = _KEPT if room.id in self._kept else _SHOWN
                    painter.fillPath(self._floor_of(self.level, room), QColor(tint))

    def _floor_of(self, level: Level, room: Room) -> QPainterPath:
        path = QPainterPath()
        for x, y in region_at(level, room.at) or ():
            for part in level.cut((x, y)) or (WHOLE,):
                corners = [self.point_of(x + a / UNIT, y + b / UNIT) for a, b in part]
                path.addPolygon(QPolygonF(corners))
        return path

    def _room_under(self, event: QMouseEvent) -> int:
        at = event.position() / self._pixels + self._corner
        room = room_at(self.level, (floor(at.x()), floor(at.y()))) if self.level else None
        return room.id if room else 0

    def _drawn(self) -> QImage:
        ratio = self.devicePixelRatioF()
        width, height = round(self.width() * ratio), round(self.height() * ratio)
        image = blank_image(width, height, self._look.theme.paper)
        if self.level:
            area = map_area(self.level)
            pixels = min(width / area.width, height / area.height, _LARGEST_SQUARE * ratio)
            corner = area.centre[0] - width / pixels / 2, area.centre[1] - height / pixels / 2
            self._corner, self._pixels = QPointF(*corner), pixels / ratio
            painter = start_painting(image, corner, pixels)
            paint(painter, [level_scene(self.level, area, self._look, pixels)])
            painter.end()
        image.setDevicePixelRatio(ratio)
        return image
