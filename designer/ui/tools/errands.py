"""Tools that are taken up for one click, and then hand back to the tool before."""

from collections.abc import Callable, Sequence

from designer.drawing.scene import Item, placed
from designer.editing import arranging, links
from designer.editing.clip import Clip, Motion
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal
from designer.model.grid import Box, Square
from designer.model.placed import Place
from designer.model.things import Stairs, Trap
from designer.ui.canvas import Canvas, Pointer
from designer.ui.desk import Desk
from designer.ui.tools import marks
from designer.ui.tools.select import carried
from designer.ui.tools.tool import Tool


class PasteTool(Tool):
    name = "Paste"
    hint = "Click where it should go, on any level · Ctrl+R turns it · Esc cancels"

    def __init__(self, desk: Desk, canvas: Canvas, clip: Clip, done: Callable[[], None]) -> None:
        super().__init__(desk, canvas)
        self._done = done
        self.clip, self._carried = clip, carried(clip, self)

    def rearrange(self, motion: Motion) -> None:
        self.clip = self.clip.moved(motion)
        self._carried = carried(self.clip, self)
        self.canvas.update()

    def finish(self, start: Pointer, end: Pointer) -> None:
        corner = self._corner(end)
        if self.desk.edit("Paste", lambda d: arranging.paste(d, self.level.id, self.clip, corner)):
            self._done()

    def preview(self) -> Sequence[Item]:
        if not self.at:
            return ()
        (x, y), box = self._corner(self.at), self.clip.box
        return [placed(self._carried, (x - box.left, y - box.top))]

    def _corner(self, at: Pointer) -> Square:
        x, y = at.square
        return x - self.clip.box.width // 2, y - self.clip.box.height // 2


class LinkTool(Tool):
    name = "Link"
    hint = "Click the square that it leads to · PgUp and PgDn change level · Esc cancels"

    def __init__(self, desk: Desk, canvas: Canvas, way_id: int, done: Callable[[], None]) -> None:
        super().__init__(desk, canvas)
        self._way_id, self._done = way_id, done

    def finish(self, start: Pointer, end: Pointer) -> None:
        def link(dungeon: Dungeon) -> Dungeon:
            home, way = dungeon.find(self._way_id) or (None, None)
            if not home or not isinstance(way, Stairs | Trap):
                raise Refusal("What you were linking is gone. Press Esc.")
            if not self.level.is_floor(end.square):
                raise Refusal("Pick a square of floor.")
            return links.link(dungeon, home.id, way, Place(level=self.level.id, at=end.square))

        if self.desk.edit("Link", link):
            self._done()

    def preview(self) -> Sequence[Item]:
        if not self.at:
            return ()
        return [marks.tinted(marks.box_path(Box.at(self.at.square, (1, 1))), self.canvas.square)]

    def readout(self) -> str:
        return "Leads here"
