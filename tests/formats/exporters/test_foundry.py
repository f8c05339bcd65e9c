import json
import math
from io import BytesIO

import pytest
from PIL import Image
from shapely import LineString

from designer.cli import main
from designer.drawing.level_scene import map_area
from designer.formats import open_dungeon, save_dungeon
from designer.formats.importers.picture import read_scan
from designer.formats.importers.sketch.reader import read_sketch
from designer.model.backdrop import Backdrop
from designer.model.grid import Box, Edge
from designer.model.terrain import Terrain, Wall
from designer.model.things import Door, Monster, Prop, Room
from tests.engine.scenes import altered
from tests.formats.maps import picture

pytestmark = pytest.mark.usefixtures("qapp")

SECRETS = "g = Goblin\n@..#..#####\n.g.+.^?..$.\n...#..#.g..\n"
PIXELS = 20


def changed(dungeon, **changes):
    return dungeon.with_level(dungeon.levels[0].changed(**changes)).but(next_id=1000)


def hall(**changes):
    return changed(read_sketch("@...\n....\n....\n"), **changes)


class Scene(dict):
    def __init__(self, path, dungeon):
        super().__init__(json.loads(path.read_bytes()))
        self.picture = Image.open(BytesIO(path.with_suffix(".png").read_bytes())).convert("RGB")
        self.area = map_area(dungeon.levels[0])

    def middle(self, square):
        return [(at - edge + 0.5) * PIXELS for at, edge in zip(square, self.area, strict=False)]

    def between(self, start, end):
        way = LineString([self.middle(start), self.middle(end)])
        return [w for w in self["walls"] if way.intersects(LineString([w["c"][:2], w["c"][2:]]))]

    def is_lit(self, square):
        return any(
            math.dist(self.middle(square), (light["x"], light["y"])) / PIXELS
            <= light["config"]["dim"] / self["grid"]["distance"]
            for light in self["lights"]
        )


@pytest.fixture
def export(tmp_path):
    def export(dungeon, *more, to="map.json", pixels=PIXELS):
        save_dungeon(dungeon, source := tmp_path / "whole.dungeon")
        return main(["export", str(source), "-o", str(tmp_path / to), f"--pixels={pixels}", *more])

    return export


@pytest.fixture
def scene_of(export, tmp_path):
    def scene_of(dungeon, *more):
        assert export(dungeon, *more) == 0
        return Scene(tmp_path / "map.json", dungeon)

    return scene_of


def test_a_scene_names_its_picture_and_says_where_to_put_it(export, tmp_path, capsys):
    assert export(hall(), to="the #1 map.json") == 0
    scene = Scene(tmp_path / "the #1 map.json", hall())
    assert scene["background"]["src"] == "overfiend/the%20%231%20map.png"
    assert scene["levels"][0]["background"] == scene["background"]
    assert (scene["width"], scene["height"], scene["padding"]) == (*scene.picture.size, 0)
    assert [scene["initial"]["x"], scene["initial"]["y"]] == scene.middle((0, 0))
    assert all(type(n) is int for wall in scene["walls"] for n in wall["c"])
    assert "“overfiend”. Copy the #1 map.png into it" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("fields", "door", "state", "sight"),
    [
        ({}, 1, 0, 20),
        ({"locked": True}, 1, 2, 20),
        ({"sealed": True}, 1, 2, 20),
        ({"secret": True, "locked": True}, 2, 2, 20),
        ({"style": "portcullis"}, 1, 0, 0),
        ({"style": "portcullis", "secret": True}, 2, 0, 20),
    ],
)
def test_doors_are_real(scene_of, fields, door, state, sight):
    scene = scene_of(hall(put=[Door(id=90, at=(2, 1), side="west", **fields)]))
    (wall,) = scene.between((1, 1), (2, 1))
    assert (wall["door"], wall["ds"], wall["sight"], wall["move"]) == (door, state, sight, 20)


@pytest.mark.parametrize("side", ["north", "west"])
@pytest.mark.parametrize("turned", [False, True])
def test_a_one_way_door_stops_only_those_on_its_wrong_side(scene_of, side, turned):
    door = Door(id=90, at=(2, 1), side=side, style="arch", one_way=True, reversed=turned)
    scene = scene_of(hall(put=[door]))
    (wall,) = scene.between(*door.squares)
    ax, ay, bx, by = wall["c"]
    for square in door.squares:
        x, y = scene.middle(square)
        hand = 1 if (ay - y) * (bx - x) < (ax - x) * (by - y) else 2
        assert (hand != wall["dir"]) == (square in door.wrong_side)
    assert (wall["move"], wall["sight"]) == (20, 0)


def test_windows_and_chasms_stop_feet_but_not_eyes(scene_of):
    scene = scene_of(hall(walls={Edge(1, 1, "west"): Wall.WINDOW}, terrain={(3, 1): Terrain.CHASM}))
    walls = scene.between((0, 1), (3, 1))
    assert [(wall["move"], wall["sight"], wall["light"]) for wall in walls] == [(20, 0, 0)] * 2


def test_a_secret_room_has_a_floor_and_only_secret_doors_before_it(scene_of):
    scene = scene_of(read_sketch(SECRETS))
    assert {wall["door"] for wall in scene.between((5, 1), (8, 1))} == {2}
    floors = (scene.picture.getpixel(scene.middle(square)) for square in ((1, 2), (8, 2), (5, 1)))
    assert len(set(floors)) == 1
    tokens = {(t["x"] + 10, t["y"] + 10) for t in scene["tokens"] if t["hidden"]}
    assert tokens == {tuple(scene.middle(square)) for square in ((1, 1), (8, 2), (5, 1))}


