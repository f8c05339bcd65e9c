"""Changes to the ground itself. A board never changes, so the table moves to another."""

from collections.abc import Iterable

from designer.engine.features import OPEN
from designer.engine.table import AnyTable
from designer.engine.tiles import Tile, square_at, storey_of
from designer.model.dungeon import Dungeon
from designer.model.terrain import Terrain
from designer.model.things import NO_TREASURE, Prop, Trap

_MOST_KEPT = 16


def burn(table: AnyTable, prop: int) -> None:
    """With whatever is in it."""
    table.burnt = tuple(sorted({*table.burnt, prop}))
    table.hoards.pop(prop, None)
    if prop in table.board.doors:
        for gate in table.board.edges_of(prop):
            table.gates[gate.index] = OPEN
    relay(table)


def bridge(table: AnyTable, tiles: Iterable[Tile]) -> None:
    """Chasm becomes floor, and a pit safe to pass."""
    table.bridged = tuple(sorted({*table.bridged, *tiles}))
    relay(table)


def relay(table: AnyTable) -> None:
    """Put the table on the board that suits what has been burnt and bridged."""
    original, changes = table.delve.original, (table.burnt, table.bridged)
    if changes not in original.variants:
        if len(original.variants) >= _MOST_KEPT:
            original.variants.clear()
        original.variants[changes] = original.on(_altered(table, original.dungeon))
    table.delve = original.variants[changes]
    table.board, table.charted = table.delve.board, 0
    table.traps = {trap: table.board.traps[trap] for trap in table.traps}


def _altered(table: AnyTable, dungeon: Dungeon) -> Dungeon:
    for level, prop in filter(None, map(dungeon.find, table.burnt)):
        # A curtain leaves its ashes, for without its gates all the others would be renumbered.
        curtain = isinstance(prop, Prop) and prop.conceals
        ashes = [prop.but(tall=False, treasure=NO_TREASURE)] if curtain else []
        dungeon = dungeon.with_level(dungeon.level(level.id).changed(remove=[prop], put=ashes))
    for tile in table.bridged:
        level, square = dungeon.levels[storey_of(tile)], square_at(tile)
        pits = [trap for trap in level.all(Trap) if trap.at == square and trap.pit]
        if pits:
            level = level.changed(put=[pit.but(ledge=pit.ledge or "north") for pit in pits])
        elif level.terrain(square) & 3 == Terrain.CHASM:
            level = level.changed(terrain={square: Terrain.FLOOR})
        dungeon = dungeon.with_level(level)
    return dungeon
