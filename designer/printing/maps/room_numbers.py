"""Room numbers that stay readable on paper, however many digits they have."""

from designer.content.themes import Theme
from designer.drawing.scene import Item, Shape, Text, rounded
from designer.drawing.symbols import number_symbol

_RING = 0.82


def number_width(number: int) -> float:
    """In squares."""
    return _RING if number < 100 else 0.3 + 0.26 * len(str(number))


def number_sign(number: int, theme: Theme) -> list[Item]:
    """The screen shrinks the digits to fit the ring. Paper cannot zoom, so the ring stretches."""
    if number < 100:
        return number_symbol(number, theme)
    ring = Shape(
        rounded(0, 0, number_width(number), _RING, _RING / 2), theme.floor, theme.ink, 0.045
    )
    return [ring, Text(str(number), (0, 0), 0.5, theme.ink, "bold")]
