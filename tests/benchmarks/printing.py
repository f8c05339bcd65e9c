"""How quick printing is: `python -m tests.benchmarks.printing [--profile A,B]`.

Times are processor seconds, from an open dungeon to the PDF's bytes. Each printing is the first of
a fresh process, so it pays for loading the fonts and finds nothing cached.
"""

import argparse
import cProfile
import multiprocessing
import pstats
import statistics
import sys
import time
from functools import partial

from designer.content.figures.kinds import kinds
from designer.formats import open_dungeon
from designer.printing import DEFAULT_PARTS, Settings
from designer.printing.pdf import as_pdf, lay_out
from tests.engine.mazes import SAMPLES
from tests.printing.dungeons import menagerie, warren

TRIES = 3
TABLETOP = ("players-map", "battle-map", "room-tiles", "miniatures")


def sixty(same):
    """Besides the party. Those that differ are each a kind of their own."""
    if same:
        return warren(10, 6)
    dungeon, drawn = menagerie(60), [key for key, kind in kinds().items() if kind.figure]
    named = zip(dungeon.entries, drawn, strict=False)
    return dungeon.but(entries=[entry.but(name=name, icon="") for entry, name in named])


def once(rooms, settings):
    """`rooms` is a warren's size, or makes the dungeon."""
    make = rooms if callable(rooms) else partial(warren, *rooms) if rooms else None
    dungeon = make() if make else open_dungeon(SAMPLES[1])
    start = time.process_time()
    data, printed = as_pdf(lay_out(dungeon, settings))
    return time.process_time() - start, len(data), printed.pages


def measured(rooms, settings):
    """The median time, the megabytes and the pages."""
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        tries = [pool.apply(once, (rooms, settings)) for _ in range(TRIES)]
    return statistics.median(each[0] for each in tries), tries[0][1] / 1e6, tries[0][2]


def rows():
    """What was measured, the figure, and the most that it may be."""
    seconds, _, pages = measured(None, Settings())
    yield f"Default parts of the second sample, {pages} pages (s)", seconds, 1
    seconds, size, pages = measured((8, 8), Settings(("battle-map",), pages="2-51"))
    yield f"{pages} battle-map sheets (s)", seconds, 3
    yield f"{pages} battle-map sheets (MB)", size, 2
    for name, same in (("Sixty Goblins as standees", True), ("Sixty different standees", False)):
        seconds, size, pages = measured(partial(sixty, same), Settings(("miniatures",)))
        yield f"{name}, {pages} sheets (s)", seconds, 2
        yield f"{name} (MB)", size, 2
    for name, parts in (("default", DEFAULT_PARTS), ("tabletop", TABLETOP)):
        few, many = (measured(rooms, Settings(parts))[0] for rooms in ((6, 5), (20, 15)))
        yield f"300 rooms over 30, {name} parts: {many:.2f} s / {few:.2f} s", many / few, 12


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--profile", metavar="A,B", help="profile these parts of 300 rooms")
    if parts := parser.parse_args().profile:
        with cProfile.Profile() as profile:
            once((20, 15), Settings(tuple(parts.split(","))))
        pstats.Stats(profile).sort_stats("cumulative").print_stats(45)
        return 0
    missed = False
    for name, figure, most in rows():
        missed |= figure > most
        print(f"{name:62}{figure:6.2f}  at most {most}{'  MISSED' * (figure > most)}", flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
