"""Suggestions: sets of edits that bring a dungeon, or one room, to what is wanted.

A draft that the search picks will have been lucky. So what it promises is measured afterwards,
on runs that no draft has played.
"""

from collections.abc import Generator
from contextlib import closing, suppress
from copy import deepcopy
from dataclasses import dataclass, replace
from math import inf, sqrt

from designer.analysis.advice.aims import Aim, Danger, Gauge, Length, Spotlight
from designer.analysis.advice.edits import Edit
from designer.analysis.advice.moves import Limits
from designer.analysis.advice.playing import Player, Waiting
from designer.analysis.advice.search import Draft, OutOfRuns, Search
from designer.analysis.simulate.tally import Tally, difficulty
from designer.analysis.simulate.trial import Trial
from designer.analysis.simulate.workers import Workers
from designer.model.dungeon import Dungeon
from designer.text import listed

FRESH = 500_000
"""The promises are played from this run on, which is far beyond any that the search plays."""
_OFFERS, _ATTEMPTS = 3, 5
# These are in glances, each of which is a few dozen runs.
_BUDGET = 14
"""The work after which no more is done, once there is a suggestion that meets the aim."""
_ANOTHER = 6
"""What must be left of it to look for one more."""
_FIRST_PROMISE, _OTHER_PROMISE, _BEST_PROMISE, _FULL_PROMISE = 2, 3, 6, 12
"""The runs behind a promise: when first shown, at least, at least for the best, and at most."""
_PRUNING = 3
"""While each suggestion has cost less than this, it is tried without each of its edits."""
_NOW, _ALREADY = 3, 12
"""The least behind the present figure, and the most to find that it needs no change."""
_CHEAP = 6_000
"""A glance of fewer choices than this counts for less, so a small dungeon gets more runs."""
_Z, _CHECKED_BY = 2.576, 1_000


@dataclass(frozen=True)
class Suggestion:
    edits: tuple[Edit, ...]
    dungeon: Dungeon
    after: Tally
    """Of fresh runs."""
    reaches: bool
    """Whether those runs meet the whole aim."""

    @property
    def interval(self) -> tuple[float, float]:
        """Where the danger of 1,000 more runs will fall 99 times in 100."""
        low, high = self.after.danger.interval_at(_Z * sqrt(1 + self.after.runs / _CHECKED_BY))
        # Runs come in whole numbers. Without half of one each way, low odds miss twice as often.
        half = 0.5 / self.after.runs
        return max(low - half, 0), min(high + half, 1)


@dataclass(frozen=True)
class Advice:
    progress: float = 0
    now: Tally | None = None
    suggestions: tuple[Suggestion, ...] = ()
    """The best first."""
    remark: str = ""
    """Why there are none, or that none goes all the way. It comes last."""


def advise(
    trial: Trial,
    aim: Aim,
    seed: int,
    workers: Workers | None = None,
    *,
    known: Tally | None = None,
    patience: float = 0.2,
) -> Generator[Advice, None, None]:
    """The advice so far, again and again, until it is complete. Close it to cancel.

    With no workers it plays in this process, to the same result. It waits for workers for
    `patience` seconds at a time. `known` is a tally of the trial's first runs on this seed.
    Raises `Refusal` if the trial cannot be played.
    """
    adviser = _Adviser(trial, aim, Player(trial, seed, workers, patience))
    with closing(adviser.work(known)) as work:
        for _ in work:
            yield replace(adviser.advice, progress=min(adviser.spent / _BUDGET, 0.95))
    yield replace(adviser.advice, progress=1)


