"""The top of the inn: its name, the saved parties, and what can be done with a whole party."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QComboBox, QFileDialog, QFrame, QLineEdit, QMenu

from designer.formats.native.party_file import SUFFIX, read_party, save_party
from designer.model.errors import BadFile, Refusal
from designer.model.party import Party
from designer.rulesets import rulebook
from designer.ui.dialogs import messages
from designer.ui.dialogs.one_line import OneLine
from designer.ui.inn.chronicle import show_chronicle
from designer.ui.inn.parties import file_name
from designer.ui.inn.visit import FIRST_NAME, Visit
from designer.ui.widgets import button, label, row

_KINDS = f"Overfiend parties (*{SUFFIX});;All files (*)"


class Signboard(QFrame):
    def __init__(self, visit: Visit) -> None:
        super().__init__()
        self._visit = visit
        self._listed: list[Party] = []
        self.setProperty("surface", "window")
        self.names = QComboBox()
        self.names.setAccessibleName("Party")
        self.names.setFixedWidth(260)
        self.names.activated.connect(self._open)
        self.menu = QMenu(self)
        self.menu.addAction("Make a copy", partial(visit.attempt, self._copy))
        self.menu.addAction("Import a party…", self._import)
        self.menu.addAction("Export this party…", self._export)
        self.menu.addSeparator()
        self._deleter = self.menu.addAction("Delete this party…", self._delete)
        more = button("More", icon="mdi6.dots-horizontal")
        more.setMenu(self.menu)
        self.undo = button("Undo", partial(visit.attempt, visit.undo), "mdi6.undo")
        self.undo.setShortcut("Ctrl+Z")
        parts = (
            label(visit.inn.name, "brand"),
            None,
            label("Party", "muted"),
            self.names,
            button("Chronicle", partial(show_chronicle, self, visit), "mdi6.book-open-variant"),
            button("Rename", self._rename, "mdi6.pencil-outline"),
            button("New party", self._found, "mdi6.plus"),
            more,
            12,
            self.undo,
        )
        self.setLayout(row(*parts, margins=(18, 10, 16, 10)))
        visit.changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        visit, party = self._visit, self._visit.party
        saved = visit.parties.of(party.rules)
        self._listed = saved if visit.is_saved else [party, *saved]
        names = [each.name for each in self._listed]
        self.names.clear()
        self.names.addItems(names)
        self.names.setCurrentText(party.name)
        self._deleter.setEnabled(visit.is_saved)
        self.undo.setEnabled(visit.can_undo)

    def _open(self, index: int) -> None:
        self._visit.open(self._listed[index])
        self._visit.said.emit("", False)
        self._visit.catch_up()

    def _rename(self) -> None:
        OneLine(
            self, "Rename the party", QLineEdit(self._visit.party.name), self._visit.rename
        ).ask()

    def _found(self) -> None:
        name = self._visit.parties.unused_name(self._visit.party.rules, FIRST_NAME)
        OneLine(self, "Name the new party", QLineEdit(name), self._visit.found).ask()

    def _copy(self) -> None:
        self._visit.add(self._visit.party)
        self._visit.said.emit(f"This is the copy: {self._visit.party.name}.", False)

    def _delete(self) -> None:
        visit = self._visit
        text = f"Its file goes to {visit.parties.bin}, and can be imported from there."
        if messages.ask(self, f"Delete {visit.party.name}?", text, "Delete", "Keep it") == "Delete":
            visit.attempt(visit.delete)

    def _import(self) -> None:
        visit = self._visit
        if not (name := QFileDialog.getOpenFileName(self, "Import a party", "", _KINDS)[0]):
            return
        try:
            party = read_party(name)
            if party.rules != visit.party.rules:
                theirs, ours = rulebook(party.rules).name, visit.inn.catalogue.rules.name
                raise BadFile(name, f"it is a party for {theirs}, and this dungeon is for {ours}")
            visit.add(party)
        except Refusal as refusal:
            messages.tell(self, "That party could not be imported", str(refusal))
        else:
            visit.said.emit(f"Imported as {visit.party.name}.", False)

    def _export(self) -> None:
        party = self._visit.party
        if path := messages.ask_where(
            self, "Export the party", Path(file_name(party.name)), _KINDS
        ):
            try:
                save_party(party, path)
            except Refusal as refusal:
                messages.tell(self, "The party could not be exported", str(refusal))
            else:
                self._visit.said.emit(f"Exported to {path.name}.", False)
