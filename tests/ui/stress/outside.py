"""All that lies outside the app, kept to one scratch folder: files, printer, browser, desktop."""

import os
import re
import shutil
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path
from unittest.mock import patch

from PySide6.QtCore import QObject, QUrl, Slot
from PySide6.QtGui import QColor, QDesktopServices, QImage, QPdfWriter
from PySide6.QtWidgets import QFileDialog

from designer import desktop
from designer.ui.files import samples
from designer.ui.printing import printer

_WRITTEN = {
    "sketch.txt": "party: Fighter, Thief\ng = Goblin\n...#....\n@..+..g.\n...#...g\n",
    "monsters.csv": "Name,Attack,Defence,Toughness,Move\nMud hen,1,2,3,4\nGrub,x,,0,9\n",
    "empty.dungeon": "",
    "damaged.json": '{"rects": [{"x": 1',
}
_SCHEMES = ("http", "https", "file", "mailto")


class _Printer(QPdfWriter):
    """Its sheets go to a file, and the system's printers are never asked for."""

    def supportsMultipleCopies(self):
        return True

    def paperRect(self, _unit):
        return self.pageLayout().fullRectPoints()

    def abort(self):
        return True


def _refuse(_process, command, *_, **__):
    raise AssertionError(f"the app tried to start {command}")


class Outside(QObject):
    def __init__(self, folder, random):
        super().__init__()
        self.folder, self._random = folder / "files", random
        self.folder.mkdir()
        for path in (*samples(), Path(__file__).parents[2] / "formats" / "mill.json"):
            shutil.copy(path, self.folder)
        for name, text in _WRITTEN.items():
            (self.folder / name).write_text(text, encoding="utf-8")
        picture = QImage(300, 200, QImage.Format.Format_RGB32)
        picture.fill(QColor("tan"))
        picture.save(str(self.folder / "picture.png"))

    def any_file(self, kinds=""):
        """Usually one of the kinds that were asked for."""
        files, suffixes = (
            sorted(self.folder.glob("*.*")),
            tuple(re.findall(r"\*(\.[\w.-]+)", kinds)),
        )
        fitting = [path for path in files if path.name.endswith(suffixes)]
        return self._random.choice(fitting if fitting and self._random.random() < 0.85 else files)

    @contextmanager
    def standing_in(self):
        with ExitStack() as stack:
            home = str(self.folder.parent)
            stack.enter_context(patch.dict(os.environ, OVERFIEND_HOME=home, XDG_DATA_HOME=home))
            for owner, name, stand_in in (
                (QFileDialog, "getOpenFileName", self._to_open),
                (QFileDialog, "getSaveFileName", self._to_save),
                (desktop, "is_added", lambda: self._random.random() < 0.5),
                (desktop, "add", lambda: "Added."),
                (desktop, "remove", lambda: "Removed."),
                (subprocess.Popen, "__init__", _refuse),
                (printer, "new_printer", lambda *_: _Printer(str(self.folder / "printed.pdf"))),
                (printer, "ask_which", lambda *_: self._random.random() < 0.8),
            ):
                stack.enter_context(patch.object(owner, name, stand_in))
            for scheme in _SCHEMES:
                QDesktopServices.setUrlHandler(scheme, self, "follow")
                stack.callback(QDesktopServices.unsetUrlHandler, scheme)
            stack.enter_context(patch.object(QDesktopServices, "openUrl", self.follow))
            yield

    @Slot(QUrl)
    def follow(self, _url):
        return True

    def _to_open(self, _parent, _title, _folder="", kinds=""):
        return "" if self._random.random() < 0.1 else str(self.any_file(kinds)), ""

    def _to_save(self, _parent, _title, suggested="", _kinds=""):
        suffix = Path(suggested).suffix
        names = (*[f"made{suffix}"] * 4, "bare", f"Ærø <b>{suffix}", f"missing/made{suffix}", "")
        name = self._random.choice(names)
        return name and str(self.folder / name), ""
