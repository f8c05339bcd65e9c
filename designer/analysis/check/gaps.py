"""The gaps that a party might cross by its own means, such as a rope."""

from designer.analysis.check.ledger import belongings
from designer.analysis.check.stage import changed_tiles
from designer.engine.board.grid import EAST, SOUTH, Tile, tile_at
from designer.engine.core.state import Table
from designer.model.events import laid
from designer.model.terrain import Terrain


def crossable(table: Table) -> frozenset[Tile]:
    """Those that are there at first, and those that events make."""
    board = table.board
    gaps = {
        tile_at(index, square): level.terrain(square)
        for index, level in enumerate(board.dungeon.levels)
        for square in level.floor()
        if level.terrain(square).ground is Terrain.CHASM
    }
    results = [result for event in board.events.values() for result in event.design.results]
    for result in results:
        for tile in changed_tiles(board, result):
            if (terrain := laid(result.ground, board.terrain(tile))).ground is Terrain.CHASM:
                gaps[tile] = terrain
    if not gaps:
        return frozenset()
    held = (*board.loot.values(), *(monster.loot for monster in board.monsters.values()))
    items = belongings(table).union(*(loot.items or () for loot in held if loot))
    items.update(result.item for result in results if result.do == "give")
    widest = {
        terrain: table.delve.rules.tactics.widest_gap(table, items, terrain)
        for terrain in set(gaps.values())
    }

    def is_narrow(tile: Tile, step: int) -> bool:
        first = last = tile
        while first - step in gaps and tile - first < widest[gaps[tile]] * step:
            first -= step
        while last + step in gaps and last - tile < widest[gaps[tile]] * step:
            last += step
        banks = all(board.ground[end] for end in (first - step, last + step))
        return banks and last - first < widest[gaps[tile]] * step

    return frozenset(tile for tile in gaps if is_narrow(tile, EAST) or is_narrow(tile, SOUTH))
