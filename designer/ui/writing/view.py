"""Write mode: the whole key to write in, beside the map."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSplitter, QWidget

from designer.drawing.level_scene import map_area
from designer.drawing.scene import Item
from designer.editing.selection import Selection
from designer.geometry.regions import room_at
from designer.model.chunk import EMPTY, Chunk, unshared
from designer.model.dungeon import Dungeon
from designer.model.grid import Box
from designer.model.things import Room
from designer.text import counted
from designer.ui.canvas import Canvas, Handler, Pointer
from designer.ui.desk import Desk
from designer.ui.tools import marks
from designer.ui.widgets import button, column, label, row, rule, surface
from designer.ui.writing.entries import FRONT
from designer.ui.writing.format_bar import FormatBar
from designer.ui.writing.key_sheet import KeySheet
from designer.ui.writing.prose_box import ProseBox

_HINT = "Click a room to go to its entry · Tab: next field · Ctrl+K: refer to a room or a monster"
_AROUND = 14
"""The squares that are shown each way from a room, on a level that is too big to show whole."""


class WriteView(QWidget):
    hinted = Signal(str, str)

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk, self.canvas, self.sheet = desk, Canvas(), KeySheet(desk)
        self.canvas.handler, self.canvas.shows_scale = _RoomPicker(self), False
        self.bar, self.progress = FormatBar(30), label(tone="small")
        self._active = self._following = False
        top = button("Introduction", lambda: self.sheet.go_to(FRONT), "mdi6.arrow-up", "link")
        tools = row(self.bar, None, self.progress, 8, top, margins=(16, 5, 16, 5))
        key = column(surface("panel", tools), rule(), self.sheet, gap=0)
        splitter = QSplitter(childrenCollapsible=False, handleWidth=1)
        splitter.addWidget(page := surface("window", key))
        splitter.addWidget(self.canvas)
        page.setMinimumWidth(560)
        splitter.setSizes([2000, 1000])
        self.setLayout(row(splitter))
        self.sheet.turned_to.connect(self._turned_to)
        desk.changed.connect(self._edited)
        desk.level_changed.connect(self._level_changed)
        desk.opened.connect(self.leave)

    def enter(self) -> None:
        """At the room that is selected, or in which the selected thing stands."""
        desk, self._active = self.desk, True
        rooms = (room_at(desk.level, thing.at) for thing in desk.things)
        room = next(filter(None, rooms), None)
        self.sheet.reload()
        self._count()
        self.sheet.go_to(room.id if room else FRONT)
        self._show_level()
        self.hinted.emit("Write", _HINT)

    def leave(self) -> None:
        """It does nothing while it is out of sight."""
        self._active = False
        self.bar.serve(None)

    def _turned_to(self, level_id: int, room_id: int, field: QWidget | None) -> None:
        if not self._active:
            return
        self.bar.serve(field if isinstance(field, ProseBox) else None)
        desk, self._following = self.desk, True
        if isinstance(room := desk.targets.things.get(room_id), Room):
            elsewhere = level_id != desk.level.id
            desk.go_to(level_id, room)
            if elsewhere:
                self._show_level()
            self.canvas.reveal(Box.around(desk.selection.squares or [room.at]))
        else:
            desk.select(Selection())
        self._following = False
        self.canvas.update()

    def _level_changed(self) -> None:
        if self._active and not self._following:
            if room_id := self.sheet.first_on(self.desk.level.id):
                self.sheet.go_to(room_id)
            self._show_level()

    def _edited(self, before: Dungeon, after: Dungeon) -> None:
        """An undo may be of anything, and shows the room that it has changed."""
        if not self._active:
            return
        if self.sheet.is_typing:
            self.sheet.refresh()
        else:
            self.sheet.reload()
            if (changed := _rewritten(before, after)) and changed[0] != self.sheet.current:
                self.sheet.go_to(*changed)
        self.canvas.show_level(self.desk.level, self.desk.look)
        self._count()

    def _show_level(self) -> None:
        desk = self.desk
        self.canvas.show_level(desk.level, desk.look)
        area, squares = map_area(desk.level), desk.selection.squares
        if max(area.width, area.height) > 4 * _AROUND:
            start = next((room.box for room in desk.level.all(Room)), area)
            area = (Box.around(squares) if squares else start).grown(_AROUND).cropped(area)
        self.canvas.fit(area)

    def _count(self) -> None:
        chunks = (chunk for level in self.desk.dungeon.levels for chunk in level.chunks.values())
        done, rooms = sum(chunk.derived(_described) for chunk in chunks), self.sheet.rooms
        words = f"Text to read aloud in {done:,} of {counted(rooms, 'room')}"
        self.progress.setText(words if rooms else "Each room that you draw gets an entry here")


class _RoomPicker(Handler):
    def __init__(self, view: WriteView) -> None:
        self._view = view

    def press(self, at: Pointer) -> None:
        if room := room_at(self._view.desk.level, at.square):
            self._view.sheet.go_to(room.id)

    def overlay(self) -> Sequence[Item]:
        desk = self._view.desk
        return marks.selection(desk.selection, desk.level, self._view.canvas.square)


def _described(chunk: Chunk) -> int:
    return sum(isinstance(t, Room) and bool(t.read_aloud.strip()) for t in chunk.things.values())


def _rewritten(before: Dungeon, after: Dungeon) -> tuple[int, str] | None:
    """The entry and the field in which the two differ. A name comes before what refers to it."""
    pairs: list[tuple[int, object, object]] = [(FRONT, before, after)]
    for old, new in zip(before.levels, after.levels, strict=False):
        for key in unshared(old.chunks, new.chunks):
            were, are = (level.chunks.get(key, EMPTY).things for level in (old, new))
            pairs += [(i, were[i], t) for i, t in are.items() if isinstance(t, Room) and i in were]
    for field in ("name", "title", "author", "read_aloud", "notes", "introduction", "background"):
        for entry, one, other in pairs:
            if vars(one).get(field) != vars(other).get(field):
                return entry, field
    return None