def test_the_players_scene_has_no_secrets_at_all(scene_of):
    scene = scene_of(read_sketch(SECRETS), "--players")
    assert scene["tokens"] == [] and {wall["door"] for wall in scene["walls"]} == {0, 1}


def test_a_battle_map_that_may_show_a_secret_door_is_left_out(scene_of):
    scan = read_scan(picture(size=(8, 6)), "")
    backdrop = Backdrop(picture=scan.name, centre=(2, 1.5), size=(4, 3))

    def floor(backdrop, *doors):
        dungeon = hall(put=doors).but(pictures={scan.name: scan.png})
        scene = scene_of(dungeon.with_level(dungeon.levels[0].but(backdrop=backdrop)))
        return scene.picture.getpixel(scene.middle((3, 2)))

    secret = Door(id=90, at=(2, 1), side="west", secret=True)
    assert floor(backdrop) != floor(None) == floor(backdrop, secret)
    assert floor(backdrop.but(overfiend_only=True)) == floor(None)


def test_lit_rooms_and_flames_are_lights(scene_of):
    long = read_sketch("@" + "." * 29 + "+....\n" + "." * 30 + "#....\n").but(rules="fudge")
    lit = changed(
        long, remove=long.levels[0].all(Room), put=[Room(id=90, at=(1, 1), number=1, lit=True)]
    )
    scene = scene_of(lit.with_level(lit.levels[0].but(lit=False)))
    assert [at for at in Box(0, 0, 30, 2).squares() if not scene.is_lit(at)] == []
    assert not scene["environment"]["globalLight"]["enabled"]
    assert (scene["grid"]["distance"], scene["grid"]["units"]) == (5, "ft")
    fires = [Prop(id=90 + n, at=(n, 1), kind="campfire", hidden=bool(n)) for n in range(2)]
    (light,) = scene_of(hall(put=fires))["lights"]
    assert [light["x"], light["y"]] == scene.middle((0, 1))


def test_names_cannot_be_taken_for_html(scene_of):
    name = '<img src="x"> & Co'
    scene = scene_of(altered(read_sketch(SECRETS), Monster, name=name).but(title=name))
    assert scene["name"] == "‹img src=”x”› & Co"
    assert scene["name"] in [token["name"] for token in scene["tokens"]]


def test_the_picture_replaces_only_its_own_earlier_self(export, tmp_path, capsys):
    assert export(hall()) == export(read_sketch(SECRETS)) == 0
    before = (tmp_path / "map.json").read_bytes()
    (tmp_path / "map.png").write_bytes(picture())
    assert export(hall()) != 0 and "would replace this file" in capsys.readouterr().err
    assert main(["export", str(tmp_path / "map.png"), "-o", str(tmp_path / "map.json")]) != 0
    assert "the file being read" in capsys.readouterr().err
    assert (tmp_path / "map.png").read_bytes() == picture()
    assert (tmp_path / "map.json").read_bytes() == before


def test_both_files_are_written_or_neither(export, tmp_path):
    assert export(hall()) == 0
    before = (tmp_path / "map.json").read_bytes()
    (tmp_path / "map.png").chmod(0o444)
    assert export(read_sketch(SECRETS)) != 0
    assert (tmp_path / "map.json").read_bytes() == before
    (tmp_path / "other.json").mkdir()
    assert export(hall(), to="other.json") != 0 and not (tmp_path / "other.png").exists()


@pytest.mark.parametrize(
    ("name", "width", "pixels", "cause"),
    [
        ("map.json", 4, 19, "20 to 1000 pixels"),
        ("map.json", 900, 20, "too large for one Foundry scene"),
        ("map.webp", 900, 20, "at most 16,383 pixels a side"),
        ("map.jpg", 900, 40, "1 to 33 pixels"),
    ],
)
def test_a_size_beyond_the_format_is_refused(export, tmp_path, capsys, name, width, pixels, cause):
    assert export(hall(terrain={(width, 0): Terrain.FLOOR}), to=name, pixels=pixels) != 0
    assert cause in capsys.readouterr().err and not list(tmp_path.glob("map.*"))


@pytest.mark.parametrize(("name", "kind"), [("map.jpg", "JPEG"), ("map.webp", "WEBP")])
def test_the_overfiends_picture_is_kept_from_the_players(export, tmp_path, name, kind):
    for more in ([], ["--players"]):
        assert export(hall(), *more, to=name) == 0
        with Image.open(tmp_path / name) as image:
            red, _, blue = image.getpixel((0, 0))
            assert (image.format, image.size) == (kind, (160, 140)) and red > blue
        assert open_dungeon(tmp_path / name).levels[0].backdrop.overfiend_only == (not more)


def test_with_no_grid_in_the_picture_foundry_draws_its_own(scene_of):
    ruled, plain = scene_of(hall()), scene_of(hall(), "--no-grid")
    colours = [len(each.picture.crop((70, 70, 100, 90)).getcolors()) for each in (ruled, plain)]
    assert colours[0] > colours[1] == 1
    assert ruled["grid"]["alpha"] == 0 < plain["grid"]["alpha"]
