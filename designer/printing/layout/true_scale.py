"""What the parts drawn to true scale share: their fine lines and their ruler."""

from dataclasses import replace

from designer.drawing.look import Look
from designer.drawing.scene import Colour, Group, Shape, faded, lines, placed
from designer.printing.layout.booklet import Booklet
from designer.printing.layout.paper import SQUARES
from designer.printing.layout.typesetting import (
    ASIDE,
    BODY,
    INK,
    Strip,
    Words,
    paragraph,
    stacked,
    write,
)

CAPTION = replace(ASIDE, size=8, colour=INK)

_WASH, _DEEP = 30, 125
"""The most of any ink, out of 255: on the ground, and in deep water or a chasm."""
_BROAD = dict.fromkeys(("flagstone", "earth", "grass", "path"), _WASH) | {"deep_water": _DEEP}


def square_points(booklet: Booklet) -> float:
    return SQUARES[booklet.settings.square]


def square_words(booklet: Booklet) -> str:
    return {"1in": "1 inch", "25mm": "25 mm"}[booklet.settings.square]


def fine_look(booklet: Booklet) -> Look:
    """Lines that suit a small map would be as thick as a pencil here.

    Dark rock is dropped and the ground is paled, since sheets of them would drink a cartridge.
    """
    theme = booklet.look.theme.but(tinted_paper_prints=False).for_print()
    colours = ((name, getattr(theme.ground, name)) for name in _BROAD)
    ground = theme.ground.but(**{name: _paled(c, _BROAD[name]) for name, c in colours if c})
    theme = theme.but(wall_width=0.085, hatch_width=0.009, grid=faded(theme.grid, 0.35))
    return replace(
        booklet.look, theme=theme.but(ground=ground, chasm=_paled(theme.chasm, _DEEP)), grid=True
    )


def _paled(colour: Colour, most: int) -> Colour:
    """Mixed with white, until none of its three inks is heavier than this."""
    inks = [255 - channel for channel in bytes.fromhex(colour[1:7])]
    strength = min(1, most / max(1, *inks))
    return "#" + bytes(255 - round(ink * strength) for ink in inks).hex().upper()


def check_ruler(booklet: Booklet, x: float, y: float, advice: str = " Print at 100%.") -> Group:
    """One square long, standing on x, y."""
    length = square_points(booklet)
    steps = 8 if booklet.settings.square == "1in" else 5
    ticks = [
        [(length * n / steps, 0.0), (length * n / steps, -3.0 if n % steps else -7.0)]
        for n in range(steps + 1)
    ]
    words = f"This must measure {square_words(booklet)}.{advice}"
    ruler = Shape(lines([[(0, 0), (length, 0)], *ticks]), None, INK, 0.5)
    return placed([ruler, write(words, length + 7, 0, CAPTION)], (x, y))


def instructions(booklet: Booklet, words: Words) -> None:
    booklet.put(stacked([*paragraph(words, booklet.width, BODY), Strip(8)]))
