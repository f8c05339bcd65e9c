"""Arranging the party in the window: the menu for scouting, and a click on a hero's card."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QMenu, QWidget

from designer.engine.core.choices import Option
from designer.engine.core.figure import Figure
from designer.engine.explore.scouting import LEAD, MOVE_UP, SCOUT, TAKE_OVER, UNLIT, WAIT_HERE
from designer.engine.explore.turn import ExploreTurn
from designer.engine.fight.whose_go import GIVE_GO, why_not_now
from designer.ui.play.live_game import LiveGame
from designer.ui.play.offers import caption_of
from designer.ui.play.panels.prompt import Answer
from designer.ui.widgets import as_caption

_SUBMENUS = {
    (SCOUT, UNLIT): "Go without the light",
    (WAIT_HERE, 0): "Leave somebody here",
    (LEAD, 0): "Change the leader",
    (MOVE_UP, 0): "Change the order",
}


def _options(live_game: LiveGame) -> list[Option]:
    return list(live_game.asking.card_options()) if live_game.asking else []


def _add(menu: QMenu, live_game: LiveGame, option: Option) -> None:
    menu.addAction(as_caption(caption_of(option)), partial(live_game.choose, option.choice))


def scouting_answers(parent: QWidget, live_game: LiveGame) -> list[Answer]:
    """The button for the bar, between fights."""
    if not (isinstance(live_game.asking, ExploreTurn) and _options(live_game)):
        return []
    return [Answer("Scout…", lambda: scouting_menu(parent, live_game).popup(QCursor.pos()))]


def scouting_menu(parent: QWidget, live_game: LiveGame) -> QMenu:
    menu, options = QMenu(parent), _options(live_game)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for option in options:
        if (option.choice.verb, option.choice.amount) not in _SUBMENUS:
            _add(menu, live_game, option)
    menu.addSeparator()
    for kind, title in _SUBMENUS.items():
        if some := [o for o in options if (o.choice.verb, o.choice.amount) == kind]:
            submenu = menu.addMenu(title)
            for option in some:
                _add(submenu, live_game, option)
    return menu


def offer_for_figure(menu: QMenu, live_game: LiveGame, figure: Figure) -> None:
    """The top of the menu of a card or a token."""
    for option in _options(live_game):
        if option.choice.target == figure.id:
            _add(menu, live_game, option)
    menu.addSeparator()


def click_card(live_game: LiveGame, figure: Figure) -> None:
    """Give the figure the go if it can have it. In a fight, say why a hero cannot."""
    decision = live_game.asking
    if not decision or figure is decision.figure:
        return
    for choice, *_ in _options(live_game):
        if choice.target == figure.id and choice.verb in (GIVE_GO, TAKE_OVER):
            live_game.choose(choice)
            return
    if decision.table.in_fight and not figure.is_monster:
        live_game.refused.emit(why_not_now(decision, figure))
