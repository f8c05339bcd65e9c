"""The user's own picture on a page."""

from designer.drawing.scene import Group, Picture, Shape, rectangle
from designer.printing.layout.typesetting import INK, Strip

_COARSEST = 2
"""Points to a pixel. A small picture is blown up no further."""


def illustration(png: bytes, width: float, most: float) -> Strip:
    """Framed and centred, and as large as will go in that width and depth."""
    across, down = (max(1, int.from_bytes(png[at : at + 4])) for at in (16, 20))
    scale = min(width / across, most / down, _COARSEST)
    across_points, depth = across * scale, down * scale
    picture = Group([Picture(png)], (across_points, 0, 0, depth, width / 2, depth / 2))
    frame = Shape(rectangle(width / 2, depth / 2, across_points, depth), None, INK, 0.6)
    return Strip(depth, [picture, frame])
