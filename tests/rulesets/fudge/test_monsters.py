"""The eight monsters, their venom and slime, and what they guard."""

from random import Random

import pytest

from designer.engine.rules.time import DAY
from designer.model.things import Chest, Door, Monster, Trap, Treasure
from designer.rulesets import catalogue, rulebook
from tests.engine.scenes import altered, do, labels, log, reachable, rule, until, where, who
from tests.rulesets.fudge.scenes import (
    APART,
    BESIDE,
    act,
    conditions,
    dice,
    hero,
    last_attack,
    option,
    plan,
    scene,
    turn_of,
)

BOB = hero(name="Bob", armour="plate-mail")


def finish_off(game, name):
    game.table.delve.rules.set_health(game.table, who(game, name), 0)
    until(game, lambda: not game.table.in_fight)


@rule("FU-51")
@pytest.mark.parametrize(
    ("name", "odf", "ddf"),
    [
        ("Giant Lizard", 4, 2), ("Giant Snake", 2, 2), ("Giant Spider", 2, 1), ("Goblin", 3, 2),
        ("Green Slime", 0, 0), ("Kobold", 2, 0), ("Orc", 3, 3), ("Zombie", 2, 0),
    ],
)  # fmt: skip
def test_the_eight_are_fair_at_everything(name, odf, ddf):
    monster = who(scene(plan(APART, name)), name)
    assert (monster.weapons[0].odf, monster.ddf, monster.weapons[0].skill) == (odf, ddf, 0)
    assert set(monster.traits.values()) == {0}


@rule("FU-52")
@pytest.mark.parametrize("name", ["Giant Lizard", "Giant Spider"])
def test_a_climber_is_out_of_reach_until_it_drops(name):
    game = scene(plan(BESIDE, name))
    assert f"Attack {name} (long sword)" not in labels(turn_of(game, "Ann"))
    act(game, name, "Drop on Ann", -4, 4)
    assert f"Attack {name} (long sword)" in labels(turn_of(game, "Ann"))
    act(game, name, "Climb out of reach")
    assert conditions(game, name) == ("Overhead",)


@rule("FU-06", "FU-53")
@pytest.mark.parametrize(
    ("victim", "rolls", "paralysed"),
    [
        ({}, [1], True),
        ({}, [2], False),
        ({"armour": "plate-mail"}, [-4], False),
        ({"race": "dwarf"}, [2, -4], False),
        ({"race": "dwarf"}, [1, 1], True),
    ],
)
def test_a_snakes_wound_paralyses_without_great_constitution(victim, rolls, paralysed):
    game = scene(plan("@m\n..", "Giant Snake"), hero(**{"armour": "leather"} | victim), BOB)
    act(game, "Giant Snake", "Attack Ann", 1, 0, *rolls)
    assert who(game, "Ann").helpless == paralysed


@rule("FU-53")
def test_the_tactics_wait_out_a_day_of_paralysis():
    game = scene(plan("@m.+..\n...#..", "Giant Snake"), hero(), BOB, hero(name="Cy"))
    act(game, "Giant Snake", "Attack Ann", 1, 0, 0)
    finish_off(game, "Giant Snake")
    until(game, lambda: not who(game, "Ann").helpless)
    assert DAY <= game.table.clock.seconds < DAY + 4_000
    assert "waits until dawn" in log(game)


@rule("FU-54")
@pytest.mark.parametrize(("roll", "dies"), [(-2, True), (-1, False)])
def test_a_spiders_bite_kills_in_a_day_even_through_armour(roll, dies):
    game = scene(plan("@m\n..", "Giant Spider"), hero(armour="plate-mail"), BOB)
    act(game, "Giant Spider", "Drop on Ann", 1, 0, roll)
    finish_off(game, "Giant Spider")
    do(game, "Wait until dawn", "Wait an hour", "Wait an hour")
    assert not who(game, "Ann").fallen
    do(game, "Wait an hour")
    assert who(game, "Ann").fallen == dies


@rule("FU-55")
def test_slime_eats_a_sword_and_only_fire_kills_it():
    game = scene(plan(BESIDE, "Green Slime"))
    do(game, "Start a fight with Green Slime", "Attack Green Slime (long sword)")
    assert "long-sword" not in [arm.kind for arm in who(game, "Ann").weapons]
    assert who(game, "Green Slime").wounds == []
    do(game, "Start a fight with Green Slime", "Set fire to Green Slime")
    assert who(game, "Green Slime").fallen


@rule("FU-55")
def test_slime_on_the_skin_scratches_until_it_is_burnt_off():
    game = scene(plan(BESIDE, "Green Slime"), hero(weapons=[]))
    do(game, "Start a fight with Green Slime", "Attack Green Slime (fists)", "End the turn")
    assert conditions(game, "Ann") == ("2 Scratches", "Slimed")
    do(game, "Burn the slime off Ann")
    assert conditions(game, "Ann") == ("3 Scratches",)


