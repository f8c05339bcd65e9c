"""An export of the Overfiend's map keeps its secrets when it is opened again."""

import base64
import json
from io import BytesIO

import pytest
from PIL import Image

from designer.cli import main
from designer.editing.backdrops import with_backdrop
from designer.formats import open_dungeon, read_file, save_dungeon
from designer.formats.importers.picture import read_scan
from designer.geometry.known import as_known
from designer.model.backdrop import Backdrop
from designer.model.things import Door, Room
from tests.formats.maps import opened, picture

pytestmark = pytest.mark.usefixtures("qapp")

HALL = "g = Goblin\n@..#..\n.g.+..\n"
VAULT = "..#......#..\n.@?......+..\n..#......#$.\n"


@pytest.fixture
def export(tmp_path):
    def export(sketch, name, *more):
        (source := tmp_path / "sketch.txt").write_text(sketch, encoding="utf-8")
        assert main(["export", str(source), "-o", str(tmp_path / name), *more]) == 0
        return tmp_path / name

    return export


def shows_a_picture(dungeon):
    """Even when the user asks for it in every way."""
    (level,) = dungeon.levels
    backdrop = level.backdrop.but(for_players=True, despite_secrets=True)
    level = level.changed(terrain={(0, 0): 1}).but(backdrop=backdrop)
    shown = bool(as_known(dungeon.with_level(level)).pictures)
    assert shown == bool(level.unexplored().backdrop)
    return shown


@pytest.mark.parametrize("name", ["map.png", "map.dd2vtt"])
@pytest.mark.parametrize("reduced", [False, True])
def test_the_overfiends_picture_is_never_shown_to_the_players(export, tmp_path, name, reduced):
    sketch, pixels = ("@" + "." * 1000, "17") if reduced else (HALL, "8")
    dungeon = open_dungeon(export(sketch, name, "--overfiend", "--pixels", pixels))
    save_dungeon(dungeon, tmp_path / "saved.dungeon")
    assert not shows_a_picture(open_dungeon(tmp_path / "saved.dungeon"))
    assert shows_a_picture(open_dungeon(export(HALL, name, "--players", "--pixels", "8")))


def test_the_mark_outlasts_a_conversion_that_keeps_the_comment(export, tmp_path):
    with Image.open(export(HALL, "map.png")) as image:
        image.convert("RGB").save(jpeg := BytesIO(), "JPEG", comment=image.info["Comment"])
    assert not shows_a_picture(opened(tmp_path, jpeg.getvalue()).dungeon)


def test_a_marked_picture_is_guarded_in_a_file_that_does_not_say_so(export, tmp_path):
    scan = read_scan(export(HALL, "map.png").read_bytes(), "")
    backdrop = Backdrop(picture=scan.name, centre=(3, 1), size=(10, 6))
    dungeon = with_backdrop(open_dungeon(tmp_path / "sketch.txt"), 1, backdrop, scan.png)
    save_dungeon(dungeon, tmp_path / "saved.dungeon")
    assert not shows_a_picture(open_dungeon(tmp_path / "saved.dungeon"))


def test_a_scan_is_not_for_the_players_even_after_saving(tmp_path):
    save_dungeon(opened(tmp_path, picture()).dungeon, tmp_path / "saved.dungeon")
    dungeon = open_dungeon(tmp_path / "saved.dungeon")
    assert dungeon.levels[0].unexplored().backdrop is None
    assert shows_a_picture(dungeon)


def test_secret_doors_come_back_secret_with_the_entrance_on_the_right_side(export):
    back = read_file(export(VAULT, "map.dd2vtt", "--overfiend", "--pixels", "4"))
    dungeon = back.dungeon
    assert "guessed" not in " ".join(back.report)
    assert sorted(door.secret for _, door in dungeon.all(Door)) == [False, True]
    assert sorted(as_known(dungeon).levels[0].floor()) == [
        (x, y) for x in (2, 3) for y in (2, 3, 4)
    ]


def test_a_hidden_room_comes_back_hidden(export, tmp_path):
    export(HALL, "whole.dungeon")
    dungeon = open_dungeon(tmp_path / "whole.dungeon")
    level = dungeon.levels[0].changed(put=[dungeon.levels[0].all(Room)[1].but(hidden=True)])
    save_dungeon(dungeon.with_level(level), source := tmp_path / "whole.dungeon")
    assert main(["export", str(source), "-o", str(tmp_path / "map.dd2vtt"), "--overfiend"]) == 0
    assert as_known(open_dungeon(tmp_path / "map.dd2vtt")).levels[0].bounds().right <= 6


def test_a_tabletop_file_is_the_players_unless_asked(export):
    vtt = json.loads(export(VAULT, "map.dd2vtt", "--pixels", "4").read_bytes())
    assert vtt["portals"] == []
    assert [key for key in vtt if key.startswith("overfiend")] == ["overfiend_entrance"]
    assert Image.open(BytesIO(base64.b64decode(vtt["image"]))).size == (24, 28)


@pytest.mark.parametrize(
    ("sketch", "more", "words"),
    [
        ("$.#..\n..?..", ["--players"], "Add an entrance"),
        ("@.\n..\nlevel: Attic\n$.#..\n..?..", ["--players", "--level", "2"], "or stairs"),
        (HALL, ["--players", "--overfiend"], "not both"),
    ],
)
def test_what_might_be_secret_is_refused_with_what_to_add(tmp_path, capsys, sketch, more, words):
    (source := tmp_path / "sketch.txt").write_text(sketch, encoding="utf-8")
    assert main(["export", str(source), "-o", str(tmp_path / "map.svg"), *more]) != 0
    assert words in " ".join(capsys.readouterr().err.split())
    assert not (tmp_path / "map.svg").exists()
