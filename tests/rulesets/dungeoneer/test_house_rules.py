"""Each switch, against the same scene without it."""

import pytest

from designer.engine import rulings
from designer.engine.board.grid import tile_at
from designer.rulesets.dungeoneer.book.settings import HOUSE_RULES
from tests.engine.scenes import (
    changed_places,
    do,
    labels,
    log,
    reachable,
    sketch,
    start,
    where,
    who,
)
from tests.rulesets.dungeoneer.parties import POTION, chest_of, owned, set_out, unlit, with_settings
from tests.rulesets.dungeoneer.scenes import LOSE, MEEK, WIN, act, fight, next_turn, turn_of

OGRE = "@OO #OO"
SCENES = {}


def switch(name, usually, instead):
    def keep(scene):
        SCENES[name] = scene, usually, instead
        return scene

    return keep


@switch("fixed-movement", 1, 4)
def a_roll_of_one(*on):
    game = fight("Fighter", "@..........z", *on, dice=[1])
    return game.decision.allowance - game.decision.figure.move


@switch("knocked-out-not-dead", (1, 0), (0, 1))
def a_hero_with_no_toughness_left(*on):
    game = fight("Fighter", "@..........z", *on)
    game.choose(rulings.set_health(-1, 0))
    game.finish()
    return game.outcome.deaths, game.outcome.knockouts


@switch("cut-corners", False, True)
def round_a_corner(*on):
    return (1, 1) in reachable(fight("Dwarf", "@....z #.####", *on, dice=[2]))


@switch("pass-through-friends", set(), {(2, 0), (3, 0)})
def past_a_friend(*on):
    game = changed_places(fight("Fighter, Thief", "@.......z", *on, dice=[2]))
    squares = reachable(game)
    if squares:
        do(game, (3, 0))
        assert {tile for hero in game.table.heroes for tile in hero.tiles} <= {*game.table.occupant}
    return squares


@switch("no-changing-places", True, False)
def beside_a_friend(*on):
    return "Change places with Thief" in labels(fight("Fighter, Thief", "@.......z", *on))


@switch("every-enemy-stops-you", True, False)
def past_an_engaged_enemy(*on):
    game = fight("Fighter, Elf", "@..... ...z..", *on, dice=[6, 6])
    do(game, (2, 1))
    return (5, 1) in reachable(game)


@switch("always-one-step", set(), {(1, 0)})
def a_slow_dwarf(*on):
    return reachable(fight("Dwarf", "@.....z", *on, dice=[1]))


@switch("big-monsters-squeeze", False, True)
def an_ogre_at_a_gap(*on):
    game = fight("Fighter", "@....OO ...#.OO", *on)
    turn_of(game, "Ogre", "Monsters move")
    game.step()
    return where(game, "Ogre")[0] < 3


@switch("devils-also-walk", False, True)
def a_devil(*on):
    game = fight("Fighter", "@....d", *on)
    turn_of(game, "Devil", "Monsters move")
    return any(option.choice.verb == "move" for option in game.decision.options())


@switch("traps-end-the-move", (4, 0), (1, 0))
def over_a_trap(*on):
    game = fight("Fighter", "@^......z", *on, dice=[6])
    do(game, (4, 0), dice=LOSE)
    assert game.decision.figure.side
    return where(game, "Fighter")


@switch("monsters-spring-traps", 4, 2)
def a_monster_over_a_trap(*on):
    game = fight("Fighter", "@...^n", *on)
    turn_of(game, "Necromancer", "Monsters move")
    do(game, (2, 0), dice=WIN)
    return who(game, "Necromancer").toughness


@switch("at-most-three-hits", 1, 7)
def a_mighty_blow(*on):
    game = fight("Fighter", OGRE, *on, monsters={"defence": 0, **MEEK})
    act(game, "Attack Ogre", WIN)
    return who(game, "Ogre").toughness


@switch("always-run-away", (1, 0), (4, 0))
def a_skeleton_left_on_one(*on):
    game = fight("Fighter", "@s....", *on, monsters={"toughness": 3, **MEEK})
    act(game, "Attack Skeleton", WIN)
    if game.table.clock.turn == 1:
        game.step()
    return where(game, "Skeleton")


@switch("monsters-never-run", True, False)
def a_necromancer_left_on_one(*on):
    game = fight("Fighter", "@n....", *on)
    act(game, "Attack Necromancer", (*WIN, *LOSE))
    return "Run away" in labels(game)


