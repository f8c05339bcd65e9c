"""The dungeon that is open, and what the user is doing with it. Every view follows this."""

from collections.abc import Callable
from pathlib import Path

from pydantic import ValidationError
from PySide6.QtCore import QObject, Signal

from designer.content.library import Library
from designer.drawing.look import Look
from designer.editing import arranging
from designer.editing.clip import Motion
from designer.editing.entries import embed, without_unused
from designer.editing.history import History, Step
from designer.editing.selection import Selection
from designer.model.dungeon import Dungeon
from designer.model.entries import Entry
from designer.model.errors import Refusal, first_fault
from designer.model.level import Level
from designer.model.things import Thing
from designer.rulebook.catalogue import Catalogue
from designer.ui.user_library import UserLibrary

Edit = Callable[[Dungeon], Dungeon | tuple[Dungeon, Selection]]


class Desk(QObject):
    changed = Signal(object, object)
    """The dungeon before and after an edit, an undo or a redo."""
    opened = Signal()
    level_changed = Signal()
    selected = Signal()
    filed = Signal()
    """The file, or whether there is unsaved work, may be different."""
    refused = Signal(str)
    remarked = Signal(str)
    """Something that the user should know about an edit that did happen."""
    sought = Signal(object)
    """A box of the current level that should be brought into view."""
    lining_up_wanted = Signal()
    """The backdrop's grid is to be matched to ours."""
    typing_wanted = Signal()
    """The selection's first text field should take the keyboard."""

    path: Path | None
    selection: Selection
    _saved: Dungeon | None
    _level_id: int

    def __init__(self) -> None:
        super().__init__()
        self.shelf = UserLibrary()
        self._start(Dungeon(), None, unsaved=False)

    @property
    def dungeon(self) -> Dungeon:
        return self.history.dungeon

    @property
    def level(self) -> Level:
        return self.dungeon.level(self._level_id)

    @property
    def title(self) -> str:
        return self.dungeon.title.strip() or (
            self.path.stem if self.path else self.dungeon.shown_title
        )

    @property
    def unsaved(self) -> bool:
        return self.dungeon is not self._saved

    @property
    def catalogue(self) -> Catalogue:
        return self.look.catalogue

    @property
    def library(self) -> Library:
        """Everything that can be placed. The dungeon's copy of an entry wins over the user's."""
        rules = self.catalogue.rules
        own = (e for e in (*self.shelf.entries, *self.dungeon.entries) if e.rules == rules.id)
        return Library([*rules.library, *own])

    @property
    def pictures(self) -> dict[str, bytes]:
        return {**self.shelf.pictures, **self.dungeon.pictures}

    @property
    def things(self) -> list[Thing]:
        """Those that are selected."""
        return self.selection.things(self.level)

    def open(self, dungeon: Dungeon, path: Path | None = None, *, unsaved: bool = False) -> None:
        self._start(dungeon, path, unsaved=unsaved)
        self.opened.emit()
        self.level_changed.emit()
        self.selected.emit()
        self.filed.emit()

    def mark_saved(self, path: Path) -> None:
        self.path, self._saved = path, self.dungeon
        self.history.end_run()
        self.filed.emit()

    def edit(self, name: str, edit: Edit) -> bool:
        """Make one undoable change, or else tell the user why not."""
        try:
            self.commit(name, edit)
        except Refusal as refusal:
            self.refused.emit(str(refusal))
            return False
        return True

    def commit(self, name: str, edit: Edit, run: object = None) -> None:
        """As `edit`, for a caller that shows the `Refusal` itself."""
        before = self.dungeon
        try:
            result = edit(before)
        except ValidationError as error:
            raise Refusal(" ".join(first_fault(error)).strip().capitalize() + ".") from None
        after, selection = result if isinstance(result, tuple) else (result, None)
        if after is not before and after != before:
            self.history.commit(Step(after, name, self._level_id, run))
            self._follow(before, self._level_id, selection)
        elif selection is not None:
            self.select(selection)

    def move(self, name: str, motion: Motion) -> None:
        """Shift, turn or flip the selection."""
        level, selection = self.level, self.selection
        ways_in = selection.ways_in(level)
        moved = self.edit(
            name, lambda dungeon: arranging.move(dungeon, level.id, selection, motion)
        )
        if moved and self.selection.ways_in(self.level) < ways_in:
            self.remarked.emit("Its corridors stayed behind. Press C to join it up again.")

    def undo(self) -> None:
        before = self.dungeon
        if step := self.history.undo():
            self._follow(before, step.level)

    def redo(self) -> None:
        before = self.dungeon
        if step := self.history.redo():
            self._follow(before, step.level)

    def using(self, dungeon: Dungeon, *entries: Entry) -> Dungeon:
        """The dungeon, carrying any of these entries that do not come with the game."""
        built_in = self.catalogue.rules.library
        own = [entry for entry in entries if built_in.get(entry.role, entry.id) != entry]
        return embed(dungeon, own, self.shelf.pictures)

    def forget(self, entry: Entry) -> None:
        """Take one of the user's entries out of their library, and out of the dungeon if unused."""
        self.shelf.forget(entry)
        if entry in self.dungeon.entries and entry not in without_unused(self.dungeon).entries:
            self.commit("Delete from the library", without_unused)

    def select(self, selection: Selection) -> None:
        if selection != self.selection:
            self.selection = selection
            self.history.end_run()
            self.selected.emit()

    def show_level(self, level_id: int) -> None:
        if level_id != self._level_id:
            self._level_id, self.selection = level_id, Selection()
            self.level_changed.emit()
            self.selected.emit()

    def go_to(self, level_id: int, thing: Thing) -> None:
        self.show_level(level_id)
        self.select(Selection.of(self.level, thing))
        self.sought.emit(thing.box)

    def _start(self, dungeon: Dungeon, path: Path | None, *, unsaved: bool) -> None:
        self.history, self.path = History(dungeon), path
        self._saved = None if unsaved else dungeon
        self._level_id, self.selection, self.look = (
            dungeon.levels[0].id,
            Selection(),
            Look.of(dungeon),
        )

    def _follow(self, before: Dungeon, level_id: int, selection: Selection | None = None) -> None:
        after, old_level = self.dungeon, before.level(self._level_id)
        if not after.has_level(level_id):
            index = min(before.level_number(self._level_id), len(after.levels)) - 1
            level_id = after.levels[index].id
        moved, self._level_id = level_id != self._level_id, level_id
        if selection is None:
            selection = Selection() if moved else self.selection.surviving(old_level, self.level)
        reselected, self.selection = selection != self.selection, selection
        if any(
            getattr(before, n) != getattr(after, n)
            for n in ("rules", "theme", "grid", "entries", "pictures")
        ):
            self.look = Look.of(after)
        self.changed.emit(before, after)
        if moved:
            self.level_changed.emit()
        if reselected:
            self.selected.emit()
        self.filed.emit()
