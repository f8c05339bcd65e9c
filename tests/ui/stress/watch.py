"""What counts as going wrong: an exception, a warning, lost work, or something left behind."""

import gc
import multiprocessing
import sys
import threading
import traceback
import warnings
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from PySide6.QtCore import QtMsgType, qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from designer.editing.entries import without_unused
from designer.formats import open_dungeon, save_dungeon

_OF_THE_RIG = ("This plugin does not support", "Mouse event at")
"""What Qt says when it has no screen to raise a window on, and QTest when a drag leaves one."""


@contextmanager
def faults_to(report):
    def raised(error):
        report("".join(traceback.format_exception(error)))

    def from_qt(kind, _context, text):
        if kind != QtMsgType.QtDebugMsg and not text.startswith(_OF_THE_RIG):
            report(f"{''.join(traceback.format_stack(limit=5)[:-1])}Qt: {text}")

    before = qInstallMessageHandler(from_qt)
    try:
        with (
            patch.object(sys, "excepthook", lambda _kind, error, _trace: raised(error)),
            patch.object(sys, "unraisablehook", lambda lost: raised(lost.exc_value)),
            patch.object(threading, "excepthook", lambda lost: raised(lost.exc_value)),
            warnings.catch_warnings(),
        ):
            warnings.simplefilter("always")
            warnings.showwarning = lambda *warning: report(warnings.formatwarning(*warning[:4]))
            yield
    finally:
        qInstallMessageHandler(before)


def check_saving(dungeon, path):
    kept = without_unused(dungeon)
    save_dungeon(kept, path)
    assert open_dungeon(path) == kept, "the dungeon was different when it was opened again"


def check_undoing(desk, opened):
    """Through the desk, so that every view has to follow."""
    latest, steps = desk.dungeon, 0
    while desk.history.undoable:
        desk.undo()
        steps += 1
    assert desk.dungeon == opened, "undoing everything did not give the dungeon as it was opened"
    for _ in range(steps):
        desk.redo()
    assert desk.dungeon == latest, "redoing everything did not give the dungeon back"


def census():
    """Of the whole process. Only Linux tells of its open files and memory in this way."""
    gc.collect()
    alive, own = gc.get_objects(), Path("/proc/self")
    counts = {
        "widgets": len(QApplication.allWidgets()),
        "window objects": sum(str(type(o).__module__).startswith("designer.ui") for o in alive),
        "Python objects": len(alive),
        "threads": threading.active_count(),
        "processes": len(multiprocessing.active_children()),
    }
    if own.is_dir():
        counts["files"] = len([*(own / "fd").iterdir()])
        counts["MB"] = int((own / "status").read_text().split("VmRSS:")[1].split()[0]) // 1024
    return counts
