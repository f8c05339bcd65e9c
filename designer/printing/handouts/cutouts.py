"""One thing to cut out: a standee, a standing door or chest, a flat token or a marker.

A standee is folded at the top of its head, and its two tabs together are its footprint:

    +------+
    | tab  |
    | back |  upside down
    |- - - |
    | front|
    | tab  |
    +------+
"""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from designer.content.figures.pieces import pieces
from designer.content.themes import WHITE, Theme
from designer.drawing.figures.scenery import scenery
from designer.drawing.scene import (
    Group,
    Item,
    Shape,
    Text,
    lines,
    placed,
    polygons,
    rectangle,
    rounded,
)
from designer.drawing.tokens import token_symbol
from designer.model.recipe import Recipe
from designer.printing.handouts.cast import Marker, Mini
from designer.printing.handouts.likeness import likeness, natural_size, stamp_of
from designer.printing.layout.rectangles import Size
from designer.printing.layout.typesetting import ASIDE, INK, MUTED, Style, fitted, squeezed

NOTE = replace(ASIDE, size=7)

_NAME = Style(9, 11, "bold")
_PERSON = 0.0105
"""Squares to a unit of a figure that stands on one square. A person is about 28 mm tall."""
_WIDTHS = (1, 1.25, 1.5, 1.75)
"""How many times as wide as its base a figure's card may be."""
_SQUEEZE = 0.82
"""A figure is made this much smaller, rather than overhang its base."""
_SLIM = 0.87
"""And this much narrower, if it is of a person's size and may have to stand in a rank."""
_TOWERING = 1.1
_BAND, _AIR = 11, 3
_STEP = 4
"""Heights are rounded up to this, so that like figures share their cuts."""
_SCENERY_TAB = 0.3
"""In squares. A door stands on a line and a chest against a wall, so their bases are shallow."""


class Cutout(NamedTuple):
    size: Size
    draw: Callable[[], list[Item]]
    """In points from its top left corner."""


class Inks(NamedTuple):
    side: float
    """Of a square, in points."""
    colours: Theme
    line_art: bool


def standee(mini: Mini, inks: Inks, room: Size, shrink: float = 1) -> Cutout | None:
    """None if it is too large to stand on the paper."""
    across, down = sorted(mini.token.size)
    base, tab = across * inks.side, down * inks.side / 2
    wide, tall = natural_size(mini.token.appearance)
    stature, drawn = max((across * down) ** 0.4, _stature(mini)), not mini.token.appearance.picture
    scale, slim = inks.side * _PERSON * stature * shrink, 1.0
    if drawn and stature < _TOWERING:
        slim = min(1, max(_SLIM, (base - 2 * _AIR) / (wide * scale * _SQUEEZE)))
    wide *= slim
    wanted = drawn * wide * scale * _SQUEEZE + 2 * _AIR - 0.01
    width = min(room[0], base * next((n for n in _WIDTHS if base * n >= wanted), _WIDTHS[-1]))
    most = room[1] / 2 - tab - _BAND - _AIR - _STEP
    if base > room[0] or most < base * 0.6:
        return None
    scale = min(scale, (width - 2 * _AIR) / wide, most / tall)
    face = _STEP * math.ceil(max(tall * scale + _AIR, 30) / _STEP) + _BAND
    view = partial(_figure_view, mini, inks, (scale, slim), (width, face), (base, tab))
    return _folded(view, (width, face), (base, tab))


def _stature(mini: Mini) -> float:
    """How much higher than a person's its head is, so that an Ogre towers even on one square."""
    looks, bodies = mini.token.appearance, pieces("body")
    body = None if looks.picture or looks.icon else bodies.get(looks.recipe.body)
    head, usual = body and body.anchor("head"), bodies[Recipe().body].anchor("head")
    return head[1] / usual[1] if head and usual else 1


