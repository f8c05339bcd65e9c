"""Doors and chests as they stand on the table, from `resources/scenery/`."""

from functools import cache

from fontTools.misc.transform import Identity

from designer.content.art import Part
from designer.content.figures.pieces import tables_in
from designer.drawing.figures.inking import Art, inked, marks


@cache
def scenery(key: str, across: int = 1, *, line_art: bool = False) -> Art:
    """Standing on the origin, 100 units to each of its squares across."""
    drawing = Part(**dict(tables_in("scenery"))[key])
    stretch = Identity.scale(across, 1 if across == 1 else 1.2)
    return inked(marks([drawing], stretch), {}, line_art=line_art)
