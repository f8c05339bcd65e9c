"""Saving a game or its log, and resuming a game."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from designer.content.saving import write_atomically
from designer.formats.native.recovery import Copy, mark_settled
from designer.formats.native.saved_game import SUFFIX, open_game, save_game
from designer.model.errors import Refusal
from designer.ui.dialogs import messages
from designer.ui.dialogs.recover import GAMES, RecoverDialog, described
from designer.ui.files import Files
from designer.ui.play.autosave import abandoned_games, kept_games
from designer.ui.play.view import PlayView

_GAMES = f"Saved games (*{SUFFIX})"


class SaveAndResume:
    def __init__(self, play: PlayView, files: Files, show_play: Callable[[bool], None]) -> None:
        """`show_play` is told whether the game must open in the players' view."""
        self._play, self._files, self._show_play = play, files, show_play

    def save_game(self) -> None:
        record = self._play.live_game.record
        if record and self._write("game", SUFFIX, _GAMES, lambda path: save_game(record, path)):
            self._play.lifecycle.mark_saved()

    def save_log(self) -> None:
        """As it is shown, so the party's view saves only what the party knows."""
        log = self._play.log
        self._write(
            "log", ".txt", "Text (*.txt)", lambda path: write_atomically(path, log.text.encode())
        )

    def choose_game(self) -> None:
        folder = str(self._files.suggested(SUFFIX).parent)
        name, _ = QFileDialog.getOpenFileName(self._play, "Resume a saved game", folder, _GAMES)
        if name:
            self.resume(Path(name))

    def choose_recent_game(self) -> None:
        if self._play.live_game.running:
            self._play.live_game.stop()
        self._play.lifecycle.autosave.secure()
        copies = kept_games()
        dialog = RecoverDialog(self._play.window(), copies, GAMES)
        if dialog.exec():
            self._resume_copy(copies[dialog.copies.currentRow()])
        dialog.deleteLater()

    def offer_abandoned_game(self) -> None:
        """After a crash. Once one is resumed, any others wait for the next start."""
        for copy in abandoned_games():
            text = (
                f"Overfiend stopped before a game was finished and kept.\n\n{copy.note.title}\n"
                f"{described(copy)}\n\nYou can also find it later, in the Play menu."
            )
            answer = messages.ask(
                self._play.window(), "Carry on with your game?", text, "Not now", "Resume it"
            )
            if answer == "Not now":
                mark_settled(copy.path.parent)
            elif answer and self._resume_copy(copy):
                return

    def resume(self, path: Path) -> None:
        if self._seat(path):
            self._play.lifecycle.mark_saved()
            self._files.remember(path)

    def _resume_copy(self, copy: Copy) -> bool:
        """Play goes on in a new folder of copies, so going back to an early one loses no other."""
        if not self._seat(copy.path):
            return False
        if copy not in abandoned_games():
            self._play.lifecycle.mark_saved()
        elif self._play.lifecycle.autosave.secure():
            mark_settled(copy.path.parent)
        return True

    def _seat(self, path: Path) -> bool:
        lifecycle = self._play.lifecycle
        try:
            record, remark = open_game(path)
        except Refusal as refusal:
            messages.tell(self._play, "That game could not be resumed", str(refusal))
            return False
        if not lifecycle.may_drop("Resume that game?", "Resume it"):
            return False
        self._show_play(record.for_players)
        lifecycle.seat(record, halted=True)
        self._files.noted.emit(remark)
        return True

    def _write(self, what: str, suffix: str, kinds: str, write: Callable[[Path], None]) -> bool:
        if self._play.live_game.running:
            self._play.live_game.stop()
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
