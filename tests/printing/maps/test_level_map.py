import re
from io import BytesIO

import pytest
from PIL import Image, ImageStat

from designer.content.themes import themes
from designer.formats.importers.sketch.reader import read_sketch
from designer.model.grid import Box
from designer.model.things import Monster
from designer.printing.layout.sheets import cut_into_sheets
from tests.printing.dungeons import altered, cellar, warren


def test_the_legend_has_only_the_signs_used(printed):
    text = printed(cellar(), ["map"]).text
    for words in ("Locked door", "Secret door", "Ogre", "One square is one yard", "North"):
        assert words in text
    assert not re.search("Portcullis|Stairs|Water|Zombie", text)


def test_the_default_map_is_light_on_ink(printed):
    grey = printed(warren(4, 9), ["map"]).picture(scale=2).convert("L")
    assert 0.02 < 1 - ImageStat.Stat(grey).mean[0] / 255 < 0.1


@pytest.mark.parametrize("theme", themes())
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_big_level_stays_inside_the_margins(printed, theme, paper):
    pdf = printed(warren(7, 2).but(theme=theme), ["map"], paper)
    assert len(pdf.pages) == 3
    assert not pdf.strays_into_margins()


def test_a_big_level_has_an_overview_and_sheets_that_the_key_points_to(printed):
    pdf = printed(warren(8, 1, "."), ["map", "key"])
    assert "A1" in pdf.pages[0] and "B1" in pdf.pages[0]
    assert "Joins sheet B1" in pdf.pages[1] and "Joins sheet A1" in pdf.pages[2]
    assert "1 Chamber sheet A1" in pdf.pages[-1] and "8 Chamber sheet B1" in pdf.pages[-1]
    assert pdf.path.read_bytes().count(b"/Subtype /Form") == 1


def test_every_floor_square_is_on_one_sheet_and_no_sheet_is_empty():
    level = read_sketch("\n".join(["." * 90, *["."] * 90])).levels[0]
    sheets = cut_into_sheets(level, Box(-2, -2, 92, 93), 40, 40)
    assert [sheet.name for sheet in sheets] == ["A1", "B1", "C1", "A2", "A3"]
    assert all(sum(sheet.own.holds(square) for sheet in sheets) == 1 for square in level.floor())
    assert sheets[1].neighbours == {"east": "C1", "west": "A1"}


def test_a_picture_is_printed_the_right_way_up(printed):
    picture, png = Image.new("RGB", (8, 8), "blue"), BytesIO()
    picture.paste("red", (0, 0, 8, 4))
    picture.save(png, "PNG")
    dungeon = altered(cellar(), Monster, picture="face").but(pictures={"face": png.getvalue()})
    page = printed(dungeon, ["roster"]).picture()
    down = [page.getpixel((56, y)) for y in range(page.height)]
    assert down.index((255, 0, 0)) < down.index((0, 0, 255))


def test_a_damaged_picture_is_a_warning(printed):
    pdf = printed(altered(cellar(), Monster, picture="face").but(pictures={"face": b"no"}))
    assert pdf.result.warnings == ("A damaged picture was left out.",)


@pytest.mark.parametrize(("across", "down", "turned"), [(4, 3, True), (2, 6, False)])
def test_the_players_map_fills_its_page_whichever_way_up(printed, across, down, turned):
    pdf = printed(warren(across, down), ["players-map"])
    page = pdf.picture().convert("L")
    assert len(pdf.pages) == 1 and (page.width > page.height) == turned
    body = page.crop((0, 95, page.width - 150, page.height - 50))
    left, top, right, bottom = body.point(lambda shade: shade < 128).getbbox()
    assert (right - left) / body.width > 0.85 or (bottom - top) / body.height > 0.85
    assert not pdf.strays_into_margins()
