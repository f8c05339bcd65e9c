"""Words as scene items, measured in points. There is no markup, so a user's text stays text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Literal, NamedTuple

from designer.drawing.pdf_painter import printable, text_width
from designer.drawing.scene import HALF_CAPITAL, Colour, Group, Item, Shape, Text, lines, placed

INK = "#23201C"
MUTED = "#5C5852"
FAINT = "#B9B6B0"

Face = Literal["regular", "bold", "italic"]


class Span(NamedTuple):
    text: str
    face: Face = "regular"


Words = str | Sequence[str | Span]
"""A plain string takes the face of its style."""


@dataclass(frozen=True)
class Style:
    size: float
    leading: float
    face: Face = "regular"
    colour: Colour = INK

    def width(self, text: str) -> float:
        return text_width(text, self.face) * self.size


BODY = Style(9.5, 12.2)
ALOUD = Style(9.5, 12, "italic")
SMALL = Style(8.5, 11)
ASIDE = Style(8.5, 11, "italic", MUTED)
HEADING = Style(12.5, 15.5, "bold")


@dataclass(frozen=True)
class Strip:
    """A slice of a column that is never cut, drawn from its own top left corner."""

    height: float
    items: Sequence[Item] = ()
    clings: bool = False
    """To the next strip, so that no column ends with it."""

    def at(self, x: float, y: float) -> Group:
        return placed(self.items, (x, y))


def bold(text: str) -> Span:
    return Span(text, "bold")


def italic(text: str) -> Span:
    return Span(text, "italic")


def write(text: str, x: float, baseline: float, style: Style, align: float = 0) -> Text:
    """One line that starts at x, or with `align` 0.5 is centred there, or with 1 ends there."""
    middle = x + style.width(text) * (0.5 - align), baseline - HALF_CAPITAL * style.size
    return Text(text, middle, style.size, style.colour, style.face)


def capitals(text: str, x: float, baseline: float, align: float = 0) -> Group:
    """A small spaced-out label."""
    style, tracking = Style(7, 9, colour=MUTED), 0.6
    text = text.upper()
    x -= align * (style.width(text) + tracking * (len(text) - 1))
    letters = []
    for letter in text:
        letters.append(write(letter, x, baseline, style))
        x += style.width(letter) + tracking
    return Group(letters)


def rule(left: float, right: float, y: float, weight: float = 0.5, colour: Colour = FAINT) -> Shape:
    return Shape(lines([[(left, y), (right, y)]]), None, colour, weight)


def shortened(text: str, width: float, style: Style) -> str:
    """For running heads and labels, whose words are given in full elsewhere."""
    text = " ".join(text.split())
    if style.width(text) <= width:
        return text
    return next(_pieces(text, width - style.width("…"), style)).rstrip() + "…"


def paragraph(
    words: Words, width: float, style: Style = BODY, indent: float = 0, align: float = 0
) -> list[Strip]:
    """A strip for each line. `width` includes the indent."""
    strips = []
    baseline = style.leading / 2 + HALF_CAPITAL * style.size
    for line in _broken(words, width - indent, style):
        runs = [
            ("".join(span.text for span in spans), replace(style, face=face))
            for face, spans in groupby(line, lambda span: span.face)
        ]
        x = indent + align * (width - indent - sum(own.width(text) for text, own in runs))
        items = []
        for text, own in runs:
            items.append(write(text, x, baseline, own))
            x += own.width(text)
        strips.append(Strip(style.leading, items))
    if len(strips) > 1:
        # Neither the first line nor the last is left alone in a column.
        for index in (0, -2):
            strips[index] = replace(strips[index], clings=True)
    return strips


def prose(
    text: str, width: float, style: Style = BODY, indent: float = 0, align: float = 0
) -> list[Strip]:
    """Text that keeps its own line breaks. Blank lines become a little space."""
    strips: list[Strip] = []
    for line in text.strip().splitlines():
        if line.strip():
            strips += paragraph(line, width, style, indent, align)
        elif strips[-1].items:
            strips.append(Strip(style.leading * 0.4))
    return strips


def boxed(text: str, width: float) -> list[Strip]:
    """Each line carries its own piece of the frame, so a long box can run on overleaf."""
    pad, left, right = 6, 0.25, width - 0.25

    def framed(strip: Strip, *bars: float) -> Strip:
        sides = [[(x, 0.0), (x, strip.height)] for x in (left, right)]
        frame = lines([*sides, *([(left, y), (right, y)] for y in bars)])
        return replace(strip, items=[*strip.items, Shape(frame, None, MUTED, 0.5, "square")])

    if not (inside := prose(text, width - pad, ALOUD, pad)):
        return []
    inside[-1] = replace(inside[-1], clings=True)
    top, bottom = framed(Strip(3.5, clings=True), 0), framed(Strip(4), 4)
    return [top, *map(framed, inside), bottom]


def marked(strips: list[Strip], *marks: Item) -> list[Strip]:
    """With something more drawn on the first strip, such as a sign in the indent."""
    return [replace(strips[0], items=[*marks, *strips[0].items]), *strips[1:]]


def height_of(strips: Iterable[Strip]) -> float:
    return sum(strip.height for strip in strips)


def stacked(strips: Iterable[Strip], *, clings: bool = False) -> Strip:
    items, y = [], 0.0
    for strip in strips:
        items.append(strip.at(0, y))
        y += strip.height
    return Strip(y, items, clings)


def _broken(words: Words, width: float, style: Style) -> Iterator[list[Span]]:
    line: list[Span] = []
    used = 0.0
    for word in _words(words, width, style):
        wide = sum(text_width(*span) for span in word) * style.size
        space = text_width(" ", word[-1].face) * style.size if word[-1].text.endswith(" ") else 0
        if line and used + wide - space > width:
            yield _trimmed(line)
            line, used = [], 0
        line += word
        used += wide
    yield _trimmed(line)


def _trimmed(line: list[Span]) -> list[Span]:
    return [*line[:-1], *(Span(span.text.rstrip(), span.face) for span in line[-1:])]


def _words(words: Words, width: float, style: Style) -> Iterator[list[Span]]:
    """What may not be parted, with the space after it. A word can change face on the way."""
    word: list[Span] = []
    for given in [words] if isinstance(words, str) else words:
        text, face = (given, style.face) if isinstance(given, str) else given
        own = replace(style, face=face)
        for piece in re.findall(r"[^ ]+ ?| ", re.sub(r"[^\S\xa0]+", " ", text)):
            parts = [piece]
            if own.width(piece) > width - style.size:
                # The margin leaves room for the full stop that may follow in another face.
                parts = list(_pieces(printable(piece), width - style.size, own)) or [piece]
            for part in parts[:-1]:
                if word:
                    yield word
                yield [Span(part, face)]
                word = []
            word.append(Span(parts[-1], face))
            if piece.endswith(" "):
                yield word
                word = []
    if word:
        yield word


def _pieces(text: str, width: float, style: Style) -> Iterator[str]:
    """Cut between any two letters, as Chinese is and an endless word must be."""
    start, used = 0, 0.0
    for index, letter in enumerate(text):
        wide = style.width(letter)
        if used + wide > width and index > start:
            yield text[start:index]
            start, used = index, 0
        used += wide
    if text:
        yield text[start:]
