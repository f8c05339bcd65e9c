"""The front and the back of a card, drawn from its top left corner."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from designer.content.themes import WHITE
from designer.drawing.figures.pictures import illustration
from designer.drawing.scene import Colour, Group, Item, Shape, disc, placed, polygons, rounded
from designer.printing.layout.typesetting import (
    ASIDE,
    INK,
    MUTED,
    Span,
    Strip,
    Style,
    bold,
    fitted,
    height_of,
    paragraph,
    prose,
    rule,
    squeezed,
    stacked,
    write,
)
from designer.rulebook.handouts import OURS, PlayingCard
from designer.rulebook.rulebook import Stat

_EDGE, _PAD = 5, 14
"""From the cut to the frame, and to the words."""
_INSET = 9
_HEAD = 32
_FITS = ((11, 122), (10.5, 112), (10, 102), (9.5, 90), (9, 76), (8.5, 60), (8, 48))
"""The size of the words, and the least height of the picture, as longer texts need them."""
_RUN_ON = 9.5
"""In smaller type than this, abilities share their lines."""
_STATS = 27
_RAYS = 14


class Deck(NamedTuple):
    """Its cards share their colours and their back."""

    name: str
    picture: str
    frame: Colour
    ground: Colour
    rays: Colour

    def for_ink_saver(self) -> "Deck":
        return self._replace(frame=INK, ground=WHITE, rays=WHITE)


SPELLS = Deck("Spell", "wand", "#5B3C9E", "#DCD2F4", "#ECE6FB")
ITEMS = Deck("Treasure", "chest", "#1F6F6B", "#FBE3A2", "#FEF2CB")
MONSTERS = Deck("Monster", "imp", "#962F2A", "#F6D3BC", "#FBE7D8")
CHARACTERS = Deck("Character", "speech", "#23609E", "#CDE3F6", "#E4F0FB")


class Card(NamedTuple):
    deck: Deck
    words: PlayingCard
    picture: Callable[[float, float], Item]
    """About the origin, within a width and a height."""
    stats: Sequence[Stat] = ()
    powers: Sequence[tuple[str, str]] = ()


@dataclass(frozen=True)
class Faces:
    """Draws cards of one size."""

    width: float
    height: float
    ink_saver: bool

    def fronts(self, card: Card) -> list[list[Item]]:
        """One, or as many as its words need. The picture takes all the room that they leave."""
        deck, inner = self._inks(card.deck), self.width - 2 * _PAD
        foot = _foot(card.words, inner, deck.frame)
        bottom = self.height - _INSET - 3 - foot.height
        gap = 11 + _STATS * bool(card.stats)
        for size, least in _FITS:
            text, room = _text(card, inner, size), bottom - _HEAD - gap - least
            if height_of(text) <= room:
                break
        parts: list[list[Strip]] = [[]]
        for line in text:
            if parts[-1] and height_of([*parts[-1], line]) > room:
                parts.append([])
            parts[-1].append(line)
        fronts = []
        for number, part in enumerate(parts, 1):
            sort = card.words.sort + f", {number} of {len(parts)}" * (len(parts) > 1)
            top = bottom - max(height_of(part), 28 * bool(part and not card.stats))
            items = [
                *self._frame(deck, card.words.name),
                *self._picture(deck, card, top - gap),
                *self._label(deck, sort, top - gap),
                *self._stats(deck, card.stats, top - _STATS - 2),
                stacked(part).at(_PAD, (top + bottom - height_of(part)) / 2 - 1),
                foot.at(_PAD, bottom),
            ]
            fronts.append(items)
        return fronts

    def blank(self, deck: Deck) -> list[Item]:
        """To finish a row. It is left white, to be drawn on."""
        deck, split = deck.for_ink_saver(), self.height * 0.64
        ruled = range(int(split) + 24, int(self.height) - _PAD, 16)
        return [
            *replace(self, ink_saver=True)._frame(deck, ""),
            rule(_INSET, self.width - _INSET, split, 0.8, INK),
            *replace(self, ink_saver=True)._label(deck, "Make your own", split),
            *(rule(_PAD, self.width - _PAD, y) for y in ruled),
        ]

    def back(self, deck: Deck) -> list[Item]:
        """Its white rim hides a printer's drift between the two sides of a sheet."""
        deck, x, y = self._inks(deck), self.width / 2, self.height / 2
        rim = rounded(x, y, self.width - 2 * _INSET, self.height - 2 * _INSET, 8)
        line = rounded(x, y, self.width - 3 * _INSET, self.height - 3 * _INSET, 5)
        ring, radius = disc(x, y - 14, self.width * 0.33), self.width * 0.33
        fill, letters = (WHITE, INK) if self.ink_saver else (deck.frame, deck.ground)
        art, twinkle = (illustration(n, line_art=self.ink_saver) for n in (deck.picture, "twinkle"))
        corners = [(x + i * (x - 28), y + j * (y - 30)) for i in (-1, 1) for j in (-1, 1)]
        return [
            Shape(rim, fill, deck.frame, 1),
            Shape(line, None, letters, 0.8),
            Group(_sunburst(deck, x, y - 14), clip=ring),
            Shape(ring, None, INK, 1.6),
            art.fitted((x, y - 14), radius * 1.36, radius * 1.36),
            *(twinkle.fitted(corner, 16, 16) for corner in corners),
            write(deck.name, x, y + radius + 16, Style(21, 24, "bold", letters), 0.5),
        ]

    def _inks(self, deck: Deck) -> Deck:
        return deck.for_ink_saver() if self.ink_saver else deck

    def _frame(self, deck: Deck, name: str) -> list[Item]:
        x, y = self.width / 2, self.height / 2
        outer = rounded(x, y, self.width - 2 * _EDGE, self.height - 2 * _EDGE, 8)
        fill, letters = (WHITE, INK) if self.ink_saver else (deck.frame, WHITE)
        style, inner = Style(15, 17, "bold", letters), self.width - 2 * _PAD
        size = max(10.5, min(15, (inner - 16) / max(1, Style(1, 1, "bold").width(name))))
        title = fitted(name, inner, _HEAD - _EDGE - 2, replace(style, size=size), 0.5)
        tall = self.height - _HEAD - _INSET
        panel = rounded(x, _HEAD + tall / 2, self.width - 2 * _INSET, tall, 5)
        return [
            Shape(outer, fill, deck.frame, 1),
            Shape(panel, WHITE, deck.frame, 0.8),
            title.at(_PAD, (_HEAD + _EDGE - title.height) / 2),
        ]

    def _picture(self, deck: Deck, card: Card, bottom: float) -> list[Item]:
        x, tall, across = self.width / 2, bottom - _HEAD, self.width - 2 * _INSET
        window, y = rounded(x, _HEAD + tall / 2, across, tall, 5), _HEAD + tall / 2 - 2
        star = illustration("star", line_art=self.ink_saver)
        stars = [(_INSET + 10, _HEAD + 11 + 12.5 * n) for n in range(card.words.stars)]
        picture = placed([card.picture(across - 14 - 22 * bool(stars), tall - 16)], (x, y))
        return [
            Group([*_sunburst(deck, x, y), picture], clip=window),
            Shape(window, None, deck.frame, 0.8),
            *(star.fitted(at, 12, 12) for at in stars),
        ]

    def _label(self, deck: Deck, sort: str, y: float) -> list[Item]:
        fill, letters = (WHITE, INK) if self.ink_saver else (deck.frame, WHITE)
        style, x = Style(8, 10, "bold", letters), self.width / 2
        wide = min(style.width(sort) + 1, self.width - 4 * _PAD)
        tag = Shape(rounded(x, y, wide + 14, 12, 6), fill, deck.frame, 0.8)
        return [tag, squeezed(sort, x, y + 2.7, wide, style, 0.5)]

    def _stats(self, deck: Deck, stats: Sequence[Stat], top: float) -> list[Item]:
        """Each box is as wide as its words need, and they share what is left."""
        name, value = Style(6.5, 8), Style(12, 13, "bold", deck.frame)
        needs = [max(name.width(stat.name), value.width(stat.value)) + 6 for stat in stats]
        x, room, items = _INSET + 2.0, self.width - 2 * _INSET - 4, list[Item]()
        for stat, need in zip(stats, needs, strict=True):
            wide = need * min(1, room / sum(needs)) + max(0, room - sum(needs)) / len(needs)
            middle, x = x + wide / 2, x + wide
            items += [
                Shape(rounded(middle, top + 12, wide - 2, 24, 3), deck.rays, deck.frame, 0.4),
                squeezed(stat.value, middle, top + 12.5, wide - 4, value, 0.5),
                squeezed(stat.name, middle, top + 21, wide - 4, name, 0.5),
            ]
        return items


