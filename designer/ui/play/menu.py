"""The Play menu."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMenu

from designer.ui.listings import listing

if TYPE_CHECKING:
    from designer.ui.window import Window


def fill_play_menu(window: "Window", menu: QMenu, add_to: Callable[..., object]) -> None:
    play, live_game, add = window.play, window.play.live_game, partial(add_to, menu)

    def is_open() -> bool:
        return window.mode != "welcome"

    def seated() -> bool:
        return window.mode == "play" and play.game is not None

    def playable() -> bool:
        return seated() and bool(play.game and play.game.decision and not live_game.wanted)

    def may_test_again() -> bool:
        return is_open() and not window.for_players and bool(window.design.retest.room)

    screen = play.players_screen
    add("P&layers’ screen", screen.toggle, "F9", ticked=lambda: screen.is_open)
    add("P&arties and the inn…", window.visit_inn, when=is_open)
    add("&House rules…", window.edit_house_rules, when=lambda: is_open() and not window.resumed)
    menu.addSeparator()
    hand_over = partial(add_to, menu.addMenu("Let the &computer play"), when=playable)
    hand_over("&One action", live_game.step, "Ctrl+Right")
    hand_over("This &phase", live_game.play_phase, "Ctrl+Shift+Right")
    hand_over("This &turn", live_game.play_turn, "Ctrl+T")
    hand_over("This &fight", live_game.play_fight, "Ctrl+Shift+T")
    hand_over("To the &end", live_game.play_out)
    hand_over("&Watch, or stop", play.playback.watch_or_stop, "F5")
    add(
        "&Rewind",
        live_game.take_back,
        "Ctrl+Left",
        when=lambda: seated() and live_game.may_take_back,
    )
    add(
        "&Undo the rewind",
        live_game.undo_rewind,
        when=lambda: seated() and live_game.may_undo_rewind,
    )
    general, rulings = play.rulings.general, menu.addMenu("Rul&ings")

    def add_list(title: str, fill: Callable[[QMenu], None], when: Callable[[], bool]) -> None:
        listed = listing(rulings, title, lambda inner: fill(inner) if when() else None)
        rulings.aboutToShow.connect(lambda: listed.setEnabled(when()))

    add_list("&Give", general.list_gifts, playable)
    add_list("&Take away", general.list_takings, playable)
    add_list("Set off an &event", general.list_events, lambda: playable() and general.has_events)
    add_to(rulings, "&Roll any dice…", general.roll, "Ctrl+Shift+D", when=playable)
    add_to(rulings, "&Write in the log…", general.write_line, when=playable)
    add_to(rulings, "Type in the next &dice…", general.load_dice, when=playable)
    changes = play.design_changes
    add_to(
        rulings,
        "Bring the design’s &changes into this game",
        changes.take,
        when=lambda: seated() and changes.possible,
    )
    add("Odds fro&m here", play.ask_odds, "F6", when=playable)
    menu.addSeparator()
    add("Start &over", play.lifecycle.start_over, when=seated)
    add("Test the encounter a&gain", window.test_again, "F7", when=may_test_again)
    add("Resume a rece&nt game…", window.save_and_resume.choose_recent_game)
    add("&Save the log…", window.save_and_resume.save_log, when=seated)
