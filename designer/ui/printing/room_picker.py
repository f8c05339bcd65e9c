"""A button that drops down the levels and their rooms, to tick those that are wanted."""

from collections.abc import Iterable

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QMenu, QPushButton, QTreeWidget, QTreeWidgetItem, QWidgetAction

from designer.model.dungeon import Dungeon
from designer.model.things import Room
from designer.printing.key.wording import number_ranges
from designer.text import capitalised
from designer.ui.widgets import button, column, label, surface

_NUMBER = Qt.ItemDataRole.UserRole
_ADVICE = "Tick what you want on the table. With nothing ticked, all of it is printed."


class RoomPicker(QPushButton):
    changed = Signal()

    def __init__(self, dungeon: Dungeon) -> None:
        super().__init__(autoDefault=False)
        self.tree = QTreeWidget()
        self.tree.setHeaderHidden(True)
        self.tree.setUniformRowHeights(True)
        self.tree.setAccessibleName("Levels and rooms")
        self.tree.setFixedSize(280, 320)
        self.rows: list[QTreeWidgetItem] = []
        for number, level in enumerate(dungeon.levels, 1):
            row = _row(dungeon.level_title(level.id), number)
            row.setFlags(row.flags() | Qt.ItemFlag.ItemIsAutoTristate)
            for room in sorted(level.all(Room), key=lambda room: room.number):
                row.addChild(_row(f"{room.number}  {room.name.strip() or 'Room'}", room.number))
            self.rows.append(row)
        self.tree.addTopLevelItems(self.rows)
        self.tree.expandAll()
        self.everything = button("Clear the ticks", self._clear)
        body = column(label(_ADVICE, "small", wrap=True), self.tree, self.everything)
        body.setContentsMargins(8, 8, 8, 8)
        menu = QMenu(self)
        action = QWidgetAction(menu)
        action.setDefaultWidget(surface("clear", body))
        menu.addAction(action)
        self.setMenu(menu)
        self.tree.itemChanged.connect(self._follow)
        self._follow()

    @property
    def levels(self) -> tuple[int, ...]:
        return _ticked(self.rows)

    @property
    def rooms(self) -> tuple[int, ...]:
        """On the levels that are not ticked whole."""
        partly = (row for row in self.rows if row.checkState(0) == Qt.CheckState.PartiallyChecked)
        return _ticked(
            filter(None, (row.child(n) for row in partly for n in range(row.childCount())))
        )

    def _clear(self) -> None:
        for row in self.rows:
            row.setCheckState(0, Qt.CheckState.Unchecked)

    def _follow(self, row: QTreeWidgetItem | None = None) -> None:
        if row and row.parent():
            return  # Its level changes next.
        named = (
            f"{noun}{'s' * (len(numbers) > 1)} {number_ranges(numbers)}"
            for noun, numbers in (("level", self.levels), ("room", self.rooms))
            if numbers
        )
        words = capitalised("; ".join(named)) or "All levels and rooms"
        self.setText(self.fontMetrics().elidedText(words, Qt.TextElideMode.ElideRight, 135) + " ▾")
        self.changed.emit()


def _row(words: str, number: int) -> QTreeWidgetItem:
    row = QTreeWidgetItem([words])
    row.setData(0, _NUMBER, number)
    row.setCheckState(0, Qt.CheckState.Unchecked)
    return row


def _ticked(rows: Iterable[QTreeWidgetItem]) -> tuple[int, ...]:
    return tuple(row.data(0, _NUMBER) for row in rows if row.checkState(0) == Qt.CheckState.Checked)
