"""Spells between fights."""

from designer.engine import rulings
from designer.model.party import Member, Party
from designer.model.terrain import Terrain
from tests.engine.scenes import do, edited, labels, log, rule, sketch, start, until, where, who


def wizard(scene, *spells):
    party = Party(members=(Member(name="Wren", entry="wizard", overrides={"spells": [*spells]}),))
    return start(scene, party=party)


@rule("DG-24", "DG-26")
def test_the_last_monster_of_a_fight_can_be_raised_after_it():
    game = wizard("o = Goblin\n@.oo\n....", "create-zombie")
    for goblin in list(game.table.monsters):
        game.choose(rulings.set_health(goblin.id, 0))
    until(game, lambda: not game.table.in_fight)
    until(game, lambda: "Create Zombie" in log(game))
    assert who(game, "Zombie").follower
    assert not any("Raise" in label for label in labels(game))


@rule("DG-32")
def test_a_wizard_teleports_over_a_chasm():
    dungeon = edited(sketch("@...\n...."), terrain=dict.fromkeys([(2, 0), (2, 1)], Terrain.CHASM))
    game = wizard(dungeon, "teleport")
    do(game, "Wren casts a spell…", (3, 1))
    assert (where(game, "Wren"), game.table.in_fight) == ((3, 1), False)


@rule("DG-29")
def test_a_wizard_turns_invisible_before_opening_a_door():
    game = wizard("z = Zombie\n@+..z", "invisibility")
    do(game, "Wren casts a spell…", "Cast Invisibility", "Open the door")
    assert who(game, "Zombie").in_sight and not game.table.in_fight


def test_a_toughness_that_was_set_too_high_can_be_put_right():
    game = start("party: Fighter\n@.\n..")
    for left in (60, 6):
        game.choose(rulings.set_health(-1, left))
    assert who(game, "Fighter").full == 6


@rule("DG-37")
def test_one_who_bears_the_holy_light_casts_no_spell():
    gifted = {"abilities": ["cast-spells", "holy-light"], "spells": ["take-that-you-fiend"]}
    party = Party(members=(Member(name="Wren", entry="wizard", overrides=gifted),))
    game = start("z = Zombie\n@.........z", party=party)
    who(game, "Wren").holy = True
    asked = []
    while game.table.clock.turn == 1:
        asked += labels(game)
        game.choose(
            next(
                o.choice
                for o in game.decision.options()
                if o.target == "none" and "Drop" not in o.label
            )
        )
    assert not any("Fiend" in label for label in asked)
