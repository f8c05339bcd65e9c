"""How quick the simulator is: `python -m tests.benchmarks.simulator [ROW ...]`.

The workers and the live odds are timed by the clock, and need the machine to themselves.
"""

import argparse
import gc
import multiprocessing
import statistics
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import count

from designer.analysis.check.checker import check
from designer.analysis.simulate.batch import simulate
from designer.analysis.simulate.runs import Simulator
from designer.analysis.simulate.trial import Trial
from designer.analysis.simulate.workers import Workers
from designer.content.folders import data_folder
from designer.formats import open_dungeon
from designer.formats.importers.sketch.reader import read_sketch
from designer.geometry.regions import room_at
from designer.model.grid import Box, Edge
from designer.model.terrain import Terrain
from designer.model.things import Door, Entrance, Monster, Room
from tests.benchmarks.huge import PITCH, warren

SLICE = 0.1
"""Seconds of one thing, before the other has its turn."""

SKIRMISH = """
party: Fighter, Wizard, Elf, Priest
g = Goblin
##############
#............#
#........g...#
#.......g..g.#
#............#
#.....#....g.#
#.@...#......#
#.....#...g..#
#............#
#.......g....#
#............#
#............#
#............#
##############
"""


class Stopwatch:
    """Plays fresh seeds a slice at a time, and adds up the processor time."""

    def __init__(self, trial):
        self.simulator, self.runs, self.seconds = Simulator(trial.pared()), 0, 0.0
        self.seeds, self.parcel = count(), 1

    def play(self, seconds=SLICE):
        until = self.seconds + seconds
        while self.seconds < until:
            start = time.process_time()
            self.runs += self.simulator.play(next(self.seeds), range(self.parcel)).runs
            self.seconds += time.process_time() - start
            self.parcel = max(int(SLICE * self.runs / self.seconds), 1)

    @property
    def rate(self):
        return self.runs / self.seconds


def two_workers(given):
    trial, times = Trial(read_sketch(SKIRMISH)), {1: 0.0, 2: 0.0}
    with Workers(1) as one, Workers(2) as two:
        for seed in range(5):
            for workers in (one, two):
                start = time.perf_counter()
                simulate(trial, seed, 600, workers)
                # The first batch starts the processes.
                times[workers.jobs] += time.perf_counter() - start if seed else 0
    return f"{times[1] / times[2]:.2f}× (2,400 runs in {times[1]:.1f} s and {times[2]:.1f} s)"


def huge_with_skirmish():
    """Four rooms in the middle of the warren make way for the skirmish. Gives its room too."""
    huge, small = warren(500, 2_000, 5_000), read_sketch(SKIRMISH)
    level, hall, ids = huge.levels[0], small.levels[0], count(huge.next_id)
    left = top = 22 * PITCH
    site = Box.at((left + 1, top + 1), (2 * PITCH, 2 * PITCH))
    terrain = dict.fromkeys(site.squares(), Terrain.ROCK)
    terrain |= {(left + x, top + y): hall.terrain((x, y)) for x, y in hall.floor()}
    things = [
        thing.but(id=next(ids), at=(left + thing.at[0], top + thing.at[1]))
        for thing in hall.things()
        if not isinstance(thing, Entrance)
    ]
    room = next(thing.id for thing in things if isinstance(thing, Room))
    things += [Door(id=next(ids), at=(left + 1, top + 4), side="west")]
    things += [Entrance(id=next(ids), at=(2, 2))]
    walls = {edge: None for edge, _ in level.walls() if site.holds(edge[:2])}
    walls[Edge(left + 4, top + 1, "north")] = None
    terrain[left + 4, top] = Terrain.ROCK
    level = level.changed(terrain=terrain, walls=walls, remove=level.things_in(site))
    return huge.but(levels=(level.changed(put=things),), next_id=next(ids), party=small.party), room


def alone(dungeon, room):
    """The same room, the passage to its door, and nothing else."""
    level, pin = dungeon.find(room)
    left, top = 22 * PITCH, 22 * PITCH
    kept = Box(left - 3, top + 1, left + 13, top + 13)
    gone = [thing for thing in level.things() if not kept.holds(thing.at)]
    rock = {square: Terrain.ROCK for square in level.floor() if not kept.holds(square)}
    walls = {edge: None for edge, _ in level.walls()}
    level = level.changed(terrain=rock, walls=walls, remove=gone)
    assert room_at(level, pin.at) == pin
    return dungeon.with_level(level)


