"""Sixteen squares by sixteen: the unit in which a level is copied, compared and cached."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress
from operator import is_not
from typing import Any, TypeVar

from designer.model.cuts import Cut
from designer.model.grid import Box, Edge, Square
from designer.model.terrain import Wall
from designer.model.things import Door, Thing

CHUNK = 16
ALL_ROCK = bytes(CHUNK * CHUNK)

NORTH_ROW = (1 << CHUNK) - 1
WEST_COLUMN = sum(1 << y * CHUNK for y in range(CHUNK))
LAST_ROW = CHUNK * (CHUNK - 1)
"""For masks with a bit a square: two of a chunk's sides, and the shift from north row to south."""

ChunkKey = tuple[int, int]
T = TypeVar("T")


def chunk_key(square: Square) -> ChunkKey:
    return square[0] >> 4, square[1] >> 4


def index_of(square: Square) -> int:
    """Where a square is in its chunk's terrain."""
    return (square[1] & 15) << 4 | square[0] & 15


def square_of(key: ChunkKey, index: int) -> Square:
    return key[0] << 4 | index & 15, key[1] << 4 | index >> 4


def chunk_box(key: ChunkKey) -> Box:
    return Box.at(square_of(key, 0), (CHUNK, CHUNK))


def keys_over(box: Box) -> Iterator[ChunkKey]:
    """The keys of the chunks that a box touches, in reading order."""
    left, top = chunk_key((box.left, box.top))
    right, bottom = chunk_key((box.right - 1, box.bottom - 1))
    return Box(left, top, right + 1, bottom + 1).squares()


@dataclass(frozen=True)
class Chunk:
    terrain: bytes = ALL_ROCK
    """One `Terrain` a square, in reading order."""
    walls: Mapping[Edge, Wall] = field(default_factory=dict)
    things: Mapping[int, Thing] = field(default_factory=dict)
    """Those whose `at` is here, by id."""
    doors: Mapping[Edge, Door] = field(default_factory=dict)
    """The door on each edge here. A wide one may be among the `things` of another chunk."""
    cuts: Mapping[Square, Cut] = field(default_factory=dict)
    """The floor squares that are not simply square."""
    _derived: dict[object, Any] = field(default_factory=dict, init=False, compare=False, repr=False)

    def __bool__(self) -> bool:
        return self.terrain != ALL_ROCK or bool(self.walls or self.things or self.doors)

    def __reduce__(self) -> tuple[type["Chunk"], tuple[object, ...]]:
        return Chunk, (self.terrain, self.walls, self.things, self.doors, self.cuts)

    @cached_property
    def barriers(self) -> Mapping[Edge, Wall | Door]:
        return {**self.walls, **self.doors}

    def derived(self, work_out: Callable[["Chunk"], T]) -> T:
        """`work_out(self)`, remembered for as long as any snapshot shares this chunk."""
        try:
            result: T = self._derived[work_out]
        except KeyError:
            result = self._derived[work_out] = work_out(self)
        return result


EMPTY = Chunk()


def unshared(one: Mapping[ChunkKey, Chunk], other: Mapping[ChunkKey, Chunk]) -> list[ChunkKey]:
    """Where two snapshots of a level do not have the very same chunk. It runs after every edit."""
    if one is other:
        return []
    if list(one) == list(other):
        return list(compress(one, map(is_not, one.values(), other.values())))
    return [key for key in {**one, **other} if one.get(key) is not other.get(key)]
