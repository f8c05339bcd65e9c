"""Frames what has been seen and whoever is acting, unless the user has looked elsewhere since."""

import math
from collections.abc import Callable

from PySide6.QtCore import QEasingCurve, QPointF, QVariantAnimation

from designer.drawing.level_scene import map_area
from designer.engine.board.grid import Footprint, Tile, level_of, square_at
from designer.engine.core.figure import Figure
from designer.model.grid import Box
from designer.ui.canvas import Canvas
from designer.ui.play.map.framing import fits, framed

_CLOSE_UP = (18, 12)
"""The squares that are sure to be in view as a delve begins."""
_LEAST_ROOM = 60
"""Pixels. A map in less than this is no use to anybody."""
_ZOOMS = 48, 40, 32
"""Pixels to a square, as more and more of a level is seen."""


class PlayCamera:
    def __init__(self, canvas: Canvas, turn_to: Callable[[int], bool]) -> None:
        """`turn_to` shows a level, and says whether that was a change."""
        self._canvas, self._turn_to = canvas, turn_to
        self._followed: tuple[int, Tile] | None = None
        self._wanted: Box | None = None
        self._afresh = True
        self._zoom = 0.0
        """The last that it chose for itself."""
        self._glide = QVariantAnimation(canvas, duration=260)
        self._glide.setEasingCurve(QEasingCurve.Type.InOutQuad)
        self._glide.valueChanged.connect(self._centre_on)

    def forget(self, keep_zoom: bool = False) -> None:
        self._followed, self._afresh = None, not keep_zoom

    def follow(self, actor: Figure) -> None:
        if actor.tiles and self._followed != (actor.id, actor.tile):
            self._followed = actor.id, actor.tile
            self.find(actor)

    def find(self, figure: Figure) -> None:
        self._afresh |= self._turn_to(level_of(figure.tile))
        self._wanted = Box.at(square_at(figure.tile), figure.size)

    def take_in(self, target: Footprint) -> None:
        """What concerns the actor who was just found, if it can all be seen at once."""
        view = Box.at((0, 0), _CLOSE_UP).grown(1) if self._afresh else self._canvas.camera.view
        if (
            self._wanted
            and target
            and self._followed
            and level_of(target[0]) == level_of(self._followed[1])
        ):
            both = self._wanted.joined(Box.around(map(square_at, target)))
            if both.width <= view.width - 3 and both.height <= view.height - 3:
                self._wanted = both

    def move_camera(self, seen: Box | None, glide: bool) -> None:
        """Once the canvas has its level. It draws back as more is `seen`, until the user zooms."""
        box, self._wanted = self._wanted, None
        if box is None:
            return
        self._glide.stop()
        canvas, camera, seen = self._canvas, self._canvas.camera, seen or box
        afresh, self._afresh = self._afresh, False
        width, height = canvas.width(), max(canvas.height() - canvas.foot, 1)
        if afresh or self._zoom == camera.pixels:
            fitting = (z for z in _ZOOMS if fits(seen.grown(1), (width / z, height / z)))
            square = next(fitting, _ZOOMS[-1])
            if afresh or square < canvas.square - 1:
                canvas.zoom_by(square / canvas.square)
                afresh, self._zoom = True, camera.pixels
        size = width / canvas.square, height / canvas.square
        now = camera.to_map(0, 0)
        left, top = framed(size, seen, box, None if afresh else now)
        middle = QPointF(left + size[0] / 2, top + canvas.height() / canvas.square / 2)
        if glide and not afresh and math.dist(now, (left, top)) > 0.1:
            self._glide.setStartValue(QPointF(*camera.to_map(width / 2, canvas.height() / 2)))
            self._glide.setEndValue(middle)
            self._glide.start()
        else:
            canvas.pan_by((now[0] - left) * canvas.square, (now[1] - top) * canvas.square)

    def draw_back(self, below: int) -> None:
        """Show the whole level, under a strip of so many pixels at the top if that leaves room."""
        self._glide.stop()
        canvas = self._canvas
        room = canvas.height() - canvas.foot - below
        if not (below and canvas.level.chunks) or room < _LEAST_ROOM:
            canvas.fit()
            return
        area = map_area(canvas.level)
        square = min(canvas.width() / area.width, room / area.height)
        canvas.fit(area._replace(top=area.top - math.ceil(below / square)))

    def _centre_on(self, place: QPointF) -> None:
        canvas = self._canvas
        if self._glide.state() == QVariantAnimation.State.Running:
            x, y = canvas.camera.to_widget(place.x(), place.y())
            canvas.pan_by(canvas.width() / 2 - x, canvas.height() / 2 - y)
