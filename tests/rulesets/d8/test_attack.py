import pytest

from designer.rulesets.d8.book.settings import LATE_DEFENCE
from tests.engine.scenes import do, labels, log, rule, who
from tests.rulesets.d8.scenes import AXE, BOW, DARTS, FOES_LEAD, SWORD, bout, duel, odds, up

ATTACK = "Attack Mog (1 point)"


def lost(game, name="Mog"):
    return 20 - who(game, name).luck


@rule("D8-03", "D8-04", "D8-07", "D8-13")
@pytest.mark.parametrize(("dice", "harm"), [([4, 5, 6], 6), ([4, 4], 0)])
def test_a_blow_adds_thews_less_armour_and_needs_ten(dice, harm):
    game = duel({"thews": 3, "guile": -2, "weapon": AXE}, foe={"armour": 2})
    do(game, ATTACK, dice=[*dice, 1])
    assert (lost(game), who(game, "Ann").points) == (harm, 5)


@rule("D8-04", "D8-05", "D8-06")
@pytest.mark.parametrize(
    ("rows", "weapon", "label", "in_64"),
    [
        ("@m.. ....", AXE, ATTACK, 49),  # Thews 2, flanking 1
        ("@..m ....", DARTS, "Throw at Mog (1 point)", 43),  # Thews 2, one-handed 1, friend -1
        ("@..m ....", BOW, "Shoot Mog (1 point)", 15),  # Guile -1, friend -1
    ],
)
def test_a_friend_beside_the_foe_helps_a_blow_and_hinders_a_missile(rows, weapon, label, in_64):
    game = duel({"thews": 2, "guile": -1, "weapon": weapon}, {}, rows=rows, at=[(2, 1)])
    assert odds(game, label) == in_64 / 64


def test_a_throw_carries_six_squares():
    assert "Throw at Mog (1 point)" in labels(duel({"weapon": DARTS}, rows="@.....m"))
    assert "Throw at Mog (1 point)" not in labels(duel({"weapon": DARTS}, rows="@......m"))


@rule("D8-35")
def test_a_one_handed_weapon_hits_on_nine():
    game = duel({"weapon": SWORD})
    do(game, ATTACK, dice=[4, 5, 3])
    assert lost(game) == 3


@rule("D8-34")
@pytest.mark.parametrize("damage", [(2, 7), (7, 2)])
def test_a_two_handed_weapon_keeps_the_better_roll(damage):
    game = duel({"weapon": AXE})
    do(game, ATTACK, dice=[5, 5, *damage])
    assert lost(game) == 7
    assert "[7](2)" in log(game)


@rule("D8-36")
@pytest.mark.parametrize(("face", "harm"), [(5, 2), (2, 0)])
def test_armour_soaks_up_a_punch(face, harm):
    game = duel(foe={"armour": 3})
    do(game, ATTACK, dice=[7, 6, face])
    assert lost(game) == harm


@rule("D8-15")
def test_each_point_of_defence_takes_one_off_the_attack_out_of_turn():
    game = bout("@m", lead=FOES_LEAD)
    do(game, "Attack Ann (1 point)")
    assert (up(game), odds(game, "Defend with 2")) == ("Ann", 49 / 64)
    do(game, "Defend with 2", dice=[5, 6])
    assert (lost(game, "Ann"), who(game, "Ann").points) == (0, 4)
    do(game, "Pass", "Attack Ann (1 point)")
    do(game, "No defence", dice=[5, 5, 4])
    assert lost(game, "Ann") == 4


def test_by_a_house_rule_the_defender_sees_the_dice_first():
    game = bout("@m", lead=FOES_LEAD, switches=[LATE_DEFENCE])
    do(game, "Attack Ann (1 point)", dice=[6, 6])
    assert labels(game) == ["No defence", "Defend with 3"]
    do(game, "Defend with 3")
    assert (lost(game, "Ann"), who(game, "Ann").points) == (0, 3)


@rule("D8-20")
def test_three_points_buy_a_die_to_hit_or_a_die_of_damage():
    game = duel({"level": 8}, asks=["damage-dice"])
    do(game, "Attack Mog with 1 extra d8 (4 points)", dice=[3, 3, 4])
    assert who(game, "Ann").points == 4
    do(game, "Add 1d8 (3 points)", dice=[5, 6])
    assert (lost(game), who(game, "Ann").points) == (11, 1)


@rule("D8-23")
def test_luck_makes_up_a_short_attack_and_finishes_a_foe():
    game = duel({"luck": 6}, foe={"luck": 4}, asks=["luck to hit", "luck on damage"])
    do(game, ATTACK, dice=[4, 4])
    do(game, "Spend 2 Luck, leaving 4", dice=[2])
    do(game, "Spend 3 Luck, leaving 1")
    assert (who(game, "Mog").fallen, who(game, "Ann").luck) == (True, 1)


@pytest.mark.parametrize("dice", [[3, 4], [5, 5, 1]], ids=["too far short", "a hit anyway"])
def test_luck_is_not_offered_where_it_could_change_nothing(dice):
    game = duel({"luck": 2}, asks=["luck to hit", "luck on damage"])
    do(game, ATTACK, dice=dice)
    assert ATTACK in labels(game)


def test_a_player_can_stop_a_question_and_have_it_back():
    game = duel(asks=["luck to hit"])
    do(game, ATTACK, "No, and stop asking", ATTACK, dice=[4, 4, 4, 4])
    do(game, "Ask me every question again", ATTACK, dice=[4, 4])
    assert "Spend 2 Luck, leaving 18" in labels(game)


@rule("D8-29")
def test_a_double_eight_always_hits_for_eight_and_gives_more_points():
    game = duel({"thews": -9, "weapon": SWORD})
    do(game, ATTACK, dice=[8, 8, 3, 1])
    assert (lost(game), who(game, "Ann").points) == (8, 8)


@rule("D8-30")
@pytest.mark.parametrize(("luck", "dead"), [(7, True), (8, False)])
def test_a_crit_that_leaves_luck_below_nought_kills_outright(luck, dead):
    game = bout("@m ..", {"luck": luck}, {}, lead=FOES_LEAD)
    do(game, "Attack Ann (1 point)", "No defence", dice=[8, 8, 1])
    assert (who(game, "Ann").fallen, who(game, "Ann").helpless) == (dead, False)


@rule("D8-32")
@pytest.mark.parametrize(("weapon", "armour"), [(SWORD, 5), (AXE, 4)])
def test_armour_stops_at_four_and_a_shield_needs_a_hand(weapon, armour):
    gear = {"armour": 4, "shield": True, "weapon": weapon, "items": ["mail", "shield"]}
    assert who(duel(gear), "Ann").armour == armour
