"""Tactics of movement that suit most games. Each gives a legal choice, and changes nothing."""

from collections.abc import Callable
from math import dist

from designer.engine.bearing import liftable
from designer.engine.decisions import Choice
from designer.engine.entrance import exits
from designer.engine.fray.go import GIVE_UP, LEAVE, LIFT, MOVE, RETREAT, STAY, SWAP, Go
from designer.engine.fray.steering import beside, close_with, go, narrow, travel
from designer.engine.table import AnyTable, F
from designer.engine.tiles import distance, square_at
from designer.engine.trouble import PATIENCE


def stalemate(table: AnyTable) -> str:
    """A reason to retreat that holds for any party."""
    stuck = table.turn - table.progressed >= PATIENCE
    return f"The fight has gone nowhere for {PATIENCE} turns" if stuck else ""


def withdrawal(move: Go[F], outmatched: bool) -> Choice | None:
    """A hero's part in giving up, calling a retreat or running for it. `None` to fight on."""
    table, hero = move.table, move.figure
    if table.turn - table.progressed >= 2 * PATIENCE:
        return GIVE_UP
    if not table.retreating:
        return RETREAT if (outmatched or stalemate(table)) and not hero.follower else None
    if hero.tile in exits(table):
        return LEAVE
    for friend in table.friends_beside(hero) if move.allowance else ():
        if liftable(table, hero, friend):
            return Choice(LIFT, friend.id)
    way = travel(move, exits(table), heedless=True)
    return None if way == STAY else way


def advance(move: Go[F], foes: list[F]) -> Choice:
    """Close with the nearest of these. A monster with none goes to where it last saw a hero."""
    table, figure = move.table, move.figure
    if any(foe in foes for foe in table.foes_beside(figure)):
        return STAY
    if foes:
        stale = table.turn - table.stirred >= 2
        return close_with(move, [foe.tiles for foe in foes], bool(figure.side) or stale)
    if not figure.side:
        return _into_the_dark(move)
    if not figure.quarry:
        return STAY
    reach = move.reach
    spot = reach.ground.patch.body[figure.quarry,]
    tile = reach.toward(spot) or reach.nearest_to(spot) or reach.straight_at(figure.quarry)
    return go(move, tile)


def _into_the_dark(move: Go[F]) -> Choice:
    """Something that is after the party, and stays beyond its light, can be heard."""
    table = move.table
    if table.turn - table.progressed < 2:
        return STAY
    view = table.view(move.figure.tile)
    heard = [m.tiles for m in table.monsters if m.quarry and not m.hidden and m.tile in view]
    return close_with(move, heard, False) if heard else STAY


def reaches(move: Go[F], foes: list[F]) -> Choice | None:
    """A move that ends beside one of these, if it can be made at once."""
    tile = move.reach.toward(beside(move.reach, [foe.tiles for foe in foes]), move.allowance)
    return go(move, tile) if tile else None


def make_way(move: Go[F], foes: list[F]) -> Choice:
    """Edge round a foe and out of a doorway, so that the friends behind can get at it too."""
    table, figure = move.table, move.figure
    if len(table.board.links[figure.tile]) == 8 or not move.allowance:
        return STAY
    behind = (tile for tile in table.board.ring(figure.tiles, table.gates) if narrow(table, tile))
    queue = (table.occupant[tile] for tile in behind if tile in table.occupant)
    if not any(other.side == figure.side and not table.foes_beside(other) for other in queue):
        return STAY
    roomy = [
        tile
        for foe in foes
        for tile in table.board.ring(foe.tiles, table.gates)
        if tile != figure.tile and not narrow(table, tile)
    ]
    return go(move, move.reach.toward(move.reach.ground.patch.mask(roomy), move.allowance))


def push_past(
    move: Go[F], foes: list[F], yields: Callable[[F], bool], into_line: bool = False
) -> Choice | None:
    """Change places with a friend who is nearer the foe, if that friend would sooner not be.

    With `into_line`, one who is as far off but more squarely in front of it counts as nearer.
    """
    table, figure = move.table, move.figure

    def gap(one: F) -> tuple[int, float]:
        steps = min((distance(one.tile, foe.tile) for foe in foes), default=0)
        flight = (dist(square_at(one.tile), square_at(foe.tile)) for foe in foes if into_line)
        return steps, min(flight, default=0)

    for friend in filter(move.can_swap_with, table.friends_beside(figure)):
        if yields(friend) and gap(friend) < gap(figure):
            return Choice(SWAP, friend.id)
    return None


def back_off(move: Go[F], foes: list[F]) -> Choice:
    """As far from these as it can get. It stays if no step would take it further."""
    figure = move.figure

    def gap(tile: int) -> int:
        return min((distance(tile, foe.tile) for foe in foes), default=0)

    safe = move.reach.nearby(0, 60)
    best = max((figure.tile, *safe), key=gap)
    return STAY if best == figure.tile else Choice(MOVE, best)
