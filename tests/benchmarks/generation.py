"""How quick the generator is, and whether its adventures are sound and land where they are aimed.

python -m tests.benchmarks.generation preview | twelve | great | sound [--rules R ...] [--seeds N]
python -m tests.benchmarks.generation bands [--difficulty D ...] [--runs 300] [--log FILE]

`bands` takes about two hours of one core. With --log it carries on from where it was stopped.
"""

import argparse
import gc
import io
import json
import os
import resource
import subprocess
import sys
import tarfile
import tempfile
import time
from pathlib import Path
from statistics import median

from PySide6.QtWidgets import QApplication

from designer.analysis.check.checker import check
from designer.analysis.simulate.batch import simulate
from designer.analysis.simulate.tally import BANDS, difficulty
from designer.analysis.simulate.trial import Trial
from designer.analysis.simulate.workers import Workers
from designer.drawing.look import Look
from designer.formats.native.dungeon_file import dungeon_bytes
from designer.generation.adventure import Recipe
from designer.generation.making import making_adventure, result_of
from designer.generation.proposal import Proposal
from designer.model.dungeon import Dungeon
from designer.rulesets import GAMES
from designer.ui.generating.base import USUAL_MINUTES
from designer.ui.generating.preview import Preview
from tests.benchmarks.odds import RELEASE, ROOT

MINUTES = (60, 90, 120)
"""Asked for in turn."""


def previewed(recipe):
    return Proposal(recipe).dungeon


def processor_time():
    """With that of the processes that have ended."""
    return sum(os.times()[:4])


def drawing_time(preview, dungeon):
    start = time.process_time()
    preview.show_level(dungeon.levels[0], Look.of(dungeon))
    preview.grab()
    return time.process_time() - start


def preview(given):
    """Of the window's usual minutes: the story, the map, the first guess, and drawing it."""
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    application = QApplication.instance() or QApplication([])
    widget = Preview(Look.of(Dungeon()))
    widget.resize(714, 480)
    gc.freeze()  # As the app does, once it has started.
    for rules in given.rules:
        drawing_time(widget, previewed(Recipe(0, rules, minutes=USUAL_MINUTES)))
        wholes, drawings = [], []
        for seed in range(1, (given.seeds or 10) + 1):
            start = time.process_time()
            proposal = Proposal(Recipe(seed, rules, minutes=USUAL_MINUTES))
            drawings.append(drawing_time(widget, proposal.dungeon))
            wholes.append(time.process_time() - start)
        yield (
            f"{rules}, {len(proposal.rooms)} rooms: {median(wholes):.2f} s, at worst "
            f"{max(wholes):.2f} (at most 0.5); the drawing {median(drawings):.2f} s"
        )
    application.processEvents()


def command_time(checkout, out, rules, seed):
    words = f"-m designer generate --rules {rules} --rooms 12 --seed {seed} --jobs 1 -o".split()
    env = {**os.environ, "PYTHONPATH": str(checkout), "OVERFIEND_HOME": str(Path(out).parent)}
    used = processor_time()
    subprocess.check_output([sys.executable, *words, out], cwd=checkout, env=env)
    Path(out).unlink()
    return processor_time() - used


def twelve(given):
    """The whole command, taking turns with the first release."""
    with tempfile.TemporaryDirectory() as old:
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(old, filter="data")
        subprocess.check_call([sys.executable, "-m", "compileall", "-q", f"{old}/designer"])
        for rules in given.rules:
            then = now = 0
            for seed in range(1, (given.seeds or 5) + 1):
                then += command_time(old, f"{old}/made.dungeon", rules, seed)
                now += command_time(ROOT, f"{old}/made.dungeon", rules, seed)
            yield f"{rules}: {now / then:.2f}× (at most 1): {now:.1f} s against {then:.1f} s"


def timed_stocking(recipe):
    used = processor_time()
    with Workers(1) as workers:
        stocked = result_of(making_adventure(recipe, workers)).stocked
    return processor_time() - used, stocked


