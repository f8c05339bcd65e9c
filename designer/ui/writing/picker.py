"""Choosing a room, a monster or an item to refer to."""

from collections.abc import Iterator
from itertools import chain, islice

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent
from PySide6.QtWidgets import QApplication, QDialog, QTreeWidget, QTreeWidgetItem, QWidget

from designer.editing.writing.references import Targets
from designer.geometry.regions import room_at
from designer.model.dungeon import Dungeon
from designer.model.markup import Reference
from designer.model.things import Chest, Monster, Prop, Room
from designer.ui.style import chrome
from designer.ui.widgets import Segmented, column, label, search_box

_MOST = 200
_Row = tuple[Reference, str]
"""With a few words that tell it from others."""


class ReferencePicker(QDialog):
    """It lists one kind at a time, and searches them all."""

    picked = Signal(object)

    def __init__(self, parent: QWidget, dungeon: Dungeon, sought: str = "") -> None:
        super().__init__(parent)
        self.setWindowTitle("Refer to a room, a monster or an item")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._dungeon, self._targets = dungeon, Targets(dungeon)
        self._kind, self._listed = 0, list[Reference]()
        self.search = search_box("Search rooms, monsters and items")
        self.kinds = Segmented([("Rooms", ""), ("Monsters", ""), ("Items", "")])
        self.rows = QTreeWidget(columnCount=2)
        self.rows.setHeaderHidden(True)
        self.rows.setRootIsDecorated(False)
        self.rows.setAccessibleName("What to refer to")
        self.rows.setColumnWidth(0, 220)
        self._note = label(tone="small", wrap=True)
        parts = self.search, self.kinds, self.rows, self._note
        self.setLayout(column(*parts, margins=(16, 16, 16, 16)))
        self.resize(480, 440)
        self.search.setText(sought.strip()[:60])
        self.search.selectAll()
        self.search.textChanged.connect(self._list)
        self.search.returnPressed.connect(lambda: self._take(self.rows.currentItem()))
        self.search.installEventFilter(self)
        self.kinds.chosen.connect(self._show_kind)
        self.rows.itemClicked.connect(self._take)
        self.rows.itemActivated.connect(self._take)
        self._list()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The arrows move through the list while the user types."""
        if isinstance(event, QKeyEvent) and event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            return QApplication.sendEvent(self.rows, event)
        return False

    def _show_kind(self, index: int) -> None:
        self._kind = index
        self.search.clear()
        self._list()

    def _list(self) -> None:
        kinds = self._rooms(), self._monsters(), self._items()
        sought = " ".join(self.search.text().casefold().split())
        rows = chain(*kinds) if sought else kinds[self._kind]
        found = [r for r in rows if sought in r[0].words.casefold() or sought in r[1].casefold()]
        found.sort(key=lambda row: sought not in row[0].words.casefold())
        self.rows.clear()
        self._listed = [reference for reference, _ in found]
        for reference, detail in islice(found, _MOST):
            item = QTreeWidgetItem(self.rows, [reference.words, detail])
            item.setForeground(1, QColor(chrome().muted))
        self.rows.setCurrentIndex(self.rows.model().index(0, 0))
        note = "It follows any later change of name or number." if found else "There is none."
        more = f"The first {_MOST} are listed. Search for any other."
        self._note.setText(more if len(found) > _MOST else note)

    def _rooms(self) -> Iterator[_Row]:
        to = self._targets.to
        for room in sorted((room for _, room in self._dungeon.all(Room)), key=lambda r: r.number):
            yield to("room", room), room.name.strip()
            if room.name.strip():
                yield to("room-name", room), f"Room {room.number}, by its name"

    def _monsters(self) -> Iterator[_Row]:
        for level, monster in self._dungeon.all(Monster):
            room = room_at(level, monster.at)
            yield self._targets.to("monster", monster), f"In room {room.number}" if room else ""

    def _items(self) -> Iterator[_Row]:
        """Those that can be found in this dungeon come first."""
        holders = (
            t for t in self._targets.things.values() if isinstance(t, Monster | Chest | Prop)
        )
        here = {item for holder in holders for item in holder.treasure.items or ()}
        for entry in sorted(
            self._targets.catalogue.library.of("item"), key=lambda e: e.id not in here
        ):
            yield self._targets.to("item", entry), "In this dungeon" * (entry.id in here)

    def _take(self, item: QTreeWidgetItem | None) -> None:
        if item and self.isVisible():
            self.accept()
            self.picked.emit(self._listed[self.rows.indexOfTopLevelItem(item)])