def _figure_view(
    mini: Mini, inks: Inks, scales: tuple[float, float], face: Size, tab: Size, back: bool
) -> list[Item]:
    (width, height), (scale, slim), colour = face, scales, mini.token.colour(inks.colours)
    paper, lettering = (WHITE, colour) if inks.line_art else (colour, WHITE)
    figure = likeness(mini.token.appearance, scale, colour, back=back, line_art=inks.line_art)
    name = replace(_NAME, size=8, colour=lettering)
    size = "{}×{}".format(*mini.token.size) * (max(mini.token.size) > 1)
    items: list[Item] = [
        Shape(rectangle(0, -_BAND / 2, width, _BAND), paper, colour, 0.4),
        Group([figure], (slim, 0, 0, 1, 0, -_BAND)),
        _name(mini.name + mini.number, width - 4, name),
        _line(size if back else mini.note, tab[0], tab[1] / 2 + 2.5, NOTE),
    ]
    if number := mini.number.strip():
        plate = min(width / 2, 8 + _NAME.width(number))
        x, y = (width - plate) / 2 - 1.5, 8 - height
        lettered = min(9, 9 * (plate - 4) / _NAME.width(number))
        items.append(Shape(rounded(x, y, plate, 12.5, 6), paper, colour, 0.6))
        items.append(Text(number, (x, y), lettered, lettering, "bold"))
    return items


def _name(words: str, width: float, style: Style) -> Item:
    """In the band, on two lines if it is long."""
    if style.width(words) * 0.72 <= width:
        return squeezed(words, 0, -2.9, width, style, 0.5)
    block = fitted(words, width, _BAND - 0.5, replace(style, size=5.6), 0.5)
    return block.at(-width / 2, -(_BAND + block.height) / 2)


def standing(marker: Marker, inks: Inks) -> Cutout:
    """A door or a chest."""
    art, side = scenery(marker.scenery, marker.across, line_art=inks.line_art), inks.side
    width, tab = marker.across * side, side * _SCENERY_TAB

    def view(back: bool) -> list[Item]:
        drawing = placed([stamp_of(art)], (0, -0.6), side / 100)
        return [drawing, _line("" if back else marker.name, width, tab / 2 + 2.5, NOTE)]

    return _folded(view, (width, art.height * side / 100 + _AIR), (width, tab))


def _folded(view: Callable[[bool], list[Item]], face: Size, tab: Size) -> Cutout:
    """`view` draws the front or the back, about the middle of the fold at its feet."""
    (width, height), (base, depth) = face, tab
    half = height + depth

    def draw() -> list[Item]:
        corners = [(base / 2, half), (base / 2, height), (width / 2, height)]
        right = [*corners, *((x, -y) for x, y in reversed(corners))]
        folds = ((base, -height), (width, 0), (base, height))
        items: list[Item] = [
            placed(view(False), (0, height)),
            placed(view(True), (0, -height), degrees=180),
            Shape(
                lines([(-w / 2, y), (w / 2, y)] for w, y in folds), None, MUTED, 0.4, dash=(3, 2.5)
            ),
            Shape(polygons([[*right, *((-x, -y) for x, y in right)]]), None, INK, 0.5),
        ]
        return [placed(items, (width / 2, half))]

    return Cutout((width, 2 * half), draw)


def flat_token(mini: Mini, inks: Inks, squares: tuple[int, int]) -> Cutout:
    """Its portrait over its name, which takes two lines if it is long."""
    width, height = (count * inks.side for count in squares)

    def draw() -> list[Item]:
        name = replace(_NAME, size=_NAME.size * (1.2 if width > 100 else 1))
        words, above = mini.name + mini.number, 0.0
        label = _line(words, width, height - 11, name)
        if name.width(words) * 0.8 > width - 7 and " " in mini.name:
            small = replace(name, size=name.size * 0.85)
            block = fitted(words, width - 2, name.size * 2, small, 0.5)
            label, above = block.at(1 - width / 2, height - 9 - block.height), small.size
        across = min(width - 8, height - 24 - above)
        sign = token_symbol(mini.token.as_of_its_kind(), inks.colours)
        items = [
            placed(sign, (0, (height - 18 - above) / 2), across / 0.88),
            label,
            _line(mini.note, width, height - 4, replace(NOTE, size=6)),
        ]
        return [placed(items, (width / 2, 0)), _cut(width, height)]

    return Cutout((width, height), draw)


def flat_marker(marker: Marker, side: float) -> Cutout:
    name = _line(marker.name, side, side - 7, replace(NOTE, size=8))
    items = [placed(marker.sign, (0, side * 0.43), side * 0.72), name]
    return Cutout((side, side), lambda: [placed(items, (side / 2, 0)), _cut(side, side)])


def _line(words: str, width: float, baseline: float, style: Style) -> Item:
    return squeezed(words, 0, baseline, width - 7.5, style, 0.5)


def _cut(width: float, height: float) -> Shape:
    return Shape(rectangle(width / 2, height / 2, width, height), None, INK, 0.5)
