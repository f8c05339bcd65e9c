"""Breaking ties between tiles without favouring a compass direction.

A game reads its map in one of the eight ways that it can be turned or mirrored, and a tie goes to
the tile that comes first. Runs take the eight in turn, so turning a map changes no odds.
"""

from collections.abc import Sequence
from itertools import product

from designer.engine.board.grid import Tile, level_of, offset, square_at, tile_at
from designer.engine.board.lazy import Lazy
from designer.model.grid import Square

_NEIGHBOURS = (0, -1), (1, 0), (0, 1), (-1, 0), (-1, -1), (1, -1), (-1, 1), (1, 1)


class Orientation:
    def __init__(self, index: int, swap: bool, east: int, south: int) -> None:
        self.index, self._swap, self._east, self._south = index, swap, east, south
        self.mirrored = swap != (east != south)
        self.rank = Lazy(self._rank, limit=200_000).__getitem__
        """A key that sorts tiles into reading order."""
        self.neighbours = [offset(*step) for step in self.steps(_NEIGHBOURS)]
        """The steps from a tile, straight ones first."""

    def turned(self, square: Square) -> Square:
        x, y = self._east * square[0], self._south * square[1]
        return (y, x) if self._swap else (x, y)

    def steps(self, usual: Sequence[Square]) -> list[Square]:
        """These directions, sorted so that they look like the usual order when turned."""
        return sorted(usual, key=lambda step: usual.index(self.turned(step)))

    def _rank(self, tile: Tile) -> int:
        return tile_at(level_of(tile), self.turned(square_at(tile)))


ORIENTATIONS = tuple(
    Orientation(index, *way) for index, way in enumerate(product((False, True), (1, -1), (1, -1)))
)
