"""The whole delve's danger to within five points, worked out again quickly after each edit."""

import pickle
import time
from collections import deque
from collections.abc import Generator
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import count
from typing import NamedTuple

from designer.analysis.simulate.resume import Trail, before, edited_rooms, resumer_for
from designer.analysis.simulate.tally import Tally
from designer.analysis.simulate.trial import Trial
from designer.analysis.simulate.workers import Workers
from designer.model.errors import Refusal

PRECISION = 0.05
"""Half the width of danger's 95% interval. It takes 385 runs at worst."""
SEED = 1
"""The dice are the same each time, so that a change in the figures comes from the edit."""
_FEWEST_RUNS = 80
_SLICE = 0.1
"""Seconds of work in one parcel of runs."""
_TRAIL_BYTES = 200_000
"""The most that is kept of one run."""


def margin(tally: Tally) -> float:
    low, high = tally.danger.interval
    return (high - low) / 2


def is_precise(tally: Tally) -> bool:
    return tally.runs >= _FEWEST_RUNS and margin(tally) <= PRECISION


class Trails:
    """The checkpoints that earlier verdicts left, as far as they hold for the latest trial."""

    def __init__(self) -> None:
        self._trial: Trial | None = None
        self.by_run: dict[int, Trail] = {}
        self.cut_before: frozenset[int] | None = None
        """The edited rooms. While edits stay in them, a later checkpoint would never be used."""

    def turn_to(self, trial: Trial) -> None:
        old, self._trial = self._trial, trial
        same_terms = old and replace(old, dungeon=trial.dungeon) == trial
        rooms = edited_rooms(old.dungeon, trial.dungeon) if old and same_terms else None
        self.cut_before = rooms if rooms and self.cut_before in (None, rooms) else None
        self.by_run = {run: before(trail, rooms) for run, trail in self.by_run.items()}


def verdict(trial: Trial, trails: Trails | None = None) -> Tally:
    """The tally of just enough runs, played in this process.

    Give the same `trails` before and after an edit, and the runs resume from before that room.
    """
    with closing(verdict_steps(trial, trails or Trails(), None)) as steps:
        return next(tally for tally in steps if tally and is_precise(tally))


def verdict_steps(
    trial: Trial, trails: Trails, workers: Workers | None
) -> Generator[Tally | None, None, None]:
    """Each step gives the growing tally, or `None` while the workers are busy.

    Runs are counted in order, so the result depends on neither the workers nor the trails.
    """
    trails.turn_to(trial := trial.without_pictures())
    pickled, tally, runs, size = pickle.dumps(trial), Tally(), count(), 1
    out, play = deque[Future[_Played]](), partial(_play, pickled, not trails.cut_before)

    def parcel() -> dict[int, Trail]:
        return {run: trails.by_run.get(run, ()) for _, run in zip(range(size), runs, strict=False)}

    try:
        while not is_precise(tally):
            if workers:
                # A parcel cannot be stopped, so slow runs leave a worker free for other work.
                while len(out) < (2 * workers.jobs if size > 1 else max(workers.jobs - 1, 1)):
                    out.append(workers.submit(play, parcel()))
                while not out[0].done():
                    yield None
            played = out.popleft().result() if workers else play(parcel())
            trails.by_run.update(played.trails)
            for each in played.tallies:
                if not is_precise(tally):
                    tally.add(each)
            size = max(min(int(_SLICE * len(played.tallies) / played.seconds), 2 * size), 1)
            yield tally
    except BrokenProcessPool:
        raise Refusal("a simulation process died. It tries again at the next edit.") from None
    finally:
        for future in out:
            future.cancel()


class _Played(NamedTuple):
    tallies: list[Tally]
    trails: dict[int, Trail]
    seconds: float


def _play(trial: bytes, keep: bool, trails: dict[int, Trail]) -> _Played:
    resumer = resumer_for(trial)
    start, tallies, longer = time.perf_counter(), [], {}
    for run, trail in trails.items():
        tallies.append(tally := Tally())
        longer[run] = _thinned(resumer.play(SEED, run, tally, trail, keep=keep))
    return _Played(tallies, longer, max(time.perf_counter() - start, 1e-6))


def _thinned(trail: Trail) -> Trail:
    while sum(len(checkpoint.state) for checkpoint in trail) > _TRAIL_BYTES:
        trail = trail[1::2]
    return trail
