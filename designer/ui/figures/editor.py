"""The field of a form that shows a figure, and opens the figure maker."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QToolButton

from designer.ui.figures.maker import FigureMaker
from designer.ui.figures.outfit import Outfit, Sitter
from designer.ui.figures.preview import standing
from designer.ui.inspector.editors import Editor
from designer.ui.inspector.slots import Slot
from designer.ui.widgets import button, column, label, row

_SIDE = 56


def figure_slot(sitter: Sitter, enter: Callable[[Outfit], None]) -> Slot:
    about = "Pick its parts and colours, or use your own picture"
    return Slot("figure", "Figure", "figure", sitter, enter, about)


class FigureEditor(Editor):
    """Shows a `Sitter`, and enters an `Outfit`."""

    def __init__(self) -> None:
        super().__init__()
        self.field = button("Change…", self._open)
        self._picture = QToolButton()
        self._picture.setIconSize(QSize(_SIDE, _SIDE))
        self._picture.setFixedSize(_SIDE + 4, _SIDE + 4)
        self._picture.setAccessibleName("Open the figure maker")
        self._picture.clicked.connect(self._open)
        self.trouble = label(tone="danger", wrap=True)
        self.setLayout(column(row(self._picture, self.field, None), self.trouble, gap=4))

    def show_slot(self, slot: Slot) -> None:
        picture, icon = standing(slot.value.appearance, _SIDE), QIcon()
        for mode in (QIcon.Mode.Normal, QIcon.Mode.Disabled):
            icon.addPixmap(picture, mode)
        self._picture.setIcon(icon)
        self.trouble.setText(slot.value.trouble)
        self.trouble.setVisible(bool(self.trouble.text()))

    def _open(self) -> None:
        maker = FigureMaker(self, self.slot.value)
        maker.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        maker.accepted.connect(lambda: self.entered.emit(maker.sitter.outfit))
        maker.open()
