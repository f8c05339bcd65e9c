"""Bringing a table of monsters into the user's library, with a look at it first."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, QTimer
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QComboBox, QDialog, QFileDialog, QPlainTextEdit, QPushButton, QWidget

from designer.editing.entries import update_entry
from designer.formats.tables.cells import Row
from designer.formats.tables.games import game_for
from designer.formats.tables.matching import Doubt, choose, guess
from designer.formats.tables.monsters import Imported, Skipped, monsters_from
from designer.formats.tables.source import Source, read_source, text_source
from designer.formats.tables.stat_columns import columns_of
from designer.formats.tables.table import Table, read_tables
from designer.model.dungeon import Dungeon
from designer.model.entries import Entry
from designer.model.errors import BadFile, Refusal
from designer.rulebook.rulebook import Rulebook
from designer.rulesets import rulebooks
from designer.text import capitalised, counted
from designer.ui.desk import Desk
from designer.ui.dialogs import messages
from designer.ui.dialogs.monster_preview import MonsterPreview
from designer.ui.widgets import (
    ElidedLabel,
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

_KINDS = "Monsters (*.csv *.tsv *.xlsx *.json *.jsonl *.txt *.md);;All files (*)"
_PASTED = "Pasted monsters"
_PAUSE = 300
_NO_TABLE = Table(Row(0, ()), ())
_WHAT_TO_PASTE = (
    "Paste or type stat blocks, rows from a spreadsheet with their headings, or a JSON list. "
    "For example:\n\n{}\nCave Toad: AC 7, HD 2, Att 1 × bite (1d6)"
)


def import_table(parent: QWidget, desk: Desk) -> list[Entry]:
    """Gives the monsters that were added, if any."""
    name = QFileDialog.getOpenFileName(parent, "Monsters from a file", "", _KINDS)[0]
    return preview_table(parent, desk, Path(name)) if name else []


def preview_table(parent: QWidget, desk: Desk, path: Path | None = None) -> list[Entry]:
    """With no file, the user pastes the monsters in."""
    try:
        dialog = TableDialog(parent, path, desk.catalogue.rules)
        if path:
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
        lines.append(f"{len(found.skipped):,} more could not be read.")
    details = [*(_skipped(found, each) for each in found.skipped), *found.remarks]
    title = f"{counted(len(entries), 'monster')} imported"
    messages.tell(parent, title, " ".join(lines), "\n".join(details))
    return entries


def _skipped(found: Imported, skipped: Skipped) -> str:
    return f"{found.unit.capitalize()} {skipped.row} skipped. {capitalised(skipped.reason)}"


def _updated(entries: Sequence[Entry], dungeon: Dungeon) -> Dungeon:
    for entry in entries:
        dungeon = update_entry(dungeon, entry, {})
    return dungeon


class _Choice(QComboBox):
    def wheelEvent(self, event: QWheelEvent) -> None:
        """The wheel scrolls the list of columns, and must change none on its way."""
        event.ignore()


class TableDialog(QDialog):
    """Raises `BadFile` for a file that holds no table. With no file, it has a box to paste in."""

    def __init__(self, parent: QWidget, path: Path | None, usual: Rulebook) -> None:
        self._source = read_source(path) if path else Source(_PASTED)
        self._usual, self._suited = usual, game_for(self._source, usual)
        self._tables = read_tables(self._source, self._suited) if path else {}
        super().__init__(parent)
        self.setWindowTitle("Monsters from a file" if path else "Monsters from pasted text")
        self._chosen, self.found = dict[int, str](), Imported()
        self._fault, self._game_chosen = "", False
        self.games, self.sheets = QComboBox(), QComboBox()
        self.games.addItems([game.name for game in rulebooks()])
        self.games.setCurrentText(self._suited.name)
        self.games.setAccessibleName("Game")
        self.sheets.addItems(list(self._tables))
        self.sheets.setAccessibleName("Sheet")
        self.pasted = QPlainTextEdit(tabChangesFocus=True)
        self.pasted.setAccessibleName("Monsters to paste")
        self._typing = QTimer(self, singleShot=True, interval=_PAUSE)
        self.choices: list[QComboBox] = []
        self._matching = column(gap=8, margins=(20, 0, 12, 12))
        self.preview = MonsterPreview()
        self.problem, self.advice = label("", "danger", wrap=True), label("", wrap=True)
        self.answers: list[QPushButton] = []
        self._answers = row()
        self.remarks = label("", wrap=True)
        self.tally = label(tone="muted")
        self.add = button("Add to my library", self.accept, tone="primary")
        self.add.setDefault(True)
        self._lay_out(path)
        self.games.currentIndexChanged.connect(self._change_game)
        self.sheets.currentIndexChanged.connect(self._match)
        self.pasted.textChanged.connect(self._wait_for_typing)
        self._typing.timeout.connect(self._read_pasted)
        self._match()

    @property
    def rules(self) -> Rulebook:
        return rulebooks()[self.games.currentIndex()]

    @property
    def _table(self) -> Table:
        return self._tables.get(self.sheets.currentText(), _NO_TABLE)

    def _lay_out(self, path: Path | None) -> None:
        title = ElidedLabel(path.name if path else _PASTED, "title")
        sheets = (label("Sheet", "muted"), self.sheets, 8) if len(self._tables) > 1 else ()
        top = row(title, *sheets, label("For", "muted"), self.games, margins=(20, 14, 20, 14))
        top.setStretchFactor(title, 1)
        self.pasted.setFixedHeight(130)
        paste = () if path else (row(self.pasted, margins=(20, 0, 20, 14)),)
        head = row(heading("What each column holds"), margins=(20, 14, 12, 0))
        left = surface("clear", column(head, scrolling(surface("clear", self._matching))))
        left.setFixedWidth(330)
        remarks = scrolling(surface("clear", column(self.remarks, None)))
        right = column(
            *(heading("How they come in"), self.advice, self.problem, self._answers),
            *(self.preview, rule(), heading("How it was read"), remarks),
            margins=(16, 14, 16, 12),
        )
        right.setStretchFactor(self.preview, 3)
        right.setStretchFactor(remarks, 1)
        middle = row(left, rule(upright=True), right, gap=0)
        cancel = button("Cancel", self.reject)
        foot = row(self.tally, None, cancel, self.add, margins=(20, 12, 20, 12))
        self.setLayout(column(top, *paste, rule(), middle, rule(), foot, gap=0))
        self.resize(1040, 680)
        if not path:
            self.pasted.setFocus()

    def _wait_for_typing(self) -> None:
        self.add.setEnabled(False)
        self._typing.start()

    def _read_pasted(self) -> None:
        """Choices about the columns last for as long as the headings do."""
        before, chosen = (self.rules, self._table.header), self._chosen
        try:
            self._source, self._fault = text_source(_PASTED, self.pasted.toPlainText()), ""
        except BadFile as fault:
            self._source, self._fault = Source(_PASTED), str(fault)
        self._suited = game_for(self._source, self._usual)
        if not self._game_chosen:
            with QSignalBlocker(self.games):
                self.games.setCurrentText(self._suited.name)
        self._find_tables()
        if chosen and before == (self.rules, self._table.header):
            self._chosen = chosen
            self._refresh()

    def _change_game(self) -> None:
        self._game_chosen = True
        self._find_tables()

    def _find_tables(self) -> None:
        """The header is found by the stats that it names, so each game looks for it again."""
        source, self._tables = self._source, {}
        if source.text.strip() or source.sheets or source.records:
            try:
                self._tables, self._fault = read_tables(source, self.rules), ""
            except BadFile as fault:
                self._fault = str(fault)
        self._match()

    def _match(self) -> None:
        table, self._chosen = self._table, {}
        clear(self._matching)
        self.choices = []
        for index, title in enumerate(table.header.cells):
            choice, cells = _Choice(), table.filled(index)
            choice.addItem("Leave out", "")
            for each in columns_of(self.rules):
                choice.addItem(each.title, each.key)
            choice.setAccessibleName(table.label(index))
            choice.setFixedWidth(148)
            choice.setMaxVisibleItems(24)
            choice.activated.connect(partial(self._pick, index))
            self.choices.append(choice)
            if title or cells:
                sample = ", ".join(" ".join(cell[:40].split()) for cell in cells[:6])
                names = ElidedLabel(table.label(index), "strong"), ElidedLabel(sample, "small")
                self._matching.addLayout(row(column(*names, gap=0), choice))
        self._matching.addStretch(1)
        self._advise()
        self._refresh()

    def _advise(self) -> None:
        """Say why the game is not the dungeon's, or which game to choose."""
        text, suited = "", game_for(self._source, self.rules)
        if suited is not self.rules:
            text = f"These stats suit {suited.name} better. You can choose that game at the top."
        elif self.rules is self._suited is not self._usual:
            text = (
                f"These stats are not those of {self._usual.name}, "
                f"so the monsters come in for {suited.name}"
            )
            text += "" if text.endswith("!") else "."
        self.advice.setText(text)
        self.advice.setVisible(bool(text))
        stats = self.rules.summary(self.rules.stat_models["monster"]()).stats
        example = ", ".join(f"{stat.name} {stat.value.replace('–', '2')}" for stat in stats)
        self.pasted.setPlaceholderText(_WHAT_TO_PASTE.format(f"Cellar Rat: {example}"))

    def _pick(self, index: int, _: int) -> None:
        self._choose(index, self.choices[index].currentData())

    def _choose(self, index: int, key: str) -> None:
        self._chosen = choose(self._chosen, self.rules, index, key)
        self._refresh()

    def _refresh(self) -> None:
        matches, doubts = guess(self._table, self.rules, self._chosen)
        self.found, problem = Imported(), self._fault
        try:
            if self._tables:
                self.found = monsters_from(self._table, self.rules, matches)
        except Refusal as refusal:
            problem = f"{refusal} Choose what each column holds, on the left."
        clear(self._answers)
        self.answers = []
        if doubts:
            problem = self._ask(*next(iter(doubts.items())))
        self.problem.setText(capitalised(problem))
        self.problem.setVisible(bool(problem))
        for index, choice in enumerate(self.choices):
            choice.setCurrentIndex(choice.findData(matches.get(index, "")))
            choice.setProperty("tone", "" if index in matches else "quiet")
            choice.style().polish(choice)
        found = self.found
        skipped = f", {len(found.skipped):,} skipped" * bool(found.skipped)
        self.tally.setText(counted(len(found.entries), "monster") + skipped)
        self.remarks.setText("" if doubts else "\n".join(f"•  {each}" for each in found.remarks))
        self.add.setEnabled(bool(found.entries) and not problem)
        skips = [_skipped(found, each) for each in found.skipped]
        self.preview.show_monsters(self.rules, skips, found.entries.values())

    def _ask(self, index: int, doubt: Doubt) -> str:
        """Offers a button for each answer, and gives the question."""
        for title, key in (*((c.title, c.key) for c in doubt.answers), ("Leave it out", "")):
            self.answers.append(button(title, partial(self._choose, index, key)))
            self._answers.addWidget(self.answers[-1])
        self._answers.addStretch(1)
        return f"{doubt.question} Choose what it holds:"
