import base64
import cmath
import json
import math
import struct
from random import Random
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest

from designer.cli import main
from designer.formats import read_file
from designer.formats.importers.scrawl.pages import MAX_CORNERS
from designer.formats.native.validate import check_dungeon
from designer.geometry.regions import region_at, room_at
from designer.model.errors import BadFile
from designer.model.grid import Box, Edge
from designer.model.terrain import Wall
from designer.model.things import Chest, Door, Label, Prop, Room, Stairs, Trap
from tests.formats.damage import damaged
from tests.formats.maps import opened, picture, walks
from tests.formats.scrawls import (
    asset,
    box,
    crypt,
    document,
    door,
    layer,
    node,
    old,
    page,
    stairs,
    text,
    zipped,
)

HALL = box(0, 0, 6, 6)


@pytest.fixture
def drawn(tmp_path):
    """The level that one page gives, and the report."""

    def drawn(*children):
        result = opened(tmp_path, zipped(document(page(*children))))
        check_dungeon(result.dungeon, "")
        return result.dungeon.levels[0], " ".join(result.report)

    return drawn


def test_a_map_comes_in_as_rooms_doors_stairs_and_labels(tmp_path):
    result = opened(tmp_path, zipped(crypt()))
    [level] = result.dungeon.levels
    assert set(level.floor()) == {*Box(-4, -3, 4, 1).squares(), *Box(-3, -7, -2, -3).squares()}
    assert dict(level.walls()) == {
        Edge(x, y, "west"): Wall.THIN for x, y in [(0, -3), (0, -1), (0, 0), (2, -3)]
    }
    assert [(d.edges, d.slant) for d in level.all(Door)] == [
        ((Edge(0, -2, "west"),), None),
        ((Edge(-3, -3, "north"),), None),
    ]
    assert [room_at(level, at).number for at in [(-1, 0), (1, 0)]] == [1, 2]
    [flight], [label], [statue] = level.all(Stairs), level.all(Label), level.all(Prop)
    assert (flight.box, flight.way, flight.facing) == ((-3, -7, -2, -5), "up", "north")
    assert result.dungeon.entrance.at == (-3, -7)
    assert (label.at, label.text) == ((-3, 0), "Café of bones")
    assert (statue.at, statue.kind, statue.tall) == ((3, 0), "statue", True)
    assert not level.cuts_in(level.bounds())
    assert result.summary == (
        "From Dungeon Scrawl came 36 floor squares, 2 rooms, 2 doors, 1 flight of stairs, "
        "1 prop and 1 label."
    )


@pytest.mark.parametrize(
    "contents",
    [
        zipped(crypt(), ZIP_DEFLATED),
        zipped(crypt(), name="crypt/map"),
        zipped(crypt(cell=70)),
        zipped(crypt(cell=12.5)),
        crypt(),
    ],
    ids=["deflated", "in a folder", "large cells", "small cells", "unpacked"],
)
def test_however_it_is_packed_or_scaled_it_is_the_same_map(tmp_path, contents):
    assert opened(tmp_path, contents).dungeon == opened(tmp_path, zipped(crypt())).dungeon


def test_the_old_form_gives_its_current_step(tmp_path):
    steps = [[HALL]], [[box(-3, -3, 2, 2), box(-1, -1, 0, 0)]]
    [level] = opened(tmp_path, old(*steps, index=1, cell=50)).dungeon.levels
    assert set(level.floor()) == set(Box(-3, -3, 2, 2).squares()) - {(-1, -1)}
    assert level.count(Room) == 1


def test_a_slit_in_one_outline_is_a_wall(drawn):
    slit = [(0, 0), (2.9997, 0), (2.9997, 4), (3.0003, 4), (3.0003, 0), (6, 0), (6, 6), (0, 6)]
    level, _ = drawn(layer(slit))
    assert {e for e, w in level.walls() if w is Wall.THIN} == {Edge(3, y, "west") for y in range(4)}


