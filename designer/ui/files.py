"""New, Open and Save, arranged so that no work is lost without the user's say."""

import re
from dataclasses import replace
from functools import cache
from pathlib import Path
from textwrap import shorten

from PySide6.QtCore import QObject, QStandardPaths, Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from designer.content.folders import data_folder
from designer.content.saving import Stamp, stamp_of
from designer.editing.entries import embed, without_unused
from designer.formats import SUFFIX, Opened, open_dungeon, read_file, save_dungeon
from designer.formats.native import recovery
from designer.formats.native.recovery import Copy, recovery_folder
from designer.formats.native.saved_game import SUFFIX as GAME_SUFFIX
from designer.formats.tables.games import MonsterTable
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal
from designer.ui import settings, tracing
from designer.ui.autosave import Autosave, abandoned_copies
from designer.ui.desk import Desk
from designer.ui.dialogs import messages
from designer.ui.dialogs.changed_on_disk import save_checked
from designer.ui.dialogs.monster_table import preview_table
from designer.ui.dialogs.recover import RecoverDialog, dated
from designer.ui.widgets import finish_typing

_RECENT_KEPT = 8
_MOST_REMARKS = 8
_AS_NEW, _UNDER = "Start a new dungeon", "Trace it on this level"
_OPENABLE = (
    f"Dungeons, saved games, maps, pictures and tables (*{SUFFIX} *{GAME_SUFFIX} *.txt *.json "
    f"*.tsv *.csv *.xlsx *.ds *.dd2vtt *.df2vtt *.uvtt *.dungeondraft_map {tracing.PICTURES})"
    ";;All files (*)"
)


def samples() -> list[Path]:
    return sorted(data_folder("sample_dungeons").glob(f"*{SUFFIX}"))


@cache
def sample(path: Path) -> Dungeon:
    return open_dungeon(path)


def recent_files() -> list[Path]:
    return [Path(name) for name in settings.RECENT_FILES.get()]


