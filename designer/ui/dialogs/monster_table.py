"""Bringing a table of monsters into the user's library, with a look at it first."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QFileDialog,
    QHeaderView,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from designer.editing.entries import update_entry
from designer.engine.lines import counted
from designer.engine.rulebook import Rulebook
from designer.formats.tables.games import game_for
from designer.formats.tables.matching import guess
from designer.formats.tables.monsters import Imported, monsters_from
from designer.formats.tables.stat_columns import ABOUT, columns_of
from designer.formats.tables.table import Table, read_tables
from designer.model.dungeon import Dungeon
from designer.model.entries import Entry
from designer.model.errors import Refusal
from designer.rulesets import rulesets
from designer.ui.desk import Desk
from designer.ui.dialogs import messages
from designer.ui.style import icon
from designer.ui.widgets import (
    ElidedLabel,
    as_tooltip,
    button,
    clear,
    column,
    heading,
    label,
    row,
    rule,
    scrolling,
    surface,
)

_KINDS = "Tables (*.csv *.tsv *.txt *.xlsx);;All files (*)"


def import_table(parent: QWidget, desk: Desk) -> list[Entry]:
    """Gives the monsters that were added, if any."""
    name = QFileDialog.getOpenFileName(parent, "Import a monster table", "", _KINDS)[0]
    return preview_table(parent, desk, Path(name)) if name else []


def preview_table(parent: QWidget, desk: Desk, path: Path) -> list[Entry]:
    try:
        dialog = TableDialog(parent, path, desk.catalogue.rules)
        messages.spare(path)
        accepted = dialog.exec()
        found, rules = dialog.found, dialog.rules
        dialog.deleteLater()
        if not accepted:
            return []
        before, entries = len(desk.shelf.entries), desk.shelf.restocked(found.entries.values())
        desk.shelf.keep(entries, {})
        desk.commit("Change monsters", partial(_updated, entries))
    except Refusal as refusal:
        messages.tell(parent, "That table could not be imported", str(refusal))
        return []
    lines = [f"The Monster tool now offers them, whenever {rules.name} is the game."]
    if (again := len(entries) - len(desk.shelf.entries) + before) > 0:
        lines.append(f"You had {again:,} of them already, which now have this table’s stats.")
    if found.skipped:
        lines.append(f"{counted(len(found.skipped), 'row')} could not be read.")
    details = [*(f"Row {number}: {reason}" for number, reason in found.skipped), *found.remarks]
    title = f"{counted(len(entries), 'monster')} imported"
    messages.tell(parent, title, " ".join(lines), "\n".join(details))
    return entries


def _updated(entries: Sequence[Entry], dungeon: Dungeon) -> Dungeon:
    for entry in entries:
        dungeon = update_entry(dungeon, entry, {})
    return dungeon


class _Choice(QComboBox):
    def wheelEvent(self, event: QWheelEvent) -> None:
        """The wheel scrolls the list of columns, and must change none on its way."""
        event.ignore()


class TableDialog(QDialog):
    """Raises `BadFile` for a file that holds no table."""

    def __init__(self, parent: QWidget, path: Path, usual: Rulebook) -> None:
        rules = game_for(path, usual)
        self._usual, self._suited = usual, rules
        self._tables = read_tables(path, rules)
        super().__init__(parent)
        self.setWindowTitle("Import a monster table")
        self._path, self._doubts, self.found = path, dict[int, str](), Imported()
        self.games, self.sheets = QComboBox(), QComboBox()
        self.games.addItems([game.name for game in rulesets()])
        self.games.setCurrentText(rules.name)
        self.games.setAccessibleName("Game")
        self.sheets.addItems(list(self._tables))
        self.sheets.setAccessibleName("Sheet")
        self.choices: list[QComboBox] = []
        self._matching = column(gap=8, margins=(20, 0, 12, 12))
        self.preview = QTreeWidget()
        self.preview.setRootIsDecorated(False)
        self.preview.setUniformRowHeights(True)
        self.preview.setAccessibleName("Preview")
        self.preview.setSelectionMode(QTreeWidget.SelectionMode.NoSelection)
        self.problem, self._remarks = label("", "danger", wrap=True), label("", "small", wrap=True)
        self.advice = label("", wrap=True)
        self.tally = label(tone="muted")
        self.add = button("Add to my library", self.accept, tone="primary")
        self.add.setDefault(True)
        self._lay_out()
        self.games.currentIndexChanged.connect(self._change_game)
        self.sheets.currentIndexChanged.connect(self._match)
        self._match()

    @property
    def rules(self) -> Rulebook:
        return rulesets()[self.games.currentIndex()]

    @property
    def _table(self) -> Table:
        return self._tables[self.sheets.currentText()]

    def _lay_out(self) -> None:
        title = ElidedLabel(self._path.name, "title")
        sheets = (label("Sheet", "muted"), self.sheets, 8) if len(self._tables) > 1 else ()
        top = row(title, *sheets, label("For", "muted"), self.games, margins=(20, 14, 20, 14))
        top.setStretchFactor(title, 1)
        head = row(heading("What each column holds"), margins=(20, 14, 12, 0))
        left = surface("clear", column(head, scrolling(surface("clear", self._matching))))
        left.setFixedWidth(330)
        parts = heading("How they come in"), self.advice, self.problem, self.preview, self._remarks
        middle = row(left, rule(upright=True), column(*parts, margins=(16, 14, 16, 12)), gap=0)
        cancel = button("Cancel", self.reject)
        foot = row(self.tally, None, cancel, self.add, margins=(20, 12, 20, 12))
        self.setLayout(column(top, rule(), middle, rule(), foot, gap=0))
        self.resize(1040, 640)

    def _change_game(self) -> None:
        """The header is found by the stats that it names, so it is looked for again."""
        try:
            tables = read_tables(self._path, self.rules)
        except Refusal:  # The file has gone since, and what was read of it will do.
            tables = {}
        self._tables = {name: tables.get(name, old) for name, old in self._tables.items()}
        self._match()

    def _match(self) -> None:
        table = self._table
        matches, self._doubts = guess(table, self.rules)
        clear(self._matching)
        self.choices = []
        for index, title in enumerate(table.header.cells):
            choice, cells = _Choice(), table.filled(index)
            choice.addItem("Leave out", "")
            for each in columns_of(self.rules):
                choice.addItem(each.title, each.key)
            choice.setCurrentIndex(choice.findData(matches.get(index, "")))
            choice.setAccessibleName(table.label(index))
            choice.setFixedWidth(148)
            choice.setMaxVisibleItems(24)
            choice.activated.connect(partial(self._choose, index))
            self.choices.append(choice)
            if title or cells:
                sample = ElidedLabel(", ".join(cell[:40] for cell in cells[:6]), "small")
                names = column(ElidedLabel(table.label(index), "strong"), sample, gap=0)
                self._matching.addLayout(row(names, choice))
        self._matching.addStretch(1)
        self._advise()
        self._refresh()

    def _advise(self) -> None:
        """Say why the game is not the dungeon's, or which game to choose."""
        text, suited = "", game_for(self._path, self.rules)
        if suited is not self.rules:
            text = f"These columns suit {suited.name}. You can choose that game at the top."
        elif self.rules is self._suited is not self._usual:
            text = (
                f"These columns suit {suited.name} and not {self._usual.name}, "
                f"so the monsters come in for {suited.name}."
            )
        self.advice.setText(text)
        self.advice.setVisible(bool(text))

    def _choose(self, index: int, _: int) -> None:
        """A stat comes from one column, so any other gives it up."""
        key = self.choices[index].currentData()
        self._doubts.pop(index, None)
        for other in self.choices:
            if other is not self.choices[index] and other.currentData() == key != ABOUT.key:
                with QSignalBlocker(other):
                    other.setCurrentIndex(0)
        self._refresh()

    def _refresh(self) -> None:
        matches = {
            i: each.currentData() for i, each in enumerate(self.choices) if each.currentData()
        }
        problems = [*self._doubts.values()]
        try:
            self.found = monsters_from(self._table, self.rules, matches)
        except Refusal as refusal:
            self.found, problems = Imported(), [str(refusal)]
        problem = " ".join(text[0].upper() + text[1:] for text in problems)
        self.problem.setText(problem and f"{problem} Choose what each column holds, on the left.")
        self.problem.setVisible(bool(problem))
        for choice in self.choices:
            choice.setProperty("tone", "" if choice.currentData() else "quiet")
            choice.style().polish(choice)
        skipped = f", {counted(len(self.found.skipped), 'row')} skipped" * bool(self.found.skipped)
        self.tally.setText(counted(len(self.found.entries), "monster") + skipped)
        self._remarks.setText("\n".join(self.found.remarks))
        self.add.setEnabled(bool(self.found.entries) and not problem)
        self._show_rows()

    def _show_rows(self) -> None:
        """Skipped rows come first, where they cannot be missed."""
        rules, preview = self.rules, self.preview
        model = rules.stat_models["monster"]
        titles = [stat.name for stat in rules.summary(model()).stats]
        preview.clear()
        preview.setColumnCount(len(titles) + 2)
        preview.setHeaderLabels(["Name", *titles, "Also"])
        for number, reason in self.found.skipped:
            item = QTreeWidgetItem(
                preview, [f"Row {number} skipped. {reason[0].upper()}{reason[1:]}"]
            )
            item.setIcon(0, icon("mdi6.alert-outline", "danger"))
            item.setToolTip(0, as_tooltip(reason))
            item.setFirstColumnSpanned(True)
        for entry in self.found.entries.values():
            summary = rules.summary(model.model_validate(entry.stats))
            values = {stat.name: stat.value for stat in summary.stats}
            also = ", ".join(filter(None, (summary.gear, *(t.name for t in summary.traits))))
            item = QTreeWidgetItem(
                preview, [entry.name, *(values.get(t, "") for t in titles), also]
            )
            item.setIcon(0, icon(entry.icon))
            item.setToolTip(0, as_tooltip(entry.about[:600]))
        header = preview.header()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        for index, width in enumerate((200, *[min(88, 390 // len(titles))] * len(titles), 40)):
            header.resizeSection(index, width)
