import os
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest
from PySide6.QtCore import QEvent, QEventLoop, QMimeData, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QMouseEvent
from PySide6.QtWidgets import QApplication

from designer.formats import open_dungeon, save_dungeon
from designer.formats.native import recovery
from designer.ui.autosave import abandoned_copies
from designer.ui.faults import catch_faults
from designer.ui.files import recent_files
from tests.editing.plots import rooms
from tests.ui.design.user import LEFT, NO_KEYS


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "Подземелье.dungeon"
    save_dungeon(rooms((0, 0, 3, 3)), path)
    return path


@pytest.fixture
def busy(user, file):
    """With unsaved work on top of a file."""
    user.window.files.open(file)
    user.draw_room((4, 0), (5, 1))
    return user


@pytest.mark.parametrize("mode", ["Design", "Play"])
@pytest.mark.parametrize("command", ["New", "Open", "Close", "Quit"])
def test_leaving_work_behind_offers_to_save_it(busy, file, command, mode):
    busy.menu(mode)
    work, chosen = busy.desk.dungeon, [file] if command == "Open" else []
    busy.answers = [*chosen, "Cancel"]
    busy.menu(command)
    assert busy.desk.dungeon is work
    assert busy.window.isVisible()
    busy.answers = [*chosen, "Save"]
    busy.menu(command)
    assert open_dungeon(file) == work
    assert busy.desk.dungeon == work or command != "Open"


def test_a_bad_file_is_explained_and_nothing_changes(busy, tmp_path):
    for contents, cause in [
        (None, "no such file"),
        (b"", "empty"),
        (b'{"overfiend": "dungeon", "format": 1, "levels": [', "line 1"),
        (b"%PDF-1.4\n\x00\x01\x02", "PDF"),
        (b'{"overfiend": "dungeon", "format": 99}', "newer Overfiend"),
    ]:
        bad, work = tmp_path / "bad.dungeon", busy.desk.dungeon
        if contents is not None:
            bad.write_bytes(contents)
        busy.answers = [bad]
        busy.menu("Open")
        told = busy.told.pop()
        assert "bad.dungeon" in told
        assert cause in told
        assert busy.desk.dungeon is work
        assert contents is None or bad.read_bytes() == contents


def test_an_import_is_never_saved_over_its_source(user, tmp_path):
    sketch = tmp_path / "idea.txt"
    sketch.write_text("@..\n...")
    user.window.files.open(sketch)
    user.answers = [sketch]
    user.keys("Ctrl+S")
    assert sketch.read_text() == "@..\n..."
    assert recent_files() == [tmp_path / "idea.txt.dungeon", sketch]


def test_a_file_changed_on_disk_is_not_overwritten_unasked(busy, file):
    theirs = rooms((0, 0, 20, 20))
    save_dungeon(theirs, file)
    busy.answers = ["Cancel"]
    busy.keys("Ctrl+S")
    assert "changed on disk" in busy.told[-1]
    assert open_dungeon(file) == theirs
    busy.answers = ["Overwrite"]
    busy.keys("Ctrl+S", "Ctrl+S")
    assert open_dungeon(file) == busy.desk.dungeon


def test_a_failed_save_keeps_the_work_unsaved(busy, tmp_path):
    busy.answers = [tmp_path / "no such folder" / "a.dungeon"]
    busy.menu("Save as")
    assert "folder does not exist" in busy.told[-1]
    assert busy.desk.unsaved


def test_a_dropped_file_is_opened(user, file):
    data, copy = QMimeData(), Qt.DropAction.CopyAction
    data.setUrls([QUrl.fromLocalFile(str(file))])
    QApplication.sendEvent(
        user.window, QDragEnterEvent(QPointF(600, 300), copy, data, LEFT, NO_KEYS)
    )
    QApplication.sendEvent(user.window, QDropEvent(QPointF(600, 300), copy, data, LEFT, NO_KEYS))
    user.qtbot.waitUntil(lambda: user.desk.path == file)


