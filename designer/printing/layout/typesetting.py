"""Words as scene items, measured in points. Only `prose` and `inline` read marks."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, groupby
from typing import NamedTuple

from designer.content.fonts import Face
from designer.drawing.direction import (
    has_right_to_left,
    isolated,
    levels,
    one_way,
    ordered_runs,
    starts_right_to_left,
)
from designer.drawing.pdf_text import text_width
from designer.drawing.scene import HALF_CAPITAL, Colour, Group, Item, Shape, Text, lines, placed
from designer.drawing.shaping import cleaned, graphemes, is_plain, unspaced_words
from designer.model import markup

INK = "#23201C"
MUTED = "#5C5852"
FAINT = "#B9B6B0"


class Span(NamedTuple):
    text: str
    face: Face = "regular"


Words = str | Sequence[str | Span]
"""A plain string takes the face of its style.

A string alone runs the way of its first letter. A sequence is a sentence of ours, which runs from
left to right. What is bold in it is a name, and keeps its own direction.
"""

_LEAST_SHRINK = 0.72
_LONGEST_LINE = 512
"""In letters."""
_UNSPACED = re.compile("[\u0e00-\u109f\u1780-\u17ff\u200b\u3000-\u9fff]")
"""Thai, Lao, Tibetan, Burmese, Khmer, Chinese and Japanese put no spaces between words."""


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
    if not is_plain(text, style.face):  # Spacing would part letters that join.
        return Group([write(text, x, baseline, style, align)])
    x -= align * (style.width(text) + tracking * (len(text) - 1))
    letters = []
    for letter in text:
        letters.append(write(letter, x, baseline, style))
        x += style.width(letter) + tracking
    return Group(letters)


def rule(left: float, right: float, y: float, weight: float = 0.5, colour: Colour = FAINT) -> Shape:
    return Shape(lines([[(left, y), (right, y)]]), None, colour, weight)


def squeezed(
    text: str, x: float, baseline: float, width: float, style: Style, align: float = 0
) -> Item:
    """As `write`, but never wider than this, and never cut short.

    It shrinks, and at last takes several small lines, which rise a little above the one.
    """
    text, size = " ".join(text.split()), style.size
    if (shrink := min(1, width / max(1, style.width(text)))) >= _LEAST_SHRINK:
        return write(text, x, baseline, replace(style, size=size * shrink), align)
    small = replace(style, size=size * _LEAST_SHRINK)
    block = fitted(text, width, size * 1.6, small, align)
    return block.at(x - align * width, baseline + size * 0.3 - block.height)


def fitted(text: str, width: float, depth: float, style: Style, align: float = 0) -> Strip:
    """Close lines, in type as much smaller than this as they need to stay within a box."""
    while True:
        close = replace(style, leading=style.size * 1.1)
        if (block := stacked(paragraph(text, width, close, align=align))).height <= depth:
            return block
        style = replace(style, size=style.size * 0.92)


def paragraph(
    words: Words, width: float, style: Style = BODY, indent: float = 0, align: float = 0
) -> list[Strip]:
    """A strip for each line. `width` includes the indent.

    Several lines that run from right to left start at the right. One stays by its number or sign.
    """
    broken = _lines(words, width - indent, style)
    if len(broken) > 1 and isinstance(words, str) and starts_right_to_left(cleaned(words)):
        align = align or 1
    return _strips(broken, width, style, indent, align)


def _strips(
    broken: list[list[Span]], width: float, style: Style, indent: float, align: float
) -> list[Strip]:
    strips = []
    baseline = style.leading / 2 + HALF_CAPITAL * style.size
    for line in broken:
        runs = [(text, replace(style, face=face)) for text, face in line]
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
    """The user's prose, with its styles, lists and line breaks. Blank lines become a little space.

    Each paragraph that runs from right to left starts at the right.
    """
    strips: list[Strip] = []
    for line in markup.paragraphs(text.strip()):
        if line.text.strip():
            strips += _prose_lines(line, width, style, indent, align)
        elif strips and strips[-1].items:
            strips.append(Strip(style.leading * 0.4))
    return strips[:-1] if strips and not strips[-1].items else strips


def inline(text: str, face: Face = "regular") -> list[Span]:
    """The user's prose, run on as part of a sentence of ours."""
    spans: list[Span] = []
    for line in (line for line in markup.paragraphs(text.strip()) if line.text.strip()):
        opening, _, closing = isolated(line.text).partition(line.text)
        sign = f"{line.sign}\xa0" if line.listing else ""
        spans.append(Span(" " * bool(spans) + sign + opening, face))
        spans += [*_spans(line, face), Span(closing, face)]
    return _joined([span for span in spans if span.text])


def _spans(line: markup.Paragraph, face: Face) -> list[Span]:
    """Within italics, what is in italic stands upright."""
    bold, italic = "bold" in face, "italic" in face
    runs = (run._replace(bold=run.bold or bold, italic=run.italic != italic) for run in line.runs)
    return _joined([Span(run.text, run.face) for run in runs])


