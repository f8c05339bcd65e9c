"""Monsters that sleep, lurk, roam, turn up, or come in numbers that depend on the party."""

import pytest

from designer.engine.board.grid import square_at
from designer.engine.delve import Delve
from designer.model.numbers import Headcount, Wanderer, Wanderers
from designer.model.things import Monster, Treasure
from designer.rulesets import ruleset
from tests.engine.scenes import altered, do, labels, log, sketch, start, until, where, who

HALL = """
    party: {}
    z = Zombie
    @........
    ........z
"""
CELLS = """
    party: Fighter
    z = Zombie
    ####.....#.z
    @..+.....#..
    ####....z...
    ####........
"""


def hall(party="Fighter", **fields):
    return altered(sketch(HALL.format(party)), Monster, **fields)


def test_a_sleeper_starts_no_trouble_until_a_hero_comes_near():
    game = start(hall(stance="sleep", wakes_within=2))
    assert who(game, "Zombie").in_sight and not game.table.in_fight
    do(game, (5, 0))
    assert not game.table.in_fight
    do(game, (8, 0))
    assert where(game, "Fighter")[0] == 6
    assert game.table.in_fight and "Zombie wakes up" in log(game)


def test_a_party_may_pick_a_fight_with_a_sleeper():
    game = start(hall(stance="sleep"))
    do(game, "Start a fight with Zombie")
    assert game.table.in_fight and who(game, "Zombie").asleep


def test_an_ambush_is_unseen_and_takes_the_party_by_surprise():
    game = start(hall(stance="ambush", wakes_within=3))
    assert "Zombie" not in log(game) + "".join(labels(game))
    do(game, (6, 0))
    assert "Zombie springs from hiding" in log(game)
    assert game.decision.figure is who(game, "Zombie")


def test_an_elf_spots_an_ambush_and_is_not_surprised():
    game = start(hall("Elf", stance="ambush", wakes_within=3))
    assert who(game, "Zombie").in_sight
    do(game, (6, 0))
    assert game.table.in_fight and not game.table.clock.ambushed


def test_everybody_in_the_room_wakes_as_the_party_enters_even_out_of_sight():
    dungeon = sketch(CELLS)
    for number in (0, 1):
        dungeon = altered(dungeon, Monster, number, stance="sleep", wakes="entry")
    game = start(dungeon)
    until(game, lambda: game.table.in_fight)
    assert where(game, "Fighter") == (4, 1)
    assert "Zombie 1 and Zombie 2 wake up" in log(game)


def test_one_that_only_a_search_disturbs_is_found_by_looking_round():
    game = start(hall(stance="sleep", wakes="search"))
    do(game, (7, 1))
    assert "Zombie" not in log(game)
    do(game, "Look round room 1")
    assert "Zombie wakes up" in log(game)


@pytest.mark.parametrize("stance", ["sleep", "ambush", "wander"])
@pytest.mark.parametrize("wakes", ["approach", "search"])
def test_the_tactics_clear_a_room_whatever_its_monster_is_doing(stance, wakes):
    game = start(hall("Fighter, Dwarf, Fighter", stance=stance, wakes=wakes))
    assert (game.finish().ending, game.outcome.slain) == ("victory", 1)


def test_a_wanderer_leaves_its_post_and_a_guard_does_not():
    scene = sketch("party: Fighter\nz = Zombie\n@......#....\n.......#..z.")
    places = {}
    for stance in ("guard", "wander"):
        game = start(altered(scene, Monster, stance=stance))
        places[stance] = set()
        for square in [(6, 0), (0, 0)] * 3:
            do(game, square)
            places[stance] |= {square_at(monster.tile) for monster in game.table.monsters}
    assert places["guard"] <= {(10, 1)}
    assert len(places["wander"]) > 1 and all(x > 7 for x, _ in places["wander"])


@pytest.mark.parametrize(
    ("party", "count"), [("Wizard", 0), ("Wizard, Elf", 2), ("Fighter, Fighter, Elf", 5)]
)
def test_the_number_of_monsters_may_depend_on_the_party(party, count):
    headcount = Headcount(fixed=0, per_hero=1, per_kind={"fighter": 2}, least_party=2)
    dungeon = hall(party, headcount=headcount, treasure=Treasure(keys=("Iron",)))
    monsters = Delve(ruleset("dungeoneer"), dungeon).board.monsters.values()
    assert [monster.name for monster in monsters] == [f"Zombie {n + 1}" for n in range(count)]
    assert len({monster.tiles for monster in monsters}) == count
    assert sum(len(monster.loot.keys) for monster in monsters) == min(count, 1)


@pytest.mark.parametrize(("face", "come"), [(2, 3), (3, 0)])
def test_the_wandering_monster_table_is_rolled_as_time_passes(face, come):
    row = Wanderer(entries={"dungeoneer": "zombie"}, fewest=3, most=3)
    dungeon = sketch("party: Fighter\n@............\n.............")
    game = start(dungeon.but(wanderers=Wanderers(every=2, chance=2, rows=(row,))))
    do(game, (6, 0))
    assert "wandering" not in log(game)
    do(game, (0, 0), dice=[face])
    assert "wandering" in log(game)
    assert (len(game.table.monsters), game.table.in_fight) == (come, bool(come))


@pytest.mark.parametrize(("rules", "hunters"), [("quantum", 2), ("dungeoneer", 1)])
def test_a_room_mate_out_of_sight_joins_the_fight_if_the_game_raises_the_alarm(rules, hunters):
    rows = "\n".join(
        [
            "###.........",
            "@.+.......m.",
            *["###........."] * 3,
            *["###..###...."] * 3,
            "###.........",
            "###......m..",
            "###.........",
        ]
    )
    dungeon = sketch(f"rules: {rules}\nm = Skeleton\n{rows}")
    game = start(dungeon.with_level(dungeon.levels[0].but(lit=True)))
    do(game, "Open the door")
    assert sum(monster.in_sight for monster in game.table.monsters) == 1
    assert sum(bool(monster.last_saw_hero_at) for monster in game.table.monsters) == hunters
