"""The figures of Balance mode: what was asked for, and how far the runs have got."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal

from designer.analysis.simulate.report import RoomOdds
from designer.analysis.simulate.trial import Trial
from designer.engine.core.players import MIXED
from designer.engine.delve import Delve
from designer.model.dungeon import Dungeon
from designer.model.text_edits import plays_alike, with_text_of
from designer.rulebook.dice import fresh_seed
from designer.ui.balance import work
from designer.ui.balance.lab import Job, Lab
from designer.ui.chosen_party import ChosenParty
from designer.ui.desk import Desk

RUNS = (100, 300, 1_000, 3_000, 10_000, 100_000)


class Survey(QObject):
    """Its figures are of the dungeon as it is now, or it has none."""

    changed = Signal()
    outdated = Signal()
    """The dungeon, the party or the tactics are no longer what they were."""

    def __init__(self, desk: Desk, lab: Lab, chosen: ChosenParty) -> None:
        super().__init__(lab)
        self._desk, self.chosen = desk, chosen
        self.tactics, self.runs, self.seed = MIXED, 1_000, fresh_seed()
        self.figures: work.Figures | None = None
        self.rooms: dict[int, RoomOdds] = {}
        self.problem = ""
        self._watched = self._begun = False
        self._job = Job(lab, self._told, self._ended)
        self._played = self.trial
        self._reworded: Delve[Any] | None = None
        """The delve of the figures, with the text that has been edited since they began."""
        self._rewording = Job(lab, self._reword, lambda _problem: None)
        desk.changed.connect(self._edited)
        desk.opened.connect(self._outdate)
        chosen.changed.connect(self._party_changed)

    @property
    def trial(self) -> Trial:
        return Trial(self._desk.dungeon, self.chosen.party, self.tactics)

    @property
    def replayable(self) -> Dungeon:
        """The dungeon on which a run's seed gives that very run."""
        return with_text_of(self._played.dungeon, self._desk.dungeon)

    @property
    def running(self) -> bool:
        return self._job.running

    @property
    def progress(self) -> float:
        return self.figures.progress if self.figures else 0

    def watch(self, watched: bool) -> None:
        """Runs begin by themselves only while somebody is looking."""
        self._watched = watched
        if watched and not self._begun:
            self._start()
        elif watched:
            self._follow_text()

    def choose_tactics(self, tactics: str) -> None:
        if tactics != self.tactics:
            self.tactics = tactics
            self._outdate()

    def choose_runs(self, runs: int) -> None:
        self.runs = runs
        self._start()

    def run_again(self) -> None:
        """With other dice. After an edit the seed is kept, so that like is compared with like."""
        self.seed = fresh_seed()
        self._start()

    def cancel(self) -> None:
        self._job.cancel()
        self.changed.emit()

    def _start(self) -> None:
        self._played = self.trial
        self._job.start(partial(work.figures, self._played, self.seed, self.runs))
        self._forget(begun=True)

    def _forget(self, *, begun: bool) -> None:
        self._rewording.cancel()
        self._reworded = None
        self.figures, self.rooms, self.problem, self._begun = None, {}, "", begun
        self.changed.emit()

    def _outdate(self) -> None:
        self._job.cancel()
        self._forget(begun=False)
        self.outdated.emit()
        self.watch(self._watched)

    def _edited(self, before: Dungeon, after: Dungeon) -> None:
        if not plays_alike(before, after):
            self._outdate()
        elif not work.same_contents(before, after):
            # The figures hold, but a suggestion would bring the old text back.
            self.outdated.emit()
            self.watch(self._watched)

    def _party_changed(self) -> None:
        if not self._begun or self.chosen.party != self._played.party:
            self._outdate()

    def _follow_text(self) -> None:
        if self._played.dungeon is not self._desk.dungeon:
            trial = replace(self._played, dungeon=self.replayable)
            self._rewording.start(partial(work.compiled, trial))

    def _reword(self, delve: Delve[Any]) -> None:
        self._reworded = delve
        if figures := self.figures:
            self.figures = None
            self._told(figures)

    def _told(self, figures: work.Figures) -> None:
        if self._reworded:
            figures = figures._replace(report=replace(figures.report, delve=self._reworded))
        if not self.figures or figures.report.tally is not self.figures.report.tally:
            self.rooms = {room.id: room for room in figures.report.rooms()}
        self.figures = figures
        self.changed.emit()

    def _ended(self, problem: str) -> None:
        self.problem = problem
        self.changed.emit()
