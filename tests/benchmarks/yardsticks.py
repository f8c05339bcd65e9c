"""Measures each game's `Yardstick`: what its monsters are worth, and what an evening takes.

python -m tests.benchmarks.yardsticks monsters [--rules R ...]
python -m tests.benchmarks.yardsticks evenings [--rules R ...] [--seeds 8]

`evenings` starts from the figures that are there. If it moves them far, run it again.
"""

import argparse
from math import ceil, exp
from statistics import geometric_mean

from designer.analysis.simulate.batch import simulate
from designer.analysis.simulate.tally import BANDS, Tally
from designer.analysis.simulate.trial import Trial
from designer.engine.delve import lay_table
from designer.generation.adventure import Recipe, generate
from designer.generation.stocking import first_guess, rooms_for
from designer.generation.stocking.bestiary import bestiary_for
from designer.generation.stocking.estimate import log_odds
from designer.generation.stocking.search import AIMS
from designer.model.dungeon import Dungeon
from designer.model.grid import Box
from designer.model.level import Level
from designer.model.terrain import Terrain
from designer.model.things import Door, Entrance, Room
from designer.rulesets import GAMES, rulebook

STIFF = 0.4
"""The danger of a stiff fight, plus the share of the party's health that it costs."""
SPOTS = [(x, y) for x in (10, 12, 11, 13, 9) for y in (3, 5, 1, 4, 2, 6)]


def arena(rules, breed, count):
    floor = [*Box(0, 3, 6, 4).squares(), *Box(6, 0, 14, 8).squares()]
    spots = SPOTS if breed.entry.size == (1, 1) else [(9, 3), (11, 5), (11, 1), (7, 0), (7, 6)]
    band = [breed.draft().but(id=9 + n, at=at) for n, at in enumerate(spots[:count])]
    things = [
        Entrance(id=2, at=(0, 3)),
        Door(id=3, at=(6, 3), side="west"),
        Room(id=4, at=(8, 2), number=1),
    ]
    level = Level(id=1, lit=True).changed(
        terrain=dict.fromkeys(floor, Terrain.FLOOR), put=things + band
    )
    return Trial(Dungeon(rules=rules, levels=(level,), next_id=99), room=4)


def might(rules, breed, runs):
    table = lay_table(arena(rules, breed, 1).delve(), 0)
    # A hero who is made up in play has none yet.
    health = sum(table.delve.rules.health(table, hero) or 4 for hero in table.party)
    count = 1
    while True:
        tally = simulate(arena(rules, breed, count), 1, runs)
        cost = max(tally.danger.value + tally.harm.total() / runs / health, 0.004)
        stiff_count = count * (STIFF / cost) ** (0.6 if cost < STIFF else 1)
        if cost > STIFF / 3 or count >= 12:
            return len(table.party) / stiff_count
        count = min(max(ceil(0.7 * stiff_count), count + 1), 3 * count, 12)


def monsters(rules, runs):
    bestiary = bestiary_for(Trial(Dungeon(rules=rules)), False)
    found = {kind.entry.id: might(rules, kind, runs) for kind in bestiary.kinds}
    print(rules, {kind: round(worth, 2) for kind, worth in found.items()})
    middling = [kind for kind in bestiary.kinds if kind.is_like(["middling"])][:3]
    raised = [b for kind in middling for b in bestiary.ladder(kind) if b.notches == 4]
    notch = geometric_mean(might(rules, b, runs) / found[b.entry.id] for b in raised) ** 0.25
    print(f"    notch={notch:.2f}", flush=True)


def evenings(rules, seeds):
    """From the first guesses at adventures of one to two hours."""
    book, threats, minutes = rulebook(rules), [], []
    for nth, band in enumerate(BANDS):
        together, paces = Tally(), []
        for seed in range(1_000 + nth * seeds, 1_000 + (nth + 1) * seeds):
            rooms = rooms_for((60, 90, 120)[seed % 3], rules, len(book.usual_party), band)
            dungeon = first_guess(generate(Recipe(seed, rules, rooms, difficulty=band)).order)
            together.add(tally := simulate(Trial(dungeon), seed, 10))
            paces.append((rooms, (tally.minutes().typical - 5) / rooms))
        miss = log_odds((together.dangerous + 0.5) / (together.runs + 1)) - log_odds(AIMS[band][0])
        threats.append(round(book.yardstick.threat[nth] * exp(-miss / 1.3), 2))
        minutes.append(round(geometric_mean(pace for _, pace in paces), 1))
        each = " ".join(f"{rooms}:{pace:.1f}" for rooms, pace in sorted(paces))
        print(f"    {band}: danger {together.danger.value:.0%}; rooms and minutes for each {each}")
        if band == "fair":
            turns = round((together.turns - together.fight_turns.total()) / together.entered)
    print(f"{rules}: threat={tuple(threats)}, minutes={tuple(minutes)}, turns={turns}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=("monsters", "evenings"))
    parser.add_argument("--rules", nargs="+", default=GAMES)
    parser.add_argument("--runs", type=int, default=50, help="for each fight")
    parser.add_argument("--seeds", type=int, default=8, help="for each difficulty")
    asked = parser.parse_args()
    for rules in asked.rules:
        if asked.what == "monsters":
            monsters(rules, asked.runs)
        else:
            evenings(rules, asked.seeds)


if __name__ == "__main__":
    main()
