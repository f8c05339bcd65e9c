"""New props, singly and in rows."""

from designer.content.props import prop_kind
from designer.model.grid import Compass, Square
from designer.model.things import Prop


def new_prop(kind: str, at: Square, facing: Compass = "south") -> Prop:
    """A draft, for `things.add` to give an id."""
    like = prop_kind(kind)
    size = like.size if facing in ("north", "south") else (like.size[1], like.size[0])
    return Prop(
        id=1, at=at, kind=kind, facing=facing, size=size, tall=like.tall, flammable=like.flammable
    )
