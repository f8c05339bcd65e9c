"""Paper figures at their true footprint: standees to fold, or flat tokens, and markers."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from designer.content.themes import Theme, theme
from designer.drawing.scene import Item, Shape, lines, placed, rectangle
from designer.drawing.tokens import token_symbol
from designer.printing.handouts.cast import Marker, Mini, markers, minis
from designer.printing.layout.booklet import Booklet
from designer.printing.layout.true_scale import check_ruler, square_points
from designer.printing.layout.typesetting import ASIDE, INK, MUTED, Style, fitted, squeezed, write

_TITLE = "Miniatures"
_NAME, _NOTE = Style(9, 11, "bold"), replace(ASIDE, size=7)
_RULER = 14


class Cutout(NamedTuple):
    columns: int
    height: float
    draw: Callable[[], list[Item]]
    """In points from its top left corner."""


def lay_out_miniatures(booklet: Booklet) -> None:
    side, standing = square_points(booklet), booklet.settings.figures == "standees"
    advice = "Cut on solid lines, fold on dashed" if standing else "Cut on the lines"
    booklet.new_page(booklet.masthead(_TITLE, "Figures and markers", advice))
    booklet.bookmark(_TITLE)
    head = booklet.running_head(_TITLE, advice)
    columns, depth = int(booklet.width / side), booklet.free - _RULER
    cutouts = [_figure(booklet, mini, columns, depth) for mini in minis(booklet)]
    # The large go first, so that the small can fill in round them.
    cutouts.sort(key=lambda cutout: -cutout.columns)
    cutouts += [Cutout(1, side, partial(_marker, marker, side)) for marker in markers(booklet)]
    left = booklet.left + (booklet.width - columns * side) / 2
    for index, sheet in enumerate(_stacked(cutouts, columns, depth)):
        if index:
            booklet.new_page(head)
        booklet.pages[-1].later = partial(_sheet, sheet, left, booklet.y, side)
        booklet.draw(check_ruler(booklet, left, booklet.bottom + 2))
        if standing:
            words = "Glue back to back, and spread the two tabs as a base."
            booklet.draw(write(words, booklet.right, booklet.bottom + 2, _NOTE, 1))
    booklet.y = booklet.bottom


_Sheet = list[tuple[Cutout, int, float]]


def _stacked(cutouts: Sequence[Cutout], columns: int, depth: float) -> list[_Sheet]:
    """Each goes as high as it can on the first sheet that has room, so that cuts are shared."""
    sheets: list[_Sheet] = []
    filled: list[list[float]] = []
    tried: dict[tuple[int, float], int] = {}
    for cutout in cutouts:
        wide, index = cutout.columns, tried.get(cutout[:2], 0)
        while True:
            if index == len(sheets):
                sheets.append([])
                filled.append([0] * columns)
            y, x = min((max(filled[index][x : x + wide]), x) for x in range(columns - wide + 1))
            if y + cutout.height <= depth + 0.01:
                break
            index += 1
        filled[index][x : x + wide] = [y + cutout.height] * wide
        sheets[index].append((cutout, x, y))
        tried[cutout[:2]] = index
    return sheets


def _sheet(sheet: _Sheet, left: float, top: float, side: float) -> list[Item]:
    return [placed(cutout.draw(), (left + x * side, top + y)) for cutout, x, y in sheet]


def _figure(booklet: Booklet, mini: Mini, columns: int, depth: float) -> Cutout:
    """One too large to stand lies flat, and one too large for the paper is shrunk."""
    side, colours = square_points(booklet), _colours(booklet)
    across, down = sorted(mini.token.size)
    face = side * (0.94 if across == 1 else 0.8 * across)
    height = 2 * face + down * side
    if booklet.settings.figures == "standees" and across <= columns and height <= depth:
        return Cutout(across, height, partial(_standee, mini, colours, side, face))
    shrunk = min(across, columns), min(down, int(depth / side))
    if shrunk != (across, down):
        booklet.warn(f"{mini.name} is too large for the paper, so its token is smaller than it is.")
    return Cutout(shrunk[0], shrunk[1] * side, partial(_flat, mini, colours, side, shrunk))


def _colours(booklet: Booklet) -> Theme:
    """Across a table, colour is what tells friend from foe."""
    return booklet.look.theme if booklet.settings.ink_saver else theme("ink").but(shadow=None)


def _standee(mini: Mini, colours: Theme, side: float, face: float) -> list[Item]:
    """Folded at the top of its head. The two tabs together are its footprint."""
    across, down = sorted(mini.token.size)
    width, tab = across * side, down * side / 2
    half = face + tab

    def view(shown: Theme, note: str) -> list[Item]:
        return [
            *_portrait(mini, shown, width, face),
            _line(note, width, face + tab / 2 + 2.5, _NOTE),
        ]

    size = "{}×{}".format(*mini.token.size) if down > 1 else ""
    folds = lines([(0, y), (width, y)] for y in (tab, half, half + face))
    return [
        placed(view(colours, mini.note), (0, half)),
        placed(view(colours.but(solid_tokens=False), size), (width, half), degrees=180),
        Shape(folds, None, MUTED, 0.4, dash=(3, 2.5)),
        _cut(width, 2 * half),
    ]


def _flat(mini: Mini, colours: Theme, side: float, size: tuple[int, int]) -> list[Item]:
    width, height = size[0] * side, size[1] * side
    note = _line(mini.note, width, height - 4, replace(_NOTE, size=6))
    return [*_portrait(mini, colours, width, height - 5), note, _cut(width, height)]


def _portrait(mini: Mini, colours: Theme, width: float, height: float) -> list[Item]:
    """Its sign over its name, which takes two lines if it is long."""
    name = replace(_NAME, size=_NAME.size * (1.2 if width > 100 else 1))
    words, above = mini.name + mini.number, 0.0
    label = _line(words, width, height - 6, name)
    if name.width(words) * 0.8 > width - 7 and " " in mini.name:
        block = fitted(words, width - 2, name.size * 2, replace(name, size=name.size * 0.85), 0.5)
        label, above = block.at(1, height - 4 - block.height), name.size * 0.85
    across = min(width - 12, height - 23 - above)
    sign = token_symbol(mini.token.as_of_its_kind(), colours)
    return [placed(sign, (width / 2, (height - 13 - above) / 2), across / 0.88), label]


def _marker(marker: Marker, side: float) -> list[Item]:
    sign = placed(marker.sign, (side / 2, side * 0.43), side * 0.72)
    return [sign, _line(marker.name, side, side - 7, replace(_NOTE, size=8)), _cut(side, side)]


def _line(words: str, width: float, baseline: float, style: Style) -> Item:
    return squeezed(words, width / 2, baseline, width - 7.5, style, 0.5)


def _cut(width: float, height: float) -> Shape:
    return Shape(rectangle(width / 2, height / 2, width, height), None, INK, 0.5)
