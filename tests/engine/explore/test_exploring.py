"""The procedures that every game shares, played with Dungeoneer!'s heroes."""

import pytest

from designer.engine.board.grid import level_of, square_at, tile_at
from designer.engine.core.choices import Choice
from designer.model.errors import Refusal
from designer.model.goals import Goal
from designer.model.placed import Place
from designer.model.terrain import Terrain
from designer.model.things import Chest, Door, Monster, Room, Stairs, Trap, Treasure
from tests.engine.scenes import (
    altered,
    do,
    edited,
    labels,
    log,
    reachable,
    rule,
    sketch,
    start,
    until,
    where,
    who,
)

TWO_LEVELS = """
    party: Fighter, Thief, Priest
    @...>
    level: Below
    <....
    ....$
"""

TWO_ROOMS = """
    party: Fighter, Dwarf
    g = Goblin
    @..#...#...
    ...+..$+..g
"""


@rule("DG-10")
def test_out_of_trouble_the_party_marches_any_distance_in_file():
    game = start("party: Fighter, Thief, Wizard\n@" + "." * 20)
    assert [where(game, kind)[0] for kind in ("Fighter", "Thief", "Wizard")] == [2, 1, 0]
    do(game, (20, 0))
    assert [where(game, kind)[0] for kind in ("Fighter", "Thief", "Wizard")] == [20, 19, 18]
    assert game.table.clock.turn == 4
    assert "rolls" not in log(game)


@rule("DG-10")
def test_a_march_stops_when_a_monster_sees_the_party():
    game = start("""
        party: Fighter
        z = Zombie
        @.........
        #####.####
        #####.####
        #####z####
    """)
    do(game, (9, 0), dice=[1])
    assert where(game, "Fighter") == (5, 0)
    assert reachable(game) == {(3, 0), (4, 0), (6, 0), (7, 0), (5, 1), (5, 2)}


def test_the_party_can_be_sent_only_one_step_past_what_it_has_seen():
    game = start("party: Elf\n@.+...")
    assert reachable(game) == {(1, 0), (2, 0)}
    with pytest.raises(Refusal, match="has not seen"):
        game.choose(Choice("march", tile_at(0, (5, 0))))


def test_water_can_be_waded_and_a_chasm_cannot():
    game = start(edited(sketch("party: Elf\n@~...."), terrain={(3, 0): Terrain.CHASM}))
    assert reachable(game) == {(1, 0), (2, 0)}


def test_the_whole_party_takes_the_stairs_and_comes_back():
    game = start(TWO_LEVELS)
    do(game, "Take the stairs down")
    assert [level_of(hero.tile) for hero in game.table.heroes] == [1, 1, 1]
    assert game.finish().ending == "victory"
    assert game.outcome.gold > 0


def test_stairs_may_be_a_way_out_or_only_scenery():
    way_out = start(altered(sketch(TWO_LEVELS), Stairs, use="exit"))
    do(way_out, (3, 0), "Leave the dungeon")
    assert where(way_out, "Fighter") == (4, 0)
    assert labels(start(altered(sketch(TWO_LEVELS), Stairs, use="scenery"))) == [
        "Look round here",
        "Wait and see",
        "Leave the dungeon",
    ]


def test_heroes_who_do_not_fit_wait_at_the_entrance():
    game = start("party: Fighter, Thief, Elf\n@+...")
    assert len(game.table.heroes) == 1
    do(game, "Open the door")
    assert len(game.table.heroes) == 3


def test_a_named_key_opens_its_lock_in_any_letter_case():
    dungeon = altered(sketch("party: Wizard\n@$.*..\n...#.."), Door, key="BRASS")
    game = start(altered(dungeon, Chest, treasure=Treasure(gold=0, items=(), keys=("Brass",))))
    assert "Unlock the door" not in labels(game)
    do(game, "Empty the chest", "Unlock the door", "Open the door")
    assert (5, 0) in reachable(game)


def test_a_secret_doors_recess_is_rock_from_both_sides():
    for row in ("@..?...", "...?..@"):
        game = start(f"party: Fighter\n{row}")
        assert len(game.table.known.seen) == 3
        assert (3, 0) not in reachable(game)


def test_a_hidden_chest_is_found_by_stopping_beside_it():
    game = start(altered(sketch("party: Wizard\n@....$"), Chest, hidden=True))
    assert "Empty the chest" not in labels(game)
    do(game, (4, 0))
    assert "Empty the chest" in labels(game)


