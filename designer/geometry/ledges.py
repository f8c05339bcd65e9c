"""Where a ledge drops to lower ground. A drop is seen over, but not walked up or down.

.^^^.     Steps (s) and bridges join a ledge (^) to the floor. So does a door, or the
.^^^s     boundary of its room: a passage that leaves a balcony is level with it.
"""

from collections.abc import Iterator

from designer.model.chunk import EMPTY, Chunk, keys_over, square_of
from designer.model.grid import Box, Edge, Square, beside
from designer.model.level import Level
from designer.model.terrain import EVERY_TERRAIN, Terrain

_HIGH = frozenset(terrain for terrain in EVERY_TERRAIN if terrain.cover is Terrain.LEDGE)
_LOW = frozenset(
    terrain
    for terrain in EVERY_TERRAIN
    if terrain.cover not in (Terrain.ROCK, Terrain.LEDGE, Terrain.STEPS)
    and terrain.crossing is not Terrain.BRIDGE
)


def heights_differ(level: Level, square: Square, other: Square) -> bool:
    one, two = level.terrain(square), level.terrain(other)
    return (one in _HIGH and two in _LOW) or (two in _HIGH and one in _LOW)


def is_drop(level: Level, square: Square, near: Square) -> bool:
    """Between two squares that lie side by side."""
    return heights_differ(level, square, near) and not level.barrier(Edge.between(square, near))


def drops(level: Level, box: Box | None = None) -> Iterator[tuple[Square, Square]]:
    """The high square and the low one of each drop, from the ledges in a box or from all."""
    for key in keys_over(box) if box else level.chunks:
        for index in level.chunks.get(key, EMPTY).derived(_ledges):
            high = square_of(key, index)
            if box is None or box.holds(high):
                yield from ((high, low) for low in beside(high) if is_drop(level, high, low))


def _ledges(chunk: Chunk) -> tuple[int, ...]:
    if _HIGH.isdisjoint(chunk.terrain):
        return ()
    return tuple(index for index, terrain in enumerate(chunk.terrain) if terrain in _HIGH)
