"""Recipes, drawn. Every result is cached."""

import math
from collections.abc import Iterator
from functools import lru_cache

from fontTools.misc.transform import Identity, Transform

from designer.content.figures.pieces import Piece, colour_called, pieces, slots_of
from designer.drawing.figures.inking import Art, Mark, inked, marks
from designer.drawing.scene import Group, placed
from designer.model.recipe import DYES, Recipe, Slot

_PLAIN: dict[Slot, str] = {"body": "person", "clothes": "tunic", "head": "round", "face": "smile"}
"""What stands in for an unknown part. Any other slot is left bare."""
_PLAIN_DYES = {"skin": "tan", "locks": "chestnut", "main": "blue", "trim": "yellow"}
_STRETCHED = ("body", "clothes", "back", "tail")
_HEAD_FRAME = (0, -1, 62)


def _each(slots: str, layers: str) -> list[tuple[str, str]]:
    return [(slot, layer) for slot in slots.split() for layer in layers.split()]


_FROM_FRONT = (
    *_each("back tail", "behind parts front"),
    *_each("hat hair body clothes head", "behind"),
    *_each("body clothes", "parts front"),
    *_each("back", "over"),
    *_each("head face beard hair hat", "parts front"),
    *_each("clothes head face beard hair hat", "over"),
    *_each("right left", "behind parts front"),
    *_each("body right left", "over"),
)
_FROM_BEHIND = (
    *_each("right left", "behind parts over rear"),
    *_each("beard", "parts"),
    *_each("body clothes", "parts behind rear"),
    *_each("body", "over"),
    *_each("head", "behind parts rear"),
    *_each("back tail", "behind parts rear"),
    *_each("hair hat", "parts behind rear"),
)


@lru_cache(maxsize=512)
def full_length(recipe: Recipe, *, back: bool = False, line_art: bool = False) -> Art:
    """Standing on the origin. From the back it is mirrored, so the two sides' outlines match."""
    return inked(list(_marks(recipe, back)), dyes_of(recipe), line_art=line_art)


@lru_cache(maxsize=1024)
def portrait(recipe: Recipe, *, line_art: bool = False) -> Group:
    """Its head and shoulders, filling the unit square about the origin. The caller clips it."""
    worn = _worn(recipe)
    frame = worn["body"].portrait
    if frame is None:
        frames = (worn[slot].portrait for slot in ("hat", "head") if slot in worn)
        x, y, side = next(filter(None, frames), _HEAD_FRAME)
        move = _placing(worn["body"], "head")
        x, y = move.transformPoint((x, y))
        frame = x, y, side * math.hypot(move[0], move[1])
    x, y, side = frame

    def shows(mark: Mark) -> bool:
        left, top, right, bottom = mark.bounds
        return max(left - x, x - right, top - y, y - bottom) < side / 2

    if "head" in worn:  # What it holds would be cut to scraps.
        recipe = recipe.but(right="", left="")
    art = inked(list(filter(shows, _marks(recipe, False))), dyes_of(recipe), line_art=line_art)
    return placed(art.items, (-x / side, -y / side), 1 / side)


def alone(recipe: Recipe, slot: Slot) -> Art:
    """Just one of the parts that it has, as seen from the front."""
    keys = _keys(recipe)
    layers = (layer for name, layer in _FROM_FRONT if name == slot)
    drawn = [m for layer in layers for m in _layer(keys["body"], slot, keys[slot], layer, False)]
    return inked(drawn, dyes_of(recipe), line_art=False)


def dyes_of(recipe: Recipe) -> dict[str, str]:
    """Its four colours, with its parts' own in place of any that it leaves open."""
    dyes = dict(_PLAIN_DYES)
    for piece in reversed(_worn(recipe).values()):
        dyes.update(piece.colours.items())
    return dyes | {dye: name for dye in DYES if colour_called(name := getattr(recipe, dye))}


def _keys(recipe: Recipe) -> dict[Slot, str]:
    # An unknown body may be a beast's, whose recipe has no face or clothes.
    keys, needed = {}, ("body", "head") if recipe.body in pieces("body") else _PLAIN
    for slot in slots_of(recipe):
        key = getattr(recipe, slot)
        if key not in pieces(slot) and (key or slot in needed):
            key = _PLAIN.get(slot)
        if key:
            keys[slot] = key
    return keys


def _worn(recipe: Recipe) -> dict[Slot, Piece]:
    return {slot: pieces(slot)[key] for slot, key in _keys(recipe).items()}


def _marks(recipe: Recipe, back: bool) -> Iterator[Mark]:
    keys = _keys(recipe)
    slots: dict[str, Slot] = {slot: slot for slot in keys}
    hidden = {name for piece in _worn(recipe).values() for name in piece.hides}
    for name, layer in _FROM_BEHIND if back else _FROM_FRONT:
        if (slot := slots.get(name)) and not hidden & {slot, f"{slot}.{layer}"}:
            yield from _layer(keys["body"], slot, keys[slot], layer, back)


@lru_cache(maxsize=8192)
def _layer(body: str, slot: Slot, key: str, layer: str, back: bool) -> list[Mark]:
    view = Identity.scale(-1 if back else 1, 1)
    parts = getattr(pieces(slot)[key], layer)
    return marks(parts, view.transform(_placing(pieces("body")[body], slot))) if parts else []


def _placing(body: Piece, slot: Slot) -> Transform:
    """What is held is drawn for the right hand, and flipped for the left."""
    anchor = body.anchor(slot) or ()
    x, y, scale, turn = anchor + (0.0, 0.0, 1.0, 0.0)[len(anchor) :]
    move = Identity.translate(x, y).rotate(math.radians(turn)).scale(scale)
    if slot in _STRETCHED:
        return move.scale(*body.build)
    return move.scale(-1, 1) if slot == "left" else move
