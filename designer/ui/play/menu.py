"""The Play menu."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMenu

if TYPE_CHECKING:
    from designer.ui.window import Window


def fill_play_menu(window: "Window", menu: QMenu, add: Callable[..., object]) -> None:
    play, sitting = window.play, window.play.sitting

    def is_open() -> bool:
        return window.mode != "welcome"

    def seated() -> bool:
        return window.mode == "play" and play.game is not None

    def playable() -> bool:
        return seated() and bool(play.game and play.game.decision and not sitting.wanted)

    add("&Step one action", sitting.step, "Ctrl+Right", when=playable)
    add("Play this &phase", sitting.play_phase, "Ctrl+Shift+Right", when=playable)
    add("Play this &turn", sitting.play_turn, "Ctrl+T", when=playable)
    add("Play this &fight", sitting.play_fight, "Ctrl+Shift+T", when=playable)
    add("Play to the &end", sitting.play_out, when=playable)
    add("&Watch, or stop", play.transport.watch_or_stop, "F5", when=playable)
    menu.addSeparator()
    add("&Rewind", sitting.take_back, "Ctrl+Left", when=lambda: seated() and sitting.may_take_back)
    add("&Undo the rewind", sitting.undo_rewind, when=lambda: seated() and sitting.may_undo_rewind)
    add("Type in the next &dice…", play.overruling.load_dice, when=playable)
    add("Odds fro&m here", play.odds.ask, "F6", when=playable)
    add("Start &over", play.host.start_over, when=seated)
    menu.addSeparator()
    add("Resume a rece&nt game…", window.papers.choose_recent_game)
    add("Parties and the &inn…", window.visit_inn, when=is_open)
    add("&House rules…", window.edit_house_rules, when=lambda: is_open() and not window.resumed)
