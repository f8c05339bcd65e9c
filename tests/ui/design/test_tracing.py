import json

import pytest

from designer.ui.tracing import SpanDialog
from tests.formats.maps import donjon, picture


@pytest.fixture
def scan(tmp_path):
    path = tmp_path / "scan.png"
    path.write_bytes(picture(size=(400, 200)))
    return path


def test_a_picture_is_lined_up_faded_and_removed(user, scan, monkeypatch):
    monkeypatch.setattr(SpanDialog, "exec", lambda dialog: dialog.across.setValue(10) or True)
    user.window.files.open(scan)
    user.settle()
    user.click(4, 4)
    user.click(24, 14)
    assert user.level.backdrop.size == pytest.approx((20, 10), abs=0.1)
    assert user.canvas.handler.name == "Room"
    user.enter("strength", "25")
    assert user.canvas.level.backdrop.strength == 25
    user.menu("Remove the backdrop")
    assert user.level.backdrop is None
    user.menu("Undo")
    assert user.level.backdrop.strength == 25


def test_both_corners_stay_marked_while_the_squares_are_counted(user, scan, monkeypatch):
    user.window.files.open(scan)
    user.settle()
    tool, shown = user.canvas.handler, []

    def move_to_the_dialog(_):
        shown.append(tool.preview())
        tool.at = None
        shown.append(tool.preview())

    monkeypatch.setattr(SpanDialog, "exec", move_to_the_dialog)
    user.click(4, 4)
    user.click(24, 14)
    assert len(shown[0]) == len(shown[1]) == 4
    assert len(tool.preview()) == 2, "only the pointer is marked after Cancel"


def test_a_dropped_picture_can_go_under_the_work_in_hand(user, scan):
    user.draw_room((2, 2), (5, 5))
    user.answers = ["Trace it on this level"]
    user.window.files.open(scan)
    assert (user.level.floor_count(), user.canvas.handler.name) == (16, "Line up")
    assert user.desk.dungeon.pictures == {user.level.backdrop.picture: scan.read_bytes()}


def test_an_import_is_reported_and_never_written_over(user, tmp_path):
    source = tmp_path / "misnamed.dungeon"
    source.write_text(text := json.dumps(donjon()))
    user.window.files.open(source)
    assert all(words in user.window.notice.text.text() for words in ("2 rooms", "Ogre Zombie"))
    user.answers = [source]
    user.menu("Save")
    assert "was imported" in user.told[-1]
    assert source.read_text() == text
