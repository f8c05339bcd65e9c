"""Keeping a surprise a surprise, until its player says otherwise."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from designer.model.dungeon import Dungeon
from designer.model.origin import Origin
from designer.ui.dialogs import messages


class Spoilers(QObject):
    revealed = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._parent = parent
        self._seen: list[Origin] = []

    def hides(self, dungeon: Dungeon) -> bool:
        return dungeon.origin.surprise and dungeon.origin not in self._seen

    def may_look(self, dungeon: Dungeon) -> bool:
        """The user is asked, unless it is no surprise or they have agreed already."""
        if not self.hides(dungeon):
            return True
        text = "That would show what you have not found yet: the map, the secrets or the odds."
        answer = messages.ask(
            self._parent, "Spoil the surprise?", text, "Show me", "Keep it secret"
        )
        if answer == "Show me":
            self._seen.append(dungeon.origin)
            self.revealed.emit()
        return answer == "Show me"
