"""Slow work, kept away from the window."""

from collections.abc import Callable, Generator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from designer.analysis.simulate.workers import Workers
from designer.model.errors import Refusal
from designer.text import capitalised

T = TypeVar("T")
Steps = Generator[T | None, None, None]
"""Work that never waits. Each step gives news, or `None` if there is none yet."""

_TICK = 10
"""Milliseconds between one step and the next."""


class Lab(QObject):
    """The app's workers, and the one thread that talks to them.

    Packing up a huge dungeon for a worker takes a second, which the window cannot spare.
    """

    woken = Signal()
    closing = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.workers = Workers()
        self.awake = False
        """Whether work that nobody asked for is done: the checker's, and live odds."""
        self.closed: Future[None] | None = None
        """Done once the last worker has gone."""
        self._thread = ThreadPoolExecutor(1, "lab")

    def wake(self) -> None:
        self.awake = True
        self.woken.emit()

    def do(self, work: Callable[[], T]) -> Future[T]:
        return self._thread.submit(work)

    def close(self) -> None:
        if not self.closed:
            self.closing.emit()
            self.closed = self.do(self.workers.close)
            self._thread.shutdown(wait=False)


class Job(QObject, Generic[T]):
    """One piece of work at a time. Nothing is heard from any that was cancelled or replaced."""

    def __init__(
        self, lab: Lab, told: Callable[[T], object], ended: Callable[[str], object]
    ) -> None:
        """`ended` is given the reason if the work failed, and otherwise nothing to say."""
        super().__init__(lab)
        self._lab, self._told, self._ended = lab, told, ended
        self._steps: Steps[T] | None = None
        self._step: Future[T | None] | None = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._tick)
        lab.closing.connect(self.cancel)

    @property
    def running(self) -> bool:
        return self._steps is not None

    def start(self, work: Callable[[Workers], Steps[T]], after: int = 0) -> None:
        """After so many milliseconds, so that a flurry of edits starts it just once."""
        self.cancel()
        if not self._lab.closed:
            self._steps = work(self._lab.workers)
            self._timer.start(after)

    def cancel(self) -> None:
        self._timer.stop()
        if self._steps and self._step:
            self._step.cancel()
            self._lab.do(self._steps.close)
        self._steps = self._step = None

    def _tick(self) -> None:
        if not (steps := self._steps):
            return
        self._timer.start(_TICK)
        if self._step and not self._step.done():
            return
        try:
            news = self._step.result() if self._step else None
        except StopIteration:
            self._end("")
        except Refusal as refusal:
            self._end(capitalised(str(refusal)))
        except Exception:
            self._end("Overfiend went wrong while working this out.")
            raise
        else:
            self._step = self._lab.do(partial(next, steps))
            if news is not None:
                self._told(news)

    def _end(self, problem: str) -> None:
        self.cancel()
        self._ended(problem)
