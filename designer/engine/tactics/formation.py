"""Keeping a party together as it closes with a crowd."""

from collections.abc import Sequence

from designer.engine.board.grid import Tile, distance
from designer.engine.core.choices import Choice
from designer.engine.core.figure import F
from designer.engine.fight.turn import MOVE, STAY, FightTurn

_CROWD = 3
"""So many foes are too many to take on alone."""
_LEAD = 3
"""The most squares by which a hero gets ahead of its nearest friend."""


def supported(turn: FightTurn[F], path: Sequence[Tile], foes: list[F]) -> Sequence[Tile]:
    """As much of a path as a hero can take without leaving its friends behind to meet a crowd.

    It stops waiting for them once the fight has stood still for two turns.
    """
    table, hero = turn.table, turn.figure
    if hero.is_monster or len(foes) < _CROWD or table.clock.since_harm > 2:
        return path
    friends = [f.tile for f in table.heroes if f is not hero and not (f.helpless or f.asleep)]

    def lead(tile: Tile) -> int:
        return min((distance(tile, friend) for friend in friends), default=0)

    most = max(_LEAD, lead(hero.tile))
    while path and lead(path[-1]) > most:
        path = path[:-1]
    return path


def in_formation(turn: FightTurn[F], choice: Choice, foes: list[F]) -> Choice:
    """The same choice, but a move is cut short where it is no longer `supported`."""
    if choice.verb != MOVE or turn.figure.is_monster or len(foes) < _CROWD:
        return choice
    path = supported(turn, turn.reach.path(choice.target), foes)
    return Choice(MOVE, path[-1]) if path else STAY
