"""What a sensible table would do."""

import pytest

from designer.engine import rulings
from designer.engine.board.grid import level_of, tile_at
from designer.engine.core.log import Said
from designer.model.things import Room, Trap
from tests.engine.scenes import do, log, start, until, where, who
from tests.rulesets.dungeoneer.scenes import MEEK, WIN, act, fight, next_turn, turn_of

PARTY = "Fighter, Priest, Thief, Wizard"


def advised(game):
    choice = game.decision.advice()
    return next(option.label for option in game.decision.options() if option.choice == choice)


def play_turns(game, turns):
    last = game.table.clock.turn + turns
    until(game, lambda: game.table.clock.turn >= last or not game.decision)


@pytest.mark.parametrize(("tactics", "holds"), [("standard", True), ("reckless", False)])
def test_an_outnumbered_party_holds_a_passage(tactics, holds):
    rows = "#####...s .@......s #####...s"
    game = fight("Fighter, Dwarf, Thief", rows, tactics=tactics, dice=[6] * 3)
    until(game, lambda: game.table.clock.phase == 1)
    assert (max(where(game, hero.name)[0] for hero in game.table.heroes) <= 2) == holds


def test_a_fighter_goes_for_whoever_is_upon_the_wizard():
    game = fight("Fighter, Wizard", "s..@.s. .......", dice=[6], monsters={"move": "-"})
    assert where(game, "Wizard") == (4, 0)
    game.step()
    assert who(game, "Skeleton 2") in game.table.foes_beside(who(game, "Fighter"))


def test_heroes_gang_up_on_the_undead_whose_first_hit_is_spent():
    game = fight("Fighter, Dwarf", "zz @.", monsters=MEEK)
    act(game, "Attack Zombie 2", (2, 2))
    assert advised(game) == "Attack Zombie 2"


@pytest.mark.parametrize(
    ("rows", "spell"),
    [("@.OO ..OO", "Daze Monster: Ogre"), ("@.s ...", "Take That You Fiend: Skeleton")],
)
def test_a_wizard_dazes_the_big_and_blasts_the_small(rows, spell):
    game = fight("Fighter, Wizard", rows)
    turn_of(game, "Wizard", "Spells")
    assert advised(game) == spell


def test_a_wizard_at_deaths_door_wards_itself():
    game = fight("Wizard", "z@z")
    who(game, "Wizard").toughness = 1
    turn_of(game, "Wizard", "Spells")
    assert advised(game) == "Cast Dragonscale"


def test_a_hurt_priest_raises_the_light():
    game = fight("Priest, Fighter", "@.......z")
    who(game, "Priest").toughness = 2
    turn_of(game, "Priest", "Spells")
    assert advised(game) == "Raise the Holy Light"


def test_a_party_leaves_what_nobody_can_hurt_and_says_why():
    game = fight("Fighter, Dwarf", "@.......DDD ###.....DDD")
    assert game.finish().ending == "retreat"
    assert "makes for the way out. Nobody can hurt Dragon" in log(game)


def test_a_party_lets_a_sleeping_dragon_lie():
    game = fight("Fighter, Dwarf", "@.......DDD ###.....DDD", placed={"stance": "sleep"})
    game.finish()
    assert "It dares not take on Dragon" in log(game)


def test_nobody_charges_over_a_known_trap():
    game = fight("Thief, Fighter", "@..^....n", dice=[6, 6])
    trap = next(game.table.board.dungeon.all(Trap))[1]
    assert trap.id in game.table.known.traps
    play_turns(game, 2)
    assert "springs" not in log(game)


def test_a_hero_with_no_cure_for_poison_gets_out():
    game = fight("Fighter", "@......m", monsters={"move": "-"}, dice=[6])
    do(game, (6, 0))
    act(game, "Hold back", (3, 2))
    game.table.delve.rules.set_health(game.table, who(game, "Mummy"), 0)
    game.finish()
    assert "Fighter gets out before the poison" in log(game)


def test_a_monster_that_cannot_reach_its_attacker_gets_out_of_sight():
    game = fight("Elf", "####..... @......OO ####...OO ####.....")
    act(game, "Shoot Ogre", WIN)
    turn_of(game, "Ogre", "Monsters move")
    game.step()
    assert not who(next_turn(game), "Ogre").in_sight


def test_a_devil_leaps_at_the_easiest_prey():
    game = fight("Dwarf, Wizard", "@........d ..........")
    turn_of(game, "Devil", "Monsters move")
    game.step()
    assert game.table.foes_beside(who(game, "Devil")) == [who(game, "Wizard")]


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ("@......TT .......TT", "regenerates"),
        ("@......DDD .......DDD", "breathes fire"),
        ("@....gg.n .....gg..", "casts Create Zombie"),
        ("@.......h .........", "Hobgoblin casts"),
    ],
)
def test_monsters_use_their_abilities(rows, words):
    games = [fight(PARTY, rows, seed=seed, tactics="reckless") for seed in range(5)]
    assert all(game.finish().ending != "stalled" for game in games)
    assert any(words in log(game) for game in games)


