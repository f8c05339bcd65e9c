"""The palette's switch for mirror drawing."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from designer.ui.reshaping.mirroring import MODES, Mirroring
from designer.ui.widgets import Segmented, heading, row

_FACES = (
    ("Off", ""),
    ("", "mdi6.flip-horizontal"),
    ("", "mdi6.flip-vertical"),
    ("", "mdi6.border-inside"),
)


class MirrorSwitch(QFrame):
    chosen = Signal()

    def __init__(self, mirroring: Mirroring) -> None:
        super().__init__()
        self._mirroring, self._modes = mirroring, Segmented(_FACES)
        for each, mode in zip(self._modes.buttons, MODES, strict=True):
            each.setAccessibleName(f"Mirror: {mode.lower()}")
            each.setToolTip(f"Mirror: {mode.lower()} (Y)")
            each.setStyleSheet("padding-left: 6px; padding-right: 6px")
        self.setLayout(row(heading("Mirror"), None, self._modes))
        self._modes.chosen.connect(self._choose)
        mirroring.changed.connect(self._show)

    def _choose(self, index: int) -> None:
        self._mirroring.choose(list(MODES)[index])
        self.chosen.emit()

    def _show(self) -> None:
        self._modes.show_choice(list(MODES).index(self._mirroring.mode))
