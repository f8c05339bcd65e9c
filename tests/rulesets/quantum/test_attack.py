"""Initiative, range, blows, parries and ripostes."""

import pytest

from designer.engine.core.choices import Choice
from designer.model.errors import Refusal
from designer.rulesets.quantum.rules.state import range_band
from tests.engine.scenes import do, labels, log, reachable, rule, who
from tests.rulesets.quantum.scenes import begin, dungeon, hero, option, start_fight, turn_of


@rule("QD-33")
@pytest.mark.parametrize(("dice", "first"), [([3, 3, 4, 3], "Ann"), ([3, 3, 4, 5], "Orc")])
def test_the_highest_of_2d6_and_combat_goes_first(dice, first):
    assert begin(dungeon(), hero(combat=2), dice=dice).decision.figure.name == first


@pytest.mark.parametrize(("switches", "throws"), [((), 2), (["initiative-every-round"], 4)])
def test_initiative_is_thrown_once_a_fight(switches, throws):
    game = start_fight(house_rules=switches)
    do(game, "End the turn", "End the turn")
    assert log(game).count("throws for initiative") == throws


@rule("QD-01", "QD-34")
@pytest.mark.parametrize(("dice", "left"), [([3, 3, 5], 15), ([3, 2], 20)])
def test_an_attack_must_reach_the_defense_value(dice, left):
    game = start_fight(hero(combat=2))
    assert option(game, "Attack Orc").odds.chance == pytest.approx(13 / 18)
    do(game, "Attack Orc", dice=dice)
    assert who(game, "Orc").stamina == left


@rule("QD-15", "QD-16", "QD-26")
@pytest.mark.parametrize(
    ("items", "defense", "dice"),
    [
        ((), 7, 2),
        (("leather-armor",), 8, 2),
        (("chain-mail",), 9, 2),
        (("plate-armor", "leather-armor"), 10, 2),
        (("shield",), 7, 3),
    ],
)
def test_armor_gives_defense_and_a_shield_a_parry_die(items, defense, dice):
    ann = who(start_fight(hero(combat=2, items=items)), "Ann")
    assert (ann.defense, ann.parry_dice) == (defense, dice)


@rule("QD-32")
@pytest.mark.parametrize(
    ("squares", "called", "offered"),
    [
        (1, "close", ["Attack Orc"]),
        (4, "near", ["Throw the spear at Orc", "Shoot Orc"]),
        (5, "far", ["Shoot Orc"]),
        (20, "far", ["Shoot Orc"]),
        (21, "distant", []),
    ],
)
def test_range_bands(squares, called, offered):
    blows = {}
    for weapon in ("spear", "bow"):
        game = start_fight(
            hero(items=[weapon]), rows="@" + "." * (squares - 1) + "o", tables={"far": 20}
        )
        assert range_band(game.table, who(game, "Ann"), who(game, "Orc")) == called
        blows |= {x: 1 for x in labels(game) if x.endswith("Orc") and not x.startswith("Move")}
    assert list(blows) == offered


def test_a_turn_is_a_near_move_and_one_action():
    game = start_fight(rows="@....o")
    assert reachable(game) == {(1, 0), (2, 0), (3, 0), (4, 0)}
    with pytest.raises(Refusal, match="must be Close"):
        game.choose(Choice("attack", who(game, "Orc").id))
    do(game, (4, 0), "Attack Orc", dice=[1, 1])
    assert game.decision.figure.name == "Orc"


def test_a_thrown_weapon_comes_back_after_the_fight():
    game = start_fight(hero(items=["spear"]), rows="@..o", orc={"stamina": 3})
    do(game, "Throw the spear at Orc", dice=[1, 1])
    assert who(game, "Ann").melee.name == "Bare hands"
    turn_of(game, "Ann")
    who(game, "Orc").harm = 2
    do(game, (2, 0), "Attack Orc", dice=[6, 6])
    assert who(game, "Ann").melee.name == "Spear"


@rule("QD-27", "QD-28")
@pytest.mark.parametrize(
    ("label", "dice", "left"),
    [
        ("Parry with 1 die", [5], 10),
        ("Parry with 1 die", [4, 3], 7),
        ("Parry with 2 dice", [2, 3], 10),
        ("Parry with 3 dice", [1, 2, 3], 10),
        ("Parry with 3 dice", [1, 2, 2, 3], 7),
        ("Take the blow", [3], 7),
    ],
)
def test_a_parry_that_matches_the_attack_stops_it(label, dice, left):
    game = start_fight(hero(combat=3), orc_first=True)
    do(game, "Attack Ann", dice=[4, 4])
    assert game.decision.figure.name == "Ann"
    do(game, label, dice=dice)
    assert who(game, "Ann").stamina == left


@rule("QD-26")
def test_parry_dice_run_out_and_come_back_each_round():
    game = start_fight(hero(combat=2), rows="o@o", orc_first=True)
    do(game, "Attack Ann", dice=[4, 4])
    assert labels(game) == ["Parry with 1 die", "Parry with 2 dice", "Take the blow"]
    with pytest.raises(Refusal, match="only 2 Parry Dice"):
        game.choose(Choice("parry", 3))
    do(game, "Parry with 2 dice", "Attack Ann", dice=[6, 6, 4, 4, 2])
    assert who(game, "Ann").stamina == 8
    do(game, "End the turn")
    assert who(game, "Ann").parry_dice == 2


