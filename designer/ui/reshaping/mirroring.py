"""Mirror drawing: its axes on the map, and the images of the tool in hand."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Signal

from designer.drawing.icons import icon_path
from designer.drawing.scene import Item, Point, Shape, disc, lines, placed
from designer.editing.clip import Motion
from designer.editing.reshaping.mirror import Mirror
from designer.editing.selection import Selection
from designer.geometry.regions import room_at
from designer.model.grid import Box
from designer.model.limits import MAX_COORDINATE
from designer.ui.canvas import Canvas, Pointer
from designer.ui.desk import Desk
from designer.ui.tools.placing import PlacingTool
from designer.ui.tools.tool import Tool

MODES = {
    "Off": (False, False),
    "Left and right": (True, False),
    "Top and bottom": (False, True),
    "Both ways": (True, True),
}
_COLOUR = "#2F74D0"
_GRIP, _INSET = 11, 22
"""In pixels: the radius of an axis's grip, and how far in it is from the edge of the view."""
_HAIR = 1e-6
"""A pointer right on a grid line is in the square after it, so its image is in the one before."""


class Mirroring(QObject):
    changed = Signal()

    def __init__(self, desk: Desk, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._desk, self._canvas = desk, canvas
        self.mirror, self.mode = Mirror(), "Off"
        self.held: int | None = None
        """Which axis is being dragged."""
        self._twins: dict[tuple[type[Tool], int], Tool] = {}
        self._last = Mirror()

    def choose(self, mode: str) -> None:
        """An axis goes through the selection, or where it was, or through the room in view."""
        squares, view = self._desk.selection.squares, self._canvas.camera.view
        if not squares and room_at(self._desk.level, centre := Pointer(*view.centre).square):
            squares = Selection.region(self._desk.level, centre).squares
        axes: list[float | None] = []
        for n, wanted in enumerate(MODES[mode]):
            last, middle = self._last[n], float(round(view.centre[n]))
            chosen = self.mirror[n] is None and self._desk.selection.squares
            if last is not None and view[n] < last < view[n + 2] and not chosen:
                middle = last
            elif squares:
                middle = Box.around(squares).centre[n]
            axes.append(middle if wanted else None)
        self.mode = mode
        self._set(Mirror(*axes))
        self.put_down()
        self.changed.emit()

    def cycle(self) -> None:
        modes = list(MODES)
        self.choose(modes[(modes.index(self.mode) + 1) % len(modes)])
        self._desk.remarked.emit(f"Mirror: {self.mode.lower()}")

    def is_on(self) -> bool:
        return self.mirror != Mirror()

    def put_down(self) -> None:
        for twin in self._twins.values():
            twin.put_down()

    def twins(self, tool: Tool) -> list[Tool]:
        """Another tool of its kind for each image, set up as it is."""
        found = []
        for n, motion in enumerate(self.mirror.motions if tool.mirrors else ()):
            if (type(tool), n) not in self._twins:
                self._twins[type(tool), n] = type(tool)(self._desk, self._canvas)
            found.append(twin := self._twins[type(tool), n])
            twin.imitate(tool, motion)
        return found

    def images(self, tool: Tool, at: Pointer) -> list[tuple[Tool, Pointer]]:
        pairs = zip(self.twins(tool), self.mirror.motions, strict=False)
        return [(twin, _image(at, motion)) for twin, motion in pairs]

    def commit(
        self, tool: Tool, start: Pointer, at: Pointer, act: Callable[[Tool, Pointer], None]
    ) -> None:
        """Let the tool and its images `act`, as one edit."""
        if not self.twins(tool):
            act(tool, at)
            return
        images = []
        pairs = zip(self.images(tool, start), self.images(tool, at), strict=True)
        for (twin, first), (_, last) in pairs:
            on_axis = first.square == last.square == start.square == at.square
            if on_axis and isinstance(tool, PlacingTool):
                twin.cancel()
            else:
                images.append(partial(act, twin, last))
        level = self._desk.level
        mend = partial(self.mirror.joined, before=level)
        refusals = self._desk.together(partial(act, tool, at), images, mend)
        near = Box.around([start.square, at.square]).grown(1)
        if refusals and not any(motion.box(near).meets(near) for motion in self.mirror.motions):
            self._desk.remarked.emit(f"It has no mirror image. {refusals[0]}")

    def grip_at(self, at: Pointer | None) -> int | None:
        reach = _GRIP / self._canvas.square
        grips = self._grips() if at else ()
        return next((n for n, grip in grips if at and math.dist(grip, (at.x, at.y)) <= reach), None)

    def drag(self, at: Pointer) -> None:
        if self.held is not None:
            along = round(2 * (at.x, at.y)[self.held]) / 2
            self._set(self.mirror._replace(**{"xy"[self.held]: along}))

    def overlay(self) -> list[Item]:
        pixels, view = self._canvas.square, self._canvas.camera.view.grown(1)
        items: list[Item] = []
        for n, (x, y) in self._grips():
            along = self.mirror[n] or 0
            line = (
                [(view.left, along), (view.right, along)]
                if n
                else [(along, view.top), (along, view.bottom)]
            )
            arrows = Shape(icon_path(f"mdi6.arrow-{'up-down' if n else 'left-right'}"), "#FFFFFF")
            items += [
                Shape(lines([line]), None, _COLOUR, 1.5 / pixels, dash=(8 / pixels, 5 / pixels)),
                Shape(disc(x, y, _GRIP / pixels), _COLOUR, "#FFFFFF", 1.5 / pixels),
                placed([arrows], (x, y), 15 / pixels),
            ]
        return items

    def _set(self, mirror: Mirror) -> None:
        self.mirror = mirror
        self._last = Mirror(
            *(old if new is None else new for new, old in zip(mirror, self._last, strict=True))
        )
        self._canvas.update()

    def _grips(self) -> Iterator[tuple[int, Point]]:
        """At the top and the left of the view, which they keep to though their axes leave it."""
        to_map, size = self._canvas.camera.to_map, self._canvas.size()
        left, top = to_map(_INSET, _INSET)
        right, bottom = to_map(size.width() - _INSET, size.height() - _INSET)
        if self.mirror.x is not None:
            yield 0, (max(left, min(right, self.mirror.x)), top)
        if self.mirror.y is not None:
            yield 1, (left, max(top, min(bottom, self.mirror.y)))


def _image(at: Pointer, motion: Motion) -> Pointer:
    x, y = motion.point((at.x + _HAIR, at.y + _HAIR))
    x, y = (max(-MAX_COORDINATE, min(MAX_COORDINATE - 0.01, along)) for along in (x, y))
    return replace(at, x=x, y=y)
