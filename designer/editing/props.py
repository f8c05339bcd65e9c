"""New props, singly and in rows."""

import math

from designer.content.props import prop_kind
from designer.model.grid import Compass, Square
from designer.model.level import WORLD
from designer.model.limits import MAX_ROOM_SIDE
from designer.model.things import Prop

_EIGHTH = math.tau / 8


def new_prop(kind: str, at: Square, facing: Compass = "south") -> Prop:
    """A draft, for `things.add` to give an id."""
    like = prop_kind(kind)
    size = like.size if facing in ("north", "south") else (like.size[1], like.size[0])
    return Prop(
        id=1, at=at, kind=kind, facing=facing, size=size, tall=like.tall, flammable=like.flammable
    )


def heading(dx: float, dy: float) -> Square:
    """The nearest of the eight ways that a row can run."""
    angle = round(math.atan2(dy, dx) / _EIGHTH) * _EIGHTH
    return round(math.cos(angle)), round(math.sin(angle))


def row_of(first: Prop, reach: Square, gap: int) -> list[Prop]:
    """Drafts from the first towards a square at `reach` from it, with `gap` squares between."""
    way = heading(*reach)
    axes = [axis for axis in (0, 1) if way[axis]]
    step = min(first.size[axis] for axis in axes) + gap
    length = min(sum(abs(reach[axis]) for axis in axes) // len(axes), MAX_ROOM_SIDE)
    (x, y), (dx, dy) = first.at, way
    corners = ((x + n * dx, y + n * dy) for n in range(0, length + 1, step))
    return [first.but(at=corner) for corner in corners if WORLD.holds(corner)]
