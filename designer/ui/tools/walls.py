"""The Wall tool."""

from collections.abc import Sequence
from functools import partial

from designer.content.themes import theme
from designer.drawing.scene import Item, Shape, lines
from designer.drawing.symbols import bars_symbol, window_symbol
from designer.editing import edges, slanted
from designer.geometry.polygons import Point, snapped
from designer.geometry.seams import seams
from designer.geometry.slants import Stretch
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal
from designer.model.grid import Edge, Square
from designer.model.terrain import Wall
from designer.ui.canvas import Canvas, Pointer
from designer.ui.desk import Desk
from designer.ui.tools import marks
from designer.ui.tools.tool import Tool, Variant


class WallTool(Tool):
    name, icon, shortcut, heading = "Wall", "mdi6.wall", "W", "Walls"
    hint = "Drag across a room, straight or slanted · Shift-click goes on from the last wall"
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
            Variant("Window", "Blocks the way, not the view", Wall.WINDOW, window),
            Variant("Bars", "Arrows pass, but not heroes", Wall.BARS, bars),
            Variant("Room boundary", "Parts two rooms invisibly", Wall.OPENING, boundary),
            Variant("No wall", "Joins what lies on each side", None, marks.drawn("eraser")),
        ]

    def finish(self, start: Pointer, end: Pointer) -> None:
        if line := self._slant(start, end):
            self._last = end.corner
            self.desk.edit("Draw wall", partial(self._with_slant, line))
            return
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

    def _with_slant(self, line: Stretch, dungeon: Dungeon) -> Dungeon:
        after = slanted.set_lines(dungeon, self.level.id, [line], self.value)
        if after == dungeon:
            raise Refusal("Draw it across floor. For a slanted outer wall, use the Room tool.")
        return after

    def _slant(self, start: Pointer, end: Pointer) -> Stretch | None:
        return slanted_drag(Pointer(*self._last) if start.shift and self._last else start, end)

    def put_down(self) -> bool:
        self._last = None
        return False

    def preview(self) -> Sequence[Item]:
        """Boundaries are invisible on the map, so this tool shows them."""
        view = self.canvas.camera.view
        near = seams(self.level, view) if self.canvas.square >= 12 else []
        openings = lines(seam.ends for seam in near if seam.barrier is Wall.OPENING)
        seen = [Shape(openings, None, "#3D7FD6", 0.06, dash=(0.14, 0.11))]
        if self.at and (line := self._slant(self.start or self.at, self.at)):
            return [*seen, Shape(lines([line]), None, marks.ACCENT, 0.2, "round")]
        run = self._run(self.start or self.at, self.at) if self.at else []
        fits = [edge for edge in run if edges.takes_wall(self.level, edge, self.value)]
        return [*seen, marks.edge_marks(run, marks.ACCENT + "55"), marks.edge_marks(fits)]

    def readout(self) -> str:
        if self.start and self.at and (line := self._slant(self.start, self.at)):
            return "{:g} across, {:g} down".format(
                *(abs(b - a) for a, b in zip(*line, strict=True))
            )
        return f"{len(self._run(self.start, self.at))} long" if self.start and self.at else ""

    def _run(self, start: Pointer, end: Pointer) -> list[Edge]:
        if start.shift and self._last:
            return edges.edges_along(self._last, end.corner) or [end.edge]
        dragged = max(abs(end.x - start.x), abs(end.y - start.y)) > 0.5
        return (edges.edges_along(start.corner, end.corner) if dragged else []) or [start.edge]


def slanted_drag(start: Pointer, end: Pointer) -> Stretch | None:
    """From corner to corner, or the middle of a side. A hand that only strays is not slanting."""
    across, down = sorted((abs(end.x - start.x), abs(end.y - start.y)))
    if across < max(0.75, down / 8):
        return None
    ends = _on_grid_line(start), _on_grid_line(end)
    return ends if all(a != b for a, b in zip(*ends, strict=True)) else None


def _on_grid_line(at: Pointer) -> Point:
    """Never the middle of a square, where a wall's end would part nothing."""
    point = snapped(at.x, at.y)
    return at.edge.middle if all(along % 1 for along in point) else point
