import pytest

from designer.engine import rulings
from designer.engine.board.grid import distance, tile_at
from designer.engine.core.log import Moved
from designer.engine.lines import transcript
from designer.model.terrain import Terrain
from designer.model.things import Chest, Door, Trap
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
    where,
    who,
)
from tests.rulesets.dungeoneer.parties import idle_until, odds, set_out, with_settings


@rule("DG-14")
@pytest.mark.parametrize(("door", "needs"), [("wooden", 4), ("reinforced", 5), ("iron", 6)])
def test_a_kick_must_beat_the_doors_strength(door, needs):
    game = start(altered(sketch("party: Fighter\n@.*.."), Door, profiles={"door": door}))
    do(game, "Kick the door", dice=[needs - 1])
    assert (4, 0) not in reachable(game)
    do(game, "Kick the door", dice=[needs])
    assert (4, 0) in reachable(game)


@rule("DG-14")
def test_in_a_fight_a_kick_is_part_of_the_move_and_failing_ends_it():
    scene = "party: Fighter\nz = Zombie\n...*@.........z"
    game = start(scene, dice=[2])
    do(game, (3, 0), "Kick the door", dice=[4])
    assert (1, 0) in reachable(game)
    game = start(scene, dice=[2])
    do(game, (3, 0), "Kick the door", dice=[3])
    assert game.decision.figure is who(game, "Zombie")


@rule("DG-05")
def test_a_wizard_can_do_nothing_about_a_lock():
    assert not [label for label in labels(start("party: Wizard\n@.*..")) if "door" in label]


@rule("DG-48")
@pytest.mark.parametrize(("lock", "needs"), [("ordinary", 4), ("difficult", 5), ("magical", 6)])
def test_picking_must_beat_the_lock(lock, needs):
    game = start(altered(sketch("party: Dwarf, Thief\n@.*.."), Door, profiles={"lock": lock}))
    do(game, "Pick the door’s lock", dice=[needs - 1])
    assert "Open the door" not in labels(game)
    do(game, "Pick the door’s lock", dice=[needs])
    assert "Open the door" in labels(game)


@rule("DG-45")
def test_in_a_fight_skills_come_last_and_reach_only_next_door():
    dungeon = sketch("party: Thief\nz = Zombie\n^.@^.........z")
    game = start(dungeon)
    do(game, "Stay put", "Stay put")
    assert game.table.delve.rules.timing.phases[game.table.clock.phase] == "Skills"
    assert labels(game) == ["Disarm the simple trap", "Not now"]


@rule("DG-46", "DG-47")
@pytest.mark.parametrize(("trap", "needs"), [("simple", 3), ("tough", 4), ("magical", 5)])
def test_disarming_must_beat_the_trap_and_failing_costs_a_hit(trap, needs):
    game = start(altered(sketch("party: Thief\n@.^.."), Trap, profiles={"trap": trap}))
    do(game, f"Disarm the {trap} trap", dice=[needs - 1])
    do(game, f"Disarm the {trap} trap", (4, 0), dice=[needs])
    assert who(game, "Thief").toughness == 3
    assert "springs" not in log(game)


@rule("DG-49")
@pytest.mark.parametrize("kind", ["Thief", "Dwarf", "Elf", "Halfling"])
def test_only_thieves_and_dwarves_see_traps(kind):
    assert ("spots" in log(start(f"party: {kind}\n@..^"))) == (kind in ("Thief", "Dwarf"))


@rule("DG-50", "DG-51", "DG-52")
@pytest.mark.parametrize(("trap", "attack"), [("simple", 2), ("tough", 4), ("magical", 6)])
def test_a_floor_trap_attacks_everybody_who_crosses_it(trap, attack):
    game = start(altered(sketch("party: Fighter, Priest\n@.^..."), Trap, profiles={"trap": trap}))
    do(game, (5, 0), dice=[3, 1])
    assert where(game, "Fighter") == (2, 0)
    assert f"[3] + {attack} =" in log(game)
    assert who(game, "Fighter").toughness == 6 - (3 + attack) // 4
    do(game, (5, 0), dice=[1, 6])
    assert "Piran springs" in log(game)


def test_a_march_goes_round_a_known_trap():
    game = start("party: Thief, Fighter\n@.^..\n.....")
    do(game, (4, 0))
    assert "springs" not in log(game)


@rule("DG-50")
@pytest.mark.parametrize(("kind", "deed"), [(Door, "Open the door"), (Chest, "Empty the chest")])
def test_opening_a_trapped_door_or_chest_springs_it(kind, deed):
    game = start(altered(sketch("party: Fighter\n@$.+.."), kind, trapped=True))
    do(game, deed, dice=[6, 1])
    assert who(game, "Fighter").toughness == 4


@rule("DG-52")
def test_a_poisoned_trap_starts_the_turns_until_the_priest_heals():
    dungeon = sketch("party: Fighter, Priest\n@..^..")
    game = start(altered(dungeon, Trap, profiles={"trap": {"poisoned": True}}))
    do(game, (5, 0), dice=[6, 1])
    assert game.table.in_fight
    do(game, "Stay put", "Stay put", "Heal Freya by 2")
    assert not game.table.in_fight


@rule("DG-18")
def test_an_elf_finds_a_secret_door_on_five_or_six_at_three_walls_a_turn():
    game = start("party: Elf\n@..?..\n...#..")
    do(game, "Search room 1", dice=[4])
    assert game.table.clock.turn == 5
    assert "Open the door" not in labels(game)
    do(game, "Search room 1", "Open the door", dice=[5])
    assert (5, 0) in reachable(game)


