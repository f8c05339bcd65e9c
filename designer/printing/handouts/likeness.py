"""A hero or a monster from head to foot: its figure, or the user's own picture or icon."""

from functools import lru_cache

from designer.content.figures.pieces import faults
from designer.drawing.figures.appearance import Appearance
from designer.drawing.figures.inking import Art
from designer.drawing.figures.render import full_length
from designer.drawing.icons import icon_path
from designer.drawing.scene import Colour, Group, Picture, Shape, Stamp, placed
from designer.printing.layout.booklet import Booklet
from designer.printing.layout.rectangles import Size
from designer.text import listed

_PICTURE_HEIGHT, _ICON_SIDE = 125, 80


@lru_cache(maxsize=1024)
def stamp_of(art: Art) -> Stamp:
    """So that a PDF holds it once, however often it is shown."""
    left, top, right, bottom = art.bounds
    return Stamp(art.items, (left - 1, top - 1, right + 1, bottom + 1))


def warn_if_plain(booklet: Booklet, name: str, looks: Appearance) -> None:
    if not (looks.picture or looks.icon) and (unknown := faults(looks.recipe)):
        booklet.warn(f"{name} is drawn with a simpler figure: {listed(unknown)}.")


def natural_size(looks: Appearance) -> Size:
    """In the units of figures, of which a person is about 100 tall."""
    if looks.picture:
        width, height = (int.from_bytes(looks.picture[at : at + 4]) or 1 for at in (16, 20))
        return _PICTURE_HEIGHT * width / height, _PICTURE_HEIGHT
    if looks.icon:
        return _ICON_SIDE, _ICON_SIDE
    art = full_length(looks.recipe, back=False, line_art=False)
    return art.width, art.height


def likeness(
    looks: Appearance, scale: float, colour: Colour, *, back: bool = False, line_art: bool = False
) -> Group:
    """Standing on the origin. `colour` is for an icon. From behind, a picture is mirrored."""
    width, height = (side * scale for side in natural_size(looks))
    if not (looks.picture or looks.icon):
        art = full_length(looks.recipe, back=back, line_art=line_art)
        left, _, right, bottom = art.bounds
        return placed([stamp_of(art)], (-scale * (left + right) / 2, -scale * bottom), scale)
    stretch = -width if back else width, 0, 0, height, 0, -height / 2
    if looks.picture:
        return Group([Picture(looks.picture)], stretch)
    icon = icon_path(looks.icon)
    return Group([Shape(icon, None, colour, 0.015) if line_art else Shape(icon, colour)], stretch)