@switch("undead-ignore-a-whole-blow", (4, 1), (3, 3))
def a_bolt_and_then_a_treble(*on):
    game = fight("Wizard, Fighter", "@. .m", *on, monsters=MEEK)
    act(game, "Take That You Fiend: Mummy", WIN)
    after_the_bolt = who(game, "Mummy").toughness
    do(game, "Hold back", "Attack Mummy", dice=WIN)
    return after_the_bolt, who(game, "Mummy").toughness


@switch("poison-stacks", 3, 2)
def two_poisoned_wounds(*on):
    game = fight("Fighter", "@m", *on)
    act(game, "Hold back", (3, 2))
    act(game, "Hold back", (3, 2))
    return who(game, "Fighter").toughness


@switch("terrified-only-once", 2, 1)
def two_attacks_on_a_vampire(*on):
    game = fight("Fighter", "@v", *on, monsters=MEEK)
    act(game, "Attack Vampire", WIN)
    act(game, "Attack Vampire", WIN)
    return log(game).count("faces the terror")


@switch("breath-and-talons", (0, True), (1, False))
def a_dragons_turn(*on):
    game = fight("Fighter", "@DDD #DDD", *on, monsters=MEEK)
    act(game, "Breathe on room 1", [2])
    blows = log(game).count("Dragon attacks")
    turn_of(game, "Fighter", "Combat")
    do(game, "Hold back")
    return blows, "Breathe on room 1" in labels(game)


@switch("dragonscale-stops-spells", 9, 12)
def a_bolt_at_a_dragon(*on):
    game = fight("Wizard", "@DDD #DDD", *on)
    act(game, "Take That You Fiend: Dragon", WIN)
    return who(game, "Dragon").toughness


@switch("sleepers-are-helpless", 10, 8)
def a_blow_at_a_sleeper(*on):
    game = fight("Wizard", OGRE, *on, cards=["sleep"], monsters=MEEK)
    act(game, "Sleep: Ogre", WIN)
    do(game, "Attack Ogre", dice=(3, 6))
    return who(game, "Ogre").toughness


@switch("blind-for-good", False, True)
def a_blinded_ogre(*on):
    game = fight("Wizard", OGRE, *on, cards=["blind"])
    act(game, "Blind: Ogre", (*WIN, 1))
    return "blind" in who(next_turn(game), "Ogre").active_spells


@switch("no-spell-twice-running", True, False)
def the_same_spell_again(*on):
    game = fight("Wizard", OGRE, *on, monsters=MEEK)
    act(game, "Take That You Fiend: Ogre", LOSE)
    return "Take That You Fiend: Ogre" in turn_of(game, "Wizard", "Spells")


@switch("zombies-collapse", 1, 0)
def a_necromancers_death(*on):
    game = fight("Elf", "@..gn", *on)
    table, rules = game.table, game.table.delve.rules
    rules.set_health(table, who(game, "Goblin"), 0)
    act(game, "Raise Goblin as a Zombie")
    rules.set_health(table, who(game, "Necromancer"), 0)
    return len(table.monsters)


@switch("priests-heal-themselves", False, True)
def a_wounded_priest(*on):
    game = fight("Priest", "@.......z", *on)
    who(game, "Priest").toughness = 1
    return "Heal Priest by 3" in turn_of(game, "Priest", "Spells")


@switch("henchmen-never-strike", True, False)
def a_guard_under_attack(*on):
    game = next_turn(changed_places(fight("Fighter, Guard", "@.z", *on, monsters=MEEK)))
    while game.table.clock.turn == 2:
        if game.table.clock.phase == 3:
            game.step()
        else:
            do(game, "Stay put")
    return "Guard attacks" in log(game)


@switch("treasure-on-death", True, False)
def a_crowd_of_goblins(*on):
    scene = sketch("party: Fighter\ng = Goblin\n@." + "g" * 25)
    tables = (start(scene, seed=n, house_rules=on).table for n in range(4))
    return any(monster.kit.worn for table in tables for monster in table.monsters)


@switch("everything-lit", False, True)
def a_dark_hall_and_no_torch(*on):
    dungeon = with_settings(unlit("@......"), starting_torches=0)
    return tile_at(0, (6, 0)) in set_out(dungeon, "fighter", house_rules=on).table.known.seen


@switch("carry-anything", False, True)
def a_great_hoard(*on):
    game = set_out(chest_of(*[POTION] * 9, gold=9_000), "fighter", house_rules=on)
    do(game, "Empty the chest")
    return (game.table.gold, len(owned(game, "Fighter"))) == (9_000, 9)


@pytest.mark.parametrize("name", HOUSE_RULES)
def test_a_house_rule_changes_what_it_says(name):
    scene, usually, instead = SCENES[name]
    assert (scene(), scene(name)) == (usually, instead)
