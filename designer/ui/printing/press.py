"""Long work that keeps the window alive, one job at a time."""

import time
from collections.abc import Callable
from contextlib import suppress

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication

from designer.printing.settings import Progress, Stopped

_BREATH = 0.04
"""Seconds of work between looks at the mouse and keyboard."""


class Press(QObject):
    """A job runs on the window's own thread, since neither PDFium nor the dungeon's caches may be
    shared. Whenever it reports, the window catches up, and the user may stop it or start another.
    """

    progressed = Signal(str, int, int)
    """What is being done, how much, and of how much, if that is known."""
    rested = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.busy = False
        self.stoppable = True
        self._next: Callable[[], None] | None = None
        self._stopping, self._breathed = False, 0.0

    def run(self, job: Callable[[], None]) -> None:
        """In place of any other."""
        self._next, self._stopping = job, self.busy
        if self.busy:
            return
        self.busy = True
        try:
            while self._next is not None:
                job, self._next = self._next, None
                self._stopping, self._breathed = False, time.monotonic()
                self.stoppable = True
                with suppress(Stopped):
                    job()
        finally:
            self.busy = False
            self.rested.emit()

    def stop(self) -> None:
        self._next, self._stopping = None, self.busy

    def commit(self) -> None:
        """The job's last chance to be stopped. From here it runs to its end."""
        QApplication.processEvents()
        if self._stopping:
            raise Stopped
        self.stoppable = False

    def doing(self, what: str) -> Progress:
        def report(done: int, total: int) -> None:
            if time.monotonic() - self._breathed >= _BREATH:
                self.progressed.emit(what, done, total)
                QApplication.processEvents()
                self._breathed = time.monotonic()
            if self._stopping and self.stoppable:
                raise Stopped

        return report
