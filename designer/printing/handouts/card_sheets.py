"""Cards set out on sheets, with their cut marks and perhaps their backs."""

from collections.abc import Mapping, Sequence

from designer.drawing.scene import Item, Shape, lines, placed
from designer.printing.handouts.card_faces import Card, Deck, Faces
from designer.printing.layout.booklet import Booklet
from designer.printing.layout.paper import MM
from designer.printing.layout.typesetting import FAINT, INK, MUTED

_POKER = 63 * MM, 88 * MM
"""They are never bigger than this, so they fit ordinary card sleeves."""
_ACROSS = _DOWN = 3
_FOLDED = 4
"""On a sheet that is folded, they lie on their sides."""
_MARK = 9
_MIXED = "Cards"
_ADVICE = {
    "none": "Cut along the marks",
    "both-sides": "Print on both sides, then cut",
    "folded": "Fold, glue, then cut",
}

Front = tuple[Deck, list[Item]]


def lay_out_sheets(booklet: Booklet, sets: Mapping[str, Sequence[Card]]) -> None:
    """By title. Each set goes on from where the last one ends, to save paper."""
    backs, first = booklet.settings.card_backs, len(booklet.pages) + 1
    head = booklet.running_head(_MIXED, _ADVICE[backs])
    across, down = booklet.width - 2 * _MARK, booklet.free_under(head) - 2 * _MARK
    width, height = min(_POKER[0], across / _ACROSS), min(_POKER[1], down / _DOWN)
    faces = Faces(width, height, booklet.settings.ink_saver)
    each = _FOLDED if backs == "folded" else _ACROSS * _DOWN
    fronts: list[Front] = []
    titles: list[str] = []
    for title, cards in sets.items():
        fronts += [(card.deck, front) for card in cards for front in faces.fronts(card)]
        titles += [title] * (len(fronts) - len(titles))
    for start in range(0, len(fronts), each):
        sheet, here = fronts[start : start + each], dict.fromkeys(titles[start : start + each])
        title = _MIXED if len(here) > 1 else titles[start]
        booklet.new_page(booklet.running_head(title, _ADVICE[backs]))
        for begun in here:
            if titles.index(begun) >= start:
                booklet.bookmark(begun)
        if backs == "folded":
            _folded(booklet, faces, sheet)
        else:
            # A blank costs little ink, unless it has a back.
            last, filled = sheet[-1][0], each if backs == "none" else _ACROSS
            sheet += [(last, faces.blank(last))] * (-len(sheet) % filled)
            _grid(booklet, faces, [front for _, front in sheet], marked=True)
        if backs == "both-sides":
            booklet.new_page(booklet.running_head(title, "Turn on the long edge"))
            rows = (sheet[n : n + _ACROSS] for n in range(0, len(sheet), _ACROSS))
            turned = [faces.back(deck) for row in rows for deck, _ in reversed(row)]
            _grid(booklet, faces, turned, marked=False)
        booklet.y = booklet.bottom
    if backs == "both-sides" and not booklet.settings.two_sided:
        title = _MIXED if len(sets) > 1 else title
        booklet.warn(
            f"{title}: print pages {first}–{len(booklet.pages)} by themselves, on both sides of "
            "the paper, turning on the long edge."
        )


def _grid(booklet: Booklet, faces: Faces, cards: list[list[Item]], *, marked: bool) -> None:
    """It is in the middle of the paper, so it is in the same place when that is turned over."""
    left, top = (booklet.size[0] - _ACROSS * faces.width) / 2, booklet.y + _MARK - 3
    xs = [left + n * faces.width for n in range(_ACROSS + 1)]
    ys = [top + n * faces.height for n in range(len(cards) // _ACROSS + 1)]
    if marked:
        _cut_marks(booklet, xs, ys)
    for index, card in enumerate(cards):
        row, column = divmod(index, _ACROSS)
        booklet.draw(placed(card, (xs[column], ys[row])))


def _folded(booklet: Booklet, faces: Faces, fronts: list[Front]) -> None:
    """Each front and its back lie foot to foot, so one fold down the sheet joins them all."""
    fold, top = booklet.size[0] / 2, booklet.y + _MARK - 3
    down = booklet.bottom - top - _MARK
    scale = min(1, (booklet.width / 2 - _MARK) / faces.height, down / _FOLDED / faces.width)
    width, height = faces.width * scale, faces.height * scale
    ys = [top + n * width for n in range(len(fronts) + 1)]
    _cut_marks(booklet, [fold - height, fold + height], ys)
    crease = lines([[(fold, ys[0] - _MARK), (fold, ys[-1] + _MARK)]])
    booklet.draw(Shape(crease, None, MUTED, 0.6, dash=(4, 3)))
    for y, (deck, front) in zip(ys, fronts, strict=False):
        booklet.draw(placed(front, (fold - height, y + width), scale, -90))
        booklet.draw(placed(faces.back(deck), (fold + height, y), scale, 90))


def _cut_marks(booklet: Booklet, xs: list[float], ys: list[float]) -> None:
    cuts = [[(x, ys[0]), (x, ys[-1])] for x in xs] + [[(xs[0], y), (xs[-1], y)] for y in ys]
    ends = ((0, -1), (-1, 1))
    marks = [[(x, ys[end] + way * 2), (x, ys[end] + way * _MARK)] for x in xs for end, way in ends]
    marks += [[(xs[end] + way * 2, y), (xs[end] + way * _MARK, y)] for y in ys for end, way in ends]
    booklet.draw(Shape(lines(cuts), None, FAINT, 0.3), Shape(lines(marks), None, INK, 0.6))
