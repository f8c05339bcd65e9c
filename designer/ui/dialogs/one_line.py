"""A question whose answer is typed on one line."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from designer.model.errors import Refusal
from designer.ui.widgets import button, column, label, row


class OneLine(QDialog):
    """Stays open, saying why, for as long as `use` refuses what is typed."""

    def __init__(
        self,
        parent: QWidget | None,
        title: str,
        field: QLineEdit,
        use: Callable[[str], object] = str,
        about: str = "",
        verb: str = "OK",
        below: Sequence[QWidget] = (),
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Overfiend")
        self._use = use
        self.field, self.fault = field, label(tone="danger", wrap=True)
        field.setAccessibleName(title)
        field.selectAll()
        done = button(verb, self._finish, tone="primary")
        done.setDefault(True)
        explained = [label(about, "muted", wrap=True)] if about else []
        answers = row(None, button("Cancel", self.reject), done)
        parts = (label(title, "title", wrap=True), *explained, field, *below, self.fault)
        self.setLayout(column(*parts, answers, margins=(22, 20, 22, 18)))
        self.setFixedWidth(420)

    def ask(self) -> bool:
        """Whether it was answered."""
        answered = bool(self.exec())
        self.deleteLater()
        return answered

    def _finish(self) -> None:
        try:
            self._use(self.field.text().strip())
        except Refusal as refusal:
            self.fault.setText(str(refusal))
        else:
            self.accept()
