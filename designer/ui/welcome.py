"""The page shown when no dungeon is open."""

from functools import cache, partial
from pathlib import Path

from PySide6.QtCore import QSize, QTimer, Signal
from PySide6.QtGui import QPaintEvent, QPixmap, QShowEvent
from PySide6.QtWidgets import QComboBox, QFrame, QGridLayout, QToolButton

from designer.drawing.level_scene import level_scene, map_area
from designer.drawing.look import Look
from designer.drawing.qt_painter import blank_image, paint, start_painting
from designer.rulesets import rulebook, rulebooks
from designer.ui.files import Files, recent_files, sample, samples
from designer.ui.play.autosave import kept_games
from designer.ui.style import restyle, set_icon
from designer.ui.widgets import (
    ElidedLabel,
    as_tooltip,
    button,
    clear,
    column,
    heading,
    label,
    row,
    scrolling,
    surface,
)

_THUMBNAIL = QSize(208, 140)
_ABREAST = 4
_SOLO = "Playing alone? Surprise me makes an adventure, and starts it without showing the map."


class SampleCard(QToolButton):
    def __init__(self, path: Path) -> None:
        super().__init__()
        dungeon, self._path, self.picture = sample(path), path, label()
        self.picture.setFixedSize(_THUMBNAIL)
        title = ElidedLabel(dungeon.shown_title, "strong")
        game = ElidedLabel(rulebook(dungeon.rules).name, "small")
        parts = column(self.picture, 6, title, game, gap=1, margins=(9, 9, 9, 8))
        self.setLayout(parts)
        self.setFixedSize(_THUMBNAIL + QSize(18, 60))
        self.setProperty("tone", "card")
        self.setAccessibleName(f"Open the sample {dungeon.shown_title}")

    def draw(self) -> None:
        self.picture.setPixmap(_preview(self._path))


class Welcome(QFrame):
    generating_wanted = Signal(str)
    """For this game."""
    surprise_wanted = Signal(str)
    page_wanted = Signal(str)
    """Of the manual."""
    games_wanted = Signal()
    """The list of recent games."""

    def __init__(self, files: Files) -> None:
        super().__init__()
        self.setProperty("surface", "window")
        self._files = files
        self._samples, self._recent = QGridLayout(), column(gap=4)
        self._samples.setSpacing(12)
        # The pictures follow one by one, so that the window does not wait for them.
        self._undrawn: list[SampleCard] = []
        self._drawing = QTimer(self, singleShot=True, interval=10)
        self._drawing.timeout.connect(self._draw_next)
        self.game = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.game.setAccessibleName("The game of a new dungeon")
        self.new = button("New dungeon", self._new, "mdi6.plus", "primary")
        self.surprise = button("Surprise me…", self._surprise, "mdi6.gift-outline")
        self.surprise.setToolTip("Play a new adventure without seeing its map")
        self._solo = label(tone="accent")
        self.game.currentIndexChanged.connect(self._suit_game)
        learn = partial(self.page_wanted.emit, "tutorial.md")
        self.tutorial = button("Tutorial", learn, "mdi6.school-outline", "link")
        start = row(
            self.new,
            label("for", "muted"),
            self.game,
            16,
            button("Generate an adventure…", self._generate, "mdi6.dice-multiple-outline"),
            self.surprise,
            button("Open…", files.choose_and_open, "mdi6.folder-open-outline"),
            16,
            self.tutorial,
            button("Manual", partial(self.page_wanted.emit, ""), "mdi6.book-open-outline", "link"),
            None,
        )
        page = column(
            label("Overfiend", "display"),
            label(
                "Draw a dungeon, fill it with monsters, try it out, and print it for game night.",
                "muted",
            ),
            12,
            start,
            self._solo,
            label(
                "Or drop a file here: a dungeon, a sketch, a picture to trace, or a map from "
                "Dungeon Scrawl, One Page Dungeon, donjon or Dungeondraft.",
                "small",
            ),
            20,
            row(
                column(heading("Samples"), self._samples, None),
                30,
                column(heading("Recent"), self._recent, None),
            ),
        )
        middle = column(None, row(None, page, None), None, margins=(32, 16, 32, 24))
        self.setLayout(column(scrolling(surface("clear", middle))))

    def showEvent(self, event: QShowEvent) -> None:
        clear(self._samples)
        clear(self._recent)
        for rules in () if self.game.count() else rulebooks():
            self.game.addItem(rules.name, rules.id)
        self._undrawn = []
        for index, path in enumerate(samples()):
            self._undrawn.append(card := SampleCard(path))
            card.clicked.connect(partial(self._open, path))
            self._samples.addWidget(card, *divmod(index, _ABREAST))
        for path in recent_files()[:6]:
            link = button(path.stem[:40], partial(self._open, path), tone="link")
            link.setToolTip(as_tooltip(str(path)))
            folder = ElidedLabel(f" {path.parent}", "small")
            folder.setFixedWidth(280)
            self._recent.addLayout(column(row(link, None), folder, gap=0))
        if not recent_files():
            self._recent.addWidget(label("Dungeons that you open or save will be here.", "small"))
        if kept_games():
            games = button("Resume a recent game…", self.games_wanted.emit, "mdi6.play-outline")
            self._recent.addLayout(row(games, None, margins=(0, 10, 0, 0)))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        self._drawing.start()

    def _draw_next(self) -> None:
        if self._undrawn and self.isVisible():
            self._undrawn.pop(0).draw()
            self._drawing.start()

    def _new(self) -> None:
        self._files.new(self.game.currentData() or "")

    def _generate(self) -> None:
        self.generating_wanted.emit(self.game.currentData() or "")

    def _surprise(self) -> None:
        self.surprise_wanted.emit(self.game.currentData() or "")

    def _suit_game(self) -> None:
        """A game for one player has nobody else to draw its dungeons."""
        lone = bool(rulebook(self.game.currentData()).lone)
        self._solo.setText(_SOLO)
        self._solo.setVisible(lone)
        for each, sign, first in (
            (self.new, "plus", not lone),
            (self.surprise, "gift-outline", lone),
        ):
            restyle(each, tone="primary" * first)
            set_icon(each, f"mdi6.{sign}", "on_accent" if first else "muted")

    def _open(self, path: Path) -> None:
        self._files.open(path)


@cache
def _preview(path: Path) -> QPixmap:
    dungeon = sample(path)
    level, look = dungeon.levels[0], Look.of(dungeon)
    area, image = (
        map_area(level),
        blank_image(2 * _THUMBNAIL.width(), 2 * _THUMBNAIL.height(), look.theme.paper),
    )
    pixels = min(image.width() / area.width, image.height() / area.height)
    corner = (
        area.centre[0] - image.width() / pixels / 2,
        area.centre[1] - image.height() / pixels / 2,
    )
    painter = start_painting(image, corner, pixels)
    paint(painter, [level_scene(level, area, look, pixels)])
    painter.end()
    image.setDevicePixelRatio(2)
    return QPixmap.fromImage(image)
