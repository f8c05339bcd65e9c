"""Whether the odds measure the dungeon: `python -m tests.benchmarks.rooms [GAME ...]`.

Each room is filled until it is of middling danger, and then changed in six ways. One monster
more, or a stronger one, must not lower the danger. Turning or mirroring the map must not move it.
Moving the door one square, aside or inward, must move it by under 15 points.
"""

import argparse
import sys
from math import sqrt

from designer.analysis.simulate.batch import simulate
from designer.analysis.simulate.trial import Trial
from designer.analysis.simulate.workers import Workers
from designer.model.grid import Edge
from designer.model.terrain import Wall
from designer.model.things import Door, Monster
from designer.rulesets import GAMES, catalogue
from tests.engine.scenes import altered, edited, sketch

# Monsters stand on the letters, in their order. The door is at 1, or else at 2.
SHAPES = {
    "hall": """
        ....#.....l..
        ....#..h..c..
        .@..1...a...g
        ....2....b.e.
        ....#.j..d...
        ....#..k..fi.
    """,
    "closet": """
        ...#.gb.
        .@.1..ad
        ...2.ec.
        ...#h.fi
        ...#jkl.
    """,
    "pillars": """
        ....#...i.....
        ....#..#.c.#g.
        ....2......a..
        .@..1...k.b.e.
        ....#..#.d.#..
        ....#..j.lf.h.
    """,
}
KINDS = {
    "dungeoneer": ("Skeleton", "Mummy", "Hobgoblin", "Zombie", "Necromancer", "Mummy"),
    "fudge": ("Ogre", "Wraith", "Sorcerer", "Wraith", "Ogre", "Ogre"),
    "quantum": ("Orc", "Hobgoblin", "Wolf", "Zombie", "Ogre", "Bandit"),
    "d8": ("Soldier", "Bandit", "Wolf", "Champion", "Zombie", "Slinger"),
    "kazuhiko": ("Goblin", "Wolf", "Ghost", "Bandit", "Wraith", "Skeleton"),
}
STRONGER = {
    "dungeoneer": lambda stats: {"attack": stats.attack + 1, "toughness": stats.toughness + 1},
    "fudge": lambda stats: {"odf": stats.odf + 2, "ddf": stats.ddf + 1},
    "quantum": lambda stats: (
        {"classic": None, "stamina": 2 * stats.numbers.stamina}
        | {"combat": stats.numbers.combat + 1, "defense": stats.numbers.defense}
        | {"damage": stats.numbers.damage}
    ),
    "d8": lambda stats: {"luck": stats.luck + 5, "thews": stats.thews + 1},
    "kazuhiko": lambda stats: {name: score + bool(score) for name, score in stats},
}
PLACES = "abcdefghijkl"
MIDDLING, DOOR_LIMIT = 0.2, 0.15
Z = 3
"""Standard errors. With 120 comparisons, chance alone exceeds this in about one run of five."""


def room(rules, kind, shape, count, door="1", turn=list):
    marks = dict.fromkeys(PLACES, ".") | dict.fromkeys(PLACES[:count], "m")
    marks |= {"1": "#", "2": "#", door: "+"}
    rows = turn([[marks.get(mark, mark) for mark in row] for row in SHAPES[shape].split()])
    return sketch(f"rules: {rules}\nm = {kind}\n" + "\n".join(map("".join, rows)))


def strengthened(dungeon):
    stats = catalogue(dungeon).stats(next(dungeon.all(Monster))[1], "monster")
    return altered(dungeon, Monster, profiles={"monster": STRONGER[dungeon.rules](stats)})


def door_shifted(dungeon):
    """To the east edge of its square. A sketch puts it on the west, even in a mirror."""
    x, y = next(dungeon.all(Door))[1].at
    walls = {edge: None for edge, _ in dungeon.levels[0].walls()} | {
        Edge(x, y, "west"): Wall.OPENING
    }
    return edited(altered(dungeon, Door, at=(x + 1, y)), walls=walls)


def changes(rules, kind, shape, count):
    plan = rules, kind, shape
    return {
        "one more": room(*plan, count + 1),
        "stronger": strengthened(room(*plan, count)),
        "turned": room(*plan, count, turn=lambda rows: zip(*reversed(rows), strict=True)),
        "mirrored": door_shifted(room(*plan, count, turn=lambda rows: map(reversed, rows))),
        "door aside": room(*plan, count, door="2"),
        "door inward": door_shifted(room(*plan, count)),
    }


def is_fault(change, before, after, runs):
    mean = (before + after) / 2
    error = Z * sqrt(2 * mean * (1 - mean) / runs)
    if change in ("one more", "stronger"):
        return before - after > error
    return abs(after - before) > (DOOR_LIMIT if change.startswith("door") else error)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("games", nargs="*", default=GAMES, metavar="GAME")
    parser.add_argument("--runs", type=int, default=256, help="of each room, and of each change")
    parser.add_argument("--jobs", type=int, default=2)
    given, faults = parser.parse_args(), 0
    with Workers(given.jobs) as workers:

        def danger(dungeon, runs=given.runs, seed=1):
            return simulate(Trial(dungeon), seed, runs, workers).danger.value

        for rules in given.games:
            for kind, shape in zip(KINDS[rules], [*SHAPES] * 2, strict=True):
                plan, counts = (rules, kind, shape), range(1, len(PLACES))
                enough = (n for n in counts if danger(room(*plan, n), 32, 2) >= MIDDLING)
                count = next(enough, counts[-1])
                before = danger(room(*plan, count))
                line = f"{rules}, {shape}, {count} × {kind}: {before:.0%}"
                for change, dungeon in changes(*plan, count).items():
                    fault = is_fault(change, before, after := danger(dungeon), given.runs)
                    line += f"; {change} {after:.0%}" + " FAULT" * fault
                    faults += fault
                print(line, flush=True)
    return f"{faults} faults" if faults else 0


if __name__ == "__main__":
    sys.exit(main())
