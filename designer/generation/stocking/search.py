"""Landing one evening on its danger and its length: fill it, play it, and fill it again.

Only counts of runs steer it, never the clock, so one seed gives one dungeon on any machine.
"""

from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace
from math import exp, log, sqrt
from random import Random
from statistics import mean
from typing import NamedTuple

from designer.analysis.simulate.batch import Batch
from designer.analysis.simulate.tally import BANDS, Difficulty, Tally, difficulty
from designer.analysis.simulate.trial import Trial
from designer.analysis.simulate.workers import KEPT, Workers
from designer.generation.stocking.estimate import Estimate, Evidence, log_odds
from designer.generation.stocking.filling import Filler, Plan
from designer.generation.stocking.order import Order
from designer.generation.stocking.report import Odds

AIMS: dict[Difficulty, tuple[float, float]] = {
    "easy": (0.04, 0.4),
    "fair": (0.185, 0.2),
    "hard": (0.44, 0.2),
    "deadly": (0.74, 0.3),
}
"""The danger to aim for, and how far off is near enough, in log-odds."""
_SURE = 0.93
"""It stops when the danger is this likely to be inside the band."""
_BATCH, _FEWEST, _BUDGET = 12, 48, 132
"""Runs: between decisions, of the try that is kept, and of all the tries together."""
_FEW_SITES, _MANY_SITES = 8, 60
"""With few, runs are quick and one monster more moves the odds a long way, so it tries longer."""
_LONGEST_STEP = 1.5
CROWD_EFFECT = 0.3
"""What a crowd of 1 adds to the log of the minutes."""
_CROWD_THREAT = 0.3
"""And to the log of the threat, since many small fights wear a party down."""
_NEAR_TIME = 0.11


class Guess(NamedTuple):
    """Where a search starts."""

    threat: float
    doubt: float
    """In the log of the threat."""
    crowd: float
    effort: float
    """The share of the usual runs that it may take."""


