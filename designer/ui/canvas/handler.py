"""What the canvas tells whoever is using it: a design tool, or Play mode."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtGui import QKeyEvent, QPainter

from designer.drawing.scene import Item
from designer.model.grid import Edge, Square, edges_of


@dataclass(frozen=True)
class Pointer:
    """A place on the map, in squares."""

    x: float
    y: float
    shift: bool = False
    ctrl: bool = False

    @property
    def square(self) -> Square:
        return math.floor(self.x), math.floor(self.y)

    @property
    def corner(self) -> Square:
        return round(self.x), round(self.y)

    @property
    def edge(self) -> Edge:
        """The nearest side of its square."""
        return min(edges_of(self.square), key=self.distance_to)

    def distance_to(self, edge: Edge) -> float:
        return math.dist((self.x, self.y), edge.middle)


class Handler:
    """Ignores everything. The canvas repaints after each call, so a handler need not ask."""

    drags = False
    """Whether Enter, standing in for the mouse button, stays down until it is pressed again."""

    def hover(self, at: Pointer | None) -> None:
        """With no button down. `None` when the pointer leaves."""

    def press(self, at: Pointer) -> None: ...

    def drag(self, at: Pointer) -> None: ...

    def release(self, at: Pointer) -> None: ...

    def double_click(self, at: Pointer) -> None:
        """Comes in place of the second press."""
        self.press(at)

    def menu(self, at: Pointer) -> None:
        """A right click, or the menu key."""

    def cancel(self) -> None:
        """Forget the drag in hand: no release will come."""

    def key(self, event: QKeyEvent) -> bool:
        """Whether the key was used."""
        return False

    def shading(self) -> object:
        """If it has any: whatever decides what `shade` draws, so that the result can be kept."""
        return None

    def shade(self, painter: QPainter) -> None:
        """Drawn on the bare map, under the overlay, in the widget's own pixels."""

    def overlay(self) -> Sequence[Item]:
        """Drawn over the map each frame, in squares."""
        return ()

    def paint(self, painter: QPainter) -> None:
        """Drawn last, in the widget's own pixels."""

    def readout(self) -> str:
        """A few words to show beside the pointer."""
        return ""