def test_a_wizard_who_can_only_hide_behind_dragonscale_does_not_do_so_for_ever():
    game = fight("Wizard", "@v", cards=["dragonscale"], tactics="reckless")
    assert game.finish().turns < 70


def test_a_wizard_works_its_way_up_a_queue_for_a_view():
    game = fight("Fighter, Thief, Elf, Wizard", "s@.. ###. ###.", monsters=MEEK)
    game.choose(rulings.move(who(game, "Wizard").id, tile_at(0, (3, 2))))
    game.choose(rulings.move(who(game, "Elf").id, tile_at(0, (3, 1))))
    game.choose(rulings.move(who(game, "Thief").id, tile_at(0, (3, 0))))
    who(game, "Elf").arrows = 0
    who(game, "Thief").move = who(game, "Elf").move = None
    play_turns(game, 2)
    assert "Wizard casts" in log(game)


def test_the_sturdiest_are_in_front_when_a_cramped_landing_spills_into_a_fight():
    rows = "@.>\nlevel: Below\n<.+...z\n###...."
    game = start(f"party: {PARTY}, Elf\nz = Zombie\n{rows}")
    until(game, lambda: game.table.in_fight)
    below = [hero for hero in game.table.heroes if level_of(hero.tile)]
    assert len(below) > 2
    assert max(below, key=lambda hero: where(game, hero.name)) is who(game, "Fighter")


LAIR = "@.......DDD ........DDD"


@pytest.mark.parametrize(("second_card", "dares"), [("daze-monster", True), ("teleport", False)])
def test_a_party_counts_on_daze_when_it_weighs_up_a_dragon(second_card, dares):
    cards = ("take-that-you-fiend", second_card)
    game = fight(PARTY + ", Dwarf", LAIR, cards=cards, placed={"stance": "sleep"})
    assert game.table.delve.rules.tactics.will_fight(game.table, who(game, "Dragon")) == dares


def test_a_foe_that_can_be_hurt_only_slowly_is_not_called_proof():
    game = fight("Thief", "@.......v")
    game.finish()
    assert "It is no match for Vampire" in log(game)


def test_the_test_of_one_room_is_fought_before_anybody_leaves():
    room = next(fight(PARTY, LAIR).table.board.dungeon.all(Room))[1].id
    game = fight(PARTY, LAIR, cards=["take-that-you-fiend"], room=room)
    game.finish()
    assert log(game).index("at Dragon") < (log(game) + "way out").index("way out")


@pytest.mark.parametrize(("turn", "leaves"), [(30, False), (31, True)])
def test_even_a_reckless_party_gives_up_after_30_turns_without_progress(turn, leaves):
    game = fight("Fighter", "@z", tactics="reckless", monsters=MEEK | {"toughness": 50})
    table = game.table
    table.clock.turn, table.clock.last_activity, table.clock.last_harm = turn, turn - 1, 1
    assert (advised(game) == "Call a retreat") == leaves


def test_a_party_gives_ground_to_draw_a_monster_out_of_a_passage():
    rows, stats = "....### ...@s.. ....###", MEEK | {"defence": 9}
    game = fight("Fighter, Dwarf", rows, tactics="reckless", monsters=stats)
    skeleton = who(game, "Skeleton")
    until(game, lambda: len(game.table.foes_beside(skeleton)) == 2 or game.table.clock.turn > 8)
    assert len(game.table.foes_beside(skeleton)) == 2


def test_a_known_trap_keeps_nobody_from_a_friend_who_is_fighting():
    game = fight("Fighter, Thief", "@.^...z ###....", monsters=MEEK | {"move": "-"})
    game.table.place(who(game, "Fighter"), tile_at(0, (5, 0)))
    turn_of(game, "Thief", "Heroes move")
    game.decision.allowance = 4
    assert game.decision.advice().target == tile_at(0, (5, 1))


def test_nobody_changes_back_with_a_friend_who_has_just_pushed_past():
    game = fight("Wizard, Fighter", "@......m", cards=["take-that-you-fiend"], tactics="reckless")
    game.finish()
    swaps, turn = {}, 0
    for event in game.table.log:
        turn = getattr(event, "turn", turn)
        if isinstance(event, Said) and "changes places with" in event.words:
            figure, _, friend = event.words
            assert turn - swaps.get((friend, figure), -9) > 1
            swaps[figure, friend] = turn
    assert swaps
