"""How a figure is put together. `docs/figures/drawing.md` describes its parts."""

from typing import Literal, get_args

from designer.model.base import Frozen, Name

Slot = Literal[
    "body", "clothes", "head", "face", "hair", "beard", "hat", "right", "left", "back", "tail"
]
Dye = Literal["skin", "locks", "main", "trim"]
SLOTS: tuple[Slot, ...] = get_args(Slot)
DYES: tuple[Dye, ...] = get_args(Dye)


class Recipe(Frozen):
    """A part for each slot, by id, and four colours, each a name or `#RRGGBB`.

    An empty slot is bare, and an empty colour is left to the parts. An unknown part is kept.
    """

    body: Name = "person"
    clothes: Name = ""
    head: Name = ""
    face: Name = ""
    hair: Name = ""
    beard: Name = ""
    hat: Name = ""
    right: Name = ""
    """What its right hand holds."""
    left: Name = ""
    back: Name = ""
    """Wings, a cape or a pack."""
    tail: Name = ""

    skin: Name = ""
    """Or fur, or scales."""
    locks: Name = ""
    """The colour of its hair."""
    main: Name = ""
    trim: Name = ""
