"""Putting another program's freely drawn walls and doors on a level, by the editor's own rule."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from designer.geometry.polygons import Point
from designer.geometry.squaring import Line, with_lines
from designer.geometry.touching import Run, Segment, in_walls, refuse_a_tangle, stopgaps
from designer.model.grid import Edge
from designer.model.level import Level
from designer.model.terrain import Wall
from designer.model.things import Door

_HAIR = 0.005
_OVERRUN = 0.012


def with_walls_and_doors(
    level: Level, walls: Sequence[Run], doors: dict[int, Segment], outlines: Iterable[Run]
) -> Level:
    """`doors` are by id, and one that parts no two squares is left out.

    `outlines` are the rings round the floor.
    """
    refuse_a_tangle([*(p for p in _pieces(walls) if not grid_edges(p)), *doors.values()])
    leaves = in_walls(list(doors.values()), walls)
    drawn = [*walls, *(line for lines in leaves for line in lines)]
    edges: list[Edge] = []
    lines: list[Line] = []
    gaps = stopgaps(drawn, outlines)
    for piece in _pieces([*walls, *gaps, *_overruns([*drawn, *gaps])]):
        along = grid_edges(piece)
        # Among whole squares, the rule would only put it on its edges, and more slowly.
        if along and not any(level.cut(square) for edge in along for square in edge.squares):
            edges += (edge for edge in along if all(map(level.is_floor, edge.squares)))
        else:
            lines.append((piece, Wall.THIN))
    for door_id, runs in zip(doors, leaves, strict=True):
        door = Door(id=door_id, at=(0, 0), side="north")
        lines += [(piece, door) for piece in _pieces(runs)]
    level = level.changed(walls=dict.fromkeys(edges, Wall.THIN))
    return _with_doors_squared(with_lines(level, lines))


def grid_edges(line: Segment) -> list[Edge]:
    """Empty unless it runs along the grid from corner to corner."""
    (left, top), (right, bottom) = sorted(line)
    if any(place % 1 for place in (left, top, right, bottom)):
        return []
    if top == bottom:
        return [Edge(x, int(top), "north") for x in range(int(left), int(right))]
    return [Edge(int(left), y, "west") for y in range(int(top), int(bottom)) if left == right]


def middle_of(points: Iterable[Point]) -> Point:
    xs, ys = zip(*points, strict=True)
    return (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2


def _overruns(runs: Iterable[Run]) -> Iterator[Segment]:
    """A speck past each end, or rounding could leave it just short of the wall that it meets."""
    for run in runs:
        for end, inner in ((run[0], run[1]), (run[-1], run[-2])):
            if (end[0] % 1 or end[1] % 1) and (length := math.dist(end, inner)):
                x, y = (a + (a - b) * _OVERRUN / length for a, b in zip(end, inner, strict=True))
                yield end, (x, y)


def _pieces(runs: Iterable[Run]) -> Iterator[Segment]:
    """No finer than a cut can hold, and on the grid's lines where they are within a hair."""

    def tidy(place: float) -> float:
        return round(place) if abs(place - round(place)) < _HAIR else round(place, 3)

    for run in runs:
        corners = [(tidy(x), tidy(y)) for x, y in run]
        yield from ((a, b) for a, b in pairwise(corners) if a != b)


def _with_doors_squared(level: Level) -> Level:
    """One that lies along the grid, among whole squares, is made a whole number of squares wide."""
    doors = list(_along_the_grid(level))
    kept, spare = [], []
    for door in doors:
        width, middle = max(1, math.floor(math.dist(*door.ends) + 0.5)), middle_of(door.ends)
        edges = sorted(door.edges, key=lambda edge: math.dist(edge.middle, middle))
        kept.append(door.over(edges[:width]))
        spare += edges[width:]
    return level.changed(remove=doors, put=kept, walls=dict.fromkeys(spare, Wall.THIN))


def _along_the_grid(level: Level) -> Iterator[Door]:
    for door in level.all(Door):
        straight = door.over(door.edges).edges == door.edges
        if door.slant and straight and not any(map(level.cut, door.squares)):
            yield door
