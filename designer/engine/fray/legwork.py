"""Carrying out the choices of a go that are the same in every game."""

from designer.engine.bearing import lift
from designer.engine.decisions import Choice, Play
from designer.engine.deeds import flee, give_up
from designer.engine.entrance import leave
from designer.engine.fray.go import (
    LEAVE,
    LIFT,
    MOVE,
    OPEN,
    RETREAT,
    STAIRS,
    SWAP,
    UNLOCK,
    Go,
    known_foes,
)
from designer.engine.locks import use_key
from designer.engine.looking import look_about, spotter_among
from designer.engine.table import F, Table
from designer.engine.tiles import NOWHERE, Tile
from designer.engine.trouble import watch
from designer.engine.walking import (
    arrive,
    change_places,
    leap,
    open_door,
    spring,
    stride,
    swing,
    walk,
)


def carry_out(go: Go[F], choice: Choice, why_retreat: str = "") -> Play[int]:
    """Any choice whose verb is in `FOOTWORK`. Gives the squares of movement that it took.

    Afterwards the figure may be down or gone, and the party may have given up.
    """
    table, figure, (verb, target, _) = go.table, go.figure, choice
    spent = 0
    if verb == MOVE:
        spent = yield from tread(table, figure, go.reach.path(target))
    elif verb == SWAP:
        yield from _swap(table, figure, table.figures[target])
        spent = 1
    elif verb == LIFT:
        lift(table, figure, table.figures[target])
        spent = 1
    elif verb == OPEN and figure.side:
        swing(table, figure, table.board.doors[target])
    elif verb == OPEN:
        door = table.board.doors[target]
        yield from open_door(table, figure, door, spotter_among(table, [figure]))
    elif verb == UNLOCK:
        use_key(table, figure, target)
    elif choice == RETREAT:
        flee(table, why_retreat)
    else:
        depart(table, figure, choice)
        spent = go.allowance
    watch(table)
    return spent


def depart(table: Table[F], hero: F, choice: Choice) -> None:
    """By the stairs, by the way out, or by giving up."""
    if choice == STAIRS:
        arrive(table, hero, table.board.stairway_at[hero.tile].leads_to)
    elif choice == LEAVE:
        leave(table, [hero])
    else:
        give_up(table)


def tread(table: Table[F], figure: F, path: list[Tile], manner: str = "moves") -> Play[int]:
    """Gives the steps used up, which are at least one, so that every move comes to an end."""
    if figure.side:
        stride(table, figure, path, manner)
        return len(path)
    return max((yield from walk(table, figure, path, manner)), 1)


def land(table: Table[F], figure: F, tile: Tile, manner: str = "") -> Play[None]:
    """Put a figure where it did not walk to. A hero looks about, and may set off a trap."""
    leap(table, figure, tile, manner, figure.unseen)
    yield from _alight(table, figure)


def lose_track(table: Table[F], monster: F, start: Tile) -> None:
    """After its go: one that got nowhere, and sees nobody, gives up the chase."""
    if monster.tiles and monster.tile == start and not known_foes(table, monster):
        monster.quarry = NOWHERE


def _swap(table: Table[F], figure: F, friend: F) -> Play[None]:
    change_places(table, figure, friend, figure.unseen or friend.unseen)
    for mover in (figure, friend):
        yield from _alight(table, mover)


def _alight(table: Table[F], figure: F) -> Play[None]:
    if figure.side or not figure.tiles:
        return
    look_about(table, figure)
    trap = table.board.trap_at.get(figure.tile)
    if trap and not (trap.pit or figure.aloft) and trap.id not in table.disarmed:
        yield from spring(table, trap, figure)
