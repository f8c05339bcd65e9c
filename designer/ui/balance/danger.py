"""The danger map: each room tinted by its danger."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from PySide6.QtCore import QPointF, QTimer
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from designer.analysis.simulate.report import RoomOdds
from designer.analysis.simulate.tally import percent
from designer.drawing.ground import DETAILED_FROM
from designer.drawing.level_scene import map_area
from designer.drawing.qt_painter import qt_path
from designer.drawing.scene import Item, polygons
from designer.drawing.things import thing_scene
from designer.geometry.cuts import true_outline
from designer.geometry.outlines import Outlines, rings_around
from designer.geometry.regions import region_at, room_at
from designer.model.chunk import chunk_box
from designer.model.grid import Box, Square
from designer.model.level import Level
from designer.model.things import Monster, Room
from designer.ui.balance.badges import Badges, paint_key
from designer.ui.balance.wording import deaths_and_routs, shade_of
from designer.ui.canvas import Canvas, Handler, Pointer

_CLOSE = DETAILED_FROM
"""Pixels a square, from which tints follow curved walls."""
_FRAME = 0.025
"""Seconds that one frame may spend on tracing rooms."""
_HUGE = 4_000
"""A room of more squares than this is not worth tracing closely."""
_CHOSEN = "#C98A12"


class DangerMap(Handler):
    def __init__(
        self, canvas: Canvas, pick: Callable[[int], None], edit: Callable[[int], None]
    ) -> None:
        """`pick` and `edit` are given the id of a room, or 0 for anywhere else."""
        self._canvas, self._pick, self._edit = canvas, pick, edit
        self.odds: Mapping[int, RoomOdds] = {}
        self.badges = Badges(canvas)
        self.chosen: int | None = None
        self._level: Level | None = None
        self._rooms: list[Room] = []
        self._boxes: dict[int, Box] = {}
        self._paths: dict[tuple[int, bool], QPainterPath] = {}
        self._pointed: tuple[Square, int] | None = None

    def hover(self, at: Pointer | None) -> None:
        if at is None:
            self._pointed = None
        elif not self._pointed or self._pointed[0] != at.square:
            self._pointed = at.square, self._room_at(at)

    def press(self, at: Pointer) -> None:
        canvas = self._canvas
        fitted = replace(canvas.camera)
        fitted.fit(map_area(canvas.level), canvas.foot)
        if fitted == canvas.camera:
            # A click frees the view, but here it should go on fitting when suggestions take room.
            canvas.fit()
        self._pick(self._room_at(at))

    def double_click(self, at: Pointer) -> None:
        self._edit(self._room_at(at))

    def readout(self) -> str:
        if not self._pointed or not (room := self.odds.get(self._pointed[1])):
            return ""
        name = " ".join(room.name.split())[:40] or f"Room {room.number}"
        if not room.reached.some:
            return f"{name} · never reached"
        danger = f"danger {percent(room.danger)} ({deaths_and_routs(room)})"
        return f"{name} · {percent(room.reached)} get here · {danger}"

    def shade(self, painter: QPainter) -> None:
        canvas, spare = self._canvas, _FRAME
        self._follow(canvas.level)
        view, close = canvas.camera.view, canvas.square >= _CLOSE
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, close)
        painter.translate(QPointF(*canvas.camera.to_widget(0, 0)))
        painter.scale(canvas.square, canvas.square)
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Multiply)
        for room in self._rooms if self.odds else ():
            if room.id not in self.odds or not self._boxes.get(room.id, view).meets(view):
                continue
            if (room.id, close) not in self._paths and spare > 0:
                start = time.monotonic()
                if self._box(room).meets(view):
                    self._path(room, close)
                spare -= time.monotonic() - start
            if (path := self._paths.get((room.id, close))) is not None:
                painter.fillPath(path, QColor(shade_of(self.odds[room.id].danger).colour))
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
        for room in (room for room in self._rooms if room.id == self.chosen):
            pen = QPen(QColor(_CHOSEN), max(0.2, 3 / canvas.square))
            painter.strokePath(self._path(room, close), pen)
        painter.restore()
        if spare <= 0:
            QTimer.singleShot(0, canvas, canvas.update)

    def overlay(self) -> Sequence[Item]:
        """Tokens again, since the tint has muddied them."""
        canvas = self._canvas
        if not self.odds or canvas.square < _CLOSE:
            return ()
        things = canvas.level.things_in(canvas.camera.view)
        return [thing_scene(t, canvas.look, canvas.level) for t in things if isinstance(t, Monster)]

    def paint(self, painter: QPainter) -> None:
        view = self._canvas.camera.view
        for room in self._rooms if self._canvas.square >= _CLOSE / 2 else ():
            if (odds := self.odds.get(room.id)) and view.holds(room.at):
                self.badges.paint(painter, room, odds.danger)
        paint_key(painter, self._canvas)

    def _room_at(self, at: Pointer) -> int:
        room = room_at(self._canvas.level, at.square)
        return room.id if room else 0

    def _follow(self, level: Level) -> None:
        if level is not self._level:
            self._level, self._rooms = level, level.all(Room)
            self._boxes, self._paths, self._pointed = {}, {}, None

    def _box(self, room: Room) -> Box:
        """Round the chunks that it touches."""
        if room.id not in self._boxes:
            box, region = room.box, region_at(self._canvas.level, room.at)
            for key, _ in region.masks if region else ():
                box = box.joined(chunk_box(key))
            self._boxes[room.id] = box
        return self._boxes[room.id]

    def _path(self, room: Room, close: bool) -> QPainterPath:
        if (room.id, close) not in self._paths:
            self._paths[room.id, close] = _trace(self._canvas.level, room, close)
        return self._paths[room.id, close]


def _trace(level: Level, room: Room, close: bool) -> QPainterPath:
    squares = set(region_at(level, room.at) or ())
    if not close or not 0 < len(squares) < _HUGE:
        return qt_path(polygons(rings_around(squares)))
    if any(map(level.cut, squares)) and not any(level.terrain(s).rough for s in squares):
        return qt_path(polygons(true_outline(level, squares)))
    # A rough wall strays into the rock beside its squares.
    near = {(x + dx, y + dy) for x, y in squares for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
    squares |= {square for square in near - squares if not level.is_floor(square)}
    floor = Outlines(level, Box.around(squares)).floor()
    return qt_path(polygons(floor)).intersected(qt_path(polygons(rings_around(squares))))