def great(given):
    for rules in given.rules:
        small = median(timed_stocking(Recipe(seed, rules, 15))[0] for seed in (1, 2, 3))
        large, stocked = timed_stocking(Recipe(1, rules, 150))
        memory = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
        yield (
            f"{rules}: {large / small:.1f}× (at most 12): {large:.0f} s against {small:.1f} s; "
            f"the largest worker so far {memory:.0f} MB (300)\n    {stocked.report}"
        )


def sound(given):
    """Of every size, with first guesses for monsters. Each is played three times."""
    errors = warnings = stalls = differing = 0
    seeds = range(given.seeds or 200)
    for seed in seeds:
        levels, rules = 1 + seed % 3, given.rules[seed % len(given.rules)]
        band = list(BANDS)[seed // 5 % 4]
        recipe = Recipe(seed, rules, levels + seed * 7 % 23, levels, difficulty=band)
        dungeon = previewed(recipe)
        differing += dungeon_bytes(dungeon) != dungeon_bytes(previewed(recipe))
        findings = check(Trial(dungeon))
        faults = [finding.message for finding in findings if finding.severity == "error"]
        stalled = simulate(Trial(dungeon), seed, 3).endings["stalled"]
        errors, stalls = errors + len(faults), stalls + stalled
        warnings += sum(finding.severity == "warning" for finding in findings)
        for fault in faults + ["It stalled."] * bool(stalled):
            yield f"seed {seed}, {rules}, {band}, {recipe.rooms} rooms on {levels}: {fault}"
    yield (
        f"{len(seeds)} adventures: {errors} errors, {stalls} stalls, {differing} not repeatable, "
        f"{warnings} warnings"
    )


def landing(rules, band, seed, runs, workers):
    asked = MINUTES[seed % len(MINUTES)]
    recipe = Recipe(seed, rules, minutes=asked, difficulty=band)
    dungeon, stocked, _ = result_of(making_adventure(recipe, workers))
    tally = simulate(Trial(dungeon), seed, runs, workers)
    return {
        "case": [rules, band, seed, runs],
        "reported": stocked.odds.danger.value,
        "danger": tally.danger.value,
        "asked": asked,
        "minutes": tally.minutes().typical,
        "stalled": tally.endings["stalled"],
    }


def bands(given):
    log = given.log or Path(os.devnull)
    lines = log.read_text(encoding="utf-8").splitlines() if log.exists() else []
    known = {tuple(row["case"]): row for row in map(json.loads, lines)}
    with Workers(given.jobs) as workers, log.open("a", encoding="utf-8") as file:
        for rules, band in ((rules, band) for rules in given.rules for band in given.difficulty):
            cases = [(rules, band, seed, given.runs) for seed in range(1, (given.seeds or 10) + 1)]
            for case in cases:
                if case not in known:
                    known[case] = landing(*case, workers)
                    print(json.dumps(known[case]), file=file, flush=True)
            rows = [known[case] for case in cases]
            inside = [difficulty(row["danger"]) == band for row in rows]
            timely = [abs(row["minutes"] / row["asked"] - 1) <= 0.25 for row in rows]
            both = sum(map(all, zip(inside, timely, strict=True)))
            each = " ".join(f"{r['danger']:.0%},{r['minutes']}/{r['asked']}" for r in rows)
            yield (
                f"{rules:10} {band:6} {both} of {len(rows)} (at least 8 of 10): {sum(inside)} in "
                f"the band, {sum(timely)} on time, {sum(r['stalled'] for r in rows)} stalls. {each}"
            )


def main():
    parts = {part.__name__: part for part in (preview, twelve, great, sound, bands)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="+", choices=parts)
    parser.add_argument("--rules", nargs="+", default=GAMES)
    parser.add_argument("--difficulty", nargs="+", default=list(BANDS))
    parser.add_argument("--seeds", type=int)
    parser.add_argument("--runs", type=int, default=300, help="fresh ones, for each adventure")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--log", type=Path, help="of the adventures that `bands` has played")
    given = parser.parse_args()
    for name in given.parts:
        for line in parts[name](given):
            print(f"{name}: {line}", flush=True)


if __name__ == "__main__":
    main()
