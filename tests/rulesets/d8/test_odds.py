"""Every way that the dice can fall, played through the rules, against figures worked out apart."""

from collections import Counter
from itertools import product

import pytest

from designer.engine.core.choices import Choice
from designer.rulesets.d8.book.odds import to_hit, to_pass
from tests.engine.scenes import who
from tests.rulesets.d8.scenes import AXE, duel

CHECKS_IN_64 = [0, 0, 0, 0, 1, 3, 6, 10, 15, 21, 28, 36, 43, 49, 54, 58, 61, 63, 64, 64, 64]
THREE_DICE_IN_512 = [35, 56, 84, 120, 162, 208, 256, 304, 350, 392, 428, 456, 477, 492, 502, 508]
"""Both from a modifier of -10 upwards."""


def harm_by_faces(hero, dice, extra=0, first=()):
    game = duel(hero)
    ann, mog = who(game, "Ann"), who(game, "Mog")
    for faces in product(range(1, 9), repeat=dice):
        ann.points, mog.luck = 5, 20
        game.table.dice.script.clear()
        game.table.dice.load([*first, *faces])
        game.choose(Choice("attack", mog.id, extra))
        yield 20 - mog.luck


def test_the_odds_that_are_shown():
    assert [to_pass(m) * 64 for m in range(-10, 11)] == CHECKS_IN_64
    assert [to_hit(m) * 64 for m in range(-10, 11)] == [max(n, 1) for n in CHECKS_IN_64]
    assert [to_hit(m, 1) * 512 for m in range(-7, 6)] == THREE_DICE_IN_512[3:]


@pytest.mark.parametrize("modifier", range(-10, 11))
def test_attacks_hit_as_often_as_they_should(modifier):
    hero = {"thews": max(modifier, 0), "weapon": {**AXE, "bonus": min(modifier, 0)}}
    assert sum(map(bool, harm_by_faces(hero, 2))) == max(CHECKS_IN_64[modifier + 10], 1)


@pytest.mark.parametrize(("modifier", "short_crits"), [(-10, 3), (-8, 1), (-4, 0), (0, 0)])
def test_so_do_those_with_an_extra_die(modifier, short_crits):
    hits = sum(map(bool, harm_by_faces({"weapon": {**AXE, "bonus": modifier}}, 3, extra=1)))
    assert hits == THREE_DICE_IN_512[modifier + 10] + short_crits == to_hit(modifier, 1) * 512


def test_two_handed_damage():
    harms = Counter(harm_by_faces({"weapon": AXE}, 2, first=(5, 5)))
    assert [harms[harm] for harm in range(1, 9)] == [1, 3, 5, 7, 9, 11, 13, 15]
