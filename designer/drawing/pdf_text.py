"""A line of text on a PDF canvas, in embedded fonts."""

from functools import cache, lru_cache
from hashlib import sha256
from io import BytesIO
from pathlib import Path as File

from fontTools.pens.qu2cuPen import Qu2CuPen
from fontTools.pens.recordingPen import RecordingPen
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from designer.content.font_fallback import JOINERS, has_outlines, open_font
from designer.content.fonts import Face, serif_file
from designer.drawing.scene import HALF_CAPITAL, Text
from designer.drawing.shaping import is_plain, shaped

HALO = 0.2
"""The width of the stroke behind a letter, in ems."""

_UNITS = 2000
"""To the em, in an outline."""
_RESTRICTED, _BITMAPS_ONLY = 0x2, 0x200
"""In a font's fsType, which says how it may be embedded."""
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
    return shaped(text, face, _printable).width


def missing_characters(text: Text) -> frozenset[str]:
    if is_plain(text.text, text.face):
        return frozenset()
    return shaped(text.text, text.face, _printable).missing


def draw_text(canvas: Canvas, text: Text, *, stroked: bool = False) -> None:
    """Fills its letters in the current colour, or strokes them with the current pen.

    reportlab can embed only the glyphs that characters have by themselves. So shaped words are
    outlines, under invisible characters that can be found and copied. So is all text in a font
    with CFF outlines, which it cannot embed. Colour emoji are pictures.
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
    for run in shaped(text.text, text.face, _printable).runs:
        font = _embeddable(run.font) if has_outlines(run.font) else None
        if max(run.text) > "\uffff":  # reportlab would have these copied as other characters.
            font = None
        if font and run.simple:
            canvas.addLiteral("1 Tr " * stroked + show(run.text, font, run.left))
            continue
        for glyph in run.glyphs:
            at = f"{left + glyph.x * size:.3f} {baseline - glyph.y * size:.3f}"
            canvas.addLiteral(f"q {scale} 0 0 -{scale} {at} cm")
            _draw_glyph(canvas, run.font, glyph.id, stroked=stroked)
            canvas.addLiteral("Q")
        typed = "".join(c for c in run.text if c not in JOINERS)
        hidden, font = (typed, font) if font else ("x" * len(typed), serif_font("regular"))
        if stroked or not (natural := font.stringWidth(hidden, 1)):
            continue
        code = show(hidden, font, run.left, run.width / natural)
        if hidden != typed:
            code = f"/Span <</ActualText <FEFF{typed.encode('utf-16-be').hex()}>>> BDC {code} EMC"
        canvas.addLiteral(f"q 3 Tr {code} Q")


def _draw_glyph(canvas: Canvas, file: File, glyph: int, *, stroked: bool) -> None:
    """A filled glyph is stored once in a document, as a form."""
    if not has_outlines(file):
        if not stroked:
            _draw_picture(canvas, file, glyph)
        return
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


def _draw_picture(canvas: Canvas, file: File, glyph: int) -> None:
    font = open_font(file)
    if png := font.get_glyph_color_png(glyph).data:
        left, top, width, down = (
            n * _UNITS / font.face.upem for n in font.get_glyph_extents(glyph)
        )
        canvas.drawImage(ImageReader(BytesIO(png)), left, top + down, width, -down, mask="auto")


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
def _printable(file: File) -> bool:
    """Whether it can be embedded, or has outlines or pictures that its licence lets us copy."""
    face = open_font(file).face
    if "glyf" in face.table_tags and has_outlines(file):
        return _embeddable(file) is not None
    permissions = int.from_bytes(face.reference_table("OS/2").data[8:10])
    return permissions != _RESTRICTED and not permissions & _BITMAPS_ONLY


@cache
def _embeddable(file: File) -> TTFont | None:
    try:
        font = TTFont(str(file), BytesIO(file.read_bytes()))
    except Exception:  # It is damaged, has CFF outlines, or its licence forbids embedding.
        return None
    pdfmetrics.registerFont(font)
    return font
