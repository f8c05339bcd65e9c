"""The real rules against exact odds, worked out by other means."""

import json
import math
import statistics
from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest

from designer.engine.core.choices import Choice
from designer.engine.core.log import Began, Fell, Said
from designer.engine.delve import Delve, lay_table
from designer.engine.game import Game
from designer.model.party import Member, Party
from designer.model.things import Monster
from designer.rulesets import ruleset
from designer.rulesets.dungeoneer.rules.rolls import odds_of_blow
from tests.engine.scenes import altered, do, rule, sketch, who

BONUSES = list(product(range(10), repeat=2))


@pytest.fixture(scope="module")
def hits():
    """For each pair of bonuses, the Toughness lost to one blow, over all 36 throws."""
    dungeon = sketch("party: Fighter\ng = Goblin\n@g")
    dungeon = altered(dungeon, Monster, profiles={"monster": {"toughness": 99, "abilities": []}})
    delve = Delve(ruleset("dungeoneer"), dungeon, house_rules=["treasure-on-death"])

    def blow(attack, defence, faces):
        game = Game(lay_table(delve, 1, dice=[1]))
        goblin = who(game, "Goblin")
        who(game, "Fighter").attack, goblin.defence = attack, defence
        do(game, "Stay put")
        do(game, "Attack Goblin", dice=faces)
        return 99 - goblin.toughness

    throws = list(product(range(1, 7), repeat=2))
    counts = {pair: Counter(blow(*pair, faces) for faces in throws) for pair in BONUSES}
    return {pair: {n: Fraction(ways, 36) for n, ways in c.items()} for pair, c in counts.items()}


@rule("DG-03", "DG-39", "DG-40")
def test_one_blows_hits_match_exact_odds(hits):
    def multiples(blow, guard):
        return sum(blow >= times * guard for times in range(1, 16)) if blow > guard else 0

    for attack, defence in BONUSES:
        exact = icepool.map(multiples, icepool.d6 + attack, icepool.d6 + defence)
        assert hits[attack, defence] == {n: exact.probability(n) for n in exact.outcomes()}
        assert odds_of_blow(attack, defence).chance == pytest.approx(1 - exact.probability(0))


def test_one_blows_hits_match_the_reference_odds(hits, shared):
    odds = json.loads((shared / "rules/odds.json").read_text(encoding="utf-8"))["dungeoneer"]
    for attack, defence in BONUSES:
        given = odds["hits_by_attack_then_defence_bonus"][str(attack)][str(defence)]
        exact = {int(n): Fraction(p["exact"]) for n, p in given["distribution"].items()}
        assert hits[attack, defence] == exact


# The hero's chance of slaying the monster, the mean turns, and the chance of doing so unpoisoned.
DUELS = {
    ("Fighter", "Skeleton"): (0.6697, 13.065, None),
    ("Fighter", "Zombie"): (0.9262, 8.166, None),
    ("Fighter", "Ogre"): (0.1929, 8.481, None),
    ("Fighter", "Vampire"): (0.0, 12.955, None),
    ("Dwarf", "Skeleton"): (0.9062, 15.370, None),
    ("Dwarf", "Zombie"): (0.9919, 8.458, None),
    ("Dwarf", "Ogre"): (0.5506, 11.158, None),
    ("Dwarf", "Mummy"): (0.0110, 7.646, 0.0037),
    ("Thief", "Skeleton"): (0.0662, 7.781, None),
    ("Thief", "Zombie"): (0.3329, 6.792, None),
    ("Thief", "Ogre"): (0.0007, 4.235, None),
    ("Wizard", "Goblin"): (0.6028, 4.567, None),
    ("Priest", "Zombie"): (0.5935, 9.209, None),
    ("Elf", "Goblin"): (0.8685, 3.770, None),
    ("Halfling", "Zombie"): (0.2301, 8.992, None),
    ("Trained Fighter", "Mummy"): (0.5849, 5.083, 0.1232),
    ("Trained Fighter", "Vampire"): (0.2312, 13.693, None),
}
LEFT_OUT = {
    "Trained Fighter": {"attack": 9, "toughness": 7},
    "Halfling": {"abilities": []},
    "Goblin": {"abilities": []},
    "Vampire": {"abilities": ["undead", "sucker"]},
}
"""The exact odds know nothing of sneaking or terror."""
RUNS = 400


