"""Recovery copies of open work, made whenever the user pauses."""

from abc import abstractmethod
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication

from designer.formats import SUFFIX
from designer.formats.native import recovery
from designer.formats.native.dungeon_file import dungeon_bytes
from designer.formats.native.recovery import Copy, Note, recovery_folder
from designer.model.errors import BadFile
from designer.ui.desk import Desk

PAUSE_MS = 1500
LONGEST_WAIT_MS = 15_000
"""For a user who never pauses."""

_WRITER = ThreadPoolExecutor(max_workers=1)


def abandoned_copies(root: Path | None = None) -> list[Copy]:
    """The newest copy of each piece of work that was unsaved when the app last stopped dead."""
    newest: dict[Path, Copy] = {}
    for copy in recovery.all_copies(root or recovery_folder()):
        if copy.note.unsaved:
            newest.setdefault(copy.path.parent, copy)
    return [copy for folder, copy in newest.items() if not _in_use(folder)]


class Copier(QObject):
    """Keeps copies of one piece of work at a time, each in a folder of its own.

    One other thread writes the copies, in order, so a slow disk never holds up the window.
    """

    problem = Signal(str)
    """Why copies cannot be kept, or nothing once they can be again."""

    def __init__(self, *roots: Path) -> None:
        """Old folders are cleared from these roots. Copies go under the first, to begin with."""
        super().__init__()
        self._folder = recovery.new_folder(roots[0])
        self._lock: QLockFile | None = None
        self._written: Future[bool] | None = None
        self._state: object = None
        """Of the work, when it was last due a copy."""
        self._pause_ms, self._longest_ms = PAUSE_MS, LONGEST_WAIT_MS
        self._pause = QTimer(self, singleShot=True)
        self._deadline = QTimer(self, singleShot=True)
        self._pause.timeout.connect(self._write_between_strokes)
        self._deadline.timeout.connect(self.write)
        for root in roots:
            _WRITER.submit(recovery.prune, root)

    def write(self) -> Future[bool]:
        """Now, rather than in a few seconds. The result says whether there is a copy."""
        self._cancel()
        if self._lock is None:
            with suppress(OSError):  # Writing the copy will say what is wrong.
                self._folder.mkdir(parents=True, exist_ok=True)
                self._lock = _lock_on(self._folder)
                self._lock.tryLock(0)
        try:
            contents: tuple[bytes, Note, str] | BadFile = self._contents()
        except BadFile as fault:
            contents = fault
        self._written = _WRITER.submit(self._write, self._folder, contents)
        return self._written

    def finish(self) -> None:
        """The user has saved the work or let it go. Even so, its last state is copied."""
        if self._deadline.isActive():
            self.write()
        self._let_go().result()

    @abstractmethod
    def _contents(self) -> tuple[bytes, Note, str]:
        """What to write, what it is a copy of, and the end of its file's name."""

    def _changed(self, state: object, unsaved: bool) -> None:
        """A copy follows the next pause, unless the work is as it was, or was only opened."""
        if self._state == (state, unsaved) or (self._state is None and not unsaved):
            return
        if not unsaved and self._lock:
            _WRITER.submit(recovery.mark_settled, self._folder)
        self._state = state, unsaved
        self._pause.start(self._pause_ms)
        if not self._deadline.isActive() or self._deadline.interval() > self._longest_ms:
            self._deadline.start(self._longest_ms)

    def _start_afresh(self, root: Path) -> None:
        self._let_go()
        self._folder, self._state, self._written = recovery.new_folder(root), None, None

    def _cancel(self) -> None:
        self._pause.stop()
        self._deadline.stop()

    def _write(self, folder: Path, contents: tuple[bytes, Note, str] | BadFile) -> bool:
        try:
            if isinstance(contents, BadFile):
                raise contents
            recovery.write_copy(folder, *contents)
        except BadFile as fault:
            self.problem.emit(str(fault))
            return False
        self.problem.emit("")
        return True

    def _write_between_strokes(self) -> None:
        if QGuiApplication.mouseButtons() == Qt.MouseButton.NoButton:
            self.write()
        else:
            self._pause.start()

    def _let_go(self) -> Future[None]:
        self._cancel()
        folder, lock, self._lock = self._folder, self._lock, None

        def settle() -> None:
            if lock:
                recovery.mark_settled(folder)
                lock.unlock()

        return _WRITER.submit(settle)


class Autosave(Copier):
    """Copies of the open dungeon."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(recovery_folder())
        self._desk = desk
        desk.opened.connect(self._opened)
        desk.filed.connect(self._filed)

    def _contents(self) -> tuple[bytes, Note, str]:
        desk = self._desk
        note = Note(title=desk.title, file=str(desk.path or ""), unsaved=desk.unsaved)
        return dungeon_bytes(desk.dungeon, "the copy"), note, SUFFIX

    def _opened(self) -> None:
        self._start_afresh(recovery_folder())

    def _filed(self) -> None:
        self._changed(self._desk.dungeon, self._desk.unsaved)


def _lock_on(folder: Path) -> QLockFile:
    """It is held for as long as the process that took it lives."""
    lock = QLockFile(str(folder / "open.lock"))
    lock.setStaleLockTime(0)
    return lock


def _in_use(folder: Path) -> bool:
    lock = _lock_on(folder)
    if lock.tryLock(0):
        lock.unlock()
        return False
    return lock.error() == QLockFile.LockError.LockFailedError
