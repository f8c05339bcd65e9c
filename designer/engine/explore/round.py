"""A round between fights: the party chooses one thing to do, marches there and does it."""

from designer.engine.core.choices import AGAIN, Play
from designer.engine.core.clock import EXPLORING
from designer.engine.core.figure import F
from designer.engine.core.log import begin
from designer.engine.core.state import Table
from designer.engine.explore.actions import ABANDON, Leave
from designer.engine.explore.character_actions import ATTACK, TAKE_OFFER, TALK
from designer.engine.explore.march import march
from designer.engine.explore.turn import MARCH, ExploreTurn
from designer.engine.rules.characters.parley import trespass
from designer.engine.rules.characters.sides import provoke
from designer.engine.rules.goal import turn_back
from designer.model.limits import MAX_PARTY, MAX_SQUARES

_CIVIL = (MARCH, Leave.verb, ABANDON.verb, TALK.verb, TAKE_OFFER.verb, ATTACK.verb)
"""Anything else that is done on the ground of one who parleys is an answer: no."""


def explore_round(table: Table[F]) -> Play[None]:
    clock, rules = table.clock, table.delve.rules
    if clock.phase != EXPLORING:
        begin(table, EXPLORING)
    form_up(table)
    turn: ExploreTurn[F] = ExploreTurn(table)
    choice = yield turn
    if choice is AGAIN:
        return
    attempt = choice.verb, choice.target
    table.known.tries[attempt] = table.known.tries.get(attempt, 0) + 1
    # Even an action that takes no steps takes time, so that every game comes to an end.
    clock.paces += 1
    path, action = turn.path(choice), turn.actions.get(choice.verb)
    if choice.verb in (Leave.verb, ABANDON.verb) and not table.retreating:
        why, table.driven_off, table.feared = rules.tactics.reason_to_leave(turn)
        if choice.verb == Leave.verb:
            turn_back(table, why)
    elif not action:
        table.retreating = False
    began = clock.turn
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
    clock.spend(seconds=(clock.turn - began) * rules.timing.turn_seconds)


def _steps_before_a_timer(table: Table[F]) -> int:
    """A march halts when a delayed event is due, so that it happens on time."""
    turns = min(table.story.timers)[0] - table.clock.turn
    per_turn = table.delve.rules.timing.paces_per_turn
    return max(turns * per_turn - table.clock.paces, 1) if per_turn else MAX_SQUARES


def form_up(table: Table[F]) -> None:
    """Put the party in marching order. Neither a follower nor the helpless can lead."""
    if table.delve.chosen:
        table.heroes.sort(key=lambda hero: abs(hero.id) if hero.id < 0 else hero.id + MAX_PARTY)
    else:
        table.heroes.sort(key=table.delve.rules.tactics.marching_order)
        table.players.reorder(table.heroes)
    if table.heroes[0].follower or table.heroes[0].helpless:
        leader = next(hero for hero in table.heroes if not (hero.follower or hero.helpless))
        table.heroes.sort(key=lambda hero: hero is not leader)
