"""Checks with results, and furniture that conceals something."""

import pytest

from designer.engine.board.features import SECRET
from designer.engine.board.grid import tile_at
from designer.model.events import Event
from designer.model.things import Monster, Prop
from tests.engine.scenes import altered, do, edited, labels, log, sketch, start, where, who

PARLOUR = """
    party: Fighter, Wizard
    z = Zombie
    ####.......##
    @..+......z?.
    ####.......##
"""


def parlour(lurks="search", **fields):
    dungeon = altered(sketch(PARLOUR), Monster, stance="ambush", wakes=lurks)
    event = Event(id=90, at=(8, 1), name="bench", **{"check": "roll", **fields})
    return start(edited(dungeon, put=[event]))


def go_in(game, dice=()):
    do(game, "Open the door")
    do(game, (5, 1), dice=dice)


def test_it_stops_the_march_and_happens_once():
    game = parlour(within=2, check="none", success_text="A <b>draught</b>.")
    go_in(game)
    do(game, (9, 1))
    assert where(game, "Fighter")[0] == 6
    do(game, (9, 1))
    assert log(game).count("Freya: A <b>draught</b>.") == 1


def test_those_who_pass_a_check_at_the_door_are_not_surprised():
    game = parlour("entry", when="entry", everybody=True, success=[{"do": "forewarn"}])
    go_in(game, dice=[1, 6])
    assert log(game).index("Wendel makes a check") < log(game).index("springs from hiding")
    assert "Freya is taken by surprise" in log(game)
    assert game.decision.figure is who(game, "Wizard")


@pytest.mark.parametrize(("face", "attacked"), [(6, False), (1, True)])
def test_examining_something_reveals_what_lurks_or_is_attacked_by_it(face, attacked):
    game = parlour(when="examine", success=[{"do": "reveal"}], failure=[{"do": "attack"}])
    go_in(game)
    do(game, "Examine the bench", dice=[face])
    assert who(game, "Zombie").in_sight
    assert ("Zombie attacks Freya" in log(game), game.table.in_fight) == (attacked, attacked)
    assert (SECRET in game.table.door_states) == attacked
    assert "Examine the bench" not in labels(game)


def test_a_search_sets_one_off_before_it_stirs_what_lurks():
    game = parlour(when="search", check="none", success=[{"do": "harm"}])
    go_in(game)
    do(game, "Look round room 1", dice=[6, 1])
    assert who(game, "Fighter").toughness == 4
    assert log(game).index("springs a simple trap") < log(game).index("springs from hiding")


def test_the_tactics_examine_what_they_see():
    game = parlour(when="examine", check="none", success=[{"do": "wake"}])
    game.finish()
    assert log(game).index("examines the bench") < log(game).index("springs from hiding")


def test_what_a_tapestry_conceals_is_seen_only_by_looking_behind_it():
    dungeon = sketch("party: Fighter\n@....\n.....\n##.##\n##$##")
    tapestry = Prop(id=90, at=(2, 1), kind="tapestry", facing="north", conceals=True)
    game = start(edited(dungeon, put=[tapestry]))
    do(game, (2, 0))
    assert tile_at(0, (2, 2)) not in game.table.known.seen
    do(game, "Look behind the tapestry")
    assert "Empty the chest" in labels(game)


def test_what_takes_no_roll_to_examine_is_read_to_everybody():
    game = parlour(when="examine", check="none", success_text="Wet paint.")
    go_in(game)
    do(game, "Examine the bench")
    assert "Wet paint." in log(game) and "Freya: Wet paint." not in log(game)
