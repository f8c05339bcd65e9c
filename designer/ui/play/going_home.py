"""Ending an evening before the adventure is over."""

from PySide6.QtWidgets import QWidget

from designer.engine.explore.actions import Leave
from designer.ui.dialogs import messages
from designer.ui.play.live_game import LiveGame

_HOW = (
    "The party walks to the way out, unless something stops it. Then press Keep this result, and "
    "another evening it can go back to the dungeon as it left it."
)
_NOT_NOW = (
    "It can leave between fights, if it knows a way out. To stop right here, save the game from "
    "the File menu, and resume it another evening."
)


def go_home(parent: QWidget, live_game: LiveGame) -> None:
    live_game.stop()
    options = live_game.asking.options() if live_game.asking else ()
    leave = next((option.choice for option in options if option.choice.verb == Leave.verb), None)
    if leave is None:
        messages.tell(parent, "The party cannot go home yet", _NOT_NOW)
    elif messages.ask(parent, "Go home for tonight?", _HOW, "Stay", "Go home") == "Go home":
        live_game.choose(leave)
        return
    live_game.play_on()
