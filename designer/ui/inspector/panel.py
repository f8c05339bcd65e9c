"""The panel on the right of Design mode."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import cache, lru_cache, partial

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QFrame, QLabel, QLineEdit

from designer.content.themes import theme
from designer.drawing.look import Look
from designer.drawing.scene import Item, placed
from designer.drawing.symbols import event_sign
from designer.drawing.things import thing_symbol
from designer.drawing.tokens import Token, token_symbol
from designer.editing.rooms import key_room
from designer.editing.selection import Selection
from designer.model.dungeon import Dungeon
from designer.model.events import Event
from designer.model.grid import Box
from designer.model.placed import Place
from designer.model.things import Label, Monster, Room, Thing
from designer.text import counted
from designer.ui.desk import Desk
from designer.ui.dialogs.house_rules import edit_house_rules
from designer.ui.dialogs.library import LibraryDialog
from designer.ui.dialogs.switching import change_game
from designer.ui.handouts.dialog import edit_handouts
from designer.ui.inspector.dungeon_sections import dungeon_sections
from designer.ui.inspector.events.mentions import mentions
from designer.ui.inspector.form import Form
from designer.ui.inspector.lists import ChipsEditor
from designer.ui.inspector.size_section import size_slots
from designer.ui.inspector.slots import Section
from designer.ui.inspector.thing_sections import MONSTER_TABS, ThingSections
from designer.ui.naming import name_of, whereabouts
from designer.ui.tools.marks import drawn
from designer.ui.widgets import (
    ElidedLabel,
    Segmented,
    column,
    icon_button,
    on_paper,
    row,
    rule,
    scrolling,
    surface,
    symbol_pixmap,
)


@cache
def _sign(icon: str) -> list[Item]:
    return on_paper(drawn(icon)())


@lru_cache(maxsize=1)
def _portrait(token: Token) -> list[Item]:
    """The very same for one goblin after another, so that it is painted only once."""
    return token_symbol(token, theme("ink"))


class Inspector(QFrame):
    end_wanted = Signal(int)
    """The id of stairs or a pit whose far end is to be picked on the map."""

    finished = Signal()
    """Enter was pressed in a line of text."""

    def __init__(
        self, desk: Desk, duplicate: Callable[[], None], delete: Callable[[], None]
    ) -> None:
        super().__init__()
        self._desk = desk
        self._showing: object = None
        self._game = desk.dungeon.rules
        self.setProperty("surface", "panel")
        self.setAccessibleName("Inspector")
        self.form = Form()
        self._symbol, self._drawn = QLabel(), list[Item]()
        self.title, self._subtitle = ElidedLabel(tone="title"), ElidedLabel(tone="small")
        self._buttons = (
            icon_button("mdi6.content-copy", "Duplicate (Ctrl+D)", duplicate, 28),
            icon_button("mdi6.trash-can-outline", "Delete (Del)", delete, 28),
        )
        names = column(None, self.title, self._subtitle, None, gap=1)
        head = row(self._symbol, 4, names, *self._buttons, gap=4, margins=(16, 12, 10, 12))
        head.setStretchFactor(names, 1)
        self._scroll = scrolling(self.form)
        self.tabs, self._tab = Segmented([(tab, "") for tab in MONSTER_TABS]), MONSTER_TABS[0]
        self.tabs.setStyleSheet("QPushButton { padding: 0 4px; }")
        self.tabs.chosen.connect(self._show_tab)
        self._tab_bar = surface("clear", row(self.tabs, margins=(10, 0, 10, 8)))
        body = column(head, self._tab_bar, rule(), self._scroll, gap=0)
        body.setStretchFactor(self._scroll, 1)
        self.setLayout(body)
        desk.changed.connect(self.refresh)
        desk.selected.connect(self.refresh)
        desk.shelf.changed.connect(self.refresh)
        desk.typing_wanted.connect(self._start_typing)
        # Not at once, for the menu that asks may belong to a row that is about to go.
        desk.handout_wanted.connect(self._edit_handout, Qt.ConnectionType.QueuedConnection)
        self.refresh()

    def refresh(self) -> None:
        desk = self._desk
        subject = (desk.history, desk.level.id, desk.selection.ids, desk.dungeon.rules, self._tab)
        state = (subject, desk.dungeon, desk.selection.squares, desk.shelf.entries)
        if self._showing == state:
            return
        self._showing = state
        if desk.dungeon.rules != self._game:
            # Rows are kept while their values are, but an id may have another name in this game.
            self._game = desk.dungeon.rules
            self.form.show_sections([], None)
        things = desk.things
        rooms: list[Thing] = [thing for thing in things if isinstance(thing, Room)]
        things = rooms or things
        if things:
            form = ThingSections(desk, things, self.end_wanted.emit, self._new_item)
            sections = form.build(self._tab)
            sections[0].slots[2:2] = size_slots(desk, things)
            linked = self._tab in ("Basics", "Talk") or not isinstance(things[0], Monster)
            if len(things) == 1 and linked:
                sections.append(mentions(desk, things[0]))
            if not any(section.slots for section in sections):
                sections = [Section("", [], note="Drag to move, or press Del to remove.")]
        elif desk.selection:
            note = "This has no number, so it has no entry of its own in the room key."
            sections = [Section("", [], {"Make it a room": self._make_room}, note)]
        else:
            sections = dungeon_sections(
                desk,
                partial(edit_house_rules, self, desk),
                self._change_game,
                partial(edit_handouts, self, desk),
            )
        self._show_head(things)
        self._tab_bar.setVisible(bool(things) and all(isinstance(t, Monster) for t in things))
        self.form.show_sections(sections, subject)
        for field_row in self.form.rows.values():
            field_row.editor.field.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Undo in a field is the dungeon's undo, not the field's own."""
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            keys = QKeySequence(event.keyCombination())
            if keys.toString() in ("Ctrl+Z", "Ctrl+Y", "Ctrl+Shift+Z"):
                return True
        elif event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            entered = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
            if entered and isinstance(watched, QLineEdit):
                self.finished.emit()
                return True
        return False

    def _show_tab(self, index: int) -> None:
        """It stays for the next monster, so that several can be tuned in turn."""
        self._tab = MONSTER_TABS[index]
        self.tabs.show_choice(index)
        self.refresh()
        self._scroll.verticalScrollBar().setValue(0)

    def _start_typing(self) -> None:
        if self._tab_bar.isVisible():
            self._show_tab(0)
        self.form.start_typing()

    def _edit_handout(self, handout: int) -> None:
        edit_handouts(self, self._desk, handout)

    def _new_item(self) -> None:
        """Once the menu has gone, make one in the library, and add it to the treasure."""

        def make() -> None:
            known = {entry.id for entry in self._desk.library.of("item")}
            dialog = LibraryDialog(self, self._desk, "item")
            dialog.new_item()
            dialog.exec()
            made = [e.id for e in self._desk.library.of("item") if e.id not in known]
            items = self.form.rows.get("treasure.items")
            if made and items and isinstance(items.editor, ChipsEditor):
                items.editor.add(dialog.entry.id if dialog.entry.id in made else made[0])
            dialog.deleteLater()

        QTimer.singleShot(0, self, make)

    def _show_head(self, things: list[Thing]) -> None:
        desk, symbol = self._desk, _sign("map-outline")
        title, subtitle = desk.title, desk.catalogue.rules.name
        if len(things) > 1:
            kinds = Counter(thing.type for thing in things)
            title = counted(len(things), things[0].type.rstrip("s") if len(kinds) == 1 else "thing")
            symbol, subtitle = _sign("selection-multiple"), "Edited together"
        elif things:
            (thing,) = things
            title = thing.title if isinstance(thing, Room) else name_of(thing, desk.catalogue)
            subtitle = whereabouts(desk.dungeon, Place(level=desk.level.id, at=thing.at))
            if not desk.level.is_floor(thing.at):
                subtitle = "Square {}, {}".format(*thing.at)
            look = Look(theme("ink"), desk.catalogue, desk.look.pictures)
            if isinstance(thing, Monster):
                symbol = _portrait(replace(look.token(thing), size=(1, 1), number=0))
            elif isinstance(thing, Event) and not thing.prop:
                symbol = on_paper(event_sign(look.theme))
            elif not isinstance(thing, Label):
                shrink = 1 / max(thing.box.width, thing.box.height)
                symbol = on_paper([placed(thing_symbol(thing, look), (0, 0), shrink)])
        elif desk.selection:
            title, symbol = "Passage", _sign("vector-polyline")
        if squares := desk.selection.squares:
            box = Box.around(squares)
            subtitle = f"{box.width} × {box.height} · {counted(len(squares), 'square')}"
        self.title.setText(title)
        self._subtitle.setText(subtitle)
        if symbol is not self._drawn:
            self._drawn = symbol
            self._symbol.setPixmap(symbol_pixmap(symbol, 42, 0.96))
        for each in self._buttons:
            each.setVisible(bool(desk.selection))

    def _change_game(self, game: str) -> None:
        """Not at once, for the change may do away with the very list that it was picked from."""

        def ask() -> None:
            change_game(self, self._desk, game)
            if field := self.form.rows.get("rules"):
                field.editor.show_slot(field.editor.slot)

        QTimer.singleShot(0, self, ask)

    def _make_room(self) -> None:
        level_id, square = self._desk.level.id, min(self._desk.selection.squares)

        def number(dungeon: Dungeon) -> tuple[Dungeon, Selection]:
            dungeon = key_room(dungeon, level_id, square)
            return dungeon, Selection.region(dungeon.level(level_id), square)

        self._desk.edit("Number room", number)
