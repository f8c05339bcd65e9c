from PySide6.QtTest import QTest

from designer.ui import settings
from designer.ui.play.live_game import SPEEDS
from designer.ui.play.panels.log import rewind_button
from tests.engine.scenes import log, start
from tests.ui.design.user import LEFT
from tests.ui.play.player import DEN, HALL


def test_playing_to_the_end_gives_the_game_that_the_seed_gives_anywhere(player):
    player.begin(DEN, seed=41)
    player.press("To the end")
    player.wait()
    elsewhere = start(DEN, seed=41, tactics="mixed")
    elsewhere.finish()
    assert player.view.log.text.strip() == player.log == log(elsewhere)


def test_each_step_stops_where_it_says(player):
    player.begin(HALL)
    player.press("Step")
    assert player.live_game.made == 1
    player.menu("This phase")
    player.wait()
    assert (player.table.clock.turn, player.table.clock.phase) == (1, 1)
    assert player.captions[0] == "Play on"
    player.press("Turn")
    player.wait()
    assert (player.table.clock.turn, player.table.clock.phase) == (2, 0)
    player.press("Fight")
    player.wait()
    assert player.game.outcome or not player.table.in_fight


def test_watching_stops_at_once_and_when_the_mode_is_left(player):
    player.begin(HALL)
    player.live_game.pause = 60_000
    player.press("Watch")
    assert player.live_game.running
    player.keys("Esc")
    assert player.live_game.asking
    player.press("Watch")
    player.press("Design")
    made, game = player.live_game.made, player.game
    player.live_game.pause = 0
    player.qtbot.wait(20)
    assert player.live_game.made == made
    player.press("Play")
    assert player.game is game


def test_the_speed_is_remembered(player):
    player.view.playback.speed.textActivated.emit("Slow")
    assert (player.live_game.pause, settings.SPEED.get()) == (SPEEDS["Slow"], "Slow")


def test_monsters_are_run_by_hand_while_the_tactics_run_the_heroes(player):
    player.begin(HALL)
    player.press("Monsters: By hand")
    player.press("Heroes: Computer")
    player.wait()
    zombie = player.live_game.asking.figure
    assert zombie.side
    step = player.view.map_pointer.offers.moves[0]
    frame = player.view.map_pointer.frame_of(step.tiles)
    QTest.mouseClick(player.canvas, LEFT, pos=frame.center().toPoint())
    assert zombie.tiles == step.tiles


def test_one_figure_is_handed_over_from_its_card(player):
    player.begin(HALL)
    first = player.live_game.asking.figure
    player.press(f"Play {first.name} by computer")
    player.wait()
    second = player.live_game.asking.figure
    assert second is not first
    assert not second.side
    assert player.live_game.made


def test_rewind_takes_back_a_whole_run_of_the_tactics(player):
    player.begin(HALL)
    player.press("Step")
    before = player.log, player.where("Fighter"), player.captions
    player.press("Turn")
    player.wait()
    player.press("Rewind")
    assert (player.log, player.where("Fighter"), player.captions) == before
    assert player.view.log.text.strip() == player.log


def test_the_log_rewinds_to_a_line_and_the_fog_comes_back(player):
    player.begin(DEN)
    player.press("Players")
    fresh = player.canvas.level
    player.press("To the end")
    player.wait()
    whole, view = player.log, player.view.log
    row = next(i for i, entry in enumerate(view.entries) if "opens the door" in str(entry))
    view.scrollToItem(view.item(row))
    button = rewind_button(view.visualItemRect(view.item(row)).top())
    QTest.mouseClick(view.viewport(), LEFT, pos=button.center().toPoint())
    assert "opens the door" not in view.text
    assert player.canvas.level == fresh
    player.press("To the end")
    player.wait()
    assert player.log == whole


def test_a_rewind_can_be_undone_until_another_choice_is_made(player):
    player.begin(HALL)
    for _ in range(2):
        player.press("Turn")
        player.wait()
    played = player.log
    player.press("Rewind")
    player.press("Rewind")
    player.press("Undo the rewind")
    assert player.log == played
    player.press("Rewind")
    player.press("Step")
    assert not player.view.playback.forward.isEnabled()
