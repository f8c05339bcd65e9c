"""A figure at full length, whether it is a recipe, a picture or an icon."""

from dataclasses import replace
from functools import lru_cache

from PySide6.QtGui import QPixmap

from designer.content.themes import theme
from designer.drawing.figures.appearance import Appearance
from designer.drawing.figures.render import full_length
from designer.drawing.icons import icon_path
from designer.drawing.scene import Group, Item, Picture, Shape, placed, rounded
from designer.drawing.tokens import Token, token_symbol
from designer.ui.figures.gallery import PAPER
from designer.ui.widgets import symbol_pixmap


@lru_cache(maxsize=32)
def standing(looks: Appearance, side: int) -> QPixmap:
    """On a square of paper."""
    shown: Item
    if looks.picture:
        width, height = (max(1, int.from_bytes(looks.picture[at : at + 4])) for at in (16, 20))
        scale = 0.92 / max(width, height)
        shown = Group([Picture(looks.picture)], (width * scale, 0, 0, height * scale, 0, 0))
    elif looks.icon:
        shown = placed([Shape(icon_path(looks.icon), theme("ink").ink)], (0, 0), 0.6)
    else:
        shown = full_length(looks.recipe).fitted((0, 0), 0.92, 0.9, stand=True)
    return symbol_pixmap([Shape(rounded(0, 0, 1, 1, 6 / side), PAPER), shown], side)


def on_the_map(token: Token, looks: Appearance, side: int) -> QPixmap:
    return symbol_pixmap(token_symbol(replace(token, appearance=looks), theme("ink")), side)
