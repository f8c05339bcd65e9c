"""Levels, their rooms and what is in them, to browse or search."""

from collections.abc import Iterable, Iterator
from itertools import islice

from PySide6.QtCore import QModelIndex, QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QFont, QShowEvent
from PySide6.QtWidgets import QFrame, QTreeWidget, QTreeWidgetItem

from designer.editing.floor import things_on
from designer.geometry.regions import region_at, room_at
from designer.model.events import Event
from designer.model.level import Level
from designer.model.markup import plain
from designer.model.prose import prose_in
from designer.model.things import Chest, Door, Monster, Prop, Room, Thing
from designer.ui.desk import Desk
from designer.ui.naming import name_of
from designer.ui.style import font, icon
from designer.ui.widgets import as_tooltip, column, heading, label, search_box

_KEY = Qt.ItemDataRole.UserRole
_LEVEL, _PASSAGES = 0, -1
"""Stand in for a thing's id in a row's key."""

_MOST_FOUND = 300


class Outline(QFrame):
    """A row's children are listed when it is opened, so a huge dungeon costs little."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._open: set[tuple[int, int]] = set()
        self.search = search_box("Search the dungeon")
        self._note = label(tone="small", wrap=True)
        self.tree = QTreeWidget()
        self.tree.setHeaderHidden(True)
        self.tree.setUniformRowHeights(True)
        self.tree.setIndentation(14)
        self.tree.setAccessibleName("Outline")
        top = column(heading("Outline"), self.search, self._note, gap=10, margins=(8, 0, 8, 0))
        self.setLayout(column(top, self.tree, margins=(8, 16, 8, 8)))
        self._later = QTimer(self, singleShot=True, interval=120)
        self._later.timeout.connect(self.refresh)
        self.search.textChanged.connect(self._soon)
        self.search.returnPressed.connect(self._take_first)
        self.tree.itemExpanded.connect(self._opened)
        self.tree.itemCollapsed.connect(lambda item: self._open.discard(_key(item)))
        self.tree.itemClicked.connect(self._go)
        self.tree.itemActivated.connect(self._go)
        desk.changed.connect(self._soon)
        desk.opened.connect(self._open.clear)
        desk.opened.connect(self.search.clear)
        desk.level_changed.connect(self._soon)
        desk.selected.connect(self._follow)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        self._later.stop()
        scrolled = self.tree.verticalScrollBar().value()
        self.tree.clear()
        self._open.add((self._desk.level.id, _LEVEL))
        words = self.search.text().casefold().split()
        found = 0
        for level in self._desk.dungeon.levels:
            hits = list(islice(self._matches(level, words), _MOST_FOUND - found)) if words else []
            found += len(hits)
            if hits or not words:
                top = self._row(
                    self.tree, self._desk.dungeon.level_title(level.id), level.id, _LEVEL
                )
                top.setFont(0, font(13, QFont.Weight.DemiBold))
                self._add_things(top, level, hits, placed=True)
                self._offer(top, bool(level.chunks), force=bool(hits))
        notes = {0: "Nothing matches.", _MOST_FOUND: f"The first {_MOST_FOUND} matches."}
        self._note.setText(notes.get(found, "") if words else "")
        self._note.setVisible(bool(self._note.text()))
        self.tree.doItemsLayout()
        self.tree.verticalScrollBar().setValue(scrolled)
        self._follow()

    def _soon(self) -> None:
        if self.isVisible():
            self._later.start()

    def _matches(self, level: Level, words: list[str]) -> Iterator[Thing]:
        catalogue = self._desk.catalogue
        for thing in sorted(level.things(), key=_order):
            texts = [name_of(thing, catalogue)]
            texts += [getattr(thing, "key", ""), *map(plain, prose_in(thing))]
            if isinstance(thing, Monster):
                texts.append(catalogue.entry(thing, "monster").name)
            if isinstance(thing, Monster | Chest | Prop):
                items = (catalogue.library.get("item", i) for i in thing.treasure.items or ())
                texts += [*thing.treasure.keys, *(item.name for item in items if item)]
            text = " ".join(texts).casefold()
            if all(word in text for word in words):
                yield thing

    def _opened(self, item: QTreeWidgetItem) -> None:
        level_id, thing_id = _key(item)
        self._open.add((level_id, thing_id))
        if item.childCount() or not self._desk.dungeon.has_level(level_id):
            return
        level = self._desk.dungeon.level(level_id)
        if thing_id == _LEVEL:
            for room in sorted(level.all(Room), key=_order):
                self._offer(self._row(item, name_of(room, self._desk.catalogue), level_id, room.id))
            self._offer(self._row(item, "Passages", level_id, _PASSAGES))
        elif thing_id == _PASSAGES:
            outside = (t for t in level.things() if not any(room_at(level, s) for s in _squares(t)))
            self._add_things(item, level, outside)
        elif pin := level.thing(thing_id):
            inside = things_on(level, set(region_at(level, pin.at) or ()))
            self._add_things(item, level, (thing for thing in inside if thing is not pin))
        if not item.childCount():
            QTreeWidgetItem(item, ["Nothing"]).setDisabled(True)

    def _add_things(
        self,
        parent: QTreeWidgetItem,
        level: Level,
        things: Iterable[Thing],
        *,
        placed: bool = False,
    ) -> None:
        for thing in sorted(things, key=_order):
            room = room_at(level, thing.at) if placed and not isinstance(thing, Room) else None
            name = name_of(thing, self._desk.catalogue) + (f" · room {room.number}" if room else "")
            item = self._row(parent, name, level.id, thing.id)
            if isinstance(thing, Event):
                item.setIcon(0, icon("mdi6.flash"))

    def _row(self, parent: QTreeWidget | QTreeWidgetItem, text: str, *key: int) -> QTreeWidgetItem:
        item = QTreeWidgetItem(parent, [text])
        item.setData(0, _KEY, key)
        item.setToolTip(0, as_tooltip(text) if len(text) > 22 else "")
        return item

    def _offer(
        self, item: QTreeWidgetItem, has_children: bool = True, *, force: bool = False
    ) -> None:
        if has_children:
            item.setChildIndicatorPolicy(QTreeWidgetItem.ChildIndicatorPolicy.ShowIndicator)
            if force or _key(item) in self._open:
                item.setExpanded(True)

    def _go(self, item: QTreeWidgetItem) -> None:
        level_id, thing_id = _key(item)
        if self._desk.dungeon.has_level(level_id):
            if thing := self._desk.dungeon.level(level_id).thing(thing_id):
                self._desk.go_to(level_id, thing)
            else:
                self._desk.show_level(level_id)

    def _take_first(self) -> None:
        self.refresh()
        if (top := self.tree.topLevelItem(0)) and (first := top.child(0)):
            self._go(first)

    def _follow(self) -> None:
        """Mark the row of the selected thing, if it is listed."""
        if not self.isVisible():
            return
        ids, item = (
            self._desk.selection.ids,
            self.tree.topLevelItem(0) if len(self._desk.selection.ids) == 1 else None,
        )
        current = self.tree.currentItem()
        if current and _key(current)[1] in ids:
            return
        while item and _key(item)[1] not in ids:
            item = self.tree.itemBelow(item)
        with QSignalBlocker(self.tree):
            self.tree.setCurrentIndex(self.tree.indexFromItem(item) if item else QModelIndex())


def _key(item: QTreeWidgetItem) -> tuple[int, int]:
    level_id, thing_id = item.data(0, _KEY) or (0, 0)
    return level_id, thing_id


def _order(thing: Thing) -> tuple[int, str, int]:
    rank = 0 if isinstance(thing, Room) else 1 if isinstance(thing, Monster) else 2
    return rank, thing.type, thing.number if isinstance(thing, Room) else thing.id


def _squares(thing: Thing) -> Iterable[tuple[int, int]]:
    return thing.squares if isinstance(thing, Door) else [thing.at]
