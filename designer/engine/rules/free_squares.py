"""Finding a free square for a figure."""

from designer.engine.board.features import OPEN
from designer.engine.board.grid import NOWHERE, Tile, footprint
from designer.engine.core.figure import F, Figure
from designer.engine.core.state import Table

_SPREAD = 8
"""How many steps from the entrance or a landing an arriving hero may be put."""


def is_posted(table: Table, tile: Tile) -> bool:
    """Whether a monster that is not yet in play stands there."""
    board = table.board
    return tile in board.posted and any(
        sight.id in board.monsters and sight.id not in table.figures for sight in board.sights[tile]
    )


def has_room(table: Table, tile: Tile, size: tuple[int, int], mover: Figure | None = None) -> bool:
    tiles = footprint(tile, size)
    return table.board.fits(tiles) and not any(
        table.occupant.get(t, mover) is not mover or is_posted(table, t) for t in tiles
    )


def room_near(table: Table, tile: Tile, size: tuple[int, int]) -> Tile:
    """The nearest tile where a figure of this size fits, and is not over a pit."""
    traps = table.board.trap_at
    for near in table.board.outward(tile):
        pits = (t for t in footprint(near, size) if t in traps and traps[t].pit)
        if has_room(table, near, size) and not any(pits):
            return near
    return NOWHERE


def free_near(table: Table, tile: Tile, within: int = _SPREAD, trodden: bool = False) -> Tile:
    """The nearest empty, untrapped tile that is not past a monster, a live trap or a shut door.

    If `trodden`, it is in a place where the party has already been.
    """
    board = table.board
    layer, reached = [tile], {tile}
    for _ in range(within + 1):
        layer = [t for t in layer if t == tile or not _is_barred(table, t)]
        for near in layer:
            if near not in table.occupant and near not in board.trap_at and board.can_stand(near):
                return near
        onward = []
        for near in layer:
            doorways = [
                far
                for far, door in board.doors_at.get(near, {}).items()
                if table.door_states[door.index] == OPEN and not door.wrong_side
            ]
            onward += [t for t in (*table.links(near), *doorways) if t not in reached]
            reached.update(onward)
        layer = [t for t in onward if not trodden or board.areas[t].first in table.known.visited]
    return NOWHERE


def _is_barred(table: Table[F], tile: Tile) -> bool:
    trap = table.board.trap_at.get(tile)
    if trap and not trap.ledge and trap.id not in table.disarmed:
        return True
    if tile in table.occupant:
        return bool(table.occupant[tile].is_monster)
    return is_posted(table, tile)
