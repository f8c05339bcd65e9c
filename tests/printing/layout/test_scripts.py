"""Right-to-left, Indic and Thai text, and emoji, in fonts that the tests make."""

from contextlib import closing
from io import BytesIO
from itertools import groupby
from xml.etree import ElementTree

import numpy as np
import pypdfium2
import pytest
from PIL import Image
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgRenderer

from designer.content import font_fallback
from designer.content.font_fallback import open_font, system_fonts
from designer.content.fonts import serif_file
from designer.drawing import qt_painter
from designer.drawing.events.names import key_name
from designer.drawing.pdf_painter import PdfPainter, blank_canvas
from designer.drawing.scene import Group, Text
from designer.drawing.shaping import shaped
from designer.drawing.svg_painter import svg_bytes
from designer.model.grid import Box
from designer.model.things import Chest, Label, Monster, Room
from designer.printing import PARTS
from designer.printing.key.wording import entry_words
from designer.printing.layout.typesetting import (
    BODY,
    Style,
    bold,
    capitals,
    paragraph,
    prose,
)
from designer.printing.pdf import lay_out
from designer.printing.settings import Settings
from tests.printing.dungeons import altered, cellar, with_thing
from tests.printing.tiny_fonts import HEIGHTS, bar, bar_font, build_font, picture_font

EM = 200
AREA = Box(-3, -1, 3, 1)
TEN = Style(10, 12)


@pytest.fixture(scope="module")
def bars(tmp_path_factory):
    return bar_font(tmp_path_factory.mktemp("fonts") / "Bars.ttf")


@pytest.fixture(autouse=True)
def only_bars(installed, bars):
    installed(bars)


def as_pdf(text):
    output = BytesIO()
    canvas = blank_canvas(output, (AREA.width * EM, AREA.height * EM))
    PdfPainter(canvas).paint([Group([text], (EM, 0, 0, -EM, 3 * EM, EM))])
    canvas.save()
    with closing(pypdfium2.PdfDocument(output.getvalue())) as document:
        return document[0].render().to_pil()


def as_png(text):
    return Image.open(BytesIO(qt_painter.png_bytes(qt_painter.render([text], AREA, EM, "#FFFFFF"))))


def as_svg(text):
    """Without its live text, which would need the viewer's fonts."""
    root = ElementTree.fromstring(svg_bytes([text], AREA, EM, "#FFFFFF", ""))
    for live in root.iter("{http://www.w3.org/2000/svg}text"):
        live.text = ""
    ElementTree.register_namespace("", "http://www.w3.org/2000/svg")
    ElementTree.register_namespace("xlink", "http://www.w3.org/1999/xlink")
    image = qt_painter.blank_image(AREA.width * EM, AREA.height * EM)
    with QPainter(image) as painter:
        QSvgRenderer(ElementTree.tostring(root)).render(painter)
    return Image.open(BytesIO(qt_painter.png_bytes(image)))


def bars_in(picture):
    """The names of the glyphs, from the left."""
    heights = (np.array(picture.convert("L")) < 128).sum(axis=0) * 1000 / EM
    found = [max(columns) for inked, columns in groupby(heights, bool) if inked]
    return " ".join(min(HEIGHTS, key=lambda name: abs(HEIGHTS[name] - high)) for high in found)


def seen(*items):
    """The characters of one line from the left, with each bracket as it is drawn."""
    line, serif = "", open_font(serif_file("regular"))
    for item in sorted(items, key=lambda item: item.at[0]):
        for run in shaped(item.text, "regular").runs:
            ids = (serif.get_nominal_glyph(ord(c)) for c in "()")
            brackets = dict(zip(ids, "()", strict=True))
            drawn = (brackets[g.id] for g in run.glyphs if g.id in brackets)
            line += "".join(next(drawn) if c in "()" else c for c in run.text)
    return line


def lines_of(strips):
    return [seen(*strip.items) for strip in strips]


def edges(strip):
    halves = [(item.at[0], TEN.width(item.text) / 2) for item in strip.items]
    return min(x - half for x, half in halves), max(x + half for x, half in halves)


