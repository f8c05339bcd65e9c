"""Shares the pointer among the mirror's axes, the handles, and the tool in hand with its images."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QPainter

from designer.drawing.scene import Item
from designer.ui.canvas import Canvas, Handler, Pointer
from designer.ui.desk import Desk
from designer.ui.reshaping.handles import Handles
from designer.ui.reshaping.mirroring import Mirroring
from designer.ui.tools.picking import things_under
from designer.ui.tools.tool import Tool

_CURSORS = {
    (1, 0): Qt.CursorShape.SizeHorCursor,
    (0, 1): Qt.CursorShape.SizeVerCursor,
    (1, 1): Qt.CursorShape.SizeFDiagCursor,
    (1, -1): Qt.CursorShape.SizeBDiagCursor,
    (0, 0): Qt.CursorShape.SizeAllCursor,
}


class ToolHandler(Handler):
    def __init__(self, desk: Desk, canvas: Canvas, tool: Tool) -> None:
        self._desk, self._canvas, self._tool = desk, canvas, tool
        self.handles = Handles(desk, canvas, lambda: self._tool.resizes())
        self.mirroring = Mirroring(desk, canvas)
        self._start: Pointer | None = None
        self._mirrored = False
        """Whether the images were pressed along with the tool."""
        self._grip: int | None = None
        self._side: tuple[int, int] | None = None
        desk.selected.connect(self._forget_hover)

    @property
    def name(self) -> str:
        return self._tool.name

    @property
    def hint(self) -> str:
        return self._tool.hint

    def take_up(self, tool: Tool) -> None:
        self._canvas.cancel()
        self._tool = tool

    def put_down(self) -> bool:
        self.mirroring.put_down()
        return self._tool.put_down()

    def hover(self, at: Pointer | None) -> None:
        self._grip = self.mirroring.grip_at(at) if self._tool.mirrors else None
        self.handles.hover(at if self._grip is None else None)
        self._show_cursor()
        self._tool.hover(at)
        for twin in self.mirroring.twins(self._tool) if at is None else ():
            twin.hover(None)
        for twin, image in self.mirroring.images(self._tool, at) if at else ():
            twin.hover(image)

    def press(self, at: Pointer) -> None:
        self._press(at, twice=False)

    def double_click(self, at: Pointer) -> None:
        self._press(at, twice=True)

    def drag(self, at: Pointer) -> None:
        if self.mirroring.held is not None:
            self.mirroring.drag(at)
        elif self.handles.is_held:
            self.handles.drag(at)
        else:
            self._tool.drag(at)
            for twin, image in self.mirroring.images(self._tool, at) if self._mirrored else ():
                twin.drag(image)

    def release(self, at: Pointer) -> None:
        start = self._start
        if self.mirroring.held is not None:
            self.mirroring.held = None
        elif not self.handles.is_held:
            self._release_tool(at)
        elif not self.handles.release(at) and start and self._clicks_through(start):
            self._press_tool(start, twice=False)
            self._release_tool(at)

    def drop(self, at: Pointer) -> None:
        """A row of the palette has been dragged here."""
        self.mirroring.commit(self._tool, at, at, lambda tool, there: tool.finish(there, there))

    def cancel(self) -> None:
        self.mirroring.held, self._mirrored = None, False
        self.handles.cancel()
        for tool in (self._tool, *self.mirroring.twins(self._tool)):
            tool.cancel()

    def menu(self, at: Pointer) -> None:
        self._tool.menu(at)

    def key(self, event: QKeyEvent) -> bool:
        at = self._canvas.pointer
        if self.handles.is_held or self.mirroring.held is not None:
            return False
        if not (at and self.mirroring.twins(self._tool)):
            return self._tool.key(event)
        used: list[bool] = []
        self.mirroring.commit(self._tool, at, at, lambda tool, _: used.append(tool.key(event)))
        return used[0]

    def overlay(self) -> Sequence[Item]:
        tool = self._tool
        axes = self.mirroring.overlay() if tool.mirrors else []
        if self.handles.hovered or self._grip is not None:
            return [
                *([] if self.handles.is_dragged else tool.marked()),
                *self.handles.overlay(),
                *axes,
            ]
        busy = self._canvas.is_pressed
        twins = self.mirroring.twins(tool) if self._mirrored or not busy else []
        images = [item for twin in twins for item in twin.preview()]
        return [*tool.overlay(), *images, *([] if busy else self.handles.overlay()), *axes]

    def paint(self, painter: QPainter) -> None:
        self._tool.paint(painter)

    def readout(self) -> str:
        if self._grip is not None:
            return "Drag to move the mirror"
        return self.handles.readout() if self.handles.hovered else self._tool.readout()

    def _press(self, at: Pointer, *, twice: bool) -> None:
        self._start, self._mirrored = at, False
        self._grip = self.mirroring.held = (
            self.mirroring.grip_at(at) if self._tool.mirrors else None
        )
        held = self._grip is not None or self.handles.press(at)
        if not held:
            self._press_tool(at, twice=twice)
        self.drags = held or self._tool.drags

    def _press_tool(self, at: Pointer, *, twice: bool) -> None:
        """A tool that has not started a gesture has taken hold of a thing, which has no image."""
        tool = self._tool
        (tool.double_click if twice else tool.press)(at)
        images = self.mirroring.images(tool, at) if tool.start else []
        self._mirrored = bool(images)
        for twin, image in images:
            (twin.double_click if twice else twin.press)(image)

    def _release_tool(self, at: Pointer) -> None:
        mirrored, self._mirrored = self._mirrored, False
        if mirrored and self._start:
            self.mirroring.commit(self._tool, self._start, at, lambda tool, to: tool.release(to))
        else:
            self._tool.release(at)

    def _clicks_through(self, at: Pointer) -> bool:
        """A click on a handle is the tool's, unless all that it would do is drop the selection."""
        under = things_under(self._desk.level, at)
        chosen = self._desk.selection.ids
        return self._tool.mirrors or any(thing.id not in chosen for thing in under)

    def _forget_hover(self) -> None:
        if not self.handles.is_held:
            self.handles.hovered = None
            self._show_cursor()

    def _show_cursor(self) -> None:
        side = self.handles.hovered.side if self.handles.hovered else None
        if self._grip is not None:
            side = (0, 1) if self._grip else (1, 0)
        if side != self._side:
            self._side = side
            if side is None:
                self._canvas.unsetCursor()
            else:
                self._canvas.setCursor(_CURSORS[max(side, (-side[0], -side[1]))])
