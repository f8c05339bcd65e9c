"""A game in progress survives whatever the user, or the machine, does next."""

import os
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from designer.engine.lines import transcript
from designer.formats.native import recovery
from designer.formats.native.saved_game import open_game, save_game
from designer.rulesets import GAMES
from designer.ui.app import begin
from designer.ui.dialogs.recover import RecoverDialog
from designer.ui.play.autosave import abandoned_games, kept_games
from tests.engine.scenes import sketch
from tests.ui.play.player import DEN, HALL, Player
from tests.ui.play.test_lifecycle import finish_by_hand


@pytest.fixture
def rows(monkeypatch):
    """The list of copies takes the row that is next in this script."""
    script = []

    def pick(dialog):
        dialog.earlier.setChecked(True)
        dialog.copies.setCurrentRow(script.pop(0))
        dialog.action.click()
        return dialog.result()

    monkeypatch.setattr(RecoverDialog, "exec", pick)
    return script


def kept_logs():
    return [transcript(open_game(copy.path)[0].game.table) for copy in kept_games()]


def play_a_little(player, scene=HALL):
    player.begin(scene)
    player.press("Step")
    return player.log


@pytest.mark.parametrize("rules", GAMES)
def test_starting_over_keeps_the_game_and_the_menu_brings_it_back(player, rows, rules):
    played = play_a_little(player, f"rules: {rules}\n@...+..$\n....#...")
    player.press("Start over")
    assert player.game is None
    rows.append(0)
    player.menu("Resume a recent game")
    assert player.log == played


def test_every_game_outlasts_an_edit_another_game_another_dungeon_and_quitting(player):
    first = play_a_little(player)
    player.press("Design")
    player.draw_room((2, 4), (4, 5))
    player.press("Play")
    player.view.briefing.seed.setValue(2)
    player.press("Begin the delve")
    player.press("Step")
    second, third = player.log, play_a_little(player, DEN)
    player.desk.open(sketch(HALL))
    player.press("Play")
    assert player.window.close()
    assert kept_logs() == [third, second, first]
    assert abandoned_games() == []
    player.window.show()


def test_several_copies_of_one_game_are_kept(player, rows):
    early = play_a_little(player)
    for _ in range(recovery.COPIES_KEPT + 2):
        assert player.view.lifecycle.autosave.secure()
        player.press("Step")
    late = player.log
    rows.append(recovery.COPIES_KEPT - 1)
    player.menu("Resume a recent game")
    assert (player.log, kept_logs()[0]) == (early, late)


def test_two_windows_keep_their_own_games_and_offer_neither(player, qtbot, monkeypatch):
    first = play_a_little(player)
    player.view.lifecycle.autosave.secure()
    other = Player(qtbot, monkeypatch)
    other.window.save_and_resume.offer_abandoned_game()
    second = play_a_little(other, DEN)
    other.leave()
    assert (kept_logs(), other.told) == ([second, first], [])


def test_a_game_is_offered_after_the_process_is_killed_in_the_view_that_it_had(player):
    victim = textwrap.dedent("""
        from PySide6.QtWidgets import QApplication
        from designer.ui.app import begin, open_window

        app = QApplication([])
        window = open_window()
        begin(window, None)
        window.show_mode("play", for_players=True)
        window.play.lifecycle.begin()
        for _ in range(5):
            window.play.live_game.step()
        # What the players must not notice is played too, so it may be more than five.
        made, autosave = window.play.live_game.made, window.play.lifecycle.autosave
        autosave.problem.connect(lambda why: print("copied" + why, made, flush=True))
        app.exec()
    """)
    command, checkout = [sys.executable, "-c", victim], Path(__file__).parents[3]
    with subprocess.Popen(command, cwd=checkout, env=os.environ, stdout=subprocess.PIPE) as process:
        try:
            word, made = process.stdout.readline().split()
            assert word == b"copied" and int(made) >= 5
            assert abandoned_games() == []
        finally:
            process.kill()
    player.answers = ["Resume it"]
    begin(player.window, None)
    assert (player.window.mode, player.live_game.made) == ("play", int(made))
    assert player.window.for_players
    assert abandoned_games() == []


def test_a_result_that_was_not_kept_outlasts_quitting(player):
    finish_by_hand(player)
    assert player.window.close()
    assert open_game(kept_games()[0].path)[0].game.outcome == player.game.outcome
    player.window.show()


def test_tested_encounters_do_not_crowd_out_a_delve(player, monkeypatch):
    monkeypatch.setattr(recovery, "FOLDERS_KEPT", 1)
    delve = play_a_little(player, DEN)
    for _ in range(2):
        player.view.lifecycle.test(max(player.table.board.rooms))
        player.press("Step")
    player.press("Start over")
    for root in {copy.path.parents[1] for copy in kept_games()}:
        recovery.prune(root)
    assert len(kept_logs()) == 2 and delve in kept_logs()


def test_the_game_that_the_first_release_put_by_is_listed(player, rows, user_folder):
    player.begin(HALL)
    save_game(player.live_game.record, user_folder / "unfinished.delve")
    player.menu("Close")
    rows.append(0)
    player.press("Resume a recent game")
    assert player.window.mode == "play" and player.window.resumed


def test_without_a_recovery_folder_play_goes_on_and_is_not_dropped_unasked(player, user_folder):
    (user_folder / "recovery").write_text("a file in the folder's place")
    play_a_little(player)
    player.answers = ["Go back", "Go back"]
    player.press("Start over")
    assert not player.window.close()
    player.qtbot.waitUntil(player.window.warning.isVisible)
    player.press("Step")
    assert player.live_game.made == 2
    player.answers = ["Start over"]
    player.press("Start over")
    assert player.game is None


def test_a_replaced_party_is_listed_as_such_and_can_be_saved_again(player, rows, tmp_path):
    file = tmp_path / "moles.party"
    file.write_bytes(b"before")
    recovery.keep_replaced(file)
    file.write_bytes(b"after")
    dialog = RecoverDialog(player.window, recovery.all_copies(recovery.recovery_folder()))
    assert dialog.copies.item(0).text().startswith("moles.party\nReplaced on ")
    player.answers = [file]
    dialog.action.click()
    assert (file.read_bytes(), dialog.result()) == (b"before", 0)
    assert recovery.all_copies(recovery.recovery_folder())[0].path.read_bytes() == b"after"
