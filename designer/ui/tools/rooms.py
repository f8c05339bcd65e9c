"""The Room tool."""

import math
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache, partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QPainter

from designer.drawing.qt_painter import qt_colour
from designer.drawing.scene import Item, Path, Shape, disc, faded, lines, polygons
from designer.editing import floor
from designer.editing.corners import Corner, corners_of, cut_corners
from designer.editing.selection import Selection
from designer.geometry.cuts import squares_overlapped
from designer.geometry.polygons import (
    Point,
    Polygon,
    check_size,
    crosses_itself,
    oval,
    polygon,
    regular,
    snapped,
)
from designer.geometry.regions import regions_over
from designer.geometry.squaring import squares_counted
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal
from designer.model.grid import Box, Square
from designer.model.limits import MAX_CORNERS
from designer.model.things import Room
from designer.ui.canvas import Canvas, Pointer
from designer.ui.desk import Desk
from designer.ui.style import font
from designer.ui.tools import marks
from designer.ui.tools.tool import Tool, Variant

_REGULAR = {"Octagon": 8, "Hexagon": 6, "Pentagon": 5, "Diamond": 4, "Triangle": 3}
_HINTS = {
    "corners": "Click each corner · Click the first again, or double-click, to finish · "
    "Backspace takes one back",
    "cut": "Drag in from a corner to cut it off · Hold Shift to cut all of the room’s corners",
}
_Shape = Box | Polygon | list[Square]


