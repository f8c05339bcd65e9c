import json

import pytest
from PySide6.QtGui import QImage

from designer.rulesets import rulebook
from designer.ui.dialogs.exporting import ExportDialog
from designer.ui.dialogs.monster_table import TableDialog
from tests.formats.maps import uvtt


@pytest.fixture
def answer(monkeypatch):
    def answer(kind, steps):
        monkeypatch.setattr(kind, "exec", lambda dialog: steps(dialog) or 1)

    return answer


def choose(box, text):
    box.setCurrentText(text)
    box.activated.emit(box.currentIndex())


def test_a_level_is_exported_as_the_dialog_says(user, answer, tmp_path):
    def steps(dialog):
        dialog.audience.buttons[1].click()
        dialog.pixels.setValue(20)
        assert dialog.measure.text() == "8 × 7 squares, 160 × 140 pixels"
        assert dialog.detail == " level 1 players"

    user.draw_room((2, 2), (5, 4))
    answer(ExportDialog, steps)
    user.answers = [tmp_path / "map", tmp_path / "map"]
    user.menu("Export")
    assert QImage(str(tmp_path / "map.png")).size().toTuple() == (160, 140)
    answer(ExportDialog, lambda dialog: choose(dialog.kinds, "Virtual tabletop (dd2vtt)"))
    user.menu("Export")
    vtt = json.loads((tmp_path / "map.dd2vtt").read_bytes())
    assert vtt["resolution"]["pixels_per_grid"] == 100
    assert [len(ring) - 1 for ring in vtt["line_of_sight"]] == [4]


def test_a_foundry_scene_asks_before_its_picture_replaces_a_file(user, answer, tmp_path):
    def steps(dialog):
        choose(dialog.kinds, "Foundry scene (JSON)")
        dialog.grid.setChecked(False)

    user.draw_room((2, 2), (5, 4))
    (tmp_path / "map.png").write_bytes(b"holiday")
    answer(ExportDialog, steps)
    user.answers = [tmp_path / "map.json", "Cancel", tmp_path / "scene.json"]
    user.menu("Export")
    assert (tmp_path / "map.png").read_bytes() == b"holiday" and not (
        tmp_path / "map.json"
    ).exists()
    scene = json.loads((tmp_path / "scene.json").read_bytes())
    assert QImage(str(tmp_path / "scene.png")).width() == scene["width"] == 800
    assert scene["grid"]["alpha"] > 0 and "Copy scene.png into it" in user.told[-1]


def test_the_choices_outlast_a_name_that_is_refused(user, answer, tmp_path):
    def steps(dialog):
        seen.append((dialog.suffix, dialog.detail, dialog.walls.isChecked()))
        choose(dialog.kinds, "Virtual tabletop (dd2vtt)")
        dialog.audience.buttons[1].click()

    seen, source = [], tmp_path / "tower.dd2vtt"
    source.write_text(json.dumps(uvtt()))
    user.window.files.open(source)
    answer(ExportDialog, steps)
    user.answers = [source, tmp_path / "theirs"]
    user.menu("Export")
    assert seen == [(".png", " level 1", True), (".dd2vtt", " level 1 players", False)]
    assert json.loads((tmp_path / "theirs.dd2vtt").read_bytes())["portals"]


def test_an_empty_level_cannot_be_exported(user):
    dialog = ExportDialog(user.window, user.desk.dungeon, user.level.id)
    assert not dialog.save.isEnabled()
    assert "nothing on it" in dialog.preview.text()


def test_a_table_is_matched_by_hand_and_joins_the_library(user, answer, tmp_path):
    def steps(dialog):
        assert not dialog.add.isEnabled()
        assert "matched to Name" in dialog.problem.text()
        choose(dialog.choices[0], "Name")
        choose(dialog.choices[1], "Toughness")
        choose(dialog.choices[2], "Toughness")
        assert dialog.choices[1].currentText() == "Leave out"
        assert dialog.tally.text() == "1 monster, 1 skipped"
        assert dialog.preview.topLevelItem(1).text(0) == "<b>Blaireau"
        assert dialog.add.isEnabled()

    (table := tmp_path / "bêtes.csv").write_text("Nom;Force;Vie\n<b>Blaireau;1;6\nPuce;1;x\n")
    answer(TableDialog, steps)
    for _ in range(2):
        user.answers = [table]
        user.menu("Monsters from a file")
    (entry,) = user.desk.shelf.entries
    assert user.desk.library.named("monster", "<b>Blaireau") == entry
    assert entry.stats["toughness"] == 6
    assert "You had 1 of them already" in user.told[1]
    answer(ExportDialog, lambda dialog: choose(dialog.kinds, "Monster roster (CSV)"))
    user.answers = [table, tmp_path / "roster"]
    user.menu("Export")
    assert "was imported" in user.told[-1]


