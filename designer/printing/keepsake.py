"""A page to remember an adventure by. It is set from the chronicle, and never sees the dungeon."""

import math
from collections.abc import Sequence

from designer.drawing.direction import isolated
from designer.drawing.figures.appearance import appearance
from designer.drawing.scene import Item, Shape, placed, rounded
from designer.model.dungeon import Dungeon
from designer.model.party import Adventure, Party, Tribute
from designer.printing.cover import border, centred, ornament, title_lines
from designer.printing.handouts.likeness import likeness, natural_size
from designer.printing.layout.booklet import Booklet
from designer.printing.layout.paper import Paper
from designer.printing.layout.typesetting import (
    INK,
    MUTED,
    Strip,
    Style,
    capitals,
    fitted,
    height_of,
    prose,
    rule,
    squeezed,
    stacked,
)
from designer.printing.settings import Settings
from designer.text import day_in_words, duration

_INSET = 36
_GOLD, _SKY, _MIST = "#9A6A12", "#E9F1FA", "#EFEDE8"
_TALLEST, _CAPTION = 170, 84
"""The greatest height of a hero's frame, and the room for the words under it."""


def lay_out_keepsake(party: Party, adventure: Adventure, paper: Paper = "a4") -> Booklet:
    """Always one page. The party supplies its name, its own kinds of hero, and its pictures."""
    blank = Dungeon(title=adventure.title, rules=party.rules)
    booklet = Booklet(blank, Settings(paper=paper, party=party))
    page = booklet.loose_page()
    page.is_cover = True
    top, width = booklet.margin + _INSET - 6, booklet.width - 2 * _INSET
    depth = page.size[1] - 2 * top
    head, foot = _head(party, adventure, width), _foot(booklet, adventure, width)
    room = depth - head.height - foot.height
    story = _story(adventure, width, room * 0.36)
    heroes = _heroes(booklet, adventure.heroes, width, room - story.height - 24)
    air = Strip((room - story.height - heroes.height) / 3)
    whole = stacked([head, air, story, air, heroes, air, foot])
    booklet.draw(*border(booklet), whole.at(booklet.left + _INSET, top))
    return booklet


def _head(party: Party, adventure: Adventure, width: float) -> Strip:
    whose = f"From the chronicle of {isolated(party.name)}" if party.name else "A true account of"
    return stacked(
        [
            fitted(whose, width, 30, Style(13, 16, "italic", MUTED), 0.5),
            Strip(8),
            *title_lines(adventure.title, width),
            ornament(width),
            *centred(adventure.headline, width, Style(22, 27, "bold", _GOLD)),
        ]
    )


def _story(adventure: Adventure, width: float, depth: float) -> Strip:
    """In the largest type that fits. One too long for even the smallest is cut short."""
    for size in (13, 12, 11, 10, 9, 8):
        strips, told = list[Strip](), Style(size, size * 1.32, "italic")
        for text in adventure.story:
            strips += [*prose(text, width - 12, told, 12, 0.5), Strip(size / 2)]
        for goal in adventure.goals:
            strips += centred(f"Achieved: {goal}", width, Style(size - 1, size * 1.25, "bold"))
        if height_of(strips) <= depth:
            return stacked(strips)
    while height_of(strips) > depth - 10:
        strips.pop()
    return stacked([*strips, *centred("…", width, told)])


def _heroes(booklet: Booklet, heroes: Sequence[Tribute], width: float, depth: float) -> Strip:
    """In rows, as large as there is room for."""
    if not heroes:
        return Strip(0)

    def scale_for(rows: int) -> float:
        return min(1, width / math.ceil(len(heroes) / rows) / 92, depth / rows / (110 + _CAPTION))

    rows = max(range(1, 9), key=scale_for)
    across, scale = math.ceil(len(heroes) / rows), scale_for(rows)
    step = min(width / across / scale, 170)
    tall = min(_TALLEST, step * 1.35, depth / rows / scale - _CAPTION)
    strips = []
    for start in range(0, len(heroes), across):
        some = heroes[start : start + across]
        left = (width - len(some) * step * scale) / 2
        items = [
            placed(_hero(booklet, hero, step, tall), (left + index * step * scale, 0), scale)
            for index, hero in enumerate(some)
        ]
        strips.append(Strip((tall + _CAPTION) * scale, items))
    return stacked(strips)


def _hero(booklet: Booklet, tribute: Tribute, width: float, tall: float) -> list[Item]:
    hero, middle, inner = tribute.hero, width / 2, width - 10
    frame = rounded(middle, tall / 2, inner, tall, 14)
    items: list[Item] = [Shape(frame, _MIST if hero.dead else _SKY, INK, 1)]
    if entry := booklet.catalogue.library.get(hero.role, hero.entry):
        looks = appearance(entry, booklet.look.pictures, hero)
        wide, high = natural_size(looks)
        scale = min((inner - 10) / wide, (tall - 16) / high)
        figure = likeness(looks, scale, booklet.look.theme.hero)
        items.append(placed([figure], (middle, (tall + high * scale) / 2)))
    kind = f"the {entry.name}" if entry else ""
    byline = f"played by {isolated(hero.player.strip())}" if hero.player.strip() else kind
    return [
        *items,
        squeezed(hero.name, middle, tall + 18, inner, Style(15, 17, "bold"), 0.5),
        squeezed(byline, middle, tall + 31, inner, Style(10, 12, "italic", MUTED), 0.5),
        fitted(tribute.words, inner, _CAPTION - 42, Style(11, 13), 0.5).at(5, tall + 38),
    ]


def _foot(booklet: Booklet, adventure: Adventure, width: float) -> Strip:
    counts = (
        (adventure.rooms, "new room" if adventure.went_back else "room", "explored"),
        (adventure.slain, "monster", "defeated"),
    )
    figures = [(f"{n:,}", f"{noun}{'s' * (n != 1)} {how}") for n, noun, how in counts if n]
    figures += [(f"{adventure.gold:,}", "gold brought home")] * bool(adventure.gold)
    figures += [(duration(adventure.minutes), "at the table")] * bool(adventure.minutes)
    items: list[Item] = [rule(0, width, y, 0.6, INK) for y in (0, 54) if figures]
    for index, (number, words) in enumerate(figures):
        step = width / len(figures)
        x = (index + 0.5) * step
        items += [
            squeezed(number, x, 28, step - 8, Style(22, 24, "bold", _GOLD), 0.5),
            capitals(words, x, 43, 0.5),
        ]
    when = filter(None, (day_in_words(adventure.day), booklet.rules.name))
    return stacked([Strip(66, items), *centred(" · ".join(when), width, Style(11, 14, "italic"))])
