"""Surprise me: an adventure that is generated unseen, and played at once."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from designer.engine.core.figure import HEROES, MONSTERS
from designer.generation.adventure import Recipe
from designer.generation.making import making_adventure
from designer.generation.stocking import Stocked
from designer.model.dungeon import Dungeon
from designer.model.markup import plain
from designer.ui.balance.lab import Lab
from designer.ui.generating.base import StockingDialog, field, game_box
from designer.ui.inn.parties import Parties
from designer.ui.widgets import column, label, rule, surface

if TYPE_CHECKING:
    from designer.ui.window import Window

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


def _misses(stocked: Stocked) -> Iterator[str]:
    """With no odds, and no count of rooms."""
    if not stocked.landed:
        got = f"{stocked.odds.rating}, " if stocked.odds.rating else ""
        yield f"(This one is {got}the nearest to {stocked.order.difficulty} that was found.)"
    if not stocked.on_time:
        yield f"(It takes about {stocked.minutes} minutes, the nearest that was found.)"


def surprise_me(window: "Window", game: str = "") -> None:
    """For the game that is named, or else that of the open dungeon."""
    lifecycle = window.play.lifecycle
    if not (window.files.may_discard() and lifecycle.may_drop("Begin another?", "Begin it")):
        return
    dialog = SurpriseDialog(
        window, window.lab, window.party.parties, game or window.desk.dungeon.rules
    )
    if dialog.exec() and (made := dialog.made):
        window.files.take(made.dungeon.but(origin=made.dungeon.origin.but(surprise=True)))
        window.party.choose(dialog.picker.party)
        window.play.live_game.hands.update({HEROES: True, MONSTERS: False})
        lifecycle.begin()
        window.notice.say(" ".join([plain(made.dungeon.introduction), *_misses(made.stocked)]))
    dialog.deleteLater()