@pytest.mark.parametrize("painted", [as_pdf, as_svg, as_png])
@pytest.mark.parametrize(
    ("typed", "glyphs"),
    [
        ("אב ג", "gimel bet alef"),
        ("ببب ب", "beh beh.fina beh.medi beh.init"),
        ("ب\u200cبب", "beh.fina beh.init beh"),
        ("कि क्षि", "i ka i kssa"),
        ("น้ำ", "no ring tone aa"),
    ],
)
def test_every_painter_joins_and_orders_the_glyphs(qapp, painted, typed, glyphs):
    assert bars_in(painted(Text(typed, (0, 0), 1, "#000000", halo="#FFFFFF"))) == glyphs


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("אב 120 ג!", "!ג 120 בא"),
        ("אב (old map) ג", "ג (old map) בא"),
        ("Say אב (ג) twice.", "Say (ג) בא twice."),
        ("א (בג)", "(גב) א"),
    ],
)
def test_latin_numbers_and_brackets_keep_their_own_way(typed, shown):
    assert seen(Text(typed, (0, 0), 1, "#000000")) == shown
    assert lines_of(paragraph(typed, 300)) == [shown]


def test_a_wrapped_paragraph_starts_at_the_top_right_and_keeps_its_direction():
    strips = prose("אאאא בבבב Tor גגג אב.\nNext.", 58, TEN)
    assert lines_of(strips) == ["בבבב אאאא", ".בא גגג Tor", "Next."]
    assert [edges(strip)[1] for strip in strips[:2]] == pytest.approx([58, 58])
    assert edges(strips[2])[0] == pytest.approx(0)


def test_a_name_does_not_turn_our_sentence_round():
    lock = altered(cellar(), Chest, locked=True, key="ג!")
    words = [bold("אב 2"), ", 30 gold and ", key_name(lock, "ג!"), "."]
    assert lines_of(paragraph(words, 300)) == ["2 בא, 30 gold and the key “!ג”."]
    assert lines_of(paragraph(entry_words("אב", "ג 5 ב"), 300)) == ["בא. .ב 5 ג"]


def test_thai_is_broken_between_its_words():
    words = ["ประตู", "หิน", "เปิด", "ออก", "มังกร", "หลับ"] * 3
    lines = lines_of(paragraph("".join(words), 75, TEN))
    ends = {len("".join(words[:n])) for n in range(len(words) + 1)}
    assert "".join(lines) == "".join(words) and len(lines) > 4
    assert all(len("".join(lines[:n])) in ends for n in range(len(lines)))


def test_measuring_and_cutting_go_by_the_joined_letters():
    assert TEN.width("ب" * 10) == pytest.approx(30)
    assert lines_of(paragraph("ب" * 25, 41, TEN)) == ["ب" * 10, "ب" * 10, "ب" * 5]


def test_no_cut_parts_a_letter_from_its_marks():
    assert set(lines_of(paragraph("कि" * 9, 53, TEN))) == {"कि" * 3}


def test_a_small_label_is_not_spaced_out_if_its_letters_join():
    (text,) = capitals("ببب", 0, 0).items
    assert BODY.width(text.text) == pytest.approx(0.9 * BODY.size)


def test_a_font_that_can_join_the_letters_is_preferred(installed, bars, tmp_path):
    installed(bar_font(tmp_path / "Unjoined.ttf", rules=""), bars)
    assert bars_in(as_pdf(Text("بب", (0, 0), 1, "#000000"))) == "beh.fina beh.init"


def test_every_part_prints_it_within_the_margins_and_it_can_be_found(printed):
    name = "אבג " * 49
    dungeon = altered(cellar().but(title=name), Room, name=name, read_aloud="ببب " * 90)
    dungeon = altered(dungeon, Monster, name=name, notes="มังกรหลับ" * 40)
    dungeon = with_thing(dungeon, Label, at=(8, 4), text="क्षि")
    assert printed(dungeon, PARTS).result.warnings == ()
    pdf = printed(dungeon)
    assert not pdf.strays_into_margins()
    assert all(word in pdf.text for word in ("אבג", "ببب", "क्षि", "มังกรหลับ"))


