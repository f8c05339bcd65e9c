from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent

from designer.engine.delve import Delve
from designer.model.party import Member, Party
from designer.ui import window
from designer.ui.inn.dialog import InnDialog
from designer.ui.play import lifecycle
from tests.engine.scenes import sketch
from tests.ui.design.user import LEFT, NO_KEYS
from tests.ui.play.player import DEN, HALL


def saved_party(player, **member):
    members = (Member(name="Ada", role="hero", entry="dwarf", **member),)
    party = Party(name="Moles", rules="dungeoneer", members=members)
    player.view.picker.parties.keep(party)
    player.view.picker.source.activated.emit(1)
    return party


def test_an_encounter_is_tested_from_design_and_from_the_play_map(player):
    player.desk.open(sketch(DEN))
    assert "Test this encounter" not in player.right_click(3, 0)
    player.pick(player.right_click(6, 0), "Test this encounter")
    assert player.window.mode == "play"
    assert player.table.in_fight
    assert max(player.where(hero)[0] for hero in ("Fighter", "Dwarf")) in (2, 3)
    player.press("Fight")
    player.wait()
    assert "fight" in player.view.notice.words.text()
    player.press("Change the party")
    player.pick(player.right_click(6, 0), "Test this encounter")
    assert player.table.delve.room


def test_the_party_can_be_changed_but_not_sent_in_empty(player):
    player.lay(DEN)
    player.press("Remove Freya")
    player.press("Remove Durn")
    assert not player.prompt.buttons
    player.press("Add Elf")
    player.press("Begin the delve")
    assert [hero.name for hero in player.table.party] == ["Elowen"]


def test_a_dungeon_with_no_entrance_is_explained(player):
    player.lay("...\n...")
    assert "no entrance" in player.view.notice.words.text()
    assert not player.prompt.buttons


def test_an_edit_ends_the_game_says_so_and_offers_it_back(player):
    player.begin(HALL)
    player.press("Step")
    played = player.log
    player.press("Design")
    player.draw_room((2, 4), (4, 5))
    player.press("Play")
    assert player.game is None
    assert player.view.notice.title.text() == "The design has changed"
    player.press("Carry on with the old design")
    assert player.log == played


def test_house_rules_are_reached_from_play_and_played_by(player, monkeypatch):
    def edit(parent, desk):
        desk.edit("House rules", lambda d: d.but(house_rules=("treasure-on-death",)))

    monkeypatch.setattr(window, "edit_house_rules", edit)
    player.lay(DEN)
    player.press("House rules")
    assert player.view.briefing.house.text() == "Treasure on death."
    player.press("Begin the delve")
    assert player.table.delve.house_rules == {"treasure-on-death"}


def test_a_saved_party_changes_only_when_the_result_is_kept(player, monkeypatch):
    monkeypatch.setattr(InnDialog, "exec", lambda dialog: 0)
    player.lay("@..$\n....")
    party, parties = saved_party(player), player.view.picker.parties
    player.press("Begin the delve")
    player.press("To the end")
    player.wait()
    assert parties.of("dungeoneer") == [party]
    gold, player.answers = player.game.outcome.gold, ["Keep it"]
    player.press("Keep this result")
    (kept,) = parties.of("dungeoneer")
    assert kept.purse + kept.members[0].gold == gold > 0
    assert player.view.picker.saved == kept


def test_a_party_of_the_dead_is_refused(player):
    player.lay(DEN)
    saved_party(player, dead=True)
    assert player.view.notice.title.text() == "Not ready to play"
    assert "Moles" in player.view.notice.words.text()
    assert not player.prompt.buttons


def test_a_game_is_saved_and_resumed_beside_another_design(player, tmp_path):
    player.begin(HALL)
    player.press("Turn")
    player.wait()
    played, player.answers = player.log, [tmp_path / "evening", tmp_path / "log"]
    player.menu("Save the game")
    player.menu("Save the log")
    assert (tmp_path / "log.txt").read_text(encoding="utf-8").strip() == played
    player.desk.open(sketch(DEN), unsaved=True)
    design, dropped = player.desk.dungeon, QMimeData()
    dropped.setUrls([QUrl.fromLocalFile(str(tmp_path / "evening.delve"))])
    drop = QDropEvent(QPointF(), Qt.DropAction.CopyAction, dropped, LEFT, NO_KEYS)
    player.window.dropEvent(drop)
    player.qtbot.waitUntil(lambda: player.window.mode == "play")
    assert player.log == played
    assert player.desk.dungeon is design
    assert player.desk.unsaved
    player.press("Design")
    player.draw_room((2, 4), (4, 5))
    player.press("Play")
    assert player.log == played
    player.press("Rewind")
    assert player.log != played


def test_a_damaged_game_is_refused_and_the_one_in_hand_goes_on(player, tmp_path):
    player.begin(HALL)
    game, path = player.game, tmp_path / "torn.delve"
    path.write_text("{")
    player.answers = [path]
    player.menu("Open")
    assert "torn.delve" in player.told[-1]
    assert player.game is game


def finish_by_hand(player):
    player.lay("@..$\n....")
    saved_party(player)
    player.press("Begin the delve")
    while not player.game.outcome:
        player.prompt.answer(0)


def test_a_result_won_by_hand_is_not_dropped_unasked(player):
    finish_by_hand(player)
    game, player.answers = player.game, ["Go back", "Go back", "Start over"]
    player.press("Play again")
    player.press("Change the party")
    assert player.game is game
    player.press("Change the party")
    assert player.game is None


def test_a_result_can_still_be_kept_once_the_next_dungeon_is_open(player):
    finish_by_hand(player)
    player.lay(DEN)
    assert "not been kept" in player.view.notice.title.text()
    player.press("Back to the last result")
    assert player.captions[0] == "Keep this result…"
    assert player.view.lifecycle.unkept


def test_the_inn_leaves_the_status_bar_to_the_mode_that_is_showing(player):
    player.lay(DEN)
    player.press("Design")
    hints = []
    player.view.hinted.connect(lambda *hint: hints.append(hint))
    saved_party(player)
    assert hints == []
    player.press("Play")
    assert hints


def test_a_delve_is_compiled_once_for_its_goal_and_its_game(player, monkeypatch):
    made = []
    monkeypatch.setattr(lifecycle, "Delve", lambda *a, **k: made.append(Delve(*a, **k)) or made[-1])
    player.begin(DEN)
    assert made == [player.table.delve]
    player.press("Start over")
    player.press("Reckless")
    player.press("Begin the delve")
    assert player.table.players.temper == "reckless"
