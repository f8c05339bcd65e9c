"""The Wall tool."""

from collections.abc import Sequence
from functools import partial

from designer.content.themes import theme
from designer.drawing.scene import Item, Shape, lines
from designer.drawing.symbols import bars_symbol, window_symbol
from designer.editing import edges
from designer.model.grid import Edge, Square
from designer.model.terrain import Wall
from designer.ui.canvas import Canvas, Pointer
from designer.ui.desk import Desk
from designer.ui.tools import marks
from designer.ui.tools.tool import Tool, Variant


class WallTool(Tool):
    name, icon, shortcut, heading = "Wall", "mdi6.wall", "W", "Walls"
    hint = "Drag along a grid line inside a room · Shift-click goes on from the last wall"
    drags = True

    def __init__(self, desk: Desk, canvas: Canvas) -> None:
        super().__init__(desk, canvas)
        self._last: Square | None = None

    def list_variants(self) -> list[Variant]:
        def stroke(width: float, *dash: float) -> list[Item]:
            return [Shape(lines([[(-0.5, 0), (0.5, 0)]]), None, "#23201C", width, dash=dash)]

        window, boundary = partial(window_symbol, theme("ink")), partial(stroke, 0.06, 0.14, 0.14)
        bars = partial(bars_symbol, theme("ink"))
        return [
            Variant("Thin wall", "Divides a room", Wall.THIN, partial(stroke, 0.16)),
            Variant("Window", "Stops feet, but not eyes", Wall.WINDOW, window),
            Variant("Bars", "Seen and shot through, never passed", Wall.BARS, bars),
            Variant("Room boundary", "Unseen: it only parts two rooms", Wall.OPENING, boundary),
            Variant("No wall", "Joins what lies on each side", None, marks.drawn("eraser")),
        ]

    def finish(self, start: Pointer, end: Pointer) -> None:
        run = self._run(start, end)
        if not any(edges.takes_wall(self.level, edge, self.value) for edge in run):
            self.desk.refused.emit(
                "Draw it along the edge of a floor square. Outer walls draw themselves."
            )
            return
        self._last = min(
            (*run[0].ends, *run[-1].ends), key=lambda c: (c[0] - end.x) ** 2 + (c[1] - end.y) ** 2
        )
        self.desk.edit("Draw wall", lambda d: edges.set_walls(d, self.level.id, run, self.value))

    def put_down(self) -> bool:
        self._last = None
        return False

    def preview(self) -> Sequence[Item]:
        """Boundaries are invisible on the map, so this tool shows them."""
        view = self.canvas.camera.view
        near = (e for e, wall in self.level.walls() if wall is Wall.OPENING and view.holds(e[:2]))
        seen = (
            [Shape(lines([e.ends]), None, "#3D7FD6", 0.06, dash=(0.14, 0.11)) for e in near]
            if self.canvas.square >= 12
            else []
        )
        run = self._run(self.start or self.at, self.at) if self.at else []
        fits = [edge for edge in run if edges.takes_wall(self.level, edge, self.value)]
        return [*seen, marks.edge_marks(run, marks.ACCENT + "55"), marks.edge_marks(fits)]

    def readout(self) -> str:
        return f"{len(self._run(self.start, self.at))} long" if self.start and self.at else ""

    def _run(self, start: Pointer, end: Pointer) -> list[Edge]:
        if start.shift and self._last:
            return edges.edges_along(self._last, end.corner) or [end.edge]
        dragged = max(abs(end.x - start.x), abs(end.y - start.y)) > 0.5
        return (edges.edges_along(start.corner, end.corner) if dragged else []) or [start.edge]
