"""Choosing what to export, of which level, for whom and how large."""

from functools import cached_property
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QSpinBox, QWidget

from designer.content.saving import write_atomically
from designer.drawing.backdrop import is_pictured, unwalled
from designer.drawing.level_scene import level_scene, map_area
from designer.drawing.look import Look
from designer.drawing.qt_painter import render
from designer.formats.exporters.exporting import (
    FOUNDRY_SUFFIX,
    MAP_KINDS,
    ROSTER_SUFFIX,
    TABLETOP_SUFFIX,
)
from designer.formats.exporters.foundry.picture import pictured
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
    ".jpg": ("Picture (JPEG)", "Opens anywhere. Smaller than a PNG if the map has a backdrop."),
    ".webp": ("Picture (WebP)", "The smallest picture file. Some older programs cannot open it."),
    ".svg": ("Drawing (SVG)", "Stays sharp at any size, and opens in drawing programs."),
    FOUNDRY_SUFFIX: (
        "Foundry scene (JSON)",
        "Two files: a picture, and its walls, doors, lights and monsters.",
    ),
    TABLETOP_SUFFIX: (
        "Virtual tabletop (dd2vtt)",
        "The picture with its walls and doors, for MapTool, Roll20 and their like.",
    ),
    ROSTER_SUFFIX: ("Monster roster (CSV)", "A row for each monster, for a spreadsheet."),
}
_AUDIENCES = (
    "Everything shows: monsters, traps and secret doors.",
    "No monsters or traps. Secret doors are walls, with rock behind them.",
)
_FOUNDRY_AUDIENCES = (
    "The one to play on. Foundry hides its monsters, traps and secret doors until you show them.",
    "A bare map to give away: no monsters, traps, locks or secret rooms.",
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
        self._area = map_area(dungeon.level(level_id))
        self._audience_chosen = self._watched = players
        self.kinds, self.levels = QComboBox(), QComboBox()
        for suffix, (caption, _) in _KINDS.items():
            self.kinds.addItem(caption, suffix)
        self.audience = Segmented([("The Overfiend", ""), ("The players", "")])
        self.audience.show_choice(players)
        self.walls = QCheckBox("Draw walls and doors over the picture")
        self._usual_walls = not players
        self.walls.setChecked(not players)
        self.grid = QCheckBox("Draw the grid")
        self.grid.setChecked(dungeon.grid)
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
        self.grid.clicked.connect(self._refresh)
        self.pixels.valueChanged.connect(self._measure)
        self._choose_kind()

    def _lay_out(self) -> None:
        choices = column(label("Export", "title"), 4, gap=6)
        self._parts = []
        for name, field, *notes in (
            ("As", self.kinds, self._about),
            ("Level", self.levels),
            ("For", self.audience, self._who, self.walls),
            ("Pixels a square", self.pixels, self.measure, self.grid),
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

    def write(self, path: Path) -> None:
        if self.suffix == ROSTER_SUFFIX:
            write_atomically(path, roster_csv(self._whole))
            return
        choices = self.levels.currentData(), self.pixels.value(), self.walls.isChecked()
        MAP_KINDS[self.suffix].write(path, self._shown, *choices, self._for_players)

    @property
    def _for_players(self) -> bool:
        return self.audience.buttons[1].isChecked()

    @cached_property
    def _known(self) -> PlayersMap:
        return exported_map(self._whole)

    @property
    def _shown(self) -> Dungeon:
        dungeon = self._known.dungeon if self._for_players else self._whole
        return dungeon.but(grid=self.grid.isChecked())

    @property
    def _for_foundry(self) -> bool:
        return self.suffix == FOUNDRY_SUFFIX

    def _choose_kind(self) -> None:
        self._about.setText(_KINDS[self.suffix][1])
        for part in self._parts[1:]:
            part.setVisible(self.suffix in MAP_KINDS)
        if kind := MAP_KINDS.get(self.suffix):
            with QSignalBlocker(self.pixels):
                self.pixels.setRange(kind.fewest_pixels, kind.usual_pixels)
                self.pixels.setValue(kind.usual_pixels)
        if not self._audience_chosen and self._for_players != (self.suffix == TABLETOP_SUFFIX):
            self.audience.show_choice(self.suffix == TABLETOP_SUFFIX)
        self._suggest_walls()
        self._refresh()

    def _suggest_walls(self) -> None:
        """A picture that the players will see has walls enough of its own."""
        if (usual := not (self._for_players or self._for_foundry)) != self._usual_walls:
            self._usual_walls = usual
            self.walls.setChecked(usual)

    def _choose_audience(self) -> None:
        self._audience_chosen = True
        self._suggest_walls()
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
        if self._for_foundry and level.chunks:
            level = pictured(dungeon, level.id)
        audiences = _FOUNDRY_AUDIENCES if self._for_foundry else _AUDIENCES
        self._who.setText(audiences[self._for_players])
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
            kind, self._area = MAP_KINDS[self.suffix], map_area(level)
            self.pixels.setMaximum(max(kind.fewest_pixels, kind.most_pixels(level)))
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
            area, side = self._area, self.pixels.value()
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
