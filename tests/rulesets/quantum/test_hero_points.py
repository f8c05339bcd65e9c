import pytest

from tests.engine.scenes import do, labels, rule, start, who
from tests.rulesets.quantum.scenes import hero, start_fight, turn_of

REROLL = "Reroll, for a Hero Point"


@rule("QD-09")
def test_each_hero_has_two_and_the_party_one_more_for_each():
    table = start("rules: quantum\nparty: Fighter, Thief, Elf\n@...").table
    assert ([one.points for one in table.party], table.state.shared_points) == ([2, 2, 2], 3)


@rule("QD-09", "QD-10")
def test_a_miss_is_rerolled_once_with_own_points_before_shared_ones():
    game = start_fight(points=1, shared=1)
    do(game, "Attack Orc", REROLL, dice=[1, 1, 1, 2])
    assert game.decision.figure.name == "Orc"
    turn_of(game, "Ann")
    do(game, "Attack Orc", "Reroll, for a shared Hero Point", dice=[1, 1, 4, 4, 3])
    ann, orc = game.table.figures.values()
    assert (ann.points, game.table.state.shared_points, orc.stamina) == (0, 0, 17)


@rule("QD-10")
@pytest.mark.parametrize("combat", [0, 2])
def test_a_monster_is_made_to_reroll_whether_or_not_there_is_a_parry(combat):
    game = start_fight(hero(combat=combat), points=1, orc_first=True)
    do(game, "Attack Ann", "Force a reroll, for a Hero Point", dice=[5, 5, 1, 1])
    assert (who(game, "Ann").stamina, who(game, "Ann").points) == (10, 0)


@rule("QD-10")
def test_a_point_powers_a_talent():
    game = start_fight(hero(talents=["second-wind"]), points=1)
    ann = who(game, "Ann")
    ann.harm = 6
    do(game, "Second Wind, for a Hero Point", dice=[4])
    assert (ann.stamina, ann.points) == (8, 0)


@pytest.mark.parametrize(("stamina", "asked"), [(20, False), (5, False), (3, True), (2, False)])
def test_damage_is_asked_about_only_if_another_roll_would_likely_fell_the_foe(stamina, asked):
    game = start_fight(points=1, orc={"stamina": stamina})
    do(game, "Attack Orc", dice=[6, 6, 2])
    assert (REROLL in labels(game)) == asked


@pytest.mark.parametrize(("switches", "left"), [((), 19), (["keep-the-better-roll"], 16)])
def test_any_roll_can_be_asked_about_and_the_new_one_stands(switches, left):
    game = start_fight(points=1, house_rules=switches)
    game.table.state.reroll_stake = 0
    do(game, "Attack Orc", "Let it stand", REROLL, dice=[6, 6, 4, 1])
    assert who(game, "Orc").stamina == left


def test_a_party_can_ask_to_be_left_alone_until_a_life_is_at_stake():
    game = start_fight(hero(stamina=3), points=1)
    do(game, "Attack Orc", "Ask only when a life is at stake", "End the turn", dice=[1, 1])
    do(game, "Attack Orc", "Attack Ann", dice=[1, 1, 6, 6])
    assert labels(game) == ["Force a reroll, for a Hero Point", "Let it stand"]


@pytest.mark.parametrize(("tactics", "left"), [("standard", 2), ("reckless", 1)])
def test_only_the_reckless_spend_a_point_on_a_mere_miss(tactics, left):
    game = start_fight(points=2, tactics=tactics)
    do(game, "Attack Orc", dice=[1, 1])
    game.step()
    assert who(game, "Ann").points == left
