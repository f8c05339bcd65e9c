"""The Corridor tool."""

from collections.abc import Sequence

from designer.drawing.scene import Item
from designer.editing import corridors, slanted
from designer.geometry.polygons import swept
from designer.model.grid import Square
from designer.ui.canvas import Canvas, Pointer
from designer.ui.desk import Desk
from designer.ui.tools import marks
from designer.ui.tools.rooms import outline_preview
from designer.ui.tools.tool import Tool, Variant


class CorridorTool(Tool):
    name, icon, shortcut, heading = "Corridor", "mdi6.vector-polyline", "C", "Corridors"
    hint = "Click one end and then the other, or drag between them · Esc cancels"

    def __init__(self, desk: Desk, canvas: Canvas) -> None:
        super().__init__(desk, canvas)
        self._first: Square | None = None
        self._route: list[Square] = []

    def list_variants(self) -> list[Variant]:
        slash = marks.drawn("arrow-top-right-bottom-left")
        return [
            Variant(
                "With doors", "A door at each room it meets", {"doors": True}, marks.drawn("door")
            ),
            Variant("Open", "One square wide", {}, marks.drawn("arrow-left-right")),
            Variant(
                "Wide", "Two squares: an Ogre can follow", {"width": 2}, marks.drawn("road-variant")
            ),
            Variant("Tunnel", "With rough walls", {"rough": True}, marks.drawn("tunnel-outline")),
            Variant("Diagonal", "At 45°, with doors", {"doors": True, "slant": True}, slash),
            Variant("Open diagonal", "At 45°", {"slant": True}, slash),
        ]

    def hover(self, at: Pointer | None) -> None:
        self.at = at
        first = self._first or (self.start and self.start.square)
        if not (at and first):
            self._route = []
        elif self._route[:1] + self._route[-1:] != [first, at.square]:
            self._route = self._way(first, at.square)

    def drag(self, at: Pointer) -> None:
        self.hover(at)

    def finish(self, start: Pointer, end: Pointer) -> None:
        first = self._first or start.square
        if first == end.square:
            self._first = first
            return
        self.put_down()
        route, options = self._hung(self._way(first, end.square)), dict(self.value)
        dig = slanted.dig_diagonal if options.pop("slant", False) else corridors.join
        self.desk.edit("Dig corridor", lambda d: dig(d, self.level.id, route, **options))

    def _way(self, start: Square, end: Square) -> list[Square]:
        if "slant" in self.value:
            return slanted.diagonal_route(start, end)
        return corridors.route(self.level, start, end)

    def _hung(self, route: list[Square]) -> list[Square]:
        return [self.set_back(square, self.value.get("width", 1) - 1) for square in route]

    def cancel(self) -> None:
        super().cancel()
        self.put_down()

    def put_down(self) -> bool:
        begun, self._first, self._route = self._first is not None, None, []
        return begun

    def preview(self) -> Sequence[Item]:
        squares = self._route or ([self.at.square] if self.at else [])
        if "slant" in self.value and len(squares) > 1:
            return outline_preview(tuple(swept(squares)), self)
        path = marks.outline(corridors.widened(self._hung(squares), self.value.get("width", 1)))
        return [marks.tinted(path, self.canvas.square, strength=0.3)]

    def readout(self) -> str:
        dug = sum(not self.level.is_floor(square) for square in self._route)
        return f"{dug} long" if dug else ""
