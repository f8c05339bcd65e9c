"""Cards to cut out: the game's spells, and the magic items that this dungeon can give."""

from collections import Counter
from dataclasses import replace

from designer.drawing.icons import icon_path
from designer.drawing.scene import Item, Shape, disc, lines, placed, rounded
from designer.printing.key.treasury import treasure_holders
from designer.printing.key.wording import gold_and_chance
from designer.printing.layout.booklet import Booklet
from designer.printing.layout.paper import MM
from designer.printing.layout.typesetting import (
    ASIDE,
    FAINT,
    INK,
    MUTED,
    Strip,
    Style,
    capitals,
    height_of,
    paragraph,
    prose,
    rule,
    stacked,
    write,
)
from designer.rulebook.handouts import OURS, Handouts, PlayingCard

_TITLE = "Spell and Item Cards"
_ACROSS = _DOWN = 3
_POKER = 63 * MM, 88 * MM
"""They are never bigger than this, so they fit ordinary card sleeves."""
_MARK = 9
_PAD = 14
_FITS = ((27, 10.5), (27, 9.5), (24, 9.5), (20, 9), (14, 8), (0, 8), (0, 7))
"""The icon's radius and the text's size, as longer and longer texts need them."""
_CONTINUED = Style(8, 10)


def lay_out_cards(booklet: Booklet) -> None:
    cards = _cards(booklet)
    if not cards:
        booklet.warn("There are no spells or magic items to make cards of.")
        return
    head, each = booklet.running_head(_TITLE, "Cut along the marks"), _ACROSS * _DOWN
    booklet.new_page(head)
    booklet.bookmark(_TITLE)
    width = min(_POKER[0], (booklet.width - 2 * _MARK) / _ACROSS)
    height = min(_POKER[1], (booklet.free - 2 * _MARK) / _DOWN)
    faces = [face for card in cards for face in _faces(card, width, height)]
    for start in range(0, len(faces), each):
        if start:
            booklet.new_page(head)
        _sheet(booklet, faces[start : start + each], width, height)


def _cards(booklet: Booklet) -> list[PlayingCard]:
    """Enough of each spell for every hero who knows it, and of each item for every one placed."""
    catalogue, handouts = booklet.catalogue, booklet.handouts
    living = booklet.party.members
    spells = Counter(handouts.deck())
    spells |= Counter(c for m in living for c in handouts.spell_cards(catalogue.member_stats(m)))
    held = _items(booklet, handouts) + Counter(item for m in living for item in m.items)
    items: list[PlayingCard] = []
    for entry, stats in handouts.items(held):
        spells |= Counter(dict.fromkeys(handouts.spell_cards(stats), 1))
        if card := handouts.item_card(entry):
            items += [card] * held[entry.id]
    sorts = list(dict.fromkeys(card.sort for card in spells))
    return [*sorted(spells.elements(), key=lambda card: sorts.index(card.sort)), *sorted(items)]


def _items(booklet: Booklet, handouts: Handouts) -> Counter[str]:
    """While anything is left to the dice, there is a card for all that they could give."""
    holders = treasure_holders(booklet.dungeon)
    items = Counter(item for thing in holders for item in thing.treasure.items or ())
    if any(gold_and_chance(booklet.catalogue, thing)[1] for thing in holders):
        items |= Counter(dict.fromkeys(handouts.findable(), 1))
    return items


