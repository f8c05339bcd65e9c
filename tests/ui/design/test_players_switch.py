"""With the Players switch on, nothing in the window tells of a secret."""

import pytest
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLabel, QWidget

from designer.drawing.png import level_png
from designer.formats.importers.sketch.reader import read_sketch
from designer.model.things import Stairs
from designer.ui import tracing
from designer.ui.dialogs.exporting import ExportDialog
from designer.ui.printing.dialog import PrintDialog


@pytest.fixture
def watched(user):
    """The second of three levels is secret, and was showing when the switch was thrown."""
    dungeon = read_sketch("@.>\n...\nlevel: Dragon hoard\n<.>\n...\nlevel: Cellar\n<..\n...")
    top, hoard, cellar = dungeon.levels
    (down,), (up,) = top.all(Stairs), cellar.all(Stairs)
    down, up = down.but(leads_to={"level": cellar.id, "at": up.at}), up.but(use="scenery")
    user.desk.open(dungeon.but(levels=(top.changed(put=[down]), hoard, cellar.changed(put=[up]))))
    user.desk.show_level(hoard.id)
    user.desk.edit("Place dragon", lambda dungeon: dungeon.but(introduction="Hello"))
    user.window.notice.say("The dragon could not be imported.")
    user.press("Players")
    return user


def listed(box):
    return [box.itemText(index) for index in range(box.count())]


def words_in(window):
    words = [action.text() for action in window.menus.actions.values()]
    for widget in (each for each in window.findChildren(QWidget) if each.isVisible()):
        words += [widget.toolTip(), *(listed(widget) if isinstance(widget, QComboBox) else ())]
        words += [widget.text()] if isinstance(widget, QLabel | QAbstractButton) else []
    return " ".join(words).lower()


def test_the_level_list_has_only_their_levels_with_no_gap(watched):
    assert listed(watched.window.top.levels) == ["Level 1", "Level 2 · Cellar"]
    assert watched.canvas.level.floor_count() == 6
    watched.menu("Go down a level")
    assert watched.level.name == "Cellar"
    watched.press("Overfiend")
    assert len(listed(watched.window.top.levels)) == 3


def test_no_caption_tooltip_or_notice_names_a_secret(watched):
    assert "dragon" not in words_in(watched.window)
    watched.press("Overfiend")
    assert all(words in words_in(watched.window) for words in ("place dragon", "be imported"))


def test_export_and_print_open_on_their_map(watched, monkeypatch):
    opened = []

    def export(dialog):
        opened.append((dialog.detail, listed(dialog.levels), dialog.warning.text()))

    monkeypatch.setattr(ExportDialog, "exec", export)
    monkeypatch.setattr(PrintDialog, "exec", lambda d: opened.append(d.choices.settings.parts))
    watched.menu("Go down a level")
    watched.menu("Export")
    watched.menu("Print")
    assert opened == [
        (" level 2 players", ["Level 1", "Level 2 · Cellar"], ""),
        ("players-map", "handouts", "heroes", "rules"),
    ]


def test_balance_can_still_show_a_secret_level_and_design_leaves_it_again(watched):
    watched.window.show_mode("balance")
    watched.menu("Go down a level")
    assert watched.level.name == "Dragon hoard"
    watched.window.show_mode("design")
    assert watched.canvas.level.id == watched.level.id == 1
    assert "dragon" not in words_in(watched.window)


def test_the_overfiends_picture_stays_private_when_traced(user, tmp_path):
    (path := tmp_path / "map.png").write_bytes(level_png(read_sketch("@.\n.."), 1, 8))
    assert tracing.trace(user.window, user.desk, path)
    assert user.level.backdrop.but(for_players=True).as_known() is None
