"""Finding how many pixels of a television make an inch."""

import math

from PySide6.QtWidgets import QDialog, QDoubleSpinBox, QSpinBox, QWidget

from designer.ui.players_screen.screen import INCHES, LEAST_INCH, MOST_INCH, PlayersScreen
from designer.ui.players_screen.slides import Ruler
from designer.ui.widgets import button, column, label, row

_USUAL_DIAGONAL = 43


class Calibration(QDialog):
    def __init__(self, parent: QWidget, screen: PlayersScreen) -> None:
        super().__init__(parent)
        assert screen.window
        self.setWindowTitle("Overfiend")
        self._screen, display = screen, screen.window.screen()
        size = display.size() * display.devicePixelRatio()
        self._diagonal_pixels = math.hypot(size.width(), size.height())
        self.diagonal = QDoubleSpinBox(minimum=7, maximum=150, decimals=1, suffix=" inches")
        self.inch = QSpinBox(minimum=LEAST_INCH, maximum=MOST_INCH, suffix=" pixels")
        self.diagonal.setAccessibleName("Size of the television")
        self.inch.setAccessibleName("Side of a square")
        known = INCHES.get().get(screen.display_name, 0)
        self.diagonal.setValue(self._diagonal_pixels / known if known > 0 else _USUAL_DIAGONAL)
        self._guess()
        self.diagonal.valueChanged.connect(self._guess)
        self.inch.valueChanged.connect(self._show_ruler)
        steps = (
            ("1. Type the television’s size, from corner to corner.", self.diagonal),
            ("2. Lay a ruler on the strip that it shows. Adjust this until they agree.", self.inch),
        )
        rows = [row(label(words, wrap=True), field, gap=16) for words, field in steps]
        for _, field in steps:
            field.setFixedWidth(120)
        done = button("Done", self.accept, tone="primary")
        done.setDefault(True)
        answers = row(None, button("Cancel", self.reject), done)
        title = label("Make each square a true inch", "title")
        self.setLayout(column(title, *rows, answers, gap=14, margins=(22, 20, 22, 18)))
        self.setFixedWidth(460)

    def ask(self) -> bool:
        """Whether the display was measured."""
        self.diagonal.selectAll()
        self._show_ruler()
        if measured := bool(self.exec()):
            INCHES.set(INCHES.get() | {self._screen.display_name: self.inch.value()})
        self._screen.show_over_all(None)
        self.deleteLater()
        return measured

    def _guess(self) -> None:
        self.inch.setValue(round(self._diagonal_pixels / self.diagonal.value()))

    def _show_ruler(self) -> None:
        if window := self._screen.window:
            inch = self.inch.value() / window.devicePixelRatioF() / window.scale
            self._screen.show_over_all(Ruler(inch))
