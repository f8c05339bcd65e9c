"""Pools, chasms, daises and gardens, in a room whose way in is at the south."""

from collections.abc import Collection
from random import Random

from designer.generation.building.designs import Ground, RoomDesign
from designer.model.grid import Box, Square, beside
from designer.model.terrain import Terrain

BANDS: dict[Ground, Terrain] = {
    "stream": Terrain.WATER,
    "chasm": Terrain.CHASM,
    "lava": Terrain.LAVA,
}
"""These run from wall to wall, and are bridged."""


def ground_of(
    design: RoomDesign, squares: Collection[Square], rough: bool, random: Random
) -> dict[Square, Terrain]:
    box, ground = Box.around(squares), design.ground
    covers: dict[Square, Terrain] = {}
    if ground in BANDS:
        covers = _band(design, squares, rough, random)
    elif ground == "pool":
        covers = _pool(design, squares, rough, random)
    elif ground == "flooded":
        covers = {s: Terrain.WATER for s in _inner(squares) if not rough or random.random() < 0.9}
    elif ground == "dais":
        margin, rows = (box.width - 2) // 3, 2 + (box.height > 8)
        dais = Box(box.left + margin, box.top, box.right - margin, box.top + rows)
        covers = dict.fromkeys(dais.squares(), Terrain.DAIS)
    elif ground == "ledge":
        covers = {square: Terrain.LEDGE for square in squares if square[1] < box.top + 2}
        covers |= {(x, box.top + 2): Terrain.STEPS for x in _aisle(design, squares, box.top + 2)}
    terrain = {square: covers.get(square, Terrain.FLOOR).roughened(rough) for square in squares}
    if ground == "garden":
        if not rough:
            terrain = dict.fromkeys(squares, Terrain.FLOOR.unroofed())
        terrain |= dict.fromkeys(_inner(squares), Terrain.GRASS)
    return terrain


def _inner(squares: Collection[Square]) -> list[Square]:
    return [s for s in squares if all(near in squares for near in beside(s))]


def _aisle(design: RoomDesign, squares: Collection[Square], row: int) -> list[int]:
    """The middle columns of a row: in a great room, enough for the largest monster."""
    columns = sorted(x for x, y in squares if y == row)
    margin = (len(columns) - (3 if design.size == "great" else 1)) // 2
    return columns[margin : len(columns) - margin]


def _band(
    design: RoomDesign, squares: Collection[Square], rough: bool, random: Random
) -> dict[Square, Terrain]:
    box, cover = Box.around(squares), BANDS[design.ground]
    first = box.top + (2 if box.height < 9 else 3)
    rows = range(first, first + (1 if box.height < 8 else 2))
    aisle = _aisle(design, squares, first)
    stones = design.ground == "stream" and rough
    crossing = (Terrain.STEPPING_STONES if stones else Terrain.BRIDGE).over(cover)
    covers = {(x, y): crossing if x in aisle else cover for x, y in squares if y in rows}
    if rough or design.ground == "chasm":
        # It widens towards one wall.
        wall = random.choice((box.left, box.right - 1))
        reach = min(abs(x - wall) for x in aisle) - 1
        covers |= {(x, rows.stop): cover for x, _ in covers if abs(x - wall) < reach}
    banks = {s for s in squares if s not in covers or covers[s].crossing}
    return covers | {s: cover for s in banks if banks.isdisjoint(beside(s))}


def _pool(
    design: RoomDesign, squares: Collection[Square], rough: bool, random: Random
) -> dict[Square, Terrain]:
    """In the middle, unless furniture is."""
    box = Box.around(squares)
    (x0, y0), across, down = box.centre, box.width / 4 + 0.2, box.height / 4 + 0.2
    if any(
        each.at == "centre" and each.prop not in ("fountain", "boat") for each in design.furniture
    ):
        x0, y0 = box.left + 1, box.top + 1
    elif rough:
        x0, y0 = x0 + random.uniform(-0.7, 0.7), y0 + random.uniform(-0.7, 0.7)
    power = 2 if rough else 4
    return {
        (x, y): Terrain.WATER
        for x, y in squares
        if abs((x + 0.5 - x0) / across) ** power + abs((y + 0.5 - y0) / down) ** power <= 1
    }
