"""Rooms, and the corridors between them."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from designer.drawing.qt_painter import qt_colour
from designer.drawing.scene import Item, Shape, disc, faded, rounded
from designer.editing import corridors, floor
from designer.editing.selection import Selection
from designer.geometry.polygons import oval
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal
from designer.model.grid import Box, Square
from designer.model.level import WORLD
from designer.model.limits import MAX_ROOM_SIDE
from designer.model.terrain import Circle
from designer.ui.canvas import Canvas, Pointer
from designer.ui.desk import Desk
from designer.ui.style import font
from designer.ui.tools import marks
from designer.ui.tools.tool import Tool, Variant


class RoomTool(Tool):
    name, icon, shortcut, heading = "Room", "mdi6.vector-square", "R", "Rooms"
    hint = "Drag to draw a room · Overlap a room to enlarge it · Click a room to describe it"
    drags = True

    def list_variants(self) -> list[Variant]:
        return [
            Variant(
                "Rectangular", "Drag from corner to corner", "box", marks.drawn("rectangle-outline")
            ),
            Variant("Round", "A tower or an apse", "round", marks.drawn("circle-outline")),
            Variant("Cave", "An oval with rough walls", "cave", marks.drawn("cloud-outline")),
        ]

    def finish(self, start: Pointer, end: Pointer) -> None:
        if start.square == end.square:
            self.desk.select(Selection.region(self.level, end.square))
            return
        shape, level_id = self._shape(start, end), self.level.id

        def draw(dungeon: Dungeon) -> tuple[Dungeon, Selection]:
            box = shape.box if isinstance(shape, Circle) else shape
            if max(box.width, box.height) > MAX_ROOM_SIDE:
                raise Refusal(f"Draw at most {MAX_ROOM_SIDE} squares each way at a time.")
            squares = _oval(shape) if self.value == "cave" and isinstance(shape, Box) else shape
            drawn = oval(box) if isinstance(squares, Circle) else squares
            dungeon = floor.draw_room(dungeon, level_id, drawn, rough=self.value == "cave")
            x, y = box.centre
            room = Selection.region(dungeon.level(level_id), (int(x // 1), int(y // 1)))
            return dungeon, room if room.ids else Selection()

        self.desk.edit("Draw room", draw)

    def preview(self) -> Sequence[Item]:
        if not self.at:
            return ()
        if not self.start or self.start.square == self.at.square:
            return [
                marks.tinted(marks.box_path(Box.at(self.at.square, (1, 1))), self.canvas.square)
            ]
        shape, theme = self._shape(self.start, self.at), self.desk.look.theme
        if isinstance(shape, Circle):
            path = disc(*shape.box.centre, shape.across / 2)
        elif self.value == "cave":
            path = rounded(
                *shape.centre, shape.width, shape.height, min(shape.width, shape.height) / 2
            )
        else:
            path = marks.box_path(shape)
        return [Shape(path, faded(theme.floor, 0.75), theme.ink, theme.wall_width)]

    def paint(self, painter: QPainter) -> None:
        if not self.level.chunks and not self.start:
            theme = self.desk.look.theme
            painter.setFont(font(16))
            painter.setPen(qt_colour(faded(theme.caption or theme.ink, 0.65)))
            painter.drawText(
                self.canvas.rect(), Qt.AlignmentFlag.AlignCenter, "Drag anywhere to draw a room"
            )

    def readout(self) -> str:
        if not self.start or not self.at:
            return ""
        shape = self._shape(self.start, self.at)
        return (
            f"{shape.across} across"
            if isinstance(shape, Circle)
            else f"{shape.width} × {shape.height}"
        )

    def _shape(self, start: Pointer, end: Pointer) -> Box | Circle:
        box = Box.around([start.square, end.square])
        if self.value != "round":
            return box
        across = max(2, box.width, box.height)
        x, y = (
            a if b >= a else a - across + 1 for a, b in zip(start.square, end.square, strict=True)
        )
        return Circle(at=(max(x, WORLD.left), max(y, WORLD.top)), across=across)


def _oval(box: Box) -> list[Square]:
    (x, y), across, down = box.centre, box.width / 2 + 0.1, box.height / 2 + 0.1
    return [
        s
        for s in box.squares()
        if abs((s[0] + 0.5 - x) / across) ** 2.4 + abs((s[1] + 0.5 - y) / down) ** 2.4 <= 1
    ]


class CorridorTool(Tool):
    name, icon, shortcut, heading = "Corridor", "mdi6.vector-polyline", "C", "Corridors"
    hint = "Click one end and then the other, or drag between them · Esc cancels"

    def __init__(self, desk: Desk, canvas: Canvas) -> None:
        super().__init__(desk, canvas)
        self._first: Square | None = None
        self._route: list[Square] = []

    def list_variants(self) -> list[Variant]:
        return [
            Variant(
                "With doors", "A door at each room it meets", {"doors": True}, marks.drawn("door")
            ),
            Variant("Open", "One square wide", {}, marks.drawn("arrow-left-right")),
            Variant(
                "Wide", "Two squares: an Ogre can follow", {"width": 2}, marks.drawn("road-variant")
            ),
            Variant("Tunnel", "With rough walls", {"rough": True}, marks.drawn("tunnel-outline")),
        ]

    def hover(self, at: Pointer | None) -> None:
        self.at = at
        first = self._first or (self.start and self.start.square)
        if not (at and first):
            self._route = []
        elif self._route[:1] + self._route[-1:] != [first, at.square]:
            self._route = corridors.route(self.level, first, at.square)

    def drag(self, at: Pointer) -> None:
        self.hover(at)

    def finish(self, start: Pointer, end: Pointer) -> None:
        first = self._first or start.square
        if first == end.square:
            self._first = first
            return
        self.put_down()
        route = corridors.route(self.level, first, end.square)
        self.desk.edit(
            "Dig corridor", lambda d: corridors.join(d, self.level.id, route, **self.value)
        )

    def cancel(self) -> None:
        super().cancel()
        self.put_down()

    def put_down(self) -> bool:
        begun, self._first, self._route = self._first is not None, None, []
        return begun

    def preview(self) -> Sequence[Item]:
        squares = self._route or ([self.at.square] if self.at else [])
        path = marks.outline(corridors.widened(squares, self.value.get("width", 1)))
        return [marks.tinted(path, self.canvas.square, strength=0.3)]

    def readout(self) -> str:
        dug = sum(not self.level.is_floor(square) for square in self._route)
        return f"{dug} long" if dug else ""
