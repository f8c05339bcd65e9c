"""What the lab's thread does, a step at a time. All that it gives out is the window's to keep."""

import time
from collections.abc import Mapping
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing
from copy import deepcopy
from dataclasses import replace
from typing import Any, NamedTuple

from designer.analysis.advice.advice import Advice, advise
from designer.analysis.advice.aims import Aim
from designer.analysis.check.checker import check
from designer.analysis.check.findings import Finding
from designer.analysis.simulate.assumptions import study
from designer.analysis.simulate.batch import Batch
from designer.analysis.simulate.report import Report
from designer.analysis.simulate.tally import Tally
from designer.analysis.simulate.trial import Trial
from designer.analysis.simulate.verdict import Trails, is_precise, verdict_steps
from designer.analysis.simulate.workers import Workers
from designer.engine.delve import Delve
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal
from designer.ui.balance.lab import Steps
from designer.ui.chosen_party import meant_party

FIRST_RUNS = 100
"""Fewer would make the first figures jump about."""
_FIRST_OF_EVENING = 24
"""Whole delves are slower, and their figure is shown with its margin."""
SIZE_RUNS = 300
"""For each of the other party sizes, which are only for comparison."""
_PATIENCE, _BETWEEN_NEWS = 1.0, 0.25
"""Seconds: to wait for those first runs, and from then on between figures."""
_BESIDE_THE_POINT = {"dismissed", "theme", "title", "introduction", "pictures"}
_BESIDE_THE_POINT |= {"author", "cover", "background", "origin"}


class Figures(NamedTuple):
    report: Report
    sizes: Mapping[int, Tally]
    progress: float


def same_contents(one: Dungeon, other: Dungeon) -> bool:
    """Whether the two have the same rules, map and things, down to their names and notes."""
    return dressed_as(one, other) == other


def dressed_as(dungeon: Dungeon, other: Dungeon) -> Dungeon:
    """With all that makes no difference to play taken from the other."""
    return dungeon.model_copy(update={name: getattr(other, name) for name in _BESIDE_THE_POINT})


def odds(trial: Trial, seed: int, runs: int, workers: Workers) -> Steps[Tally]:
    batch, told = Batch(workers, trial, seed, runs), 0
    due = time.monotonic() + _PATIENCE
    try:
        while batch.running:
            yield None
            batch.poll()
            played = batch.tally.runs
            ripe = told < FIRST_RUNS <= played or played == runs or time.monotonic() > due
            if ripe and played > told:
                told, due = played, time.monotonic() + _BETWEEN_NEWS
                so_far = Tally()
                so_far.add(batch.tally)
                yield so_far
    finally:
        batch.cancel()


def figures(trial: Trial, seed: int, runs: int, workers: Workers) -> Steps[Figures]:
    """The trial itself, and then the same with each size of party that the game expects."""
    report, sizes = Report(delve := trial.delve(), seed, Tally()), dict[int, Tally]()
    study(delve)  # Here, so that the window finds it done.
    trials = {
        size: replace(trial, party=meant_party(trial.dungeon, size))
        for size in delve.rules.book.party_sizes
    }
    own = next((size for size, each in trials.items() if each.party == trial.party), 0)
    plan = {own: (trial, runs)}
    plan |= {size: (each, min(runs, SIZE_RUNS)) for size, each in trials.items() if size != own}
    total = sum(count for _, count in plan.values())
    for size, (each, count) in plan.items():
        with closing(odds(each, seed, count, workers)) as steps:
            for tally in steps:
                if tally is None:
                    yield None
                    continue
                sizes = {**sizes, size: tally}
                report = replace(report, tally=sizes[own])
                yield Figures(report, sizes, sum(t.runs for t in sizes.values()) / total)


def evening(trial: Trial, trails: Trails, workers: Workers) -> Steps[Tally]:
    due = 0.0
    with closing(verdict_steps(trial, trails, workers)) as steps:
        for tally in steps:
            ripe = tally and tally.runs >= _FIRST_OF_EVENING and time.monotonic() > due
            if tally and (ripe or is_precise(tally)):
                due = time.monotonic() + _BETWEEN_NEWS
                yield deepcopy(tally)
            else:
                yield None


def compiled(trial: Trial, _workers: Workers) -> Steps[Delve[Any]]:
    yield trial.delve()


def advice(
    trial: Trial, aim: Aim, seed: int, known: Tally | None, workers: Workers
) -> Steps[Advice]:
    told = Advice()
    with closing(advise(trial, aim, seed, workers, known=known, patience=0)) as steps:
        for step in steps:
            yield None if step == told else step
            told = step


def findings(dungeon: Dungeon, workers: Workers) -> Steps[list[Finding]]:
    future = workers.submit(check, Trial(dungeon).without_pictures())
    try:
        while not future.done():
            yield None
        yield future.result()
    except BrokenProcessPool:
        raise Refusal("the checker’s process died. It tries again at the next edit.") from None
    finally:
        future.cancel()
