"""The licence texts of all that comes with the app."""

from PySide6.QtWidgets import QDialog, QListWidget, QPlainTextEdit, QWidget

from designer.content.licences import QT, licences
from designer.ui.widgets import button, column, label, row


class Licences(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Licences")
        self._texts = licences()
        self.names, self.text = QListWidget(), QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.names.setAccessibleName("Software, fonts and icons")
        self.text.setAccessibleName("Licence")
        self.names.setFixedWidth(220)
        self.names.addItems(list(self._texts))
        self.names.currentTextChanged.connect(self._show)
        self.names.setCurrentRow(list(self._texts).index(QT))
        close = button("Close", self.accept, tone="primary")
        close.setDefault(True)
        intro = label("Overfiend comes with other people’s software, fonts and icons.", "muted")
        body = column(label("Licences", "title"), intro, gap=10, margins=(22, 20, 22, 18))
        body.addLayout(row(self.names, self.text, gap=12), 1)
        body.addLayout(row(None, close))
        self.setLayout(body)
        self.resize(920, 600)

    def _show(self, name: str) -> None:
        self.text.setPlainText(self._texts.get(name, ""))
