"""A prop as its kind's drawing, or as the user's own picture."""

from collections.abc import Mapping
from functools import lru_cache, partial

from designer.content.props import prop_kind
from designer.content.themes import Theme
from designer.drawing.art.parts import shapes
from designer.drawing.scene import Colour, Group, Item, Picture, Shape, placed
from designer.drawing.symbols import TURNS
from designer.model.things import Prop

_MARGIN = 0.1


def prop_symbol(prop: Prop, theme: Theme, pictures: Mapping[str, bytes]) -> list[Item]:
    png = pictures.get(prop.picture)
    facing = "south" if prop_kind(prop.kind).upright and not png else prop.facing
    across, down = prop.size if facing in ("north", "south") else prop.size[::-1]
    room = across - _MARGIN, down - _MARGIN
    items = [whole_picture(png, *room)] if png else _drawing(prop.kind, across, down, theme)
    return [placed(items, prop.nudge, degrees=TURNS[facing])]


def whole_picture(png: bytes, across: float, down: float) -> Item:
    """As large as fits, in its own proportions."""
    width, height = (int.from_bytes(png[at : at + 4]) or 1 for at in (16, 20))
    scale = min(across / width, down / height)
    return Group([Picture(png)], (width * scale, 0, 0, height * scale, 0, 0))


@lru_cache(maxsize=512)
def _drawing(kind_id: str, across: int, down: int, theme: Theme) -> list[Shape]:
    kind = prop_kind(kind_id)
    w, h = across - 2 * _MARGIN, down - 2 * _MARGIN
    sx, sy = across / kind.size[0], down / kind.size[1]
    names = {"across": across, "down": down, "w": w, "h": h, "r": min(w, h) / 2}
    return shapes(kind, names | {"sx": sx, "sy": sy, "fit": min(sx, sy)}, partial(_colour, theme))


def _colour(theme: Theme, names: str) -> Colour | None:
    """The first that the theme has. A material that it lacks is as plain as the floor."""
    for name in names.split():
        if name == "none":
            return None
        colour: Colour | None = (vars(theme) | vars(theme.materials))[name]
        if colour:
            return colour
    return theme.floor if names else None
