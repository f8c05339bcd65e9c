"""Generating a dungeon, with a map that follows every choice."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QCheckBox, QComboBox, QSpinBox, QWidget

from designer.analysis.simulate.workers import Workers
from designer.drawing.look import Look
from designer.generation.adventure import USUAL_ROOMS, Recipe, lay_out
from designer.generation.outline import MOST_LEVELS, MOST_ROOMS
from designer.model.dungeon import Dungeon
from designer.rulesets import rulebooks
from designer.ui.balance.lab import Job, Lab, Steps
from designer.ui.generating.base import StockingDialog, field
from designer.ui.generating.preview import Preview
from designer.ui.inn.parties import Parties
from designer.ui.widgets import ElidedLabel, Segmented, column, label, row, rule, surface

if TYPE_CHECKING:
    from designer.ui.window import Window

_PAUSE = 60
"""Milliseconds, so that a held arrow key does not lay out every dungeon that it passes."""


class GenerateDialog(StockingDialog):
    def __init__(self, parent: QWidget, lab: Lab, parties: Parties, game: str) -> None:
        super().__init__(parent, lab, parties, "Generate")
        self.setWindowTitle("Generate a dungeon")
        self.dungeon = Dungeon(rules=game)
        """As last laid out."""
        self.sketching = Job[Dungeon](lab, self._show, self._sketched)
        self._wanted = False
        self.game, self.level = QComboBox(), QComboBox()
        for rules in rulebooks():
            self.game.addItem(rules.name, rules.id)
        self.game.setCurrentIndex(self.game.findData(game))
        self.level.setAccessibleName("The level to preview")
        self.kind = Segmented([("Rooms and corridors", ""), ("Caves", "")])
        self.rooms = QSpinBox(minimum=1, maximum=MOST_ROOMS, value=USUAL_ROOMS)
        self.levels = QSpinBox(minimum=1, maximum=MOST_LEVELS)
        self.loops = _tick("Loops", "More than one way round")
        self.locks = _tick("Locks", "Each key is in a chest that can be reached first")
        self.secrets = _tick("Secrets", "Hidden rooms and short cuts")
        self.filled = _tick("Add monsters, traps and treasure", "Or place your own afterwards")
        self.preview, self.title = Preview(Look.of(self.dungeon)), ElidedLabel(tone="title")
        self.rumour = label(tone="muted", wrap=True)
        self._arrange()
        self._connect()
        self._change_game()
        self.show_odds()
        room = self.screen().availableGeometry()
        self.resize(min(1240, room.width() - 40), min(700, room.height() - 70))
        self.go.setFocus()

    @property
    def recipe(self) -> Recipe:
        return Recipe(
            self.seed.value(),
            self.game.currentData(),
            self.rooms.value(),
            self.levels.value(),
            caves=self.kind.buttons[1].isChecked(),
            theme=self.theme.currentData(),
            loops=self.loops.isChecked(),
            locks=self.locks.isChecked(),
            secrets=self.secrets.isChecked(),
        )

    def begin(self) -> None:
        self._wanted = self.sketching.running
        if self._wanted:
            return
        if self.filled.isChecked():
            self.stock(self.dungeon)
        else:
            self.accept()

    def _arrange(self) -> None:
        choices = column(
            field("Game", self.game),
            field("Kind", self.kind),
            row(field("Rooms in all", self.rooms), field("Levels", self.levels)),
            field("Theme", self.theme),
            row(self.loops, self.locks, self.secrets),
            field("Seed", self.seed, self.reroll),
            rule(),
            self.filled,
            column(field("Difficulty", self.bands), self.odds, gap=4),
            None,
            gap=12,
            margins=(16, 14, 16, 12),
        )
        side = surface("clear", choices)
        side.setFixedWidth(310)
        top = row(self.title, self.level)
        top.setStretch(0, 1)
        head = column(top, self.rumour, gap=2, margins=(16, 12, 16, 10))
        self.lay(side, rule(upright=True), column(head, self.preview, gap=0))

    def _connect(self) -> None:
        self.levels.valueChanged.connect(self.rooms.setMinimum)
        for spin in (self.seed, self.rooms, self.levels):
            spin.valueChanged.connect(self._sketch)
        for tick in (self.loops, self.locks, self.secrets):
            tick.toggled.connect(self._sketch)
        for part in (self.bands, self.odds, self.picker):
            self.filled.toggled.connect(part.setEnabled)
        self.kind.chosen.connect(self._sketch)
        self.theme.currentIndexChanged.connect(self._sketch)
        self.game.currentIndexChanged.connect(self._change_game)
        self.level.activated.connect(self._show_level)
        self.finished.connect(self.sketching.cancel)

    def _change_game(self) -> None:
        blank = Dungeon(rules=self.game.currentData())
        self.picker.chosen.follow(blank, afresh=True)
        self.picker.offer(blank, Look.of(blank))
        self._sketch()

    def _sketch(self) -> None:
        self.sketching.start(partial(_laid_out, self.recipe), _PAUSE)

    def _sketched(self, problem: str) -> None:
        self.say(problem, "danger")
        if self._wanted and not problem:
            self.begin()

    def _show(self, dungeon: Dungeon) -> None:
        self.dungeon, shown = dungeon, max(self.level.currentIndex(), 0)
        self.title.setText(dungeon.shown_title)
        self.rumour.setText(dungeon.introduction)
        self.level.clear()
        self.level.addItems([dungeon.level_title(level.id) for level in dungeon.levels])
        self.level.setCurrentIndex(min(shown, len(dungeon.levels) - 1))
        self.level.setVisible(len(dungeon.levels) > 1)
        self._show_level(self.level.currentIndex())

    def _show_level(self, index: int) -> None:
        self.preview.show_level(self.dungeon.levels[index], Look.of(self.dungeon))


def _tick(name: str, about: str) -> QCheckBox:
    tick = QCheckBox(name)
    tick.setChecked(True)
    tick.setToolTip(about)
    return tick


def _laid_out(recipe: Recipe, _: Workers) -> Steps[Dungeon]:
    yield lay_out(recipe)


def generate_dungeon(window: "Window", game: str = "") -> None:
    """For the game that is named, or else that of the open dungeon."""
    if not window.files.may_discard():
        return
    game = game or window.desk.dungeon.rules
    dialog = GenerateDialog(window, window.lab, window.party.parties, game)
    if dialog.exec():
        stocked = dialog.stocked
        window.files.take(stocked.dungeon if stocked else dialog.dungeon)
        report = stocked.report if stocked else "Tools ▸ Stock will fill it when you are ready."
        window.notice.say(f"Generated from seed {dialog.seed.value()}. {report}")
    dialog.deleteLater()
