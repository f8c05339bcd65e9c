"""Many runs of one trial, dealt out to the workers a few at a time."""

import pickle
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from concurrent.futures.process import BrokenProcessPool
from hashlib import blake2b

from designer.analysis.simulate.runs import Simulator
from designer.analysis.simulate.tally import Tally
from designer.analysis.simulate.trial import Trial
from designer.analysis.simulate.workers import KEPT, Played, Workers, play_runs
from designer.model.errors import Refusal

MAX_RUNS = 1_000_000
_SLICE = 0.1
"""Seconds of work in one parcel, and so about the longest that Cancel takes."""
_FIRST_PARCEL = 4
_SMALL = 50_000
"""A trial of no more bytes than this goes with every parcel."""


class Batch:
    """It moves on only when polled. The result depends on neither the workers nor their order."""

    def __init__(
        self, workers: Workers, trial: Trial, seed: int, runs: int, kept: int = KEPT
    ) -> None:
        """A worker that compiles this trial forgets others, until it has no more than `kept`."""
        self._kept = kept
        self.trial, self.seed, self.runs, self.tally = trial, seed, runs, Tally()
        self._workers, self._dealt, self._parcel = workers, 0, _FIRST_PARCEL
        self._pickled = pickle.dumps(trial.pared())
        self._digest = blake2b(self._pickled, digest_size=16).digest()
        self._out: dict[Future[Played | None], range] = {}
        self._deal(whole=True)

    @property
    def running(self) -> bool:
        return bool(self._out)

    def poll(self, timeout: float | None = 0) -> bool:
        """Take in what is ready, and deal out more. True if the tally has grown.

        Raises `Refusal` if the trial cannot be played or a worker has died. The tally stands.
        """
        before = self.tally.runs
        for future in wait(self._out, timeout, FIRST_COMPLETED).done if self._out else ():
            runs = self._out.pop(future)
            if (played := self._result(future)) is None:
                self._send(runs, whole=True)
                continue
            self.tally.add(played.tally)
            affordable = int(_SLICE * len(runs) / max(played.seconds, 1e-6))
            self._parcel = max(min(affordable, 4 * len(runs)), 1)
        self._deal(whole=len(self._pickled) <= _SMALL)
        return self.tally.runs > before

    def finish(self, progress: Callable[[int], object] | None = None) -> Tally:
        try:
            while self.running:
                if self.poll(None) and progress:
                    progress(self.tally.runs)
        finally:
            self.cancel()
        return self.tally

    def cancel(self) -> None:
        for future in self._out:
            future.cancel()
        self._out.clear()
        self._dealt = self.runs

    def _result(self, future: Future[Played | None]) -> Played | None:
        if error := future.exception():
            self.cancel()
        if isinstance(error, BrokenProcessPool):
            raise Refusal(
                f"a simulation process died after {self.tally.runs:,} runs, perhaps for want of "
                "memory. Nothing else is affected, and you can run it again."
            ) from None
        return future.result()

    def _deal(self, whole: bool) -> None:
        jobs = self._workers.jobs
        while self._dealt < self.runs and len(self._out) < 2 * jobs:
            # The last parcels are small, so that the workers finish together.
            size = max(min(self._parcel, (self.runs - self._dealt) // jobs), 1)
            self._send(range(self._dealt, self._dealt + size), whole)
            self._dealt += size

    def _send(self, runs: range, whole: bool) -> None:
        trial = self._pickled if whole else None
        future = self._workers.submit(play_runs, self._digest, trial, self.seed, runs, self._kept)
        self._out[future] = runs


def simulate(
    trial: Trial,
    seed: int,
    runs: int,
    workers: Workers | None = None,
    progress: Callable[[int], object] | None = None,
) -> Tally:
    """With no workers, in this process."""
    if workers:
        return Batch(workers, trial, seed, runs).finish(progress)
    simulator, tally = Simulator(trial.pared()), Tally()
    for first in range(0, runs, 50):
        tally.add(simulator.play(seed, range(first, min(first + 50, runs))))
        if progress:
            progress(tally.runs)
    return tally
