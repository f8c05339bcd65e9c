"""The user's own library, telling the window when it changes."""

from PySide6.QtCore import QObject, Signal

from designer.formats.library_file import Shelf
from designer.formats.own_library import OwnLibrary


class UserLibrary(QObject, OwnLibrary):
    changed = Signal()

    def _write(self, shelf: Shelf) -> None:
        super()._write(shelf)
        self.changed.emit()
