"""Searching, chests and carrying, and the wound track as a player is shown it."""

from designer.engine import rulings
from designer.engine.board.features import SECRET
from designer.engine.board.grid import tile_at
from designer.engine.core.figure import Boxes
from designer.rulesets.fudge.game import RULES
from tests.engine.scenes import do, log, who
from tests.rulesets.fudge.scenes import (
    APART,
    EMPTY,
    conditions,
    dice,
    hero,
    option,
    plan,
    scene,
    turn_of,
)

SECRET_DOOR = "@.......?.\n........#."


def search(game):
    return next(each for each in game.decision.options() if each.label.startswith("Search"))


def test_every_hero_rolls_for_a_secret_door_and_the_odds_say_so():
    game = scene(SECRET_DOOR, hero(), hero(name="Bob"))
    assert round(search(game).odds.chance, 4) == round(1 - (66 / 81) ** 2, 4)
    do(game, search(game).label, dice=dice(1, 2))
    assert "Bob comes upon the hidden door" in log(game)


def test_an_elf_has_its_one_roll_to_notice_a_door_across_a_room_that_is_searched():
    game = scene(SECRET_DOOR, hero("elf"))
    do(game, search(game).label, dice=dice(1))
    assert game.table.door_states[0] != SECRET
    game = scene(SECRET_DOOR, hero("elf"))
    do(game, search(game).label, search(game).label, dice=dice(0, 0, 1))
    assert game.table.door_states[0] == SECRET


def test_the_dice_for_a_chest_are_in_the_log():
    game = scene("@$.\n...")
    game.table.hidden_dice.load(dice(2, 1, 0))
    do(game, "Empty the chest")
    told = [line for line in log(game).splitlines() if "The Overfiend rolls for" in line]
    verdicts = "great: 400 gold", "good: there is one", "fair: none"
    assert all(verdict in line for verdict, line in zip(verdicts, told, strict=True))


def test_the_nearest_friend_does_the_carrying():
    game = scene(EMPTY, hero(), hero(name="Bob"), hero(name="Cy"))
    for name, square in (("Cy", (7, 2)), ("Bob", (4, 2)), ("Ann", (3, 2))):
        game.choose(rulings.move(who(game, name).id, tile_at(0, square)))
    game.choose(rulings.set_health(who(game, "Bob").id, 2))
    list(game.decision.do(option(game, "Carry Bob").choice))
    assert "Ann picks up Bob" in log(game)


def test_a_fighter_with_mystic_bolt_casts_it_where_it_is_sure_to_hurt():
    elf = hero("elf", strength="good", dexterity="good")
    game = turn_of(scene(plan(APART, "Kobold"), elf), "Ann")
    assert game.decision.advice().verb.endswith("mystic-bolt")


def test_a_ruled_wound_ticks_its_own_box_and_is_told_by_name():
    game = scene(EMPTY)
    ann = who(game, "Ann")
    game.choose(rulings.set_health(ann.id, RULES.card(game.table, ann).states.index("Hurt")))
    card = RULES.card(game.table, ann)
    assert card.track[:3] == (Boxes("Scratch", 0, 3), Boxes("Hurt", 1, 1), Boxes("Very Hurt", 0, 1))
    assert (card.harm, conditions(game, "Ann")) == ("Hurt", ("Hurt (−1)",))
    assert "The Overfiend rules that Ann is Hurt" in log(game)
