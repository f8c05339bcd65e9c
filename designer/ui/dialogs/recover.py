"""Choosing among the recovery copies of dungeons and replaced files, or among those of games."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QDialog, QListWidget, QWidget

from designer.content.saving import write_atomically
from designer.formats import SUFFIX
from designer.formats.native import saved_game
from designer.formats.native.recovery import Copy, keep_replaced
from designer.model.errors import Refusal
from designer.ui.dialogs import messages
from designer.ui.widgets import button, column, label, row


class Kind(NamedTuple):
    """The dialog's words for one kind of copy."""

    suffix: str
    """Of the copies that it can open. Any others can only be saved as files."""
    title: str
    about: str
    if_none: str
    action: str


DUNGEONS = Kind(
    SUFFIX,
    "Recover a copy",
    "Overfiend keeps dated copies as you work, and of any file that a command writes over. "
    "Opening one changes none of your files.",
    "There are no copies yet: they are made as you edit.",
    "Open this copy",
)
GAMES = Kind(
    saved_game.SUFFIX,
    "Resume a recent game",
    "Overfiend keeps each game as you play it. Resuming one leaves the open dungeon as it is.",
    "There are no games yet: they are kept as you play.",
    "Resume this game",
)


def dated(copy: Copy) -> str:
    return f"{copy.when.day} {copy.when:%B %Y at %H:%M:%S}"


def described(copy: Copy) -> str:
    """Its date, and what tells it from the others."""
    if copy.note.replaced:
        return f"Replaced on {dated(copy)}, in {Path(copy.note.file).parent}"
    # After the date and the time, a game's name says how far it had got.
    progress = " ".join(copy.path.stem.split(" ")[2:])
    return f"{progress.capitalize()}  ·  {dated(copy)}" if progress else dated(copy)


class RecoverDialog(QDialog):
    """Once it is accepted, the copy to open is the current row of `copies`."""

    def __init__(self, parent: QWidget, copies: Sequence[Copy], kind: Kind = DUNGEONS) -> None:
        super().__init__(parent)
        self._copies, self._kind = copies, kind
        self.setWindowTitle(kind.title)
        self.copies = QListWidget()
        self.copies.setAccessibleName("Recovery copies")
        self.copies.addItems([f"{copy.note.title}\n{described(copy)}" for copy in copies])
        self.copies.setSpacing(3)
        self.copies.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.copies.itemDoubleClicked.connect(self._take)
        self.copies.currentRowChanged.connect(self._name_the_action)
        self.action = button(kind.action, self._take, tone="primary")
        self.action.setDefault(True)
        self.action.setEnabled(bool(copies))
        self.earlier = QCheckBox("Show earlier copies")
        self.earlier.toggled.connect(self._show_earlier)
        self.earlier.setChecked(kind is DUNGEONS)
        self._show_earlier(kind is DUNGEONS)
        self.copies.setCurrentRow(0)
        note = label(kind.about if copies else kind.if_none, "muted", wrap=True)
        answers = row(self.earlier, None, button("Cancel", self.reject), self.action)
        self.setLayout(column(note, self.copies, answers, gap=12, margins=(20, 18, 20, 18)))
        self.resize(560, 440)

    def _opens(self, index: int) -> bool:
        return self._copies[index].path.suffix.lower() == self._kind.suffix

    def _name_the_action(self, index: int) -> None:
        self.action.setText(self._kind.action if self._opens(index) else "Save this copy as…")

    def _show_earlier(self, shown: bool) -> None:
        folders = set()
        for index, copy in enumerate(self._copies):
            self.copies.setRowHidden(index, not shown and copy.path.parent in folders)
            folders.add(copy.path.parent)
        if self.copies.isRowHidden(self.copies.currentRow()):
            self.copies.setCurrentRow(0)

    def _take(self) -> None:
        index = self.copies.currentRow()
        if self._opens(index):
            self.accept()
        elif self._save(self._copies[index]):
            self.reject()

    def _save(self, copy: Copy) -> bool:
        """For a party, a library or a picture. Whatever it goes over is kept in its turn."""
        path = messages.ask_where(self, "Save this copy as", Path(copy.note.file), "All files (*)")
        if path is None:
            return False
        try:
            data = copy.path.read_bytes()
            keep_replaced(path)
            write_atomically(path, data)
        except (OSError, Refusal) as fault:
            messages.tell(self, "The copy was not saved", str(fault))
            return False
        return True
