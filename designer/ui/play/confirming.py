"""Asking before a choice that a slip of the hand should not make."""

from PySide6.QtWidgets import QWidget

from designer.engine.core.choices import Option
from designer.engine.explore.character_actions import ATTACK
from designer.ui.dialogs import messages
from designer.ui.play.live_game import LiveGame
from designer.ui.play.offers import is_final


def confirm_and_choose(parent: QWidget, live_game: LiveGame, option: Option) -> None:
    """Leaving, or attacking somebody at peace, is confirmed unless it is what is suggested."""
    choice, decision = option.choice, live_game.asking
    attacks = choice.verb == ATTACK.verb
    if decision and (attacks or is_final(choice)) and choice != decision.advice():
        why = "They are not fighting the party." if attacks else "The party could still go on."
        text = f"{why} If you change your mind, press Rewind."
        if messages.ask(parent, f"{option.label}?", text, "Yes", "No") != "Yes":
            return
    live_game.choose(choice)
