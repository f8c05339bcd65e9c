"""Before a delve: whether a party goes back to the dungeon as it left it, or starts afresh."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from designer.engine.campaign.matching import left_by, namesake
from designer.model.campaign import LeftDungeon
from designer.model.dungeon import Dungeon
from designer.model.party import Party
from designer.ui.chosen_party import ChosenParty
from designer.ui.inn.return_notes import changes_since, how_left
from designer.ui.widgets import Segmented, button, clear, column, label, surface

_BACK = "Doors stay open, chests stay empty and the fallen stay down."
_AFRESH = "Everything is as you designed it. Keeping the result replaces what they remember."
_UNLIKE = (
    "They have been in a dungeon with this title, but too little of it matches this one. "
    "They start afresh."
)
_MOST_SUGGESTED = 3


class GoingBack(QWidget):
    changed = Signal()

    def __init__(self, chosen: ChosenParty) -> None:
        super().__init__()
        self._chosen, self._lines = chosen, column(gap=6, margins=(10, 9, 10, 10))
        self._known: LeftDungeon | None = None
        self._afresh, self._effect = False, label()
        self.setLayout(column(surface("card", self._lines)))

    @property
    def left(self) -> LeftDungeon | None:
        return None if self._afresh else self._known

    def offer(self, dungeon: Dungeon, others: list[Party]) -> None:
        """With no saved party chosen, it suggests those that have been here."""
        party, before = self._chosen.saved, self._known
        self._known = left = left_by(party, dungeon) if party else None
        if left != before:
            self._afresh = bool(left and left.won)
        clear(self._lines)
        if left:
            self._show_choice(left, dungeon)
        elif party and namesake(party, dungeon):
            self._lines.addWidget(label(_UNLIKE, "small", wrap=True))
        elif not party:
            for other in [each for each in others if left_by(each, dungeon)][:_MOST_SUGGESTED]:
                self._lines.addWidget(label(f"{other.name} has been here before.", wrap=True))
                choose = partial(self._chosen.choose, other)
                self._lines.addWidget(button("Play with them", choose, tone="primary"))
        self.setVisible(bool(self._lines.count()))

    def _show_choice(self, left: LeftDungeon, dungeon: Dungeon) -> None:
        choice = Segmented([("Go back", ""), ("Start afresh", "")])
        for each in choice.buttons:
            each.setStyleSheet("padding: 0 4px;")
        choice.show_choice(self._afresh)
        choice.chosen.connect(self._choose)
        self._effect = label(_AFRESH if self._afresh else _BACK, "small", wrap=True)
        for part in (label(how_left(left), wrap=True), choice, self._effect):
            self._lines.addWidget(part)
        if changes := changes_since(left, dungeon):
            self._lines.addWidget(label(changes, "accent", wrap=True))

    def _choose(self, index: int) -> None:
        self._afresh = bool(index)
        self._effect.setText(_AFRESH if index else _BACK)
        self.changed.emit()
