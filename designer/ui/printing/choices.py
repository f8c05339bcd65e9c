"""What to print, and how: the two side panels of the Print dialog."""

from collections.abc import Mapping
from functools import partial
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QSpinBox, QWidget

from designer.model.dungeon import Dungeon
from designer.model.party import Party
from designer.printing import DEFAULT_PARTS, PARTS, Paper, Settings, default_paper
from designer.printing.key.odds import RUNS
from designer.printing.layout.paper import SquareSize
from designer.printing.settings import CARD_PARTS, MARGINS, CardBacks, Figures, booklet_parts
from designer.ui import settings
from designer.ui.inn.parties import Parties
from designer.ui.printing.room_picker import RoomPicker
from designer.ui.widgets import Segmented, button, column, heading, label, row, surface

T = TypeVar("T")

_BOOKLET = "Overfiend’s booklet"
PRESETS: Mapping[str, tuple[str, ...]] = {
    _BOOKLET: DEFAULT_PARTS,
    "Players’ handouts": ("players-map", "handouts", "heroes", "rules"),
    "Battle map": ("battle-map", "miniatures"),
    "Scale test": ("scale-test",),
}
_BACKS: Mapping[CardBacks, str] = {
    "none": "No backs",
    "both-sides": "Two-sided backs",
    "folded": "Fold-over backs",
}


class Either(Segmented, Generic[T]):
    def __init__(self, captions: Mapping[T, str], *wanted: object) -> None:
        """It starts at the first of `wanted` that it has."""
        super().__init__([(caption, "") for caption in captions.values()])
        self._values = values = list(captions)
        self.show_choice(next((n for w in wanted for n, v in enumerate(values) if v == w), 0))

    @property
    def value(self) -> T:
        return next(v for v, b in zip(self._values, self.buttons, strict=True) if b.isChecked())


class Choices(QObject):
    changed = Signal()

    def __init__(self, parent: QWidget, dungeon: Dungeon) -> None:
        super().__init__(parent)
        self._presets = {**PRESETS, _BOOKLET: booklet_parts(dungeon)}
        self.presets = {
            name: button(name, partial(self.choose, parts), tone="segment")
            for name, parts in self._presets.items()
        }
        for preset in self.presets.values():
            preset.setCheckable(True)
        self.ticks = {name: QCheckBox(part.title) for name, part in PARTS.items()}
        self.paper = Either[Paper](
            {"a4": "A4", "letter": "Letter"}, settings.PAPER.get(), default_paper()
        )
        self.square = Either[SquareSize]({"1in": "1 inch", "25mm": "25 mm"}, settings.SQUARE.get())
        self.figures = Either[Figures]({"standees": "Standing", "tokens": "Flat"})
        self.backs = QComboBox()
        self.backs.addItems(list(_BACKS.values()))
        self.backs.activated.connect(self._follow)
        self.margin = QSpinBox(minimum=MARGINS[0], maximum=MARGINS[-1], suffix=" mm")
        self.margin.setValue(settings.MARGIN.get() or Settings.margin)
        self.pages = QLineEdit(placeholderText="All, or as in 1-3, 7", maxLength=200)
        self.ink_saver, self.blank = QCheckBox("Ink saver"), QCheckBox("Blank hero sheets")
        self.ink_saver.setChecked(settings.INK_SAVER.get())
        self.ink_saver.setToolTip("Outlines only: no hatching, dark ground or colour")
        self.odds = QCheckBox("Simulated odds in the key")
        self.odds.setToolTip(f"Plays {RUNS} delves, to say how dangerous and how long it is")
        self._parties: list[Party | None] = [None, *Parties().of(dungeon.rules)]
        self.party = QComboBox()
        own = "This dungeon’s" if dungeon.party else "The usual one"
        self.party.addItems([party.name if party else own for party in self._parties])
        self.party.setToolTip("Parties made at the inn, in Play mode, are listed here")
        self.party.setMinimumWidth(60)
        self.rooms = RoomPicker(dungeon)
        self.rooms.setToolTip("For the players’ map, battle map, room tiles and miniatures")
        self.rooms.changed.connect(self._follow)
        self.parts_panel, self.options_panel = self._parts_panel(), self._options_panel()
        self.choose(self._presets[_BOOKLET])
        for tick in (*self.ticks.values(), self.ink_saver, self.blank, self.odds):
            tick.clicked.connect(self._follow)
        for either in (self.paper, self.square, self.figures):
            either.chosen.connect(self._follow)
        for signal in (self.margin.valueChanged, self.pages.textChanged, self.party.activated):
            signal.connect(self._follow)

    @property
    def settings(self) -> Settings:
        """Without the odds, which take time to find."""
        parts = tuple(name for name, tick in self.ticks.items() if tick.isChecked())
        limited = any(PARTS[part].tabletop for part in parts)
        return Settings(
            parts,
            self.paper.value,
            self.margin.value(),
            self.square.value,
            self.ink_saver.isChecked(),
            self.pages.text(),
            self.figures.value,
            self._parties[self.party.currentIndex()],
            self.blank.isChecked(),
            card_backs=list(_BACKS)[self.backs.currentIndex()],
            levels=self.rooms.levels if limited else (),
            rooms=self.rooms.rooms if limited else (),
        )

    @property
    def wants_odds(self) -> bool:
        return self.odds.isChecked() and self.ticks["key"].isChecked()

    def choose(self, parts: tuple[str, ...]) -> None:
        for name, tick in self.ticks.items():
            tick.setChecked(name in parts)
        self.pages.clear()
        self._follow()

    def remember(self) -> None:
        """What goes with the user's printer, and not with one dungeon."""
        settings.PAPER.set(self.paper.value)
        settings.SQUARE.set(self.square.value)
        settings.MARGIN.set(self.margin.value())
        settings.INK_SAVER.set(self.ink_saver.isChecked())

    def _follow(self) -> None:
        parts = set(self.settings.parts)
        for name, preset in self.presets.items():
            preset.setChecked(parts == set(self._presets[name]))
        self.square.setEnabled(any(PARTS[part].true_scale for part in parts))
        self.rooms.setEnabled(any(PARTS[part].tabletop for part in parts))
        self.figures.setEnabled("miniatures" in parts)
        self.backs.setEnabled(bool(parts & CARD_PARTS))
        self.blank.setEnabled("heroes" in parts)
        self.odds.setEnabled("key" in parts)
        self.party.setEnabled(bool(parts & {"heroes", "miniatures", "cards"}) or self.wants_odds)
        self.changed.emit()

    def _parts_panel(self) -> QWidget:
        body = column(heading("Parts"), gap=5, margins=(16, 14, 12, 12))
        for name, tick in self.ticks.items():
            about = label(PARTS[name].about, "small", wrap=True)
            body.addLayout(column(tick, row(24, about, gap=0), gap=0))
        body.addStretch(1)
        return surface("clear", body)

    def _options_panel(self) -> QWidget:
        def field(name: str, control: QWidget) -> QWidget:
            caption = label(name, "muted")
            caption.setFixedWidth(62)
            control.setAccessibleName(name)
            line = row(caption)
            line.addWidget(control, 1)
            return surface("clear", line)

        page = field("Paper", self.paper), field("Margins", self.margin), field("Pages", self.pages)
        table = (
            field("Rooms", self.rooms),
            field("Square", self.square),
            field("Figures", self.figures),
            field("Cards", self.backs),
        )
        heroes = field("Party", self.party), self.blank, self.odds
        body = column(heading("On the page"), *page, self.ink_saver, 8)
        body.addLayout(column(heading("On the table"), *table, 8, heading("Heroes"), *heroes))
        return surface("clear", body)
