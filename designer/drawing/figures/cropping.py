"""Which part of the user's own picture a token shows."""

from functools import lru_cache
from io import BytesIO

from designer.drawing.scene import Group, Picture

_SAMPLE = 96
_FAINT = 48
"""A pixel that differs from the paper by no more than this is paper."""
_FULL_LENGTH = 1.25
"""A subject that is this much taller than it is wide has its face at the top."""


@lru_cache(maxsize=64)
def face_of(png: bytes) -> Group:
    """The whole picture, unstretched, with its likely face in the unit square about the origin."""
    width, height = (max(1, int.from_bytes(png[at : at + 4])) for at in (16, 20))
    left, top, right, bottom = _subject(png)
    across, down = (right - left) * width, (bottom - top) * height
    x, y = (left + right) / 2 * width, (top + bottom) / 2 * height
    if (left, top, right, bottom) == (0, 0, 1, 1):
        side: float = min(width, height)
        y = side / 2 + min(height - side, side / 2) * 0.15
    elif down > across * _FULL_LENGTH:
        side = min(across * 1.1, down * 0.62)
        y = top * height + side * 0.44
    else:
        side = min(max(across, down) * 1.1, width, height)
    scale = width / side, 0, 0, height / side
    return Group([Picture(png)], (*scale, (width / 2 - x) / side, (height / 2 - y) / side))


def _subject(png: bytes) -> tuple[float, float, float, float]:
    """The bounds of what is drawn on plain or clear paper, as shares of the picture's sides."""
    from PIL import Image, ImageChops

    try:
        with Image.open(BytesIO(png), formats=["PNG"]) as image:
            small = image.convert("RGBA").resize((_SAMPLE, _SAMPLE), Image.Resampling.BOX)
    except Exception:  # Pillow has a different error for each way of being damaged.
        return 0, 0, 1, 1
    flat = Image.alpha_composite(Image.new("RGBA", small.size, "white"), small).convert("RGB")
    paper = Image.new("RGB", flat.size, flat.getpixel((1, 1)))
    marks = ImageChops.difference(flat, paper).point(lambda gap: 255 * (gap > _FAINT))
    left, top, right, bottom = marks.getbbox() or (0, 0, _SAMPLE, _SAMPLE)
    if not (top and left and right < _SAMPLE):  # It has no margin, as a photograph has none.
        return 0, 0, 1, 1
    return left / _SAMPLE, top / _SAMPLE, right / _SAMPLE, bottom / _SAMPLE
