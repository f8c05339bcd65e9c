"""What the computer chooses for Fudge heroes."""

import pytest

from designer.engine.board.grid import distance, tile_at
from designer.engine.core.choices import Choice
from designer.engine.fight.turn import RETREAT
from designer.rulesets.fudge.book.wounds import SCRATCH, VERY_HURT
from designer.rulesets.fudge.tactics.spells import best_spell
from tests.engine.scenes import log, until, who
from tests.rulesets.fudge.scenes import APART, act, caster, cleric, hero, plan, scene, turn_of

HALL = "@.......m...\n............\n............\n............"
CROWD = "@......m.\n.......m.\n.......m.\n.......m."
TANK = hero(name="Bob", armour="plate-mail")


def put(game, **squares):
    for name, square in squares.items():
        game.table.place(who(game, name), tile_at(0, square))


def advice(game, name="Ann", **squares):
    """With the figures on these squares as its turn begins."""
    turn_of(game, name)
    put(game, **squares)
    choice = game.decision.advice()
    assert game.decision.allows(choice)
    return choice


def test_a_thief_hides_from_a_nimble_foe_and_then_shoots_from_hiding():
    game = scene(plan(HALL, dexterity="great"), hero("thief"), TANK)
    assert advice(game) == Choice("hide")
    act(game, "Ann", "Hide in shadows", 4)
    assert advice(game).verb == "attack"


def test_a_thief_shoots_a_clumsy_foe_without_hiding():
    assert advice(scene(plan(HALL, dexterity="poor"), hero("thief"), TANK)).verb == "attack"


def test_a_hidden_thief_robs_a_foe_that_it_cannot_wound():
    game = scene(
        plan(HALL, ddf=9), hero("thief"), hero(name="Bob", strength="superb"), tactics="reckless"
    )
    act(game, "Ann", "Hide in shadows", 4)
    assert advice(game, Ann=(7, 0)).verb == "steal"


@pytest.mark.parametrize("spell", ["cast-illusions", "ventriloquism"])
def test_a_lure_draws_a_monster_away_from_the_party(spell):
    game = scene(HALL, caster(spell), TANK)
    choice = advice(game)
    assert choice.verb == f"cast:{spell}"
    game.choose(choice)
    goblin, ann = who(game, "Goblin"), who(game, "Ann")
    game.choose(advice(game, "Goblin"))
    assert distance(goblin.tile, ann.tile) >= 8


def test_invisibility_goes_to_a_badly_hurt_friend_with_a_foe_alongside():
    game = scene(HALL, caster("invisibility"), TANK)
    who(game, "Bob").wounds = [VERY_HURT]
    assert advice(game, Bob=(7, 0)) == Choice("cast:invisibility", who(game, "Bob").id)


@pytest.mark.parametrize(("monster", "rises"), [("Goblin", True), ("Goblin Archer", False)])
def test_a_caster_levitates_only_from_foes_who_cannot_shoot(monster, rises):
    game = scene(plan(APART, monster), caster("levitate"), TANK)
    assert (advice(game).verb == "cast:levitate") == rises


def test_a_caster_looks_for_an_invisible_foe():
    game = scene(APART, caster("see-invisible"), TANK)
    turn_of(game, "Ann")
    who(game, "Goblin").effects["invisibility"] = 1_000
    assert advice(game, Ann=(3, 2)).verb == "cast:see-invisible"


def test_a_fleeing_caster_locks_the_door_behind_the_party():
    game = scene("@...+....m", caster("wizards-lock"))
    until(game, lambda: game.table.in_fight)
    turn_of(game, "Ann").choose(RETREAT)
    assert advice(game, Ann=(2, 0)).verb == "cast:wizards-lock"


@pytest.mark.parametrize("spell", ["sleep", "charm"])
def test_no_spell_of_the_mind_is_cast_or_studied_against_zombies(spell):
    game = scene(plan(CROWD, "Zombie"), caster(spell), TANK)
    assert best_spell(game.table, who(game, "Ann"), game.table.monsters) is None
    who(game, "Ann").memorised.clear()
    assert not advice(game).verb.startswith("study")


@pytest.mark.parametrize(("rows", "verb"), [(CROWD, "study:sleep"), (APART, "attack")])
def test_a_spent_caster_studies_only_in_a_hard_fight(rows, verb):
    game = scene(rows, caster("sleep"), TANK)
    who(game, "Ann").memorised.clear()
    assert advice(game).verb == verb


def test_an_unarmoured_hero_steps_behind_a_sturdier_friend():
    game = scene(HALL, caster("read-languages"), TANK)
    choice = advice(game, Ann=(7, 0), Bob=(7, 1))
    assert choice.verb == "move" and distance(choice.target, who(game, "Goblin").tile) > 1


@pytest.mark.parametrize(("rows", "verb"), [(CROWD, "attack"), (APART, "move")])
def test_a_fighter_charges_one_foe_but_lets_a_crowd_come(rows, verb):
    game = scene(rows, hero(armour="chain-mail"), TANK)
    assert advice(game, Bob=(0, 2), Ann=(1, 1)).verb == verb


def test_a_cleric_heals_a_third_scratch_in_a_fight():
    game = scene(HALL, cleric(), TANK)
    who(game, "Bob").wounds = [SCRATCH] * 3
    assert advice(game) == Choice("cast:healing-hands", who(game, "Bob").id)


def test_a_cleric_does_not_turn_the_sleeping():
    game = scene(plan(APART, "Skeleton"), cleric(), TANK)
    assert advice(game, Ann=(3, 2)) == Choice("turn")
    who(game, "Skeleton").asleep = True
    assert advice(game) != Choice("turn")


@pytest.mark.parametrize(("monster", "runs"), [("Giant Rat", False), ("Ogre", True)])
def test_the_last_hero_standing_runs_only_from_a_real_threat(monster, runs):
    others = hero(name="Cy"), hero(name="Di")
    game = turn_of(scene(plan(HALL, monster), TANK, *others), "Bob")
    who(game, "Cy").helpless = who(game, "Di").helpless = True
    assert (advice(game, "Bob") == RETREAT) == runs


def test_a_party_on_its_way_home_fights_a_far_weaker_foe():
    game = turn_of(scene(plan(APART, "Giant Rat"), TANK), "Bob")
    game.table.retreating = True
    assert advice(game, "Bob", Bob=(5, 0)).verb == "move"
    game.table.state.met_going_home = True
    assert advice(game, "Bob").verb == "attack"


def test_tables_differ_in_an_open_spell_and_keep_a_chosen_one():
    def spells(**stats):
        member = hero("magic-user", **stats)
        games = (scene(APART, member, tactics="mixed", seed=seed) for seed in range(1, 25))
        return {spell for game in games for spell in who(game, "Ann").memorised}

    assert spells() == {"sleep", "charm", "mystic-bolt", "mystic-armor"}
    assert spells(memorised="charm") == {"charm"}


def test_a_chosen_spell_is_memorised_again_after_a_fight():
    game = scene(APART, hero("magic-user", memorised="mystic-bolt"), TANK)
    game.finish()
    assert "Ann memorises Mystic Bolt" in log(game)


def test_a_monster_steps_over_a_helpless_hero_who_bars_the_way():
    game = scene("@....m.", hero(), TANK)
    who(game, "Ann").helpless = True
    choice = advice(game, "Goblin", Goblin=(5, 0), Ann=(4, 0), Bob=(3, 0))
    game.choose(choice)
    assert distance(who(game, "Goblin").tile, who(game, "Bob").tile) == 1
    assert who(game, "Ann").tile == tile_at(0, (5, 0))
