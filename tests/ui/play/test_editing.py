"""What becomes of a game when its dungeon is edited."""

import pytest

from designer.model.numbers import Headcount
from designer.model.things import Monster, Room
from designer.rulebook.dice import RealDice
from designer.rulesets import rulebooks
from tests.engine.scenes import altered, sketch
from tests.model.test_text_edits import labelled
from tests.ui.play.player import DEN, HALL


def rewrite(dungeon):
    named = altered(dungeon, Room, name="Great Hall", read_aloud="Bats wheel overhead.")
    return labelled(altered(named, Monster, name="Snik"))


@pytest.mark.parametrize("rules", rulebooks(), ids=lambda rules: rules.id)
def test_a_game_goes_on_with_the_text_that_was_edited(player, rules):
    monster = next(entry for entry in rules.library.of("monster") if entry.size == (1, 1))
    scene = sketch(f"rules: {rules.id}\nm = {monster.name}\n@.......m\n.........\n.........")
    player.begin(altered(scene, Monster, headcount=Headcount(fixed=2)))
    for _ in range(4):
        player.live_game.step()
    choices = list(player.live_game.record.choices)
    places = {figure.id: figure.tile for figure in player.table.figures.values()}
    player.go_to("Design")
    player.desk.edit("Type", rewrite)
    player.go_to("Play")
    assert player.live_game.record.choices == choices and not player.window.resumed
    assert {figure.id: figure.tile for figure in player.table.figures.values()} == places
    assert "Bats wheel overhead." in player.view.log.text and "Snik" in player.view.log.text
    player.desk.edit("Wake", lambda dungeon: altered(dungeon, Monster, stance="sleep"))
    assert player.game is None and player.view.lifecycle.outdated


def test_a_die_that_was_asked_for_is_still_wanted_after_a_text_edit(player):
    player.begin(HALL)
    player.live_game.use_real_dice(RealDice.ALL)
    player.until(lambda: player.live_game.wanted)
    made = player.live_game.made
    player.desk.edit("Type", rewrite)
    assert player.live_game.wanted and player.live_game.made == made


def test_one_click_tests_the_same_encounter_after_an_edit(player):
    player.desk.open(sketch(DEN))
    assert player.design.retest.isHidden()
    player.pick(player.right_click(6, 0), "Test this encounter")
    room, seed = player.table.delve.room, player.live_game.record.seed
    player.press("Step")
    player.view.briefing.reseed()
    player.go_to("Design")
    player.place("Monster", "Goblin", (7, 0))
    player.press("Test room 2 again")
    assert player.window.mode == "play" and len(player.table.board.monsters) == 2
    assert (player.table.delve.room, player.live_game.record.seed) == (room, seed)
    player.desk.open(sketch(DEN))
    assert player.design.retest.isHidden()
    assert not player.window.menus.actions["Test the encounter again"].isEnabled()
