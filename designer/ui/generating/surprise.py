"""Surprise me: an adventure that is generated unseen, and played at once."""

from functools import partial

from PySide6.QtWidgets import QWidget

from designer.generation.adventure import Recipe
from designer.generation.making import making_adventure
from designer.model.dungeon import Dungeon
from designer.ui.balance.lab import Lab
from designer.ui.generating.base import StockingDialog, field, game_box
from designer.ui.inn.parties import Parties
from designer.ui.widgets import column, label, rule, surface

_ABOUT = (
    "Overfiend makes an adventure, keeps its map to itself and plays the monsters. "
    "You see only what your heroes see."
)


class SurpriseDialog(StockingDialog):
    def __init__(self, parent: QWidget, lab: Lab, parties: Parties, game: str) -> None:
        super().__init__(parent, lab, parties, "Play")
        self.setWindowTitle("Surprise me")
        self.game = game_box(game)
        self.game.currentIndexChanged.connect(self._change_game)
        choices = column(
            column(label("Surprise me", "title"), label(_ABOUT, "muted", wrap=True), gap=6),
            field("Game", self.game),
            field("Time at the table", self.minutes),
            column(field("Difficulty", self.bands), self.odds, gap=4),
            None,
            gap=14,
            margins=(16, 16, 16, 12),
        )
        self.choices = [surface("clear", choices)]
        self.lay(*self.choices, rule(upright=True), self.picker)
        self._change_game()
        self.show_odds()
        self.resize(660, min(600, self.screen().availableGeometry().height() - 70))
        self.go.setFocus()

    def begin(self) -> None:
        recipe = Recipe(
            self.seed.value(),
            self.game.currentData(),
            minutes=self.minutes.value(),
            difficulty=self.difficulty,
            party=self.picker.party,
        )
        self.stock(partial(making_adventure, recipe))

    def _change_game(self) -> None:
        self.offer_heroes(Dungeon(rules=self.game.currentData()))
