"""The small pictures of items, spells and keys that go beside their names."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from PySide6.QtGui import QIcon

from designer.content.figures.pictures import is_drawn
from designer.content.library import Library
from designer.drawing.figures.pictures import illustration, item_picture, key_name
from designer.drawing.scene import Item, Shape, placed, rounded
from designer.model.entries import Entry
from designer.ui.widgets import symbol_pixmap

Signs = Callable[[Any], list[Item]]
"""Gives the sign for one value of a field, which may be nothing."""

SIDE = 24
_PAPER, _INK = "#FBF3DC", "#23201C"


def item_sign(entry: Entry, pictures: Mapping[str, bytes]) -> list[Item]:
    return _on_paper(item_picture(entry, pictures, _INK))


def named_sign(name: str) -> list[Item]:
    return _on_paper(illustration(name).fitted((0, 0), 1, 1))


def key_sign(name: str) -> list[Item]:
    return named_sign(key_name(name))


def item_signs(library: Library, pictures: Mapping[str, bytes]) -> Signs:
    """By id."""

    def sign(item: Any) -> list[Item]:
        entry = library.get("item", item) if item else None
        return item_sign(entry, pictures) if entry else []

    return sign


def signs_for(options: Iterable[Any]) -> Signs | None:
    """A choice among spells, weapons or gear is known by each of them having a drawing."""
    if not all(isinstance(name, str) and is_drawn(name) for name in options if name is not None):
        return None
    return lambda name: named_sign(name) if name else []


def as_icon(signs: Signs | None, value: Any) -> QIcon:
    sign = signs(value) if signs and isinstance(value, str) else []
    return QIcon(symbol_pixmap(sign, SIDE)) if sign else QIcon()


def _on_paper(picture: Item) -> list[Item]:
    """Its ink would be lost against the window's colours."""
    return [Shape(rounded(0, 0, 0.96, 0.96, 0.18), _PAPER), placed([picture], (0, 0), 0.84)]
