"""Stocking the open dungeon, or the rooms that are selected."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from designer.model.things import Room
from designer.text import counted
from designer.ui.balance.lab import Lab
from designer.ui.desk import Desk
from designer.ui.generating.base import StockingDialog, field
from designer.ui.inn.parties import Parties
from designer.ui.widgets import Segmented, column, label

if TYPE_CHECKING:
    from designer.ui.window import Window

_ABOUT = (
    "Empty rooms get monsters, traps and treasure, harder the deeper they lie. "
    "A room where you have put any of those is left alone. One Undo takes it all back."
)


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
        self.picker.chosen.follow(desk.dungeon, afresh=True)
        self.picker.offer(desk.dungeon, desk.look)
        choices = column(
            column(label("Stock the dungeon", "title"), label(_ABOUT, "muted", wrap=True), gap=6),
            field("Where", self.where),
            field("Theme", self.theme),
            column(field("Difficulty", self.bands), self.odds, gap=4),
            field("Seed", self.seed, self.reroll),
            None,
            gap=14,
            margins=(16, 16, 16, 12),
        )
        self.lay(choices)
        self.show_odds()
        self.resize(700, min(600, self.screen().availableGeometry().height() - 70))
        self.go.setFocus()

    @property
    def _rooms(self) -> frozenset[int] | None:
        return self._selected if self.where.buttons[1].isChecked() else None

    def show_odds(self) -> None:
        super().show_odds()
        where = "those rooms together, for a rested party" if self._rooms else "the whole delve"
        self.odds.setText(f"{self.odds.text()} That is for {where}.")

    def begin(self) -> None:
        self.stock(self._dungeon, self._rooms)


def stock_dungeon(window: "Window") -> None:
    dialog = StockDialog(window, window.lab, window.party.parties, window.desk)
    if dialog.exec() and (stocked := dialog.stocked):
        window.desk.edit("Stock", lambda _: stocked.dungeon)
        window.notice.say(stocked.report)
    dialog.deleteLater()
