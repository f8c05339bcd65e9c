"""Telling and asking, in plain text."""

from functools import partial
from pathlib import Path
from textwrap import wrap

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QPlainTextEdit, QWidget

from designer.ui.widgets import button, column, label, row

_WIDTH = 500
_imported: set[Path] = set()


class Message(QDialog):
    """The last answer is the default, and Esc gives none."""

    def __init__(
        self, parent: QWidget, title: str, text: str, *answers: str, details: str = ""
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Overfiend")
        self.answer = ""
        self.title, self.text = label(title, "title", wrap=True), label(_breakable(text), wrap=True)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.buttons = {name: button(name, partial(self._answer, name)) for name in answers}
        default = self.buttons[answers[-1]]
        default.setProperty("tone", "primary")
        for each in self.buttons.values():
            each.setAutoDefault(True)
            each.setMinimumWidth(84)
        default.setDefault(True)
        body = column(self.title, self.text, gap=10, margins=(22, 20, 22, 18))
        if details:
            box = QPlainTextEdit(details, readOnly=True, tabChangesFocus=True)
            box.setAccessibleName("Details")
            box.setFixedHeight(150)
            body.addWidget(box)
        body.addLayout(row(None, *self.buttons.values(), margins=(0, 8, 0, 0)))
        self.setLayout(body)
        self.ensurePolished()
        self.setFixedSize(_WIDTH, body.totalHeightForWidth(_WIDTH))
        default.setFocus()

    def _answer(self, name: str) -> None:
        self.answer = name
        self.accept()


def ask(parent: QWidget, title: str, text: str, *answers: str, details: str = "") -> str:
    message = Message(parent, title, text, *answers, details=details)
    message.exec()
    message.deleteLater()
    return message.answer


def tell(parent: QWidget, title: str, text: str, details: str = "") -> None:
    ask(parent, title, text, "OK", details=details)


def spare(source: Path) -> None:
    """A file that was imported is never offered for writing."""
    _imported.add(source.resolve())


def ask_where(parent: QWidget, title: str, suggested: Path, kinds: str) -> Path | None:
    """A file to write, with the suggestion's suffix. Adding the suffix never overwrites unasked."""
    name = QFileDialog.getSaveFileName(parent, title, str(suggested), kinds)[0]
    if not name:
        return None
    as_typed = name.lower().endswith(suggested.suffix)
    path = Path(name if as_typed else name + suggested.suffix)
    question = f"{path.name} is there already." if path.exists() and not as_typed else ""
    return path if may_write(parent, path, question) else None


def may_write(parent: QWidget, path: Path, question: str) -> bool:
    """Never if it was imported. With a `question`, only if the user agrees to replace it."""
    if path.resolve() in _imported and path.exists():
        tell(parent, "Choose another name", f"{path.name} was imported, and is kept as it is.")
        return False
    answers = "Replace", "Cancel"
    return not question or ask(parent, "Replace that file?", question, *answers) == "Replace"


def _breakable(text: str) -> str:
    """A long path has no spaces, and would run off the edge."""
    words = (
        "\n".join(wrap(word, 60)) if len(word) > 60 and "\n" not in word else word
        for word in text[:1500].split(" ")
    )
    return " ".join(words)
