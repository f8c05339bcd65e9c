"""Choosing, on the map, what a piece of map shows."""

from collections.abc import Callable, Sequence

from designer.drawing.scene import Item, Shape, faded, placed, rectangle
from designer.editing.quests.handouts import torn_from
from designer.model.errors import Refusal
from designer.model.grid import Box, Square
from designer.model.handouts import Handout
from designer.model.placed import Place
from designer.printing.handouts.paper import PARCHMENT, cross
from designer.ui.canvas.canvas import Canvas
from designer.ui.canvas.handler import Handler, Pointer

_CHOSEN = "#3D9BFF"


class Tearing(Handler):
    """A drag chooses the area. A click inside it puts an X there, or takes it away."""

    drags = True

    def __init__(self, canvas: Canvas, revise: Callable[[Handout], None]) -> None:
        self._canvas, self._revise = canvas, revise
        self.handout: Handout | None = None
        self._corners: list[Square] = []

    def press(self, at: Pointer) -> None:
        self._corners = [at.square]

    def drag(self, at: Pointer) -> None:
        self._corners[1:] = [at.square]

    def cancel(self) -> None:
        self._corners = []

    def release(self, at: Pointer) -> None:
        corners, self._corners, level = self._corners, [], self._canvas.level.id
        if not (corners and (handout := self.handout)):
            return
        try:
            if at.square != corners[0]:
                self._revise(torn_from(handout, level, Box.around([corners[0], at.square])))
            elif self._area and self._area.holds(at.square):
                spot = Place(level=level, at=at.square)
                self._revise(handout.but(cross=None if spot == handout.cross else spot))
            else:
                self._canvas.remark("Drag over the part that the piece shows")
        except Refusal as refusal:
            self._canvas.remark(str(refusal))

    def overlay(self) -> Sequence[Item]:
        box = Box.around(self._corners) if len(set(self._corners)) > 1 else self._area
        if not box:
            return ()
        frame = rectangle(*box.centre, box.width, box.height)
        items: list[Item] = [Shape(frame, faded(_CHOSEN, 0.18), _CHOSEN, 2 / self._canvas.square)]
        spot = self.handout and self.handout.cross
        if spot and spot.level == self._canvas.level.id and box.holds(spot.at):
            items.append(placed([cross(PARCHMENT)], Box.at(spot.at, (1, 1)).centre, 1.3))
        return items

    @property
    def _area(self) -> Box | None:
        handout = self.handout
        here = handout and handout.place and handout.place.level == self._canvas.level.id
        return handout.box if handout and here else None