def _prose_lines(
    line: markup.Paragraph, width: float, style: Style, indent: float, align: float
) -> list[Strip]:
    """An item of a list hangs from its sign."""
    backwards, spans = starts_right_to_left(cleaned(line.text)), _spans(line, style.face)
    if line.listing and (align or backwards):
        spans.insert(0, Span(f"{line.sign}\xa0", style.face))
    hangs = bool(line.listing) and not (align or backwards)
    indent += 1.6 * style.size * hangs
    broken = _ordered(spans, width - indent, style, own_way=True)
    strips = _strips(broken, width, style, indent, align or backwards)
    if not hangs:
        return strips
    baseline = style.leading / 2 + HALF_CAPITAL * style.size
    return marked(strips, write(line.sign, indent - 0.45 * style.size, baseline, style, align=1))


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


def _lines(words: Words, width: float, style: Style) -> list[list[Span]]:
    given = [words] if isinstance(words, str) else map(_name_isolated, words)
    spans = [Span(each, style.face) if isinstance(each, str) else each for each in given]
    return _ordered(spans, width, style, own_way=isinstance(words, str))


def _ordered(spans: list[Span], width: float, style: Style, *, own_way: bool) -> list[list[Span]]:
    """Lines, each as runs of one face and one direction, from left to right."""
    broken = list(_broken(spans, width, style))
    whole = "".join(span.text for line in broken for span in line)
    if not has_right_to_left(whole):
        return [_joined(_trimmed(line)) for line in broken]
    # Directions are settled for the whole paragraph, and only then is each line put in order.
    found = levels(whole, own_way and starts_right_to_left(whole))
    ordered, start = [], 0
    for line in broken:
        letters = [(letter, face) for text, face in _trimmed(line) for letter in text]
        runs = ordered_runs((c, found[start + n], face) for n, (c, face) in enumerate(letters))
        ordered.append([Span(one_way(text, level), face) for text, level, face in runs])
        start += sum(len(span.text) for span in line)
    return ordered


def _name_isolated(given: str | Span) -> str | Span:
    """The stop or colon after a name is ours."""
    if isinstance(given, str) or given.face != "bold":
        return given
    name = given.text.rstrip(".: ")
    return bold(isolated(name) + given.text[len(name) :])


def _joined(line: list[Span]) -> list[Span]:
    runs = groupby(line, lambda span: span.face)
    return [Span("".join(span.text for span in spans), face) for face, spans in runs]


def _broken(words: list[Span], width: float, style: Style) -> Iterator[list[Span]]:
    line: list[Span] = []
    used = 0.0
    for word in _words(words, width, style):
        wide = sum(text_width(*span) for span in word) * style.size
        space = text_width(" ", word[-1].face) * style.size if word[-1].text.endswith(" ") else 0
        if line and used + wide - space > width:
            yield line
            line, used = [], 0
        line += word
        used += wide
    yield line


def _trimmed(line: list[Span]) -> list[Span]:
    return [*line[:-1], *(Span(span.text.rstrip(), span.face) for span in line[-1:])]


def _words(words: list[Span], width: float, style: Style) -> Iterator[list[Span]]:
    """What may not be parted, with the space after it. A word can change face on the way."""
    word: list[Span] = []
    for text, face in words:
        own = replace(style, face=face)
        for piece in re.findall(r"[^ ]+ ?| ", re.sub(r"[^\S\xa0]+", " ", text)):
            # The margin leaves room for the full stop that may follow in another face.
            *parts, last = _parts(piece, width - style.size, own)
            for part in parts:
                if word:
                    yield word
                yield [Span(part, face)]
                word = []
            word.append(Span(last, face))
            if piece.endswith(" "):
                yield word
                word = []
    if word:
        yield word


def _parts(piece: str, width: float, style: Style) -> list[str]:
    """What lies between two spaces, cut wherever a line may end."""
    words = [piece]
    if not is_plain(piece, style.face):
        piece = "\xa0".join(map(cleaned, piece.split("\xa0")))
        words = unspaced_words(piece) if _UNSPACED.search(piece) else [piece]
    return [part for word in words for part in _pieces(word, width, style)] or [piece]


def _pieces(text: str, width: float, style: Style) -> Iterator[str]:
    """Cut between any two letters, as an endless word must be."""

    def wide(end: int) -> float:
        # Letters change as they join, so their own widths cannot be added up.
        return style.width(text[cuts[start] : cuts[end]])

    if not text or style.width(text) <= width:
        yield text
        return
    cuts, start = [0, *accumulate(map(len, graphemes(text)))], 0
    while start < len(cuts) - 1:
        ends = range(start + 2, min(len(cuts), start + _LONGEST_LINE))
        end = start + 1 + bisect_right(ends, width, key=wide)
        yield text[cuts[start] : cuts[end]]
        start = end
