"""How a party works together, and the follies that it avoids."""

import pytest

from designer.engine.board.grid import square_at, tile_at
from designer.engine.core.choices import Choice
from designer.engine.core.figure import HEROES
from designer.engine.core.players import TEMPERS
from designer.engine.rules.figures import summon
from designer.model.errors import Refusal
from designer.rulesets.dungeoneer.rules.harm import poison
from tests.engine.scenes import do, labels, log, until, where, who
from tests.rulesets.dungeoneer.parties import POTION, set_out
from tests.rulesets.dungeoneer.scenes import MEEK, act, fight, turn_of
from tests.rulesets.dungeoneer.test_tactics import PARTY, advised, play_turns

HALL = "....###.... ....###..{0}. ...@.....{0}. ....###..{0}. ....###.{0}.{0}"
LAIR = "....###...... ....###...DDD ...@......DDD ....###...... ....###......"


def stand(game, **squares):
    for name, square in squares.items():
        game.table.place(who(game, name), tile_at(0, square))
    return game


def test_a_hero_changes_places_only_once_a_move():
    game = stand(fight(PARTY, "@.........z", dice=[6]), Fighter=(0, 0), Priest=(1, 0))
    stand(game, Thief=(2, 0), Wizard=(3, 0))
    do(game, "Change places with Priest")
    assert not [label for label in labels(game) if label.startswith("Change places")]
    with pytest.raises(Refusal, match="already changed places"):
        game.choose(Choice("swap", who(game, "Thief").id))


@pytest.mark.parametrize("temper", TEMPERS)
def test_nobody_charges_through_a_passage_into_a_crowd(temper):
    for seed in range(1, 5):
        game = fight(PARTY, HALL.format("s"), tactics=temper, seed=seed)
        while game.table.clock.turn < 5:
            game.step()
            assert all(len(game.table.foes_beside(hero)) < 3 for hero in game.table.heroes)


def test_a_party_leaves_the_mouth_of_a_passage_free_so_that_all_can_strike():
    game = fight(PARTY, HALL.format("s"), monsters=MEEK, cards=["teleport"])
    play_turns(game, 5)
    assert all(f"{name} attacks" in log(game) for name in ("Fighter", "Priest", "Thief"))
    assert all(square_at(hero.tile)[0] <= 3 for hero in game.table.heroes)


def test_a_party_sizes_up_the_whole_room_and_names_only_what_it_sees():
    game = fight(PARTY, "....###.mmm. ....###..m.. ...@.....m.. ....###..m.. ....###.mmm.")
    game.finish()
    reason = next(line for line in log(game).splitlines() if "no match" in line)
    assert "with more to be heard" in reason and "Mummy 1" not in reason


def test_a_priest_pushes_up_a_queue_to_heal_and_leaves_the_light_alone():
    game = fight(PARTY, "@.....sssss", monsters=MEEK, tactics="cautious")
    stand(game, Fighter=(5, 0), Thief=(4, 0), Priest=(3, 0), Wizard=(2, 0))
    who(game, "Fighter").toughness = 4
    play_turns(game, 1)
    assert "Priest heals Fighter" in log(game) and "Holy Light" not in log(game)


def test_a_potion_is_carried_to_a_dying_friend():
    game = set_out("z = Zombie\n@.........z\n...........", "fighter", ("thief", POTION))
    stand(game, Fighter=(0, 0), Thief=(3, 1))
    who(game, "Fighter").toughness = 1
    play_turns(game, 1)
    assert "Freya drinks a potion" in log(game)


def test_those_who_cannot_hurt_a_dragon_keep_out_of_its_breath():
    game = fight(PARTY, LAIR, cards=["take-that-you-fiend"], tactics="reckless")
    play_turns(game, 5)
    assert "Wizard is hurt by the flames" in log(game)
    assert all(where(game, name)[0] <= 3 for name in ("Fighter", "Thief"))


def test_dragons_do_not_burn_each_other():
    game = fight("Fighter", "@....DDD.DDD .....DDD.DDD")
    turn_of(game, "Dragon 1", "Combat")
    act(game, next(label for label in labels(game) if label.startswith("Breathe")))
    assert [who(game, name).toughness for name in ("Fighter", "Dragon 2")] == [5, 12]


@pytest.mark.parametrize(("magic", "casts"), [(6, True), (7, False)])
def test_a_wizard_casts_no_spell_that_is_nearly_sure_to_fail(magic, casts):
    game = fight(PARTY, "@.......z .........", monsters={"magic": magic})
    turn_of(game, "Wizard", "Spells")
    turn, tactics = game.decision, game.table.delve.rules.tactics
    slip = tactics.second_best(turn, turn.advice())
    assert (turn.advice().verb != "pass", slip.verb != "pass") == (casts, casts)


@pytest.mark.parametrize(("toughness", "bolt"), [(6, False), (1, True)])
def test_a_wizard_leaves_a_weak_foe_to_a_friend_who_has_it_in_hand(toughness, bolt):
    game = fight("Fighter, Wizard", "@....z ......", monsters={"abilities": [], "toughness": 2})
    stand(game, Fighter=(4, 0), Wizard=(0, 0))
    who(game, "Fighter").toughness = toughness
    turn_of(game, "Wizard", "Spells")
    assert advised(game).startswith("Take That You Fiend") == bolt


def test_a_chest_waits_until_the_fight_is_over():
    game = fight("Thief, Fighter", "@$...z ......", monsters=MEEK)
    lock = "Empty the chest"
    assert lock in turn_of(stand(game, Thief=(0, 0), Fighter=(4, 1)), "Thief", "Skills")
    game.table.retreating = True
    assert advised(game) == "Not now"


@pytest.mark.parametrize(("rows", "fights"), [("@.....s", True), ("@.....v", False)])
def test_a_party_on_its_way_home_does_not_run_from_a_far_weaker_foe(rows, fights):
    game = fight(PARTY, f"{rows} .......")
    game.table.retreating = True
    game.finish()
    assert ("All is quiet again" in log(game) and "falls" in log(game)) == fights


def test_nobody_shuffles_up_and_down_a_passage_after_a_devil():
    game = fight(PARTY, "@............d", monsters=MEEK | {"toughness": 40}, tactics="reckless")
    stand(game, Fighter=(5, 0), Thief=(4, 0), Priest=(3, 0), Wizard=(2, 0))
    until(game, lambda: game.table.clock.turn > 8)
    assert log(game).count("changes places") <= 2


def test_a_poisoned_zombie_does_not_keep_a_fight_going():
    game = fight("Wizard", "@.z ...", monsters=MEEK, cards=["create-zombie"])
    table = game.table
    zombie = summon(table, "zombie", HEROES, tile_at(0, (0, 1)))
    poison(table, zombie, who(game, "Zombie").id)
    table.delve.rules.set_health(table, table.monsters[0], 0)
    assert (game.finish().ending, table.driven_off) == ("victory", False)
    assert table.clock.turn < 10


def test_no_hero_strikes_at_a_defence_that_no_roll_can_beat():
    armoured = MEEK | {"defence": 7, "toughness": 20}
    game = fight("Fighter, Priest", "... @.z ...", monsters=armoured, tactics="reckless")
    stand(game, Fighter=(1, 0), Priest=(1, 2))
    play_turns(game, 4)
    assert "Fighter attacks" in log(game) and "Priest attacks" not in log(game)