def _sheet(booklet: Booklet, faces: list[list[Item]], width: float, height: float) -> None:
    left, top = booklet.left + (booklet.width - _ACROSS * width) / 2, booklet.y + _MARK - 3
    xs = [left + n * width for n in range(_ACROSS + 1)]
    ys = [top + n * height for n in range((len(faces) - 1) // _ACROSS + 2)]
    cuts = [[(x, ys[0]), (x, ys[-1])] for x in xs] + [[(xs[0], y), (xs[-1], y)] for y in ys]
    ends = ((0, -1), (-1, 1))
    marks = [[(x, ys[end] + way * 2), (x, ys[end] + way * _MARK)] for x in xs for end, way in ends]
    marks += [[(xs[end] + way * 2, y), (xs[end] + way * _MARK, y)] for y in ys for end, way in ends]
    booklet.draw(Shape(lines(cuts), None, FAINT, 0.3), Shape(lines(marks), None, INK, 0.6))
    faces = faces + [_blank(width, height)] * (-len(faces) % _ACROSS)
    frame = Shape(rounded(width / 2, height / 2, width - 12, height - 12, 7), None, MUTED, 0.6)
    for index, face in enumerate(faces):
        row, column = divmod(index, _ACROSS)
        booklet.draw(placed([frame, *face], (xs[column], ys[row])))
    booklet.y = booklet.bottom


def _blank(width: float, height: float) -> list[Item]:
    """To finish a row."""
    ruled = (rule(_PAD, width - _PAD, y) for y in (46, *range(134, int(height) - 16, 18)))
    ring = Shape(disc(width / 2, 83, 27), None, MUTED, 0.6)
    return [capitals("Make your own", width / 2, 23, 0.5), ring, *ruled]


def _faces(card: PlayingCard, width: float, height: float) -> list[list[Item]]:
    """One card, or as many as its text needs."""
    inner, middle = width - 2 * _PAD, width / 2
    size = max(10.5, min(15, (inner - 16) / max(1, Style(1, 1, "bold").width(card.name))))
    name = stacked(paragraph(card.name, inner, Style(size, size * 1.15, "bold"), align=0.5)[:3])
    foot = _foot(card, inner)
    top, bottom = 30 + name.height, height - 11 - foot.height
    for radius, size in _FITS:
        style, art = Style(size, size * 1.25), 2 * radius + 8 + 8 * bool(radius)
        text = prose(card.text, inner, style, align=0.5)
        if art + height_of(text) <= bottom - top:
            break
    else:
        text = prose(card.text, inner, _CONTINUED, align=0.5)
    parts: list[list[Strip]] = [[]]
    for line in text:
        if parts[-1] and art + height_of([*parts[-1], line]) > bottom - top:
            parts.append([])
        parts[-1].append(line)
    faces = []
    for number, part in enumerate(parts, 1):
        sort = f"{card.sort}, {number} of {len(parts)}" if len(parts) > 1 else card.sort
        y = top + min(4, bottom - top - art - height_of(part))
        items: list[Item] = [
            capitals(sort, middle, 23, 0.5),
            name.at(_PAD, 28),
            stacked(part).at(_PAD, y + art - 4),
            foot.at(_PAD, bottom),
        ]
        if radius:
            items.append(placed(_medallion(card.icon), (middle, y + 4 + radius), radius))
        faces.append(items)
    return faces


def _medallion(icon: str) -> list[Item]:
    """An icon in a double ring, of radius 1."""
    return [
        Shape(disc(0, 0, 1), None, INK, 0.04),
        Shape(disc(0, 0, 0.89), None, MUTED, 0.014),
        placed([Shape(icon_path(icon), INK)], (0, 0), 1.08),
    ]


def _foot(card: PlayingCard, width: float) -> Strip:
    small = replace(ASIDE, size=7.8, leading=9.5)
    strips = paragraph(card.use, width, Style(9, 11.5, "bold"), align=0.5)[:3] if card.use else []
    strips += paragraph(card.aside, width, small, align=0.5) if card.aside else []
    if card.ours or OURS in card.text:
        whose = "Overfiend’s house default" if card.ours else f"{OURS} Overfiend’s ruling"
        ours = write(whose, width / 2, 7.5, replace(small, size=7), 0.5)
        strips.append(Strip(9.5, [ours]))
    return stacked([Strip(6, [rule(0, width, 2)]), *strips] if strips else [])
