"""The whole key as one scrolling sheet. Only the entries that are in view have widgets."""

from bisect import bisect_right
from functools import partial
from itertools import accumulate

from PySide6.QtCore import QPoint, QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent, QTextCursor
from PySide6.QtWidgets import QAbstractScrollArea, QLineEdit, QWidget

from designer.model.things import Room
from designer.ui.desk import Desk
from designer.ui.style import restyle
from designer.ui.writing.entries import FRONT, Entry, FrontEntry, RoomEntry
from designer.ui.writing.prose_box import ProseBox

_MARGIN, _GAP = 16, 10
_USUAL = 170
"""The height that is allowed for an entry until it has been seen."""


class KeySheet(QAbstractScrollArea):
    turned_to = Signal(int, int, object)
    """The level and the room that are being written, and the field."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.current = FRONT
        self.live: dict[int, Entry] = {}
        """By room id: those in view, and the current one."""
        self._spare: list[RoomEntry] = []
        self._levels: dict[int, int] = {FRONT: 0}
        """By room id, in the order of the key."""
        self._order, self._heights = [FRONT], dict[int, int]()
        self._tops = [0, _USUAL]
        self._placing = False
        self.setAccessibleName("Room key")
        self.setFrameShape(self.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.viewport().setAutoFillBackground(False)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().setSingleStep(32)
        self._later = QTimer(self, singleShot=True, interval=0)
        self._later.timeout.connect(self._keep_caret_in_view)
        self._regrow = QTimer(self, singleShot=True, interval=0)
        self._regrow.timeout.connect(self._place)

    @property
    def rooms(self) -> int:
        return len(self._order) - 1

    @property
    def is_typing(self) -> bool:
        return any(entry.is_typing for entry in self.live.values())

    def first_on(self, level_id: int) -> int:
        return next((room for room, on in self._levels.items() if on == level_id), FRONT)

    def reload(self) -> None:
        """After anything but typing."""
        self._levels = {FRONT: 0} | {
            room.id: level.id
            for level in self._desk.dungeon.levels
            for room in sorted(level.all(Room), key=lambda room: room.number)
        }
        self._order = list(self._levels)
        self.current = self.current if self.current in self._levels else FRONT
        for room_id, entry in list(self.live.items()):
            if room_id not in self._levels:
                self._put_by(room_id)
            elif isinstance(entry, RoomEntry):
                entry.show_room(self._levels[room_id], room_id)
        self._add_up()
        self.refresh()

    def refresh(self) -> None:
        for entry in self.live.values():
            entry.refresh()
        self._place()

    def go_to(self, room_id: int, field: str = "", *, to_top: bool = True) -> None:
        """With the keyboard in that field, or else in the first that is for prose."""
        entry = self._entry(room_id)
        self._place(keep=room_id)
        top, bar = self._tops[self._order.index(room_id)], self.verticalScrollBar()
        if to_top and not 0 <= top - bar.value() <= bar.pageStep() - entry.height() - _MARGIN:
            self._place(keep=room_id, at_top=True)
        boxes = (each for each in entry.fields.values() if isinstance(each, ProseBox))
        wanted = entry.fields[field] if field else next(boxes)
        if isinstance(wanted, ProseBox) and not wanted.hasFocus():
            wanted.moveCursor(QTextCursor.MoveOperation.End)
        elif isinstance(wanted, QLineEdit) and not wanted.hasFocus():
            wanted.end(False)
        wanted.setFocus()
        self._turn_to(entry, wanted)
        self._later.start()

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Tab goes through the fields in the order of the key."""
        entry, step = self.live.get(self.current), 1 if forward else -1
        fields: list[QWidget] = list(entry.fields.values()) if entry else []
        if entry is None or (focused := self.focusWidget()) not in fields:
            return super().focusNextPrevChild(forward)
        place, index = fields.index(focused) + step, self._order.index(self.current) + step
        if not 0 <= place < len(fields):
            if not 0 <= index < len(self._order):
                return super().focusNextPrevChild(forward)
            entry, place = self._entry(self._order[index]), 0 if forward else -1
        self.go_to(entry.room_id, list(entry.fields)[place], to_top=False)
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """An arrow that a field has no use for must not scroll it out of sight."""
        if event.key() in (Qt.Key.Key_PageUp, Qt.Key.Key_PageDown):
            super().keyPressEvent(event)
        else:
            event.ignore()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place()

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        self._place()

    def _place(self, keep: int = FRONT, *, at_top: bool = False) -> None:
        """Measure what is in view. The first of it stays put, or else `keep` goes to the top."""
        if self._placing or not self.isVisible():
            return
        self._placing = True
        bar, depth = self.verticalScrollBar(), self.viewport().height()
        first = min(bisect_right(self._tops, bar.value()), len(self._order)) - 1
        offset = bar.value() - self._tops[first]
        if at_top:
            first, offset = self._order.index(keep), 0
        wanted, filled = {self.current, keep}, -offset
        guessed = dict.fromkeys(self._order[first : first + depth // _USUAL + 3])
        for room_id in [i for i in self.live if i not in wanted and i not in guessed]:
            self._put_by(room_id)
        for room_id in self._order[first:]:
            wanted.add(room_id)
            if (filled := filled + self._measure(room_id)) >= depth:
                break
        for room_id in reversed(self._order[:first]):  # At the end of the key, these come down.
            if filled >= depth:
                break
            wanted.add(room_id)
            filled += self._measure(room_id)
        for room_id in self.live.keys() - wanted:
            self._put_by(room_id)
        self._add_up()
        with QSignalBlocker(bar):
            bar.setRange(0, max(0, self._tops[-1] + _MARGIN + _GAP - depth))
            bar.setPageStep(depth)
            bar.setValue(self._tops[first] + offset)
        for room_id, entry in self.live.items():
            entry.move(_MARGIN, self._tops[self._order.index(room_id)] + _MARGIN - bar.value())
            restyle(entry, current=room_id == self.current)
        self._placing = False

    def _add_up(self) -> None:
        self._tops = [0, *accumulate(self._heights.get(i, _USUAL) for i in self._order)]

    def _measure(self, room_id: int) -> int:
        """Its boxes learn their heights only once they have their widths."""
        entry, width = self._entry(room_id), self.viewport().width() - _MARGIN - 6
        layout = entry.layout()
        assert layout is not None
        for _ in range(2):
            layout.activate()
            entry.resize(width, layout.sizeHint().height())
        self._heights[room_id] = entry.height() + _GAP
        return self._heights[room_id]

    def _entry(self, room_id: int) -> Entry:
        if room_id not in self.live:
            entry: Entry
            if room_id == FRONT:
                entry = self._joined(FrontEntry(self._desk, self.viewport()))
                entry.refresh()
            else:
                entry = self._spare.pop() if self._spare else self._new_room()
                entry.show_room(self._levels[room_id], room_id)
            self.live[room_id] = entry
            entry.show()
        return self.live[room_id]

    def _new_room(self) -> RoomEntry:
        self._joined(entry := RoomEntry(self._desk, self.viewport()))
        return entry

    def _joined(self, entry: Entry) -> Entry:
        entry.turned_to.connect(partial(self._turn_to, entry))
        entry.grown.connect(self._grown)
        for field in entry.fields.values():
            field.cursorPositionChanged.connect(self._caret_moved)
        return entry

    def _put_by(self, room_id: int) -> None:
        if isinstance(entry := self.live[room_id], RoomEntry):
            if (focused := self.focusWidget()) and entry.isAncestorOf(focused):
                focused.clearFocus()
            del self.live[room_id]
            entry.hide()
            self._spare.append(entry)

    def _turn_to(self, entry: Entry, field: QWidget | None) -> None:
        self.current = entry.room_id
        for each in self.live.values():
            restyle(each, current=each is entry)
        self.turned_to.emit(entry.level_id, entry.room_id, field)

    def _grown(self) -> None:
        if not self._placing:
            self._regrow.start()

    def _caret_moved(self) -> None:
        if not self._placing and self.sender() is self.focusWidget():
            self._later.start()

    def _keep_caret_in_view(self) -> None:
        self._place()
        field, entry = self.focusWidget(), self.live.get(self.current)
        if not (field and entry and entry.isAncestorOf(field)):
            return
        caret = field.cursorRect() if isinstance(field, ProseBox) else field.rect()
        top = field.mapTo(self.viewport(), QPoint(0, caret.top())).y() - 40
        below = top + caret.height() + 90 - self.viewport().height()
        bar = self.verticalScrollBar()
        bar.setValue(bar.value() + (min(top, 0) or max(below, 0)))
