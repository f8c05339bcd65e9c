"""Keeping a party together as it closes with a crowd."""

from collections.abc import Callable, Sequence
from itertools import takewhile

from designer.engine.board.grid import Tile, distance
from designer.engine.core.choices import Choice
from designer.engine.core.figure import F
from designer.engine.core.state import Table
from designer.engine.fight.turn import MOVE, STAY, FightTurn
from designer.engine.tactics.steering import narrow

_CROWD = 3
"""So many foes are too many to take on alone."""
_LEAD = 3
"""The most squares by which a hero gets ahead of its nearest friend."""


def supported(
    turn: FightTurn[F], path: Sequence[Tile], foes: list[F], shoots: Callable[[F], bool]
) -> Sequence[Tile]:
    """As much of a path as a hero can take without meeting a crowd alone.

    It holds the way into a room, and keeps near its friends, until the fight stands still.
    """
    table, hero = turn.table, turn.figure
    if hero.is_monster or not foes or table.clock.since_harm > 2:
        return path
    if _holds_the_door(table, foes, shoots):
        path = list(takewhile(lambda tile: not _among(table, tile, foes), path))
    if len(foes) < _CROWD:
        return path
    friends = [f.tile for f in table.heroes if f is not hero and not (f.helpless or f.asleep)]

    def lead(tile: Tile) -> int:
        return min((distance(tile, friend) for friend in friends), default=0)

    most = max(_LEAD, lead(hero.tile))
    while path and lead(path[-1]) > most:
        path = path[:-1]
    return path


def _holds_the_door(table: Table[F], foes: list[F], shoots: Callable[[F], bool]) -> bool:
    """Whether to let the foes come out: there are many or may be, and no friend is among them."""
    if any(foe.asleep or shoots(foe) for foe in foes):
        return False
    if any(_among(table, hero.tile, foes) for hero in table.heroes):
        return False
    if len(foes) >= _CROWD:
        return True
    rooms = (area for foe in foes if (area := table.board.areas[foe.tile]).room)
    unseen = any(not room.tiles <= table.known.seen for room in rooms)
    return unseen and table.players.temper != "reckless"


def _among(table: Table[F], tile: Tile, foes: list[F]) -> bool:
    """Whether a tile is on the open floor of a room with foes. Its doorway is not."""
    area = table.board.areas[tile]
    return bool(area.room) and not narrow(table, tile) and any(f.tile in area.tiles for f in foes)


def in_formation(
    turn: FightTurn[F], choice: Choice, foes: list[F], shoots: Callable[[F], bool]
) -> Choice:
    """The same choice, but a move is cut short where it is no longer `supported`."""
    if choice.verb != MOVE or turn.figure.is_monster:
        return choice
    path = supported(turn, turn.reach.path(choice.target), foes, shoots)
    return Choice(MOVE, path[-1]) if path else STAY
