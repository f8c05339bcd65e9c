"""A line of text as glyphs from the fonts that have them, joined and placed by HarfBuzz."""

import unicodedata
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path as File
from typing import Any, NamedTuple

import uharfbuzz
from fontTools.pens.transformPen import TransformPen
from fontTools.unicodedata import script
from icu4py.breakers import CharacterBreaker, LineBreaker

from designer.content.font_fallback import (
    JOINERS,
    UNSHAPED_SCRIPTS,
    coverage,
    fonts_for,
    has_outlines,
    open_font,
)
from designer.content.fonts import Face, emoji_file, serif_file
from designer.drawing.direction import levels, ordered_runs, starts_right_to_left

Usable = Callable[[File], object]
"""Whether a painter can use a font."""

_STAND_IN = "?"
_KEYCAP = "\u20e3"
"""The frame of an emoji digit. Text fonts draw it over the digit, so it is left out."""
_ANY_SCRIPT = ("Zyyy", "Zinh")


class Glyph(NamedTuple):
    """Placed in ems from the start of the baseline, with y growing up."""

    id: int
    x: float
    y: float


class Run(NamedTuple):
    """Characters of one font and one direction."""

    text: str
    """From the left, and so backwards if it runs from right to left."""
    font: File
    left: float
    width: float
    glyphs: tuple[Glyph, ...]
    simple: bool
    """Whether the glyphs are just those of the characters, side by side."""


class Line(NamedTuple):
    runs: tuple[Run, ...]
    """From left to right."""
    width: float
    """In ems."""
    missing: frozenset[str]
    """Characters that no font has. Each is drawn as a question mark."""

    def draw(self, pen: Any, size: float, baseline: float) -> None:
        """With a fontTools pen, centred on x = 0 and with y growing down."""
        for run in self.runs:
            font = open_font(run.font)
            scale = size / font.face.upem
            for glyph in run.glyphs:
                at = (glyph.x - self.width / 2) * size, baseline - glyph.y * size
                font.draw_glyph_with_pen(glyph.id, TransformPen(pen, (scale, 0, 0, -scale, *at)))


def is_plain(text: str, face: Face) -> bool:
    """Whether the serif can set it letter after letter, with no shaping."""
    return _plain_characters(face).issuperset(text)


@cache
def _plain_characters(face: Face) -> frozenset[str]:
    characters = map(chr, coverage(serif_file(face)))
    return frozenset(c for c in characters if unicodedata.category(c)[0] not in "CM")


def cleaned(text: str) -> str:
    """On one line, with accents joined to their letters, and without control codes."""
    spaced = (" " if c.isspace() else c for c in unicodedata.normalize("NFC", text))
    return "".join(c for c in spaced if unicodedata.category(c) not in ("Cc", "Cs"))


def graphemes(text: str) -> list[str]:
    """What a reader takes for letters: each keeps its marks, and is never cut."""
    return list(text if text.isascii() else CharacterBreaker(text, "en"))


def unspaced_words(text: str) -> list[str]:
    """Cut wherever a line may end. ICU has dictionaries for Thai, Lao, Khmer and Burmese."""
    return list(LineBreaker(text, "en"))


@lru_cache(maxsize=4096)
def shaped(text: str, face: Face, usable: Usable = has_outlines) -> Line:
    text = cleaned(text)
    found = levels(text, starts_right_to_left(text))
    letters = ((c, level, face) for c, level in zip(text, found, strict=True) if _is_set(c))
    runs: list[Run] = []
    missing: set[str] = set()
    x = 0.0
    for part, level, _ in ordered_runs(letters):
        pieces = list(_by_font(part, face, usable))
        for piece, font in reversed(pieces) if level % 2 else pieces:
            if font is None:
                missing.add(piece)
                piece, font = _STAND_IN, serif_file(face)
            runs.append(_run(piece, font, x, right_to_left=bool(level % 2)))
            x += runs[-1].width
    return Line(tuple(runs), x, frozenset(missing))


def _is_set(character: str) -> bool:
    """Of the characters that have no shape, only the joiners matter once the order is known."""
    unseen = unicodedata.category(character) == "Cf" or "\ufe00" <= character <= "\ufe0f"
    return character in JOINERS or not (unseen or character == _KEYCAP)


def _by_font(text: str, face: Face, usable: Usable) -> Iterator[tuple[str, File | None]]:
    """Letters join only within one font, so a word is kept in one if any has it all."""
    writing = ""

    def kind(grapheme: str) -> str:
        nonlocal writing
        if is_plain(grapheme, face):
            writing = ""
        elif not writing or script(grapheme[0]) not in _ANY_SCRIPT:
            writing = script(grapheme[0])
        return writing

    for name, group in groupby(graphemes(text), kind):
        word = "".join(group)
        if not name:
            yield word, serif_file(face)
            continue
        for font, parts in groupby(_covered(word, face, usable), lambda part: part[1]):
            if font:
                yield "".join(part for part, _ in parts), font
            else:
                yield from parts


def _covered(text: str, face: Face, usable: Usable) -> Iterator[tuple[str, File | None]]:
    """In one font; failing that, a font for each grapheme; failing that, for each character."""
    font = next(filter(usable, fonts_for(text, face)), None)
    if font or len(text) == 1:
        yield text, font
        return
    parts = graphemes(text)
    for part in parts if len(parts) > 1 else text:
        yield from _covered(part, face, usable)


def _run(text: str, file: File, left: float, *, right_to_left: bool) -> Run:
    font = open_font(file)
    simple = (
        has_outlines(file)
        and not right_to_left
        and file != emoji_file()  # It joins an emoji to its skin tone.
        and all(
            script(c) in UNSHAPED_SCRIPTS and unicodedata.category(c)[0] not in "CM" for c in text
        )
    )
    if simple:
        ids = map(font.get_nominal_glyph, map(ord, text))
        steps = [(glyph, 0, 0, font.get_glyph_h_advance(glyph)) for glyph in ids]
    else:
        buffer = uharfbuzz.Buffer()
        buffer.add_str(text)
        buffer.direction = "rtl" if right_to_left else "ltr"
        buffer.flags = uharfbuzz.BufferFlags.REMOVE_DEFAULT_IGNORABLES
        buffer.guess_segment_properties()
        uharfbuzz.shape(font, buffer)
        steps = [
            (info.codepoint, place.x_offset, place.y_offset, place.x_advance)
            for info, place in zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True)
        ]
    glyphs, x, em = [], 0, font.face.upem
    for glyph, across, up, advance in steps:
        glyphs.append(Glyph(glyph, left + (x + across) / em, up / em))
        x += advance
    return Run(text[::-1] if right_to_left else text, file, left, x / em, tuple(glyphs), simple)
