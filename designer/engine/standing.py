"""Where there is room for one more figure."""

from collections.abc import Iterator

from designer.engine.board import Board
from designer.engine.features import OPEN
from designer.engine.table import AnyTable, Figure
from designer.engine.tiles import NOWHERE, Tile, footprint

_FURTHEST = 400
_SPREAD = 8
"""How many steps from the entrance or a landing an arriving hero may be put."""


def outward(board: Board, tile: Tile) -> Iterator[Tile]:
    """A tile and a few hundred round it, nearest first, without passing a door."""
    queue, reached = [tile], {tile}
    for near in queue:
        yield near
        if len(queue) < _FURTHEST:
            onward = [other for other in board.links[near] if other not in reached]
            reached.update(onward)
            queue += onward


def is_posted(table: AnyTable, tile: Tile) -> bool:
    """Whether a monster that is not yet in play stands there."""
    board = table.board
    return tile in board.posted and any(
        sight.id in board.monsters and sight.id not in table.figures for sight in board.sights[tile]
    )


def has_room(
    table: AnyTable, tile: Tile, size: tuple[int, int], mover: Figure | None = None
) -> bool:
    tiles = footprint(tile, size)
    return table.board.fits(tiles) and not any(
        table.occupant.get(t, mover) is not mover or is_posted(table, t) for t in tiles
    )


def room_near(table: AnyTable, tile: Tile, size: tuple[int, int]) -> Tile:
    """A pit will not do."""
    traps = table.board.trap_at
    for near in outward(table.board, tile):
        pits = (t for t in footprint(near, size) if t in traps and traps[t].pit)
        if has_room(table, near, size) and not any(pits):
            return near
    return NOWHERE


def free_near(table: AnyTable, tile: Tile, within: int = _SPREAD, trodden: bool = False) -> Tile:
    """The nearest empty, untrapped tile that is not past a monster or a shut door.

    If `trodden`, it is in a place where the party has already been.
    """
    board = table.board
    layer, reached = [tile], {tile}
    for _ in range(within + 1):
        layer = [t for t in layer if t == tile or not _monster_on(table, t)]
        for near in layer:
            if near not in table.occupant and near not in board.trap_at and board.can_stand(near):
                return near
        onward = []
        for near in layer:
            gates = board.gates_at.get(near, {}).items()
            doorways = [far for far, gate in gates if table.gates[gate.index] == OPEN]
            onward += [t for t in (*board.links[near], *doorways) if t not in reached]
            reached.update(onward)
        layer = [t for t in onward if board.areas[t].first in table.visited] if trodden else onward
    return NOWHERE


def _monster_on(table: AnyTable, tile: Tile) -> bool:
    if tile in table.occupant:
        return bool(table.occupant[tile].side)
    return is_posted(table, tile)
