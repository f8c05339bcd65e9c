"""Play that the players must not notice, even as a pause or a question."""

from collections.abc import Callable, Iterator
from typing import Any

from designer.engine.core.action import Turn
from designer.engine.core.choices import Choice, Decision, Option, Question
from designer.engine.core.figure import Figure
from designer.engine.core.log import Moved
from designer.engine.explore.event_actions import LINGER
from designer.engine.explore.turn import ExploreTurn
from designer.engine.fight.turn import MOVE, STAY
from designer.engine.record import Record
from designer.engine.unnumbered import unnumbered
from designer.engine.witness import (
    is_secret_fight,
    knows_of_fight,
    may_offer,
    perceived,
    witnessed_line,
)

_LONGEST_SECRET = 100
"""Turns. If a monster can keep a fight going for longer unseen, the heroes must be let act."""


def is_behind_the_screen(record: Record[Any]) -> bool:
    """Whether play waits for the choice of a monster that the party does not see."""
    decision = None if record.wanted else record.game.decision
    return bool(decision and not perceived(decision.table, decision.figure))


def play_in_secret(record: Record[Any], by_hand: Callable[[Figure], bool]) -> None:
    """In the players' own view, on to the next thing that they could be asked without a hint.

    The tactics play unseen monsters. In a secret fight the app rolls, nothing is spent on
    initiative, and the heroes who are run by hand stand still.
    """
    last_turn = record.game.table.clock.turn + _LONGEST_SECRET
    while (decision := record.game.decision) and must_be_secret(record):
        if is_behind_the_screen(record):
            record.step()
        elif decision.table.clock.turn > last_turn:
            return
        elif not record.wanted:
            stands = by_hand(decision.figure) and decision.allows(STAY)
            record.choose(STAY if stands else decision.advice())
        elif not _roll_unnoticed(record):
            return


def must_be_secret(record: Record[Any]) -> bool:
    """Whether the players would learn something just from being asked what play waits for."""
    decision, table = record.game.decision, record.game.table
    if is_behind_the_screen(record):
        return True
    if record.wanted or (isinstance(decision, Question) and decision.for_initiative):
        return is_secret_fight(table)
    # Any other question is about something that they see.
    return isinstance(decision, Turn) and (is_secret_fight(table) or _is_after_the_end(decision))


def _is_after_the_end(turn: Decision[Any]) -> bool:
    """An idle go after the last known foe has gone. Some games give one only if another is left."""
    table = turn.table
    if not table.in_fight or table.delve.rules.book.lone or knows_of_fight(table):
        return False
    over = not any(monster.met for monster in table.monsters)
    return over and turn.allows(STAY) and turn.advice().verb in (STAY.verb, MOVE)


def _roll_unnoticed(record: Record[Any]) -> bool:
    """False if the party would notice the roll, such as one to dodge. It is then theirs to make."""
    assert record.wanted
    made, rolling, logged = len(record.settled()), record.rolling, len(record.game.table.log)
    record.give(*[None] * record.wanted.count)
    table = record.game.table
    lines = (witnessed_line(table, index) for index in range(logged, len(table.log)))
    if noticed := any(line and line.roll for line in lines):
        record.roll_again(made, rolling)
    return not noticed


def options_for_party(decision: Decision[Any]) -> Iterator[Option]:
    table = decision.table
    for option in decision.options():
        if may_offer(table, decision.figure, option):
            if odds := option.odds:
                details = tuple(unnumbered(table, detail) for detail in odds.details)
                odds = odds._replace(of=unnumbered(table, odds.of), details=details)
            yield option._replace(label=unnumbered(table, option.label), odds=odds)


def march_on(
    record: Record[Any], choice: Choice, logged: int, by_hand: Callable[[Figure], bool]
) -> None:
    """A march halts for a delayed event, or a fight. If the party notices nothing, it goes on.

    `logged` is how long the log was when the march was chosen.
    """
    while isinstance(turn := record.game.decision, ExploreTurn) and not record.wanted:
        table = turn.table
        since = range(logged, len(table.log))
        moves = ((i, entry) for i in since if isinstance(entry := table.log[i], Moved))
        steps = [i for i, move in moves if not table.figures[move.figure].is_monster]
        noticed = any(witnessed_line(table, i) for i in since if i not in steps)
        if noticed or not (steps and turn.allows(choice) and turn.path(choice)):
            return
        logged = len(table.log)
        record.choose(choice)
        if record.for_players:
            play_in_secret(record, by_hand)


def advice_for_party(decision: Decision[Any]) -> Choice:
    """The tactics wait only in a dungeon that has delayed events, so they must not say so."""
    advice = decision.advice()
    if advice.verb != LINGER.verb:
        return advice
    table = decision.table.copy()
    table.known.tries[advice[:2]] = len(table.story.happened) + 1
    return ExploreTurn(table).advice()
