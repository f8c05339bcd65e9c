"""Saving a game or its log, and resuming a game."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from designer.content.folders import user_folder
from designer.content.saving import write_atomically
from designer.formats.saved_game import SUFFIX, open_game, save_game
from designer.model.errors import Refusal
from designer.ui.dialogs import messages
from designer.ui.files import Files
from designer.ui.play.view import PlayView

_GAMES = f"Saved games (*{SUFFIX})"


def unfinished() -> Path:
    return user_folder() / f"unfinished{SUFFIX}"


class Papers:
    def __init__(self, play: PlayView, files: Files, show_play: Callable[[], None]) -> None:
        self._play, self._files, self._show_play = play, files, show_play

    def save_game(self) -> None:
        record = self._play.sitting.record
        if record and self._write("game", SUFFIX, _GAMES, lambda path: save_game(record, path)):
            self._play.host.mark_saved()

    def save_log(self) -> None:
        """As it is shown, so the party's view saves only what the party knows."""
        log = self._play.log
        self._write(
            "log", ".txt", "Text (*.txt)", lambda path: write_atomically(path, log.text.encode())
        )

    def put_by(self) -> None:
        """On quitting, a delve that is under way, or its result, is kept without a question."""
        record, host = self._play.sitting.record, self._play.host
        if record and (host.unsaved or host.unkept) and not record.delve.room:
            try:
                save_game(record, unfinished())
            except Refusal as refusal:
                messages.tell(self._play, "The game in progress could not be kept", str(refusal))

    def choose_game(self) -> None:
        folder = str(self._files.suggested(SUFFIX).parent)
        if name := QFileDialog.getOpenFileName(self._play, "Resume a game", folder, _GAMES)[0]:
            self.resume(Path(name))

    def resume(self, path: Path) -> None:
        host = self._play.host
        try:
            record, remark = open_game(path)
        except Refusal as refusal:
            messages.tell(self._play, "That game could not be resumed", str(refusal))
            return
        if host.may_drop(f"Resume {path.name}?", "Resume it"):
            self._show_play()
            host.seat(record, halted=True)
            host.mark_saved()
            if path != unfinished():
                self._files.remember(path)
            self._files.noted.emit(remark or "")

    def _write(self, what: str, suffix: str, kinds: str, write: Callable[[Path], None]) -> bool:
        if self._play.sitting.running:
            self._play.sitting.stop()
        suggested = self._files.suggested(suffix, f" {what}")
        path = messages.ask_where(self._play, f"Save the {what}", suggested, kinds)
        if path is None:
            return False
        try:
            write(path)
        except Refusal as refusal:
            messages.tell(self._play, f"The {what} was not saved", str(refusal))
            return False
        if suffix == SUFFIX:
            self._files.remember(path)
        self._play.hinted.emit("Saved", f"The {what} is in {path.name}")
        return True
