"""The app's own icon."""

from designer.content.themes import WHITE, theme
from designer.drawing.icons import icon_path
from designer.drawing.scene import Item, Shape, placed, rounded


def emblem() -> list[Item]:
    """A monster's token, filling the square whose corner is the origin."""
    disc = Shape(rounded(0.5, 0.5, 0.94, 0.94, 0.47), fill=theme("ink").monster)
    return [disc, placed([Shape(icon_path("mdi6.emoticon-devil"), fill=WHITE)], (0.5, 0.5), 0.6)]
