"""Keeping a party together as it closes with a crowd."""

from collections.abc import Callable, Sequence
from itertools import takewhile

from designer.engine.board.grid import Tile, distance
from designer.engine.core.choices import Choice
from designer.engine.core.figure import F
from designer.engine.core.simple_actions import spots_beside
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
        outnumbered = len(foes) > len(table.heroes)
        path = list(takewhile(lambda tile: not _among(table, tile, foes), path))
        if outnumbered and path and _at_the_mouth(table, path[-1], foes):
            path = path[:-1]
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
    """Whether to let the foes come out: there are many or may be, and no friend is among them.

    A few who shoot are better charged, but a crowd of them is not.
    """
    heard = sum(bool(monster.last_saw_hero_at) for monster in table.monsters)
    outshot = heard <= max(len(table.heroes), _CROWD) and any(map(shoots, foes))
    if outshot or any(foe.asleep for foe in foes):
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


def _at_the_mouth(table: Table[F], tile: Tile, foes: list[F]) -> bool:
    ring = table.board.ring((tile,), table.door_states)
    return narrow(table, tile) and any(_among(table, near, foes) for near in ring)


def give_ground(turn: FightTurn[F], foes: list[F], shoots: Callable[[F], bool]) -> Choice | None:
    """Against a crowd, the hero in a room's mouth steps back, once the friend behind makes way.

    Foes must then come down the passage, and cannot take turns from the open floor.
    """
    table, hero = turn.table, turn.figure
    if len(foes) <= len(table.heroes) or not turn.allowance or table.clock.since_harm > 2:
        return None
    front = next((each for each in table.heroes if _at_the_mouth(table, each.tile, foes)), None)
    if not front or front.helpless or not _holds_the_door(table, foes, shoots):
        return None
    back = [t for t in table.in_order(spots_beside(table, front)) if not _among(table, t, foes)]
    if hero is front:
        ways = back
    else:
        ways = [t for t in table.links(hero.tile) if t not in back] if hero.tile in back else []
    free = (t for t in ways if not table.knows_of_trap(t) and turn.allows(Choice(MOVE, t)))
    return next((Choice(MOVE, tile) for tile in free), None)


def in_formation(
    turn: FightTurn[F], choice: Choice, foes: list[F], shoots: Callable[[F], bool]
) -> Choice:
    """The same choice, but a move is cut short where it is no longer `supported`."""
    if choice.verb != MOVE or turn.figure.is_monster:
        return choice
    path = supported(turn, turn.reach.path(choice.target), foes, shoots)
    return Choice(MOVE, path[-1]) if path else STAY
