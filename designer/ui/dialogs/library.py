"""The library editor: the user's own monsters, traps, items, heroes and henchmen."""

import secrets
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QWidget

from designer.drawing.figures.appearance import chosen_icon
from designer.drawing.figures.pictures import item_icon
from designer.editing.entries import (
    in_rulebook,
    key_of,
    outdated_copies,
    pass_on_change,
    update_entry,
    version_in,
)
from designer.formats.native.library_file import read_library, save_library
from designer.formats.native.own_library import SUFFIX, Clash, shelf_of
from designer.model.entries import Entry, Role
from designer.model.errors import Refusal
from designer.model.limits import MAX_NAME
from designer.text import counted
from designer.ui.design.variant_list import VariantList
from designer.ui.desk import Desk
from designer.ui.dialogs import messages
from designer.ui.dialogs.changed_on_disk import KEEP_BOTH, OVERWRITE, ask_about_change
from designer.ui.dialogs.monster_table import import_table
from designer.ui.figures.editor import figure_slot
from designer.ui.figures.outfit import Outfit, Sitter
from designer.ui.inspector.fields import shown_fields, slot_for
from designer.ui.inspector.form import Form
from designer.ui.inspector.outdated import outdated_note
from designer.ui.inspector.pictures import read_illustration
from designer.ui.inspector.slots import Section, resolved
from designer.ui.inspector.stat_slots import stat_slots
from designer.ui.naming import whose
from designer.ui.tools.tool import Variant
from designer.ui.widgets import Segmented, button, column, label, row, rule, scrolling, surface

_ROLES: dict[Role, str] = {
    "monster": "Monsters",
    "trap": "Traps",
    "item": "Items",
    "hero": "Heroes",
    "henchman": "Henchmen",
}
_KINDS = f"Overfiend libraries (*{SUFFIX});;All files (*)"


