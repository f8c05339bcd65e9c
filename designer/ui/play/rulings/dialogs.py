"""Dialogs that ask for the numbers, the words or the item of a ruling."""

import re
from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QCheckBox, QDialog, QLineEdit, QListWidget, QListWidgetItem, QWidget

from designer.engine.core.state import Table
from designer.engine.rules.rulings.log import tidied
from designer.engine.rules.rulings.treasure import carriers
from designer.model.errors import Refusal
from designer.ui.dialogs.one_line import OneLine
from designer.ui.inspector.item_signs import SIDE, item_sign
from designer.ui.widgets import ElidedCombo, button, column, label, row, search_box, symbol_pixmap

_ID = Qt.ItemDataRole.UserRole


class Typed(NamedTuple):
    text: str
    secret: bool


def ask_numbers(
    parent: QWidget, title: str, text: str, allowed: range, most: int = 1, start: str = ""
) -> list[int]:
    """None at all, if the user thinks better of it."""
    taken: list[int] = []

    def take(typed: str) -> None:
        words = re.findall(r"[^\s,]+", typed)
        numbers = [int(word) for word in words if re.fullmatch(r"[0-9]{1,7}", word)]
        if not 0 < len(numbers) == len(words) <= most or any(n not in allowed for n in numbers):
            many = "a whole number" if most == 1 else f"up to {most} whole numbers"
            raise Refusal(f"Type {many} from {allowed[0]} to {allowed[-1]:,}.")
        taken.extend(numbers)

    OneLine(parent, title, QLineEdit(start), take, text).ask()
    return taken


def ask_words(parent: QWidget, title: str, text: str, most: int) -> str:
    """Empty if the user thinks better of it."""
    field = QLineEdit()
    asked = OneLine(parent, title, field, lambda typed: tidied(typed, most), text).ask()
    return tidied(field.text(), most) if asked else ""


def ask_openly_or_secretly(
    parent: QWidget, title: str, text: str, verb: str, check: Callable[[str], object], start: Typed
) -> Typed | None:
    """`check` refuses what will not do."""
    field, secret = QLineEdit(start.text), QCheckBox("&Secret: only the Overfiend’s log shows it")
    secret.setChecked(start.secret)
    dialog = OneLine(parent, title, field, check, text, verb, below=[secret])
    return Typed(field.text().strip(), secret.isChecked()) if dialog.ask() else None


class ItemGift(QDialog):
    """Which item, and for which hero. It stays open, saying why, while `give` refuses."""

    def __init__(
        self, parent: QWidget, table: Table, hero: int, give: Callable[[int, str], None]
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Overfiend")
        self._give = give
        self.heroes, self.items = ElidedCombo(), QListWidget()
        self.search, self.fault = search_box("Find an item"), label(tone="danger", wrap=True)
        self.heroes.setAccessibleName("Hero")
        self.items.setAccessibleName("Items")
        self.items.setIconSize(QSize(SIDE, SIDE))
        for each in carriers(table):
            self.heroes.addItem(each.name, each.id)
        self.heroes.setCurrentIndex(max(self.heroes.findData(hero), 0))
        for entry in sorted(table.delve.catalogue.library.of("item"), key=lambda e: e.name):
            sign = symbol_pixmap(item_sign(entry, table.delve.dungeon.pictures), SIDE)
            QListWidgetItem(QIcon(sign), entry.name, self.items).setData(_ID, entry.id)
        self.search.textChanged.connect(self._narrow)
        self.items.itemDoubleClicked.connect(self._finish)
        done = button("Give it", self._finish, tone="primary")
        done.setDefault(True)
        to = row(label("To"), self.heroes)
        to.setStretch(1, 1)
        parts = label("Give an item", "title"), self.search, self.items, to, self.fault
        answers = row(None, button("Cancel", self.reject), done)
        self.setLayout(column(*parts, answers, margins=(22, 20, 22, 18)))
        self.resize(420, 520)
        self._narrow("")

    def _narrow(self, typed: str) -> None:
        rows = [self.items.item(index) for index in range(self.items.count())]
        for each in rows:
            each.setHidden(typed.strip().casefold() not in each.text().casefold())
        shown = (index for index, each in enumerate(rows) if not each.isHidden())
        self.items.setCurrentRow(next(shown, -1))

    def _finish(self) -> None:
        try:
            if self.items.currentRow() < 0:
                raise Refusal("No item has that name. Items of your own are made in Design.")
            self._give(self.heroes.currentData(), self.items.currentItem().data(_ID))
        except Refusal as refusal:
            self.fault.setText(str(refusal))
        else:
            self.accept()
