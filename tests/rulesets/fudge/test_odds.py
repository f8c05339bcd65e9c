"""The real rolls, over every way that the dice can fall, against figures worked out apart."""

from collections import Counter
from itertools import product

import pytest

from designer.rulebook.dice import Dice
from designer.rulesets.fudge.book import odds
from designer.rulesets.fudge.book.inn import creation
from designer.rulesets.fudge.rules import attack, rolls
from tests.engine.scenes import rule, who
from tests.rulesets.checklist import unmarked
from tests.rulesets.fudge.scenes import BESIDE, EMPTY, hero, last_attack, plan, scene

THROWS = list(product((1, 2, 3), repeat=4))
BILMGI = hero(race="dwarf", strength="good", skills={"battle-axe": "good"}, weapons=["battle-axe"])


def test_every_rule_has_a_test():
    assert unmarked("fudge", "FU", range(1, 59)) == []
    assert unmarked("fudge", "KR", range(1, 43)) == []


@pytest.mark.parametrize(
    ("ignored", "ways"),
    [
        (0, [1, 4, 10, 16, 19, 16, 10, 4, 1]),
        (1, [0, 1, 4, 10, 17, 22, 18, 8, 1]),
        (2, [0, 0, 1, 4, 15, 28, 24, 8, 1]),
        (3, [0, 0, 0, 1, 15, 32, 24, 8, 1]),
        (4, [0, 0, 0, 0, 16, 32, 24, 8, 1]),
    ],
)
def test_four_fudge_dice_with_minuses_ignored(ignored, ways):
    table = scene(EMPTY).table
    table.dice.load(face for throw in THROWS for face in throw)
    totals = Counter(rolls.roll(table, None, "", 0, ignored).total for _ in THROWS)
    assert [totals[total] for total in range(-4, 5)] == ways
    shown = [81 * odds.chance(0, needed, ignored) for needed in range(-4, 5)]
    assert shown == pytest.approx([sum(ways[place:]) for place in range(9)])


def test_the_ladder_has_a_word_for_everything():
    words = [odds.ladder_word(rung) for rung in (-5, -4, -1, 0, 2, 4, 6)]
    assert words == [
        "Abysmal −1",
        "Abysmal",
        "Mediocre",
        "Fair",
        "Great",
        "Legendary",
        "Legendary +2",
    ]


@rule("FU-01")
def test_an_attribute_is_4df_with_both_ends_rolled_again():
    dice = Dice("attributes")
    dice.load(face for throw in THROWS[::-1] for face in throw)
    dice.script[:4], dice.script[4:8] = dice.script[4:8], dice.script[:4]
    totals = Counter(creation.roll_attribute(dice) for _ in range(79))
    assert totals == {-3: 4, -2: 10, -1: 16, 0: 19, 1: 16, 2: 10, 3: 4}


@rule("FU-48", "FU-49")
@pytest.mark.parametrize(
    ("orc", "ways"),
    [
        ({"dexterity": "great", "constitution": "good", "ddf": 2}, [4850, 0, 1288, 378, 44, 1]),
        ({}, [2727, 0, 2123, 1288, 378, 45]),
    ],
)
def test_bilmgi_against_an_orc_in_6561(orc, ways):
    game = scene(plan(BESIDE, "Orc", **orc), BILMGI)
    table, bilmgi, foe = game.table, who(game, "Ann"), who(game, "Orc")
    by_total = Counter(sum(throw) for throw in THROWS)
    example = {sum(throw): throw for throw in THROWS}
    levels = Counter()
    for own, other in product(by_total, repeat=2):
        trial = table.copy()
        trial.dice.load([*example[own], *example[other]])
        target = trial.figures[foe.id]
        attack.attack(trial, trial.figures[bilmgi.id], target, bilmgi.weapons[0])
        levels[max(target.wounds, default=0)] += by_total[own] * by_total[other]
    assert [levels[level] for level in range(6)] == ways
    odds = attack.attack_odds(table, bilmgi, foe, bilmgi.weapons[0])
    assert odds.chance == pytest.approx(1 - ways[0] / 6561)
    chances = attack.wound_chances(attack.prepare_blow(table, bilmgi, foe, bilmgi.weapons[0]))
    assert [6561 * chance for chance in chances[1:]] == pytest.approx(ways[1:])


@rule("FU-47", "FU-50")
def test_the_rulebooks_example_of_bilmgi():
    orc = plan(BESIDE, "Orc", dexterity="great", constitution="good", ddf=2)
    good, poor = [3, 2, 2, 2], [1, 1, 2, 2]
    game = scene(orc, BILMGI, script=good + poor)
    assert game.decision.figure.name == "Ann"
    game.table.dice.load([3, 2, 2, 2, 1, 2, 2, 2])
    game.step()
    line = last_attack(game)
    assert line.verdict == "Hits, Great against Good"
    assert line.note == "1 margin + 1 Strength + 4 ODF − 2 DDF − 1 Constitution = 3 damage"
    assert game.table.delve.rules.card(game.table, who(game, "Orc")).conditions == ("Hurt (−1)",)
    assert game.decision.figure.name == "Orc"
