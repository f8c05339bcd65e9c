"""A riddle in a surprise. Nobody at the table knows its answer, so the player types one."""

import re
from difflib import SequenceMatcher

from PySide6.QtWidgets import QLineEdit, QWidget

from designer.engine.core.choices import Choice
from designer.engine.rules.riddles import RIGHT, WRONG
from designer.model.events import Riddle
from designer.model.markup import plain
from designer.ui.dialogs.one_line import OneLine

_FILLERS = {"a", "an", "the", "some", "it", "is", "s", "its", "you", "are", "your"}
_CLOSE_ENOUGH = 0.8


def is_right(typed: str, answer: str) -> bool:
    """A child's spelling will do, and so will “it is a…”."""
    return SequenceMatcher(None, _gist(typed), _gist(answer)).ratio() >= _CLOSE_ENOUGH


def ask_for_answer(parent: QWidget, riddle: Riddle) -> Choice | None:
    """`None` if they think better of it."""
    field = QLineEdit(maxLength=100)
    dialog = OneLine(parent, "What is the answer?", field, about=plain(riddle.question))
    if not dialog.ask() or not field.text().strip():
        return None
    return RIGHT if is_right(field.text(), plain(riddle.answer)) else WRONG


def _gist(text: str) -> str:
    words = re.findall(r"\w+", text.casefold())
    return "".join([word for word in words if word not in _FILLERS] or words)
