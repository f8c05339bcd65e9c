"""The outer walls, thin walls and windows."""

from collections.abc import Iterator

from designer.content.themes import Theme
from designer.drawing.scene import (
    Item,
    Path,
    Shape,
    lines,
    placed,
)
from designer.drawing.symbols import wall_symbol
from designer.model.chunk import EMPTY, keys_over
from designer.model.grid import Box, Edge, Square
from designer.model.level import Level
from designer.model.terrain import SEE_THROUGH, Wall


def walls_scene(level: Level, area: Box, floor: Path, theme: Theme, width: float) -> list[Item]:
    near = area.grown(1)
    chunks = (level.chunks.get(key, EMPTY) for key in keys_over(near))
    walls = [(e, wall) for chunk in chunks for e, wall in chunk.walls.items() if near.holds(e[:2])]
    thin = lines(edge_runs({edge for edge, wall in walls if wall is Wall.THIN}))
    windows = (
        placed(wall_symbol(wall, theme), edge.middle, degrees=0 if edge.side == "north" else 90)
        for edge, wall in walls
        if wall in SEE_THROUGH
    )
    outer, inner = (
        Shape(floor, None, theme.ink, width),
        Shape(thin, None, theme.ink, width, "square"),
    )
    return [outer, inner, *windows]


def edge_runs(edges: set[Edge]) -> Iterator[tuple[Square, Square]]:
    """Edges in a line, joined: drawn apart, their overlapping ends would show as knots."""
    for edge in sorted(edges):
        (x, y), end = edge.ends
        if Edge(2 * x - end[0], 2 * y - end[1], edge.side) not in edges:
            while (onward := Edge(*end, edge.side)) in edges:
                end = onward.ends[1]
            yield (x, y), end
