"""A round between fights: the party chooses one thing to do, marches there and does it."""

from designer.engine.core.choices import AGAIN, Play
from designer.engine.core.clock import EXPLORING
from designer.engine.core.figure import F
from designer.engine.core.log import begin
from designer.engine.core.state import Table
from designer.engine.explore.actions import ABANDON, Leave
from designer.engine.explore.character_actions import ATTACK, TAKE_OFFER, TALK
from designer.engine.explore.groups import end_split, form_up
from designer.engine.explore.march import march
from designer.engine.explore.sneaking import risk_being_heard, start_sneaking
from designer.engine.explore.turn import CALL_UP, GO_BACK, MARCH, ExploreTurn
from designer.engine.rules.characters.parley import trespass
from designer.engine.rules.characters.sides import provoke
from designer.engine.rules.goal import turn_back
from designer.model.limits import MAX_SQUARES

_CIVIL = (
    MARCH,
    *(each.verb for each in (Leave, ABANDON, TALK, TAKE_OFFER, ATTACK, GO_BACK, CALL_UP)),
)
"""Anything else that is done on the ground of one who parleys is an answer: no."""


def explore_round(table: Table[F]) -> Play[None]:
    clock, rules = table.clock, table.delve.rules
    if clock.phase != EXPLORING:
        begin(table, EXPLORING)
    form_up(table)
    if table.apart:
        start_sneaking(table)
    turn: ExploreTurn[F] = ExploreTurn(table)
    choice = yield turn
    if choice is AGAIN:
        return
    action = turn.actions.get(choice.verb)
    if action and action.on_card:
        yield from turn.do(choice)
        return
    attempt = choice.verb, choice.target
    table.known.tries[attempt] = table.known.tries.get(attempt, 0) + 1
    # Even an action that takes no steps takes time, so that every game comes to an end.
    clock.paces += 1
    path = turn.path(choice)
    if table.apart and choice.verb == Leave.verb:
        table.say(turn.figure, "calls the others to the way out")
        end_split(table)
    if choice.verb in (Leave.verb, ABANDON.verb) and not table.retreating:
        why, table.driven_off, table.feared = rules.tactics.reason_to_leave(turn)
        if choice.verb == Leave.verb:
            turn_back(table, why)
    elif not action:
        table.retreating = False
    began, start = clock.turn, turn.figure.tile
    steps = _steps_before_a_timer(table) if table.story.timers else len(path)
    affront = trespass(table, path[:steps], choice.verb not in _CIVIL) if table.bystanders else None
    steps = affront[0] if affront else steps
    arrived = yield from march(table, path[:steps])
    if affront and arrived:
        provoke(table, affront[1])
        arrived = False
    if steps < len(path):
        arrived = False
        table.known.tries[attempt] -= 1
    if action and arrived and action.allows(turn, choice):
        yield from turn.do(choice)
    if turn.figure.id in table.sneaking:
        yield from risk_being_heard(table, turn.figure, start, path[:steps])
    clock.spend(seconds=(clock.turn - began) * rules.timing.turn_seconds)


def _steps_before_a_timer(table: Table[F]) -> int:
    """A march halts when a delayed event is due, so that it happens on time."""
    turns = min(table.story.timers)[0] - table.clock.turn
    per_turn = table.delve.rules.timing.paces_per_turn
    return max(turns * per_turn - table.clock.paces, 1) if per_turn else MAX_SQUARES
