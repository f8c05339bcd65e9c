"""What the map offers to whoever is choosing: reach, paths and targets."""

from collections.abc import Collection, Sequence

from designer.content.themes import WHITE, Theme
from designer.drawing.scene import Item, Shape, Text, disc, faded, lines, polygons
from designer.engine.board.grid import Footprint, Tile, level_of, square_at
from designer.model.grid import Box, Edge, Square, beside, edges_of
from designer.ui.play.map.fog import runs_of

REACH = "#3D9BFF"
AIMED = "#A45CFF"
ACTIVE = "#E09A16"


def box_of(tiles: Footprint) -> Box:
    return Box.around(map(square_at, tiles))


def tint(squares: Collection[Square], strength: float, colour: str = REACH) -> list[Item]:
    cells = polygons([(a, y), (b, y), (b, y + 1), (a, y + 1)] for y, a, b in runs_of(squares))
    border = lines(
        edge.ends
        for square in squares
        for edge, other in zip(edges_of(square), beside(square), strict=True)
        if other not in squares
    )
    rim = Shape(border, None, faded(colour, min(3 * strength, 1)), 0.04)
    return [Shape(cells, faded(colour, strength)), rim]


def trail(
    start: Tile, path: Sequence[Tile], level_index: int, theme: Theme, counted: bool
) -> list[Item]:
    """The steps of a path that lie on this level, numbered when they are measured."""
    tiles = [start, *path]
    middles = [box_of((tile,)).centre for tile in tiles]
    here = [level_of(tile) == level_index for tile in tiles]
    strokes = [middles[i : i + 2] for i in range(len(path)) if here[i] and here[i + 1]]
    items: list[Item] = [Shape(lines(strokes), None, theme.hero, 0.09, "round")]
    for step, (x, y) in enumerate(middles):
        last = step == len(path)
        if step and here[step] and (counted or last):
            items.append(Shape(disc(x, y, 0.24), theme.hero if last else WHITE, theme.hero, 0.05))
            if counted:
                items.append(Text(str(step), (x, y), 0.38, WHITE if last else theme.hero, "bold"))
    return items


def brackets(tiles: Footprint, doorways: Sequence[Edge], colour: str, width: float) -> Item:
    """Corner marks round something that can be clicked: its tiles, or its edges if it is a door."""
    box, spare = box_of(tiles), 0.0
    if doorways:
        xs, ys = zip(*(end for edge in doorways for end in edge.ends), strict=True)
        box, spare = Box(min(xs), min(ys), max(xs), max(ys)), 0.02
    x, y = box.centre
    across, down = (max(side / 2 + spare, 0.32) for side in (box.width, box.height))
    corners = (
        [(cx - sx * 0.22, cy), (cx, cy), (cx, cy - sy * 0.22)]
        for sx in (-1, 1)
        for sy in (-1, 1)
        for cx, cy in [(x + sx * across, y + sy * down)]
    )
    return Shape(lines(corners), None, colour, width, "round")
