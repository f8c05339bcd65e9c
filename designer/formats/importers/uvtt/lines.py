"""Which squares a battle map's objects cover, and which of its walls run along its border."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from designer.drawing.scene import Point
from designer.model.grid import Box, Edge, Square

Line = tuple[Point, Point]

# A wall through the very middle of a square must fall to one side of it, and to the same side
# for all four neighbours. So the middles are taken to lie a hair off the true ones.
_MIDDLE = (0.500_013, 0.500_007)


def border_crossed(line: Line, box: Box) -> Iterator[Edge]:
    """The edges of a box's border where this line runs between the middles of two squares."""
    for along in (0, 1):
        for rank, place in _crossings(line, along, box):
            if place in (box[1 - along], box[3 - along]):
                yield Edge(place, rank, "west") if along else Edge(rank, place, "north")


def enclosed(shapes: Iterable[Iterable[Sequence[Point]]], box: Box) -> set[Square]:
    """The squares of a box whose middles are in any shape. A ring within a ring is a hole."""
    rows: defaultdict[int, int] = defaultdict(int)
    for rings in shapes:
        inside: defaultdict[int, int] = defaultdict(int)
        for line in (line for ring in rings for line in pairwise([*ring, ring[0]])):
            for y, x in _crossings(line, 1, box):
                inside[y] ^= (1 << min(max(x - box.left, 0), box.width)) - 1
        for y, bits in inside.items():
            rows[y] |= bits
    return {
        (box.left + n, y) for y, bits in rows.items() for n in range(box.width) if bits >> n & 1
    }


def nearest_edge(line: Line) -> Edge:
    (left, top), (right, bottom) = line
    x, y = (left + right) / 2, (top + bottom) / 2
    if abs(right - left) >= abs(bottom - top):
        return Edge(math.floor(x), round(y), "north")
    return Edge(round(x), math.floor(y), "west")


def _crossings(line: Line, along: int, box: Box) -> Iterator[tuple[int, int]]:
    """Each column (0) or row (1) of middles that it crosses, and the first square past it there."""
    (start, end), across = line, 1 - along
    low, high = sorted((start[along] - _MIDDLE[along], end[along] - _MIDDLE[along]))
    for rank in range(max(math.ceil(low), box[along]), min(math.ceil(high), box[along + 2])):
        share = (rank + _MIDDLE[along] - start[along]) / (end[along] - start[along])
        place = start[across] + share * (end[across] - start[across])
        yield rank, math.ceil(place - _MIDDLE[across])
