"""The outer walls, thin walls and windows."""

import math
from collections import defaultdict
from collections.abc import Iterator

from designer.content.themes import Theme
from designer.drawing.scene import (
    Group,
    Item,
    Path,
    Point,
    Shape,
    lines,
)
from designer.drawing.symbols import wall_symbol
from designer.drawing.terrain.ruins import ruins_scene
from designer.geometry.seams import chord, cut_seams, is_cut, with_jambs
from designer.model.grid import Box, Edge, Square
from designer.model.level import Level
from designer.model.terrain import SEE_THROUGH, Wall


def walls_scene(level: Level, area: Box, floor: Path, theme: Theme, width: float) -> list[Item]:
    near = area.grown(1)
    walls = level.walls_in(near).items()
    straight = [(edge, wall) for edge, wall in walls if not is_cut(level, edge)]
    thin = {edge for edge, wall in straight if wall is Wall.THIN}
    broken = {edge for edge in thin if level.is_open_sky(*edge.squares)}
    ruins: list[tuple[Point, Point]] = [edge.ends for edge in broken]
    signs: list[tuple[Wall, tuple[Point, Point]]]
    signs = [(wall, edge.ends) for edge, wall in straight if wall in SEE_THROUGH]
    slanted = defaultdict(list)
    for seam in with_jambs(cut_seams(level, near)):
        if seam.barrier is Wall.THIN and level.is_open_sky(*seam.squares):
            ruins.append(seam.ends)
        elif isinstance(seam.barrier, Wall):
            slanted[seam.barrier, seam.squares].append(seam.ends)
    signs += [(wall, chord(run)) for (wall, _), run in slanted.items() if wall in SEE_THROUGH]
    solid = (ends for (wall, _), run in slanted.items() if wall is Wall.THIN for ends in run)
    return [
        *ruins_scene(ruins, theme),
        Shape(floor, None, theme.ink, width),
        Shape(lines(edge_runs(thin - broken)), None, theme.ink, width, "square"),
        Shape(lines(solid), None, theme.ink, width, "round"),
        *(along(wall_symbol(wall, theme), *ends) for wall, ends in signs),
    ]


def along(symbol: list[Item], start: Point, end: Point) -> Group:
    """A sign that is drawn one square long, east and west, stretched between two points."""
    dx, dy, length = end[0] - start[0], end[1] - start[1], math.dist(start, end)
    return Group(symbol, (dx, dy, -dy / length, dx / length, start[0] + dx / 2, start[1] + dy / 2))


def edge_runs(edges: set[Edge]) -> Iterator[tuple[Square, Square]]:
    """Edges in a line, joined: drawn apart, their overlapping ends would show as knots."""
    for edge in sorted(edges):
        (x, y), end = edge.ends
        if Edge(2 * x - end[0], 2 * y - end[1], edge.side) not in edges:
            while (onward := Edge(*end, edge.side)) in edges:
                end = onward.ends[1]
            yield (x, y), end