@rule("DG-18")
def test_an_automatic_party_searches_a_wall_at_most_twice():
    game = start("party: Elf\n@..?..\n...#..", dice=[1] * 9, tactics="cautious")
    game.finish()
    assert log(game).count("misses a secret door") == 2


def rolls_for_secret_doors(game):
    """Where the searcher stood at each."""
    tiles = {hero.id: hero.tile for hero in start(game.table.delve.dungeon).table.heroes}
    for event in game.table.log:
        if isinstance(event, Moved):
            tiles[event.figure] = event.path[-1]
        elif (line := event.line(game.table)) and line.roll and "a secret door" in str(line):
            yield tiles[line.words[0].figure]


@rule("DG-18")
@pytest.mark.parametrize("seed", range(1, 7))
@pytest.mark.parametrize("rows", ["#.@..^..$.?...#", "@.......#..\n........?..\n........#.."])
def test_an_elf_searches_only_the_walls_that_it_is_beside(rows, seed):
    game = start(f"party: Wizard,Fighter,Elf\n{rows}", seed=seed)
    game.table.dice.load([1, 6] * 3 if "^" in rows else [])
    while not list(rolls_for_secret_doors(game)):
        do(game, next(label for label in labels(game) if label.startswith("Search")))
    [door] = game.table.board.doors.values()
    for tile in rolls_for_secret_doors(game):
        assert min(distance(tile, side) for side in door.tiles) <= 2


@rule("DG-18")
def test_in_a_fight_an_elf_out_of_sight_searches_the_three_nearest_walls():
    game = start("party: Fighter, Elf\nz = Zombie\n.....?.\n+\n@...........z")
    do(game, "Stay put")
    game.choose(rulings.move(who(game, "Elf").id, tile_at(0, (4, 0))))
    idle_until(game, "Search the wall")
    assert odds(game, "Search the wall").chance == 2 / 6
    do(game, "Search the wall", dice=[5])
    assert "finds a secret door" in log(game)


@rule("DG-45")
@pytest.mark.parametrize(
    ("kind", "deed"),
    [
        ("Thief", "Pick the door’s lock"),
        ("Fighter", "Kick the door"),
        ("Dwarf", "Disarm the simple trap"),
    ],
)
def test_between_fights_the_expert_walks_up_to_the_job(kind, deed):
    dungeon = altered(sketch(f"party: {kind}\n@......*.."), Door, trapped=True)
    game = set_out(dungeon, "wizard", "priest", kind.lower())
    do(game, deed, dice=[1])
    assert where(game, kind) == (6, 0)
    assert len({hero.tile for hero in game.table.heroes}) == 3
    assert game.table.occupant == {hero.tile: hero for hero in game.table.heroes}


@rule("DG-45")
def test_an_expert_across_a_chasm_does_not_leap_it():
    game = set_out(edited(sketch("@.....*.."), terrain={(2, 0): Terrain.CHASM}), "wizard", "thief")
    game.choose(rulings.move(who(game, "Wizard").id, tile_at(0, (4, 0))))
    do(game, "Pick the door’s lock", dice=[6])
    assert where(game, "Thief")[0] < 2
    assert "tries the lock" not in transcript(game.table)


def test_a_ruling_in_the_fifth_phase_asks_afresh():
    game = start("party: Thief\nz = Zombie\n^.@^.........z")
    idle_until(game, "Not now")
    game.choose(rulings.move(who(game, "Thief").id, tile_at(0, (1, 0))))
    assert [o.tiles for o in game.decision.options() if o.odds] == [(tile_at(0, (0, 0)),)]
    game.choose(rulings.move(who(game, "Thief").id, tile_at(0, (6, 0))))
    assert game.table.clock.turn == 2


@rule("DG-83")
def test_lockpicks_add_two_but_teach_nobody():
    game = set_out("@.*..", ("halfling", "lockpicks", "lockpicks"))
    assert odds(game, "Pick the door’s lock").chance == 4 / 6
    do(game, "Pick the door’s lock", dice=[2])
    assert "Open the door" not in labels(game)
    do(game, "Pick the door’s lock", dice=[3])
    assert "Open the door" in labels(game) and "+2 for lockpicks" in log(game)
    game = set_out("@.*..", ("fighter", "lockpicks"))
    assert "Pick the door’s lock" not in labels(game)
    assert odds(game, "Kick the door").chance == 3 / 6


@pytest.mark.parametrize(
    ("kind", "skill", "scene", "deed", "needs", "success"),
    [
        ("fighter", "kick-down-doors", "@.*..", "Kick the door", 2, "gives way"),
        ("thief", "open-locks", "@.*..", "Pick the door’s lock", 2, "unlocked"),
        ("halfling", "open-locks", "@.*..", "Pick the door’s lock", 3, "unlocked"),
        ("elf", "find-secret-doors", "@..?..\n...#..", "Search room 1", 3, "finds a secret"),
    ],
)
def test_training_adds_to_that_skill_alone(kind, skill, scene, deed, needs, success):
    game = set_out(scene, (kind, {"training": [skill, skill, "cast-spells"]}))
    assert odds(game, deed).chance == (7 - needs) / 6
    do(game, deed, dice=[needs - 1])
    assert success not in log(game)
    do(game, deed, dice=[needs])
    assert success in log(game)


def test_a_dungeon_can_make_secret_doors_easier():
    game = start(with_settings("party: Elf\n@..?..\n...#..", secret_door_on=2, walls_a_turn=10))
    do(game, "Search room 1", dice=[2])
    assert "Open the door" in labels(game) and game.table.clock.turn == 2
