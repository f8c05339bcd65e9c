"""Fight tactics that suit most games. Each gives a legal choice, and changes nothing."""

from collections.abc import Callable
from math import dist

from designer.engine.board.grid import distance, square_at
from designer.engine.core.action import Turn
from designer.engine.core.choices import Choice
from designer.engine.core.clock import PATIENCE
from designer.engine.core.figure import F
from designer.engine.core.simple_actions import spots_beside
from designer.engine.core.state import Table
from designer.engine.fight.turn import (
    GIVE_UP,
    LEAVE,
    LIFT,
    MOVE,
    RETREAT,
    STAY,
    SWAP,
    FightTurn,
    known_foes,
)
from designer.engine.rules.figures import exits, liftable
from designer.engine.tactics.steering import beside, close_with, move_to, narrow, travel


def stalemate(table: Table) -> str:
    """The reason to retreat from a fight in which no monster is being harmed, if it is one."""
    stuck = table.clock.since_harm >= PATIENCE
    return f"The fight has gone nowhere for {PATIENCE} turns" if stuck else ""


def withdrawal(turn: FightTurn[F], outmatched: bool) -> Choice | None:
    """A hero's part in giving up, calling a retreat or running for it. `None` to fight on."""
    table, hero = turn.table, turn.figure
    if table.clock.since_harm >= 2 * PATIENCE:
        return GIVE_UP
    if not table.retreating:
        return RETREAT if (outmatched or stalemate(table)) and not hero.follower else None
    if hero.tile in exits(table):
        return LEAVE
    for friend in table.friends_beside(hero) if turn.allowance else ():
        if liftable(table, hero, friend):
            return Choice(LIFT, friend.id)
    way = travel(turn, exits(table), over_traps=True)
    return None if way == STAY else way


def advance(turn: FightTurn[F], foes: list[F]) -> Choice:
    """Close with the nearest of these. A monster with none goes to where it last saw a hero."""
    table, figure = turn.table, turn.figure
    if any(foe in foes for foe in table.foes_beside(figure)):
        return STAY
    if foes:
        stale = table.clock.since_activity >= 2
        return close_with(turn, [foe.tiles for foe in foes], bool(figure.is_monster) or stale)
    if not figure.is_monster:
        return _into_the_dark(turn)
    if not figure.last_saw_hero_at:
        return STAY
    reach = turn.reach
    spot = reach.ground.window.body[figure.last_saw_hero_at,]
    tile = (
        reach.toward(spot) or reach.nearest_to(spot) or reach.straight_at(figure.last_saw_hero_at)
    )
    return move_to(turn, tile)


def _into_the_dark(turn: FightTurn[F]) -> Choice:
    """Something that is after the party, and stays beyond its light, can be heard."""
    table = turn.table
    if table.clock.since_harm < 1:
        return STAY
    view = table.view(turn.figure.tile)
    heard = [
        m.tiles for m in table.monsters if m.last_saw_hero_at and not m.hidden and m.tile in view
    ]
    return close_with(turn, heard, False) if heard else STAY


def reaches(turn: FightTurn[F], foes: list[F]) -> Choice | None:
    """A move that ends beside one of these, if it can be made at once."""
    tile = turn.reach.toward(beside(turn.reach, [foe.tiles for foe in foes]), turn.allowance)
    return move_to(turn, tile) if tile else None


def make_way(turn: FightTurn[F], foes: list[F]) -> Choice:
    """Edge round a foe and out of a doorway, so that the friends behind can get at it too."""
    table, figure = turn.table, turn.figure
    if len(table.board.links[figure.tile]) == 8 or not turn.allowance:
        return STAY
    behind = (tile for tile in spots_beside(table, figure) if narrow(table, tile))
    queue = (table.occupant[tile] for tile in behind if tile in table.occupant)
    if not any(other.side == figure.side and not table.foes_beside(other) for other in queue):
        return STAY
    roomy = [
        tile
        for foe in foes
        for tile in table.board.ring(foe.tiles, table.door_states)
        if tile != figure.tile and not narrow(table, tile)
    ]
    return move_to(turn, turn.reach.toward(turn.reach.ground.window.mask(roomy), turn.allowance))


def push_past(
    turn: FightTurn[F], foes: list[F], yields: Callable[[F], bool], into_line: bool = False
) -> Choice | None:
    """Change places with a friend who is nearer the foe, if that friend would sooner not be.

    With `into_line`, one who is as far off but more squarely in front of it counts as nearer.
    """
    table, figure = turn.table, turn.figure

    def gap(one: F) -> tuple[int, float]:
        steps = min((distance(one.tile, foe.tile) for foe in foes), default=0)
        flight = (dist(square_at(one.tile), square_at(foe.tile)) for foe in foes if into_line)
        return steps, min(flight, default=0)

    for friend in filter(turn.can_swap_with, table.friends_beside(figure)):
        if yields(friend) and gap(friend) < gap(figure):
            return Choice(SWAP, friend.id)
    return None


def back_off(turn: FightTurn[F], foes: list[F]) -> Choice:
    """As far from these as it can get. It stays if no step would take it further."""
    figure = turn.figure

    def gap(tile: int) -> int:
        return min((distance(tile, foe.tile) for foe in foes), default=0)

    safe = turn.reach.nearby(0, 60)
    best = max((figure.tile, *safe), key=gap)
    return STAY if best == figure.tile else Choice(MOVE, best)


def second_best(turn: Turn[F], best: Choice) -> Choice:
    """The same action on another foe, or another safe square from which to strike."""
    table, figure = turn.table, turn.figure
    foes = [foe for foe in known_foes(table, figure) if not (foe.asleep or foe.down)]
    others: list[Choice] = []
    if best.verb == MOVE and isinstance(turn, FightTurn):
        if met := [foe for foe in foes if best.target in spots_beside(table, foe)]:
            for tile in turn.reach.nearby(0, 60):
                beside = [foe for foe in foes if tile in spots_beside(table, foe)]
                if 0 < len(beside) <= len(met) and distance(tile, best.target) == 1:
                    others.append(Choice(MOVE, tile))
    elif any(foe.id == best.target for foe in foes):
        others = [best._replace(target=foe.id) for foe in foes if foe.id != best.target]
    others = list(filter(turn.allows, others))
    return others[table.tie_break % len(others)] if others else best
