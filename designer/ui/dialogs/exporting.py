"""Choosing what to export, of which level, for whom and how large."""

from collections.abc import Callable
from functools import cached_property, partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QSpinBox, QWidget

from designer.drawing.backdrop import is_pictured, unwalled
from designer.drawing.level_scene import level_scene, map_area
from designer.drawing.look import Look
from designer.drawing.qt_painter import render
from designer.formats.exporters.exporting import MAP_KINDS, ROSTER_SUFFIX, TABLETOP_SUFFIX
from designer.formats.exporters.players_copy import exported_map
from designer.formats.exporters.roster_csv import roster_csv
from designer.geometry.known import PlayersMap
from designer.model.dungeon import Dungeon
from designer.model.level import Level
from designer.model.things import Monster
from designer.text import counted
from designer.ui.widgets import Segmented, button, column, heading, label, row, surface

_KINDS = {
    ".png": ("Picture (PNG)", "Opens anywhere: for a screen, a message or a document."),
    ".svg": ("Drawing (SVG)", "Stays sharp at any size, and opens in drawing programs."),
    TABLETOP_SUFFIX: (
        "Virtual tabletop (dd2vtt)",
        "The picture with its walls and doors, for Foundry, MapTool and their like.",
    ),
    ROSTER_SUFFIX: ("Monster roster (CSV)", "A row for each monster, for a spreadsheet."),
}
_AUDIENCES = (
    "Everything shows: monsters, traps and secret doors.",
    "No monsters or traps. Secret doors are walls, with rock behind them.",
)
_GIVEN_AWAY = (
    "On a tabletop the players see this picture too, with its monsters, traps and secret doors. "
    "Choose “The players” for a map to play on."
)
_PREVIEW = 420


