"""Play that the players must not notice, even as a pause or a question."""

from typing import Any

from designer.engine.core.choices import Choice, Decision
from designer.engine.core.log import Moved
from designer.engine.explore.event_actions import LINGER
from designer.engine.explore.turn import ExploreTurn
from designer.engine.record import Record
from designer.engine.witness import perceived, witnessed_line


def is_behind_the_screen(record: Record[Any]) -> bool:
    """Whether play waits for the choice of a monster that the party does not see."""
    decision = None if record.wanted else record.game.decision
    return bool(decision and not perceived(decision.table, decision.figure))


def march_on(record: Record[Any], choice: Choice, logged: int) -> None:
    """A march halts when a delayed event is due. If the party notices nothing, it goes on.

    `logged` is how long the log was when the march was chosen, with such an event pending.
    """
    while isinstance(turn := record.game.decision, ExploreTurn) and not record.wanted:
        table = turn.table
        since = range(logged, len(table.log))
        steps = [i for i in since if isinstance(table.log[i], Moved)]
        noticed = any(witnessed_line(table, i) for i in since if i not in steps)
        if noticed or not (steps and turn.allows(choice) and turn.path(choice)):
            return
        logged = len(table.log)
        record.choose(choice)


def advice_for_party(decision: Decision[Any]) -> Choice:
    """The tactics wait only in a dungeon that has delayed events, so they must not say so."""
    advice = decision.advice()
    if advice.verb != LINGER.verb:
        return advice
    table = decision.table.copy()
    table.known.tries[advice[:2]] = len(table.story.happened) + 1
    return ExploreTurn(table).advice()