def arena(hero, monster, tactics="standard"):
    """With no room to move or run."""
    rows = "@xx\n#xx" if monster == "Ogre" else "@x"
    dungeon = sketch(f"x = {monster}\n{rows}")
    dungeon = altered(dungeon, Monster, profiles={"monster": LEFT_OUT.get(monster, {})})
    member = Member(name=hero, entry=hero.split()[-1].lower(), overrides=LEFT_OUT.get(hero, {}))
    party = Party(name="Duellist", rules="dungeoneer", members=(member,))
    return Delve(ruleset("dungeoneer"), dungeon, party, tactics, ["treasure-on-death"])


def duel(delve, seed):
    """Only blows are traded. Gives whether the hero won, the turns, and whether it was poisoned."""
    game = Game.start(delve, seed)
    (hero,), (monster,) = game.table.heroes, game.table.monsters
    answers = {0: Choice("stay"), 3: Choice("attack", monster.id)}
    while not (hero.fallen or monster.fallen):
        game.choose(answers.get(game.table.clock.phase, Choice("pass")))
    poisoned = any(isinstance(e, Said) and "is poisoned" in e.words for e in game.table.log)
    return monster.fallen, last_turn(game), poisoned


def last_turn(game):
    fall = next(i for i, event in enumerate(game.table.log) if isinstance(event, Fell))
    return next(e.turn for e in reversed(game.table.log[:fall]) if isinstance(e, Began))


def agrees(outcomes, exact):
    """Within four standard errors."""
    error = math.sqrt(exact * (1 - exact) / len(outcomes))
    return abs(statistics.fmean(outcomes) - exact) <= 4 * error


@rule("DG-38", "DG-57", "DG-59", "DG-61")
@pytest.mark.parametrize(("hero", "monster"), DUELS)
def test_a_duel_on_a_map_matches_its_exact_odds(hero, monster):
    delve = arena(hero, monster)
    wins, turns, poisoned = zip(*(duel(delve, seed) for seed in range(RUNS)), strict=True)
    win, mean_turns, unpoisoned = DUELS[hero, monster]
    assert agrees(wins, win)
    assert abs(statistics.fmean(turns) - mean_turns) < 4 * statistics.stdev(turns) / RUNS**0.5
    if unpoisoned:
        assert agrees(
            [won and not ill for won, ill in zip(wins, poisoned, strict=True)], unpoisoned
        )


@pytest.mark.parametrize("monster", ["Skeleton", "Zombie", "Ogre"])
@pytest.mark.parametrize("hero", ["Fighter", "Dwarf", "Thief"])
def test_reckless_tactics_fight_a_duel_to_the_same_odds(hero, monster):
    """Seed for seed it is the duel above, so its odds need no second count."""
    plain, reckless = arena(hero, monster), arena(hero, monster, "reckless")
    for seed in range(30):
        game, (won, turns, _) = Game.start(reckless, seed), duel(plain, seed)
        assert (game.finish().ending == "victory", last_turn(game)) == (won, turns)


def test_the_duels_odds_are_the_reference_ones(shared):
    odds = json.loads((shared / "rules/odds.json").read_text(encoding="utf-8"))["dungeoneer"]
    for (hero, monster), ours in DUELS.items():
        given = odds["duels"]["by_hero_then_monster"][hero][monster]
        for key, value in zip(("win", "expected_turns", "win_unpoisoned"), ours, strict=True):
            assert value is None or given[key]["value"] == pytest.approx(value, abs=0.0006)
