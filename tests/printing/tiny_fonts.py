"""Fonts whose glyphs are bars, each of its own height, so that a picture can be read back."""

from io import BytesIO

from fontTools.feaLib.builder import addOpenTypeFeaturesFromString
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont, newTable
from fontTools.ttLib.tables import sbixGlyph, sbixStrike
from PIL import Image

LETTERS = {
    "alef": "א",
    "bet": "ב",
    "gimel": "ג",
    "beh": "ب",
    "ka": "क",
    "ssa": "ष",
    "virama": "्",
    "i": "ि",
    "no": "น",
    "tone": "้",
    "am": "ำ",
    "aa": "า",
    "ring": "ํ",
}
JOINED = ("beh.init", "beh.medi", "beh.fina", "kssa")
HEIGHTS = {name: 200 + 40 * n for n, name in enumerate((*LETTERS, *JOINED))}
"""In thousandths of an em."""

RULES = """
languagesystem arab dflt;
languagesystem dev2 dflt;
feature init { sub beh by beh.init; } init;
feature medi { sub beh by beh.medi; } medi;
feature fina { sub beh by beh.fina; } fina;
feature akhn { sub ka virama ssa by kssa; } akhn;
# As none is a mark, they stand side by side.
table GDEF { GlyphClassDef [no tone ring aa], , , ; } GDEF;
"""


def bar(height, width=150):
    pen = TTGlyphPen(None)
    if height:
        pen.moveTo((50, 0))
        for corner in ((50, height), (50 + width, height), (50 + width, 0)):
            pen.lineTo(corner)
        pen.closePath()
    return pen.glyph()


def as_cff(glyph):
    pen = T2CharStringPen(600, None)
    glyph.draw(pen, None)
    return pen.getCharString()


def build_font(file, characters, glyphs, rules="", permissions=0):
    """A joined glyph is 0.3 em wide, and any other 0.6. An .otf file has CFF outlines."""
    glyphs = {".notdef": bar(0), **glyphs}
    font = FontBuilder(1000, isTTF=file.suffix != ".otf")
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap({ord(letter): name for letter, name in characters.items()})
    if font.isTTF:
        font.setupGlyf(glyphs)
    else:
        font.setupCFF(file.stem, {}, {name: as_cff(glyph) for name, glyph in glyphs.items()}, {})
    font.setupHorizontalMetrics({name: (300 if name in JOINED else 600, 50) for name in glyphs})
    font.setupHorizontalHeader(ascent=900, descent=-100)
    font.setupNameTable({"familyName": file.stem, "styleName": "Regular", "psName": file.stem})
    font.setupOS2(fsType=permissions)
    font.setupPost()
    if rules:
        addOpenTypeFeaturesFromString(font.font, rules)
    font.save(file)
    return file


def bar_font(file, rules=RULES):
    """The other Thai and Hebrew letters all look like "no"."""
    others = map(chr, (*range(0x0E01, 0x0E3B), *range(0x0E40, 0x0E4F), *range(0x05D0, 0x05EB)))
    characters = dict.fromkeys(others, "no") | {letter: name for name, letter in LETTERS.items()}
    return build_font(file, characters, {n: bar(high) for n, high in HEIGHTS.items()}, rules)


def picture_font(file, character, colour):
    """As Apple's emoji font is: an empty outline, and a picture half an em square."""
    font, png = TTFont(build_font(file, {character: "emoji"}, {"emoji": bar(0)})), BytesIO()
    Image.new("RGBA", (10, 10), colour).save(png, "PNG")
    strike = sbixStrike.Strike(ppem=20)
    strike.glyphs["emoji"] = sbixGlyph.Glyph("emoji", graphicType="png ", imageData=png.getvalue())
    font["sbix"] = newTable("sbix")
    font["sbix"].strikes[20] = strike
    font.save(file)
    return file
