"""Recovery copies of the game in progress, and finding them again."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from designer.content.folders import user_folder
from designer.engine.record import Record
from designer.formats.native.recovery import Copy, Note, all_copies, recovery_folder
from designer.formats.native.saved_game import SUFFIX, game_bytes
from designer.text import listed
from designer.ui.autosave import LONGEST_WAIT_MS, PAUSE_MS, Copier, abandoned_copies

_BY_HAND_MS = 800, 2000
"""The pause and the longest wait. Dice that have been picked up cannot be typed again."""


def kept_games() -> list[Copy]:
    """Every copy of every game, newest first."""
    copies = [copy for root in _roots() for copy in all_copies(root)]
    # The first release kept one game, here.
    with suppress(OSError):
        path = user_folder() / f"unfinished{SUFFIX}"
        when = datetime.fromtimestamp(path.stat().st_mtime)
        copies.append(Copy(path, when, Note(title="Unfinished game", unsaved=False)))
    return _newest_first(copies)


def abandoned_games() -> list[Copy]:
    return _newest_first([copy for root in _roots() for copy in abandoned_copies(root)])


class GameAutosave(Copier):
    def __init__(self) -> None:
        super().__init__(*_roots())
        self._record: Record[Any] | None = None
        self._unsaved = False

    def start(self, record: Record[Any] | None, is_test: bool) -> None:
        """Turn to another game, or to none, after a last copy of this one."""
        if record is not self._record:
            self.finish()
            delves, tests = _roots()
            self._start_afresh(tests if is_test else delves)
            self._record, self._unsaved = record, False

    def update(self, unsaved: bool, by_hand: bool) -> None:
        """After anything that may have changed the game."""
        if record := self._record:
            self._unsaved = unsaved
            self._pause_ms, self._longest_ms = (
                _BY_HAND_MS if by_hand else (PAUSE_MS, LONGEST_WAIT_MS)
            )
            self._changed((record.game, len(record.choices), record.for_players), unsaved)
            # One that the tactics finished before its first copy can be had again from its seed.
            if record.game.outcome and not (by_hand or self._lock):
                self._cancel()

    def secure(self) -> bool:
        """Copy any unsaved play now, and wait for it. False if it could not be kept."""
        copied = self._written and not self._deadline.isActive() and self._written.result()
        return not self._unsaved or copied or self.write().result()

    def _contents(self) -> tuple[bytes, Note, str]:
        record = self._record
        assert record
        delve, game = record.delve, record.game
        heroes = listed(hero.name for hero in delve.party)
        kind = "an encounter for" if delve.room else "played by"
        note = Note(title=f"{delve.dungeon.shown_title}, {kind} {heroes}", unsaved=self._unsaved)
        progress = game.outcome.ending if game.outcome else f"turn {game.table.clock.turn}"
        return game_bytes(record, "the copy of the game"), note, f" {progress}{SUFFIX}"


def _roots() -> tuple[Path, Path]:
    """For delves, and for tested encounters and watched runs, which must not crowd them out."""
    return recovery_folder() / "games", recovery_folder() / "test games"


def _newest_first(copies: list[Copy]) -> list[Copy]:
    return sorted(copies, key=lambda copy: copy.when, reverse=True)