@rule("QD-29")
def test_a_riposte_can_be_parried_and_answered():
    game = start_fight(hero(combat=3), orc={"combat": 3}, orc_first=True)
    do(game, "Attack Ann", "Parry with 2 dice", dice=[3, 3, 5, 5])
    do(game, "Riposte, for 1 die", "Parry with 2 dice", dice=[3, 3, 5, 5])
    assert game.decision.figure.name == "Orc"
    do(game, "Riposte, for 1 die", dice=[3, 3, 4])
    assert [(f.stamina, f.parry_dice) for f in game.table.figures.values()] == [(6, 0), (20, 0)]


@rule("QD-29")
def test_there_is_no_riposte_without_a_die_to_spare():
    game = start_fight(hero(combat=2), orc_first=True)
    do(game, "Attack Ann", "Parry with 2 dice", dice=[4, 4, 6, 6])
    assert "End the turn" in labels(game)


@pytest.mark.parametrize("items", [["sword"], ["shield"]])
def test_only_a_shield_parries_a_missile(items):
    game = start_fight(
        hero(combat=2, items=items), rows="@...o", orc={"reach": "far"}, orc_first=True
    )
    do(game, "Shoot Ann", dice=[4, 4])
    assert ("Parry with 2 dice" in labels(game)) == (items == ["shield"])


@rule("QD-31")
def test_a_heavy_hitter_does_the_most_damage_once_a_fight():
    game = start_fight(hero(talents=["heavy-hitter"]))
    do(game, "Attack Orc", "Heavy hit, for 6 damage", dice=[4, 4])
    turn_of(game, "Ann")
    do(game, "Attack Orc", dice=[4, 4, 1])
    assert who(game, "Orc").stamina == 13


@rule("QD-20", "QD-21")
@pytest.mark.parametrize(("talents", "chance"), [([], 5 / 12), (["priest"], 49 / 72)])
def test_a_priest_of_war_commands_with_advantage(talents, chance):
    game = start_fight(hero(talents=talents), hero("Bob"), rows="@o\n..")
    assert option(game, "Command Bob").odds.chance == pytest.approx(chance)
    do(game, "Command Bob", dice=[6, 6, 6])
    assert option(game, "Attack Orc").odds.chance == pytest.approx(49 / 72)


@rule("QD-20")
@pytest.mark.parametrize(
    ("level", "gifts"), [(3, []), (4, ["Bless"]), (7, ["Bless"]), (8, ["Bless", "Sanctify"])]
)
def test_a_patron_gives_more_at_levels_4_and_8(level, gifts):
    game = start_fight(hero(talents=["priest"], level=level))
    assert [label.split()[0] for label in labels(game) if "sword" in label] == gifts


@rule("QD-22")
def test_a_blessing_pierces_immunity_for_one_fight_a_day():
    game = start_fight(
        hero(talents=["priest"], level=4), orc={"abilities": ["immune"], "stamina": 5}
    )
    ann = who(game, "Ann")
    do(game, "Attack Orc", "End the turn", dice=[6, 6])
    assert who(game, "Orc").stamina == 5
    do(game, "Bless Ann’s sword", "End the turn", "Attack Orc", dice=[6, 6, 5])
    assert (who(game, "Orc").fallen, ann.blessed, ann.spent_today) == (True, False, ["bless"])
    do(game, "Wait until dawn")
    assert ann.spent_today == []


@rule("QD-23")
def test_a_sanctified_weapon_has_advantage_and_the_blessing_is_still_to_give():
    priest = hero(talents=["priest"], level=8)
    game = start_fight(priest, hero("Bob"), rows="@o\n..", orc={"abilities": ["immune"]})
    do(game, "Sanctify Ann’s sword")
    turn_of(game, "Ann")
    assert [label for label in labels(game) if "sword" in label] == ["Bless Bob’s sword"]
    do(game, "Attack Orc", dice=[1, 4, 4, 2, 5])
    assert who(game, "Orc").stamina == 15


def test_a_talent_of_ones_own_gives_advantage():
    game = start_fight(hero(own_talents={"Swashbuckler": "combat"}))
    assert option(game, "Attack Orc").odds.chance == pytest.approx(49 / 72)


def test_a_slain_monster_leaves_gold_for_its_hit_dice():
    game = start_fight(orc={"stamina": 1, "hit_dice": 3})
    do(game, "Attack Orc", "Loot Orc", dice=[6, 6, 1])
    assert game.table.gold == 15


def test_the_checker_is_told_of_a_monster_that_nothing_at_hand_can_harm():
    game = start_fight(orc={"abilities": ["immune"]})
    table, orc = game.table, who(game, "Orc")
    assert "magic weapon" in table.delve.rules.tactics.invulnerable(table, orc, {"sword"})
    assert not table.delve.rules.tactics.invulnerable(table, orc, {"rune-sword"})
    assert game.decision.advice() == Choice("retreat")