@pytest.mark.parametrize("off", [0, 0.07])
def test_rooms_that_touch_on_a_slant_are_joined_only_by_their_door(drawn, off):
    halves = layer([(0, 0), (7.3, 0), (0, 6.1)], [(7.3004, 0), (7.3004, 6.1), (0.0004, 6.1)])
    assert not walks(drawn(halves)[0], (0, 0), (6, 5))
    level, _ = drawn(halves, door((2.92 + off, 3.66), (4.38 + off, 2.44)))
    assert walks(level, (0, 0), (6, 5)) and (6, 5) not in region_at(level, (0, 0))
    assert [bool(each.slant) for each in level.all(Door)] == [True]


@pytest.mark.parametrize("wide", [1, 1.5, 3])
@pytest.mark.parametrize("x", [3, 3.5])
def test_a_door_shuts_its_passage_wherever_it_stands(drawn, x, wide):
    level, _ = drawn(layer(box(0, 0, 8, wide)), door((x, 0), (x, wide), stubs=True))
    [hung] = level.all(Door)
    assert hung.ends == ((x, 0), (x, wide))
    assert walks(level, (0, 0), (7, 0)) and (7, 0) not in region_at(level, (0, 0))


def test_an_outer_door_is_the_way_in_and_stray_ones_are_left_out(drawn):
    doors = door((6, 2), (6, 3)), door((9, 9), (9, 10)), door((1, 1), (1, 1))
    level, report = drawn(layer(HALL), *doors, stairs(20, 20, 21, 22))
    assert [each.edge for each in level.all(Door)] == [Edge(6, 2, "west")]
    assert any(thing.type == "entrance" for thing in level.things_at((5, 2)))
    assert "shuts no way was left out (at 9, 9)" in report and "Stairs in solid rock" in report


def test_rooms_are_parted_from_wide_and_slanting_passages(drawn):
    wide = [(0, 0), (5, 0), (5, 1), (11, 1), (11, 0), (16, 0), (16, 4), (21, 9), (25, 9), (25, 14)]
    wide += [(20, 14), (20, 10), (15, 5), (11, 5), (11, 3), (5, 3), (5, 5), (0, 5)]
    level, _ = drawn(layer(wide))
    rooms = [room_at(level, at) for at in [(2, 2), (8, 2), (13, 2), (18, 7), (23, 12)]]
    assert [room and room.number for room in rooms] == [1, None, 2, None, 3]
    assert walks(level, (2, 2), (23, 12))


def test_numbers_on_the_map_are_the_rooms(drawn):
    rooms = layer(*(box(4 * n, 0, 4 * n + 3, 3) for n in range(3)))
    level, _ = drawn(rooms, text("7.", 1, 1), asset("number_01", 9, 1), text("7", 5, 1))
    assert [room_at(level, (4 * n, 0)).number for n in range(3)] == [7, 2, 1]
    assert [label.text for label in level.all(Label)] == ["7"]


def test_pictures_become_what_they_are_named_or_keep_their_looks(drawn):
    own = "data:image/png;base64," + base64.b64encode(picture()).decode()
    level, report = drawn(
        layer(HALL),
        asset("Throne", 2, 1, turn=(-1, 0, 0, -1)),
        asset("Small Column", 2.5, 2.5),
        asset("Chest_02", 5, 5),
        asset("Pit trap", 4, 4),
        asset("Zorb", 0, 5, data=own),
        asset("Smudge", 0, 4),
        asset("Barrel", 30, 30),
    )
    throne, pillar, zorb = level.all(Prop)
    assert (throne.kind, throne.at, throne.facing) == ("throne", (1, 0), "north")
    assert (pillar.kind, pillar.at, pillar.nudge, pillar.tall) == (
        "pillar",
        (2, 2),
        (0.5, 0.5),
        False,
    )
    assert (zorb.name, bool(zorb.picture)) == ("Zorb", True)
    assert [thing.at for thing in (*level.all(Chest), *level.all(Trap))] == [(5, 5), (4, 4)]
    assert "“Smudge”, “Barrel”" in report


