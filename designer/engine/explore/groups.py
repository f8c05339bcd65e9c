"""The marching order, and who is with the leader while the party is split."""

from collections.abc import Collection
from itertools import islice

from designer.engine.board.grid import Tile
from designer.engine.core.clock import EXPLORING
from designer.engine.core.figure import HEROES, F, Figure
from designer.engine.core.state import Table
from designer.engine.core.words import Span
from designer.engine.explore.sneaking import stop_sneaking
from designer.engine.rules.awareness import update_sight
from designer.engine.rules.perception import look_about
from designer.engine.rules.routes import Routes
from designer.model.limits import MAX_PARTY
from designer.text import listed

_NEAR = 3
"""Friends stand together if they are no more than so many steps apart."""
_NEAR_AFTER_A_FIGHT = 12


def can_lead(figure: Figure) -> bool:
    return not (figure.follower or figure.helpless or figure.peace)


def form_up(table: Table[F]) -> None:
    """Put the party in marching order, with those who wait at the back."""
    heroes, order = table.heroes, table.marching_order
    if table.delve.chosen:
        heroes.sort(key=lambda hero: abs(hero.id) if hero.id < 0 else hero.id + MAX_PARTY)
    else:
        heroes.sort(key=table.delve.rules.tactics.marching_order)
        table.players.reorder(heroes)
    if order:
        heroes.sort(key=lambda hero: order.index(hero.id) if hero.id in order else len(order))
    if table.apart:
        heroes.sort(key=lambda hero: hero.id in table.apart)
    if heroes[0].follower or heroes[0].helpless:
        leader = next(filter(can_lead, heroes))
        heroes.sort(key=lambda hero: hero is not leader)


def everybody(table: Table[F]) -> list[F]:
    """The heroes' side on the board, and those whom it escorts."""
    return [*table.heroes, *(one for one in table.bystanders if one.peace == "escort")]


def going_ones(table: Table[F]) -> list[F]:
    return [one for one in everybody(table) if one.id not in table.apart]


def waiting_ones(table: Table[F]) -> list[F]:
    return [one for one in everybody(table) if one.id in table.apart]


def names_of(figures: Collection[Figure]) -> Span:
    return Span(listed(one.name for one in figures), HEROES)


def _around(table: Table, tile: Tile, steps: int) -> frozenset[Tile]:
    return frozenset[Tile]().union(*islice(Routes(table, tile).bold.layers(), steps + 1))


def standing_with(
    table: Table[F], first: Collection[F], among: Collection[F], steps: int = _NEAR
) -> list[F]:
    """These figures, and any among the others who stand near one of them, and so on."""
    around = {one.id: _around(table, one.tile, steps) for one in (*first, *among)}
    group = list(first)
    # The list grows under the loop. The way must be open both ways, as a pit's is not.
    for one in group:
        near = (o for o in among if o.tile in around[one.id] and one.tile in around[o.id])
        group += [other for other in near if other not in group]
    return group


def set_group(table: Table[F], group: Collection[F]) -> None:
    """These go on together, and all the others wait. The light stays with whoever has it."""
    bearer = table.light_bearer
    table.apart = {one.id for one in everybody(table) if one not in group}
    table.light_left_with = bearer.id if bearer and bearer.id in table.apart else 0
    form_up(table)
    if len(group) > 1 or not table.apart:
        stop_sneaking(table, group)


def end_split(table: Table[F]) -> None:
    """Everybody follows the leader again, from wherever they are."""
    table.apart, table.light_left_with = set(), 0
    stop_sneaking(table, table.figures.values())


def look_again(table: Table[F]) -> None:
    """After the light or the heroes have changed places."""
    for hero in list(table.heroes):
        look_about(table, hero)
    update_sight(table)


def rejoin(table: Table[F], comers: Collection[F]) -> None:
    """Some of those who wait go with the leader again."""
    leader = table.heroes[0]
    set_group(table, [o for o in everybody(table) if o.id not in table.apart or o in comers])
    if table.apart:
        table.say(names_of(comers), "is" if len(comers) == 1 else "are", "back with", leader)
    else:
        table.say("The party is together again")


def update_groups(table: Table[F]) -> None:
    """Between rounds: a fight joins up those whom it brings together, and somebody must lead."""
    going, waiting = going_ones(table), waiting_ones(table)
    if table.light_left_with not in [one.id for one in waiting if not one.peace]:
        table.light_left_with = 0
    table.apart = {one.id for one in waiting}
    if table.in_fight or not waiting:
        stop_sneaking(table, table.figures.values())
    elif len(going) > 1:
        stop_sneaking(table, going)
    if not waiting:
        return
    if not any(map(can_lead, going)):
        leader = next(filter(can_lead, waiting))
        set_group(table, standing_with(table, [leader], everybody(table)))
        return
    if table.in_fight:
        near = standing_with(table, going, waiting)
    elif table.clock.phase != EXPLORING:
        near = standing_with(table, going, waiting, _NEAR_AFTER_A_FIGHT)
    else:
        near = standing_with(table, going, [one for one in waiting if one.helpless])
    if comers := near[len(going) :]:
        rejoin(table, comers)
