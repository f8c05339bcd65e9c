"""Tiles and directions. A tile is a square of a level as one integer, so a step is an addition."""

from designer.model.grid import Square

Tile = int
Footprint = tuple[Tile, ...]
"""The tiles that something covers, in reading order."""

NOWHERE: Tile = 0

# Not a power of two, or every tile of a column would collide in sets and dicts.
_ROW = 4133
_LEVEL = _ROW * _ROW
_MIDDLE = _ROW // 2

STRAIGHT = NORTH, EAST, SOUTH, WEST = -_ROW, 1, _ROW, -1
"""The steps to a tile's four sides, clockwise."""
DIAGONAL = NORTH + WEST, NORTH + EAST, SOUTH + WEST, SOUTH + EAST


def offset(across: int, down: int) -> int:
    """What to add to a tile, to get the one so many squares east and south of it."""
    return down * _ROW + across


def tile_at(level_index: int, square: Square) -> Tile:
    """`level_index` is the level's place in the dungeon, counting from 0."""
    return level_index * _LEVEL + (square[1] + _MIDDLE) * _ROW + square[0] + _MIDDLE


def level_of(tile: Tile) -> int:
    return tile // _LEVEL


def square_at(tile: Tile) -> Square:
    return tile % _ROW - _MIDDLE, tile % _LEVEL // _ROW - _MIDDLE


def footprint(tile: Tile, size: tuple[int, int]) -> Footprint:
    return tuple(tile + y * _ROW + x for y in range(size[1]) for x in range(size[0]))


def distance(a: Tile, b: Tile) -> int:
    """In steps, were nothing in the way. Other levels are further than anything on this one."""
    across, down = abs(a % _ROW - b % _ROW), abs(a // _ROW - b // _ROW)
    return across if across > down else down


def squared_distance(a: Tile, b: Tile) -> int:
    """In a straight line, for comparing which of two tiles is nearer."""
    return (a // _ROW - b // _ROW) ** 2 + (a % _ROW - b % _ROW) ** 2