class LibraryDialog(QDialog):
    """Every change is kept at once, and passed on to the open dungeon as an undoable edit."""

    def __init__(self, parent: QWidget, desk: Desk, role: Role = "monster") -> None:
        super().__init__(parent)
        self.setWindowTitle("Library")
        self._desk, self._role = desk, role
        self._listed: tuple[Entry, ...] = ()
        desk.shelf.catch_up()
        self._roles = [each for each in _ROLES if desk.library.of(each)]
        self.roles = Segmented([(_ROLES[each], "") for each in self._roles])
        self.roles.show_choice(self._roles.index(role))
        self.entries, self.form = VariantList(), Form()
        self.entries.setAccessibleName("Library entries")
        self._note = label(tone="small", wrap=True)
        self.clone = button("Clone", self.clone_entry, "mdi6.content-copy")
        self.delete = button("Delete", self._delete, "mdi6.trash-can-outline")
        left = surface("clear", column(self.entries, margins=(12, 12, 8, 8)))
        left.setFixedWidth(300)
        head = row(self._note, self.clone, self.delete, margins=(16, 16, 16, 12))
        head.setStretchFactor(self._note, 1)
        self._offer_text = label(wrap=True)
        self.update_copy = button("Update this dungeon’s copy", self._update_copy)
        self.adopt = button("Add to my library", self._adopt)
        answers = row(self.update_copy, self.adopt, None)
        self._offer = surface("wash", column(self._offer_text, answers, margins=(16, 10, 16, 10)))
        self.page = scrolling(self.form)
        right = column(head, rule(), self._offer, self.page, gap=0)
        files = (
            button("Import…", self._import, "mdi6.import"),
            button("Monster table…", self._import_table, "mdi6.table-arrow-left"),
            button("Share mine…", self._share, "mdi6.export"),
        )
        foot = row(
            *files, None, button("Done", self.accept, tone="primary"), margins=(16, 12, 16, 12)
        )
        top, middle = (
            row(self.roles, margins=(12, 12, 12, 12)),
            row(left, rule(upright=True), right, gap=0),
        )
        self.setLayout(column(top, rule(), middle, rule(), foot, gap=0))
        self.resize(760, 640)
        self.roles.chosen.connect(self._show_role)
        self.entries.currentRowChanged.connect(self._show_entry)
        self._list()
        desk.shelf.changed.connect(self._list_again, Qt.ConnectionType.QueuedConnection)

    @property
    def entry(self) -> Entry:
        entry: Entry = self.entries.variants[self.entries.currentRow()].value
        return entry

    def show_id(self, entry_id: str) -> None:
        self._list(entry_id)

    def clone_entry(self) -> None:
        name = f"My {self.entry.name}"[:MAX_NAME]
        clone = self.entry.but(id=_new_id(), name=name, ours=False, ours_in=())
        if clone.role == "item":
            clone = clone.but(icon=item_icon(self.entry))
        self._attempt("The copy could not be kept", partial(self._add, clone))
        self.form.start_typing("name")

    def new_item(self) -> None:
        """An item with no powers yet, and the keyboard in its name."""
        rules = self._desk.catalogue.rules.id
        item = Entry(rules=rules, role="item", id=_new_id(), name="New item")
        self._attempt("The item could not be kept", partial(self._add, item))
        self.form.start_typing("name")

    def _in_library(self, entry: Entry) -> bool:
        return version_in(self._desk.shelf.entries, entry) is not None

    def _list_again(self) -> None:
        """For a change that was made in another window."""
        if self.isVisible() and self._listed != self._desk.shelf.entries:
            self._list(self.entry.id)

    def _show_role(self, index: int) -> None:
        self._role = self._roles[index]
        self._list()
        self.page.verticalScrollBar().setValue(0)

    def _list(self, wanted: str = "") -> None:
        """The library's own version of each entry is shown, and never the dungeon's copy."""
        desk = self._desk
        mine = {key_of(entry): entry for entry in desk.shelf.entries if not in_rulebook(entry)}
        entries = [mine.get(key_of(entry), entry) for entry in desk.library.of(self._role)]
        self._listed = desk.shelf.entries
        entries.sort(key=in_rulebook)
        tags = {key_of(e): "This dungeon’s" for e in desk.dungeon.entries if not in_rulebook(e)}
        tags |= dict.fromkeys(mine, "Mine")
        tags |= {key_of(e): "Mine · differs here" for e in outdated_copies(desk.dungeon, entries)}
        variants = [Variant.of(entry, desk, tags.get(key_of(entry), "")) for entry in entries]
        with QSignalBlocker(self.entries):
            self.entries.show_variants(variants)
            self.entries.setCurrentRow(
                next((i for i, e in enumerate(entries) if e.id == wanted), 0)
            )
        self._show_entry()

    def _show_entry(self) -> None:
        entry, own = self.entry, not in_rulebook(self.entry)
        stats = self._desk.catalogue.entry_stats(entry)
        if entry.role == "item":
            entry = entry.but(icon=item_icon(entry))
        about, numbers = Section("", []), Section("Stats", [])
        for name, info in shown_fields([entry]):
            if name == "figure":
                about.slots.append(figure_slot(Sitter.of(entry, self._desk.pictures), self._dress))
            elif name != "size" or entry.role == "monster":
                about.slots.append(slot_for(name, info, [entry], partial(self._set_field, name)))
        numbers.slots = stat_slots(self._desk.catalogue.rules, "stats", [stats], self._set_stat)
        prose = Section("", [about.slots.pop()])
        self.form.show_sections([about, numbers, prose], entry.id)
        self.form.setEnabled(own)
        mine = own and self._in_library(entry)
        self.delete.setEnabled(mine)
        self.adopt.setVisible(own and not mine)
        self.update_copy.setVisible(mine)
        offer = ""
        if mine:
            self._note.setText("Yours. Changes are kept as you make them.")
            offer = outdated_note(self._desk.dungeon, entry)
        elif own:
            self._note.setText("Changes are made to this dungeon alone.")
            offer = "It came with this dungeon, and is not in your library."
        else:
            source = whose(entry, self._desk.catalogue) or "From the rulebook"
            self._note.setText(f"{source}. Clone it to make your own.")
        self._offer_text.setText(offer)
        self._offer.setVisible(bool(offer))

    def _set_field(self, name: str, value: Any) -> None:
        pictures: Mapping[str, bytes] = {}
        if name == "picture":
            value, png = read_illustration(value)
            pictures = {value: png} if png else {}
        self._change(self.entry.but(**{name: value}), pictures)

    def _dress(self, outfit: Outfit) -> None:
        entry = self.entry
        icon = outfit.icon if chosen_icon(entry) else entry.icon
        self._change(entry.but(**outfit.fields, icon=icon), outfit.pictures)

    def _set_stat(self, name: str, value: Any) -> None:
        stats = self._desk.catalogue.entry_stats(self.entry)
        stats = stats.but(**{name: resolved(value, getattr(stats, name))})
        self._change(self.entry.but(stats=stats.model_dump(mode="json")))

    def _add(self, entry: Entry) -> None:
        self._desk.shelf.keep([entry], self._desk.pictures)
        self._list(entry.id)

    def _change(self, after: Entry, pictures: Mapping[str, bytes] | None = None) -> None:
        desk, before = self._desk, self.entry
        pictures = {**desk.pictures, **(pictures or {})}
        if self._in_library(before):
            try:
                desk.shelf.change(before, after, pictures)
            except Clash:
                answer = ask_about_change(self, before.name)
                if answer == KEEP_BOTH:
                    desk.shelf.keep([after := after.but(id=_new_id())], pictures)
                if answer != OVERWRITE:
                    self._list(after.id)
                    return
                desk.shelf.change(before, after, pictures, overwrite=True)
        desk.commit(
            f"Change {after.role}", lambda d: pass_on_change(d, before, after, pictures), after.id
        )
        self._list(after.id)

    def _adopt(self) -> None:
        self._attempt("It could not be added", partial(self._add, self.entry))

    def _update_copy(self) -> None:
        entry, pictures = self.entry, self._desk.shelf.pictures
        self._desk.edit(f"Update {entry.role}", lambda d: update_entry(d, entry, pictures))
        self._list(entry.id)

    def _delete(self) -> None:
        entry = self.entry
        text = "Dungeons that use it keep their own copy."
        if messages.ask(self, f"Delete {entry.name}?", text, "Delete", "Keep it") == "Delete":
            copy = version_in(self._desk.dungeon.entries, entry)
            self._attempt("It could not be deleted", partial(self._desk.forget, copy or entry))
            self._list()

    def _import(self) -> None:
        def take(path: Path) -> None:
            shelf = read_library(path)
            self._desk.shelf.catch_up()
            held = {key_of(entry): entry for entry in self._desk.shelf.entries}
            # One that would replace the user's own, or a rulebook's, comes in beside it.
            kept = [
                e.but(id=_new_id()) if key_of(e) in held or in_rulebook(e) else e
                for e in shelf.entries
                if held.get(key_of(e)) != e
            ]
            self._desk.shelf.keep(kept, shelf.pictures)
            self._list(kept[0].id if kept else "")
            had = len(shelf.entries) - len(kept)
            messages.tell(
                self,
                f"{counted(len(kept), 'new kind')} added",
                f"You had {had} of them already." if had else "They are in your library now.",
            )

        if name := QFileDialog.getOpenFileName(self, "Import a library", "", _KINDS)[0]:
            self._attempt("That library could not be imported", partial(take, Path(name)))

    def _import_table(self) -> None:
        if entries := import_table(self, self._desk):
            self._role = "monster"
            self.roles.show_choice(self._roles.index(self._role))
            self._list(entries[0].id)

    def _share(self) -> None:
        """The whole library, whichever game each entry is for."""
        own = self._desk.shelf
        own.catch_up()
        if not own.entries:
            messages.tell(self, "Nothing to share yet", "Clone something and make it yours first.")
        elif path := messages.ask_where(
            self, "Share my library", Path(f"My monsters{SUFFIX}"), _KINDS
        ):
            shelf = shelf_of(own.entries, own.pictures)
            self._attempt("The library could not be saved", partial(save_library, shelf, path))

    def _attempt(self, failure: str, action: Callable[[], object]) -> None:
        try:
            action()
        except Refusal as refusal:
            messages.tell(self, failure, str(refusal))


def _new_id() -> str:
    return f"own-{secrets.token_hex(5)}"
