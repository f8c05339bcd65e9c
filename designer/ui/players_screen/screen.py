"""Keeps the players' screen in step with the game, and does what the Overfiend asks of it."""

from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from designer.engine.core.choices import Question
from designer.engine.core.figure import Figure
from designer.engine.core.state import Table
from designer.engine.fight.turn import ROLL_TO_MOVE
from designer.engine.record import Record
from designer.engine.witness import (
    is_secret_fight,
    knows_of_fight,
    perceived,
    witnessed_line,
)
from designer.model.grid import Square
from designer.rulebook.dice import DieWanted
from designer.ui.play.lifecycle import Lifecycle
from designer.ui.play.live_game import LiveGame
from designer.ui.play.secrecy import is_behind_the_screen
from designer.ui.players_screen.displays import Placement
from designer.ui.players_screen.finale import ending_slide
from designer.ui.players_screen.news import news_of
from designer.ui.players_screen.slides import Slide, TitleCard
from designer.ui.players_screen.window import PlayersWindow
from designer.ui.settings import Setting

FLAT = Setting("players_flat", bool, False)
TOKENS = Setting("players_tokens", bool, True)
INCHES = Setting("players_inches", dict[str, int], {})
"""The real pixels to an inch, by the name of each display that has been measured."""
ZOOM = Setting("players_zoom", float, 1.0)
ZOOMS = {"Close": 1.35, "Usual": 1.0, "Far": 0.65, "All that has been seen": 0.0}
LEAST_INCH, MOST_INCH = 12, 400

_BLACK, _TITLE = Slide(), TitleCard()


