import pytest

from designer.model.things import Monster, Treasure
from designer.rulesets.dungeoneer.rules.movement.stealth import unhide
from tests.engine.scenes import (
    altered,
    do,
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

HIT, DOUBLE, MISS = (2, 2), (6, 2), (1, 6)
"""A Fighter's and a Goblin's dice."""


def fight(scene, **settings):
    """The first hero's first attack, with nobody having moved."""
    game = start(scene, house_rules=["treasure-on-death"], **settings)
    for monster in game.table.monsters:
        unhide(game.table, monster)
    while "Stay put" in labels(game):
        do(game, "Stay put")
    return game


@rule("DG-04", "DG-38")
def test_heroes_strike_first_and_the_slain_do_not_strike_back():
    game = fight("party: Fighter\ng = Goblin\n@g")
    do(game, "Attack Goblin", dice=DOUBLE)
    assert who(game, "Goblin").fallen
    assert "Goblin attacks" not in log(game)


@rule("DG-38")
def test_only_a_neighbour_can_be_attacked_and_only_once():
    game = fight("party: Fighter\nz = Zombie\ng = Goblin\nz@.g")
    assert labels(game) == ["Attack Zombie", "Hold back"]
    do(game, "Attack Zombie", dice=[*MISS, *MISS])
    assert game.table.clock.turn == 2


@rule("DG-39")
def test_a_tie_misses():
    game = fight("party: Fighter\ng = Goblin\n@g")
    do(game, "Attack Goblin", dice=[3, 4])
    assert "[3] + 3 = 6 vs [4] + 2 = 6, miss" in log(game)


@rule("DG-04")
def test_the_game_is_lost_when_the_last_hero_falls():
    game = fight("party: Elf\nz = Zombie\n@z")
    who(game, "Elf").toughness = 2
    do(game, "Hold back", dice=[6, 1])
    assert (game.outcome.ending, game.outcome.deaths) == ("wipe", 1)


@rule("DG-41")
def test_a_figure_left_on_one_may_run_three_squares_straight_away():
    game = fight("party: Fighter\ng = Goblin\n@g.....\n.......")
    do(game, "Attack Goblin", dice=HIT)
    assert game.decision.figure is who(game, "Goblin")
    assert reachable(game) == {(x, y) for x in (2, 3, 4) for y in (0, 1)}
    do(game, (4, 0))
    assert "Goblin attacks" not in log(game)


@rule("DG-41")
def test_a_cornered_figure_is_not_asked():
    game = fight("party: Fighter\ng = Goblin\n@g")
    do(game, "Attack Goblin", dice=[*HIT, *MISS])
    assert game.table.clock.turn == 2


@rule("DG-42")
def test_a_run_stops_beside_an_unengaged_enemy():
    game = fight("party: Elf\nz = Zombie\ng = Goblin\nz@.....\n....g..")
    do(game, "Hold back", dice=[6, 1])
    assert reachable(game) == {(2, 0), (2, 1), (3, 0), (3, 1)}


@rule("DG-43", "DG-44")
def test_an_elf_shoots_down_a_clear_line_and_spends_an_arrow():
    game = fight("party: Elf\nz = Zombie\n@....z.z")
    assert labels(game) == ["Shoot Zombie 1", "Hold back"]
    do(game, "Shoot Zombie 1")
    assert who(game, "Elf").arrows == 11


@rule("DG-61")
def test_the_undead_ignore_one_hit_a_turn():
    game = fight("party: Fighter, Dwarf\nz = Zombie\n@z\n..")
    do(game, "Attack Zombie", "Attack Zombie", dice=[3, 4, 3, 4, *MISS])
    assert who(game, "Zombie").toughness == 3


@rule("DG-35")
def test_a_priest_shares_three_points_instead_of_attacking():
    game = start("party: Priest, Fighter, Dwarf\nz = Zombie\n@.\n.z")
    who(game, "Fighter").toughness = who(game, "Dwarf").toughness = 3
    while "Stay put" in labels(game):
        do(game, "Stay put")
    do(game, "Heal Freya by 2", "Heal Durn by 1")
    assert (who(game, "Fighter").toughness, who(game, "Dwarf").toughness) == (5, 4)
    assert game.decision.figure is who(game, "Fighter")


@rule("DG-57", "DG-66")
def test_poison_bites_each_later_turn_until_a_potion_cures_it():
    game = fight("party: Fighter\nm = Mummy\n@m")
    fighter = who(game, "Fighter")
    do(game, "Hold back", "Stay put", dice=[3, 1, 1])
    assert fighter.toughness == 4
    fighter.kit.pack.append("potion-of-healing")
    do(game, "Hold back", "Drink a potion", "Stay put", dice=[*MISS, 1, 1])
    assert (fighter.toughness, fighter.kit.pack) == (5, [])


@rule("DG-62", "DG-64")
def test_a_slain_monster_leaves_five_gold_a_point_and_an_item_on_a_six():
    game = fight("party: Fighter\ng = Goblin\n@g")
    do(game, "Attack Goblin", dice=[*DOUBLE, 6, 3, 5])
    assert (game.table.gold, who(game, "Fighter").kit.worn) == (10, ["boots-of-speed"])


@rule("DG-65", "DG-67")
def test_a_monster_uses_its_shield_and_its_killer_takes_it():
    treasure = Treasure(gold=3, items=("magic-shield", "magic-shield"))
    game = fight(altered(sketch("party: Fighter\ng = Goblin\n@g"), Monster, treasure=treasure))
    assert who(game, "Goblin").defence == 4
    until(game, lambda: who(game, "Goblin").fallen)
    assert (game.table.gold, who(game, "Fighter").defence) == (3, 5)


def test_a_hero_steps_out_of_the_doorway_to_let_its_friends_in():
    game = start(
        """
        party: Fighter, Dwarf
        z = Zombie
        ###...
        @...z.
        ###...
    """,
        dice=[6] * 2,
    )
    do(game, (3, 1), "Stay put")
    do(game, "Stay put", "Hold back", dice=[*MISS, 6, 6])
    do(game, "Next hero", (2, 1))
    game.step()
    assert where(game, "Dwarf") in {(3, 0), (3, 2)}


@pytest.mark.parametrize(("temper", "burnt"), [("cautious", False), ("reckless", True)])
def test_only_a_reckless_party_has_to_be_burnt_to_leave_a_dragon_that_it_cannot_hurt(temper, burnt):
    scene = sketch("party: Fighter, Thief, Dwarf, Elf\nD = Dragon\n@.......DDD\n###.....DDD")
    game = start(scene, tactics=temper)
    until(game, lambda: game.table.retreating)
    assert any(hero.toughness < hero.full for hero in game.table.party) == burnt
    assert game.table.clock.turn <= 3


def test_a_party_lets_a_lone_monster_come_out_of_a_passage_unless_it_is_reckless():
    scene = sketch("party: Fighter, Dwarf\nz = Zombie\n...######\n.@......z\n...######")
    assert start(scene, dice=[4]).decision.advice().verb == "stay"
    assert start(scene, dice=[4], tactics="reckless").decision.advice().verb == "move"
