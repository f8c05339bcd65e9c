"""Showing what a drag would do, where that takes too long to work out for every frame."""

from PySide6.QtCore import QTimer

from designer.drawing.scene import Item, polygons
from designer.drawing.things import thing_scene
from designer.geometry.cuts import true_outline
from designer.model.chunk import EMPTY, chunk_box
from designer.model.errors import Refusal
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
        self.items: list[Item] = []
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

    def stop(self) -> None:
        self._timer.stop()
        self._key, self._edit, self.items, self.refusal = None, None, [], ""

    def _run(self) -> None:
        assert self._edit
        desk, before = self._desk, self._desk.level
        try:
            dungeon, chosen = self._edit(desk.dungeon)
        except Refusal as refusal:
            self.refusal = str(refusal)
        else:
            after = dungeon.level(before.id)
            keys = [
                key for key, c in after.chunks.items() if c is not before.chunks.get(key, EMPTY)
            ]
            squares = (square for key in keys for square in chunk_box(key).squares())
            dug = [
                square
                for square in squares
                if after.is_floor(square) and not (chosen.ids and square in chosen.squares)
                if not before.is_floor(square) or square in desk.selection.squares
            ]
            things = (thing for key in keys for thing in after.chunks[key].things.values())
            doors = [t for t in things if isinstance(t, Door) and before.barrier(t.edge) != t]
            outline = polygons(true_outline(after, dug) if dug else [])
            self.items = [marks.tinted(outline, self._canvas.square, strength=0.3)]
            self.items += [thing_scene(door, desk.look) for door in doors]
        self._canvas.update()