@pytest.fixture(params=[bar(0), bar(700, width=0)], ids=["empty", "no area"])
def colour_emoji(request, tmp_path):
    return build_font(tmp_path / "Colour.ttf", {"🦇": "bat"}, {"bat": request.param})


@pytest.mark.parametrize("painted", [as_pdf, as_svg, as_png])
def test_an_emoji_comes_from_a_font_that_draws_it(qapp, installed, colour_emoji, tmp_path, painted):
    glyphs = {"bat": bar(HEIGHTS["ka"])}
    installed(colour_emoji, build_font(tmp_path / "Outline.ttf", {"🦇": "bat"}, glyphs))
    assert bars_in(painted(Text("🦇\ufe0f", (0, 0), 1, "#000000"))) == "ka"


def test_an_emoji_prints_though_no_installed_font_draws_it(printed, installed, colour_emoji):
    installed(colour_emoji)
    pdf = printed(cellar().but(introduction="Mind the 🦇."))
    assert "Mind the ?" not in pdf.text and pdf.result.warnings == ()
    assert "\u1f98" not in pdf.text  # The first four digits of its code.
    assert [len(run.glyphs) for run in shaped("👍🏽", "regular").runs] == [1]
    assert np.array(as_pdf(Text("🦇", (0, 0), 1, "#000000")).convert("L")).min() < 50


def test_a_colour_emoji_prints_as_its_picture(printed, installed, tmp_path):
    installed(picture_font(tmp_path / "Pictures.ttf", "🦇", "#FF0000"))
    page = np.array(as_pdf(Text("🦇", (0, 0), 1, "#000000", halo="#FFFFFF")).convert("RGB"))
    assert (page == (255, 0, 0)).all(axis=2).sum() == pytest.approx((EM / 2) ** 2, rel=0.05)
    assert printed(cellar().but(introduction="Mind the 🦇.")).result.warnings == ()
    assert shaped("🦇", "regular").missing == {
        "🦇"
    }  # The screen and an SVG's viewer draw their own.


def test_an_emoji_digit_is_not_hidden_by_its_frame():
    assert seen(Text("1\ufe0f\u20e3", (0, 0), 1, "#000000")) == "1"


def cff_font(folder, permissions=0):
    glyphs = {name: bar(HEIGHTS[name]) for name in ("ka", "alef")}
    return build_font(folder / "Han.otf", {"地": "ka", "牢": "alef"}, glyphs, "", permissions)


@pytest.mark.parametrize("painted", [as_pdf, as_svg, as_png])
def test_a_font_with_cff_outlines_is_drawn(qapp, installed, tmp_path, painted):
    installed(cff_font(tmp_path))
    assert bars_in(painted(Text("地牢", (0, 0), 1, "#000000", halo="#FFFFFF"))) == "ka alef"


def test_text_in_a_font_with_cff_outlines_can_be_found(printed, installed, tmp_path):
    installed(cff_font(tmp_path))
    pdf = printed(cellar().but(introduction="Mind the 地牢."))
    assert pdf.result.warnings == ()
    assert "Mind the 地牢." in pdf.text


def test_a_font_whose_licence_forbids_embedding_is_not_printed(printed, installed, tmp_path):
    installed(cff_font(tmp_path, permissions=2))
    assert "U+5730" in printed(cellar().but(introduction="地")).result.warnings[0]


def test_opentype_files_are_found_but_not_the_font_of_boxes(monkeypatch, tmp_path):
    for name in ("A.otf", "B.ttf", "LastResort.otf"):
        (tmp_path / name).touch()
    monkeypatch.setattr(font_fallback, "_font_folders", lambda: [tmp_path])
    assert [file.name for file in system_fonts.__wrapped__()] == ["B.ttf", "A.otf"]


def test_a_title_does_not_turn_the_footer_round():
    booklet = lay_out(cellar().but(title="אב"), Settings())
    assert seen(booklet.footer(1)[0]).startswith("בא · for Dungeoneer!")
