"""A row of colours to pick from."""

from functools import partial

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QWidget

from designer.content.figures.pieces import spoken, swatches
from designer.model.recipe import Dye
from designer.ui.style import chrome
from designer.ui.widgets import label, row

_ROWS: dict[Dye, tuple[str, tuple[str, ...]]] = {
    "skin": ("Skin or fur", ("skin", "hide")),
    "locks": ("Hair", ("locks", "cloth")),
    "main": ("Main colour", ("cloth",)),
    "trim": ("Trim", ("cloth",)),
}


class Paints(QWidget):
    picked = Signal(str)

    def __init__(self, dye: Dye) -> None:
        super().__init__()
        title, groups = _ROWS[dye]
        colours = {name: code for group in groups for name, code in swatches()[group].items()}
        self.pots = {name: _Pot(code) for name, code in colours.items()}
        for name, pot in self.pots.items():
            pot.setToolTip(spoken(name))
            pot.setAccessibleName(f"{title}: {name}")
            pot.clicked.connect(partial(self._pick, name))
        caption = label(title, "muted")
        caption.setFixedWidth(84)
        self.setLayout(row(caption, *self.pots.values(), None, gap=0))

    def show_colour(self, name: str) -> None:
        for each, pot in self.pots.items():
            pot.setChecked(each == name)

    def _pick(self, name: str) -> None:
        self.picked.emit(name)


class _Pot(QAbstractButton):
    def __init__(self, colour: str) -> None:
        super().__init__()
        self._colour = colour
        self.setCheckable(True)
        self.setFixedSize(27, 28)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setOpacity(1 if self.isEnabled() else 0.18)
            if self.isChecked() or self.hasFocus():
                ring = chrome().text if self.hasFocus() else chrome().accent
                painter.setPen(QPen(QColor(ring), 2))
                painter.drawEllipse(QRectF(1, 1.5, 25, 25))
            painter.setPen(QColor(chrome().faint))
            painter.setBrush(QColor(self._colour))
            painter.drawEllipse(QRectF(3.5, 4, 20, 20))
