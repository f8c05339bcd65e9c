"""The strips above and below the map."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFrame, QStatusBar, QToolButton

from designer.model.dungeon import Dungeon
from designer.model.grid import Square
from designer.model.level import Level
from designer.model.placed import Placed
from designer.model.things import Chest, Monster, Room
from designer.text import counted
from designer.ui.desk import Desk
from designer.ui.style import restyle
from designer.ui.widgets import (
    ElidedCombo,
    ElidedLabel,
    Segmented,
    button,
    icon_button,
    label,
    native_keys,
    row,
    surface,
)

_REFUSAL_MS = 5000


class TopBar(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("surface", "panel")
        self.setFixedHeight(50)
        self.levels = ElidedCombo()
        self.levels.setAccessibleName("Level")
        self.levels.setFixedWidth(210)
        self.level_menu = icon_button("mdi6.layers-plus", "Add, rename or delete a level")
        self.level_menu.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.undo, self.redo = icon_button("mdi6.undo", "Undo"), icon_button("mdi6.redo", "Redo")
        self.modes = Segmented(
            [
                ("Design", "mdi6.pencil-ruler"),
                ("Play", "mdi6.dice-5-outline"),
                ("Balance", "mdi6.scale-balance"),
                ("Write", "mdi6.feather"),
            ],
            "mode",
        )
        self.audience = Segmented(
            [("Overfiend", "mdi6.eye-outline"), ("Players", "mdi6.account-group")]
        )
        self.print = button("Print…", icon="mdi6.printer-outline")
        brand = label("Overfiend", "brand")
        left = row(brand, 12, self.levels, self.level_menu, self.undo, self.redo, None, gap=4)
        right = row(None, self.audience, 4, self.print)
        bar = row(left, self.modes, right, margins=(16, 0, 16, 0))
        bar.setStretchFactor(left, 1)
        bar.setStretchFactor(right, 1)
        self.setLayout(bar)

    def list_levels(self, dungeon: Dungeon, levels: Sequence[Level], shown: int) -> None:
        wanted = [(dungeon.level_title(level.id), level.id) for level in levels]
        box = self.levels
        if wanted != [(box.itemText(i), box.itemData(i)) for i in range(box.count())]:
            box.clear()
            for title, level_id in wanted:
                box.addItem(title, level_id)
        box.setCurrentIndex(box.findData(shown))


class Notice(QFrame):
    """News that stays until it is dismissed, without stopping the work."""

    def __init__(self, tone: str = "") -> None:
        super().__init__()
        self.setProperty("surface", "wash")
        self.text = label(tone=tone, wrap=True)
        strip = row(
            self.text, icon_button("mdi6.close", "Dismiss", self.hide, 24), margins=(16, 5, 12, 5)
        )
        strip.setStretchFactor(self.text, 1)
        self.setLayout(strip)
        self.hide()
        self._withheld = False

    def withhold(self, private: bool) -> None:
        """Put the news away while the players are looking, and bring it back afterwards."""
        waiting = self._withheld or not self.isHidden()
        self._withheld = private and waiting
        self.setVisible(waiting and not private and bool(self.text.text()))

    def say(self, text: str) -> None:
        if text != self.text.text() or not text:
            self.setVisible(bool(text))
        self.text.setText(text)


class StatusBar(QStatusBar):
    def __init__(self, desk: Desk) -> None:
        super().__init__(sizeGripEnabled=False)
        self._desk = desk
        self._hint = ""
        self.setFixedHeight(28)
        self._name, self.hint = label(tone="strong"), ElidedLabel(tone="small")
        self._square, self.counts = label(tone="small"), label(tone="small")
        self.progress = label(tone="small")
        self._square.setFixedSize(130, 20)
        self._square.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        strip = row(
            self._name,
            self.hint,
            self._square,
            8,
            self.counts,
            self.progress,
            gap=10,
            margins=(14, 0, 14, 0),
        )
        strip.setStretchFactor(self.hint, 1)
        self.addWidget(surface("clear", strip), 1)
        self._back_to_hint = QTimer(self, singleShot=True, interval=_REFUSAL_MS)
        self._back_to_hint.timeout.connect(self._show_hint)
        # Counting looks at every chunk, so it waits for a lull.
        self._recount = QTimer(self, singleShot=True, interval=80)
        self._recount.timeout.connect(self._count)
        desk.changed.connect(self._edited)
        desk.opened.connect(self._count)
        desk.refused.connect(self._refuse)
        self._count()

    def show_hint(self, name: str, hint: str) -> None:
        self._name.setText(name)
        self._hint = native_keys(hint)
        self._show_hint()

    def show_square(self, square: Square | None) -> None:
        self._square.setText("Square {}, {}".format(*square) if square else "")

    def _show_hint(self) -> None:
        self._back_to_hint.stop()
        self.hint.setText(self._hint)
        restyle(self.hint, tone="small")

    def _refuse(self, why: str) -> None:
        self.hint.setText(why)
        restyle(self.hint, tone="danger")
        self._back_to_hint.start()

    def _edited(self) -> None:
        self._show_hint()
        self._recount.start()

    def _count(self) -> None:
        levels = self._desk.dungeon.levels
        kinds: dict[str, type[Placed]] = {"room": Room, "monster": Monster, "chest": Chest}
        totals = {noun: sum(level.count(kind) for level in levels) for noun, kind in kinds.items()}
        if people := sum(one.is_character for _, one in self._desk.dungeon.all(Monster)):
            totals |= {"monster": totals["monster"] - people, "character": people}
        counts = (counted(number, noun) for noun, number in totals.items())
        self.counts.setText("     ".join(counts))