class _Adviser:
    def __init__(self, trial: Trial, aim: Aim, player: Player) -> None:
        self._delve, self._aim, self._player = trial.delve(), aim, player
        self._heroes = {h.id: h.name for h in self._delve.party if h.entry.role == "hero"}
        self._search = Search(Limits(self._delve), player, trial.room)
        self._gauges: list[Gauge] = []
        self._promises: dict[Draft, Tally] = {}
        self._fresh = FRESH
        self.advice = Advice()

    @property
    def spent(self) -> float:
        """The work so far, in glances at the original dungeon."""
        return self._player.choices / self._glance_cost

    @property
    def _glance_cost(self) -> float:
        return max(self._player.usual_choices * self._search.glance, _CHEAP)

    def work(self, known: Tally | None) -> Waiting[None]:
        search, start = self._search, self._search.start
        yield from search.look(start)
        if known and known.runs > start.tally.runs:
            start.tally = deepcopy(known)
        while not self._aim.difficulty and start.tally.runs < _NOW * search.glance:
            yield from search.look(start)
        self._gauges = self._gauges_for(start.tally)
        for gauge in self._gauges:
            yield from search.judge(start, gauge, _ALREADY)
        if not self._meets(start.tally):
            with suppress(OutOfRuns):
                yield from self._find_offers()
            search.most_choices = inf
        while start.tally.runs < _NOW * search.glance:
            yield from search.look(start)
        for _ in range(_FULL_PROMISE):
            for draft in self._offered():
                full = self._promises[draft].runs >= _FULL_PROMISE * search.glance
                if self.spent + 1 < _BUDGET and not full:
                    yield from self._promise(draft, 1)
            if self.spent + 1 < _BUDGET and start.tally.runs < _FULL_PROMISE * search.glance:
                yield from search.look(start)
        self._publish(self._remark())

    def _find_offers(self) -> Waiting[None]:
        for variant in range(_ATTEMPTS):
            reached = sum(map(self._meets, self._promises.values()))
            if reached and (reached == _OFFERS or self.spent > _BUDGET - _ANOTHER):
                return
            if reached:
                self._search.most_choices = (_BUDGET - _OTHER_PROMISE - 1) * self._glance_cost
            draft = yield from self._search.find(self._gauges, variant)
            for edit in draft.edits if len(draft.edits) > 1 else ():
                if self.spent < _PRUNING * (variant + 1):
                    draft = yield from self._search.prune(draft, edit, self._gauges)
            if draft.edits and draft not in self._promises:
                yield from self._promise(draft, _FIRST_PROMISE)
                while self._in_doubt(draft, _OTHER_PROMISE if reached else _BEST_PROMISE):
                    self._publish()
                    yield from self._promise(draft, 1)
                self._publish()
            if variant and not reached and not self._meets(draft.tally):
                return

    def _promise(self, draft: Draft, glances: int) -> Waiting[None]:
        tally = self._promises.setdefault(draft, Tally())
        runs = range(self._fresh, self._fresh + glances * self._search.glance)
        self._fresh = runs.stop
        yield from self._player.play(draft.dungeon, runs, tally)

    def _in_doubt(self, draft: Draft, least: int) -> bool:
        """Whether its promise needs more runs, to be exact or to tell if it is in range."""
        tally = self._promises[draft]
        margin = min(gauge.margin(tally) for gauge in self._gauges)
        glances = tally.runs / self._search.glance
        return margin > -1 and glances < (least if margin > 0 else _OTHER_PROMISE + 1)

    def _gauges_for(self, now: Tally) -> list[Gauge]:
        aim, gauges = self._aim, list[Gauge]()
        if aim.hero is not None:
            gauges.append(Spotlight(aim.hero, self._heroes[aim.hero], list(self._heroes)))
        if aim.minutes:
            gauges.append(Length(aim.minutes, aim.pace))
        return [*gauges, Danger(aim.difficulty or difficulty(now.danger.value))]

    def _meets(self, tally: Tally) -> bool:
        return all(gauge.met(tally) for gauge in self._gauges)

    def _miss(self, tally: Tally) -> list[float]:
        """How far it is from each range, with danger first."""
        return [0 if g.met(tally) else abs(g.shortfall(tally)) for g in reversed(self._gauges)]

    def _offered(self) -> list[Draft]:
        """Those that meet the aim, in the order found. Failing that, the nearest that helps."""
        promises, now = self._promises, self._search.start.tally
        if reaching := [draft for draft, tally in promises.items() if self._meets(tally)]:
            return reaching
        nearer = [draft for draft in promises if self._miss(promises[draft]) < self._miss(now)]
        return sorted(nearer, key=lambda draft: self._miss(promises[draft]))[:1]

    def _publish(self, remark: str | None = None) -> None:
        """One that falls short is held back until the end, which has a remark or an empty one."""
        shown = (d for d in self._offered() if remark is not None or self._meets(self._promises[d]))
        afters = {draft: deepcopy(self._promises[draft]) for draft in shown}
        offers = (Suggestion(d.edits, d.dungeon, t, self._meets(t)) for d, t in afters.items())
        self.advice = Advice(0, deepcopy(self._search.start.tally), tuple(offers), remark or "")

    def _remark(self) -> str:
        now, offered = self._search.start.tally, self._offered()
        if self._meets(now):
            sure = not offered and all(gauge.margin(now) > 1 for gauge in self._gauges)
            wanted = listed(gauge.wanted for gauge in reversed(self._gauges))
            return f"It is {wanted} already{'' if sure else ', though only just'}."
        best = self._promises[offered[0]] if offered else now
        if not (unmet := [gauge for gauge in reversed(self._gauges) if not gauge.met(best)]):
            return ""
        words = f"No changes that Overfiend tried make it {listed(g.wanted for g in unmet)}."
        for gauge in unmet:
            if gauge.topic == "minutes":
                words += f" It may need {'more' if gauge.shortfall(best) > 0 else 'fewer'} rooms."
        return words + " This is the nearest." * bool(offered)
