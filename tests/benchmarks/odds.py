"""The odds' speed against the first release: `python -m tests.benchmarks.odds [ROW ...]`.

The release is taken from git, and plays its own samples in a process of its own. All figures are
processor time on one core, and the two take turns, so that the machine's speed cancels out.
"""

import argparse
import io
import os
import subprocess
import sys
import tarfile
import tempfile
import time
from contextlib import contextmanager
from copy import copy
from functools import cache
from pathlib import Path

from designer.analysis.advice.advice import advise
from designer.analysis.advice.aims import Aim
from designer.analysis.simulate.batch import simulate
from designer.analysis.simulate.runs import Simulator
from designer.analysis.simulate.trial import Trial
from designer.analysis.simulate.verdict import Trails, verdict
from designer.analysis.simulate.workers import Workers
from designer.formats import open_dungeon
from designer.generation.adventure import Recipe, lay_out
from designer.geometry.regions import room_at
from designer.model.things import Monster, Room
from tests.engine.mazes import SAMPLES

RELEASE = "e37d077"
ROOT = Path(__file__).resolve().parents[2]
_OLD_PLAYER = """
import sys, time
from functools import cache
from designer.analysis.runs import Simulator
from designer.analysis.trial import Trial
from designer.formats import open_dungeon

simulator = cache(lambda file: Simulator(Trial(open_dungeon(file))))
for line in sys.stdin:
    file, seed, runs = line.strip().split("|")
    playing, start = simulator(file), time.process_time()
    playing.play(int(seed), range(int(runs)))
    print(time.process_time() - start, flush=True)
"""


@contextmanager
def release():
    """Gives a function that has the release play one of its samples, and gives the seconds."""
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(folder, filter="data")
        with subprocess.Popen(
            [sys.executable, "-c", _OLD_PLAYER],
            cwd=folder,
            env={**os.environ, "PYTHONPATH": folder},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        ) as player:

            def play(sample, seed, runs):
                print(f"sample_dungeons/{sample.name}|{seed}|{runs}", file=player.stdin, flush=True)
                return float(player.stdout.readline())

            play.folder = Path(folder)
            yield play


def timed(work, *arguments):
    start = time.process_time()
    result = work(*arguments)
    return time.process_time() - start, result


def rates(old, given):
    """Both play the release's copy of each sample, with standard tactics."""
    for sample in sorted(old.folder.glob("sample_dungeons/*.dungeon")):
        dungeon = open_dungeon(sample)
        simulator, then, now, seed = Simulator(Trial(dungeon, tactics="standard")), 0, 0, 0
        while then < given.seconds:
            seed += 1
            then += old(sample, seed, 4)
            now += timed(simulator.play, seed, range(4))[0]
        least = 1.25 if dungeon.rules == "quantum" else 0.85
        yield f"{sample.stem}: {then / now:.2f}× (at least {least}), {4 * seed / now:.0f} a second"


def great_dungeon(rooms):
    """Lit, with a goblin in every third room, so that the party lasts to the end."""
    dungeon = lay_out(Recipe(1, rooms=rooms, locks=False))
    level, first = dungeon.levels[0], dungeon.next_id
    lairs = [
        room
        for room in level.all(Room)
        if room.number % 3 == 0 and not level.things_at(room.at)[1:]
    ]
    goblins = [Monster(id=first + n, at=room.at) for n, room in enumerate(lairs)]
    level = level.changed(put=goblins).but(lit=True)
    return dungeon.with_level(level).but(next_id=first + len(goblins))


def turns(_, given):
    """Each plays as many runs, from a cold start."""
    simulators = [Simulator(Trial(great_dungeon(rooms))) for rooms in (15, 150)]
    seconds, played = [0, 0], [0, 0]
    for seed in range(given.runs // 8):
        for which, simulator in enumerate(simulators):
            spent, tally = timed(simulator.play, seed, range(8))
            seconds[which] += spent
            played[which] += tally.turns
    few, many = (1e6 * spent / count for spent, count in zip(seconds, played, strict=True))
    yield f"{many / few:.2f}× (at most 1.3): {many:.0f} µs a turn in 150 rooms, {few:.0f} in 15"


@cache
def old_thousand(old):
    """The seconds that the release takes over 1,000 delves of its first sample."""
    return old(SAMPLES[0], 1, 1_000)


def suggest(old, _):
    thousand, trial = old_thousand(old), Trial(open_dungeon(SAMPLES[0]))
    for band in ("easy", "hard"):
        start, first = time.process_time(), None
        for advice in advise(trial, Aim(band), 1):
            delves = 1_000 * (time.process_time() - start) / thousand
            first = first or (advice.suggestions and delves)
        yield f"{band}: {delves:.0f} old delves (at most 1,000), the first card {first:.0f} (500)"


def verdicts(old, _):
    """The edit takes one monster out of a room."""
    thousand, dungeon, trails = old_thousand(old), open_dungeon(SAMPLES[0]), Trails()
    verdict(Trial(dungeon), trails)
    lairs = {room_at(level, each.at): (level, each) for level, each in dungeon.all(Monster)}
    for room, (level, monster) in lairs.items():
        edited = Trial(dungeon.with_level(level.changed(remove=[monster])))
        seconds, tally = timed(verdict, edited, copy(trails))
        yield f"room {room.number}: {seconds / thousand:.2f} (at most 0.25), {tally.runs} runs"


def promises(_, given):
    """Suggest's best card for each sample, a band easier or harder, against fresh runs."""
    with Workers(2) as workers:
        for sample in SAMPLES:
            trial = Trial(open_dungeon(sample))
            danger = simulate(trial, 3, 200, workers).danger.value
            aim = Aim("fair" if danger < 0.1 or danger > 0.3 else "easy")
            *_, advice = advise(trial, aim, 1, workers)
            if not advice.suggestions:
                yield f"{sample.stem}: {advice.remark}"
                continue
            card, (low, high) = advice.suggestions[0], advice.suggestions[0].interval
            got = simulate(Trial(card.dungeon), 2, 1_000, workers).danger.value
            promised = f"{card.after.danger.value:.1%} ({low:.1%} to {high:.1%})"
            yield f"{sample.stem}: {aim.difficulty}, promised {promised}, got {got:.1%}"


ROWS = {
    "rates": rates,
    "turns": turns,
    "suggest": suggest,
    "verdicts": verdicts,
    "promises": promises,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of {', '.join(ROWS)}")
    parser.add_argument("--seconds", type=float, default=10, help="for each rate")
    parser.add_argument("--runs", type=int, default=96, help="of each size of dungeon")
    given = parser.parse_args()
    if unknown := set(given.rows) - set(ROWS):
        parser.error(f"there is no row called {min(unknown)}. Choose from {', '.join(ROWS)}.")
    with release() as old:
        for row in given.rows or ROWS:
            for line in ROWS[row](old, given):
                print(f"{row}: {line}", flush=True)


if __name__ == "__main__":
    main()
