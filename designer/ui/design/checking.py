"""The checker, run afresh whenever the editing pauses."""

import time
from functools import partial

from PySide6.QtCore import QObject, Signal

from designer.analysis.check.findings import Finding
from designer.editing.writing.references import references_in
from designer.model.dungeon import Dungeon
from designer.model.placed import Place
from designer.ui.balance import work
from designer.ui.balance.lab import Job, Lab
from designer.ui.desk import Desk

_LULL, _LONGEST_LULL = 400, 3_000
"""Milliseconds without an edit. A dungeon that is slow to check is checked less eagerly."""


def place_of(finding: Finding, dungeon: Dungeon) -> Place | None:
    if finding.level > len(dungeon.levels):
        return None
    return Place(level=dungeon.levels[finding.level - 1].id, at=(finding.x, finding.y))


class Checker(QObject):
    changed = Signal()

    def __init__(self, desk: Desk, lab: Lab) -> None:
        super().__init__(lab)
        self.desk, self._lab = desk, lab
        self.findings: list[Finding] = []
        self.problem = ""
        self.current = False
        """Whether the findings are of the dungeon as it is now."""
        self._job = Job(lab, self._told, self._ended)
        self._lull, self._begun = _LULL, 0.0
        desk.changed.connect(self._edited)
        desk.opened.connect(self._opened)
        lab.woken.connect(self._opened)

    @property
    def running(self) -> bool:
        return self._job.running

    @property
    def heeded(self) -> list[Finding]:
        dismissed = set(self.desk.dungeon.dismissed)
        return [finding for finding in self.findings if finding.key not in dismissed]

    @property
    def dismissed(self) -> list[Finding]:
        dismissed = set(self.desk.dungeon.dismissed)
        return [finding for finding in self.findings if finding.key in dismissed]

    def dismiss(self, finding: Finding) -> None:
        keys = (*self.desk.dungeon.dismissed, finding.key)
        self.desk.edit("Dismiss a problem", lambda dungeon: dungeon.but(dismissed=keys))

    def bring_back(self, finding: Finding) -> None:
        keys = tuple(key for key in self.desk.dungeon.dismissed if key != finding.key)
        self.desk.edit("Bring back a problem", lambda dungeon: dungeon.but(dismissed=keys))

    def _opened(self) -> None:
        self.findings, self._lull = [], _LULL
        self._check()

    def _edited(self, before: Dungeon, after: Dungeon) -> None:
        if work.same_contents(before, after) and references_in(before) == references_in(after):
            self.changed.emit()
        else:
            self._check()

    def _check(self) -> None:
        dungeon = self.desk.dungeon
        self.current, self.problem = False, ""
        if self._lab.awake and any(level.chunks for level in dungeon.levels):
            self._begun = time.monotonic() + self._lull / 1000
            self._job.start(partial(work.findings, dungeon), self._lull)
        else:
            self._job.cancel()
            self.findings = []
        self.changed.emit()

    def _told(self, findings: list[Finding]) -> None:
        self.findings, self.current = findings, True
        took = round((time.monotonic() - self._begun) * 1000)
        self._lull = max(_LULL, min(took, _LONGEST_LULL))

    def _ended(self, problem: str) -> None:
        self.problem = problem
        if problem:
            self.findings = []
        self.changed.emit()
