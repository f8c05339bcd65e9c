import csv
import json
import struct
from base64 import b64decode
from io import BytesIO, StringIO
from itertools import product
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from designer.cli import main
from designer.drawing import qt_painter
from designer.drawing.scene import Picture, Text, placed
from designer.drawing.svg_painter import svg_bytes
from designer.formats import open_dungeon, save_dungeon
from designer.formats.exporters.exporting import level_svg
from designer.formats.exporters.roster_csv import roster_csv
from designer.formats.exporters.vtt_export import level_vtt
from designer.formats.importers.picture import read_scan
from designer.formats.importers.sketch.reader import read_sketch
from designer.geometry.known import as_known
from designer.model.backdrop import Backdrop
from designer.model.grid import Box
from designer.model.numbers import Wanderer, Wanderers
from designer.model.things import Door, Label, Monster, Prop
from tests.engine.scenes import altered, edited
from tests.formats.maps import uvtt

pytestmark = pytest.mark.usefixtures("qapp")

SVG = "{http://www.w3.org/2000/svg}"
SECRETS = "g = Goblin\n@..#..#####\n.g.+.^?..$.\n...#..#.g..\n"
NO_SECRETS = "@..#..\n...+..\n...#..\n"


@pytest.fixture
def export(tmp_path):
    def export(sketch, suffix, *more):
        (source := tmp_path / "sketch.txt").write_text(sketch, encoding="utf-8")
        target = tmp_path / f"map{suffix}"
        assert main(["export", str(source), "-o", str(target), *more]) == 0
        return target.read_bytes()

    return export


@pytest.fixture
def dungeon(tmp_path):
    (tmp_path / "sketch.txt").write_text(SECRETS, encoding="utf-8")
    return open_dungeon(tmp_path / "sketch.txt")


def test_a_tabletop_file_has_the_safest_form(export):
    vtt = json.loads(export(SECRETS, ".dd2vtt", "--overfiend"))
    assert vtt["format"] == 0.3
    assert vtt["resolution"] == {
        "map_origin": {"x": 0, "y": 0},
        "map_size": {"x": 15, "y": 7},
        "pixels_per_grid": 100,
    }
    assert struct.unpack(">II", b64decode(vtt["image"], validate=True)[16:24]) == (1500, 700)
    assert vtt["lights"] == vtt["objects_line_of_sight"] == []
    assert all(len(line) > 1 for line in vtt["line_of_sight"])
    assert all(0 < p["x"] < 15 and 0 < p["y"] < 7 for line in vtt["line_of_sight"] for p in line)
    door, secret_door = vtt["portals"]
    assert door == {
        "position": {"x": 5, "y": 3.5},
        "bounds": [{"x": 5, "y": 3}, {"x": 5, "y": 4}],
        "rotation": 1.570796,
        "closed": True,
        "freestanding": False,
    }
    assert secret_door["closed"]


@pytest.mark.parametrize("suffix", [".png", ".svg", ".dd2vtt"])
def test_the_players_get_just_what_a_dungeon_without_the_secrets_would_give(export, suffix):
    with_them, without = (export(s, suffix, "--players") for s in (SECRETS, NO_SECRETS))
    assert with_them == without != export(SECRETS, suffix, "--overfiend")
    assert export(SECRETS, suffix) == export(
        SECRETS, suffix, "--players" if suffix == ".dd2vtt" else "--overfiend"
    )


def test_tall_furniture_is_outlined_for_the_players_too(dungeon):
    props = [Prop(id=90 + n, at=(n, 2), kind="pillar", tall=bool(n)) for n in range(2)]
    known = as_known(dungeon.but(next_id=99).with_level(dungeon.levels[0].changed(put=props)))
    (outline,) = json.loads(level_vtt(known, known.levels[0].id, 4))["objects_line_of_sight"]
    assert outline[0] == outline[-1]
    assert {(p["x"], p["y"]) for p in outline} == set(product((3.125, 3.875), (4.125, 4.875)))


@pytest.fixture
def pictured(dungeon):
    """Its backdrop is blue, but red behind the secret door."""
    image = qt_painter.blank_image(110, 30, "#0000FF")
    with QPainter(image) as painter:
        painter.fillRect(80, 0, 30, 30, qt_painter.qt_colour("#FF0000"))
    scan = read_scan(qt_painter.png_bytes(image), "")
    backdrop = Backdrop(picture=scan.name, centre=(5.5, 1.5), size=(11, 3), despite_secrets=True)
    dungeon = dungeon.with_level(dungeon.levels[0].but(backdrop=backdrop))
    return dungeon.but(pictures={scan.name: scan.png})


def test_the_players_file_holds_no_more_of_the_backdrop_and_no_wanderers(pictured, tmp_path):
    wanderers = Wanderers(rows=(Wanderer(entries={"dungeoneer": "goblin"}),))
    whole, theirs = tmp_path / "whole.dungeon", tmp_path / "theirs.dungeon"
    save_dungeon(pictured.but(wanderers=wanderers), whole)
    assert main(["export", str(whole), "-o", str(theirs), "--players"]) == 0
    [png] = open_dungeon(theirs).pictures.values()
    assert {rgba[:3] for _, rgba in Image.open(BytesIO(png)).getcolors()} == {
        (0, 0, 255),
        (0, 0, 0),
    }
    assert "goblin" not in theirs.read_text(encoding="utf-8")