class PlayersScreen(QObject):
    changed = Signal()
    switched = Signal()
    """It has opened, or closed."""

    def __init__(self, parent: QWidget, live_game: LiveGame, lifecycle: Lifecycle) -> None:
        super().__init__(parent)
        self._parent, self._live_game, self._lifecycle = parent, live_game, lifecycle
        self.window: PlayersWindow | None = None
        self.placement: Placement | None = None
        self.frozen = self.black = False
        self.slide: Slide | None = None
        """What the Overfiend is showing in place of the map."""
        self._slide_since: object = None
        """How play stood when it was put up."""
        self._over_all: Slide | None = None
        self._ending: Slide | None = None
        self._shown: Record[Any] | None = None
        self._waiting_from: int | None = None
        """The length of the log when something began to happen behind the screen."""
        live_game.changed.connect(self.follow)

    @property
    def is_open(self) -> bool:
        return self.window is not None

    @property
    def table(self) -> Table | None:
        """The game that is on. A tested encounter or a watched run is none."""
        game = self._live_game.game
        return game.table if game and not self._lifecycle.is_test else None

    @property
    def display_name(self) -> str:
        return self.window.screen().name() if self.window else ""

    @property
    def inch(self) -> int:
        """0 unless the display lies flat, and has been measured."""
        inch = INCHES.get().get(self.display_name, 0) if FLAT.get() else 0
        return inch if LEAST_INCH <= inch <= MOST_INCH else 0

    def toggle(self) -> None:
        (self.close if self.window else self._open)()

    def close(self) -> None:
        if self.window:
            self.window.close()

    def freeze(self, frozen: bool) -> None:
        self.frozen = frozen
        self.follow()

    def black_out(self, black: bool) -> None:
        self.black = black
        self._cover()

    def show_slide(self, slide: Slide | None) -> None:
        self.slide, self.black = slide, self.black and not slide
        self._slide_since = self._standing()
        self._cover()

    def show_over_all(self, slide: Slide | None) -> None:
        """For a moment, whatever else is showing."""
        self._over_all = slide
        self._cover()

    def point_at(self, level_index: int, square: Square) -> bool:
        """False if the screen is not on that level."""
        if not (
            self.window and self._shown and level_index == self.window.map.map_view.level_index
        ):
            return False
        self.window.map.point_at(square)
        self.show_slide(None)
        return True

    def rest(self) -> None:
        """Back to the title card, until there is a game to follow."""
        self._shown = self._ending = self.slide = self._waiting_from = None
        self.frozen = False
        if self.window:
            self.window.map.forget()
        self._cover()

    def apply_settings(self) -> None:
        if self.window:
            zoom = ZOOM.get()
            self.window.map.tokens = TOKENS.get() or not self.inch
            self.window.set_squares(self.inch, zoom if zoom in ZOOMS.values() else 1)
        self.changed.emit()

    def follow(self) -> None:
        record, table = self._live_game.record, self.table
        if not self.window:
            return
        if not (record and table):
            if self._shown:
                self.rest()
        elif not (self.frozen or self._waits(record)):
            self._show(self.window, record)
        self._cover()

    def _waits(self, record: Record[Any]) -> bool:
        """Nothing on the screen changes for a turn that the party knows nothing of."""
        table, shown = record.game.table, self.window and self.window.map.map_view.table
        going_on = record is self._shown and shown and shown.known.seen <= table.known.seen
        if not (going_on and is_behind_the_screen(record)):
            self._waiting_from = None
            return False
        if self._waiting_from is None:
            self._waiting_from = len(table.log)
        return not any(witnessed_line(table, i) for i in range(self._waiting_from, len(table.log)))

    def _show(self, window: PlayersWindow, record: Record[Any]) -> None:
        if record is not self._shown:
            window.map.forget()
            self._shown, self.slide = record, None if self._shown else self.slide
        elif self._standing() != self._slide_since:
            self.slide = None
        self._slide_since = self._standing()
        table, outcome = record.game.table.copy(), record.game.outcome
        actor, wanted = _whose_turn(record, table)
        wanted = None if self._live_game.running else wanted
        window.map.show_game(table, actor, self._lifecycle.look, self._live_game.pace)
        window.tell(
            news_of(table, actor, wanted, self._live_game.typed.faces, _doing(record, wanted))
        )
        self._ending = ending_slide(table, outcome) if outcome else None

    def _standing(self) -> object:
        """What is being shown gives way to the map once a hero moves or rolls, or the game ends."""
        game, wanted = self._live_game.game, self._live_game.wanted
        if game is None:
            return None
        places = [hero.tile for hero in game.table.heroes]
        return places, wanted if wanted and wanted.figure < 0 else None, game.outcome is None

    def _cover(self) -> None:
        if self.window:
            whole = self._over_all or (_BLACK if self.black else None)
            slide = whole or self.slide or (self._ending if self._shown else _TITLE)
            self.window.show_slide(slide, bool(self._shown and slide and slide.with_party))
        self.changed.emit()

    def _open(self) -> None:
        self.window = window = PlayersWindow()
        window.setWindowIcon(self._parent.window().windowIcon())
        self.placement = placement = Placement(window, self._parent.window())
        window.closed.connect(self._closed)
        window.escaped.connect(placement.leave_full_screen)
        placement.moved.connect(self.apply_settings)
        self._live_game.has_audience = True
        placement.place()
        window.windowHandle().screenChanged.connect(self.apply_settings)
        self.follow()

    def _closed(self) -> None:
        if self.window:
            self.window.deleteLater()
        self.window = self.placement = None
        self.black = self._live_game.has_audience = False
        self.rest()
        self.switched.emit()


def _doing(record: Record[Any], wanted: DieWanted | None) -> str:
    """One who rolls, or who answers a question such as whether to parry, may only be defending."""
    if wanted and record.wanted:
        return " rolls"
    return " chooses" if isinstance(record.game.decision, Question) and not wanted else "’s turn"


def _whose_turn(record: Record[Any], table: Table) -> tuple[Figure | None, DieWanted | None]:
    """And the die that is to be rolled. In a fight that nobody knows of, the leader still leads."""
    decision, wanted = record.game.decision, record.wanted
    if decision is None:
        return None, None
    roller = table.figures.get(wanted.figure) if wanted else None
    if roller and not perceived(table, roller):
        roller = None
    if table.in_fight and not knows_of_fight(table):
        # The round in which the last foe fell may still call for dice.
        ending = not is_secret_fight(table)
        return next(iter(table.heroes), None), wanted if roller and ending else None
    actor = roller or table.figures.get(decision.figure.id)
    if not (wanted or decision.figure.is_monster) and decision.allows(ROLL_TO_MOVE):
        return actor, DieWanted(6, decision.figure.name, "if you move", decision.figure.id)
    return actor if actor and perceived(table, actor) else None, wanted if roller else None