def test_several_dated_copies_are_kept_and_the_users_file_is_left_alone(busy, file, user_folder):
    before = file.read_bytes()
    for n in range(12):
        busy.desk.edit("Retitle", lambda dungeon, n=n: dungeon.but(title=f"Draft {n}"))
        assert busy.window.files.autosave.write().result()
    titles = [
        open_dungeon(copy.path).title for copy in recovery.all_copies(user_folder / "recovery")
    ]
    assert (len(titles), titles[0], titles[-1]) == (recovery.COPIES_KEPT, "Draft 11", "Draft 0")
    assert file.read_bytes() == before
    assert abandoned_copies() == [], "work that is still open is not abandoned"


def test_a_damaged_file_comes_with_the_offer_of_a_copy(busy, file):
    work = busy.desk.dungeon
    busy.keys("Ctrl+S", "Ctrl+N")
    file.write_bytes(file.read_bytes()[:80])
    busy.answers = [file, "Open the copy"]
    busy.menu("Open")
    assert (busy.desk.dungeon, busy.desk.unsaved) == (work, True)


def test_without_a_recovery_folder_there_is_a_warning_and_all_else_works(
    user, user_folder, tmp_path
):
    (user_folder / "recovery").write_text("a file in the folder's place")
    user.draw_room((0, 0), (2, 2))
    user.draw_room((5, 0), (7, 2))
    assert not user.window.files.autosave.write().result()
    user.qtbot.waitUntil(user.window.warning.isVisible)
    user.answers = [tmp_path / "a.dungeon"]
    user.keys("Ctrl+Z", "Ctrl+S")
    assert open_dungeon(tmp_path / "a.dungeon").levels[0].floor_count() == 9


def test_work_comes_back_after_the_process_is_killed(user, file, user_folder):
    victim = textwrap.dedent("""
        import sys
        from pathlib import Path
        from PySide6.QtWidgets import QApplication
        from designer.editing.floor import draw_room
        from designer.model.grid import Box
        from designer.ui.app import begin, open_window

        app = QApplication([])
        window = open_window()
        begin(window, Path(sys.argv[1]))
        window.desk.edit("Draw room", lambda dungeon: draw_room(dungeon, 1, Box(5, 0, 9, 4)))
        window.files.autosave.problem.connect(lambda why: print("copied" + why, flush=True))
        app.exec()
    """)
    before, checkout = file.read_bytes(), Path(__file__).parents[3]
    command = [sys.executable, "-c", victim, str(file)]
    with subprocess.Popen(command, cwd=checkout, env=os.environ, stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout.readline().strip() == b"copied"
            assert abandoned_copies() == []
        finally:
            process.kill()
    user.answers = ["Recover it"]
    assert user.window.files.offer_abandoned_work()
    assert (user.level.floor_count(), user.desk.unsaved) == (25, True)
    assert "Save it to keep it" in user.window.notice.text.text()
    assert user.window.files.suggested(".dungeon") == file
    assert file.read_bytes() == before
    assert abandoned_copies() == []
    user.answers = [file]
    assert user.window.files.save() and user.window.notice.isHidden()


def test_work_that_was_let_go_is_not_offered_back(busy):
    busy.window.files.autosave.write().result()
    busy.answers = ["Don’t save"]
    busy.menu("Quit")
    assert abandoned_copies() == []


def test_a_fault_leaves_a_copy_a_log_and_a_message(busy, user_folder, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    catch_faults(busy.window)
    monkeypatch.setattr(busy.design.tool, "press", lambda at: 1 / 0)
    # Posted, so that it comes from the event loop as a real click does.
    at, loop = QPointF(busy.point(1, 1)), QEventLoop()
    QApplication.postEvent(
        busy.canvas, QMouseEvent(QEvent.Type.MouseButtonPress, at, at, LEFT, LEFT, NO_KEYS)
    )
    QTimer.singleShot(0, loop.quit)
    loop.exec()
    busy.qtbot.waitUntil(lambda: bool(busy.told))
    assert "recovery copy of your dungeon has been kept" in busy.told[0]
    assert "ZeroDivisionError" in (user_folder / "faults.log").read_text()
    assert open_dungeon(recovery.all_copies(user_folder / "recovery")[0].path) == busy.desk.dungeon
