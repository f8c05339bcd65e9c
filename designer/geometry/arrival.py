"""Where somebody who walks from the entrance first sets foot in a region.

The flood is of 256-bit masks, a chunk at a time, so it stays quick on a huge level.
"""

from collections import defaultdict
from functools import lru_cache, partial
from typing import NamedTuple

from designer.geometry.ledges import drops
from designer.geometry.paths import indices
from designer.geometry.regions import Region
from designer.model.chunk import (
    CHUNK,
    LAST_ROW,
    NORTH_ROW,
    WEST_COLUMN,
    Chunk,
    chunk_key,
    index_of,
    square_of,
)
from designer.model.dungeon import Dungeon
from designer.model.grid import Edge, Square
from designer.model.placed import Place
from designer.model.terrain import Terrain, Wall
from designer.model.things import Door, Prop, Stairs, Trap

Cell = tuple[int, int, int]
"""A level's id, and the column and row of one of its chunks."""
Spot = tuple[Cell, int]
"""A square, as its bit in a cell."""

_EAST_COLUMN = WEST_COLUMN << CHUNK - 1
_FOOTING = bytes(ord("0") + (byte & 3 in (Terrain.FLOOR, Terrain.WATER)) for byte in range(256))


class WayIn(NamedTuple):
    outside: Place
    inside: Place


class _Floor(NamedTuple):
    stand: int
    west: int
    north: int
    """The squares with nothing to stop a step out over that side."""
    from_west: int
    from_north: int
    """And a step in, which differs at a one-way door."""


_ROCK = _Floor(0, 0, 0, 0, 0)


def way_in(dungeon: Dungeon, level: int, region: Region) -> WayIn | None:
    """By the shortest way, and by a secret one only if there is no other. Locks stop nobody."""
    if not (entrance := dungeon.entrance):
        return None
    goal = frozenset(((level, *key), mask) for key, mask in region.masks)
    start = _spot(entrance.level, entrance.at)
    for secrets in (False, True):
        if way := _flood(_floors(dungeon, secrets), _shafts(dungeon, secrets), start, goal):
            return way
    return None


def _spot(level: int, square: Square) -> Spot:
    return (level, *chunk_key(square)), 1 << index_of(square)


def _place(cell: Cell, bit: int) -> Place:
    return Place(level=cell[0], at=square_of(cell[1:], bit.bit_length() - 1))


def _floor(chunk: Chunk, secrets: bool) -> _Floor:
    stand = int(chunk.terrain.translate(_FOOTING)[::-1], 2)
    out, into = {"north": stand, "west": stand}, {"north": stand, "west": stand}
    for edge, barrier in chunk.barriers.items():
        barred: tuple[Square, ...] = () if barrier is Wall.OPENING else edge.squares
        if isinstance(barrier, Door) and (secrets or not barrier.secret):
            barred = barrier.wrong_side
        for square, steps in zip(edge.squares, (into, out), strict=True):
            if square in barred:
                steps[edge.side] &= ~(1 << index_of(edge[:2]))
    return _Floor(stand, out["west"], out["north"], into["west"], into["north"])


_FLOOR = {secrets: partial(_floor, secrets=secrets) for secrets in (False, True)}


def _floors(dungeon: Dungeon, secrets: bool) -> frozenset[tuple[Cell, _Floor]]:
    floors = {
        (level.id, *key): chunk.derived(_FLOOR[secrets])
        for level in dungeon.levels
        for key, chunk in level.chunks.items()
    }
    for level in dungeon.levels:
        for edge in (Edge.between(*squares) for squares in drops(level)):
            cell, bit = _spot(level.id, edge[:2])
            floors[cell] = floors[cell]._replace(
                **{edge.side: getattr(floors[cell], edge.side) & ~bit}
            )
    for level, prop in dungeon.all(Prop):
        for cell, bit in (_spot(level.id, square) for square in prop.box.squares()):
            if prop.tall and cell in floors:
                floors[cell] = _Floor(*(mask & ~bit for mask in floors[cell]))
    return frozenset(floors.items())


def _shafts(dungeon: Dungeon, secrets: bool) -> tuple[tuple[Spot, Spot], ...]:
    """Stairs, and pits that lead somewhere. A pit is as good as a secret."""
    ways: list[tuple[int, Stairs | Trap]] = [
        (level.id, stairs)
        for level, stairs in dungeon.all(Stairs)
        if stairs.is_link and (secrets or not stairs.hidden)
    ]
    ways += [(level.id, trap) for level, trap in dungeon.all(Trap) if trap.pit and secrets]
    return tuple(
        (_spot(level, square), _spot(way.leads_to.level, way.leads_to.at))
        for level, way in ways
        if way.leads_to
        for square in way.box.squares()
    )


@lru_cache(maxsize=8)
def _flood(
    layout: frozenset[tuple[Cell, _Floor]],
    shafts: tuple[tuple[Spot, Spot], ...],
    start: Spot,
    region: frozenset[tuple[Cell, int]],
) -> WayIn | None:
    """It is remembered, since most edits leave the floor and the walls as they were."""
    floors, goal = defaultdict(lambda: _ROCK, layout), dict(region)
    free = defaultdict(int, {cell: floor.stand for cell, floor in layout})
    drops = defaultdict[Cell, list[tuple[int, Spot]]](list)
    for (cell, bit), landing in shafts:
        drops[cell].append((bit, landing))

    def onward(front: dict[Cell, int]) -> dict[Cell, int]:
        reached = _spread(floors, front)
        for cell in front.keys() & drops.keys():
            for bit, (below, landing) in drops[cell]:
                reached[below] |= landing if front[cell] & bit else 0
        return {cell: fresh for cell, mask in reached.items() if (fresh := mask & free[cell])}

    front = {start[0]: start[1] & free[start[0]]}
    while front:
        for cell, mask in front.items():
            free[cell] &= ~mask
        beyond = onward(front)
        if any(beyond.get(cell, 0) & mask for cell, mask in region):
            for cell, bit in ((c, 1 << i) for c in sorted(front) for i in indices(front[c])):
                for far, mask in sorted(onward({cell: bit}).items()):
                    if inside := mask & goal.get(far, 0):
                        return WayIn(_place(cell, bit), _place(far, inside & -inside))
        front = beyond
    return None


def _spread(floors: dict[Cell, _Floor], front: dict[Cell, int]) -> dict[Cell, int]:
    """Everywhere one straight step from these squares, be there room to stand or not."""
    reached: dict[Cell, int] = defaultdict(int)
    for cell, mask in front.items():
        (level, x, y), (_, west, north, from_west, from_north) = cell, floors[cell]
        across = (mask & west & ~WEST_COLUMN) >> 1 | mask << 1 & from_west & ~WEST_COLUMN
        reached[cell] |= across | (mask & north) >> CHUNK | mask << CHUNK & from_north
        if edge := mask & west & WEST_COLUMN:
            reached[level, x - 1, y] |= edge << CHUNK - 1
        if edge := mask & north & NORTH_ROW:
            reached[level, x, y - 1] |= edge << LAST_ROW
        if edge := mask & _EAST_COLUMN:
            reached[level, x + 1, y] |= edge >> CHUNK - 1 & floors[level, x + 1, y].from_west
        if edge := mask >> LAST_ROW:
            reached[level, x, y + 1] |= edge & floors[level, x, y + 1].from_north
    return reached
