"""The party's cards, and the monsters in sight."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QPoint, QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from designer.content.themes import Theme
from designer.engine.core.figure import MONSTERS, Figure
from designer.engine.core.state import Table
from designer.engine.game import Game
from designer.text import tallied
from designer.ui.play.figure_status import absence_of
from designer.ui.play.live_game import LiveGame
from designer.ui.play.map.map_view import MapView
from designer.ui.play.panels.cards import ROW, FigureCard
from designer.ui.widgets import button, column, heading, label, row, scrolling, surface

_MOST_LISTED = 40
_AT_PEACE = {"parley": "Holds back", "escort": "Follows"}
_FRAME, _FOES_HEADING = 76, 34
"""The heights of the panel's own headings and buttons."""
_GAP = 4


class PartyPanel(QWidget):
    picked = Signal(int)
    """The id of the figure whose card was clicked."""
    menu_wanted = Signal(int, QPoint)

    def __init__(self, live_game: LiveGame, start_over: Callable[[], None]) -> None:
        super().__init__()
        self._live_game = live_game
        self.cards: dict[int, FigureCard] = {}
        self.gold, self._sighted = label(tone="muted"), heading("In sight")
        self._heroes, self._monsters = column(gap=_GAP), column(gap=_GAP)
        self._opened = 0
        """The id of the figure whose card was last clicked."""
        self._more = label(tone="small")
        self.keys = label(tone="small", wrap=True)
        self.keys.setContentsMargins(16, 0, 16, 0)
        inside = surface("clear", column(self._heroes, None, gap=0, margins=(12, 0, 12, 0)))
        foes = column(self._monsters, self._more, None, gap=0, margins=(12, 0, 12, 0))
        self._foes = scrolling(surface("clear", foes))
        self._sighted.setContentsMargins(16, 2, 16, 0)
        self.home = button("Go home…", tone="link")
        self.home.setToolTip("End the evening. The party can come back to the dungeon as it is")
        self.home.setFixedHeight(18)
        top = row(heading("Party"), self.gold, None, self.home, margins=(16, 12, 12, 0))
        self.start_over = button("Start over", start_over, tone="link")
        self.odds = button("Odds from here", tone="link")
        self.odds.setToolTip("Play the rest of this game many times over, and see how it ends")
        foot = row(self.start_over, None, self.odds, margins=(13, 0, 13, 8))
        self._area = scrolling(inside)
        layout = column(top, self.keys, self._area, self._sighted, self._foes, foot)
        layout.setStretchFactor(self._area, 1)
        self.setLayout(layout)

    def show_game(self, game: Game[Any], map_view: MapView, theme: Theme) -> None:
        table, actor = game.table, self._live_game.actor
        astir = (m for m in table.monsters if m.in_sight or m.last_saw_hero_at or m is actor)
        at_peace = (one for one in table.bystanders if one.in_sight)
        sighted = [one for one in (*astir, *at_peace) if map_view.shows(one) and table.heroes]
        ours = (f for f in table.figures.values() if not f.is_monster and not f.dismissed)
        party = [figure for figure in ours if not (figure.summoned and figure.fallen)]
        shown = {figure.id: figure for figure in (*party, *sighted[:_MOST_LISTED])}
        for figure_id, old in list(self.cards.items()):
            here = shown.get(figure_id) is old.figure and old.for_party == map_view.for_party
            if not here or (old.side, old.peace, old.entry) != (
                old.figure.side,
                old.figure.peace,
                table.spawn(figure_id).entry,
            ):
                self._drop(figure_id)
        self.keys.setText(f"Carrying: {', '.join(tallied(table.keys))}")
        self.keys.setVisible(bool(table.keys))
        for figure in shown.values():
            if figure.id not in self.cards:
                card = self.cards[figure.id] = FigureCard(table, figure, theme, map_view.for_party)
                card.clicked.connect(self._open)
                card.clicked.connect(self.picked)
                card.menu_wanted.connect(self.menu_wanted)
                card.hand.clicked.connect(partial(self._hand_over, figure))
                self._home(card).addWidget(card)
            status = _status(table, figure, figure is actor)
            rule = "" if map_view.for_party else table.spawn(figure.id).special_rule
            self.cards[figure.id].special_rule = rule
            self.cards[figure.id].show_hand(self._live_game.by_hand(figure))
            secret = bool(figure.is_monster) and map_view.for_party
            state = map_view.cards[figure.id]
            self.cards[figure.id].show_state(state, status, figure is actor, secret)
        self.odds.setEnabled(not game.outcome)
        self.gold.setText(f"{table.gold:,} gold")
        title = (
            "In sight" if all(monster.in_sight for monster in sighted) else "Monsters on the move"
        )
        self._sighted.setText(f"{title} · {len(sighted):,}" if len(sighted) > 2 else title)
        self._sighted.setVisible(bool(sighted))
        self._foes.setVisible(bool(sighted))
        self._fold()
        self._more.setText(f"and {len(sighted) - _MOST_LISTED:,} more")
        self._more.setVisible(len(sighted) > _MOST_LISTED)

    def reveal(self, figure: Figure) -> None:
        if figure.id in self.cards:
            area = self._foes if figure.is_monster else self._area
            card = self.cards[figure.id]
            # Only once the cards have been laid out at their new heights.
            QTimer.singleShot(0, card, partial(area.ensureWidgetVisible, card, 0, 8))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fold()

    def _open(self, figure_id: int) -> None:
        self._opened = figure_id
        self._fold()
        self.reveal(self.cards[figure_id].figure)

    def _fold(self) -> None:
        """Every wound stays in view. The acting card and the one last clicked are always whole,
        and so are as many other heroes as there is room for."""
        heroes = [card for card in self.cards.values() if card.side != MONSTERS]
        foes = [card for card in self.cards.values() if card.side == MONSTERS]
        whole = {c for c in self.cards.values() if c.active or c.figure.id == self._opened}

        heights = {c: (c.height_if(False), c.height_if(True)) for c in self.cards.values()}

        def height(cards: list[FigureCard]) -> int:
            return sum(heights[card][card not in whole] + _GAP for card in cards)

        keys = self.keys.heightForWidth(self.width()) + 8 if not self.keys.isHidden() else 0
        room = self.height() - _FRAME - keys - _FOES_HEADING * bool(foes)
        least = max([2 * (ROW + _GAP), *(height([card]) for card in foes)])
        for_foes = min(height(foes), max(least, room - height(heroes)))
        for card in heroes:
            if height(heroes) + heights[card][False] - heights[card][True] <= room - for_foes:
                whole.add(card)
        for card in self.cards.values():
            card.fold(card not in whole)
        self._foes.setFixedHeight(min(for_foes, max(room // 2, room - height(heroes))) + 2)

    def _hand_over(self, figure: Figure, *_: object) -> None:
        self._live_game.run_figure(figure, not self._live_game.by_hand(figure))

    def _home(self, card: FigureCard) -> QBoxLayout:
        return self._monsters if card.side == MONSTERS else self._heroes

    def _drop(self, figure_id: int) -> None:
        card = self.cards.pop(figure_id)
        self._home(card).removeWidget(card)
        card.hide()
        card.deleteLater()


def _status(table: Table, figure: Figure, acting: bool) -> str:
    if figure.peace:
        return _AT_PEACE.get(figure.peace, figure.peace.capitalize())
    if absence := absence_of(table, figure):
        return absence
    if acting:
        alone = table.apart and not table.present[1:]
        scouting = "Sneaking" if figure.hidden else "Scouting"
        return "To act" if table.in_fight else scouting if alone else "Leading"
    if figure.id in table.apart and not (table.in_fight or figure.helpless):
        return "Waiting"
    if figure.id in table.carried.values():
        return "Carrying"
    if figure.helpless:
        return "Helpless"
    reordered = table.marching_order and not table.in_fight
    return f"No. {table.heroes.index(figure) + 1}" if reordered and figure in table.heroes else ""
