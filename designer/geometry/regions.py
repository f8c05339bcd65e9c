"""Regions: floor bounded by rock, walls, doors and openings.

Each chunk is split into parts once, as 256-bit masks. A region is found by joining parts across
chunk borders, so asking about one room costs the same on any size of level.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from designer.geometry.paths import indices
from designer.model.chunk import (
    CHUNK,
    EMPTY,
    LAST_ROW,
    NORTH_ROW,
    WEST_COLUMN,
    Chunk,
    ChunkKey,
    chunk_key,
    index_of,
    square_of,
)
from designer.model.grid import Square, reading_order
from designer.model.level import Level
from designer.model.things import Room

_AS_BITS = b"0" + b"1" * 255


@dataclass(frozen=True)
class Region:
    masks: frozenset[tuple[ChunkKey, int]]

    @cached_property
    def _by_chunk(self) -> dict[ChunkKey, int]:
        return dict(self.masks)

    def __contains__(self, square: Square) -> bool:
        x, y = square
        return bool(self._by_chunk.get((x >> 4, y >> 4), 0) >> ((y & 15) << 4 | x & 15) & 1)

    def __len__(self) -> int:
        return sum(mask.bit_count() for _, mask in self.masks)

    def __iter__(self) -> Iterator[Square]:
        for key, mask in sorted(self.masks):
            yield from _squares(key, mask)

    @property
    def first(self) -> Square:
        """Its first square in reading order."""
        return min((next(_squares(key, mask)) for key, mask in self.masks), key=reading_order)

    def first_block(self) -> Square | None:
        """The north-west square of its first 2×2 block. A region with one is room-sized."""
        corners = []
        for (x, y), mask in self.masks:
            own = self._pairs(x, y, mask)
            below = self._pairs(x, y + 1, self._by_chunk.get((x, y + 1), 0))
            if blocks := own & (own >> CHUNK | (below & NORTH_ROW) << LAST_ROW):
                corners.append(next(_squares((x, y), blocks)))
        return min(corners, key=reading_order, default=None)

    def _pairs(self, x: int, y: int, mask: int) -> int:
        """The squares of a chunk whose eastern neighbour is in the region too."""
        east = self._by_chunk.get((x + 1, y), 0) & WEST_COLUMN
        return mask & ((mask & ~WEST_COLUMN) >> 1 | east << CHUNK - 1)


def region_at(level: Level, square: Square) -> Region | None:
    """`None` in rock."""
    if not level.is_floor(square):
        return None
    found: dict[ChunkKey, int] = {}
    seeds = [(chunk_key(square), 1 << index_of(square))]
    while seeds:
        key, seed = seeds.pop()
        split = level.chunks[key].derived(_Split)
        gained = sum(part for part in split.parts if part & seed) & ~found.get(key, 0)
        if not gained:
            continue
        found[key] = found.get(key, 0) | gained
        x, y = key
        east = level.chunks.get((x + 1, y), EMPTY).derived(_Split)
        south = level.chunks.get((x, y + 1), EMPTY).derived(_Split)
        crossings = (
            ((x - 1, y), (gained & split.open_west & WEST_COLUMN) << CHUNK - 1),
            ((x, y - 1), (gained & split.open_north & NORTH_ROW) << LAST_ROW),
            ((x + 1, y), gained >> CHUNK - 1 & WEST_COLUMN & east.open_west),
            ((x, y + 1), gained >> LAST_ROW & south.open_north),
        )
        seeds += [(beyond, mask) for beyond, mask in crossings if mask and beyond in level.chunks]
    return Region(frozenset(found.items()))


def regions_over(level: Level, squares: Iterable[Square]) -> list[Region]:
    """The regions that hold any of these squares, each once, in the order met."""
    regions = []
    seen: dict[ChunkKey, int] = {}
    for square in squares:
        if seen.get(chunk_key(square), 0) >> index_of(square) & 1:
            continue
        if region := region_at(level, square):
            regions.append(region)
            for key, mask in region.masks:
                seen[key] = seen.get(key, 0) | mask
    return regions


def all_regions(level: Level) -> list[Region]:
    """In reading order."""
    seeds = (
        next(_squares(key, part))
        for key, chunk in level.chunks.items()
        for part in chunk.derived(_Split).parts
    )
    return sorted(regions_over(level, seeds), key=lambda region: reading_order(region.first))


def rooms_in(level: Level, region: Region) -> list[Room]:
    """The key entries pinned in a region, lowest number first. Edits leave at most one."""
    near = (room for key, _ in region.masks for room in level.chunks[key].derived(_pins))
    return sorted((room for room in near if room.at in region), key=lambda r: (r.number, r.id))


def room_at(level: Level, square: Square) -> Room | None:
    region = region_at(level, square)
    return next(iter(rooms_in(level, region)), None) if region else None


class _Split:
    """A chunk's floor as connected parts, and the squares not barred to the north or west."""

    def __init__(self, chunk: Chunk) -> None:
        floor = int(chunk.terrain.translate(_AS_BITS)[::-1], 2)
        barred = {"north": 0, "west": 0}
        for edge in chunk.barriers:
            barred[edge.side] |= 1 << index_of(edge[:2])
        self.open_north = floor & ~barred["north"]
        self.open_west = floor & ~barred["west"]
        north, west = self.open_north, self.open_west & ~WEST_COLUMN
        self.parts: list[int] = []
        while floor:
            part, grown = 0, floor & -floor
            while grown != part:
                part = grown
                across = (part & west) >> 1 | part << 1 & west
                grown = (part | across | (part & north) >> CHUNK | part << CHUNK & north) & floor
            self.parts.append(part)
            floor &= ~part


def _pins(chunk: Chunk) -> list[Room]:
    return [thing for thing in chunk.things.values() if isinstance(thing, Room)]


def _squares(key: ChunkKey, mask: int) -> Iterator[Square]:
    return (square_of(key, index) for index in indices(mask))
