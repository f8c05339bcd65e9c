"""Pointing out the square that a prop is moved to."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QPainter

from designer.drawing.scene import Item
from designer.model.grid import Box, Square
from designer.ui.canvas import Canvas, Handler, Pointer
from designer.ui.play.map import marks
from designer.ui.play.map.pointer import MapPointer


class Placing(Handler):
    """It has the canvas until the next click, and leaves the drawing to the `MapPointer`."""

    def __init__(self, canvas: Canvas, map_pointer: MapPointer) -> None:
        self._canvas, self._map_pointer = canvas, map_pointer
        self._noun, self._size = "", (1, 1)
        self._put: Callable[[Square], None] = lambda square: None

    def begin(self, noun: str, size: tuple[int, int], put: Callable[[Square], None]) -> None:
        self._noun, self._size, self._put = noun, size, put
        self._map_pointer.hover(None)
        self._canvas.handler = self
        self._canvas.setFocus()

    def end(self) -> None:
        if self._canvas.handler is self:
            self._canvas.handler = self._map_pointer

    def release(self, at: Pointer) -> None:
        self.end()
        self._put(at.square)

    def menu(self, at: Pointer) -> None:
        self.end()

    def key(self, event: QKeyEvent) -> bool:
        if escape := event.key() == Qt.Key.Key_Escape:
            self.end()
        return escape

    def shade(self, painter: QPainter) -> None:
        self._map_pointer.shade(painter)

    def overlay(self) -> Sequence[Item]:
        at = self._canvas.pointer
        squares = list(Box.at(at.square, self._size).squares()) if at else []
        return [*self._map_pointer.overlay(), *marks.tint(squares, 0.4, marks.AIMED)]

    def readout(self) -> str:
        return f"Click to put the {self._noun} here. Esc cancels"
