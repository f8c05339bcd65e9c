"""The user's own library, telling the window when it changes."""

from collections.abc import Callable, Iterable, Mapping

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication

from designer.formats.native.own_library import OwnLibrary
from designer.model.entries import Entry


class UserLibrary(QObject, OwnLibrary):
    changed = Signal()
    noted = Signal(str)
    """What a change had to move or write over, and where that is kept."""

    def __init__(self) -> None:
        super().__init__()
        if isinstance(app := QGuiApplication.instance(), QGuiApplication):
            app.applicationStateChanged.connect(self.catch_up)

    def catch_up(self) -> None:
        """Show what other programs have written, as when the user comes back from one."""
        before = self._shelf
        self.refresh()
        if self._shelf != before:
            self.changed.emit()

    def _update(self, edit: Callable[[], Iterable[Entry]], pictures: Mapping[str, bytes]) -> None:
        try:
            super()._update(edit, pictures)
        finally:
            self.changed.emit()
            if self.set_aside:
                self.noted.emit(self.set_aside)
