"""A scene's lights: enough to fill each place that the rules call lit, and one for each flame."""

import math
from collections.abc import Iterator, Set

from designer.content.props import prop_kind
from designer.engine.board.board import Board
from designer.engine.board.grid import tile_at
from designer.formats.exporters.foundry.frame import Document, Frame
from designer.geometry.regions import all_regions
from designer.model.grid import Box, Square
from designer.model.level import Level
from designer.model.things import Prop

_REACH = 8
"""In squares. A larger place has several lights, so that little spills into the dark beside it."""
_TO_THE_CORNER = 1.2
_FLAME_REACH = 3
_FLAME = {"color": "#ff9c45", "alpha": 0.25, "animation": {"type": "torch"}}


def scene_lights(
    board: Board, index: int, shown: Level, frame: Frame, all_lit: bool
) -> list[Document]:
    """`index` is the level's place in the dungeon, and `shown` is the level as it is pictured."""
    length, _ = board.catalogue.rules.square

    def light(at: Box, dim: float, bright: float, looks: Document) -> Document:
        radii = {"dim": round(dim * length, 1), "bright": round(bright * length, 1)}
        return {**frame.place(at.centre), "walls": True, "config": {**radii, "angle": 360, **looks}}

    props, level = shown.all(Prop), board.dungeon.levels[index]
    flames = (prop for prop in props if prop_kind(prop.kind).alight)
    lights = [light(prop.box, _FLAME_REACH, _FLAME_REACH / 2, _FLAME) for prop in flames]
    taken = {square for prop in props if prop.tall for square in prop.box.squares()}
    for region in () if all_lit else all_regions(level):
        floor = set(region)
        lit = {square for square in floor if board.is_lit(tile_at(index, square))}
        # The middle of a cut square may be in the wall.
        free = {square for square in lit - taken if not level.cut(square)}
        for square, reach in _lamps(free or lit, floor):
            lights.append(light(Box.at(square, (1, 1)), reach, reach, {}))
    return lights


def _lamps(squares: Set[Square], floor: Set[Square]) -> Iterator[tuple[Square, float]]:
    """Places and radii that light all the squares. Each is amid the next that are still dark."""
    dark = set(squares)
    for first in sorted(squares):
        while first in dark:
            group = _within(first, _REACH * math.sqrt(2), dark)
            x, y = Box.around(group).centre
            _, lamp = min((math.dist(at, (x - 0.5, y - 0.5)), at) for at in group)
            reached = [at for at in _within(lamp, _REACH, dark) if _is_clear(lamp, at, floor)]
            dark.difference_update(reached)
            yield lamp, max(math.dist(lamp, at) for at in reached) + _TO_THE_CORNER


def _within(middle: Square, reach: float, squares: Set[Square]) -> list[Square]:
    near = Box.at(middle, (1, 1)).grown(int(reach)).squares()
    return [at for at in near if at in squares and math.dist(at, middle) <= reach]


def _is_clear(start: Square, end: Square, floor: Set[Square]) -> bool:
    """Whether the straight line between two squares keeps to the floor."""
    (x, y), dx, dy = start, end[0] - start[0], end[1] - start[1]
    steps = 3 * max(abs(dx), abs(dy))
    shares = (step / steps for step in range(steps))
    return all((round(x + dx * share), round(y + dy * share)) in floor for share in shares)
