"""Giving the go to another hero in a fight, in a game that lets a side choose its order."""

from collections.abc import Iterable
from typing import Any

from designer.engine.core.action import CardAction, Turn
from designer.engine.core.choices import Choice, Decision, Option
from designer.engine.core.figure import F, Figure

GIVE_GO = "give-go"


class GiveGo(CardAction[Any]):
    """For a turn with a method `yet_to_go`. Whoever asked it must then call `put_first`."""

    verb = GIVE_GO

    def targets(self, turn: Any) -> list[int]:
        others: Iterable[Figure] = turn.yet_to_go()
        return [other.id for other in others]

    def option(self, turn: Turn, choice: Choice) -> Option:
        return Option(choice, f"{turn.table.figures[choice.target].name} goes now")

    def do(self, turn: Turn, choice: Choice) -> None:
        """The turn just ends, to be asked again."""


def put_first(queue: list[F], giver: F, choice: Choice) -> None:
    """The chosen figure goes next, and then the one that gave way."""
    chosen = next(figure for figure in queue if figure.id == choice.target)
    queue.remove(chosen)
    queue[:0] = chosen, giver


def why_not_now(decision: Decision, hero: Figure) -> str:
    """Why a hero cannot be given the go."""
    actor = decision.figure
    if not hero.tiles or hero.helpless or hero.asleep:
        return f"{hero.name} cannot act now."
    if not isinstance(decision, Turn):
        return "This question must be answered first."
    rule = decision.table.delve.rules.timing.turn_order
    if actor.is_monster:
        return f"{hero.name} must wait, as it is the monsters’ go."
    if GIVE_GO not in decision.actions:
        return f"It is {actor.name}’s go. {rule}"
    if any(option.choice.verb == GIVE_GO for option in decision.card_options()):
        return f"{hero.name} has had a go in this phase, or has nothing to do in it."
    return f"{actor.name} must finish this go first."
