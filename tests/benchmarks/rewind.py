"""How long it takes to rewind a long delve, and to save and resume it.

    python -m tests.benchmarks.rewind

It plays the crypt sample by tactics, with the first seed that lasts 200 turns.
"""

import statistics
import tempfile
import time
from pathlib import Path

from designer.content.folders import data_folder
from designer.engine.delve import Delve
from designer.engine.record import Record
from designer.formats import open_dungeon
from designer.formats.native.saved_game import open_game, save_game
from designer.rulesets import ruleset

TURNS = 200


def long_delve():
    dungeon = open_dungeon(next(data_folder("sample_dungeons").glob("*crypt*")))
    delve = Delve(ruleset(dungeon.rules), dungeon)
    for seed in range(1, 100):
        record = Record(delve, seed)
        while record.game.decision:
            record.step()
        if record.game.table.clock.turn >= TURNS:
            return record
    raise SystemExit(f"No delve lasted {TURNS} turns.")


def milliseconds(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return (time.perf_counter() - start) * 1000


def main():
    record = long_delve()
    table, made = record.game.table, list(record.choices)
    print(
        f"Seed {record.seed}: {table.clock.turn} turns, {len(made)} choices, {len(table.log)} lines"
    )
    times = []
    for event in range(0, len(table.log), len(table.log) // 50):
        times.append(milliseconds(record.rewind, event))
        for choice in made[len(record.choices) :]:
            record.choose(choice)
    print(f"Rewind: median {statistics.median(times):.1f} ms, worst {max(times):.1f} ms")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "long.delve"
        saving = milliseconds(save_game, record, file)
        print(f"Save {saving:.0f} ms, resume {milliseconds(open_game, file):.0f} ms")


if __name__ == "__main__":
    main()
