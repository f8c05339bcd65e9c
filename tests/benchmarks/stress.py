"""Random clicks and keys in the real window: `python -m tests.benchmarks.stress --help`."""

import argparse
import faulthandler
import os
import sys
import time
from functools import partial
from random import Random

from designer.analysis.simulate.workers import usual_jobs

_HANG = 60
"""Seconds without a move, after which every thread's stack is printed and the process ends."""
_NONE_LEFT = ("widgets", "processes")
_MAY_GROW = {"threads": 1, "files": 2, "Python objects": 150_000, "MB": 400}
"""From the first seed's end. Caches fill as more games and dialogs are met."""


def main():
    # Every worker imports this module, and needs no Qt.
    from PySide6.QtWidgets import QApplication

    from designer.ui.app import collect_in_this_thread
    from tests.ui.stress import watch
    from tests.ui.stress.rampage import MENUS, Rampage
    from tests.ui.stress.stages import STAGES

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", default=range(1, 8))
    parser.add_argument("--steps", type=int, default=3000, help="input events for each seed")
    parser.add_argument("--stages", nargs="+", choices=[*STAGES, MENUS], default=[*STAGES, MENUS])
    parser.add_argument("--trace", action="store_true", help="print each event before it is sent")
    options = parser.parse_args()
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    faulthandler.enable()
    sys.setswitchinterval(0.001)
    app = QApplication(["overfiend"])
    collect_in_this_thread(app)
    reached, told, first, moves = {}, set(), None, 0
    for seed in options.seeds:
        print(f"Seed {seed}", flush=True)
        stages = Random(seed).sample(options.stages, len(options.stages))
        run = Rampage(seed, options.steps, stages, reached, told=partial(note, options.trace)).run()
        for fault, last in run.faults:
            if (place := tuple(fault.splitlines()[-3:])) not in told:
                told.add(place)
                print(f"FAULT with seed {seed}, after", *last, fault, sep="\n  ")
        moves, (seconds, slowest) = moves + run.moves, run.slowest
        workers = run.most_workers
        del run
        app.processEvents()
        counts = {**watch.census(), "most workers at once": workers}
        first = first or counts
        print(f"  slowest: {seconds:.2f} s, {slowest}\n  left: {counts}", flush=True)
        for leak in leaks(first, counts):
            told.add(leak)
            print(f"LEAK of {leak} with seed {seed}")
        for widget in app.topLevelWidgets():
            print(f"  left behind: {widget}, with {widget.children()}")
    never = reached.pop("all commands").keys() - reached.get("commands", {}).keys()
    print(f"{moves:,} events, {len(told)} faults, {len(reached.pop('commands', ()))} commands")
    print("never chosen:", ", ".join(sorted(never)))
    for kind, counts in reached.items():
        print(f"{kind}:", ", ".join(f"{name} {count:,}" for name, count in counts.most_common()))
    return bool(told or (never and MENUS in options.stages))


def note(aloud, words):
    faulthandler.dump_traceback_later(_HANG, exit=True)
    if aloud:
        print(f"{time.process_time():.2f} s", words, flush=True)


def leaks(first, now):
    grown = (name for name in _MAY_GROW if now.get(name, 0) > first.get(name, 0) + _MAY_GROW[name])
    # One set of workers is the lab's, and one works out the odds for Print.
    piled = ["workers"] if now["most workers at once"] > 2 * usual_jobs() else []
    return [*(name for name in _NONE_LEFT if now[name]), *grown, *piled]


if __name__ == "__main__":
    sys.exit(main())
