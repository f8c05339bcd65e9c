"""Taking a change to the design into the game on the table, or into the one that it interrupted."""

from typing import Any

from PySide6.QtWidgets import QWidget

from designer.engine import rulings
from designer.engine.record import Record
from designer.engine.redesign.compare import Comparison, compare, is_same_dungeon
from designer.model.errors import Refusal
from designer.text import counted, listed
from designer.ui.dialogs import messages
from designer.ui.play.endings import INTERRUPTED
from designer.ui.play.lifecycle import Lifecycle
from designer.ui.play.live_game import LiveGame
from designer.ui.play.map.map_view import MapView

_MOST_NAMED = 6


class DesignChanges:
    def __init__(
        self, over: QWidget, live_game: LiveGame, lifecycle: Lifecycle, map_view: MapView
    ) -> None:
        self._over, self._live_game = over, live_game
        self._lifecycle, self._map_view = lifecycle, map_view
        self._waiting: Record[Any] | None = None
        """A game that takes the change as soon as its question is answered."""
        live_game.changed.connect(self._take_if_waiting)

    @property
    def possible(self) -> bool:
        """Whether the design may differ from the game on the table. It is quick to ask."""
        record = self._live_game.record
        if not record or record.game.outcome or record.delve.room:
            return False
        return self._lifecycle.dungeon is not self._lifecycle.design

    def for_interrupted(self) -> tuple[str, bool]:
        """What to say of the game that a change has interrupted, and whether it can take any."""
        try:
            revision, left_out = self._compare(self._lifecycle.outdated)
        except Refusal:
            return INTERRUPTED[1], False
        if not (revision or left_out):
            return INTERRUPTED[1], False
        if not left_out:
            return "It touches nothing that the party has seen, so your game can take it in.", True
        rest = "Your game can take in the rest." if revision else INTERRUPTED[1]
        return f"{self._kept_out(left_out)} {rest}", bool(revision)

    def carry_on(self) -> None:
        self._lifecycle.carry_on()
        self._take()

    def take(self) -> None:
        """From the menu, where nothing has said yet what is left out."""
        self._live_game.stop()
        try:
            revision, left_out = self._compare(self._live_game.record)
        except Refusal as refusal:
            messages.tell(self._over, "Nothing was taken in", str(refusal))
            return
        if revision:
            self._take()
        if left_out or not revision:
            title = "The rest is taken in" if revision else "Nothing was taken in"
            text = self._kept_out(left_out) if left_out else "This game has every change already."
            messages.tell(self._over, title, text)

    def _compare(self, record: Record[Any] | None) -> Comparison:
        assert record
        return compare(record.game.table, record.delve.dungeon, self._lifecycle.design)

    def _kept_out(self, names: list[str]) -> str:
        """The names may be secrets."""
        if self._map_view.for_party:
            return f"What the party has seen stays as it is, so {_changes(len(names))} left out."
        if len(names) > _MOST_NAMED:
            names = [*names[: _MOST_NAMED - 1], f"{len(names) - _MOST_NAMED + 1} more"]
        return f"What the party has seen or met stays as it is. That leaves out {listed(names)}."

    def _take(self) -> None:
        self._waiting = self._live_game.record
        self._take_if_waiting()
        if self._waiting:
            self._live_game.refused.emit("The change goes in once this question is answered.")

    def _take_if_waiting(self) -> None:
        record = self._live_game.record
        decision = record and record.game.decision
        if not (record and decision and record is self._waiting):
            self._waiting = None
        elif decision.between_actions and not record.wanted:
            self._waiting = None
            design = self._lifecycle.design
            if is_same_dungeon(record.delve.dungeon, design) and (
                revision := self._compare(record).revision
            ):
                self._lifecycle.adopt(record)
                self._live_game.rule(rulings.take_in(revision))


def _changes(count: int) -> str:
    return f"{counted(count, 'change')} {'is' if count == 1 else 'are'}"
