"""How long an evening really takes, beside what Balance would allow for it."""

from datetime import date
from time import monotonic
from typing import Any, NamedTuple

from PySide6.QtCore import QObject

from designer.analysis.simulate.minutes import own_pace, seconds_at_table
from designer.engine.chronicle import adventure_of
from designer.engine.record import Record, TableTime
from designer.model.party import Adventure
from designer.ui import settings
from designer.ui.play.live_game import LiveGame

LONG_PAUSE = 10 * 60
"""In seconds. A longer wait between one move and the next is a break, and does not count."""


class _Reading(NamedTuple):
    record: Record[Any]
    when: float
    expected: int
    left_to_tactics: int
    over: bool


class TableClock(QObject):
    """It writes to `Record.time`, which is saved with the game."""

    def __init__(self, live_game: LiveGame) -> None:
        super().__init__(live_game)
        self._live_game = live_game
        self._last: _Reading | None = None
        live_game.changed.connect(self._tick)

    def _tick(self) -> None:
        live, record, last = self._live_game, self._live_game.record, self._last
        if record is None:
            self._last = None
            return
        expected = seconds_at_table(record.game.table, live.made)
        over = bool(record.game.outcome)
        self._last = now = _Reading(record, monotonic(), expected, live.left_to_tactics, over)
        if not (last and last.record is record and live.meddled) or last.over:
            return
        if (gap := now.when - last.when) > LONG_PAUSE:
            return
        whole, by_hand, allowed = record.time
        if now.left_to_tactics == last.left_to_tactics:
            by_hand, allowed = by_hand + gap, allowed + max(now.expected - last.expected, 0)
        record.time = TableTime(whole + gap, by_hand, allowed)
        if over and (pace := own_pace(by_hand, allowed)):
            settings.OWN_PACE.set(pace)


def timed_adventure(record: Record[Any]) -> Adventure:
    """Of a game that has ended, with today's date and its time at the table."""
    game, time = record.game, record.time
    assert game.outcome
    adventure = adventure_of(game.table, game.outcome, date.today().isoformat())
    return adventure.but(minutes=round(time.whole / 60), pace=own_pace(time.by_hand, time.expected))
