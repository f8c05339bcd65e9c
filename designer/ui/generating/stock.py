"""Stocking the open dungeon, or the rooms that are selected."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QWidget

from designer.analysis.simulate.trial import Trial
from designer.generation.making import stocking_map
from designer.generation.stocking import Order
from designer.model.dungeon import Dungeon
from designer.model.events import Event
from designer.model.goals import Goal
from designer.model.things import Room
from designer.text import counted
from designer.ui.balance.lab import Lab
from designer.ui.desk import Desk
from designer.ui.generating.base import StockingDialog, field
from designer.ui.generating.theme_box import ThemeBox
from designer.ui.inn.parties import Parties
from designer.ui.widgets import Segmented, button, column, label, rule, surface

_ABOUT = (
    "Empty rooms get monsters, traps and treasure, harder the deeper they lie. "
    "A room where you have put any of those is left alone. One Undo takes it all back."
)
_STORY = "A villain, a goal, puzzles, and text for the rooms that have none. Your own words stay."


class StockDialog(StockingDialog):
    def __init__(self, parent: QWidget, lab: Lab, parties: Parties, desk: Desk) -> None:
        super().__init__(parent, lab, parties, "Stock")
        self.setWindowTitle("Stock the dungeon")
        self._dungeon = desk.dungeon
        self._selected = frozenset(thing.id for thing in desk.things if isinstance(thing, Room))
        some = counted(len(self._selected), "selected room") if self._selected else "Selected rooms"
        self.where = Segmented([("The whole dungeon", ""), (some, "")])
        self.where.show_choice(bool(self._selected))
        if not self._selected:
            self.where.buttons[1].setEnabled(False)
            self.where.buttons[1].setToolTip("Select some rooms first, with the Select tool")
        self.where.chosen.connect(self.show_odds)
        self.offer_heroes(desk.dungeon)
        self.theme = ThemeBox("Whatever suits")
        self.theme.choose(desk.dungeon.origin.theme)
        self.story = QCheckBox("Add a story")
        self.story.setChecked(not _has_story(desk.dungeon))
        self.minutes.setRange(0, self.minutes.maximum())
        self.minutes.setSpecialValueText("As long as it takes")
        self.minutes.setValue(0)
        reroll = button("Try another", self._reroll, "mdi6.dice-multiple-outline")
        choices = column(
            column(label("Stock the dungeon", "title"), label(_ABOUT, "muted", wrap=True), gap=6),
            field("Where", self.where),
            column(self.story, label(_STORY, "small", wrap=True), gap=2),
            field("Theme", self.theme),
            field("Time at the table", self.minutes),
            column(field("Difficulty", self.bands), self.odds, gap=4),
            field("Seed", self.seed, reroll),
            None,
            gap=14,
            margins=(16, 16, 16, 12),
        )
        self.choices = [surface("clear", choices)]
        self.lay(*self.choices, rule(upright=True), self.picker)
        self.show_odds()
        self.resize(700, min(640, self.screen().availableGeometry().height() - 70))
        self.go.setFocus()

    @property
    def _rooms(self) -> frozenset[int] | None:
        return self._selected if self.where.buttons[1].isChecked() else None

    def show_odds(self) -> None:
        super().show_odds()
        for part in (self.story, self.minutes):
            part.setEnabled(not self._rooms)
        where = "those rooms together, for a rested party" if self._rooms else "the whole delve"
        self.odds.setText(f"{self.odds.text()} That is for {where}.")

    def begin(self) -> None:
        trial, rooms = Trial(self._dungeon, self.picker.party), self._rooms
        minutes = None if rooms else self.minutes.value() or None
        order = Order(trial, self.difficulty, self.seed.value(), self.theme.chosen, rooms, minutes)
        self.stock(partial(stocking_map, order, self.story.isChecked() and not rooms))


def _has_story(dungeon: Dungeon) -> bool:
    return bool(
        dungeon.goals != (Goal(),) or dungeon.introduction.strip() or any(dungeon.all(Event))
    )
