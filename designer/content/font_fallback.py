"""Finding a font for the characters that the serif face lacks."""

import os
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import uharfbuzz
from fontTools.pens.areaPen import AreaPen
from fontTools.unicodedata import ot_tags_from_script, script

from designer.content.fonts import Face, emoji_file, serif_file

JOINERS = "\u200c\u200d"
"""They decide whether their neighbours join, and need no glyph."""

_UPRIGHT: dict[Face, Face] = {"italic": "regular", "bold-italic": "bold"}
_UNUSUAL = ("bold", "italic", "oblique", "light", "thin", "black", "condensed", "mono", "math")
_BLANK = " \u2800\u3164"
"""The spaces of Latin, Braille and Hangul."""
UNSHAPED_SCRIPTS = ("Zyyy", "Zinh", "Latn", "Cyrl", "Grek", "Hani", "Hira", "Kana", "Hang")
"""Their letters are simply set side by side. Zyyy is punctuation and signs, and Zinh accents."""


def fonts_for(word: str, face: Face) -> Iterator[Path]:
    """Those that draw all of it, best first. A font that can shape its script is better.

    Last come the colour emoji fonts, whose glyphs are pictures, or else our own emoji font.
    """
    writing, unshaped = script(word[0]), []
    for file in _candidates(face):
        if not _draws(file, word):
            continue
        if writing not in UNSHAPED_SCRIPTS and not _shapes(file, writing):
            unshaped.append(file)
            continue
        if "bold" in face and (bold := _bold_of(file)) and _draws(bold, word):
            yield bold
        yield file
    yield from unshaped
    if pictured := [file for file in system_fonts() if _pictured(file, word)]:
        yield from pictured
    elif _draws(emoji_file(), word):
        yield emoji_file()


def has_outlines(file: Path) -> bool:
    """False for a font whose glyphs are PNG pictures."""
    return not open_font(file).face.has_color_png


def _candidates(face: Face) -> Iterator[Path]:
    """The system's fonts are not opened unless the serif has been passed over."""
    yield serif_file(face)
    if face in _UPRIGHT:
        yield serif_file(_UPRIGHT[face])
    yield from system_fonts()


@cache
def _bold_of(file: Path) -> Path | None:
    """As Noto, DejaVu and Windows name their files."""
    stem = file.stem.removesuffix("-Regular")
    names = (file.with_stem(stem + ending) for ending in ("-Bold", "bd", "b"))
    return next(filter(Path.is_file, names), None)


@cache
def system_fonts() -> list[Path]:
    """Plain weights come first, then those that embed as text, then serifs, to match the page."""

    def rank(file: Path) -> tuple[bool, bool, bool, str]:
        name = file.stem.lower()
        serif = "serif" in name or "naskh" in name  # Naskh is Arabic's book face.
        unusual = any(word in name for word in _UNUSUAL)
        return unusual, file.suffix.lower() in (".otf", ".otc"), not serif, name

    files = (
        Path(folder, name)
        for root in _font_folders()
        for folder, _, names in os.walk(root)
        for name in names
        if name.lower().endswith((".ttf", ".ttc", ".otf", ".otc"))
        and not name.lower().startswith("lastresort")  # Apple's has a box for every character.
    )
    return sorted(files, key=rank)


def _font_folders() -> list[str]:
    if sys.platform == "win32":
        folders = [r"%WINDIR%\Fonts", r"%LOCALAPPDATA%\Microsoft\Windows\Fonts"]
    elif sys.platform == "darwin":
        folders = ["/System/Library/Fonts", "/Library/Fonts", "$HOME/Library/Fonts"]
    else:
        shares = ("/usr/share", "/usr/local/share", "$HOME/.local/share")
        folders = [*(f"{share}/fonts" for share in shares), "$HOME/.fonts"]
    return [os.path.expandvars(folder) for folder in folders]


@cache
def open_font(file: Path) -> uharfbuzz.Font:
    return uharfbuzz.Font(uharfbuzz.Face(uharfbuzz.Blob.from_file_path(file)))


@cache
def coverage(file: Path) -> frozenset[int]:
    """Nothing, for a font that is damaged."""
    try:
        return frozenset(open_font(file).face.unicodes)
    except uharfbuzz.HarfBuzzError:
        return frozenset()


def _draws(file: Path, word: str) -> bool:
    has = coverage(file)
    return all(c in JOINERS or (ord(c) in has and (c in _BLANK or _inked(file, c))) for c in word)


def _pictured(file: Path, word: str) -> bool:
    codes = {ord(c) for c in word if c not in JOINERS}
    if not codes or not codes <= coverage(file):
        return False
    font = open_font(file)
    return all(font.get_glyph_color_png(font.get_nominal_glyph(code)).data for code in codes)


@cache
def _inked(file: Path, character: str) -> bool:
    """A colour emoji font keeps its pictures elsewhere: its outlines are empty, or mere points."""
    font, pen = open_font(file), AreaPen()
    font.draw_glyph_with_pen(font.get_nominal_glyph(ord(character)), pen)
    return bool(pen.value)


@cache
def _shapes(file: Path, writing: str) -> bool:
    """Whether it has OpenType's rules for a script, or Apple's rules."""
    face = open_font(file).face
    tags = {*face.get_table_script_tags("GSUB"), *face.get_table_script_tags("GPOS")}
    return "morx" in face.table_tags or not tags.isdisjoint(ot_tags_from_script(writing))