class Files(QObject):
    noted = Signal(str)
    """News that needs no answer."""
    game_wanted = Signal(Path)
    """The file that was asked for is a saved game."""

    def __init__(self, window: QWidget, desk: Desk) -> None:
        super().__init__(window)
        self._window, self._desk = window, desk
        self.autosave = Autosave(desk)
        self._on_disk: Stamp = ()
        self._folder: Path | None = None
        self._old_stem = ""
        """Of the file that the open dungeon is a recovered copy of."""
        desk.shelf.noted.connect(self.noted)

    def new(self, game: str = "") -> None:
        """For the game that is named, or else that of the open dungeon."""
        if self.may_discard():
            self._show(Dungeon(rules=game or self._desk.dungeon.rules))

    def take(self, dungeon: Dungeon) -> None:
        """One that has just been made. The caller has already asked `may_discard`."""
        self._show(dungeon, unsaved=True)

    def choose_and_open(self) -> None:
        name = QFileDialog.getOpenFileName(
            self._window, "Open", str(self._start_folder()), _OPENABLE
        )[0]
        if name:
            self.open(Path(name))

    def open(self, path: Path) -> bool:
        """The file is read first, so a bad one leaves the open dungeon just as it was."""
        path = path.absolute()
        if path.suffix.lower() == GAME_SUFFIX:
            self.game_wanted.emit(path)
            return False
        try:
            stamp, opened = stamp_of(path), self._read(path)
            if opened.is_picture and (answer := self._ask_where_to_trace(path)) != _AS_NEW:
                return answer == _UNDER and tracing.trace(self._window, self._desk, path)
            if not self.may_discard():
                return False
            if stamp != stamp_of(path):  # The user has just saved over this very file.
                stamp, opened = stamp_of(path), self._read(path)
        except MonsterTable:
            preview_table(self._window, self._desk, path)
            return False
        except Refusal as refusal:
            return self._offer_copy(path, str(refusal))
        is_sample = path in samples()
        self._show(opened.dungeon, path if opened.native and not is_sample else None)
        self._on_disk = stamp
        if not is_sample:
            self.remember(path)
        if not opened.native:
            messages.spare(path)
        if opened.summary or opened.report:
            imported = f"Imported {path.name}. {opened.summary}".strip()
            self.noted.emit("\n•  ".join((imported, *_brief(opened))))
        if opened.is_picture:
            self._desk.lining_up_wanted.emit()
        return True

    def save(self) -> bool:
        path = self._desk.path
        if path is None:
            return self.save_as()
        return save_checked(self._window, path, self._on_disk, self._write, self.save_as)

    def save_as(self) -> bool:
        path = messages.ask_where(
            self._window, "Save as", self.suggested(SUFFIX), f"Dungeons (*{SUFFIX})"
        )
        return path is not None and self._write(path)

    def suggested(self, suffix: str, detail: str = "") -> Path:
        """Where a file made from the open dungeon would go."""
        path = self._desk.path
        stem = path.stem if path else self._old_stem or stem_for(self._desk.dungeon.shown_title)
        return self._start_folder() / f"{stem}{detail}{suffix}"

    def may_discard(self) -> bool:
        """Offer to save any unsaved work. False if the user thinks better of going on."""
        finish_typing()
        if not self._desk.unsaved:
            return True
        title, text = (
            f"Save {self._desk.title}?",
            "It has changes that are not saved.",
        )
        answer = messages.ask(self._window, title, text, "Don’t save", "Cancel", "Save")
        return self.save() if answer == "Save" else answer == "Don’t save"

    def offer_abandoned_work(self) -> bool:
        """After a crash. Says whether a copy was opened; any others wait for the next start."""
        for copy in abandoned_copies():
            text = (
                f"Overfiend stopped before {copy.note.title} was saved. "
                f"There is a copy from {dated(copy)}."
            )
            answer = messages.ask(
                self._window, "Get your work back?", text, "No, thanks", "Recover it"
            )
            recovered = answer == "Recover it" and self._open_copy(copy)
            if answer == "No, thanks" or (recovered and self.autosave.write().result()):
                recovery.mark_settled(copy.path.parent)
            if recovered:
                return True
        return False

    def choose_copy(self) -> None:
        copies = recovery.all_copies(recovery_folder())
        dialog = RecoverDialog(self._window, copies)
        if dialog.exec() and copies:
            self._open_copy(copies[dialog.copies.currentRow()])
        dialog.deleteLater()

    def close(self) -> bool:
        if not self.may_discard():
            return False
        self._show(Dungeon())
        return True

    def remember(self, path: Path) -> None:
        self._folder = path.parent
        names = dict.fromkeys((str(path), *settings.RECENT_FILES.get()))
        settings.RECENT_FILES.set(tuple(names)[:_RECENT_KEPT])

    def _read(self, path: Path) -> Opened:
        """A foreign map comes in for the game in hand. Any import may use the user's monsters."""
        shelf = self._desk.shelf
        shelf.catch_up()
        opened = read_file(path, self._desk.dungeon.rules, shelf.entries)
        if opened.native:
            return opened
        whole = embed(opened.dungeon, opened.dungeon.entries, shelf.pictures, overwrite=True)
        return replace(opened, dungeon=whole)

    def _ask_where_to_trace(self, path: Path) -> str:
        levels = self._desk.dungeon.levels
        if not any(level.chunks for level in levels):
            return _AS_NEW
        text = f"{path.name} is a picture. It can lie under a level, for you to draw over."
        return messages.ask(self._window, "Trace this picture?", text, "Cancel", _AS_NEW, _UNDER)

    def _show(self, dungeon: Dungeon, path: Path | None = None, *, unsaved: bool = False) -> None:
        self.autosave.finish()
        self._old_stem = ""
        self._desk.open(dungeon, path, unsaved=unsaved)

    def _offer_copy(self, path: Path, fault: str) -> bool:
        title = "That file could not be opened"
        copies = (c for c in recovery.all_copies(recovery_folder()) if c.note.file == str(path))
        if copy := next((c for c in copies if c.path.suffix.lower() == SUFFIX), None):
            text = f"{fault}\n\nThere is a recovery copy of it from {dated(copy)}."
            answer = messages.ask(self._window, title, text, "Cancel", "Open the copy")
            return answer == "Open the copy" and self._open_copy(copy)
        messages.tell(self._window, title, fault)
        return False

    def _open_copy(self, copy: Copy) -> bool:
        """It has no file of its own, so Save asks where it should go, and offers the old name."""
        try:
            dungeon = open_dungeon(copy.path)
        except Refusal as refusal:
            messages.tell(self._window, "That copy could not be opened", str(refusal))
            return False
        if not self.may_discard():
            return False
        self._show(dungeon, unsaved=True)
        if copy.note.file:
            self._folder, self._old_stem = Path(copy.note.file).parent, Path(copy.note.file).stem
        self.noted.emit(f"This is your work as it was on {dated(copy)}. Save it to keep it.")
        return True

    def _write(self, path: Path) -> bool:
        finish_typing()
        try:
            save_dungeon(without_unused(self._desk.dungeon), path)
        except Refusal as refusal:
            messages.tell(self._window, "The dungeon was not saved", str(refusal))
            return False
        if self._desk.path is None:  # What was said of the sample or the copy no longer holds.
            self.noted.emit("")
        self._on_disk = stamp_of(path)
        self._desk.mark_saved(path.absolute())
        self.remember(path.absolute())
        return True

    def _start_folder(self) -> Path:
        documents = Path(
            QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
        )
        folders = (self._folder, *(path.parent for path in recent_files()[:1]), documents)
        return next((folder for folder in folders if folder and folder.is_dir()), Path.home())


def _brief(opened: Opened) -> tuple[str, ...]:
    """A long report is run together, or it would push the map off the screen."""
    first, rest = opened.report[:_MOST_REMARKS], opened.report[_MOST_REMARKS:]
    return (*first, shorten(" ".join(rest), 600, placeholder=" … and more.")) if rest else first


def stem_for(title: str) -> str:
    """One that every system allows. Windows keeps some words for devices, whatever the ending."""
    stem = re.sub(r'[\x00-\x1f<>:"/\\|?*]', "", title)[:80].strip(" .")
    device = re.match(r"(CON|PRN|AUX|NUL|(COM|LPT)[0-9¹²³]) *(\.|$)", stem, re.IGNORECASE)
    return f"Dungeon {stem}".strip() if device or not stem else stem
