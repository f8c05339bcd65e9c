import json
from pathlib import Path

import pytest

from designer.formats import read_file
from designer.formats.importers.rooms import clumps
from designer.formats.importers.watabou.reader import read_watabou
from designer.formats.native.validate import check_dungeon
from designer.geometry.regions import region_at, room_at
from designer.model.errors import BadFile
from designer.model.grid import Box, Edge
from designer.model.terrain import Terrain
from designer.model.things import Door, Prop, Room, Stairs
from tests.formats.maps import rotundas

MILL = Path(__file__).parents[1] / "mill.json"


def rect(x, y, w=1, h=1, **more):
    return {"x": x, "y": y, "w": w, "h": h, **more}


def way(x, y, kind, dx=1, dy=0):
    return {"x": x, "y": y, "dir": {"x": dx, "y": dy}, "type": kind}


def two_rooms(*ways, **more):
    """A room at 1, 0 and another at 4, 0, joined by the square 3, 0."""
    rects = [rect(0, 0), rect(1, 0, 2, 2), rect(3, 0), rect(4, 0, 2, 2)]
    return read_watabou({"rects": rects, "doors": [way(0, 0, 3), *ways], **more}, "two.json")


def test_a_whole_map_comes_in():
    opened = read_file(MILL)
    dungeon, [level] = opened.dungeon, opened.dungeon.levels
    assert not opened.native
    assert (dungeon.title, dungeon.introduction) == ("The Drowned Mill", "The wheel still turns.")
    assert dungeon.entrance.at == (0, 0)
    assert [(r.number, r.notes, len(region_at(level, r.at))) for r in level.all(Room)] == [
        (3, "", 9),
        (2, "A millstone, split in two.\n\nThe final room.", 21),
        (1, "The miller’s savings.", 4),
    ]
    assert rotundas(level) == [Box(5, -2, 10, 3)]
    assert (level.terrain((1, 1)), level.terrain((5, -2))) == (Terrain.WATER, Terrain.ROCK)
    assert [(s.at, s.way, s.facing, s.use) for s in level.all(Stairs)] == [
        ((0, 0), "up", "west", "exit"),
        ((10, 0), "down", "east", "scenery"),
    ]
    assert [(p.at, p.nudge, p.tall) for p in level.all(Prop)] == [((2, 0), (-0.5, -0.5), False)]
    assert opened.report == (
        "The stairs down are scenery, as the file has no lower level (at 10, 0).",
        "Water under solid rock was left out: 1 square.",
        "Left as rock, in the corners outside round rooms: 4 squares.",
    )


@pytest.mark.parametrize(
    ("kind", "style", "locked", "secret"),
    [
        (1, "plain", False, False),
        (2, "arch", False, False),
        (4, "portcullis", False, False),
        (5, "double", True, False),
        (6, "plain", False, True),
        (7, "plain", True, False),
    ],
)
def test_each_type_of_door(kind, style, locked, secret):
    [door] = two_rooms(way(3, 0, kind)).dungeon.levels[0].all(Door)
    assert (door.style, door.locked, door.secret) == (style, locked, secret)
    assert (door.edge, door.recess) == (Edge(3, 0, "west"), (3, 0))


def test_a_door_is_on_the_side_that_the_heroes_reach_first():
    [door] = two_rooms(way(3, 0, 6, dx=-1)).dungeon.levels[0].all(Door)
    assert (door.edge, door.recess) == (Edge(4, 0, "west"), (3, 0))


@pytest.mark.parametrize("kind", [0, 9])
def test_a_gap_or_steps_part_two_rooms_without_a_door(kind):
    [level] = two_rooms(way(3, 0, kind)).dungeon.levels
    assert not level.all(Door)
    assert [room_at(level, (x, 0)) for x in (2, 3, 4)] == [
        level.all(Room)[0],
        None,
        level.all(Room)[1],
    ]


def test_a_door_at_a_rotundas_corner_still_leads_in():
    rects = [rect(0, 0), rect(1, 0, 7, 7, rotunda=True)]
    [level] = read_watabou({"rects": rects, "doors": [way(0, 0, 1)]}, "").dungeon.levels
    assert len(list(clumps(level.floor()))) == 1


def test_notes_in_passages_and_clashing_references_are_kept():
    notes = [
        {"text": text, "ref": ref, "pos": {"x": x, "y": 0.5}}
        for text, ref, x in [("a", "2", 1.5), ("b", 2, 4.5), ("c", "C", 3.5)]
    ]
    rooms = two_rooms(notes=notes).dungeon.levels[0].all(Room)
    assert [(room.number, room.notes) for room in rooms] == [(2, "a"), (1, "b"), (3, "c")]


def test_nothing_is_dropped_in_silence():
    far = {"x": 50, "y": 50}
    opened = two_rooms(
        way(3, 0, 42), way(9, 9, 1), notes=[{"text": "Lost", "pos": far}], columns=[far]
    )
    for remark, wanted in zip(opened.report, ["type 42", "9, 9", "column", "Lost"], strict=True):
        assert wanted in remark


@pytest.mark.parametrize(
    ("page", "message"),
    [
        ({"rects": []}, "no floor"),
        ({"rects": [rect(0, 0, 10**9, 10**9)]}, r"rects\[0\]: runs off the map"),
        ({"rects": [rect(0, 0, 1000, 1000)] * 50}, "at most 1,000,000 squares"),
        ({"rects": [rect(0, 0, 0)]}, r"rects\[0\].w: must be 1 or more"),
        ({"rects": [rect(0, 0)], "doors": [way(0, 0, 1, dx=0)]}, r"doors\[0\]: its dir"),
    ],
)
def test_an_absurd_map_is_refused(page, message):
    with pytest.raises(BadFile, match=message):
        read_watabou(page, "odd.json")


def test_real_maps_hold_what_was_counted_in_them(shared):
    expected = json.loads((shared / "formats/expected.json").read_bytes())
    files = sorted((shared / "formats/files/watabou").glob("*.json"))
    assert files
    for file in files:
        facts, dungeon = expected[f"watabou/{file.name}"], read_file(file).dungeon
        [level] = dungeon.levels
        corners = [s for box in rotundas(level) for s in box.squares() if not level.is_floor(s)]
        doors, rooms = level.all(Door), level.all(Room)
        counted = {
            "title": dungeon.title,
            "floor_squares": level.floor_count() + len(corners),
            "rooms": len(rooms),
            "rotundas": len(rotundas(level)),
            "columns": level.count(Prop),
        }
        assert counted == {key: facts[key] for key in counted}
        assert sum(door.secret for door in doors) == facts["doors"].get("secret", 0)
        assert len(doors) == sum(facts["doors"].values()) - facts["doors"].get("open", 0)
        assert level.count(Stairs) == sum(facts["stairs"].values())
        key = {str(room.number): room.notes for room in rooms}
        assert all(n["text"] in key[n["ref"]] for n in json.loads(file.read_bytes())["notes"])
        assert len(key) == len({region_at(level, room.at) for room in rooms}) == len(rooms)
        assert len(list(clumps(level.floor()))) == 1
        assert dungeon.entrance.at == (0, 0)
        check_dungeon(dungeon, file)