def test_a_file_that_is_no_table_is_refused(user, tmp_path):
    (picture := tmp_path / "map.csv").write_bytes(b"\x89PNG")
    user.answers = [picture]
    user.menu("Monsters from a file")
    assert "PNG picture" in user.told[0]
    assert user.desk.shelf.entries == ()


def test_an_opened_table_is_previewed_for_its_game_and_serves_a_sketch(user, answer, tmp_path):
    def steps(dialog):
        assert (dialog.rules.id, dialog.problem.text()) == ("quantum", "")
        assert "so the monsters come in for Quantum" in dialog.advice.text()
        dialog.games.setCurrentText("Dungeoneer!")
        assert "choose that game" in dialog.advice.text()
        dialog.games.setCurrentText(rulebook("quantum").name)

    (table := tmp_path / "old.csv").write_text("My monsters\nMonster;AC;HD\nJackal;7;1\n")
    (sketch := tmp_path / "den.txt").write_text("rules: quantum\nj = Jackal\n@..j\n")
    answer(TableDialog, steps)
    user.window.files.open(table)
    assert user.window.files.open(sketch)
    assert [entry.name for entry in user.desk.dungeon.entries] == ["Jackal"]


def test_pasted_stat_blocks_are_previewed_asked_about_and_kept(user, answer, qtbot):
    def steps(dialog):
        assert not dialog.add.isEnabled()
        dialog.pasted.setPlainText("[{")
        qtbot.waitUntil(lambda: "cut short" in dialog.problem.text())
        dialog.pasted.setPlainText("Wyrm: HD 9, Armor 1\nGiant: HD 8, Armor 4")
        qtbot.waitUntil(lambda: "could be points" in dialog.problem.text())
        assert (dialog.rules.id, dialog.add.isEnabled()) == ("quantum", False)
        next(each for each in dialog.answers if each.text() == "Descending AC").click()
        assert dialog.add.isEnabled()
        assert "every monster has the default: Damage 1d6" in dialog.remarks.text()
        dialog.pasted.appendPlainText("Roc: HD 12, Armor 2")
        qtbot.waitUntil(dialog.add.isEnabled)

    answer(TableDialog, steps)
    user.menu("Monsters from pasted text")
    kept = [(entry.name, entry.stats["defense"]) for entry in user.desk.shelf.entries]
    assert sorted(kept) == [("Giant", 9), ("Roc", 10), ("Wyrm", 11)]


def test_a_json_list_is_previewed_for_the_game_that_reads_most_of_it(user, answer, tmp_path):
    (file := tmp_path / "list.json").write_text('[{"name": "Eel", "hp": 3, "ac": 12}]')
    answer(TableDialog, lambda dialog: None)
    user.answers = [file]
    user.menu("Monsters from a file")
    assert [(entry.name, entry.rules) for entry in user.desk.shelf.entries] == [("Eel", "quantum")]


def test_a_tabletop_gets_the_players_map_or_else_a_warning(user):
    user.draw_room((2, 2), (5, 4))
    dialog = ExportDialog(user.window, user.desk.dungeon, user.level.id)
    choose(dialog.kinds, "Virtual tabletop (dd2vtt)")
    assert (dialog.detail, dialog.warning.text()) == (" level 1 players", "")
    choose(dialog.kinds, "Picture (PNG)")
    assert dialog.detail == " level 1"
    dialog.audience.buttons[0].click()
    choose(dialog.kinds, "Virtual tabletop (dd2vtt)")
    assert dialog.detail == " level 1"
    assert "players see this picture" in dialog.warning.text()
