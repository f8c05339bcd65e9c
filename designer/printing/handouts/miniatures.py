"""Sheets of paper figures at their true footprint, with doors, chests and markers."""

import math
from collections.abc import Sequence
from functools import partial

from designer.content.themes import theme
from designer.drawing.scene import Item, placed
from designer.printing.handouts.cast import Marker, Mini, markers, minis
from designer.printing.handouts.cutouts import (
    NOTE,
    Cutout,
    Inks,
    flat_marker,
    flat_token,
    standee,
    standing,
)
from designer.printing.handouts.likeness import warn_if_plain
from designer.printing.layout.booklet import Booklet
from designer.printing.layout.rectangles import Size, Slot, pack_rectangles
from designer.printing.layout.true_scale import check_ruler, square_points
from designer.printing.layout.typesetting import write

_TITLE = "Miniatures"
_RULER = 10
_NEARLY_EMPTY = 0.35
_ECONOMIES = ((0.93, 7), (0.86, 7), (1, 3), (0.93, 3), (0.86, 3), (0.86, 1))
"""What is tried to save a nearly empty sheet: the figures' height, and the most plain doors."""
_MOST_DOORS = 7
"""The map shows the ordinary doors, so a few are enough for those that the party is near."""

_Sheet = list[tuple[Cutout, Slot]]


def lay_out_miniatures(booklet: Booklet) -> None:
    stand = booklet.settings.figures == "standees"
    advice = "Cut on solid lines, fold on dashed" if stand else "Cut on the lines"
    head = booklet.running_head(_TITLE, advice)
    room = booklet.width, booklet.free_under(head) - _RULER
    for index, sheet in enumerate(_fewest_sheets(booklet, room)):
        booklet.new_page(head)
        if not index:
            booklet.bookmark(_TITLE)
        booklet.pages[-1].later = partial(_drawn, sheet, booklet.left, booklet.y)
        booklet.draw(check_ruler(booklet, booklet.left, booklet.bottom + 4))
        if stand:
            words = "Glue back to back, and spread the two tabs as a base."
            booklet.draw(write(words, booklet.right, booklet.bottom + 4, NOTE, 1))
    booklet.y = booklet.bottom


def _fewest_sheets(booklet: Booklet, room: Size) -> list[_Sheet]:
    saving = booklet.settings.ink_saver
    # Across a table, colour is what tells friend from foe.
    colours = booklet.look.theme if saving else theme("ink").but(shadow=None)
    inks, cast = Inks(square_points(booklet), colours, saving), minis(booklet)
    for mini in cast:
        warn_if_plain(booklet, mini.name, mini.token.appearance)

    def sheets(shrink: float, doors: int) -> list[_Sheet]:
        booklet.report()
        cutouts = [_figure(booklet, mini, inks, room, shrink) for mini in cast]
        cutouts += [_marker(booklet, marker, inks) for marker in markers(booklet, doors)]
        return _packed(cutouts, room)

    usual = sheets(1, _MOST_DOORS)
    last = sum(math.prod(cutout.size) for cutout, _ in usual[-1]) / math.prod(room)
    if len(usual) == 1 or last > _NEARLY_EMPTY:
        return usual
    tries = (sheets(*economy) for economy in _ECONOMIES)
    return next((each for each in tries if len(each) < len(usual)), usual)


def _packed(cutouts: Sequence[Cutout], room: Size) -> list[_Sheet]:
    slots = pack_rectangles([cutout.size for cutout in cutouts], room, turning=True)
    sheets: list[_Sheet] = [[] for _ in range(1 + max((s.sheet for s in slots), default=0))]
    for cutout, slot in zip(cutouts, slots, strict=True):
        sheets[slot.sheet].append((cutout, slot))
    return sheets


def _drawn(sheet: _Sheet, left: float, top: float) -> list[Item]:
    return [
        placed(cutout.draw(), (left + x, top + y + cutout.size[0] * turned), degrees=-90 * turned)
        for cutout, (_, x, y, turned) in sheet
    ]


def _figure(booklet: Booklet, mini: Mini, inks: Inks, room: Size, shrink: float) -> Cutout:
    """One too large to stand lies flat, and one too large for the paper is shrunk."""
    if booklet.settings.figures == "standees" and (cutout := standee(mini, inks, room, shrink)):
        return cutout
    across, down = sorted(mini.token.size)
    shrunk = min(across, int(room[0] / inks.side)), min(down, int(room[1] / inks.side))
    if shrunk != (across, down):
        booklet.warn(f"{mini.name} is too large for the paper, so its token is smaller than it is.")
    return flat_token(mini, inks, shrunk)


def _marker(booklet: Booklet, marker: Marker, inks: Inks) -> Cutout:
    if marker.scenery and booklet.settings.figures == "standees":
        return standing(marker, inks)
    return flat_marker(marker, inks.side)