def huge_level(given):
    huge, room = huge_with_skirmish()
    watches = [Stopwatch(Trial(dungeon, room=room)) for dungeon in (huge, alone(huge, room))]
    while watches[0].seconds < given.seconds / 2:
        for watch in watches:
            watch.play()
    within, apart = (watch.rate for watch in watches)
    return f"{apart / within:.2f}× the time ({within:,.0f} runs a second, and {apart:,.0f} alone)"


def after_edits(workers, dungeon, room, edits=5):
    """Seconds from each of a few edits to 100 runs. An edit toughens a monster of the room."""
    home, _ = dungeon.find(room)
    monster = next(m for m in home.all(Monster) if (r := room_at(home, m.at)) and r.id == room)
    profile, times = monster.profile(dungeon.rules, "monster"), []
    for toughness in range(2, 2 + edits):
        changed = profile.but(overrides={**profile.overrides, "toughness": toughness})
        edit = monster.with_profile(dungeon.rules, "monster", changed)
        edited = dungeon.with_level(home.changed(put=[edit]))
        start = time.perf_counter()
        simulate(Trial(edited, room=room), 1, 100, workers)
        times.append(time.perf_counter() - start)
    return times


def live_odds(given):
    sample = open_dungeon(min(data_folder("sample_dungeons").glob("*.dungeon")))
    lairs = {room_at(level, monster.at) for level, monster in sample.all(Monster)} - {None}
    huge, hall = huge_with_skirmish()
    gc.freeze()
    with Workers(2) as workers:
        simulate(Trial(read_sketch(SKIRMISH)), 1, 20, workers)
        rooms = [statistics.median(after_edits(workers, sample, lair.id)) for lair in lairs]
        first, *later = after_edits(workers, huge, hall, 6)
    return (
        f"{statistics.median(rooms):.2f} s for the middle room of {sample.title}, "
        f"{max(rooms):.2f} s for its slowest; {statistics.median(later):.2f} s for the skirmish "
        f"on the huge level, and {first:.2f} s the first time"
    )


def checker(_):
    huge, start = huge_with_skirmish()[0], time.process_time()
    findings = check(Trial(huge))
    return f"{time.process_time() - start:.1f} s, to find {len(findings):,} problems"


def peaks(runs):
    """In a fresh process: the most memory that it has held, after each of these many runs."""
    import resource  # Windows has none.

    simulator, played, found = Simulator(Trial(read_sketch(SKIRMISH))), 0, []
    tally = simulator.play(1, ())
    for total in runs:
        for first in range(played, total, 50):
            tally.add(simulator.play(1, range(first, min(first + 50, total))))
        played = total
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        found.append(peak / 2 ** (20 if sys.platform == "darwin" else 10))
    return found


def memory(given):
    # A child starts with its parent's peak, so it is forked from a small server.
    with ProcessPoolExecutor(1, multiprocessing.get_context("forkserver")) as pool:
        few, many = pool.submit(peaks, (1_000, given.runs)).result()
    return f"{many / few:.2f}× ({few:.0f} MB at 1,000 runs, {many:.0f} MB at {given.runs:,})"


ROWS = {
    "workers": ("at least 1.7×", two_workers),
    "huge": ("at most 1.5×", huge_level),
    "live": ("at most 0.3 s", live_odds),
    "checker": ("none", checker),
    "memory": ("at most 1.2×", memory),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of {', '.join(ROWS)}")
    parser.add_argument("--seconds", type=float, default=20, help="for each rate")
    parser.add_argument("--runs", type=int, default=100_000, help="for the memory")
    given = parser.parse_args()
    if unknown := set(given.rows) - set(ROWS):
        parser.error(f"there is no row called {min(unknown)}. Choose from {', '.join(ROWS)}.")
    for row in given.rows or ROWS:
        wanted, measure = ROWS[row]
        print(f"{row} ({wanted}): {measure(given)}", flush=True)


if __name__ == "__main__":
    main()
