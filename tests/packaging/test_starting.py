import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication, QDialog, QWidget

from designer.cli import main
from designer.formats.native.own_library import OwnLibrary
from designer.ui.app import Finder

ROOT = Path(__file__).resolve().parents[2]
SAMPLE = min(ROOT.glob("sample_dungeons/*.dungeon"))
HEAVY = {"PySide6", "numpy", "shapely", "reportlab", "PIL", "fontTools", "openpyxl"}


def loaded_by(*words):
    code = (
        "import sys; from designer.__main__ import start; "
        "assert start() == 0; print(*sys.modules, file=sys.stderr)"
    )
    done = subprocess.run(
        [sys.executable, "-c", code, *words], cwd=ROOT, capture_output=True, text=True, check=True
    )
    return set(done.stderr.split())


def test_the_version_waits_for_no_library_of_weight():
    assert not loaded_by("--version") & {*HEAVY, "pydantic"}


def test_info_loads_no_qt_and_only_the_game_and_the_reader_that_it_needs():
    loaded = loaded_by("info", SAMPLE)
    assert "designer.rulesets.dungeoneer.book" in loaded
    assert not loaded & {"designer.rulesets.dungeoneer.game", "designer.engine.core.ruleset"}
    assert not loaded & {*HEAVY, "designer.rulesets.fudge", "designer.formats.importers.uvtt.file"}


def test_keeping_monsters_loads_no_qt(tmp_path):
    table = tmp_path / "beasts.csv"
    table.write_text("Name,Move,Attack,Defence,Toughness\nMoth,1,1,1,2\n", encoding="utf-8")
    assert "PySide6" not in loaded_by("monsters", table, "--rules", "dungeoneer", "--keep")
    assert [entry.name for entry in OwnLibrary().entries] == ["Moth"]


@pytest.fixture
def opened(monkeypatch):
    files = []
    app = SimpleNamespace(run=lambda file: files.append(file) or 0)
    monkeypatch.setitem(sys.modules, "designer.ui.app", app)
    monkeypatch.setenv("QT_QPA_PLATFORM", "offscreen")
    return files


def test_from_a_desktop_a_bad_file_is_left_for_the_window_to_explain(opened):
    assert (main(["gone.dungeon"]), opened) == (2, [])
    assert (main(["open", "--dialogs", "gone.dungeon"]), opened) == (0, [Path("gone.dungeon")])


def test_it_works_with_no_console(opened, monkeypatch, tmp_path):
    for stream in ("stdin", "stdout", "stderr"):
        monkeypatch.setattr(sys, stream, None)
    assert (main(["gone.dungeon"]), opened) == (0, [Path("gone.dungeon")])
    assert main(["export", os.fspath(SAMPLE), "-o", os.fspath(tmp_path / "copy.dungeon")]) == 0
    assert main(["info", "gone.dungeon"]) == main(["info"]) == 2


def test_a_file_from_the_finder_is_opened_once_no_dialog_is_up(qtbot):
    window, files = QWidget(), []
    qtbot.addWidget(window)
    window.files = SimpleNamespace(open=files.append)
    window.installEventFilter(Finder(window))
    dialog = QDialog(window, modal=True)
    dialog.show()
    QApplication.sendEvent(window, QFileOpenEvent(os.fspath(SAMPLE)))
    assert files == []
    dialog.close()
    qtbot.waitUntil(lambda: files == [SAMPLE])
