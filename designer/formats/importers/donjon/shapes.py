"""donjon's round and many-sided rooms, whose cells fill the whole box around them."""

import math
from collections.abc import Iterator, Set

from designer.formats.importers.donjon.file import Chamber
from designer.geometry.polygons import Polygon, oval, regular, squares_as_polygons
from designer.geometry.squaring import squares_counted
from designer.model.grid import Box, Square, beside
from designer.model.limits import MAX_ROOM_SIDE

_LEAST_SIDE = 3
_MOST_SIDES = 12
"""With more, it is as good as round."""


def shape_of(
    room: Chamber, cells: Set[Square], floor: Set[Square], used: Set[Square]
) -> list[Polygon]:
    """Its outline, and a passage on to it from each way in and each `used` square.

    Empty for a room that is no more than its cells.
    """
    box, shape = Box.around(cells), room.shape.lower()
    fits = all(_LEAST_SIDE <= side <= MAX_ROOM_SIDE for side in (box.width, box.height))
    if not fits or len(cells) < box.width * box.height:
        return []
    if shape == "circle" or (shape == "polygon" and room.polygon > _MOST_SIDES):
        outline = oval(box)
    elif shape == "polygon" and room.polygon > 2:
        outline = regular(box, room.polygon)
    else:
        return []
    inside, passages = set(squares_counted([outline])), set[Square]()
    for x, y in sorted(cells):
        steps = [
            (x - a, y - b) for a, b in beside((x, y)) if (a, b) in floor and (a, b) not in cells
        ]
        for step in steps or [(0, 0)] * ((x, y) in used):
            passages.update(_passage((x, y), step, box, inside))
    return [outline, *squares_as_polygons(sorted(passages))]


def _passage(square: Square, step: Square, box: Box, inside: Set[Square]) -> Iterator[Square]:
    """Straight on while that leads nearer the middle, and then towards it."""

    def from_middle(at: Square) -> float:
        return math.dist((at[0] + 0.5, at[1] + 0.5), box.centre)

    yield square
    while square not in inside:
        onward = square[0] + step[0], square[1] + step[1]
        if from_middle(onward) >= from_middle(square):
            onward = min(beside(square), key=from_middle)
        if from_middle(onward) >= from_middle(square):
            return
        yield (square := onward)
