"""Dialogs that ask for the numbers of a ruling."""

import re

from PySide6.QtWidgets import QLineEdit, QWidget

from designer.model.errors import Refusal
from designer.ui.dialogs.one_line import OneLine


def ask_numbers(
    parent: QWidget, title: str, text: str, allowed: range, most: int = 1, start: str = ""
) -> list[int]:
    """None at all, if the user thinks better of it."""
    taken: list[int] = []

    def take(typed: str) -> None:
        words = re.findall(r"[^\s,]+", typed)
        numbers = [int(word) for word in words if re.fullmatch(r"[0-9]{1,7}", word)]
        if not 0 < len(numbers) == len(words) <= most or any(n not in allowed for n in numbers):
            many = "a whole number" if most == 1 else f"up to {most} whole numbers"
            raise Refusal(f"Type {many} from {allowed[0]} to {allowed[-1]:,}.")
        taken.extend(numbers)

    OneLine(parent, title, QLineEdit(start), take, text).ask()
    return taken
