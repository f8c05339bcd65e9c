"""Turns, light, rest, slots, locks and traps."""

import pytest

from designer.engine.board.grid import square_at
from designer.model.things import Chest, Room, Treasure
from tests.engine.scenes import altered, do, log, rule, until, who
from tests.rulesets.quantum.scenes import FIRST, LAST, begin, dungeon, hero, option

REST, SEARCH = "Rest for ten minutes", "Search this passage"
PLAIN, HINDERED = pytest.approx(5 / 12), pytest.approx(7 / 36)


def dark(rows):
    made = dungeon(rows)
    assert not list(made.all(Room))
    return made.with_level(made.levels[0].but(lit=False))


@rule("QD-41")
def test_the_party_covers_forty_squares_in_a_turn_of_ten_minutes():
    game = begin(dungeon("@" + "." * 45))
    do(game, (20, 0), (36, 0))
    assert game.table.clock.seconds == 0
    do(game, (39, 0))
    assert game.table.clock.seconds == 600


@rule("QD-41")
def test_skipping_one_rest_in_six_turns_gives_disadvantage():
    game = begin(dungeon("@..."))
    do(game, *[SEARCH] * 5)
    assert option(game, SEARCH).odds.chance == PLAIN
    assert game.decision.advice() == option(game, REST).choice
    do(game, SEARCH)
    assert option(game, SEARCH).odds.chance == HINDERED
    do(game, REST)
    assert option(game, SEARCH).odds.chance == PLAIN


@rule("QD-41")
def test_torches_light_three_squares_for_six_turns_each():
    game = begin(dark("@......"), hero(items=["torches"]))
    assert max(map(square_at, game.table.sight(who(game, "Ann")))) == (3, 0)
    do(game, *[REST] * 18)
    assert (log(game).count("lights a torch"), option(game, SEARCH).odds.chance) == (3, PLAIN)
    do(game, REST)
    assert (game.table.light, option(game, SEARCH).odds.chance) == (None, HINDERED)


@rule("QD-05")
def test_kin_have_their_own_gifts():
    elf = begin(dark("@......"), hero(kin="elf"))
    assert (len(elf.table.sight(who(elf, "Ann"))), option(elf, SEARCH).odds.chance) == (7, PLAIN)
    dwarf = begin(dungeon("@..."), hero(kin="dwarf"))
    assert option(dwarf, SEARCH).odds.chance == pytest.approx(49 / 72)
    assert who(begin(dungeon("@..."), hero(kin="lizard-kin")), "Ann").defense == 8


@rule("QD-02")
def test_advantage_and_disadvantage_cancel():
    assert option(begin(dark("@..."), hero(kin="dwarf")), SEARCH).odds.chance == PLAIN


def test_one_rest_after_a_fight_gives_back_1d6_and_a_night_the_rest():
    game = begin(dungeon(stamina=1), hero(items=["sword", "provisions"]), dice=FIRST + LAST)
    ann = who(game, "Ann")
    ann.harm = 9
    do(game, "Attack Orc", REST, REST, dice=[6, 6, 1, 2, 6])
    assert ann.stamina == 3
    do(game, "Wait until dawn")
    assert ann.stamina == 10


def test_a_worn_out_party_camps_before_it_goes_on():
    game = begin(dungeon("@.+...o"), hero(items=["sword", "provisions"]))
    who(game, "Ann").harm = 7
    until(game, lambda: game.table.in_fight)
    assert (game.table.clock.days, who(game, "Ann").stamina) == (1, 10)


@rule("QD-08")
@pytest.mark.parametrize(("physical", "gold"), [(0, 800), (2, 1200)])
def test_loot_fills_the_free_slots_and_the_rest_is_left(physical, gold):
    made = altered(dungeon("@.$"), Chest, treasure=Treasure(gold=5000, items=("shield",)))
    game = begin(made, hero(physical=physical))
    do(game, "Empty the chest")
    assert (game.table.gold, who(game, "Ann").shield) == (gold, True)


@rule("QD-41")
@pytest.mark.parametrize(("dice", "left"), [([4, 4], 10), ([3, 4, 5], 5)])
def test_a_trap_is_dodged_or_does_its_damage(dice, left):
    game = begin(dungeon("@.^.."), hero(), hero("Bob"))
    do(game, (2, 0), dice=dice)
    assert who(game, "Ann").stamina == left


def test_a_burglar_picks_locks_with_advantage():
    game = begin(dungeon("@.*.."), hero(talents=["burglar"]))
    assert option(game, "Force the door").odds.chance == PLAIN
    do(game, "Pick the door’s lock", dice=[1, 4, 4])
    assert not game.table.known.locks
