"""Items and spells, drawn."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache

from fontTools.misc.transform import Identity, Transform

from designer.content.figures.pictures import (
    UNKNOWN,
    Depiction,
    Layer,
    depiction_for,
    illustrations,
)
from designer.content.figures.pieces import colour_called
from designer.content.library import built_in
from designer.drawing.art.formulas import number, numbers
from designer.drawing.figures.inking import Art, Mark, inked, marks
from designer.drawing.icons import icon_path
from designer.drawing.props import whole_picture
from designer.drawing.scene import Colour, Item, Shape, placed
from designer.model.entries import Entry

_NO_CHOICE = ("", "mdi6.gift")
"""The second was once given to every new item."""
_CORNER = (34, 26, 54)
"""Where a picture bears an emblem, if it has no place of its own for one."""


def illustration(name: str, like: tuple[str, ...] = (), *, line_art: bool = False) -> Art:
    """A fitting picture for any item or spell. A picture's id is a name for it."""
    return _drawn(depiction_for(name, like), line_art)


def item_picture(
    entry: Entry,
    pictures: Mapping[str, bytes],
    ink: Colour,
    *,
    line_art: bool = False,
    width: float = 1,
) -> Item:
    """The user's picture, or else the user's icon, or else a drawing. It is at most 1 tall."""
    if png := pictures.get(entry.picture):
        return whole_picture(png, width, 1)
    if icon := item_icon(entry):
        return placed([Shape(icon_path(icon), ink)], (0, 0), 0.85 * min(1, width))
    return illustration(entry.name, entry.like, line_art=line_art).fitted((0, 0), width, 1)


def key_name(name: str) -> str:
    """What a key is drawn as. It may be called just “Gold”, or be a token such as “Silver bell”."""
    key = depiction_for(name).key
    is_thing = key != UNKNOWN and not illustrations()[key].sign
    return name if is_thing and not colour_called(name.casefold()) else f"key of {name}"


def item_icon(entry: Entry) -> str:
    """Its icon, unless that only came with the built-in item that it is or was cloned from."""
    if entry.icon in _NO_CHOICE:
        return ""
    drawn = depiction_for(entry.name, entry.like).key
    for stock in built_in(entry.rules).of("item"):
        same = drawn in (depiction_for(stock.name).key, depiction_for("", stock.like).key)
        alike = same and stock.like and stock.like == entry.like
        cloned = alike or entry.name == f"My {stock.name}"
        if stock.icon == entry.icon and (stock.id == entry.id or cloned):
            return ""
    return entry.icon


@lru_cache(maxsize=512)
def _drawn(shown: Depiction, line_art: bool) -> Art:
    made = list(_marks(Layer(use=shown.key, main=shown.main), {}, Identity))
    if shown.emblem:
        x, y, side = illustrations()[shown.key].bears or _CORNER
        whole = _drawn(Depiction(shown.emblem), False)
        left, top, right, bottom = whole.bounds
        move = Identity.translate(x, y).scale(side / max(whole.width, whole.height))
        move = move.translate(-(left + right) / 2, -(top + bottom) / 2)
        made += _marks(Layer(use=shown.emblem), {}, move)
    return inked(made, {}, line_art=line_art)


def _marks(layer: Layer, dyes: Mapping[str, str], move: Transform) -> Iterator[Mark]:
    """A picture that is used small gets finer lines."""
    if not layer.use:
        for mark in marks([layer], move, abs(move[0] * move[3] - move[1] * move[2]) ** 0.25):
            fill, line = (
                name and _dyed(name, dyes) for name in (mark.shape.fill, mark.shape.stroke)
            )
            yield replace(mark, shape=replace(mark.shape, fill=fill, stroke=line))
        return
    used = illustrations()[layer.use]
    own = {"main": layer.main or used.main, "trim": layer.trim or used.trim}
    own = {dye: _dyed(name, dyes) for dye, name in own.items()}
    for each in (layer, used):
        move = move.translate(*numbers(each.at, {})).rotate(math.radians(number(each.turn, {})))
        move = move.scale(*numbers(each.scale, {}))
    for part in used.parts:
        yield from _marks(part, own, move)


def _dyed(name: str, dyes: Mapping[str, str]) -> str:
    """`main-dark` becomes `red-dark`. Its own tone replaces any that the dye has."""
    dye, _, tone = name.partition("-")
    if dye not in dyes:
        return name
    return f"{dyes[dye].partition('-')[0]}-{tone}" if tone else dyes[dye]