def test_hidden_layers_and_those_over_the_floor_are_reported(drawn):
    level, report = drawn(
        layer(box(1, 1, 3, 3), name="Rug"),
        layer(HALL),
        layer(box(0, 0, 30, 30), name="Draft", visible=False),
        layer(box(10, 0, 13, 3), name="Wing"),
        layer(lines=[[(3, 0), (3, 2)]]),
        node("TEMPLATE", node("GEOMETRY")),
    )
    assert (level.floor_count(), len(list(level.walls()))) == (45, 2)
    assert "main floor: “Rug”" in report and "hidden: “Draft”" in report


def test_each_page_with_square_floor_is_a_level(tmp_path):
    pages = [
        page(),
        page(layer(HALL), name="Cellar"),
        page(layer(HALL), grid="hex"),
        page(layer(HALL), name="Old", visible=False),
        page(layer(box(0, 0, 3, 3)), name="Crypt"),
    ]
    result = opened(tmp_path, zipped(document(*pages)))
    check_dungeon(result.dungeon, "")
    rooms = [(level.name, room.number) for level, room in result.dungeon.all(Room)]
    assert rooms == [("Cellar", 1), ("Crypt", 2)]
    assert "Page 3: Left out, as its grid is of hexes." in result.report
    assert result.summary.startswith("From Dungeon Scrawl came 2 levels, 45 floor squares")


def test_a_shape_that_crosses_itself_is_mended_and_a_flat_one_dropped(drawn):
    level, _ = drawn(layer([(0, 0), (8, 6), (8, 0), (0, 6)], [(0, 9), (5, 9), (9, 9)], []))
    assert level.is_floor((0, 3)) and level.is_floor((7, 3)) and not level.is_floor((4, 0))
    assert level.bounds().bottom <= 6


def test_a_very_deep_tree_is_read(tmp_path):
    data = document(page(layer(HALL)))
    nodes = data["state"]["document"]["nodes"]
    nodes |= {f"f{n}": node("FOLDER", f"f{n + 1}") for n in range(5000)}
    nodes["f5000"], nodes["n0"]["children"] = node("FOLDER", "n1"), ["f0"]
    assert opened(tmp_path, zipped(data)).dungeon.levels[0].floor_count() == 36


def with_node(key, **changes):
    data = document(page(layer(HALL)))
    data["state"]["document"]["nodes"][key] |= changes
    return zipped(data)


def with_header(data, offset, value):
    """Its list of members says something else of the map."""
    at = data.index(b"PK\x01\x02") + offset
    return data[:at] + value + data[at + len(value) :]


def one_layer(*rings):
    return zipped(document(page(layer(*rings))))


