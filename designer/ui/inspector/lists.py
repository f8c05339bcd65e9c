"""Editors for the values that have many parts."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QLineEdit, QMenu

from designer.text import capitalised
from designer.ui.inspector.editors import MIXED, Editor
from designer.ui.inspector.item_signs import SIDE, as_icon
from designer.ui.inspector.slots import Slot, Tweak
from designer.ui.widgets import as_caption, button, clear, column, label, row

_LINE = 240
"""How many pixels of chips share a line: what the narrowest panel has room for."""


class ChipsEditor(Editor):
    """A list to add to from a menu. A value of `None` shows the slot's `blank`."""

    wide = adds = True

    def __init__(self) -> None:
        super().__init__()
        self.field = self.adder = button("Add", icon="mdi6.plus", tone="link")
        self.menu = QMenu(self)
        self.menu.aboutToShow.connect(self._list_options)
        self.adder.setMenu(self.menu)
        self._chips = column(gap=4)
        self._listed: object = None
        self.setLayout(self._chips)
        self.setFocusProxy(self.adder)

    def show_slot(self, slot: Slot) -> None:
        if self._listed == (slot.value, slot.blank):
            return
        self._listed = (slot.value, slot.blank)
        clear(self._chips)
        held, line, room = self._held(), row(), 0
        for value, count in Counter(held).items():
            name, _, meaning = slot.caption(value).partition(": ")
            index = len(held) - 1 - held[::-1].index(value)
            caption = f"{name[:30]} ({count})  ×" if count > 1 else f"{name[:30]}  ×"
            sign = as_icon(slot.sign, value)
            caption = caption if sign.isNull() else f" {caption}"
            chip = button(caption, self._setter((*held[:index], *held[index + 1 :])), tone="chip")
            chip.setAccessibleName(f"Remove {name}")
            chip.setIcon(sign)
            chip.setIconSize(QSize(SIDE, SIDE))
            chip.ensurePolished()
            width = chip.sizeHint().width() + 4
            if meaning or width > room:
                line, room = row(None, gap=4), _LINE
                self._chips.addLayout(line)
            line.insertWidget(line.count() - 1, chip)
            room = 0 if meaning else room - width
            if meaning:
                self._chips.addWidget(label(capitalised(meaning), "small", wrap=True))
        if note := "Mixed" if slot.value is MIXED else slot.blank if slot.value is None else "":
            self._chips.addWidget(label(note, "small", wrap=True))
        self.setVisible(bool(self._chips.count()))

    def start_over(self, slot: Slot) -> None:
        super().start_over(slot)
        self._listed = None

    def _held(self) -> tuple[Any, ...]:
        return self.slot.value if isinstance(self.slot.value, tuple) else ()

    def _setter(self, values: tuple[Any, ...]) -> Callable[[], None]:
        return lambda: self.entered.emit(values)

    def add(self, value: Any) -> None:
        def added(old: tuple[Any, ...] | None) -> tuple[Any, ...]:
            held = old or ()
            return held if value in held and self.slot.editor != "bag" else (*held, value)

        self.entered.emit(Tweak(added) if self.slot.value is MIXED else added(self.slot.value))

    def _list_options(self) -> None:
        self.menu.clear()
        held, repeats = self._held(), self.slot.editor == "bag"
        for caption, action in self.slot.actions.items():
            self.menu.addAction(caption, action)
        if self.slot.actions:
            self.menu.addSeparator()
        for value, caption in self.slot.options().items():
            if repeats or value not in held:
                sign = as_icon(self.slot.sign, value)
                self.menu.addAction(sign, as_caption(caption), partial(self.add, value))
        if not isinstance(self.slot.value, tuple):
            self.menu.addAction("Nothing", self._setter(()))
        if self.menu.isEmpty():
            self.menu.addAction(self.slot.about or "Nothing left to add").setEnabled(False)


class CommasEditor(Editor):
    """Words or numbers, typed with commas between them."""

    def __init__(self) -> None:
        super().__init__()
        self._line = QLineEdit()
        self._line.editingFinished.connect(self._typed)
        self.hold(self._line)

    def show_slot(self, slot: Slot) -> None:
        mixed = slot.value is MIXED
        self._line.setPlaceholderText("Mixed" if mixed else slot.blank)
        self._line.setText("" if mixed else ", ".join(map(str, slot.value or ())))

    def _typed(self) -> None:
        if self._line.isModified():
            self._line.setModified(False)
            self.entered.emit(tuple(filter(None, map(str.strip, self._line.text().split(",")))))


class GroupEditor(Editor):
    """Heads the rows of a nested model, and says its slot's `blank` under the title."""

    wide = True

    def __init__(self) -> None:
        super().__init__()
        self.field = self.note = label(tone="small", wrap=True)
        self.setLayout(column(self.note))

    def show_slot(self, slot: Slot) -> None:
        self.note.setText("Mixed" if slot.value is MIXED and self.adds else slot.blank)
        self.setVisible(bool(self.note.text()))


class RowsEditor(GroupEditor):
    """Heads rows that can be added to. It enters the option chosen, or `None` if it has none."""

    adds = True

    def __init__(self) -> None:
        super().__init__()
        self.field = self.adder = button("Add", self._add, "mdi6.plus", "link")
        self.menu = QMenu(self)
        self.menu.aboutToShow.connect(self._list_options)

    def show_slot(self, slot: Slot) -> None:
        super().show_slot(slot)
        self.adder.setEnabled(slot.value is not MIXED)
        self.adder.setAccessibleName(f"Add to {slot.title}")

    def _add(self) -> None:
        if self.slot.options():
            self.menu.popup(self.adder.mapToGlobal(self.adder.rect().bottomLeft()))
        else:
            self.entered.emit(None)

    def _list_options(self) -> None:
        self.menu.clear()
        held = self.slot.value if isinstance(self.slot.value, dict) else ()
        for value, caption in self.slot.options().items():
            action = self.menu.addAction(as_caption(caption), partial(self.entered.emit, value))
            action.setEnabled(value not in held)
