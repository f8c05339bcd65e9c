"""Write a grammar, watch what it makes, and describe rooms with it."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from random import Random

from PySide6.QtCore import QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QComboBox, QDialog, QFileDialog, QWidget

from designer.content.descriptions import (
    LARGE_FROM,
    SMALL_UP_TO,
    Description,
    built_in_grammars,
    describe,
)
from designer.content.grammar import SUFFIX, Grammar
from designer.content.grammar_script import BadGrammar, Remark
from designer.content.saving import Stamp, stamp_of, write_atomically
from designer.content.text import read_bytes, read_text, text_of
from designer.editing.describing import describe_rooms, undescribed
from designer.model.errors import Refusal
from designer.model.things import Room
from designer.text import counted
from designer.ui.desk import Desk
from designer.ui.dialogs import messages
from designer.ui.dialogs.changed_on_disk import save_checked
from designer.ui.grammars.editor import GrammarEditor
from designer.ui.grammars.samples import Samples
from designer.ui.grammars.shelf import STARTER, grammar_files, own_folder, title_of
from designer.ui.widgets import button, column, label, row, rule

_KINDS = f"Grammars (*{SUFFIX} *.txt);;All files (*)"
_PAUSE = 250
"""Milliseconds after the last key."""
_SIZES = (
    ("Medium room", SMALL_UP_TO + 1),
    ("Small room", SMALL_UP_TO),
    ("Large room", LARGE_FROM),
    ("Medium room", SMALL_UP_TO + 1),
)
_HELP = (
    "A rule is  name ::= this | that  and picks one side at random. A word that names a rule is "
    'replaced by it. Text in "quotes" is printed as it is. A room starts from room_any, whose '
    "first line is its name."
)


class GrammarDialog(QDialog):
    def __init__(self, parent: QWidget, desk: Desk) -> None:
        super().__init__(parent)
        self.setWindowTitle("Describe rooms")
        self._desk, self._random, self._seed = desk, Random(), 0
        self.path: Path | None = None
        self._saved = ""
        self._on_disk: Stamp = ()
        self._listed: list[Path | None] = []
        self._grammar: Grammar | None = None
        self.files, self.editor, self.samples = QComboBox(), GrammarEditor(), Samples()
        self.files.setAccessibleName("Which grammar")
        self.files.setFixedWidth(240)
        self.selected = button("", lambda: self._describe(self._selected_rooms()))
        self.rest = button("", lambda: self._describe(undescribed(desk.dungeon)), tone="primary")
        self._typing = QTimer(self, singleShot=True, interval=_PAUSE)
        self._lay_out()
        self._typing.timeout.connect(self.refresh)
        self.editor.textChanged.connect(self._typing.start)
        self.files.activated.connect(self._pick)
        self.samples.more_wanted.connect(self._roll_again)
        self.samples.line_wanted.connect(self.editor.go_to)
        self._show(*self._first_readable())

    @property
    def unsaved(self) -> bool:
        return self.editor.toPlainText() != self._saved

    def open_file(self, path: Path) -> None:
        """One with faults opens too, so that they can be mended."""
        try:
            read_text(path)
            if self._may_discard():
                text, remarks = text_of(read_bytes(path), path)
                self._show(path, text)
                if remarks:
                    messages.tell(self, f"{path.name} is not saved as Unicode", *remarks)
        except Refusal as refusal:
            messages.tell(self, "That grammar could not be opened", str(refusal))
        self._list()

    def new(self) -> None:
        if self._may_discard():
            self._show(None, STARTER)

    def save(self) -> bool:
        if self.path is None or self.path in built_in_grammars():
            return self.save_as()
        return save_checked(self, self.path, self._on_disk, self._write, self.save_as)

    def save_as(self) -> bool:
        name = self.path.stem.replace("-", " ") if self.path else "grammar"
        suggested = own_folder() / f"My {name.removeprefix('My ')}{SUFFIX}"
        path = messages.ask_where(self, "Save the grammar", suggested, _KINDS)
        return path is not None and self._write(path)

    def refresh(self) -> None:
        """The dice are the same each time, so the samples hold still while one types."""
        self._typing.stop()
        fault, remarks, samples = None, list[Remark](), list[tuple[str, Description]]()
        try:
            grammar = Grammar(self.editor.toPlainText())
            remarks = grammar.remarks()
            self.editor.show_names(grammar.rules)
            for index, (size, squares) in enumerate(_SIZES):
                pick, taken = (
                    Random(f"{self._seed}/{index}").randrange,
                    [d.name for _, d in samples],
                )
                samples.append((size, describe(grammar, pick, squares, taken)))
            self._grammar = grammar
        except BadGrammar as bad:
            self._grammar, fault = None, Remark(bad.line, bad.cause)
        self._report(fault, remarks, samples)

    def done(self, result: int) -> None:
        if self._may_discard():
            super().done(result)

    def _lay_out(self) -> None:
        save = button("Save", self.save, "mdi6.content-save-outline")
        save.setShortcut(QKeySequence.StandardKey.Save)
        filing = (
            button("New", self.new, "mdi6.file-outline"),
            button("Open…", self._choose, "mdi6.folder-open-outline"),
            save,
            button("Save as…", self.save_as),
        )
        about = "A grammar is a list of words to pick from. It writes rooms’ names and texts."
        words = column(label("Describe rooms", "title"), label(about, "muted"), gap=4)
        head = column(words, row(self.files, *filing, None), gap=12, margins=(16, 16, 16, 12))
        left = column(self.editor, label(_HELP, "small", wrap=True), margins=(16, 12, 16, 12))
        self.samples.setFixedWidth(350)
        ends = button("Close", self.reject), self.selected, self.rest
        foot = row(label("Undo takes it all back.", "small"), None, *ends, margins=(16, 12, 16, 12))
        middle = row(left, rule(upright=True), self.samples, gap=0)
        self.setLayout(column(head, rule(), middle, rule(), foot, gap=0))
        self.resize(1080, min(700, self.screen().availableGeometry().height() - 70))

    def _report(
        self, fault: Remark | None, remarks: list[Remark], samples: list[tuple[str, Description]]
    ) -> None:
        notes = dict([*remarks, fault] if fault and fault.line else remarks)
        self.editor.show_notes(notes, fault.line if fault else 0)
        self.samples.show_all(fault, remarks, samples)
        selected, rest = len(self._selected_rooms()), len(undescribed(self._desk.dungeon))
        for each, rooms, kind in (
            (self.selected, selected, "selected"),
            (self.rest, rest, "blank"),
        ):
            caption = f"Describe {counted(rooms, f'{kind} room')}" if rooms else f"No {kind} rooms"
            each.setText(caption)
            each.setAccessibleName(caption)
            each.setEnabled(bool(rooms and self._grammar))

    def _selected_rooms(self) -> list[int]:
        return [thing.id for thing in self._desk.things if isinstance(thing, Room)]

    def _describe(self, rooms: Sequence[int]) -> None:
        self.refresh()
        if not (grammar := self._grammar) or not self._may_replace(rooms):
            return
        pick = self._random.randrange
        try:
            self._desk.commit(
                "Describe rooms", partial(describe_rooms, rooms=rooms, grammar=grammar, pick=pick)
            )
        except BadGrammar as bad:
            self._report(Remark(bad.line, f"No room has been changed. {bad.cause}"), [], [])
            return
        self._desk.remarked.emit(f"Described {counted(len(rooms), 'room')}.")
        self.refresh()
        self.accept()

    def _may_replace(self, rooms: Sequence[int]) -> bool:
        if not (written := len(set(rooms).difference(undescribed(self._desk.dungeon)))):
            return True
        text = f"The name and read-aloud text of {counted(written, 'room')} will be replaced."
        return messages.ask(self, "Replace what is there?", text, "Cancel", "Replace") == "Replace"

    def _roll_again(self) -> None:
        self._seed += 1
        self.refresh()

    def _first_readable(self) -> tuple[Path | None, str]:
        for path in grammar_files():
            try:
                return path, read_text(path)
            except Refusal:
                continue
        return None, STARTER

    def _show(self, path: Path | None, text: str) -> None:
        self.editor.setPlainText(text)
        self.path, self._saved = path, self.editor.toPlainText()
        self._on_disk = stamp_of(path) if path else ()
        self._list()
        self.refresh()

    def _list(self) -> None:
        self._listed = list(grammar_files())
        if self.path not in self._listed:
            self._listed.insert(0, self.path)
        self.files.clear()
        self.files.addItems([title_of(path) for path in self._listed])
        self.files.setCurrentIndex(self._listed.index(self.path))

    def _pick(self, index: int) -> None:
        if (path := self._listed[index]) and path != self.path:
            self.open_file(path)

    def _choose(self) -> None:
        if name := QFileDialog.getOpenFileName(self, "Open", str(own_folder()), _KINDS)[0]:
            self.open_file(Path(name))

    def _write(self, path: Path) -> bool:
        text = self.editor.toPlainText()
        try:
            write_atomically(path, text.encode("utf-8"))
        except Refusal as refusal:
            messages.tell(self, "The grammar could not be saved", str(refusal))
            return False
        self.path, self._saved, self._on_disk = path, text, stamp_of(path)
        self._list()
        return True

    def _may_discard(self) -> bool:
        if not self.unsaved:
            return True
        text = "What you have typed will be lost if you do not."
        answer = messages.ask(self, "Save the grammar?", text, "Cancel", "Don’t save", "Save")
        return self.save() if answer == "Save" else answer == "Don’t save"


def describe_with_grammar(parent: QWidget, desk: Desk) -> None:
    dialog = GrammarDialog(parent, desk)
    dialog.exec()
    dialog.deleteLater()
