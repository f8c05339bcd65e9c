"""Keeps the map on whoever is acting, unless the user has looked elsewhere since they moved."""

import math
from collections.abc import Callable

from PySide6.QtCore import QEasingCurve, QPointF, QVariantAnimation

from designer.drawing.level_scene import map_area
from designer.engine.board.grid import Footprint, Tile, level_of, square_at
from designer.engine.core.figure import Figure
from designer.model.grid import Box
from designer.ui.canvas import Canvas

_CLOSE_UP = (18, 12)
"""The squares in view as a delve begins, on a level too big to play at a glance."""


class PlayCamera:
    def __init__(self, canvas: Canvas, turn_to: Callable[[int], bool]) -> None:
        """`turn_to` shows a level, and says whether that was a change."""
        self._canvas, self._turn_to = canvas, turn_to
        self._followed: tuple[int, Tile] | None = None
        self._wanted: Box | None = None
        self._afresh = True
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

    def move_camera(self, whole: bool, glide: bool) -> None:
        """Once the canvas has its level. If that is `whole`, the view keeps within it."""
        box, self._wanted = self._wanted, None
        if box is None:
            return
        self._glide.stop()
        if not self._afresh:
            # The buttons float over the last row.
            roomy = box.grown(2)._replace(bottom=box.bottom + 3)
            (self._glide_to if glide else self._canvas.reveal)(roomy)
            return
        self._afresh = False
        area = map_area(self._canvas.level).grown(1) if whole else box.grown(max(_CLOSE_UP))
        width, height = min(area.width, _CLOSE_UP[0]), min(area.height, _CLOSE_UP[1])
        left = max(area.left, min((box.left + box.right - width) // 2, area.right - width))
        top = max(area.top, min((box.top + box.bottom - height) // 2, area.bottom - height))
        self._canvas.fit(Box.at((left, top), (width, height)))

    def draw_back(self, below: int) -> None:
        """Show the whole level, under a strip of so many pixels at the top."""
        self._glide.stop()
        canvas = self._canvas
        if not (below and canvas.level.chunks):
            canvas.fit()
            return
        area, room = map_area(canvas.level), max(canvas.height() - canvas.foot - below, 1)
        square = min(canvas.width() / area.width, room / area.height)
        canvas.fit(area._replace(top=area.top - math.ceil(below / square)))

    def _glide_to(self, box: Box) -> None:
        canvas = self._canvas
        inner = canvas.camera.view.grown(-1)
        if inner.joined(box) != inner:
            middle = canvas.camera.to_map(canvas.width() / 2, canvas.height() / 2)
            self._glide.setStartValue(QPointF(*middle))
            self._glide.setEndValue(QPointF(*box.centre))
            self._glide.start()

    def _centre_on(self, place: QPointF) -> None:
        canvas = self._canvas
        if self._glide.state() == QVariantAnimation.State.Running:
            x, y = canvas.camera.to_widget(place.x(), place.y())
            canvas.pan_by(canvas.width() / 2 - x, canvas.height() / 2 - y)
