import pytest
from PySide6.QtWidgets import QLabel

from designer.editing.selection import Selection
from designer.formats.native import recovery
from designer.model.things import Room
from designer.ui.grammars.dialog import GrammarDialog
from designer.ui.grammars.shelf import own_folder
from tests.engine.scenes import altered, sketch
from tests.ui.design.user import User

MINE = 'room_any ::= <b>Hall</b> "\n" Dust.'


@pytest.fixture
def user(qtbot, monkeypatch):
    """With three rooms: one blank, one named and one described."""
    user = User(qtbot, monkeypatch)
    dungeon = altered(sketch("@.+..+..\n..#..#.."), Room, 1, name="Pantry")
    user.window.desk.open(
        altered(dungeon, Room, _described(dungeon), name="Den", read_aloud="Mine.")
    )
    monkeypatch.setattr(GrammarDialog, "exec", GrammarDialog.show)
    monkeypatch.setattr(GrammarDialog, "deleteLater", lambda _: None)
    user.settle()
    yield user
    assert user.answers == [], "a question that was expected was never asked"
    user.leave()


def _described(dungeon):
    return [room.number for _, room in dungeon.all(Room)].index(3)


def opened(user, text=None):
    user.menu("Describe rooms with a grammar")
    dialog = user.window.findChildren(GrammarDialog)[-1]
    if text is not None:
        dialog.editor.setPlainText(text)
        dialog.refresh()
    return dialog


def key(user):
    rooms = sorted(user.level.all(Room), key=lambda room: room.number)
    return [(room.name, room.read_aloud) for room in rooms]


def shown(dialog):
    return [label.text() for label in dialog.samples.findChildren(QLabel) if not label.isHidden()]


def test_blank_rooms_are_described_in_one_undo_step(user):
    before, dialog = key(user), opened(user, MINE)
    user.answers = ["Don’t save"]
    user.press("Describe 2 blank rooms", dialog)
    assert key(user) == [("<b>Hall</b>", "Dust."), ("Pantry", "Dust."), ("Den", "Mine.")]
    assert not dialog.isVisible()
    user.menu("Undo")
    assert key(user) == before


def test_a_selected_room_is_written_afresh_only_after_asking(user):
    den = next(room for room in user.level.all(Room) if room.name == "Den")
    user.window.desk.select(Selection.of(user.level, den))
    before, dialog = key(user), opened(user)
    user.answers = ["Cancel"]
    user.press("Describe 1 selected room", dialog)
    assert key(user) == before
    user.answers = ["Replace"]
    user.press("Describe 1 selected room", dialog)
    assert key(user)[:2] == before[:2]
    assert key(user)[2][1] not in ("", "Mine.")


def test_samples_follow_the_typing_and_a_fault_is_put_on_its_line(user, qtbot):
    dialog = opened(user)
    dialog.editor.setPlainText(MINE)
    qtbot.waitUntil(lambda: "<b>Hall</b>" in shown(dialog))
    dialog.editor.setPlainText("a note\nroom_any ::= and room_any")
    qtbot.waitUntil(lambda: dialog.editor.faulty == 2)
    assert "more than 100 rules deep" in dialog.editor.notes[2]
    assert not dialog.rest.isEnabled()
    qtbot.wait(1)
    user.press("Go to line 2", dialog)
    assert dialog.editor.textCursor().blockNumber() == 1
    assert not dialog.grab().isNull()


def test_a_changed_built_in_grammar_is_saved_as_the_users_own_and_comes_back(user):
    dialog = opened(user, MINE)
    user.answers = ["Cancel"]
    user.press("Close", dialog)
    assert dialog.isVisible()
    user.answers = ["Save", own_folder() / "Hall"]
    user.press("Close", dialog)
    again = opened(user)
    assert (again.files.currentText(), again.editor.toPlainText()) == ("Hall", MINE)


def test_a_file_that_cannot_be_opened_or_saved_loses_nothing(user, tmp_path):
    dialog = opened(user, MINE)
    (picture := tmp_path / "map.grammar").write_bytes(b"\x89PNG")
    user.answers = [picture, tmp_path / "gone" / "mine"]
    user.press("Open…", dialog)
    user.press("Save", dialog)
    assert "PNG picture" in user.told[0]
    assert "folder does not exist" in user.told[1]
    assert (dialog.editor.toPlainText(), dialog.unsaved) == (MINE, True)


def test_a_grammar_changed_on_disk_is_not_overwritten_unasked(user):
    (file := own_folder() / "mine.grammar").write_text(MINE)
    dialog = opened(user, "room_any ::= Ours")
    file.write_text("room_any ::= Theirs")
    user.answers = ["Cancel", "Overwrite"]
    assert (dialog.save(), file.read_text()) == (False, "room_any ::= Theirs")
    assert (dialog.save(), dialog.save(), file.read_text()) == (True, True, "room_any ::= Ours")
    copy = next(c for c in recovery.all_copies(recovery.recovery_folder()) if c.note.replaced)
    assert copy.path.read_text() == "room_any ::= Theirs"
