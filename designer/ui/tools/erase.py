"""The Erase tool."""

from collections.abc import Sequence
from typing import Self

from designer.drawing.scene import Item, Shape, lines
from designer.editing import arranging, edges, floor, slanted
from designer.editing.clip import Motion
from designer.editing.selection import Selection
from designer.geometry.cuts import without_slivers
from designer.geometry.seams import Seam, is_cut
from designer.geometry.slants import seam_near
from designer.model.dungeon import Dungeon
from designer.model.grid import Edge, Square, edges_of
from designer.model.level import Level
from designer.model.terrain import SOLID, Terrain
from designer.model.things import Room, Thing
from designer.ui.canvas import Pointer
from designer.ui.tools import marks
from designer.ui.tools.brush import StrokeTool
from designer.ui.tools.picking import things_under
from designer.ui.tools.tool import Variant


class EraseTool(StrokeTool):
    name, icon, shortcut, heading = "Erase", "mdi6.eraser", "E", "Erasers"
    hint = (
        "Click a thing or a thin wall to remove it · Drag to rub out floor · Ctrl+Z brings it back"
    )

    _picking = False
    """Of an image: the tool in hand is taking one thing, so this must take no floor."""

    def imitate(self, tool: Self, mirror: Motion) -> None:
        super().imitate(tool, mirror)
        self._picking = tool._single() is not None

    def list_variants(self) -> list[Variant]:
        return [
            Variant("Anything", "One thing, or else the floor", True, marks.drawn("eraser")),
            Variant("Contents", "Leaves the floor", False, marks.drawn("broom")),
        ]

    def drafted(self, level: Level, squares: list[Square]) -> Level:
        if self._single() or self._picking:
            return level
        terrain = dict.fromkeys(self.stroke, Terrain.ROCK) if self.value else {}
        return level.changed(terrain=terrain, remove=self._contents(level, list(self.stroke)))

    def commit(self, stroke: list[Square]) -> None:
        target, level_id = self._single(), self.level.id
        if self._picking and not target:
            return

        def erase(dungeon: Dungeon) -> Dungeon:
            if isinstance(target, Edge):
                return edges.set_walls(dungeon, level_id, [target], None)
            if isinstance(target, list):
                return slanted.set_lines(dungeon, level_id, [seam.ends for seam in target], None)
            things = [target] if target else self._contents(self.level, stroke)
            dungeon = arranging.delete(
                dungeon, level_id, Selection(frozenset(t.id for t in things))
            )
            squares = set(stroke if self.value and not target else ())
            dungeon = dungeon.with_level(without_slivers(dungeon.level(level_id), squares))
            return floor.erase_floor(dungeon, level_id, squares)

        self.desk.edit("Erase", erase)

    def preview(self) -> Sequence[Item]:
        target = self._single()
        if isinstance(target, Edge):
            return [marks.edge_marks([target], marks.REFUSED)]
        if isinstance(target, list):
            return [Shape(lines(seam.ends for seam in target), None, marks.REFUSED, 0.2, "round")]
        if target:
            return [marks.tinted(marks.frame_path(target), self.canvas.square, marks.REFUSED)]
        return super().preview()

    def _single(self) -> Thing | Edge | list[Seam] | None:
        """What a click, as against a drag, would remove."""
        at = self.start or self.at
        if at is None or self.at is None or self.size > 1 or (at.shift and len(self.stroke) > 1):
            return None
        if len(self.stroke) > 1 and max(abs(self.at.x - at.x), abs(self.at.y - at.y)) > 0.3:
            return None
        things = (t for t in things_under(self.level, at) if not isinstance(t, Room))
        return next(things, None) or self._wall_near(at)

    def _wall_near(self, at: Pointer) -> Edge | list[Seam] | None:
        if (seam := seam_near(self.level, (at.x, at.y), 0.25)) and seam[0].barrier in SOLID:
            return seam
        for edge in (edge for edge in edges_of(at.square) if not is_cut(self.level, edge)):
            off = abs(at.y - edge.y) if edge.side == "north" else abs(at.x - edge.x)
            if off < 0.25 and self.level.barrier(edge) in SOLID:
                return edge
        return None

    def _contents(self, level: Level, squares: list[Square]) -> list[Thing]:
        return [t for t in floor.things_on(level, set(squares)) if not isinstance(t, Room)]
