"""The dungeon that is open, and what the user is doing with it. Every view follows this."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import ValidationError
from PySide6.QtCore import QObject, QSignalBlocker, Signal

from designer.content.library import Library
from designer.drawing.look import Look
from designer.editing.clip import Motion
from designer.editing.entries import embed, without_unused
from designer.editing.history import History, Step
from designer.editing.reshaping.moving import move_rooms
from designer.editing.reshaping.rejoining import NoWay
from designer.editing.selection import Selection
from designer.editing.writing.references import Targets, following
from designer.model.dungeon import Dungeon
from designer.model.entries import Entry
from designer.model.errors import Refusal, first_fault
from designer.model.level import Level
from designer.model.things import Thing
from designer.rulebook.catalogue import Catalogue
from designer.ui.user_library import UserLibrary

Edit = Callable[[Dungeon], Dungeon | tuple[Dungeon, Selection]]
Reshaping = Callable[[Dungeon], tuple[Dungeon, Selection]]
_Start = tuple[Dungeon, Selection, Motion]


@dataclass
class _Batch:
    """Edits that are being gathered into one."""

    dungeon: Dungeon
    name: str = ""
    chosen: Selection | None = None
    refusals: list[str] = field(default_factory=list)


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
    handout_wanted = Signal(int)
    """The id of a handout that is to be opened for editing."""
    targets_wanted = Signal(object)
    """A `Targeting`: things or places are to be picked on the map for an event."""
    typing_wanted = Signal()
    """The selection's first text field should take the keyboard."""

    path: Path | None
    selection: Selection
    _saved: Dungeon | None
    _level_id: int
    _targets: Targets
    _moves: tuple[_Start, Dungeon, Selection] | None

    def __init__(self) -> None:
        super().__init__()
        self.shelf = UserLibrary()
        self._batch: _Batch | None = None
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
    def targets(self) -> Targets:
        if self._targets.dungeon is not self.dungeon:
            self._targets = Targets(self.dungeon)
        return self._targets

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
            if self._batch:
                self._batch.refusals.append(str(refusal))
            return False
        return True

    def commit(self, name: str, edit: Edit, run: object = None) -> None:
        """As `edit`, for a caller that shows the `Refusal` itself."""
        before = self._batch.dungeon if self._batch else self.dungeon
        try:
            result = edit(before)
        except ValidationError as error:
            raise Refusal(" ".join(first_fault(error)).strip().capitalize() + ".") from None
        after, selection = result if isinstance(result, tuple) else (result, None)
        after = following(before, after)
        if self._batch:
            self._batch.dungeon, self._batch.name, self._batch.chosen = after, name, selection
        elif after is not before and after != before:
            self.history.commit(Step(after, name, self._level_id, run))
            self._follow(before, self._level_id, selection)
        elif selection is not None:
            self.select(selection)

    def together(
        self,
        first: Callable[[], None],
        others: Sequence[Callable[[], None]],
        mend: Callable[[Dungeon], Dungeon],
    ) -> list[str]:
        """Make the edits of some actions as one, and return the refusals of the `others`.

        All of them see the desk as it was. Only the first may select or speak, and unless it
        makes an edit, none is made.
        """
        self._batch = batch = _Batch(self.dungeon)
        try:
            first()
            name, chosen, drawn, kept = batch.name, batch.chosen, batch.dungeon, self.selection
            batch.refusals.clear()
            with QSignalBlocker(self):
                for other in others:
                    other()
            self.selection = kept
        finally:
            self._batch = None

        def edit(_: Dungeon) -> Dungeon | tuple[Dungeon, Selection]:
            after, level_id = mend(batch.dungeon), self._level_id
            if chosen is None:
                return after
            return after, chosen.surviving(drawn.level(level_id), after.level(level_id))

        return batch.refusals if name and self.edit(name, edit) else []

    def move(
        self, name: str, motion: Motion, *, joined: bool = True, edit: Reshaping | None = None
    ) -> None:
        """Shift, turn or flip the selection. Unless `joined`, its corridors stay behind.

        `edit` is for a caller that has already worked out `moving`.
        """
        start, ways_in = self._moved_from(motion), self.selection.ways_in(self.level)
        if self.reshape(name, edit or self.moving(motion, joined=joined)):
            self._moves = (start, self.dungeon, self.selection) if joined else None
            if not joined and self.selection.ways_in(self.level) < ways_in:
                self.remarked.emit("Its corridors stayed behind. Press C to join it up again.")

    def moving(self, motion: Motion, *, joined: bool = True) -> Reshaping:
        """Moves in a row are worked out as one, so that a room that comes back is as it was."""
        level_id, now = self._level_id, (self.dungeon, self.selection, motion)
        dungeon, selection, whole = self._moved_from(motion) if joined else now
        if whole == Motion():
            return lambda _: (dungeon, selection)
        return lambda _: move_rooms(dungeon, level_id, selection, whole, joined=joined)

    def reshape(self, name: str, edit: Reshaping) -> bool:
        """As `edit`, for one that a corridor may be unable to follow."""
        try:
            self.commit(name, edit)
        except Refusal as refusal:
            advice = " Drag with Shift to leave corridors behind." * isinstance(refusal, NoWay)
            self.refused.emit(f"{refusal}{advice}")
            return False
        return True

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
        self.history, self.path, self._moves = History(dungeon), path, None
        self._targets = Targets(dungeon)
        self._saved = None if unsaved else dungeon
        self._level_id, self.selection, self.look = (
            dungeon.levels[0].id,
            Selection(),
            Look.of(dungeon),
        )

    def _moved_from(self, motion: Motion) -> _Start:
        """What this run of moves began with, and all that it comes to with one more."""
        if self._moves and self.selection.squares:
            (dungeon, selection, so_far), moved, chosen = self._moves
            if moved is self.dungeon and chosen is self.selection:
                return dungeon, selection, so_far.then(motion)
        return self.dungeon, self.selection, motion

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
