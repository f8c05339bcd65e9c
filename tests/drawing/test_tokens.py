"""Tokens as portraits."""

from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image, ImageChops, ImageDraw

from designer.content.figures.kinds import recipe_for
from designer.content.themes import theme, themes
from designer.drawing import qt_painter
from designer.drawing.figures.appearance import Appearance
from designer.drawing.pdf_painter import PdfPainter, blank_canvas
from designer.drawing.scene import placed
from designer.drawing.svg_painter import svg_bytes
from designer.drawing.tokens import Token, token_symbol
from designer.model.grid import Box

GOBLIN = Token(Appearance(recipe_for("Goblin")))


def drawn(token, pixels, style="ink"):
    """In the middle of three squares by three."""
    qt_painter.load_serif()
    items = [placed(token_symbol(token, theme(style).but(shadow=None)), (1.5, 1.5))]
    image = qt_painter.render(items, Box(0, 0, 3, 3), pixels, None)
    return Image.open(BytesIO(qt_painter.png_bytes(image))).convert("RGBA")


@pytest.mark.parametrize("style", themes())
def test_the_three_sides_differ_in_outline_at_24_pixels(style):
    sides = GOBLIN, replace(GOBLIN, hero=True), replace(GOBLIN, peace="neutral")
    shapes = [drawn(side, 24, style).getchannel("A") for side in sides]
    for index, shape in enumerate(shapes):
        assert sum(ImageChops.difference(shape, shapes[index - 1]).histogram()[64:]) >= 20
        left, top, right, bottom = shape.getbbox()
        assert 24 <= min(left, top) < max(right, bottom) <= 48


def test_badges_leave_the_eyes_and_nose_alone():
    busy = replace(GOBLIN, number=12, habit="mdi6.sleep", several=True)
    face = (130, 137, 170, 162)
    assert drawn(busy, 100) != drawn(GOBLIN, 100)
    assert drawn(busy, 100).crop(face) == drawn(GOBLIN, 100).crop(face)


def test_a_drawing_on_a_big_sheet_is_cropped_to_its_head():
    sheet = Image.new("RGB", (900, 700), "white")
    pen = ImageDraw.Draw(sheet)
    pen.rectangle((620, 250, 780, 640), "blue")
    pen.ellipse((630, 110, 770, 250), "red")
    sheet.save(png := BytesIO(), "PNG")
    token = Token(Appearance(recipe_for("Goblin"), png.getvalue()))
    assert drawn(token, 100).getpixel((150, 150)) == (255, 0, 0, 255)


def test_a_damaged_picture_leaves_an_empty_token():
    token = Token(Appearance(recipe_for("Goblin"), b"\x89PNG\r\n\x1a\n"))
    assert drawn(token, 40).getpixel((60, 60)) == (255, 255, 255, 255)


def as_pdf(items):
    canvas = blank_canvas(output := BytesIO(), (100, 100))
    PdfPainter(canvas).paint(items)
    canvas.save()
    return output.getvalue()


def as_svg(items):
    return svg_bytes(items, Box(0, 0, 100, 1), 10, "#FFFFFF", "")


@pytest.mark.parametrize("export", [as_pdf, as_svg])
def test_a_portrait_is_stored_once(export):
    row = [placed(token_symbol(GOBLIN, theme("ink")), (x, 0)) for x in range(101)]
    assert len(export(row)) - len(export(row[:1])) < 100 * 100
