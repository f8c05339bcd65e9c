"""Playing the runs of many edited versions of one dungeon, here or in the workers."""

import pickle
from collections.abc import Generator, Mapping
from concurrent.futures import wait
from concurrent.futures.process import BrokenProcessPool
from dataclasses import replace
from typing import NamedTuple, TypeVar

from designer.analysis.simulate.resume import Trail, before, edited_rooms, resumer_for
from designer.analysis.simulate.tally import Tally
from designer.analysis.simulate.trial import Trial
from designer.analysis.simulate.workers import Workers
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal

T = TypeVar("T")
Waiting = Generator[None, None, T]
"""Work that yields whenever it has to wait for runs."""

_PARCEL = 4
_TRAILS = 128
"""So many of the original's runs are kept, for the edited versions to resume."""


class _Played(NamedTuple):
    tally: Tally
    trails: dict[int, Trail]
    choices: int


def _play_parcel(trial: bytes, seed: int, trails: Mapping[int, Trail], keep: bool) -> _Played:
    resumer, tally = resumer_for(trial), Tally()
    choices = resumer.choices
    kept = {run: resumer.play(seed, run, tally, trail, keep=keep) for run, trail in trails.items()}
    return _Played(tally, kept if keep else {}, resumer.choices - choices)


class Player:
    """The result of a run depends on its dungeon, its seed and its number, and on nothing else."""

    def __init__(self, trial: Trial, seed: int, workers: Workers | None, patience: float) -> None:
        """It waits for the workers for `patience` seconds at a time."""
        self._trial, self._seed, self._workers, self._patience = trial, seed, workers, patience
        self._trails: dict[int, Trail] = {}
        self._originals = 0
        self.choices = 0
        """How many all its runs have made."""
        self.usual_choices = 0.0
        """How many a run of the original makes."""

    def play(self, dungeon: Dungeon, runs: range, tally: Tally) -> Waiting[None]:
        """Add the runs to the tally. Raises `Refusal` if a worker has died."""
        choices, played = self.choices, self._originals
        yield from self._play(dungeon, runs, tally)
        if dungeon is self._trial.dungeon:
            self._originals += len(runs)
            total = self.usual_choices * played + self.choices - choices
            self.usual_choices = total / self._originals

    def _play(self, dungeon: Dungeon, runs: range, tally: Tally) -> Waiting[None]:
        original = self._trial.dungeon
        keep = dungeon is original and self._trial.room is None and runs.stop <= _TRAILS
        rooms = edited_rooms(original, dungeon)
        trial = pickle.dumps(replace(self._trial, dungeon=dungeon).pared())
        parcels = [
            {run: before(self._trails.get(run, ()), rooms) for run in runs[at : at + _PARCEL]}
            for at in range(0, len(runs), _PARCEL)
        ]
        if not self._workers:
            for trails in parcels:
                self._take(_play_parcel(trial, self._seed, trails, keep), tally)
                yield
            return
        out = [self._workers.submit(_play_parcel, trial, self._seed, t, keep) for t in parcels]
        try:
            while wait(out, self._patience).not_done:
                yield
            for future in out:
                self._take(future.result(), tally)
        except BrokenProcessPool:
            raise Refusal(
                "a simulation process died, perhaps for want of memory. Nothing else is "
                "affected, and you can ask again."
            ) from None
        finally:
            for future in out:
                future.cancel()

    def _take(self, played: _Played, tally: Tally) -> None:
        tally.add(played.tally)
        self._trails |= played.trails
        self.choices += played.choices
