"""Showing what a drag would do, where that takes too long to work out for every frame."""

from PySide6.QtCore import QTimer

from designer.drawing.scene import Item, Path
from designer.drawing.things import thing_scene
from designer.editing.selection import Selection
from designer.geometry.regions import regions_over, rooms_in
from designer.model.chunk import chunk_box
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal
from designer.model.level import Level
from designer.model.things import Door
from designer.ui.canvas import Canvas
from designer.ui.desk import Desk, Reshaping
from designer.ui.tools import marks

_REST = 150
"""Milliseconds for which the drag must have asked for the same thing."""
_LARGEST = 2500
"""A selection of more squares than this would make the pointer stick."""


class Rehearsal:
    """Tries an edit while the pointer rests, for the corridors that it digs or its refusal."""

    def __init__(self, desk: Desk, canvas: Canvas) -> None:
        self._desk, self._canvas = desk, canvas
        self._key: object = None
        self._edit: Reshaping | None = None
        self._made: tuple[Dungeon, Selection] | None = None
        self.items: list[Item] = []
        self.floor: Path | None = None
        """Round what would then be selected."""
        self.refusal = ""
        self._timer = QTimer(canvas, singleShot=True, interval=_REST)
        self._timer.timeout.connect(self._run)

    def want(self, key: object, edit: Reshaping) -> None:
        """Edits with the same key are the same."""
        if key != self._key:
            self.stop()
            self._key, self._edit = key, edit
            if 0 < len(self._desk.selection.squares) <= _LARGEST:
                self._timer.start()

    def outcome(self, key: object) -> Reshaping | None:
        """The edit with this key, if it has been worked out already."""
        made = self._made if key == self._key else None
        return made and (lambda _: made)

    def stop(self) -> None:
        self._timer.stop()
        self._key = self._edit = self._made = self.floor = None
        self.items, self.refusal = [], ""

    def _run(self) -> None:
        assert self._edit
        try:
            dungeon, chosen = self._made = self._edit(self._desk.dungeon)
        except Refusal as refusal:
            self.refusal = str(refusal)
        else:
            self.floor = marks.outline(chosen.squares)
            self.items = self._news(dungeon.level(self._desk.level.id))
        self._canvas.update()

    def _news(self, after: Level) -> list[Item]:
        """The passages that would be dug or lengthened, and the doors that would move."""
        before, left = self._desk.level, self._desk.selection.squares
        keys = [key for key, chunk in after.chunks.items() if chunk is not before.chunks.get(key)]
        near = [square for key in keys for square in chunk_box(key).squares()]
        dug = (s for s in near if after.is_floor(s) and (s in left or not before.is_floor(s)))
        ways = (
            r for r in regions_over(after, dug) if len(r) <= _LARGEST and not rooms_in(after, r)
        )
        squares = {square for way in ways for square in way if not after.terrain(square).wild}
        things = (thing for key in keys for thing in after.chunks[key].things.values())
        doors = [t for t in things if isinstance(t, Door) and before.barrier(t.edge) != t]
        outline = marks.floor_outline(after, squares)
        return [
            marks.tinted(outline, self._canvas.square, strength=0.3),
            *(thing_scene(door, self._desk.look) for door in doors),
        ]
