"""Where the party can get to, what it sees as it comes in, and which monsters could chase it."""

from collections.abc import Set
from itertools import islice
from typing import Any

from designer.analysis.check.stage import with_events
from designer.engine.board.board import Board, GroundRules
from designer.engine.board.compile import compile_board
from designer.engine.board.grid import (
    EAST,
    SOUTH,
    STRAIGHT,
    Tile,
    footprint,
    level_of,
    square_at,
    tile_at,
)
from designer.engine.delve import Delve
from designer.geometry.regions import region_at
from designer.model.dungeon import Dungeon
from designer.model.grid import Square
from designer.model.things import Monster, Room
from designer.rulesets import catalogue

Reachable = dict[int, set[Square]]
"""By the id of the level."""
_OPEN_GROUND = 200
"""With more places than this to stand, a monster has room enough for a chase."""


def reachable(dungeon: Dungeon) -> Reachable:
    """Were every door opened and every event set off. With no entrance, nothing is ruled out."""
    board = compile_board(catalogue(dungeon), dungeon, GroundRules())
    if not board.entrance or not board.can_stand(board.entrance):
        return {level.id: set(level.floor()) for level in dungeon.levels}
    ways = with_events(board)
    found: Reachable = {level.id: set() for level in dungeon.levels}
    for pocket in ways.everywhere():
        tiles = ways.pockets[pocket]
        found[dungeon.levels[level_of(tiles[0])].id].update(map(square_at, tiles))
    return found


def cut_off(dungeon: Dungeon, within: Reachable) -> list[Room]:
    rooms = (
        room
        for level, room in dungeon.all(Room)
        if within[level.id].isdisjoint(region_at(level, room.at) or ())
    )
    return sorted(rooms, key=lambda room: room.number)


def in_sight_of_entrance(delve: Delve[Any]) -> set[tuple[int, Square]]:
    """Each with its level's id. It is all that any of the party could see, were it lit."""
    board = delve.board
    if not (entrance := board.tile_of(delve.dungeon.entrance)):
        return set()
    stands = islice(board.outward(entrance), 2 * len(delve.party) - 1)
    tiles = set[Tile]().union(*(delve.views.seen_from(t, board.first_states) for t in stands))
    return {(board.level_id(entrance), square_at(tile)) for tile in tiles}


class Pens:
    """It remembers its answers, since the same rooms are filled again and again."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._known: dict[tuple[Tile, tuple[int, int]], bool] = {}
        self._wide: dict[frozenset[Tile], bool] = {}

    def hold(self, level: int, monster: Monster) -> bool:
        """Whether it is too big to leave its room."""
        board, size = self._board, monster.size
        if size == (1, 1) or board.ground_rules.squeeze:
            return False
        start = tile_at(board.dungeon.level_number(level) - 1, monster.at)
        if min(size) > 1 and not self._has_wide_way(board.areas[start].tiles):
            return True
        if (start, size) not in self._known:
            seen, held = self._roam(start, size, board.areas[start].tiles)
            self._known.update(dict.fromkeys(((tile, size) for tile in seen), held))
        return self._known[start, size]

    def _has_wide_way(self, room: frozenset[Tile]) -> bool:
        """Whether any two squares of floor just outside it touch, which is quick to tell."""
        if room not in self._wide:
            rim = {tile + step for tile in room for step in STRAIGHT} - room
            ways = set(filter(self._board.can_stand, rim))
            steps = EAST, SOUTH, SOUTH + EAST, SOUTH - EAST
            self._wide[room] = any(tile + step in ways for tile in ways for step in steps)
        return self._wide[room]

    def _roam(self, start: Tile, size: tuple[int, int], room: Set[Tile]) -> tuple[set[Tile], bool]:
        seen, front = {start}, [start]
        for tile in front:
            body = footprint(tile, size)
            if room.isdisjoint(body) or len(seen) > _OPEN_GROUND:
                return seen, False
            for near in (tile + step for step in STRAIGHT):
                if near not in seen and self._board.fits((*body, *footprint(near, size))):
                    seen.add(near)
                    front.append(near)
        return seen, True
