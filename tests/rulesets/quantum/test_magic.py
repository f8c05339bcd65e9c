import pytest

from designer.model.numbers import Wanderer, Wanderers
from tests.engine.scenes import do, labels, log, rule, who
from tests.rulesets.quantum.scenes import (
    FIRST,
    LAST,
    begin,
    dungeon,
    hero,
    option,
    start_fight,
    turn_of,
)

SPARK = "Cast Spark on Orc"


def sorcerer(*spells, lore=2):
    return hero(talents=["sorcerer"], spells=list(spells or ["spark"]), lore=lore)


@rule("QD-18")
@pytest.mark.parametrize(
    ("spell", "name", "dice", "harm"),
    [
        ("spark", "Spark", [2, 3, 4], 4),
        ("spark", "Spark", [2, 2], 0),
        ("lightning", "Lightning", [3, 3], 0),
        ("lightning", "Lightning", [3, 4, 1, 2, 3], 6),
    ],
)
def test_a_higher_circle_needs_a_higher_throw(spell, name, dice, harm):
    game = start_fight(sorcerer(spell))
    do(game, f"Cast {name} on Orc", dice=dice)
    assert who(game, "Orc").harm == harm


@rule("QD-19")
@pytest.mark.parametrize(
    ("lore", "dice", "mishap"), [(9, [1, 1], True), (0, [2, 2], True), (1, [2, 2], False)]
)
def test_snake_eyes_or_a_total_of_four_is_a_mishap(lore, dice, mishap):
    game = start_fight(sorcerer(lore=lore))
    do(game, SPARK, dice=[*dice, 1, 3])
    assert (who(game, "Orc").harm, who(game, "Ann").harm) == (0, 3 * mishap)


def test_a_stray_spell_strikes_somebody_else():
    game = start_fight(sorcerer(), hero("Bob"), rows="@o\n..")
    do(game, SPARK, dice=[1, 1, 2, 5])
    assert (who(game, "Bob").harm, who(game, "Orc").harm) == (5, 0)


def test_a_mishap_loses_a_turn_or_the_spell_or_the_light():
    dazed, forgetful, dark = (start_fight(sorcerer()) for _ in range(3))
    do(dazed, SPARK, "End the turn", dice=[1, 1, 3])
    assert dazed.decision.figure.name == "Orc"
    do(forgetful, SPARK, "End the turn", dice=[1, 1, 4])
    assert SPARK not in labels(forgetful)
    dark.table.light = (3, 0)
    do(dark, SPARK, dice=[1, 1, 5])
    assert dark.table.light is None


def test_a_mishap_brings_a_wandering_monster():
    rats = Wanderers(rows=(Wanderer(entries={"quantum": "giant-rat"}),))
    game = begin(dungeon().but(wanderers=rats), sorcerer(), dice=FIRST + LAST)
    do(game, SPARK, dice=[1, 1, 6])
    assert who(game, "Giant Rat").tiles


def test_sleep_takes_so_many_hit_dice_until_they_are_harmed():
    game = start_fight(sorcerer("sleep"), rows="@ooo", orc={"hit_dice": 2})
    do(game, "Cast Sleep", dice=[6, 6, 5])
    assert [orc.asleep for orc in game.table.monsters] == [True, True, False]
    turn_of(game, "Ann")
    assert option(game, "Attack Orc 1").odds.chance == pytest.approx(49 / 72)
    do(game, "Attack Orc 1", dice=[6, 6, 6, 1])
    assert not who(game, "Orc 1").asleep


def test_the_undead_do_not_sleep():
    assert "Cast Sleep" not in labels(start_fight(sorcerer("sleep"), orc={"abilities": ["undead"]}))


def test_respite_heals_each_friend_once_a_fight():
    game = start_fight(sorcerer("respite"))
    who(game, "Ann").harm = 8
    do(game, "Cast Respite on Ann", "End the turn", dice=[6, 6, 3])
    assert (who(game, "Ann").stamina, "Cast Respite on Ann" in labels(game)) == (5, False)


def test_a_spell_with_no_use_on_the_map_is_cast_and_logged():
    game = begin(dungeon("@..."), sorcerer("tongues"))
    do(game, "Cast Tongues", dice=[4, 4])
    assert "Ann casts Tongues: [4][4] + 2 = 10 vs 7, success" in log(game)
