"""Typing a seed. Those of a batch's runs are too long for a spin box."""

from PySide6.QtCore import QRegularExpression
from PySide6.QtGui import QRegularExpressionValidator
from PySide6.QtWidgets import QLineEdit, QWidget

from designer.ui.dialogs.one_line import OneLine


class SeedField(QLineEdit):
    def __init__(self, seed: int) -> None:
        super().__init__(str(seed), placeholderText="0")
        self.setAccessibleName("Seed")
        self.setValidator(QRegularExpressionValidator(QRegularExpression("[0-9]{0,30}"), self))

    def value(self) -> int:
        return int(self.text() or 0)

    def setValue(self, seed: int) -> None:
        self.setText(str(seed))


def ask_for_seed(parent: QWidget, words: str, seed: int) -> int | None:
    field = SeedField(seed)
    question = OneLine(parent, "Which seed?", field, about=words, verb="Watch it")
    return field.value() if question.ask() else None