class RoomTool(Tool):
    name, icon, shortcut, heading = "Room", "mdi6.vector-square", "R", "Rooms"
    hint = "Drag to draw a room · Overlap a room to enlarge it · Click a room to describe it"
    drags = True

    def __init__(self, desk: Desk, canvas: Canvas) -> None:
        super().__init__(desk, canvas)
        self._corners: list[Point] = []
        """Those clicked so far, of a polygon."""

    def resizes(self) -> tuple[type, ...]:
        """Cutting a corner starts where its handle would be."""
        return () if self.value == "cut" else (Room,)

    def list_variants(self) -> list[Variant]:
        drawn, drag = marks.drawn, "Drag from corner to corner"
        icons = {8: "octagon", 6: "hexagon", 5: "pentagon", 4: "rhombus", 3: "triangle"}
        return [
            Variant("Rectangular", drag, "box", drawn("rectangle-outline")),
            Variant("Round", "A tower or a round hall", "round", drawn("circle-outline")),
            Variant("Cave", "An oval with rough walls", "cave", drawn("cloud-outline")),
            Variant("Polygon", "Click each corner", "corners", drawn("vector-polygon")),
            Variant("Cut corner", "Slants a room’s corner", "cut", drawn("content-cut")),
            *(
                Variant(name, "Shift stretches it", sides, drawn(f"{icons[sides]}-outline"))
                for name, sides in _REGULAR.items()
            ),
        ]

    def choose(self, index: int) -> None:
        super().choose(index)
        self.put_down()
        self.hint = _HINTS.get(self.value, type(self).hint)

    def put_down(self) -> bool:
        begun, self._corners = bool(self._corners), []
        return begun

    def key(self, event: QKeyEvent) -> bool:
        if taken_back := bool(self._corners) and event.key() == Qt.Key.Key_Backspace:
            self._corners.pop()
        return taken_back

    def finish(self, start: Pointer, end: Pointer) -> None:
        if self.value == "corners":
            self._add_corner(snapped(end.x, end.y))
        elif self.value == "cut":
            self.desk.edit("Cut corner", partial(self._with_cuts, start, end))
        elif start.square == end.square:
            self.desk.select(Selection.region(self.level, end.square))
        else:
            self.desk.edit("Draw room", lambda d: self._with_room(d, self._shape(start, end)))

    def _add_corner(self, corner: Point) -> None:
        if len(self._corners) > 2 and corner in (self._corners[0], self._corners[-1]):
            self._close()
        elif fault := self._fault(corner):
            self.desk.refused.emit(fault)
        elif corner not in self._corners[-1:]:
            self._corners.append(corner)
            self.desk.select(Selection())  # Backspace would delete it.

    def _close(self) -> None:
        if self.desk.edit("Draw room", lambda d: self._with_room(d, polygon(self._corners))):
            self.put_down()

    def _fault(self, corner: Point) -> str:
        """Why the polygon cannot go on to this corner, or end at it."""
        if len(self._corners) > 2 and corner in (self._corners[0], self._corners[-1]):
            try:
                polygon(self._corners)
            except Refusal as refusal:
                return str(refusal)
        elif len(self._corners) == MAX_CORNERS:
            return f"A room has at most {MAX_CORNERS} corners. Finish this one first."
        elif crosses_itself([*self._corners, corner]):
            return "Its walls would cross each other."
        return ""

    def _with_room(self, dungeon: Dungeon, shape: _Shape) -> tuple[Dungeon, Selection]:
        dungeon = floor.draw_room(dungeon, self.level.id, shape, rough=self.value == "cave")
        level = dungeon.level(self.level.id)
        if isinstance(shape, Polygon):
            shape = sorted(squares_overlapped(level, [shape]))
        squares = shape if isinstance(shape, list) else list(shape.squares())
        room = Selection.region(level, squares[len(squares) // 2])
        return dungeon, room if room.ids else Selection()

    def _with_cuts(self, start: Pointer, end: Pointer, dungeon: Dungeon) -> Dungeon:
        corners, by = self._cuts(start, end)
        if not corners:
            raise Refusal("Start at a corner of a room or a passage.")
        return cut_corners(dungeon, self.level.id, corners, by)

    def _cuts(self, start: Pointer, end: Pointer) -> tuple[list[Corner], float]:
        """The corners that a drag cuts, and by how many squares. A click cuts one square."""
        here = start.x, start.y
        near = Box.at(start.square, (1, 1)).grown(1).squares()
        rooms = [list(corners_of(self.level, r)) for r in regions_over(self.level, near)]
        found = ((math.dist(c.at, here), c, room) for room in rooms for c in room)
        if (nearest := min(found, default=None)) is None or nearest[0] > 1.5:
            return [], 0
        _, corner, room = nearest
        x, y = snapped(end.x, end.y)
        dragged = math.dist(here, (end.x, end.y)) > 0.3
        by = max(abs(x - corner.at[0]), abs(y - corner.at[1]), 0.5) if dragged else 1
        return [c for c in room if c.outer == corner.outer] if end.shift else [corner], by

    def _shape(self, start: Pointer, end: Pointer) -> _Shape:
        box = self._box(start, end)
        check_size(box)
        if self.value == "cave":
            return _cave(box)
        if self.value == "box":
            return box
        return oval(box) if self.value == "round" else regular(box, self.value)

    def _box(self, start: Pointer, end: Pointer) -> Box:
        """A round or regular room keeps its proportions, unless Shift is held."""
        box = Box.around([start.square, end.square])
        if self.value in ("box", "cave") or end.shift:
            return box
        tall = {6: 0.866, 5: 0.951, 3: 0.866}.get(self.value, 1)
        across = max(2, box.width, round(box.height / tall))
        size = across, max(2, round(across * tall))
        x, y = (
            a if b >= a else a - side + 1
            for a, b, side in zip(start.square, end.square, size, strict=True)
        )
        return Box.at((x, y), size)

    def preview(self) -> Sequence[Item]:
        if not (at := self.at):
            return ()
        if self.value == "corners":
            return self._polygon_preview(snapped(at.x, at.y))
        if self.value == "cut":
            corners, by = self._cuts(self.start or at, at)
            triangles = polygons(corner.triangle(by).corners for corner in corners)
            return [marks.tinted(triangles, self.canvas.square, strength=0.4)]
        if not self.start or self.start.square == at.square:
            return [marks.tinted(marks.box_path(Box.at(at.square, (1, 1))), self.canvas.square)]
        try:
            shape = self._shape(self.start, at)
        except Refusal:
            box = marks.box_path(self._box(self.start, at))
            return [marks.tinted(box, self.canvas.square, marks.REFUSED)]
        if isinstance(shape, Polygon):
            return outline_preview((shape,), self)
        return [
            _drafted(
                marks.box_path(shape) if isinstance(shape, Box) else marks.outline(shape), self
            )
        ]

    def _polygon_preview(self, corner: Point) -> list[Item]:
        points, items = [*self._corners, corner], list[Item]()
        with suppress(Refusal):
            items += outline_preview((polygon(points),), self)
        colour, pixels = marks.REFUSED if self._fault(corner) else marks.ACCENT, self.canvas.square
        knobs = Path([contour for at in points for contour in disc(*at, 4 / pixels).contours])
        return [
            *items,
            Shape(lines([points] if self._corners else []), None, colour, 3 / pixels, "round"),
            Shape(knobs, "#FFFFFF", colour, 2 / pixels),
        ]

    def paint(self, painter: QPainter) -> None:
        if not self.level.chunks and not self.start and self.value not in _HINTS:
            theme = self.desk.look.theme
            painter.setFont(font(16))
            painter.setPen(qt_colour(faded(theme.caption or theme.ink, 0.65)))
            painter.drawText(
                self.canvas.rect(), Qt.AlignmentFlag.AlignCenter, "Drag anywhere to draw a room"
            )

    def readout(self) -> str:
        if self.at and self._corners:
            corner = snapped(self.at.x, self.at.y)
            closes = len(self._corners) > 2 and corner == self._corners[0]
            return self._fault(corner) or "Click to finish" * closes
        if not self.start or not self.at or self.value == "corners":
            return ""
        if self.value == "cut":
            corners, by = self._cuts(self.start, self.at)
            return f"{by:g} along each wall" if corners else ""
        try:
            self._shape(self.start, self.at)
        except Refusal as refusal:
            return str(refusal)
        box = self._box(self.start, self.at)
        is_circle = self.value == "round" and box.width == box.height
        return f"{box.width} across" if is_circle else f"{box.width} × {box.height}"


def outline_preview(outline: tuple[Polygon, ...], tool: Tool) -> list[Item]:
    """The true outline, over the squares that would count."""
    path = polygons(ring for each in outline for ring in each.rings)
    return [_drafted(path, tool), marks.tinted(_counted(outline), tool.canvas.square)]


@lru_cache(maxsize=8)
def _counted(outline: tuple[Polygon, ...]) -> Path:
    return marks.outline(squares_counted(outline))


def _drafted(path: Path, tool: Tool) -> Shape:
    theme = tool.desk.look.theme
    return Shape(path, faded(theme.floor, 0.75), theme.ink, theme.wall_width)


def _cave(box: Box) -> list[Square]:
    (x, y), across, down = box.centre, box.width / 2 + 0.1, box.height / 2 + 0.1
    return [
        s
        for s in box.squares()
        if abs((s[0] + 0.5 - x) / across) ** 2.4 + abs((s[1] + 0.5 - y) / down) ** 2.4 <= 1
    ]
