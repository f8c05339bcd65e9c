"""Whether generated layouts are sound, and stocked dungeons land on their difficulty.

python -m tests.benchmarks.generation layouts
python -m tests.benchmarks.generation bands [--seeds 10] [--runs 100] [--rules R ...]
"""

import argparse
import os
import time
from statistics import mean

from designer.analysis.check.checker import check
from designer.analysis.simulate.batch import simulate
from designer.analysis.simulate.tally import BANDS, Difficulty, difficulty
from designer.analysis.simulate.trial import Trial
from designer.analysis.simulate.workers import Workers
from designer.formats.native.dungeon_file import dungeon_bytes
from designer.generation.adventure import Recipe, lay_out
from designer.generation.stocking import Order, stock
from designer.rulesets import GAMES


def layouts() -> None:
    errors = warnings = differing = 0
    for seed in range(200):
        levels = 1 + seed % 3
        recipe = Recipe(seed, GAMES[seed % 5], levels + seed * 7 % 38, levels, seed % 4 == 0)
        dungeon = lay_out(recipe)
        differing += dungeon_bytes(dungeon) != dungeon_bytes(lay_out(recipe))
        for finding in check(Trial(dungeon)):
            errors += finding.severity == "error"
            warnings += finding.severity == "warning"
            print(recipe, finding.message)
    print(f"200 layouts: {errors} errors, {warnings} warnings, {differing} not repeatable")


def _processor_time() -> float:
    """With that of the workers that have ended."""
    return sum(os.times()[:4])


def band(rules: str, wanted: Difficulty, seeds: range, runs: int) -> None:
    """Each is timed with workers of its own, as the command would be."""
    reported, fresh, seconds, processor, stalled, retreats = [], [], [], [], 0, 0
    for seed in seeds:
        start, used = time.perf_counter(), _processor_time()
        with Workers() as workers:
            stocked = stock(Order(Trial(lay_out(Recipe(seed, rules))), wanted, seed), workers)
        seconds.append(time.perf_counter() - start)
        processor.append(_processor_time() - used)
        tally = simulate(Trial(stocked.dungeon), seed, runs)
        reported.append(stocked.odds.danger.value)
        fresh.append(tally.danger.value)
        stalled += tally.endings["stalled"]
        retreats += tally.endings["retreat"]
    verdict = "inside" if difficulty(mean(fresh)) == wanted else "OUTSIDE"
    print(
        f"{rules:10} {wanted:6} {verdict}: fresh {mean(fresh):.0%} ({min(fresh):.0%} to "
        f"{max(fresh):.0%}), reported {mean(reported):.0%}, "
        f"retreats {retreats / runs / len(seeds):.0%}, {stalled} stalled; "
        f"{mean(seconds):.1f} s, processor {mean(processor):.1f} s (most {max(processor):.1f})",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=("layouts", "bands"))
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--runs", type=int, default=100, help="fresh ones, for each dungeon")
    parser.add_argument("--rules", nargs="+", default=GAMES)
    parser.add_argument("--difficulty", nargs="+", default=list(BANDS))
    asked = parser.parse_args()
    if asked.what == "layouts":
        layouts()
        return
    for rules in asked.rules:
        for wanted in asked.difficulty:
            band(rules, wanted, range(1, asked.seeds + 1), asked.runs)


if __name__ == "__main__":
    main()
