"""Every face of every die, through the game's own code, against figures worked out apart."""

import json
from fractions import Fraction
from itertools import product

import pytest

from designer.rulebook.dice import Dice
from designer.rulesets.quantum.book.odds import (
    ADVANTAGE,
    DISADVANTAGE,
    Pool,
    damage_dice,
    net_advantage,
)
from designer.rulesets.quantum.rules.attack import parry_pool
from designer.rulesets.quantum.rules.magic import mishap_chance
from designer.rulesets.quantum.rules.state import Fighter
from tests.engine.scenes import rule


def totals(pool):
    every = product(range(1, 7), repeat=pool.dice + abs(pool.advantage))
    return [pool.roll(Dice("all", list(faces)), None, "").total for faces in every]


def share(pool, need):
    rolled = totals(pool)
    exact = Fraction(sum(total >= need for total in rolled), len(rolled))
    assert pool.chance(need) == pytest.approx(float(exact))
    return exact


def parry(combat, dice):
    return parry_pool(Fighter(1, "", 0, skills={"combat": combat}), dice)


def lands(attack, defense, combat, dice):
    hits = [total for total in totals(Pool(2, 0, attack)) if total >= defense]
    return sum(1 - parry(combat, dice).chance(total) if dice else 1 for total in hits) / 36


@rule("QD-01", "QD-02")
def test_throws_with_and_without_an_edge():
    assert share(Pool(2), 8) == share(Pool(2, 0, 2), 10) == Fraction(5, 12)
    assert share(Pool(2, ADVANTAGE), 8) == Fraction(49, 72)
    assert share(Pool(2, DISADVANTAGE), 8) == Fraction(7, 36)
    assert (net_advantage(True), net_advantage(False, True), net_advantage(True, True)) == (
        ADVANTAGE,
        DISADVANTAGE,
        0,
    )


@rule("QD-25")
@pytest.mark.parametrize(
    ("text", "mean"), [("1d6D", "91/36"), ("1d6", "7/2"), ("1d6A", "161/36"), ("3d6", "21/2")]
)
def test_damage_dice(text, mean):
    rolled = totals(damage_dice(text))
    assert Fraction(sum(rolled), len(rolled)) == Fraction(mean)
    assert damage_dice(text).mean == pytest.approx(float(Fraction(mean)))


@rule("QD-27")
def test_one_two_and_three_parry_dice():
    chances = [share(parry(2, dice), 8) for dice in (1, 2, 3)]
    assert chances == [Fraction(1, 6), Fraction(13, 18), Fraction(193, 216)]
    assert lands(1, 8, 2, 2) == pytest.approx(65 / 216)
    assert lands(3, 10, 3, 3) == pytest.approx(493 / 1944)


@rule("QD-19")
def test_the_chance_of_a_mishap():
    chances = [mishap_chance(Pool(2, 0, lore)) for lore in (-1, 0, 1, 2, 4)]
    assert chances == pytest.approx([5 / 18, 1 / 6, 1 / 12, 1 / 36, 1 / 36])


def test_every_figure_in_the_reference_tables(shared):
    odds = json.loads((shared / "rules/odds.json").read_text())["quantum"]
    pairs = []
    for name, advantage in (
        ("normal", 0),
        ("advantage", ADVANTAGE),
        ("disadvantage", DISADVANTAGE),
    ):
        rows = odds["throws"][name]["at_least"].items()
        pairs += [(share(Pool(2, advantage), int(need)), row) for need, row in rows]
    pairs += [(damage_dice(text).mean, row["mean"]) for text, row in odds["damage_dice"].items()]
    for dice, rows in odds["parry_by_dice_then_need"].items():
        pairs += [(share(parry(0, int(dice)), int(need)), row) for need, row in rows.items()]
    for attack, defenses in odds["blow_lands_by_attacker_combat_dv_defender_combat_dice"].items():
        for defense, combats in defenses.items():
            for combat, rows in combats.items():
                numbers = int(attack), int(defense), int(combat)
                pairs += [(lands(*numbers, int(dice)), row) for dice, row in rows.items()]
    pairs += [(share(Pool(2, 0, int(n)), 6), r) for n, r in odds["fight_on_by_physical"].items()]
    rows = odds["mishap_by_casting_modifier"].items()
    pairs += [(mishap_chance(Pool(2, 0, int(lore))), row) for lore, row in rows]
    assert [float(ours) for ours, _ in pairs] == pytest.approx([row["value"] for _, row in pairs])
