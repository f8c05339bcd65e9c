"""Files from the real tools, against what was counted in them by other means."""

import json
from collections import Counter

import pytest

from designer.formats import read_file
from designer.formats.native.validate import check_dungeon
from designer.geometry.regions import region_at
from designer.model.events import Event
from designer.model.grid import Box, beside
from designer.model.things import Door, Room, Stairs, Trap
from tests.formats.maps import rotundas, walks


def rooms_of(level):
    return [list(region_at(level, room.at)) for room in level.all(Room)]


def real(shared, folder):
    expected = json.loads((shared / "formats/expected.json").read_bytes())
    files = sorted((shared / "formats/files" / folder).iterdir())
    assert files
    for file in files:
        opened = read_file(file)
        check_dungeon(opened.dungeon, file)
        yield expected[f"{folder}/{file.name}"], opened


@pytest.mark.parametrize("folder", ["donjon", "uvtt", "watabou"])
def test_their_floors_have_the_right_shape(shared, folder):
    for facts, opened in real(shared, folder):
        [level] = opened.dungeon.levels
        floor = {*level.floor(), *(s for box in rotundas(level) for s in box.squares())}
        if folder == "donjon":
            shaped = (room for room in rooms_of(level) if any(map(level.cut, room)))
            floor.update(square for room in shaped for square in Box.around(room).squares())
        counted = {
            "title": opened.dungeon.title,
            "floor_squares": len(floor),
            "width": level.bounds().width,
            "height": level.bounds().height,
            "outline_edges": sum(near not in floor for s in floor for near in beside(s)),
            "rooms": level.count(Room),
        }
        corners = len(floor) - level.floor_count()
        wet = sum(level.terrain(square).name == "WATER" for square in floor)
        assert wet <= facts.get("water_on_floor", 0) <= wet + corners
        assert all(facts.get(key, number) == number for key, number in counted.items())


def test_donjons_doors_stairs_and_contents_are_all_there(shared):
    for facts, opened in real(shared, "donjon"):
        [level], wanted = opened.dungeon.levels, Counter(facts["doors"])
        doors, rooms = level.all(Door), level.all(Room)
        styles = Counter(door.style for door in doors)
        assert len(doors) == wanted.total()
        assert (styles["arch"], styles["portcullis"]) == (wanted["arch"], wanted["portcullis"])
        assert sum(door.secret for door in doors) == wanted["secret"]
        # The file's bits give a door one kind, though it may also be locked or trapped.
        plain = [door for door in doors if door.style == "plain" and not door.secret]
        assert sum(door.trapped for door in plain) == wanted["trapped"]
        assert sum(door.locked and not door.trapped for door in plain) == wanted["locked"]
        assert Counter(flight.way for flight in level.all(Stairs)) == facts["stairs"]
        assert sum("Monster: " in r.notes for r in rooms) == facts.get("rooms_with_monsters", 0)
        marks = facts.get("corridor_marks", 0) + facts.get("rooms_with_traps", 0)
        assert level.count(Trap) + level.count(Event) == marks


def test_battle_maps_have_their_pictures_and_account_for_what_was_cropped(shared):
    for facts, opened in real(shared, "uvtt"):
        [level], report = opened.dungeon.levels, " ".join(opened.report)
        assert level.backdrop.size == (facts["width"], facts["height"])
        assert level.count(Door) == facts["portals_in_map"]
        if off := facts["wall_segments"] - facts["wall_segments_in_map"]:
            doors = facts["portals"] - facts["portals_in_map"]
            assert f"{off} pieces of wall and {doors} doors" in report


@pytest.mark.parametrize(
    ("name", "start", "end", "rock"),
    [
        ("diagonal-passage", (1, 0), (10, 10), (10, 1)),
        ("narrow-passage", (2, 0), (12, 2), (8, 0)),
        ("diagonal-door", (0, 0), (7, 7), (8, 8)),
    ],
)
def test_the_ways_through_awkward_battle_maps_are_open(shared, name, start, end, rock):
    [level] = read_file(shared / f"faults/maps/{name}.dd2vtt").dungeon.levels
    assert walks(level, start, end) and not walks(level, start, rock)
    assert (level.count(Room), level.count(Door)) == (2, 1)
