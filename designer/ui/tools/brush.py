"""Painting terrain by hand, a stroke at a time or by filling."""

from collections.abc import Iterator, Sequence
from functools import cache, partial

from designer.content.themes import theme
from designer.drawing.scene import Item, Path, placed
from designer.drawing.terrain.swatches import swatch
from designer.editing import corridors, floor
from designer.editing.terrain.painting import painted
from designer.model.grid import Box, Square
from designer.model.level import WORLD, Level
from designer.model.terrain import Circle, Terrain
from designer.ui.canvas import Canvas, Pointer
from designer.ui.desk import Desk
from designer.ui.tools import marks
from designer.ui.tools.tool import Tool, Variant

FILL = 0
"""The size at which a click fills a whole patch."""


class StrokeTool(Tool):
    """Lays a stroke of squares. Shift-click goes on in a straight line from the last stroke."""

    sizes: tuple[int, ...] = (1, 2, 3, 5, 7)
    drags = True

    def __init__(self, desk: Desk, canvas: Canvas) -> None:
        super().__init__(desk, canvas)
        self.stroke: dict[Square, None] = {}
        self._last: Square | None = None
        self._draft: Level | None = None

    def drafted(self, level: Level, squares: list[Square]) -> Level:
        """The level with a little more of the stroke, quickly and only for showing."""
        raise NotImplementedError

    def commit(self, stroke: list[Square]) -> None:
        raise NotImplementedError

    def press(self, at: Pointer) -> None:
        super().press(at)
        self.stroke, self._draft = {}, self.level
        if not (at.shift and self._last):
            self._last = at.square
        self.drag(at)

    def drag(self, at: Pointer) -> None:
        self.at = at
        if self._draft is None or self._last is None:
            return
        dabs = (s for step in corridors.line(self._last, at.square) for s in self._dab(step))
        fresh = list(dict.fromkeys(square for square in dabs if square not in self.stroke))
        self._last = at.square
        if fresh:
            self.stroke.update(dict.fromkeys(fresh))
            # On top of what is showing, which has the mirror image of the stroke too.
            self._draft = self.drafted(self.canvas.level, fresh)
            self.show_draft(self._draft)

    def finish(self, start: Pointer, end: Pointer) -> None:
        self.drag(end)
        self.commit(list(self.stroke))
        self.cancel()

    def cancel(self) -> None:
        super().cancel()
        self.stroke, self._draft = {}, None
        self.show_draft(None)

    def put_down(self) -> bool:
        self._last = None
        return False

    def preview(self) -> Sequence[Item]:
        cursor = marks.tinted(_tip_outline(self.size), self.canvas.square)
        return [placed([cursor], self._under(self.at.square))] if self.at else ()

    def readout(self) -> str:
        box = Box.around(self.stroke) if len(self.stroke) > 1 else None
        return f"{box.width} × {box.height}" if box else ""

    def _dab(self, square: Square) -> Iterator[Square]:
        left, top = self._under(square)
        return filter(WORLD.holds, ((left + x, top + y) for x, y in _tip(self.size)))

    def _under(self, square: Square) -> Square:
        return self.set_back(square, 1 - self.size % 2)


@cache
def _tip(size: int) -> list[Square]:
    """The squares of a round brush, about the one under the pointer."""
    corner = -((size - 1) // 2)
    return Circle(at=(corner, corner), across=size).squares() if size > 1 else [(0, 0)]


@cache
def _tip_outline(size: int) -> Path:
    return marks.outline(_tip(size))


_BRUSHES = (
    ("Grass", "Outdoors, in daylight", Terrain.GRASS),
    ("Path", "A track through the grass", Terrain.PATH),
    ("Water", "Shallow enough to wade", Terrain.WATER),
    ("Deep water", "Too deep to wade", Terrain.DEEP_WATER),
    ("Lava", "Glows, and blocks the way", Terrain.LAVA),
    ("Chasm", "A gap that needs a bridge", Terrain.CHASM),
    ("Bridge", "Over water, lava or a chasm", Terrain.BRIDGE),
    ("Stepping stones", "A way over, like a bridge", Terrain.STEPPING_STONES),
    ("Dais", "Raised floor, a step up", Terrain.DAIS),
    ("Ledge", "Too high to step on or off", Terrain.LEDGE),
    ("Steps", "The way up to a ledge", Terrain.STEPS),
    ("Ruin", "Roofless floor; broken walls", Terrain.FLOOR.unroofed()),
)


class BrushTool(StrokeTool):
    name, icon, shortcut, heading = "Brush", "mdi6.brush-variant", "B", "Brushes"
    hint = "Drag to paint · Shift-click for a straight line · Ctrl-click to fill · [ ] change brush"
    sizes = (*StrokeTool.sizes, FILL)

    def __init__(self, desk: Desk, canvas: Canvas) -> None:
        super().__init__(desk, canvas)
        self._filling = False

    def list_variants(self) -> list[Variant]:
        return [
            Variant("Floor", "Sizes 3 and up paint rooms", Terrain.FLOOR, marks.drawn("grid")),
            Variant(
                "Cave", "Floor with rough walls", Terrain.ROUGH_FLOOR, marks.drawn("cloud-outline")
            ),
            *(Variant(*row, partial(swatch, row[-1], theme("colour"))) for row in _BRUSHES),
        ]

    def press(self, at: Pointer) -> None:
        self._filling = self._fills(at)
        if self._filling:
            self.start = self.at = at
        else:
            super().press(at)

    def finish(self, start: Pointer, end: Pointer) -> None:
        if not self._filling:
            super().finish(start, end)
            return
        self.desk.edit(
            "Fill", lambda d: floor.flood_fill(d, self.level.id, start.square, self.value)
        )

    def preview(self) -> Sequence[Item]:
        if not (self.at and self._fills(self.at)):
            return super().preview()
        cursor = marks.tinted(_tip_outline(1), self.canvas.square)
        bucket = placed(marks.drawn("format-color-fill")(), (0.5, 0.5), 0.8)
        return [placed([cursor, bucket], self.at.square)]

    def drafted(self, level: Level, squares: list[Square]) -> Level:
        return level.changed(terrain=painted(level, squares, self.value))

    def commit(self, stroke: list[Square]) -> None:
        paint = partial(floor.paint, level_id=self.level.id, stroke=stroke, terrain=self.value)
        self.desk.edit("Paint", partial(paint, roomy=self.size >= 3))

    def size_caption(self, size: int) -> str:
        return "Fill" if size == FILL else str(size)

    def _fills(self, at: Pointer) -> bool:
        return self.size == FILL or at.ctrl
