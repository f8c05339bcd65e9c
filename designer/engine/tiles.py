"""A tile is a square of a level as one integer, so that a step is an addition."""

from designer.model.grid import Square

Tile = int
Footprint = tuple[Tile, ...]
"""The tiles that something covers, in reading order."""

NOWHERE: Tile = 0

# Not a power of two, or every tile of a column would collide in sets and dicts.
ROW = 4133
_LEVEL = ROW * ROW
_MIDDLE = ROW // 2

STRAIGHT = (-ROW, 1, ROW, -1)


def tile_at(storey: int, square: Square) -> Tile:
    """A storey is a level's place in the dungeon, counting from 0."""
    return storey * _LEVEL + (square[1] + _MIDDLE) * ROW + square[0] + _MIDDLE


def storey_of(tile: Tile) -> int:
    return tile // _LEVEL


def square_at(tile: Tile) -> Square:
    return tile % ROW - _MIDDLE, tile % _LEVEL // ROW - _MIDDLE


def footprint(tile: Tile, size: tuple[int, int]) -> Footprint:
    return tuple(tile + y * ROW + x for y in range(size[1]) for x in range(size[0]))


def distance(a: Tile, b: Tile) -> int:
    """In steps, were nothing in the way. Other levels are further than anything on this one."""
    across, down = abs(a % ROW - b % ROW), abs(a // ROW - b // ROW)
    return across if across > down else down
