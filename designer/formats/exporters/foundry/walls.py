"""A scene's walls. To Foundry a door, a window and the rim of a chasm are walls too."""

from collections.abc import Iterator
from itertools import pairwise

from designer.formats.exporters.barriers import (
    chasm_rims,
    door_lines,
    inner_seams,
    is_shut,
    outlines,
    rock_faces,
    wall_lines,
    with_secret_doors,
)
from designer.formats.exporters.foundry.frame import Document, Frame
from designer.geometry.ledges import drops
from designer.geometry.touching import Run, Segment, merged
from designer.model.grid import Edge
from designer.model.level import Level
from designer.model.terrain import SEE_THROUGH, Wall
from designer.model.things import Door, Prop

_PASSES, _LIMITED, _BLOCKS = 0, 10, 20
_DOOR, _SECRET_DOOR = 1, 2
_CLOSED, _LOCKED = 0, 2
_LEFT, _RIGHT = 1, 2

_SOLID = {"move": _BLOCKS, "sight": _BLOCKS, "light": _BLOCKS, "sound": _BLOCKS}
_CLEAR = {"move": _BLOCKS, "sight": _PASSES, "light": _PASSES, "sound": _PASSES}
_TALL = _CLEAR | {"sight": _LIMITED, "light": _LIMITED}
"""The thing itself is seen, but not what is behind it."""


def scene_walls(level: Level, shown: Level, frame: Frame) -> list[Document]:
    """`shown` is the level as it is pictured."""
    return [
        {"c": [*start, *end], "door": 0, "ds": _CLOSED, "dir": 0, **kind}
        for run, kind in _runs(level, shown, frame)
        for start, end in pairwise(map(frame.pixel, run))
        if start != end
    ]


def _runs(level: Level, shown: Level, frame: Frame) -> Iterator[tuple[Run, dict[str, int]]]:
    # The mouth of a secret door's recess, and the back of a tapestry, are pictured as wall too.
    false_walls = [
        edge
        for edge, wall in shown.walls()
        if wall is Wall.THIN and level.barrier(edge) in (None, Wall.OPENING)
    ]
    shut = with_secret_doors(level, false_walls)
    inner = inner_seams(shut, frame.area)
    for run in rock_faces(level, frame.area) + wall_lines(inner, Wall.THIN):
        yield run, _SOLID
    edges = (Edge.between(*squares) for squares in drops(level))
    ledges = merged(edge.ends for edge in edges if shut.barrier(edge) is None)
    for run in (*wall_lines(inner, *SEE_THROUGH), *ledges, *chasm_rims(level)):
        yield run, _CLEAR
    for door, line in door_lines(shut, inner):
        if is_shut(door):
            yield line, _door(door)
        if door.one_way:
            # A second wall, since a door that is itself one-way can be seen through while shut.
            yield line, _CLEAR | {"dir": _open_side(door, line)}
    ways_through = {prop.id for prop in level.all(Prop) if prop.conceals}
    for prop in (prop for prop in shown.all(Prop) if prop.tall):
        for run in outlines(list(prop.box.squares())):
            yield run, _TALL | {"move": _PASSES if prop.id in ways_through else _BLOCKS}


def _door(door: Door) -> dict[str, int]:
    barred = door.style == "portcullis" and not door.secret
    return (_CLEAR if barred else _SOLID) | {
        "door": _SECRET_DOOR if door.secret else _DOOR,
        "ds": _LOCKED if door.locked or door.sealed else _CLOSED,
    }


def _open_side(door: Door, line: Segment) -> int:
    """Foundry lets by whoever is on the side that is named. South of an eastward line is left."""
    ((x0, y0), (x1, y1)), (dx, dy) = line, door.heading
    return _RIGHT if (y0 - y1) * dx + (x1 - x0) * dy > 0 else _LEFT
