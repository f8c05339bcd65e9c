"""Changing the dungeon's game: what each kind of thing will become."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QGridLayout, QWidget

from designer.editing.counterparts import NAMED, NEEDED, Match
from designer.editing.entries import embed
from designer.editing.switching import Kind, Switch
from designer.model.dungeon import Dungeon
from designer.model.entries import Role
from designer.model.errors import Refusal
from designer.ui.desk import Desk
from designer.ui.dialogs import messages
from designer.ui.style import restyle
from designer.ui.widgets import (
    ElidedLabel,
    button,
    clear,
    column,
    heading,
    label,
    row,
    rule,
    scrolling,
    surface,
)

_GROUPS: dict[Role, str] = {
    "monster": "Monsters",
    "trap": "Traps",
    "lock": "Locks",
    "door": "Doors",
    "check": "Checks",
    "item": "Items",
    "hero": "Heroes",
}


class SwitchDialog(QDialog):
    def __init__(self, parent: QWidget, desk: Desk, switch: Switch) -> None:
        super().__init__(parent)
        self.setWindowTitle("Change the game")
        self._desk, self.switch = desk, switch
        self.kinds: dict[Kind, QComboBox] = {}
        self.names: dict[Kind, QCheckBox] = {}
        self._results: dict[Kind, ElidedLabel] = {}
        old, new = desk.catalogue.rules, switch.new.rules
        about = (
            "The map and the notes stay as they are. "
            f"All that belongs to {old.name} is kept, for if you change back."
        )
        self.missing = label(tone="accent", wrap=True)
        self.afresh = QCheckBox(f"Choose again for things that have been in {new.name} before")
        self.afresh.setToolTip("Otherwise they go back to just what they were then")
        self.afresh.clicked.connect(self._replan)
        self._grid = QGridLayout()
        self._grid.setHorizontalSpacing(12)
        self._grid.setColumnMinimumWidth(0, 170)
        self._grid.setColumnStretch(4, 1)
        title = label(f"Change to {new.name}", "title")
        head = column(title, label(about, "muted", wrap=True), self.missing, self.afresh, gap=6)
        head.setContentsMargins(16, 16, 16, 12)
        body = scrolling(surface("clear", column(self._grid, None, margins=(16, 4, 16, 12))))
        go = button("Change the game", self.accept, tone="primary")
        go.setDefault(True)
        foot = row(None, button("Cancel", self.reject), go, margins=(16, 12, 16, 12))
        layout = column(head, rule(), body, rule(), foot, gap=0)
        layout.setStretchFactor(body, 1)
        self.setLayout(layout)
        self.afresh.setVisible(bool(switch.remembered))
        self._list()
        tall = 280 + 44 * len(switch.matches)
        self.resize(860, min(tall, 690, self.screen().availableGeometry().height() - 70))
        go.setFocus()

    def _replan(self) -> None:
        desk, game = self._desk, self.switch.game
        self.switch = Switch(desk.dungeon, game, desk.shelf.entries, afresh=self.afresh.isChecked())
        self.switch.plan()
        self._list()

    def _list(self) -> None:
        matches, grid, game = self.switch.matches, self._grid, self.switch.new.rules.name
        clear(grid)
        self.kinds, self.names, self._results = {}, {}, {}
        for role, title in _GROUPS.items():
            if group := [each for each in matches.values() if each.old.role == role]:
                head = heading(title)
                head.setContentsMargins(0, 10, 0, 0)
                grid.addWidget(head, grid.rowCount(), 0)
                for each in sorted(group, key=lambda each: (each.found, each.old.name)):
                    self._add(each)
        if not matches:
            words = f"Everything goes back to just what it was in {game}."
            grid.addWidget(label(words, "muted"), grid.rowCount(), 0, 1, 5)
        lacking = [each.old.name for each in matches.values() if not each.found]
        named = ", ".join(name[:40] for name in lacking[:12]) + " and more" * (len(lacking) > 12)
        self.missing.setText(f"{game} has nothing like: {named}.")
        self.missing.setVisible(bool(lacking))

    def _add(self, each: Match) -> None:
        old, line = each.old, self._grid.rowCount()
        kind, entries = self.switch.kind_of(old), self.switch.new.library.of(old.role)
        uses = self.switch.uses[kind]
        name = ElidedLabel(old.name + (f"  × {uses:,}" if uses > 1 else ""), "strong")
        name.setFixedWidth(170)
        self.kinds[kind] = combo = QComboBox(maxVisibleItems=16)
        combo.setFixedWidth(200)
        combo.setAccessibleName(f"What {old.name} becomes")
        for entry in entries:
            combo.addItem(entry.name, entry.id)
        if old.role not in NEEDED or not entries:
            combo.addItem("Leave it out", "")
        combo.setCurrentIndex(combo.findData(each.new.id if each.new else ""))
        combo.currentIndexChanged.connect(partial(self._choose, kind))
        self._results[kind] = result = ElidedLabel(tone="small")
        for place, widget in ((0, name), (1, label("→", "muted")), (2, combo), (4, result)):
            self._grid.addWidget(widget, line, place)
        if old.role in NAMED:
            self.names[kind] = tick = QCheckBox("Keep its name")
            tick.setAccessibleName(f"Keep the name of {old.name}")
            tick.setChecked(each.keeps_name)
            tick.clicked.connect(partial(self._choose, kind))
            self._grid.addWidget(tick, line, 3)
        self._choose(kind)

    def _choose(self, kind: Kind, *_: object) -> None:
        game, chosen, tick = self.switch.new, self.kinds[kind].currentData(), self.names.get(kind)
        each = self.switch.matches[kind]
        new = game.library.get(kind[0], chosen) if chosen else None
        renamed = new is not None and new.name.casefold() != each.old.name.casefold()
        if tick:
            tick.setEnabled(renamed)
        keeps_name = bool(renamed and tick and tick.isChecked())
        self.switch.matches[kind] = each._replace(new=new, keeps_name=keeps_name)
        words = "Kept aside until you change back"
        if new:
            stats = game.rules.summary(game.entry_stats(new)).stats
            words = ", ".join(f"{stat.short} {stat.value}" for stat in stats) or new.about
        self._results[kind].setText(words if each.found else f"Nothing like it · {words}")
        restyle(self._results[kind], tone="small" if each.found else "accent")


def change_game(parent: QWidget, desk: Desk, game: str) -> None:
    """Nothing is asked of a dungeon that has nothing to choose for."""
    if game == desk.dungeon.rules:
        return
    try:
        switch = Switch(desk.dungeon, game, desk.shelf.entries)
        switch.plan()
    except Refusal as refusal:
        messages.tell(parent, "The game cannot be changed", str(refusal))
        return
    if switch.matches or switch.remembered:
        dialog = SwitchDialog(parent, desk, switch)
        accepted, switch = dialog.exec(), dialog.switch
        dialog.deleteLater()
        if not accepted:
            return

    def switched(_: Dungeon) -> Dungeon:
        own = list(switch.own_entries())
        return embed(switch.done(), own, desk.pictures, overwrite=True)

    desk.edit("Change the game", switched)
