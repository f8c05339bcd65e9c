"""The figures of Balance mode: what was asked for, and how far the runs have got."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from designer.analysis.simulate.report import RoomOdds
from designer.analysis.simulate.trial import Trial
from designer.engine.core.players import MIXED
from designer.model.dungeon import Dungeon
from designer.model.party import Party
from designer.rulebook.dice import fresh_seed
from designer.ui.balance import work
from designer.ui.balance.lab import Job, Lab
from designer.ui.desk import Desk
from designer.ui.inn.parties import Parties

RUNS = (100, 300, 1_000, 3_000, 10_000, 100_000)


class Survey(QObject):
    """Its figures are of the dungeon as it is now, or it has none."""

    changed = Signal()
    outdated = Signal()
    """The dungeon, the party or the tactics are no longer what they were."""

    def __init__(self, desk: Desk, lab: Lab, parties: Parties) -> None:
        super().__init__(lab)
        self._desk, self._parties = desk, parties
        self.party: int | Party | None = None
        """A saved party, a number of ordinary heroes, or else those that it is meant for."""
        self.tactics, self.runs, self.seed = MIXED, 1_000, fresh_seed()
        self.figures: work.Figures | None = None
        self.rooms: dict[int, RoomOdds] = {}
        self.trouble = ""
        self._watched = self._begun = False
        self._job = Job(lab, self._told, self._ended)
        desk.changed.connect(self._edited)
        desk.opened.connect(self._opened)
        parties.changed.connect(self._parties_changed)

    @property
    def trial(self) -> Trial:
        dungeon, party = self._desk.dungeon, self.party
        going = party if isinstance(party, Party) else work.meant_party(dungeon, party)
        return Trial(dungeon, going, self.tactics)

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

    def choose_party(self, party: int | Party | None) -> None:
        if party != self.party:
            self.party = party
            self._outdate()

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
        self._job.start(partial(work.figures, self.trial, self.seed, self.runs))
        self._forget(begun=True)

    def _forget(self, *, begun: bool) -> None:
        self.figures, self.rooms, self.trouble, self._begun = None, {}, "", begun
        self.changed.emit()

    def _outdate(self) -> None:
        self._job.cancel()
        self._forget(begun=False)
        self.outdated.emit()
        self.watch(self._watched)

    def _opened(self) -> None:
        self.party = None
        self._outdate()

    def _edited(self, before: Dungeon, after: Dungeon) -> None:
        if before.rules != after.rules:
            self.party = None
        if not work.plays_alike(before, after):
            self._outdate()

    def _parties_changed(self) -> None:
        if isinstance(self.party, Party):
            self.choose_party(self._parties.named(self.party.rules, self.party.name))

    def _told(self, figures: work.Figures) -> None:
        if not self.figures or figures.report.tally is not self.figures.report.tally:
            self.rooms = {room.id: room for room in figures.report.rooms()}
        self.figures = figures
        self.changed.emit()

    def _ended(self, trouble: str) -> None:
        self.trouble = trouble
        self.changed.emit()