REFUSED = {
    "of hexes": lambda: zipped(document(page(layer(HALL), grid="hexagonal"))),
    "has no floor": lambda: zipped(document(page(layer()))),
    "map has no floor": lambda: old([]),
    "Show its layers": lambda: with_node("n1", visible=False),
    "inside itself": lambda: with_node("n2", children=["n0"]),
    "nodes.gone: is missing": lambda: with_node("n2", children=["gone"]),
    "shape is missing from": lambda: with_node("n2", geometryId="gone"),
    "current shape is missing": lambda: old([[HALL]], index=3),
    "celldiameter: must be": lambda: with_node("n0", grid={"cellDiameter": 0}),
    r"\[0\]: must be a number": lambda: one_layer([(0, 0), (float("nan"), 0), (1, 1)]),
    r"transform\[4\]: must be": lambda: with_node("n1", transform=[1, 0, 0, 1, float("inf"), 0]),
    "1,024 squares from the middle": lambda: one_layer(box(0, 0, 5000, 3)),
    "at most 1,000,000 squares": lambda: one_layer(box(-900, -900, 900, 900)),
    f"at most {MAX_CORNERS:,} corners": lambda: one_layer([(0, 0)] * (MAX_CORNERS + 1)),
    "walls run for more": lambda: one_layer([(-999, 0), (999, 1)] * 200),
    "cross or overlap": lambda: one_layer([(n * 7 % 41, n * n % 43) for n in range(500)]),
    "at most 100 pages": lambda: zipped(document(*[page()] * 101)),
    "damaged or cut short": lambda: zipped(crypt())[:-30],
    "but damaged": lambda: zipped(crypt()).replace(b"Statue", b"Statua"),
    "archive, but damaged": lambda: with_header(
        zipped(" " * 10**7, ZIP_DEFLATED), 24, struct.pack("<I", 10)
    ),
    "unpack to 2,048 MB": lambda: with_header(zipped("{}"), 24, struct.pack("<I", 2**31)),
    "password": lambda: with_header(zipped("{}"), 8, b"\1"),
    "compressed in a way": lambda: zipped(crypt(), ZIP_BZIP2),
    "no Dungeon Scrawl map": lambda: zipped("Dear Aunt", name="letter.txt"),
    "open the .ds file inside": lambda: zipped(zipped(crypt()), name="crypt.ds"),
    "the file is cut short": lambda: zipped(json.dumps(crypt())[:99]),
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_bad_file_is_refused_with_the_cause(tmp_path, message):
    with pytest.raises(BadFile, match=message):
        opened(tmp_path, REFUSED[message]())


def test_an_archive_of_too_many_files_is_refused(tmp_path):
    with ZipFile(path := tmp_path / "many.ds", "w") as archive:
        for number in range(1001):
            archive.writestr(str(number), "")
    with pytest.raises(BadFile, match="at most 1,000 files"):
        read_file(path)


def test_a_damaged_archive_gives_the_whole_map_or_a_refusal(tmp_path):
    random, good, refused = Random(1), zipped(crypt(), ZIP_DEFLATED), 0
    whole = opened(tmp_path, good).dungeon
    for _ in range(150):
        try:
            assert opened(tmp_path, damaged(good, random)).dungeon == whole
        except BadFile:
            refused += 1
    assert refused > 100


def test_the_commands_open_it(tmp_path, capsys):
    (path := tmp_path / "crypt.ds").write_bytes(zipped(crypt()))
    assert main(["info", str(path), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["doors"] == 2


def test_the_real_files_come_in_whole(shared):
    folder = shared / "formats/files/scrawl"
    mini, layers, jogo = (
        read_file(folder / f"{name}.ds") for name in ("minirpg", "four-layers", "jogo-alpha")
    )
    [level] = mini.dungeon.levels
    assert (level.floor_count(), level.count(Door), level.count(Stairs)) == (128, 8, 2)
    assert "A door of no length was left out." in mini.report
    assert sorted(room.number for room in level.all(Room)) == [1, 2, 3, 4, 5, 6]
    assert all(walks(level, mini.dungeon.entrance.at, room.at) for room in level.all(Room))
    assert 68 <= layers.dungeon.levels[0].floor_count() <= 85
    assert "layers over the main floor" in layers.report[0]
    assert not any("Not joined" in remark for remark in jogo.report)


@pytest.mark.parametrize("degrees", range(5, 90, 7))
def test_a_door_that_just_spans_a_narrow_slanting_passage_shuts_it(drawn, degrees):
    def at(along, across):
        place = (along + across * 1j) * cmath.rect(1, math.radians(degrees))
        return place.real, place.imag

    passage = [at(0, -0.35), at(12, -0.35), at(12, 0.35), at(0, 0.35)]
    level, _ = drawn(layer(passage), door(at(6.3, -0.35), at(6.3, 0.35)))
    first, *_, last = sorted(level.floor(), key=sum)
    assert walks(level, first, last) and last not in region_at(level, first)
