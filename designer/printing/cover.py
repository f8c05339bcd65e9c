"""The cover. It lies face up on the table, so it has only what the players may know."""

from dataclasses import replace

from designer.drawing.direction import isolated
from designer.drawing.emblem import emblem
from designer.drawing.level_scene import level_scene
from designer.drawing.scene import Group, Item, Shape, disc, placed, polygons, rectangle
from designer.drawing.tokens import Token, token_symbol
from designer.model.grid import Box
from designer.printing.layout.booklet import Booklet
from designer.printing.layout.illustration import illustration
from designer.printing.layout.typesetting import (
    INK,
    MUTED,
    Strip,
    Style,
    height_of,
    paragraph,
    rule,
    stacked,
)
from designer.printing.maps.map_picture import pinned
from designer.text import counted_name, listed

_INSET, _GAP = 38, 26
_TITLE_SIZES, _TITLE_DEPTH = (46, 40, 34, 28, 22, 17), 125
_REACH = 8
"""How many squares are shown each way from the middle of the vignette."""
_TOKEN, _MOST_TOKENS = 44, 8


def lay_out_cover(booklet: Booklet) -> None:
    page = booklet.loose_page()
    page.is_cover = True
    booklet.bookmark("Cover")
    top, width = booklet.margin + _INSET, booklet.width - 2 * _INSET
    depth = page.size[1] - 2 * top
    head, foot = _head(booklet, width), _foot(booklet, width)
    room = depth - head.height - foot.height - 2 * _GAP
    png = booklet.dungeon.pictures.get(booklet.dungeon.cover)
    art = illustration(png, width, room) if png else _vignette(booklet, width, min(width, room))
    air = Strip(_GAP + (room - art.height) / 2)
    whole = stacked([head, air, art, air, foot])
    booklet.draw(*border(booklet), whole.at(booklet.left + _INSET, top))


def _head(booklet: Booklet, width: float) -> Strip:
    dungeon = booklet.dungeon
    strips = [*title_lines(dungeon.shown_title, width), ornament(width)]
    if author := dungeon.author.strip():
        strips += centred(f"by {isolated(author)}", width, Style(16, 20, "italic"))
    return stacked(strips)


def title_lines(words: str, width: float) -> list[Strip]:
    """As large as will go, in lines of about one length."""
    for size in _TITLE_SIZES:
        style = Style(size, size * 1.12, "bold")
        if height_of(lines := centred(words, width, style)) <= _TITLE_DEPTH:
            break
    longest = max(map(style.width, words.split())) + 2 * size
    for inset in range(0, int(width - longest) // 2, 10):
        if len(closer := paragraph(words, width - inset, style, inset, 0.5)) > len(lines):
            break
        lines = closer
    return lines


def _foot(booklet: Booklet, width: float) -> Strip:
    rules, library = booklet.rules, booklet.catalogue.library
    heroes = [member for member in booklet.party.members if member.role == "hero"]
    known = [(entry, hero) for hero in heroes if (entry := library.get("hero", hero.entry))]
    shown, pictures = known[:_MOST_TOKENS], booklet.look.pictures
    tokens = [
        placed(
            token_symbol(Token.of(entry, pictures, hero).as_of_its_kind(), booklet.look.theme),
            (width / 2 + (index - (len(shown) - 1) / 2) * (_TOKEN + 4), _TOKEN / 2),
            _TOKEN,
        )
        for index, (entry, hero) in enumerate(shown)
    ]
    kinds = [entry.name for entry, _ in known]
    party = listed(counted_name(kinds.count(kind), kind) for kind in dict.fromkeys(kinds))
    return stacked(
        [
            Strip(_TOKEN + 6, tokens),
            *centred(party, width, Style(11, 14, "italic", MUTED))[:3],
            Strip(14),
            *centred(f"An adventure for {rules.name}", width, Style(15, 19, "bold")),
            *centred(f"A game by {rules.author}", width, Style(9.5, 13, colour=MUTED)),
        ]
    )


def _vignette(booklet: Booklet, width: float, side: float) -> Strip:
    """The way in, from the players' map, in a round frame."""
    known, middle, radius = booklet.players_map.dungeon, (width / 2, side / 2), side / 2 - 6
    if (start := known.entrance) is None:
        return Strip(side, [pinned(emblem(), (0.5, 0.5), *middle, side / 2)])
    level = known.level(start.level).but(backdrop=None)
    near = Box.at(start.at, (1, 1)).grown(_REACH)
    floor = [square for square in near.squares() if level.is_floor(square)] or [start.at]
    x, y = (sum(square[axis] for square in floor) / len(floor) + 0.5 for axis in (0, 1))
    look, scale = replace(booklet.look, pictures=known.pictures), radius / _REACH
    area, ring = Box.at((int(x), int(y)), (1, 1)).grown(_REACH + 2), disc(x, y, _REACH)
    paper = [Shape(ring, look.theme.paper)] * look.theme.tinted_paper_prints
    view = Group([*paper, level_scene(level, area, look, scale)], clip=ring)
    rings = (
        Shape(disc(*middle, radius), None, INK, 2),
        Shape(disc(*middle, radius + 5), None, INK, 0.6),
    )
    return Strip(side, [pinned([view], (x, y), *middle, scale), *rings])


def border(booklet: Booklet) -> list[Item]:
    (across, down), margin = booklet.size, booklet.margin
    items: list[Item] = [
        Shape(rectangle(across / 2, down / 2, across - 2 * gap, down - 2 * gap), None, INK, weight)
        for gap, weight in ((margin, 2), (margin + 5, 0.6))
    ]
    inner = margin + 16
    return items + [
        _diamond(x, y, 5) for x in (inner, across - inner) for y in (inner, down - inner)
    ]


def ornament(width: float) -> Strip:
    x, y = width / 2, 16
    arms = [rule(x + side * 12, x + side * 90, y, 0.7, INK) for side in (-1, 1)]
    return Strip(2 * y, [*arms, _diamond(x, y, 4.5)])


def _diamond(x: float, y: float, half: float) -> Shape:
    return Shape(polygons([[(x - half, y), (x, y - half), (x + half, y), (x, y + half)]]), INK)


def centred(text: str, width: float, style: Style) -> list[Strip]:
    return paragraph(text, width, style, align=0.5)