class ExportDialog(QDialog):
    def __init__(
        self, parent: QWidget, dungeon: Dungeon, level_id: int, players: bool = False
    ) -> None:
        """`players` is whether they may be looking, so that it must open on their map."""
        super().__init__(parent)
        self.setWindowTitle("Export")
        self._whole, self._level_id = dungeon, level_id
        self._audience_chosen = self._watched = players
        self.kinds, self.levels = QComboBox(), QComboBox()
        for suffix, (caption, _) in _KINDS.items():
            self.kinds.addItem(caption, suffix)
        self.audience = Segmented([("The Overfiend", ""), ("The players", "")])
        self.audience.show_choice(players)
        self.walls = QCheckBox("Draw walls and doors over the picture")
        self.walls.setChecked(not players)
        self.pixels = QSpinBox(minimum=1)
        self._about, self._who, self.measure = (label(tone="small", wrap=True) for _ in range(3))
        self.warning = label(tone="danger", wrap=True)
        self.preview = label(tone="muted", wrap=True)
        self.preview.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.preview.setFixedSize(_PREVIEW, _PREVIEW)
        self.save = button("Export…", self.accept, "mdi6.export", "primary")
        self.save.setDefault(True)
        self._lay_out()
        self.kinds.currentIndexChanged.connect(self._choose_kind)
        self.levels.currentIndexChanged.connect(self._choose_level)
        self.audience.chosen.connect(self._choose_audience)
        self.walls.clicked.connect(self._refresh)
        self.pixels.valueChanged.connect(self._measure)
        self._choose_kind()

    def _lay_out(self) -> None:
        choices = column(label("Export", "title"), 4, gap=6)
        self._parts = []
        for name, field, *notes in (
            ("As", self.kinds, self._about),
            ("Level", self.levels),
            ("For", self.audience, self._who, self.walls),
            ("Pixels a square", self.pixels, self.measure),
        ):
            field.setAccessibleName(name)
            self._parts.append(surface("clear", column(heading(name), field, *notes, 6, gap=6)))
            choices.addWidget(self._parts[-1])
        choices.addStretch(1)
        left = surface("clear", choices)
        left.setFixedWidth(290)
        sheet = surface("well", column(self.preview, margins=(10, 10, 10, 10)))
        self.warning.setMinimumHeight(3 * self.warning.fontMetrics().lineSpacing())
        foot = row(self.warning, button("Cancel", self.reject), self.save)
        foot.setStretchFactor(self.warning, 1)
        self.setLayout(column(row(left, sheet, gap=20), foot, gap=14, margins=(22, 20, 22, 18)))

    @property
    def suffix(self) -> str:
        return str(self.kinds.currentData())

    @property
    def detail(self) -> str:
        """For the file's name."""
        if self.suffix == ROSTER_SUFFIX:
            return " monsters"
        return f" level {self.levels.currentIndex() + 1}" + " players" * self._for_players

    def maker(self) -> Callable[[], bytes]:
        if self.suffix == ROSTER_SUFFIX:
            return partial(roster_csv, self._whole)
        choices = self.levels.currentData(), self.pixels.value(), self.walls.isChecked()
        return partial(MAP_KINDS[self.suffix].draw, self._shown, *choices, self._for_players)

    @property
    def _for_players(self) -> bool:
        return self.audience.buttons[1].isChecked()

    @cached_property
    def _known(self) -> PlayersMap:
        return exported_map(self._whole)

    @property
    def _shown(self) -> Dungeon:
        return self._known.dungeon if self._for_players else self._whole

    def _choose_kind(self) -> None:
        self._about.setText(_KINDS[self.suffix][1])
        for part in self._parts[1:]:
            part.setVisible(self.suffix in MAP_KINDS)
        if kind := MAP_KINDS.get(self.suffix):
            with QSignalBlocker(self.pixels):
                self.pixels.setMaximum(kind.usual_pixels)
                self.pixels.setValue(kind.usual_pixels)
        if not self._audience_chosen and self._for_players != (self.suffix == TABLETOP_SUFFIX):
            self.audience.show_choice(self.suffix == TABLETOP_SUFFIX)
            self.walls.setChecked(not self._for_players)
        self._refresh()

    def _choose_audience(self) -> None:
        self._audience_chosen = True
        self.walls.setChecked(not self._for_players)
        self._refresh()

    def _choose_level(self) -> None:
        self._level_id = self.levels.currentData()
        self._refresh()

    def _list_levels(self) -> None:
        """The players' list has only their levels, under their numbers."""
        dungeon = self._shown
        with QSignalBlocker(self.levels):
            self.levels.clear()
            for level in dungeon.levels:
                self.levels.addItem(dungeon.level_title(level.id), level.id)
            self.levels.setCurrentIndex(max(0, self.levels.findData(self._level_id)))

    def _warning(self) -> str:
        if not self._for_players:
            return _GIVEN_AWAY if self.suffix == TABLETOP_SUFFIX else ""
        # The advice names what is left off, which the players must not read.
        private = self._watched and any(self._known.seen.values())
        return "" if private or self.suffix == ROSTER_SUFFIX else self._known.advice()

    def _refresh(self) -> None:
        self._list_levels()
        dungeon, level = self._shown, self._shown.level(self.levels.currentData())
        self._who.setText(_AUDIENCES[self._for_players])
        self.warning.setText(self._warning())
        self.walls.setVisible(is_pictured(level))
        if self.suffix == ROSTER_SUFFIX:
            count = sum(level.count(Monster) for level in self._whole.levels)
            rows = f"{counted(count, 'row')}, each with a monster’s level, room and stats."
            self._say(rows if count else "No monsters have been placed.", bool(count))
        elif not self._whole.level(level.id).chunks:
            self._say("This level has nothing on it to show.", False)
        elif not level.chunks:
            self._say("The players know nothing of this level, so they have no map of it.", False)
        else:
            self.pixels.setMaximum(MAP_KINDS[self.suffix].most_pixels(level))
            drawn = level if self.walls.isChecked() else unwalled(level)
            self.preview.setPixmap(_thumbnail(drawn, Look.of(dungeon), self.devicePixelRatioF()))
            self.save.setEnabled(True)
        self._measure()

    def _say(self, words: str, ready: bool) -> None:
        self.preview.setText(words)
        self.save.setEnabled(ready)

    def _measure(self) -> None:
        self.measure.clear()
        if self.save.isEnabled() and self.suffix in MAP_KINDS:
            area, side = map_area(self._shown.level(self.levels.currentData())), self.pixels.value()
            pixels = f"{area.width * side:,} × {area.height * side:,} pixels"
            self.measure.setText(f"{area.width} × {area.height} squares, {pixels}")


def _thumbnail(level: Level, look: Look, ratio: float) -> QPixmap:
    area, side = map_area(level), round(_PREVIEW * ratio)
    pixels = max(1, 2 * side // max(area.width, area.height))
    image = render([level_scene(level, area, look, pixels)], area, pixels, look.theme.paper)
    image = image.scaled(
        side, side, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
    )
    image.setDevicePixelRatio(ratio)
    return QPixmap.fromImage(image)