def test_a_battle_map_goes_to_the_players_without_our_walls_drawn_over_its_own(export):
    def wall_and_lines(*more):
        vtt = json.loads(export(json.dumps(uvtt()), ".dd2vtt", *more))
        colour = Image.open(BytesIO(b64decode(vtt["image"]))).convert("RGB").getpixel((502, 450))
        return colour[0] < 100, vtt["line_of_sight"], vtt["portals"]

    inked, *lines = wall_and_lines("--overfiend")
    assert inked
    assert wall_and_lines() == wall_and_lines("--overfiend", "--no-walls") == (False, *lines)
    assert wall_and_lines("--players", "--walls") == (True, *lines)


def test_the_players_drawing_holds_none_of_the_backdrop_beyond_their_floor(pictured):
    dungeon, [level] = pictured, pictured.levels

    def colours(shown):
        (image,) = ElementTree.fromstring(level_svg(shown, level.id, 50)).iter(f"{SVG}image")
        png = b64decode(image.get("{http://www.w3.org/1999/xlink}href").partition(",")[2])
        return {colour[:3] for _, colour in Image.open(BytesIO(png)).getcolors()}

    assert colours(dungeon) == {(0, 0, 255), (255, 0, 0)}
    assert colours(as_known(dungeon)) == {(0, 0, 255), (0, 0, 0)}


def test_users_text_stays_text_in_a_drawing(dungeon):
    words = ['</text><script>alert("&")</script>', "שלום", "bell\x07"]
    labels = [Label(id=90 + n, at=(n, 0), text=text) for n, text in enumerate(words)]
    dungeon = dungeon.but(title="<b>&", next_id=99).with_level(
        dungeon.levels[0].changed(put=labels)
    )
    root = ElementTree.fromstring(level_svg(dungeon, dungeon.levels[0].id, 50))
    assert root.find(f"{SVG}title").text == "<b>&"
    assert {*words[:2], "bell"} <= {text.text for text in root.iter(f"{SVG}text")}
    assert not list(root.iter(f"{SVG}script"))


def test_a_drawing_needs_no_font_to_look_like_the_picture():
    blue = qt_painter.png_bytes(qt_painter.blank_image(4, 4, "#0000FF"))
    items = [placed([Picture(blue)], (1, 1)), Text("Hill 8", (4, 1), 1.4, "#000000", "bold")]
    area = Box(0, 0, 7, 2)
    root = ElementTree.fromstring(svg_bytes(items, area, 40, "#FFFFFF", ""))
    for group in root.iter(f"{SVG}g"):
        for text in group.findall(f"{SVG}text"):
            group.remove(text)
    ElementTree.register_namespace("", SVG[1:-1])
    ElementTree.register_namespace("xlink", "http://www.w3.org/1999/xlink")
    drawn, wanted = qt_painter.blank_image(280, 80), qt_painter.render(items, area, 40, "#FFFFFF")
    with QPainter(drawn) as painter:
        QSvgRenderer(ElementTree.tostring(root)).render(painter)

    def dark(image):
        grey = image.convertToFormat(QImage.Format.Format_Grayscale8)
        return np.array(grey.constBits()) < 128

    assert (dark(drawn) & dark(wanted)).sum() > 0.9 * (dark(drawn) | dark(wanted)).sum()


def test_the_roster_has_a_row_a_monster_and_no_formulas(dungeon):
    first, second = dungeon.levels[0].all(Monster)
    named = [first.but(name="=1+1", notes=" @SUM(A1)"), second.but(name="-2+3", notes="a;=b")]
    text = roster_csv(dungeon.with_level(dungeon.levels[0].changed(put=named))).decode("utf-8-sig")
    rows = list(csv.DictReader(StringIO(text)))
    assert [(row["Name"], row["Kind"], row["Notes"]) for row in rows] == [
        ("'=1+1", "Goblin", "' @SUM(A1)"),
        ("'-2+3", "Goblin", "a;=b"),
    ]
    assert '"a;=b"' in text
    assert rows[0]["Room"] == "1"
    assert rows[0]["Attack"].isdigit()


def test_a_sealed_arch_is_a_shut_door_and_the_players_see_no_seal_or_reserve():
    plain = read_sketch(SECRETS)
    level = plain.levels[0]
    staged = altered(altered(plain, Door, sealed=True), Monster, stance="reserve")
    empty = edited(plain, remove=level.all(Monster))
    one, other = (level_vtt(as_known(d), level.id, 10, players=True) for d in (staged, empty))
    assert one == other
    arches = (altered(plain, Door, style="arch", sealed=sealed) for sealed in (False, True))
    counts = [len(json.loads(level_vtt(each, level.id, 10))["portals"]) for each in arches]
    assert counts[1] == counts[0] + 1
