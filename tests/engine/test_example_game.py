"""The rules of Snowball Fight, the manual's worked example."""

import pytest

from designer.model.things import Chest, Treasure
from designer.rulesets import LOADED
from tests.engine.scenes import altered, do, labels, log, reachable, start, who
from tests.engine.snow_fort import snow_fort
from tests.example_game.game import RULES
from tests.example_game.rules.attack import CATCH, TAKE_IT


@pytest.fixture(autouse=True)
def _loaded(monkeypatch):
    monkeypatch.setitem(LOADED, RULES.book.id, RULES)


def test_a_snowball_flies_three_squares():
    assert "Throw at Snowman" in labels(start(snow_fort("@..m")))
    assert "Throw at Snowman" not in labels(start(snow_fort("@...m")))


def test_the_quickest_goes_first():
    assert not start(snow_fort("@..m")).decision.figure.is_monster
    assert start(snow_fort("@..m", monster="penguin")).decision.figure.name == "Penguin"


@pytest.mark.parametrize(
    ("answer", "dice", "warmth"),
    [("Take the splat", [], (6, 2)), ("Catch it", [6], (5, 3)), ("Catch it", [5], (6, 1))],
)
def test_a_hit_asks_its_target_out_of_turn(answer, dice, warmth):
    game = start(snow_fort("@..m"))
    do(game, "Throw at Snowman", dice=[4])
    assert game.decision.figure is who(game, "Snowman")
    assert labels(game) == ["Catch it", "Take the splat"]
    do(game, answer, dice=dice)
    assert (who(game, "Pitcher").warmth, who(game, "Snowman").warmth) == warmth


def test_a_miss_asks_nothing():
    game = start(snow_fort("@..m"))
    do(game, "Throw at Snowman", dice=[3])
    assert "Catch it" not in labels(game)
    assert who(game, "Snowman").warmth == 3


@pytest.mark.parametrize(("child", "advice"), [("Pitcher", TAKE_IT), ("Catcher", CATCH)])
def test_the_tactics_catch_with_good_mittens(child, advice):
    game = start(snow_fort("@..m", child.lower()))
    do(game, "Throw at Snowman", f"Throw at {who(game, child).name}", dice=[1, 8])
    assert game.decision.advice() == advice


def test_falling_snow_halves_a_childs_move():
    game = start(snow_fort("@^.+......m"))
    do(game, (1, 0), "Open the door")
    child = who(game, "Pitcher")
    assert (child.soggy, child.warmth) == (True, 5)
    assert reachable(game) == {(0, 0), (1, 0), (3, 0), (4, 0)}


def test_cocoa_warms_and_dries_once():
    game = start(altered(snow_fort("@^.$"), Chest, treasure=Treasure(gold=0, items=("cocoa",))))
    do(game, (1, 0))
    assert "Drink cocoa" not in labels(game)
    do(game, "Empty the chest", "Drink cocoa")
    child = who(game, "Pitcher")
    assert (child.soggy, child.warmth, game.table.state.items) == (False, 6, [])
    assert "drinks the Cocoa" in log(game)
