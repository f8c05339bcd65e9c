"""A line of text on a PDF canvas, in embedded fonts."""

from functools import cache, lru_cache
from hashlib import sha256
from io import BytesIO
from pathlib import Path as File

from fontTools.pens.qu2cuPen import Qu2CuPen
from fontTools.pens.recordingPen import RecordingPen
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from designer.content.font_fallback import JOINERS, open_font
from designer.content.fonts import Face, serif_file
from designer.drawing.scene import HALF_CAPITAL, Text
from designer.drawing.shaping import is_plain, shaped

HALO = 0.2
"""The width of the stroke behind a letter, in ems."""

_UNITS = 2000
"""To the em, in an outline."""
_VERBS = {"moveTo": "m", "lineTo": "l", "curveTo": "c", "closePath": "h"}


def serif_font(face: Face) -> TTFont:
    font = _embeddable(serif_file(face))
    assert font is not None
    return font


@lru_cache(maxsize=65536)
def text_width(text: str, face: Face) -> float:
    """In ems, as it will be painted."""
    if is_plain(text, face):
        return serif_font(face).stringWidth(text, 1)
    return shaped(text, face, _embeddable).width


def missing_characters(text: Text) -> frozenset[str]:
    if is_plain(text.text, text.face):
        return frozenset()
    return shaped(text.text, text.face, _embeddable).missing


def draw_text(canvas: Canvas, text: Text, *, stroked: bool = False) -> None:
    """Fills its letters in the current colour, or strokes them with the current pen.

    reportlab can embed only the glyphs that characters have by themselves. So shaped words are
    outlines, under invisible characters that can be found and copied.
    """
    size = text.size
    left = text.at[0] - text_width(text.text, text.face) * size / 2
    baseline = text.at[1] + HALF_CAPITAL * size

    def show(characters: str, font: TTFont, x: float, stretch: float = 1) -> str:
        letters = canvas.beginText()
        letters.setTextTransform(size * stretch, 0, 0, -size, left + x * size, baseline)
        letters.setFont(font.fontName, 1)
        letters.textOut(characters)
        return str(letters.getCode())

    if is_plain(text.text, text.face):
        canvas.addLiteral("1 Tr " * stroked + show(text.text, serif_font(text.face), 0))
        return
    scale = f"{size / _UNITS:.8f}"
    for run in shaped(text.text, text.face, _embeddable).runs:
        font = _embeddable(run.font)
        assert font is not None
        if run.simple:
            canvas.addLiteral("1 Tr " * stroked + show(run.text, font, run.left))
            continue
        for glyph in run.glyphs:
            at = f"{left + glyph.x * size:.3f} {baseline - glyph.y * size:.3f}"
            canvas.addLiteral(f"q {scale} 0 0 -{scale} {at} cm")
            _draw_glyph(canvas, run.font, glyph.id, stroked=stroked)
            canvas.addLiteral("Q")
        typed = "".join(c for c in run.text if c not in JOINERS)
        if not stroked and (natural := font.stringWidth(typed, 1)):
            canvas.addLiteral(f"q 3 Tr {show(typed, font, run.left, run.width / natural)} Q")


def _draw_glyph(canvas: Canvas, file: File, glyph: int, *, stroked: bool) -> None:
    """A filled glyph is stored once in a document, as a form."""
    name, outline = _outline(file, glyph)
    if not outline:
        return
    if stroked:
        canvas.addLiteral(f"{HALO * _UNITS:g} w {outline} S")
        return
    if not canvas.hasForm(name):
        reach = 16 * _UNITS  # One Arabic ligature is a whole sentence.
        canvas.beginForm(name, -reach, -reach, reach, reach)
        canvas.addLiteral(f"{outline} f")
        canvas.endForm()
    canvas.doForm(name)


@cache
def _outline(file: File, glyph: int) -> tuple[str, str]:
    """A name for it, and its path."""
    font, pen = open_font(file), RecordingPen()
    scale = _UNITS / font.face.upem
    font.draw_glyph_with_pen(glyph, Qu2CuPen(pen, 0.1, all_cubic=True))
    path = " ".join(
        " ".join((*(f"{n * scale:.0f}" for point in points for n in point), _VERBS[verb]))
        for verb, points in pen.value
    )
    return f"glyph{sha256(path.encode()).hexdigest()[:12]}", path


@cache
def _embeddable(file: File) -> TTFont | None:
    try:
        font = TTFont(str(file), BytesIO(file.read_bytes()))
    except Exception:  # It is damaged, or its licence forbids embedding.
        return None
    pdfmetrics.registerFont(font)
    return font
