"""Starting the app."""

import gc
import signal
import sys
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QFileOpenEvent, QIcon, QPixmap
from PySide6.QtWidgets import QApplication

from designer.drawing.emblem import emblem
from designer.drawing.qt_painter import render
from designer.model.grid import Box
from designer.ui import settings
from designer.ui.faults import catch_faults
from designer.ui.files import samples
from designer.ui.style import apply_style
from designer.ui.window import Window

_BRIEF_COLLECTIONS = 700
"""New objects between one and the next: few enough that none is felt."""
_COLLECTOR_TICK = 50
"""Milliseconds."""

_GREETING = "This is a sample, so draw on it freely. To make your own, follow Help ▸ Tutorial."


class Finder(QObject):
    """macOS hands over a double-clicked file as an event, and not on the command line."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._files = window.files

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QFileOpenEvent) and event.file()):
            return False
        self._open(Path(event.file()))
        return True

    def _open(self, path: Path) -> None:
        """A dialog that is up may be at work on the open dungeon, so this waits for it."""
        if QApplication.activeModalWidget():
            QTimer.singleShot(200, self, lambda: self._open(path))
        else:
            self._files.open(path)


def run(file: Path | None) -> int:
    app = QApplication(["overfiend"])
    app.setApplicationName("Overfiend")
    app.setDesktopFileName("overfiend")
    # Python's own handler would wait for the next event, and then raise inside Qt.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    # The window waits this long for the lab's thread each time that Qt calls into Python.
    sys.setswitchinterval(0.001)
    window = open_window()
    catch_faults(window)
    if sys.platform == "darwin":
        app.installEventFilter(Finder(window))
    begin(window, file)
    # Nothing made so far is rubbish, so the first frame need not wait for a collection.
    gc.freeze()
    collect_in_this_thread(app)
    window.desk.opened.connect(spare_the_collector)
    window.lab.wake()
    window.design.evening.wake()
    return app.exec()


def open_window() -> Window:
    apply_style("light" if settings.LIGHT.get() else "dark")
    window = Window()
    window.setWindowIcon(QIcon(QPixmap.fromImage(render(emblem(), Box(0, 0, 1, 1), 256, None))))
    return window


def begin(window: Window, file: Path | None) -> None:
    """With the file if there is one, the sample on the very first start, or else the welcome."""
    if file or not settings.STARTED_BEFORE.get():
        window.files.open(file or samples()[0])
        if not file:
            window.notice.say(_GREETING)
    settings.STARTED_BEFORE.set(True)
    window.show()
    window.files.offer_abandoned_work()
    window.save_and_resume.offer_abandoned_game()


def collect_in_this_thread(parent: QObject) -> None:
    """Python collects garbage in whichever thread is busy.

    Destroying a Qt object in the lab's thread can deadlock with the window's.
    """

    def collect() -> None:
        new, young_collections, older_collections = gc.get_count()
        if new > _BRIEF_COLLECTIONS:
            gc.collect(2 if older_collections > 10 else 1 if young_collections > 10 else 0)

    gc.disable()
    timer = QTimer(parent, interval=_COLLECTOR_TICK)
    timer.timeout.connect(collect)
    timer.start()


def spare_the_collector() -> None:
    """What is loaded by now is there to stay. Looking through it all would stall a stroke."""
    gc.unfreeze()
    gc.collect()
    gc.freeze()
