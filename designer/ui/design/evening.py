"""The strip under Design mode's map: the whole evening's danger and minutes."""

from functools import partial

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QWidget

from designer.analysis.simulate.minutes import pace_in_words
from designer.analysis.simulate.tally import Tally, percent
from designer.analysis.simulate.trial import Trial
from designer.analysis.simulate.verdict import Trails, is_precise, margin
from designer.model.dungeon import Dungeon
from designer.model.text_edits import plays_alike
from designer.model.things import Room
from designer.ui import settings
from designer.ui.balance import work
from designer.ui.balance.gauges import Pill
from designer.ui.balance.lab import Job, Lab
from designer.ui.balance.wording import DANGER, deaths_and_routs, interval, verdict
from designer.ui.chosen_party import ChosenParty
from designer.ui.desk import Desk
from designer.ui.style import restyle
from designer.ui.widgets import ElidedLabel, as_tooltip, column, label, row, rule

_LULL = 400
"""Milliseconds without an edit, before the runs begin."""
_MOST_ROOMS, _MOST_CHUNKS = 200, 400
"""Beyond either, one run would hold up the checker and a room's odds for seconds."""


class EveningStrip(QFrame):
    """Its `tally` is of the dungeon as it is now, or it has none. It works only while it shows."""

    def __init__(self, desk: Desk, lab: Lab, chosen: ChosenParty, corner: QWidget) -> None:
        super().__init__()
        self._desk, self._chosen = desk, chosen
        self.job = Job(lab, self._told, self._ended)
        self.tally: Tally | None = None
        self._earlier: Tally | None = None
        """The last precise figures, from so many `_edits` ago."""
        self._edits, self._problem, self._awake = 0, "", False
        self._party, self._trails = chosen.party, Trails()
        self.setProperty("surface", "panel")
        self.pill, self.now = Pill(), ElidedLabel(tone="strong")
        self.before = ElidedLabel(tone="small")
        title = label("Whole evening", "muted")
        line = row(title, self.pill, self.now, self.before, corner, margins=(14, 0, 10, 0))
        line.setStretchFactor(self.before, 1)
        self.setLayout(column(rule(), line, gap=0))
        self.setFixedHeight(32)
        desk.changed.connect(self._edited)
        desk.opened.connect(self._start_afresh)
        chosen.changed.connect(self._party_changed)
        self._refresh()

    def wake(self) -> None:
        """Until then, no run is played."""
        self._awake = True
        self._catch_up()

    def showEvent(self, event: QShowEvent) -> None:
        self._catch_up()

    def hideEvent(self, event: QHideEvent) -> None:
        self.job.cancel()

    def _edited(self, before: Dungeon, after: Dungeon) -> None:
        if plays_alike(before, after):
            return
        if self.tally and is_precise(self.tally):
            self._earlier, self._edits = self.tally, 0
        self._edits += 1
        self._outdate()

    def _party_changed(self) -> None:
        if self._chosen.party != self._party:
            self._start_afresh()

    def _start_afresh(self) -> None:
        self._earlier, self._party = None, self._chosen.party
        self._outdate()

    def _outdate(self) -> None:
        self.job.cancel()
        self.tally, self._problem = None, ""
        self._catch_up()

    def _catch_up(self) -> None:
        done = self._problem or (self.tally and is_precise(self.tally))
        if self._awake and self.isVisible() and not (done or self.job.running):
            trial = Trial(self._desk.dungeon, self._party)
            self._problem = _obstacle(trial.dungeon)
            if not self._problem:
                self.job.start(partial(work.evening, trial, self._trails), _LULL)
        self._refresh()

    def _told(self, tally: Tally) -> None:
        self.tally = tally
        self._refresh()

    def _ended(self, problem: str) -> None:
        if problem:
            self.tally, self._problem = None, problem
        self._refresh()

    def _refresh(self) -> None:
        tally, earlier = self.tally, self._earlier
        precise = bool(tally and is_precise(tally))
        self.pill.show_shade(verdict(tally.danger) if tally and precise else None)
        self.pill.setVisible(precise)
        if (tone := "strong" if precise else "muted") != self.now.property("tone"):
            restyle(self.now, tone=tone)
        if tally:
            danger = f"Danger {percent(tally.danger)} ±{margin(tally) * 100:.0f}"
            words = f"{danger} · about {_minutes(tally)}" + "…" * (not precise)
        else:
            words = self._problem or "Working it out…" * self.job.running
        self.now.setText(words)
        edits = f"{self._edits:,} edits ago" if self._edits > 1 else "Before the edit"
        was = f"{edits}: {percent(earlier.danger)} · {_minutes(earlier)}" if earlier else ""
        self.before.setText(was)
        self.setToolTip(as_tooltip(self._explanation(tally) if tally else words))

    def _explanation(self, tally: Tally) -> str:
        pace = settings.PACE.get()
        low, _, high = tally.minutes(pace)
        return (
            f"{DANGER}. It is very likely {interval(tally.danger)}: {deaths_and_routs(tally)}. "
            f"The time is an estimate at {pace_in_words(pace)}, "
            f"and usually {low:,} to {high:,} minutes. "
            f"{self._chosen.title}, mixed tactics, {tally.runs:,} runs."
        )


def _obstacle(dungeon: Dungeon) -> str:
    levels = dungeon.levels
    chunks = sum(len(level.chunks) for level in levels)
    if chunks > _MOST_CHUNKS or sum(level.count(Room) for level in levels) > _MOST_ROOMS:
        return "Too large to play through after each edit. Balance has its figures."
    return "" if dungeon.entrance else "Place the entrance (N) to see its danger and length."


def _minutes(tally: Tally) -> str:
    return f"{tally.minutes(settings.PACE.get()).typical:,} min"
