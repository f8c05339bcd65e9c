"""Seams: the true lines along which one square's floor meets another's.

A wall, a window or an opening is kept on the edge between two squares, and is drawn along their
seam. So a thin wall shows wherever the rules bar the way, and nowhere else.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

from designer.geometry.polygons import Point
from designer.model.chunk import EMPTY, keys_over
from designer.model.cuts import UNIT, WHOLE, Corner, Part, offset_of
from designer.model.grid import Box, Edge, Square, beside
from designer.model.level import Level
from designer.model.terrain import Wall
from designer.model.things import Door

Barrier = Wall | Door | None

_HARDNESS = {Wall.OPENING: 1, Wall.THIN: 4}


class Seam(NamedTuple):
    ends: tuple[Point, Point]
    squares: tuple[Square, Square]
    barrier: Barrier

    @property
    def length(self) -> float:
        return math.dist(*self.ends)


def seams(level: Level, box: Box) -> list[Seam]:
    """Those with a barrier, of the squares in a box."""
    near = box.grown(1)
    chunks = (level.chunks.get(key, EMPTY) for key in keys_over(near))
    straight = (
        Seam(edge.ends, edge.squares, barrier)
        for chunk in chunks
        for edge, barrier in chunk.barriers.items()
        if any(map(box.holds, edge.squares)) and not is_cut(level, edge)
    )
    return [*straight, *cut_seams(level, box)]


def is_cut(level: Level, edge: Edge) -> bool:
    """Whether what is on an edge follows a seam, rather than the grid."""
    return any(map(level.cut, edge.squares)) and all(map(level.is_floor, edge.squares))


def cut_seams(level: Level, box: Box) -> list[Seam]:
    """Those of `seams` that have a cut square on one side."""
    cuts = level.cuts_in(box.grown(2))
    parts = [(owner, part) for owner, cut in cuts.items() for part in cut]
    under = {(x + dx, y + dy) for (x, y), part in parts for dx, dy in [offset_of(part)]}
    plain = {near for square in under for near in beside(square)}.difference(cuts)
    parts += [(square, WHOLE) for square in sorted(plain) if level.is_floor(square)]
    found = []
    for one, other, *ends in contacts([on_level(*pair) for pair in parts]):
        a, b = sorted((parts[one][0], parts[other][0]))
        wanted = a != b and (a in cuts or b in cuts) and (box.holds(a) or box.holds(b))
        if wanted and (barrier := barrier_between(level, a, b)):
            start, end = sorted((x / UNIT, y / UNIT) for x, y in ends)
            found.append(Seam((start, end), (a, b), barrier))
    return sorted(found, key=lambda seam: seam.ends)


def with_jambs(found: Iterable[Seam]) -> Iterator[Seam]:
    """As they are drawn: what a slanted door's seam has beyond the door's own ends is wall."""
    for seam in found:
        if not isinstance(door := seam.barrier, Door) or not door.slant:
            yield seam
            continue
        (first, last), (a, b) = ([complex(*end) for end in ends] for ends in (door.ends, seam.ends))
        low, high = (((end - first) / (last - first)).real for end in (a, b))
        limits = ((limit - low) / (high - low) for limit in (0, 1) if high != low)
        shares = [0, *sorted(share for share in limits if 0.01 < share < 0.99), 1]
        for start, end in pairwise(shares):
            p, q = (a + (b - a) * share if share < 1 else b for share in (start, end))
            is_leaf = -0.01 < low + (high - low) * (start + end) / 2 < 1.01
            ends = (p.real, p.imag), (q.real, q.imag)
            yield Seam(ends, seam.squares, door if is_leaf else Wall.THIN)


def on_level(owner: Square, part: Part) -> Part:
    """Measured from the level's origin, and not from its owner's corner."""
    left, top = owner[0] * UNIT, owner[1] * UNIT
    return tuple([(left + x, top + y) for x, y in part])


def contacts(rings: Sequence[Part]) -> Iterator[tuple[int, int, Corner, Corner]]:
    """The indices of two clockwise rings that share a stretch of side, and its ends.

    Inside a square, neighbours have the same corners. Along a grid line they need not.
    """
    inner: dict[tuple[Corner, Corner], int] = {}
    on_grid: defaultdict[tuple[int, int, int], list[tuple[int, int, int]]] = defaultdict(list)
    for index, ring in enumerate(rings):
        for start, end in zip(ring, (*ring[1:], ring[0]), strict=True):
            for along in (0, 1):
                if start[1 - along] == end[1 - along] and start[1 - along] % UNIT == 0:
                    key = along, start[1 - along], min(start[along], end[along]) // UNIT
                    on_grid[key].append((start[along], end[along], index))
                    break
            else:
                if (other := inner.get((end, start))) is not None:
                    yield other, index, start, end
                inner[start, end] = index
    for (along, line, _), sides in on_grid.items():
        for (a, b, one), (c, d, other) in combinations(sides, 2):
            low, high = max(min(a, b), min(c, d)), min(max(a, b), max(c, d))
            if low < high and (a < b) != (c < d):
                yield (
                    (one, other, (line, low), (line, high))
                    if along
                    else (one, other, (low, line), (high, line))
                )


def barrier_between(level: Level, a: Square, b: Square) -> Barrier:
    """The worst that is met on the best direct way from one floor square to another near it."""
    if abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1 and level.is_floor(b):
        return level.barrier(Edge.between(a, b))
    if a == b:
        return None
    ways = []
    for axis in (0, 1):
        if a[axis] != b[axis]:
            by = 1 if b[axis] > a[axis] else -1
            step = (a[0], a[1] + by) if axis else (a[0] + by, a[1])
            if level.is_floor(step):
                met = level.barrier(Edge.between(a, step)), barrier_between(level, step, b)
                ways.append(max(met, key=hardness))
    return min(ways, key=hardness, default=Wall.THIN)


def hardness(barrier: Barrier) -> int:
    """For sorting: nothing, an opening, a door, what can be seen through, and a wall."""
    if barrier is None:
        return 0
    return _HARDNESS.get(barrier, 3) if isinstance(barrier, Wall) else 2


def passable(barrier: Barrier) -> bool:
    return hardness(barrier) < 3


def chord(lines: Iterable[Sequence[Point]]) -> tuple[Point, Point]:
    """The two of their points that are furthest apart."""
    points = sorted({point for line in lines for point in line})
    return max(combinations(points, 2), key=lambda pair: math.dist(*pair))


def chains(lines: Sequence[tuple[Point, Point]]) -> list[list[int]]:
    """The indices of some lines, in groups that are joined end to end."""
    meeting = defaultdict(list)
    for index, line in enumerate(lines):
        for end in line:
            meeting[end].append(index)
    left, groups = set(range(len(lines))), []
    for first in range(len(lines)):
        if first in left:
            left.remove(first)
            groups.append(group := [first])
            for index in group:
                fresh = left.intersection(n for end in lines[index] for n in meeting[end])
                left -= fresh
                group += sorted(fresh)
    return groups
