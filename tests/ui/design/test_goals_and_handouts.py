"""Setting goals, and making handouts."""

import pytest
from PIL import Image
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPushButton

from designer.editing.entries import without_unused
from designer.formats import open_dungeon, save_dungeon
from designer.model.things import Chest, Door
from designer.ui.dialogs.one_line import OneLine
from designer.ui.handouts.dialog import HandoutsDialog
from tests.engine.rules.test_goals import ABBOT, BOX, PIP, abbey
from tests.engine.scenes import altered
from tests.ui.design.user import LEFT, NO_KEYS


@pytest.fixture
def opened(user, monkeypatch):
    """The dialogs of handouts, which stay open."""
    dialogs = []
    monkeypatch.setattr(HandoutsDialog, "exec", lambda d: (dialogs.append(d), d.show()))
    monkeypatch.setattr(HandoutsDialog, "deleteLater", lambda _: None)
    user.desk.open(altered(abbey("dungeoneer"), Door, 2, secret=True))
    yield dialogs
    for dialog in dialogs:
        dialog.close()


def test_goals_are_added_aimed_by_name_worded_and_removed(user, opened):
    user.choose("goal", "Bring")
    assert "Nothing is chosen" in user.row("goal.advice").editor.note.text()
    user.enter("goal.key", "Moon")
    assert "add it to the Keys" in user.row("goal.advice").editor.note.text()
    user.choose("goal.target", "The key “Bell”")
    user.choose("goal.to", "Abbot")
    user.press("Add a goal")
    user.choose("goal2.target", "Pip")
    user.enter("goal2.words", "Find Pip")
    user.enter("goal2.met_text", "Hooray.")
    user.enter("endings.wipe", "Oh dear.")
    dungeon = user.desk.dungeon
    main, other = dungeon.goals
    assert (main.kind, main.key, main.target, main.to) == ("bring", "Bell", None, ABBOT)
    assert (other.kind, other.target, other.optional) == ("rescue", PIP, True)
    assert (other.words, other.met_text, dungeon.endings.wipe) == (
        "Find Pip",
        "Hooray.",
        "Oh dear.",
    )
    user.choose("goal.target", "Chest")
    assert (user.desk.dungeon.goals[0].key, user.desk.dungeon.goals[0].target) == ("", BOX)
    next(
        b for b in user.window.findChildren(QPushButton) if b.isVisible() and b.text() == "Remove"
    ).click()
    assert user.desk.dungeon.goals == (other.but(optional=False),)
    user.desk.undo()
    assert len(user.desk.dungeon.goals) == 2


def test_a_rescue_is_of_the_only_captive(user, opened):
    user.choose("goal", "Reach")
    user.choose("goal", "Rescue")
    assert user.desk.dungeon.goals[0].target == PIP


def test_a_key_is_named_in_a_chest_before_anything_asks_for_it(user, opened, monkeypatch):
    def answer(dialog):
        dialog.show()
        user.press("Add", dialog)
        assert "Give it a name" in dialog.fault.text()
        dialog.field.setText(" Burnt Buns ")
        user.press("Add", dialog)
        return dialog.result()

    monkeypatch.setattr(OneLine, "exec", answer)
    user.take("Select")
    user.click(13, 0)
    before = user.only(Chest).treasure.keys
    user.add("treasure.keys", "New key")
    assert user.only(Chest).treasure.keys == (*before, "Burnt Buns")


def test_a_letter_is_made_in_a_chest_and_deleting_it_undoes(user, opened):
    user.take("Select")
    user.click(13, 0)
    user.add("treasure.handouts", "New handout")
    user.qtbot.waitUntil(lambda: bool(opened))
    (dialog,) = opened
    QTest.keyClicks(dialog.form.rows["title"].editor.field, "Dear: <b>Grub</b>")
    (letter,) = user.desk.dungeon.handouts
    assert (letter.title, user.only(Chest).treasure.handouts) == ("Dear: <b>Grub</b>", (letter.id,))
    assert "Chest (room 3)" in dialog.form.rows["found"].editor.note.text()
    before = user.desk.dungeon
    user.press("Delete", dialog)
    assert user.desk.dungeon.handouts == user.only(Chest).treasure.handouts == ()
    assert dialog.list.count() == 0
    user.desk.undo()
    assert (user.desk.dungeon, dialog.list.currentItem().text()) == (before, letter.title)


def test_a_piece_of_map_is_dragged_out_marked_and_given_a_secret(user, opened):
    user.menu("Handouts")
    (dialog,) = opened
    user.press("Add a piece of map", dialog)
    canvas = dialog.canvas
    for start, end in (((18, 2), (12, 0)), ((17, 1), (17, 1))):
        QTest.mousePress(canvas, LEFT, NO_KEYS, canvas.point_of(start[0] + 0.5, start[1] + 0.5))
        QTest.mouseRelease(canvas, LEFT, NO_KEYS, canvas.point_of(end[0] + 0.5, end[1] + 0.5))
    door = next(door for _, door in user.desk.dungeon.all(Door) if door.secret)
    dialog.form.rows[f"secret.{door.id}"].editor.field.click()
    (piece,) = user.desk.dungeon.handouts
    assert (piece.box, piece.cross.at, piece.secrets) == ((12, 0, 19, 3), (17, 1), (door.id,))


def test_a_picture_is_kept_in_the_file_and_a_bad_one_is_refused(user, opened, tmp_path):
    Image.new("RGB", (40, 30), "red").save(tmp_path / "red.png")
    (tmp_path / "bad.png").write_text("no picture", encoding="utf-8")
    user.menu("Handouts")
    (dialog,) = opened
    user.press("Add a picture", dialog)
    for name in ("red.png", "bad.png"):
        user.answers = [tmp_path / name]
        user.press("Picture", dialog)
    assert "bad.png" in dialog.form.refused().why_refused
    save_dungeon(without_unused(user.desk.dungeon), tmp_path / "a.dungeon")
    again = open_dungeon(tmp_path / "a.dungeon")
    assert list(again.pictures) == [again.handouts[0].picture]
