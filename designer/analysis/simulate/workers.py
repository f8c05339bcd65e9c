"""The processes that play runs. None loads Qt, and none outlives the process that started it."""

import gc
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
from collections import OrderedDict
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import NamedTuple, ParamSpec, TypeVar

from designer.analysis.simulate.runs import Simulator
from designer.analysis.simulate.tally import Tally
from designer.geometry.sight import shadows

P = ParamSpec("P")
T = TypeVar("T")

KEPT = 8
"""Compiled trials, in each worker."""
MAX_JOBS = 61
"""All that Windows can wait on."""
_simulators: OrderedDict[bytes, Simulator] = OrderedDict()


def usual_jobs() -> int:
    cores = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else ()
    return min(len(cores) or os.cpu_count() or 1, 8)


class Workers:
    """They start when first given work, and afresh after one has died."""

    def __init__(self, jobs: int | None = None) -> None:
        self.jobs = min(jobs or usual_jobs(), MAX_JOBS)
        self._pool: ProcessPoolExecutor | None = None

    def __enter__(self) -> "Workers":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def submit(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        if self._pool:
            try:
                return self._pool.submit(work, *args, **kwargs)
            except BrokenProcessPool:
                self.close()
        context = multiprocessing.get_context("spawn")
        self._pool = ProcessPoolExecutor(self.jobs, context, _settle_in)
        return self._pool.submit(work, *args, **kwargs)

    def close(self) -> None:
        if pool := self._pool:
            self._pool = None
            pool.shutdown(cancel_futures=True)


class Played(NamedTuple):
    tally: Tally
    seconds: float


def play_runs(
    digest: bytes, trial: bytes | None, seed: int, runs: range, kept: int = KEPT
) -> Played | None:
    """In a worker. `None` asks for the pickled trial, which it has not got."""
    if digest not in _simulators:
        if trial is None:
            return None
        while len(_simulators) >= kept:
            _simulators.popitem(last=False)
        _simulators[digest] = Simulator(pickle.loads(trial))
    _simulators.move_to_end(digest)
    start = time.perf_counter()
    tally = _simulators[digest].play(seed, runs)
    return Played(tally, time.perf_counter() - start)


def _settle_in() -> None:
    # Ctrl+C is for the parent to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _lower_priority()
    shadows()
    gc.freeze()
    threading.Thread(target=_follow_parent, daemon=True).start()


def _lower_priority() -> None:
    """So that the window stays quick while every core is busy."""
    if sys.platform == "win32":
        import ctypes
        from subprocess import BELOW_NORMAL_PRIORITY_CLASS

        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.SetPriorityClass(this_process, BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(5)


def _follow_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