def _sunburst(deck: Deck, x: float, y: float) -> list[Item]:
    if deck.ground == WHITE:
        return []
    angles = [math.pi * (n + 0.5) / _RAYS for n in range(2 * _RAYS)]
    ends = [(x + 130 * math.cos(angle), y + 130 * math.sin(angle)) for angle in angles]
    rays = polygons([(x, y), *ends[n : n + 2]] for n in range(0, len(ends), 2))
    return [Shape(polygons([ends]), deck.ground), Shape(rays, deck.rays)]


def _text(card: Card, width: float, size: float) -> list[Strip]:
    size = min(size, 9.5) if card.stats else size
    style, powers = Style(size, size * 1.2), list[list[Span]]()
    for name, does in card.powers:
        said = [bold(f"{name}. " if does else name)] * bool(name) + [Span(does)]
        if powers and does and size < _RUN_ON:
            powers[-1] += [Span(" "), *said]
        else:
            powers.append(said)
    strips = [line for said in powers for line in paragraph(said, width, style, align=0.5)]
    return strips + prose(card.words.text, width, style, align=0.5)


def _foot(words: PlayingCard, width: float, colour: Colour) -> Strip:
    small, strips = replace(ASIDE, size=7.8, leading=9.2), list[Strip]()
    if words.use:
        strips.append(fitted(words.use, width, 22, Style(9, 11, "bold", colour), 0.5))
    if words.aside:
        strips.append(fitted(words.aside, width, 19, small, 0.5))
    if words.ours or OURS in words.text:
        whose = "Overfiend’s house default" if words.ours else f"{OURS} Overfiend’s ruling"
        strips.append(Strip(7.5, [write(whose, width / 2, 6.3, Style(6, 7, colour=MUTED), 0.5)]))
    return stacked([Strip(4, [rule(0, width, 1)]), *strips] if strips else [])
