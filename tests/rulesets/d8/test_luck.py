"""Spending Luck on any roll, and how Luck is worded."""

import pytest

from designer.engine.core.choices import Choice
from designer.engine.saved_state import restore, snapshot
from designer.rulebook.dice import DieWanted, RealDice
from tests.engine.scenes import do, labels, log, rule, start, who
from tests.rulesets.d8.scenes import SWORD, duel, party

EVERY_ROLL = "Offer Luck on every roll"
ATTACK = "Attack Mog (1 point)"


def exploring(rows, *legend):
    game = start("\n".join(["rules: d8", *legend, rows]), party=party({}))
    do(game, EVERY_ROLL)
    return game


@rule("D8-23")
def test_luck_adds_to_damage_that_fells_nobody_once_the_party_asks_for_it():
    game = duel({"weapon": SWORD}, foe={"luck": 50})
    do(game, ATTACK, dice=[7, 7, 3])
    assert who(game, "Mog").luck == 47 and ATTACK in labels(game)
    do(game, EVERY_ROLL)
    assert who(game, "Ann").points == 5
    do(game, ATTACK, "Spend 4 Luck, leaving 16", dice=[7, 7, 3])
    assert (who(game, "Mog").luck, who(game, "Ann").luck) == (40, 16)
    assert game.table.deeds == {("hit", who(game, "Ann").id): 2}


def test_luck_adds_to_the_points_from_a_crit():
    game = duel(foe={"luck": 50})
    do(game, EVERY_ROLL, ATTACK, "Spend 2 Luck, leaving 18", dice=[8, 8, 3])
    assert who(game, "Ann").points == 6 - 1 + 3 + 2


def test_a_healer_adds_luck_to_a_friends_roll():
    game = duel({"items": ["lucky-draught"]}, {}, rows="@m .. ..", at=[(0, 1)])
    who(game, "Bob").luck = 1
    do(game, EVERY_ROLL, "Give Bob the Lucky Draught (1 point)", dice=[1])
    do(game, "Spend 5 Luck, leaving 15")
    assert who(game, "Bob").luck == 1 + 1 + 2 + 5


def test_luck_wins_the_lead():
    game = duel()
    do(game, EVERY_ROLL, "Only defend this round", "Spend 2 Luck, leaving 18", dice=[2])
    assert "[2] + 2 = 4, the heroes go first" in log(game)


@pytest.mark.parametrize("rows", ["@..?..", "@..#.."])
def test_luck_is_spent_before_a_search_whatever_there_is_to_find(rows):
    game = exploring(rows)
    search = next(label for label in labels(game) if label.startswith("Search"))
    do(game, search, "Spend 8 Luck, leaving 12", dice=[1, 1])
    assert ("comes upon the hidden door" in log(game)) == ("?" in rows)
    assert (who(game, "Ann").luck, game.table.state.luck_on_search) == (12, 0)


def test_luck_adds_to_a_roll_for_gold():
    game = exploring("@.$")
    do(game, "Empty the chest", "Spend 2 Luck, leaving 18", dice=[3])
    assert game.table.gold == (3 + 2) * 20


def test_the_choice_is_saved_and_the_tactics_can_answer_every_question():
    game = exploring("@.$.+.m", "m = Minion")
    assert restore(game.table.delve, snapshot(game.table)).state.luck_on_every_roll
    assert game.finish().ending == "victory"


def test_no_line_shows_luck_below_zero():
    game = duel({"weapon": SWORD}, foe={"luck": 1})
    do(game, ATTACK, dice=[7, 7, 8])
    assert "Mog takes damage: [8], out of Luck" in log(game)


def test_a_real_die_for_a_spell_is_asked_for_in_whole_words():
    game = duel({"spells": [{"kind": "bolt", "level": 2}]})
    game.table.dice.real = RealDice.ALL
    with pytest.raises(DieWanted) as wanted:
        game.choose(Choice("cast", who(game, "Mog").id, 0))
    assert wanted.value.why == "to cast Bolt 2"