def test_a_known_pit_is_passed_only_by_its_ledge():
    dungeon = sketch("party: Thief\n@.^..")
    assert reachable(start(altered(dungeon, Trap, pit=True))) == {(1, 0)}
    game = start(altered(dungeon, Trap, pit=True, ledge="north"))
    do(game, (4, 0))
    assert "falls into" not in log(game)


def test_a_hero_who_falls_into_a_pit_climbs_back():
    game = start(altered(sketch("party: Fighter\n@.^.."), Trap, pit=True))
    do(game, (4, 0), dice=[6, 1])
    assert (where(game, "Fighter"), who(game, "Fighter").toughness) == ((1, 0), 4)


def test_a_party_that_falls_where_there_is_no_way_out_gives_up():
    dungeon = sketch("party: Fighter, Priest\n@..^..\nlevel: Below\n....")
    below = Place(level=dungeon.levels[1].id, at=(1, 0))
    game = start(altered(dungeon, Trap, pit=True, leads_to=below))
    do(game, (5, 0), dice=[1, 6, 1, 6])
    assert [level_of(hero.tile) for hero in game.table.heroes] == [1, 1]
    assert game.finish().ending == "retreat"
    assert "gives up" in log(game)


def test_a_monster_behind_a_locked_portcullis_is_seen_but_is_no_trouble_for_long():
    dungeon = sketch("party: Priest\nz = Zombie\n@...*.z")
    game = start(altered(dungeon, Door, style="portcullis"))
    assert game.table.in_fight
    until(game, lambda: not game.table.in_fight)
    assert "cannot get at the party" in log(game)
    assert game.finish().ending == "retreat"


def test_what_lies_behind_a_secret_is_not_needed_for_victory_but_behind_a_lock_is():
    scene = "party: Wizard\ng = Goblin\n@.{}..\n..#.g"
    assert start(scene.format("?")).finish().ending == "victory"
    assert start(scene.format("*")).finish().ending == "retreat"


@pytest.mark.parametrize(("kind", "thing"), [("reach", Room), ("fetch", Chest)])
def test_a_party_goes_home_once_it_has_what_it_came_for(kind, thing):
    dungeon = sketch(TWO_ROOMS)
    target = next(t for _, t in dungeon.all(thing) if 3 < t.at[0] < 7)
    outcome = start(dungeon.but(goals=[Goal(kind=kind, target=target.id)])).finish()
    assert (outcome.ending, outcome.slain) == ("victory", 0)


def test_leaving_before_the_quarry_is_slain_is_a_retreat():
    dungeon = sketch(TWO_ROOMS)
    dungeon = dungeon.but(goals=[Goal(kind="slay", target=next(dungeon.all(Monster))[1].id)])
    game = start(dungeon)
    do(game, "Leave the dungeon")
    assert game.outcome.ending == "retreat"
    assert start(dungeon).finish().ending == "victory"


def test_tactics_do_the_same_whatever_lies_unseen():
    def first_steps(beyond):
        game = start(f"party: Fighter\ng = Goblin\n{beyond[0]}.+..@....+.{beyond[1]}")
        return square_at(game.decision.advice().target)

    assert first_steps("$g") == first_steps("g$")


def test_a_game_that_goes_nowhere_stalls_at_the_turn_cap():
    game = start("party: Fighter\n@" + "." * 12)
    while game.decision:
        do(game, (12 - where(game, "Fighter")[0], 0))
    assert game.outcome.ending == "stalled"
    with pytest.raises(Refusal, match="over"):
        game.step()


@pytest.mark.parametrize(
    ("scene", "settings", "words"),
    [
        ("...", {}, "no entrance"),
        ("@..", {"party": ["Figter"]}, "Did you mean Fighter"),
        ("@..", {"tactics": "brave"}, "cautious, standard, reckless"),
        ("@..", {"house_rules": ["easy"]}, "treasure-on-death"),
    ],
)
def test_a_delve_that_cannot_start_says_why(scene, settings, words):
    with pytest.raises(Refusal, match=words):
        start(scene, **settings)


def test_a_party_that_is_caught_in_a_dead_end_has_its_leader_in_front():
    game = start("party: Wizard, Fighter\nz = Zombie\n@.....z")
    assert game.table.in_fight
    assert (where(game, "Wizard"), where(game, "Fighter")) == ((0, 0), (1, 0))
