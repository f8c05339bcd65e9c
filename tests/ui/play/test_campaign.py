import pypdfium2
import pytest
from PySide6.QtWidgets import QLabel

from designer.engine.record import TableTime
from designer.formats.native.saved_game import open_game, save_game
from designer.model.party import Member, Party
from designer.ui import settings
from designer.ui.balance.questions import PaceBox
from designer.ui.inn.chronicle import ChronicleDialog
from designer.ui.inn.dialog import InnDialog
from designer.ui.inn.keepsake import KeepsakeDialog
from designer.ui.inn.visit import Visit
from designer.ui.play import table_clock
from designer.ui.play.autosave import kept_games
from tests.engine.scenes import sketch

MOLES = Party(name="Moles", members=(Member(name="Ann", player="Sam", entry="fighter"),))
HOARD = "@..$....\n........"


@pytest.fixture
def clock(monkeypatch):
    now = [0]
    monkeypatch.setattr(table_clock, "monotonic", lambda: now[0])
    return now


@pytest.fixture
def moles(player, monkeypatch, clock):
    monkeypatch.setattr(InnDialog, "exec", lambda dialog: 0)
    player.lay(HOARD)
    player.view.picker.parties.keep(MOLES)
    player.view.picker.chosen.choose(MOLES)
    player.press("Begin the delve")
    return player


def by_hand(player, clock, seconds):
    clock[0] += seconds
    player.live_game.choose(player.game.decision.advice())
    player.wait()


def words(widget):
    return " ".join(label.text() for label in widget.findChildren(QLabel))


def keep(player, clock):
    while not player.game.outcome:
        by_hand(player, clock, 60)
    player.answers = ["Keep it"]
    player.press("Keep this result")
    return player.view.picker.saved


def test_a_party_goes_back_or_starts_afresh(moles, clock):
    keep(moles, clock)
    moles.view.picker.chosen.choose(None)
    moles.press("Play with them")
    moles.press("Go back", moles.view.picker)
    moles.press("Go back in")
    assert moles.table.looted
    moles.view.lifecycle.rerun(moles.desk.dungeon, "standard", 1, 0)
    assert moles.table.delve.left is None
    moles.view.lifecycle.start_over()
    moles.press("Start afresh")
    moles.press("Begin the delve")
    assert not moles.table.looted


def test_the_ending_has_each_hero_and_prints_as_one_page(moles, clock, monkeypatch, tmp_path):
    while not moles.game.outcome:
        by_hand(moles, clock, 60)
    assert "Ann (Sam)" in words(moles.view.notice)
    monkeypatch.setattr(KeepsakeDialog, "exec", lambda dialog: dialog._save())
    moles.answers = [tmp_path / "page.pdf"]
    moles.press("Keepsake page")
    document = pypdfium2.PdfDocument((tmp_path / "page.pdf").read_bytes())
    (text,) = (page.get_textpage().get_text_range() for page in document)
    document.close()
    assert all(part in text for part in ("Moles", "played by Sam", "Victory!", "Dared to go in"))


def test_time_leaves_out_a_long_pause_and_outlasts_a_resume(moles, clock, tmp_path):
    by_hand(moles, clock, 100)
    clock[0] += 3_600
    moles.live_game.take_back()
    save_game(moles.live_game.record, tmp_path / "game.delve")
    record, _ = open_game(tmp_path / "game.delve")
    assert record.time.whole == 100
    moles.view.lifecycle.seat(record)
    by_hand(moles, clock, 20)
    assert record.time.whole == 120


def test_an_ending_is_copied_at_once_and_is_still_to_be_kept_when_resumed(moles, clock):
    while not moles.game.outcome:
        by_hand(moles, clock, 60)
    assert kept_games()[0].note.unsaved
    assert moles.window.close()
    moles.window.show()
    copy = kept_games()[0]
    assert copy.note.unsaved
    moles.view.lifecycle.seat(open_game(copy.path)[0])
    assert moles.view.lifecycle.unkept
    assert len(keep(moles, clock).chronicle) == 1


def test_an_evening_is_offered_as_the_pace(moles, clock):
    moles.live_game.record.time = TableTime(3_600, 3_600, 2_400)
    party = keep(moles, clock)
    pace = party.chronicle[0].pace
    assert party.chronicle[0].minutes > 60
    assert (pace, settings.PACE.get()) == (pytest.approx(1.5, abs=0.1), "steady")
    box = PaceBox()
    box.activated.emit(box.findText("Our own pace"))
    assert settings.PACE.get() == pace


def test_the_chronicle_opens_without_its_dungeon(moles, clock):
    party = keep(moles, clock)
    visit = Visit(sketch("@.").but(title="Elsewhere"), moles.view.picker.parties, party)
    dialog = ChronicleDialog(moles.window, visit)
    dialog.show()
    assert "does not match the dungeon that is open" in words(dialog)
    moles.press("Forget", dialog)
    dialog.close()
    assert (visit.party.dungeons, visit.party.chronicle) == ((), party.chronicle)


def test_going_home_ends_the_evening(moles):
    moles.answers = ["Stay", "Go home"]
    moles.press("Go home")
    assert moles.live_game.asking
    moles.press("Go home")
    moles.wait()
    assert moles.captions[0] == "Keep this result…"


def test_with_no_dungeon_open_a_kept_result_leads_to_the_welcome_page(moles, clock):
    record = moles.live_game.record
    moles.window.close_dungeon()
    moles.window.show_mode("play")
    moles.view.lifecycle.seat(record)
    assert keep(moles, clock).chronicle
    assert moles.window.mode == "welcome"
