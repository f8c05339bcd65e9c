"""Asking before a choice that a slip of the hand should not make."""

from PySide6.QtWidgets import QWidget

from designer.engine.core.choices import Choice, Decision, Option
from designer.engine.explore.character_actions import ATTACK
from designer.engine.rules.goal_states import open_goals
from designer.ui.dialogs import messages
from designer.ui.play.live_game import LiveGame
from designer.ui.play.offers import is_final


def confirm_and_choose(parent: QWidget, live_game: LiveGame, option: Option) -> None:
    decision = live_game.asking
    if decision and (why := _why_ask(decision, option.choice)):
        text = f"{why} If you change your mind, press Rewind."
        if messages.ask(parent, f"{option.label}?", text, "Yes", "No") != "Yes":
            return
    live_game.choose(option.choice)


def _why_ask(decision: Decision, choice: Choice) -> str:
    """Leaving before the goal is met is confirmed even when it is suggested."""
    if choice.verb == ATTACK.verb:
        return "" if choice == decision.advice() else "They are not fighting the party."
    if not is_final(choice):
        return ""
    if choice != decision.advice():
        return "The party could still go on."
    unfinished = any(not goal.optional for goal in open_goals(decision.table))
    return "The party has not met its goal yet." if unfinished else ""
