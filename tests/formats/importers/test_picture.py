import base64
import struct
import zlib
from io import BytesIO

import pypdfium2
import pytest
from PIL import Image, ImageFile

from designer.drawing.png import level_png
from designer.editing.backdrops import lined_up, with_backdrop
from designer.editing.entries import without_unused
from designer.formats import open_dungeon, save_dungeon
from designer.formats.importers.picture import read_scan
from designer.geometry.known import as_known
from designer.model.backdrop import Backdrop
from designer.model.errors import BadFile, Refusal
from designer.model.things import Door, Entrance
from designer.printing import Settings, print_dungeon
from designer.ui.inspector.pictures import read_picture
from tests.formats.maps import opened, picture, uvtt

RED = (255, 0, 0)


@pytest.fixture
def pictured(tmp_path, qapp):
    return opened(tmp_path, uvtt()).dungeon


def colour_at(dungeon, x, y):
    """The middle of a square, in a picture with two squares of margin."""
    image = Image.open(BytesIO(level_png(dungeon, 1, 20))).convert("RGB")
    return image.getpixel((20 * x + 50, 20 * y + 50))


def changed(dungeon, **changes):
    return with_backdrop(dungeon, 1, dungeon.levels[0].backdrop.but(**changes))


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "AVIF", "GIF", "BMP", "TIFF"])
def test_any_picture_opens_as_a_backdrop_and_is_saved_with_it(tmp_path, kind):
    dungeon = opened(tmp_path, picture(kind, (20, 10))).dungeon
    assert dungeon.levels[0].backdrop.size == (40, 20)
    save_dungeon(without_unused(dungeon), tmp_path / "saved")
    assert open_dungeon(tmp_path / "saved") == dungeon
    assert not without_unused(with_backdrop(dungeon, 1, None)).pictures


def test_a_photograph_is_turned_the_way_it_was_held(tmp_path):
    exif = Image.Exif()
    exif[0x112] = 6
    [level] = opened(tmp_path, picture("JPEG", (20, 10), exif=exif)).dungeon.levels
    assert level.backdrop.size == (20, 40)


def test_a_large_picture_is_reduced_and_says_so(tmp_path):
    assert "16,000 × 2 pixels" in opened(tmp_path, picture(size=(32_000, 4))).report[-1]


@pytest.mark.parametrize("side", [24_000, 2**31 - 1])
def test_an_absurd_picture_is_refused_before_it_is_unpacked(tmp_path, monkeypatch, side):
    head = b"IHDR" + struct.pack(">II", side, side) + picture()[24:29]
    png = picture()[:12] + head + struct.pack(">I", zlib.crc32(head)) + picture()[33:]
    monkeypatch.setattr(ImageFile.ImageFile, "load", lambda _: pytest.fail("it was unpacked"))
    with pytest.raises(BadFile, match="too large even to reduce"):
        opened(tmp_path, png)
    battle = opened(tmp_path, uvtt(image=base64.b64encode(png).decode()))
    assert "too large even to reduce" in battle.report[0]
    assert battle.dungeon.levels[0].count(Door) == 1


def test_a_battle_maps_huge_picture_is_reduced(tmp_path):
    huge, png = Image.new("1", (16_800, 11_200)), BytesIO()
    huge.paste(1, (8_400, 5_600, 16_800, 11_200))
    huge.save(png, "PNG", compress_level=1)
    result = opened(tmp_path, uvtt(image=base64.b64encode(png.getvalue()).decode()))
    [kept] = (Image.open(BytesIO(data)) for data in result.dungeon.pictures.values())
    assert kept.size == (4_242, 2_828)
    assert kept.point(lambda grey: grey > 127).getbbox() == (2_121, 1_414, 4_242, 2_828)


@pytest.mark.parametrize("kind", ["JPEG", "TIFF", "AVIF"])
def test_a_reduced_photograph_is_still_turned_the_way_it_was_held(kind):
    exif = Image.Exif()
    exif[0x112] = 6
    assert read_scan(picture(kind, (80, 40), exif=exif), "photo", most_pixels=200).size == (10, 20)


@pytest.mark.parametrize("brands", [b"heic\0\0\0\0mif1heic", b"mif1\0\0\0\0mif1heix"])
@pytest.mark.parametrize("read", [open_dungeon, read_picture])
def test_a_heic_photo_is_refused_by_name(tmp_path, read, brands):
    (tmp_path / "photo.jpg").write_bytes(b"\0\0\0\x18ftyp" + brands + bytes(40))
    with pytest.raises(BadFile, match=r"a HEIC photo.*JPEG"):
        read(tmp_path / "photo.jpg")


def test_a_monsters_picture_may_be_an_avif(tmp_path, qapp):
    (tmp_path / "face").write_bytes(picture("AVIF"))
    face = Image.open(BytesIO(read_picture(tmp_path / "face"))).convert("RGB")
    assert face.getpixel((128, 128)) == pytest.approx(RED, abs=4)


def test_it_is_drawn_and_can_be_faded(pictured):
    assert colour_at(pictured, 4, 2) == RED
    assert colour_at(changed(pictured, strength=50), 4, 2) == pytest.approx((255, 127, 127), abs=6)


def test_the_players_get_our_own_drawing_where_a_secret_lies_in_the_picture(pictured):
    [level] = pictured.levels
    [door], [entrance] = level.all(Door), level.all(Entrance)
    assert colour_at(as_known(pictured), 4, 2) == RED
    level = level.changed(put=[door.but(secret=True), entrance.but(at=(0, 3))])
    secretive = pictured.with_level(level)
    assert as_known(secretive) == as_known(with_backdrop(secretive, 1, None))
    known = as_known(changed(secretive, despite_secrets=True))
    assert colour_at(known, 1, 2) == RED != colour_at(known, 4, 2)
    assert as_known(changed(pictured, for_players=False)).pictures == {}


@pytest.mark.parametrize("part", ["map", "players-map", "room-tiles"])
@pytest.mark.parametrize("for_players", [True, False])
def test_it_is_printed_for_the_players_only_if_it_is_theirs(pictured, tmp_path, part, for_players):
    dungeon = changed(pictured, for_players=for_players)
    printed = print_dungeon(dungeon, tmp_path / "out.pdf", Settings((part,)))
    with pypdfium2.PdfDocument(tmp_path / "out.pdf") as pdf:
        colours = pdf[len(pdf) - 1].render(0.4).to_pil().convert("RGB").getcolors(2**24)
    assert (RED in {colour for _, colour in colours}) == (for_players or part == "map")
    assert not printed.warnings


def test_two_points_set_the_scale_the_place_and_the_turn():
    backdrop = Backdrop(picture="", centre=(5.2, 2.1), size=(10, 4))
    level = lined_up(backdrop, (0.2, 0.1), (10.2, 4.1), (5, 2), straighten=False)
    assert (*level.centre, *level.size, level.turn) == pytest.approx((2.5, 1, 5, 2, 0))
    crooked = lined_up(backdrop, (5.2, 2.1), (1.2, -0.9), (10, 0), straighten=True)
    assert (*crooked.centre, *crooked.size, crooked.turn) == pytest.approx(
        (5, 2, 20, 8, -36.87), 1e-3
    )
    with pytest.raises(Refusal, match="more than 1,024"):
        lined_up(backdrop, (0, 0), (0.1, 0), (500, 0), straighten=False)