@rule("FU-55")
def test_with_no_fire_a_victim_becomes_more_slime():
    game = scene(plan(BESIDE, "Green Slime"), hero(weapons=[], gear=[]), hero(name="Bob", gear=[]))
    do(game, "Start a fight with Green Slime")
    act(game, "Ann", "Attack Green Slime (fists)")
    until(game, lambda: who(game, "Ann").fallen)
    assert len(game.table.monsters) == 2


@rule("FU-55")
def test_slime_in_ambush_drips_onto_metal_first():
    dungeon = altered(
        plan("@....m\n......", "Green Slime"), Monster, stance="ambush", wakes_within=1
    )
    game = scene(dungeon, hero(armour="chain-mail"))
    do(game, (4, 0))
    assert (who(game, "Ann").ddf, who(game, "Ann").slimed) == (0, "")


@rule("FU-56")
def test_a_zombie_is_slow_and_only_a_very_hurt_blow_stops_it():
    game = scene(plan(APART, "Zombie"))
    assert min(x for x, _ in reachable(turn_of(game, "Zombie"))) == 3
    game.step()
    assert where(game, "Zombie")[0] == 3
    game = scene(plan(BESIDE, "Zombie", ddf=1))
    for _ in range(3):
        act(game, "Ann", "Attack Zombie (long sword)", -1, 0)
    assert last_attack(game).note.endswith("= 4 damage")
    assert who(game, "Zombie").wounds == []
    act(game, "Ann", "Attack Zombie (long sword)", 0, 0)
    assert who(game, "Zombie").fallen


def test_by_house_rule_a_zombie_wears_down():
    game = scene(plan(BESIDE, "Zombie", ddf=1), rules=["zombies-wear-down"])
    for _ in range(2):
        act(game, "Ann", "Attack Zombie (long sword)", -1, 0)
    assert who(game, "Zombie").fallen


@rule("FU-57")
def test_chests_hold_hundreds_of_coins_and_now_and_then_more():
    book, settings, random = rulebook("fudge"), catalogue(plan(BESIDE)).settings, Random(1)
    chests = [book.roll_treasure(settings, None, Treasure(), random) for _ in range(100)]
    assert all(100 <= chest.gold <= 500 for chest in chests)
    assert 25 < sum("gem" in chest.items for chest in chests) < 52
    assert 8 < sum(bool({*chest.items} - {"gem"}) for chest in chests) < 30


@rule("FU-19", "FU-57")
def test_a_locked_and_trapped_chest_wants_a_thief():
    dungeon = altered(plan("@....$\n......"), Chest, locked=True, trapped=True)
    assert "Pick the chest’s lock" not in labels(scene(dungeon))
    game = scene(dungeon, hero("thief"))
    do(game, (4, 0), dice=dice(0))
    do(game, "Disarm the dart trap", dice=dice(0))
    assert option(game, "Pick the chest’s lock").odds.chance == pytest.approx(50 / 81)
    do(game, "Pick the chest’s lock", dice=dice(-1))
    assert game.table.known.locks
    do(game, "Pick the chest’s lock", "Empty the chest", dice=dice(0))
    assert game.table.gold >= 100
    assert "sets off" not in log(game)


@rule("FU-07")
@pytest.mark.parametrize(
    ("race", "roll", "found"), [("dwarf", 1, 1), ("dwarf", 0, 0), ("elf", 4, 0)]
)
def test_a_dwarf_has_one_chance_to_notice_a_trap(race, roll, found):
    game = scene("@.....^.", hero(race=race))
    do(game, (3, 0), dice=dice(roll, 4))
    assert not game.table.known.traps
    do(game, (4, 0), (5, 0))
    assert len(game.table.known.traps) == found


@rule("FU-07", "FU-10")
@pytest.mark.parametrize(
    ("race", "roll", "found"), [("elf", 1, 1), ("elf", 0, 0), ("dwarf", 1, 1), ("human", 4, 0)]
)
def test_secret_doors_are_noticed_in_passing(race, roll, found):
    dungeon = plan("@.....?..")
    game = scene(dungeon, hero(race=race))
    do(game, (5, 0), dice=dice(roll, 4, 4))
    assert (next(dungeon.all(Door))[1].id in game.table.known.noticed) == found


def test_a_trap_attacks_at_fair():
    game = scene(altered(plan("@.^."), Trap, profiles={"trap": "pit"}), hero(armour="leather"))
    do(game, (2, 0), dice=dice(1, 0))
    assert conditions(game, "Ann") == ("Hurt (−1)",)
