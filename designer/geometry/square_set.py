"""A set of squares kept as a mask for each chunk, so that a vast floor is copied quickly."""

from collections.abc import Iterable, Iterator, Set
from dataclasses import replace

from designer.geometry.paths import indices
from designer.geometry.regions import Region
from designer.model.chunk import EMPTY, ChunkKey, chunk_box, chunk_key, index_of, square_of
from designer.model.grid import Box, Square
from designer.model.level import Level


class SquareSet(Set[Square]):
    def __init__(self, squares: Iterable[Square] = (), regions: Iterable[Region] = ()) -> None:
        self._masks: dict[ChunkKey, int] = {}
        parts = [part for region in regions for part in region.masks]
        if isinstance(squares, SquareSet):
            parts += squares._masks.items()
        else:
            parts += ((chunk_key(square), 1 << index_of(square)) for square in squares)
        for key, mask in parts:
            self._masks[key] = self._masks.get(key, 0) | mask

    def __contains__(self, square: Square) -> bool:  # type: ignore[override]
        return bool(self._masks.get(chunk_key(square), 0) >> index_of(square) & 1)

    def __iter__(self) -> Iterator[Square]:
        return (square_of(key, n) for key, mask in self._masks.items() for n in indices(mask))

    def __len__(self) -> int:
        return sum(mask.bit_count() for mask in self._masks.values())

    @property
    def reach(self) -> Box:
        """Holds every square and its neighbours. The set must not be empty."""
        return Box.over(map(chunk_box, self._masks)).grown(1)

    def copy_terrain(self, source: Level, target: Level) -> Level:
        """The target, with the source's terrain on these squares."""
        chunks = dict(target.chunks)
        for key, mask in sorted(self._masks.items()):
            old, terrain = chunks.get(key, EMPTY), source.chunks.get(key, EMPTY).terrain
            if mask.bit_count() < len(terrain):
                mixed = bytearray(old.terrain)
                for index in indices(mask):
                    mixed[index] = terrain[index]
                terrain = bytes(mixed)
            if terrain != old.terrain:
                chunks[key] = replace(old, terrain=terrain)
        return target if chunks == target.chunks else target.model_copy(update={"chunks": chunks})