@dataclass
class Try:
    plan: Plan
    crowd: float
    level: float
    """The log of its threat, allowing for its crowd."""
    trials: Sequence[Trial]
    tallies: Sequence[Tally]
    """One of each for the delve, or for each room."""

    @property
    def runs(self) -> int:
        return self.tallies[0].runs

    @property
    def odds(self) -> Odds:
        return Odds.of(self.tallies)

    @property
    def minutes(self) -> int:
        return self.tallies[0].minutes().typical

    @property
    def middling_minutes(self) -> float:
        """The mean of the middle half of its runs. With few, it is steadier than the median."""
        seconds = sorted(self.tallies[0].seconds.elements())
        return mean(seconds[len(seconds) // 4 : len(seconds) - len(seconds) // 4]) / 60


class Search:
    def __init__(
        self, order: Order, trial: Trial, filler: Filler, guess: Guess, minutes: float | None
    ) -> None:
        """The trial's dungeon is not yet filled."""
        self._order, self._trial, self._filler = order, trial, filler
        self._guess, self._minutes = guess, minutes
        rooms = dict.fromkeys(lair.site.room for lair in filler.lairs)
        self._rooms: list[int | None] = [None] if order.rooms is None else [*rooms]
        aim, self._near = AIMS[order.difficulty]
        self._aim, sites = log_odds(aim), len(filler.lairs)
        effort = 1.6 if sites < _FEW_SITES else max(min(_MANY_SITES / sites, 1), 0.6)
        effort *= guess.effort
        self._budget, self._fewest = effort * _BUDGET, min(effort, 1) * _FEWEST
        self._dice = Random(f"{order.seed}/runs/{next(iter(rooms), 0)}")
        self._tries: list[Try] = []

    def run(self, workers: Workers) -> Generator[float, None, Try]:
        """It tells how far it has got, from 0 to 1, and gives the try that is kept."""
        latest = self._try(log(self._guess.threat), self._guess.crowd)
        while self._left > 0:
            yield from self._play(latest, workers)
            if self._is_right(latest):
                return latest
            following = self._after(latest)
            if following is latest and self._is_nearest(latest):
                return latest
            latest = following
        best = max((each for each in self._tries if each.runs), key=self._merit)
        while best.runs < self._fewest:
            yield from self._play(best, workers)
        return best

    def right_threat(self, attempt: Try) -> float:
        return exp(attempt.level + self._estimate(attempt).step)

    @property
    def _spent(self) -> int:
        return sum(each.runs for each in self._tries)

    @property
    def _left(self) -> float:
        return self._budget - self._spent

    def _try(self, level: float, crowd: float) -> Try:
        """The nearest filling, with the runs that it has had if it is not new."""
        plan = self._filler.nearest(exp(level - _CROWD_THREAT * crowd), crowd)
        for each in self._tries:
            if each.plan == plan:
                each.crowd = crowd
                return each
        dungeon = self._filler.filled(self._trial.dungeon, plan)
        trials = [replace(self._trial, dungeon=dungeon, room=room) for room in self._rooms]
        level = log(plan.threat) + _CROWD_THREAT * crowd
        self._tries.append(Try(plan, crowd, level, trials, [Tally() for _ in trials]))
        return self._tries[-1]

    def _estimate(self, attempt: Try) -> Estimate:
        evidence = (
            Evidence(*t.odds.danger, t.level - attempt.level, attempt.plan.unlikeness(t.plan))
            for t in self._tries
        )
        beyond = log(self._guess.threat) - attempt.level
        return Estimate(self._aim, beyond, self._guess.doubt, evidence)

    def _after(self, attempt: Try) -> Try:
        """Which to play next. The fewer runs are left, the more a try is forgiven."""
        estimate, left = self._estimate(attempt), self._left
        if left < self._fewest:
            astray = estimate.chance_within(*BANDS[self._order.difficulty]) < 0.5
            crowd = attempt.crowd
        else:
            astray = abs(estimate.miss) > self._near + 0.6 * estimate.doubt
            crowd = attempt.crowd if abs(estimate.miss) > 1.2 else self._better_crowd(attempt)
        if left < 2 * _BATCH or not (astray or crowd != attempt.crowd):
            return attempt
        step = min(max(estimate.step, -_LONGEST_STEP), _LONGEST_STEP)
        return self._try(attempt.level + step, crowd)

    def _better_crowd(self, attempt: Try) -> float:
        short = log(self._minutes / max(attempt.middling_minutes, 1)) if self._minutes else 0
        crowd = min(max(attempt.crowd + short / CROWD_EFFECT, -1), 1)
        moves = (
            abs(short) > _NEAR_TIME + 0.25 / sqrt(attempt.runs) and abs(crowd - attempt.crowd) > 0.2
        )
        return crowd if moves else attempt.crowd

    def _chance(self, attempt: Try) -> float:
        """That it is truly inside the band."""
        return self._estimate(attempt).chance_within(*BANDS[self._order.difficulty])

    def _is_right(self, attempt: Try) -> bool:
        return (
            attempt.runs >= self._fewest
            and difficulty(attempt.odds.danger.value) == self._order.difficulty
            and self._chance(attempt) >= _SURE
            and (self._better_crowd(attempt) == attempt.crowd or self._left < self._fewest)
        )

    def _is_nearest(self, attempt: Try) -> bool:
        """For one that there is no bettering: whether more runs would only confirm its miss."""
        return attempt.runs >= self._fewest and self._chance(attempt) < 1 - _SURE

    def _merit(self, attempt: Try) -> float:
        estimate, wanted = self._estimate(attempt), self._order.difficulty
        late = abs(attempt.minutes / self._minutes - 1) if self._minutes else 0
        return (
            estimate.chance_within(*BANDS[wanted])
            + 0.15 * (attempt.odds.rating == wanted) * min(attempt.runs / self._fewest, 1)
            - 0.02 * abs(estimate.miss)
            - 2 * min(max(late - 0.18, 0), 0.15)
        )

    def _play(self, attempt: Try, workers: Workers) -> Generator[float, None, None]:
        spent = self._spent
        for index, (trial, tally) in enumerate(zip(attempt.trials, attempt.tallies, strict=True)):
            seed = self._dice.randrange(10**6, 10**9)
            # An old try is seldom played again, so the workers need not hold on to it.
            batch = Batch(workers, trial, seed, _BATCH, min(len(attempt.trials) + 1, KEPT))
            try:
                while batch.running:
                    batch.poll(0.02)
                    played = (index * _BATCH + batch.tally.runs) / len(attempt.trials)
                    yield min((spent + played) / (self._budget + _BATCH), 1)
            finally:
                batch.cancel()
            tally.add(batch.tally)
