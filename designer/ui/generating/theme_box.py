"""The list of themes: ours and the user's own, and the way to make one."""

import re
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, QTimer, QUrl, Signal
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QWidget

from designer.generation.own_themes import copy_theme, theme_name
from designer.generation.themes import own_themes_folder, theme_called, theme_files
from designer.model.errors import Refusal
from designer.ui.dialogs import messages
from designer.ui.style import icon
from designer.ui.widgets import ElidedCombo, column, label

_GLANCE = 500
"""Milliseconds between looks at the theme files."""


class ThemeBox(QWidget):
    changed = Signal()
    """Another is chosen, or the chosen one's file has been edited."""

    def __init__(self, unchosen: str) -> None:
        super().__init__()
        self.box, self.faults = ElidedCombo(), label(tone="caution", wrap=True)
        self.box.setAccessibleName("Theme")
        self.box.setMinimumWidth(100)
        self.box.addItem(unchosen, "")
        self.faults.hide()
        self.setLayout(column(self.box, self.faults, gap=4))
        self._stamps = self._list()
        self.box.currentIndexChanged.connect(self.changed)
        QTimer.singleShot(0, self, self._check)
        watch = QTimer(self)
        watch.timeout.connect(self.catch_up)
        watch.start(_GLANCE)

    @property
    def chosen(self) -> str:
        return str(self.box.currentData())

    def choose(self, theme: str) -> None:
        self.box.setCurrentIndex(max(self.box.findData(theme), 0))

    def catch_up(self) -> None:
        """With whatever the user has done to their files, once the choices are not locked."""
        chosen, before = self.chosen, self._stamps
        if not self.isEnabled() or before == _stamps():
            return
        with QSignalBlocker(self.box):
            self._stamps = self._list()
            self.choose(chosen)
        self._check()
        if before.get(chosen) != self._stamps.get(chosen):
            self.changed.emit()

    def make_own(self, theme: str) -> None:
        try:
            file = copy_theme(theme)
        except Refusal as refusal:
            messages.tell(self, "The theme was not copied", str(refusal))
            return
        self.catch_up()
        self.choose(file.stem)
        QDesktopServices.openUrl(QUrl.fromLocalFile(str(file.parent)))
        text = (
            f"Open {file.name} in a text editor, change the words, and save it. The preview "
            f"follows each time you save. “Writing a theme”, in the manual, explains each part."
        )
        messages.tell(self, "Your theme is ready to edit", f"{text}\n\nIt is in {file.parent}")

    def _list(self) -> dict[str, int]:
        while self.box.count() > 1:
            self.box.removeItem(1)
        for key, file in theme_files().items():
            self.box.addItem(theme_name(file) + " (yours)" * _is_own(file), key)
        return _stamps()

    def _check(self) -> None:
        faults = []
        for key, file in theme_files().items():
            try:
                if _is_own(file):
                    theme_called(key)
            except Refusal as refusal:
                self.box.setItemIcon(self.box.findData(key), icon("mdi6.alert-outline", "danger"))
                faults.append(without_folder(str(refusal)))
        first = re.split(r"(?<=\w)\. ", faults[0])[0][:160] if faults else ""
        self.faults.setText(first + f" (and {len(faults) - 1} more)" * (len(faults) > 1))
        self.faults.setVisible(bool(faults))


def without_folder(fault: str) -> str:
    folder = re.escape(str(own_themes_folder()))
    return re.sub(rf"(?i){folder}[/\\]", "", fault)


def _is_own(file: Path) -> bool:
    return file.parent == own_themes_folder()


def _stamps() -> dict[str, int]:
    return {key: f.stat().st_mtime_ns for key, f in theme_files().items() if f.exists()}
