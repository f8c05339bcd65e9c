import base64
import math
from random import Random

import pytest

from designer.geometry.regions import region_at
from designer.model.errors import BadFile
from designer.model.grid import Box, Edge
from designer.model.terrain import Wall
from designer.model.things import Door, Prop, Room
from tests.formats.maps import line, opened, picture, uvtt, walks


def test_a_cropped_map_gets_its_walls_doors_and_picture(tmp_path):
    result = opened(tmp_path, uvtt())
    [level] = result.dungeon.levels
    assert dict(level.walls()) == {Edge(3, y, "west"): Wall.THIN for y in (0, 2, 3)}
    assert [door.edge for door in level.all(Door)] == [Edge(3, 1, "west")]
    assert (level.floor_count(), level.count(Room), level.backdrop.box) == (24, 2, (0, 0, 6, 4))
    assert result.dungeon.pictures == {level.backdrop.picture: picture()}
    assert "entrance, so one was guessed" in result.report[0]
    assert result.report[1] == "Left out, as lying off the picture: 1 piece of wall."


@pytest.mark.parametrize(("image", "remark"), [(None, "no picture"), ("iVBORw0K", "damaged")])
def test_without_a_picture_the_walls_still_come_in(tmp_path, image, remark):
    result = opened(tmp_path, uvtt(image=image))
    [level] = result.dungeon.levels
    assert (level.backdrop, level.count(Door), len(list(level.walls()))) == (None, 1, 3)
    assert remark in result.report[0]


def test_a_webp_with_a_data_prefix_is_kept_as_png(tmp_path):
    image = "data:image/webp;base64," + base64.b64encode(picture("WEBP")).decode()
    [png] = opened(tmp_path, uvtt(image=image)).dungeon.pictures.values()
    assert png.startswith(b"\x89PNG")


def test_odd_portals_are_placed_or_reported(tmp_path):
    portals = [
        {"bounds": line((13, 20.7), (13, 21.7))},
        {"bounds": line((13, 23), (13, 24)), "closed": False},
        {"bounds": line((16, 22), (16, 23))},
    ]
    result = opened(tmp_path, uvtt(portals=portals, line_of_sight=[line((13, 15), (13, 24))]))
    [level] = result.dungeon.levels
    assert [door.edge for door in level.all(Door)] == [Edge(3, 1, "west")]
    assert level.barrier(Edge(3, 3, "west")) is Wall.WINDOW
    assert result.dungeon.entrance.at == (5, 2)
    for remark, word in zip(result.report, ("border", "as a window"), strict=False):
        assert word in remark


def test_a_closed_wall_never_leaks_even_through_the_middles_of_squares(tmp_path):
    random = Random(1)
    for _ in range(40):
        angles = [(n + random.random()) * math.tau / 8 for n in range(8)]
        ring = [
            (6.5 + round(8 * math.cos(a)) / 2, 6.5 + round(8 * math.sin(a)) / 2) for a in angles
        ]
        size = {"map_size": {"x": 13, "y": 13}}
        page = uvtt(resolution=size, line_of_sight=[line(*ring, ring[0])], portals=[], image=None)
        [level] = opened(tmp_path, page).dungeon.levels
        assert (0, 0) not in region_at(level, (6, 6))


def test_the_entrance_is_where_the_doors_are_and_not_in_the_rock_around(tmp_path):
    walls = [line((2, 2), (6, 2), (6, 4), (2, 4), (2, 2)), line((4, 2), (4, 3))]
    size, door = {"map_size": {"x": 20, "y": 20}}, {"bounds": line((4, 3), (4, 4))}
    result = opened(tmp_path, uvtt(resolution=size, line_of_sight=walls, portals=[door]))
    x, y = result.dungeon.entrance.at
    assert (2 <= x < 6, 2 <= y < 4, len(list(result.dungeon.all(Room)))) == (True, True, 2)
    assert "392 squares" in result.report[-1]


@pytest.mark.parametrize("side", [1001, 10**9])
def test_an_absurd_map_is_refused(tmp_path, side):
    with pytest.raises(BadFile, match="map_size"):
        opened(tmp_path, uvtt(resolution={"map_size": {"x": side, "y": side}}))


def test_a_cave_with_no_doors_is_entered_at_its_mouth(tmp_path):
    cave = line((0, 9), (4, 9), (4, 6), (10, 6), (10, 14), (4, 14), (4, 11), (0, 11))
    size = {"map_size": {"x": 30, "y": 20}}
    result = opened(tmp_path, uvtt(resolution=size, line_of_sight=[cave], portals=[]))
    assert result.dungeon.entrance.at in ((0, 9), (0, 10))
    assert "544 squares" in result.report[-1]


def test_a_boulder_in_a_field_is_not_the_dungeon(tmp_path):
    boulder = line((4, 4.2), (7.8, 4), (8, 7.8), (4.2, 8), (4, 4.2))
    size = {"map_size": {"x": 30, "y": 20}}
    result = opened(tmp_path, uvtt(resolution=size, line_of_sight=[boulder], portals=[]))
    assert "16 squares" in result.report[-1]


@pytest.mark.parametrize("portals", [[], [{"bounds": line((5, 4), (6, 4))}]])
def test_a_lone_small_room_is_the_dungeon(tmp_path, portals):
    room = line((4, 4), (7, 4), (7, 7), (4, 7), (4, 4))
    size = {"map_size": {"x": 30, "y": 20}}
    dungeon = opened(tmp_path, uvtt(resolution=size, line_of_sight=[room], portals=portals)).dungeon
    [level] = dungeon.levels
    assert dungeon.entrance.at in region_at(level, (5, 5)) and level.count(Room) == 1


@pytest.mark.parametrize(("at", "guessed"), [([1, 2], False), ([99, 2], True)])
def test_a_stored_entrance_is_used_if_it_is_on_the_map(tmp_path, at, guessed):
    result = opened(tmp_path, uvtt(overfiend_entrance=at))
    assert (result.dungeon.entrance.at != tuple(at)) == guessed
    assert ("guessed" in " ".join(result.report)) == guessed


def test_a_tower_that_touches_the_border_is_entered_by_its_open_passage(tmp_path):
    tower = line((3, 9), (3, 6), (0.1, 6), (0.1, -0.1), (8, -0.1), (8, 6), (5, 6), (5, 9))
    door, size = {"bounds": line((6, 1), (7, 1))}, {"map_size": {"x": 8, "y": 9}}
    result = opened(tmp_path, uvtt(resolution=size, line_of_sight=[tower], portals=[door]))
    assert result.dungeon.entrance.at == (4, 8)


def test_an_object_blocks_the_squares_whose_middles_it_covers(tmp_path):
    statue = line((10.2, 20.2), (11.8, 20.2), (11.8, 20.9), (10.2, 20.9), (10.2, 20.25))
    stool = line((14, 21), (14.3, 21), (14.3, 21.3), (14, 21))
    result = opened(tmp_path, uvtt(objects_line_of_sight=[statue, stool, line((11, 22), (14, 22))]))
    [level] = result.dungeon.levels
    assert [(prop.at, prop.tall) for prop in level.all(Prop)] == [((0, 0), True), ((1, 0), True)]
    assert level.count(Room) == 2
    assert "enclosing nothing: 1 outline" in result.report[0]


def test_an_object_over_the_whole_map_is_left_out(tmp_path):
    roof = line((0, 0), (99, 0), (99, 99), (0, 99), (0, 0))
    result = opened(tmp_path, uvtt(objects_line_of_sight=[roof]))
    assert not result.dungeon.levels[0].count(Prop)
    assert "cover every square" in result.report[0]


@pytest.mark.parametrize(
    "changes",
    [
        {"portals": [{"bounds": [[13, 21], [13, 22]]}]},
        {"portals": [{"position": {"x": 13, "y": 21.5}, "rotation": math.pi / 2}]},
        {"environment": [], "lights": None, "objects_line_of_sight": ""},
    ],
)
def test_other_makers_habits_give_the_same_map(tmp_path, changes):
    assert opened(tmp_path, uvtt(**changes)).dungeon == opened(tmp_path, uvtt()).dungeon


def test_an_object_off_the_picture_is_not_said_to_be_a_pillar(tmp_path):
    statue = line((1, 1), (3, 1), (3, 3), (1, 1))
    report = opened(tmp_path, uvtt(objects_line_of_sight=[statue, []])).report
    assert report[1:] == ("Left out, as lying off the picture: 1 piece of wall and 1 object.",)


def test_a_picture_of_another_shape_is_reported(tmp_path):
    report = opened(tmp_path, uvtt(resolution={"map_size": {"x": 12, "y": 4}})).report
    assert "The picture is not the shape of 12 × 4 squares, and was stretched to fit." in report


def walled(tmp_path, walls, portals=(), size=(30, 20)):
    """Each portal is its two ends, and whether it is closed."""
    portals = [{"bounds": line(a, b), "closed": closed} for a, b, closed in portals]
    resolution = {"map_size": {"x": size[0], "y": size[1]}}
    runs = [line(*wall) for wall in walls]
    page = uvtt(resolution=resolution, line_of_sight=runs, portals=portals, image=None)
    return opened(tmp_path, page).dungeon


HOUSE = [(5, 5), (13, 5), (13, 9), (5, 9), (5, 5)]
PARTITION = [(9, 5), (9, 9)]


def test_an_open_door_is_a_door_and_a_window_to_the_garden_is_a_window(tmp_path):
    portals = [((9, 6), (9, 8), False), ((6, 9), (7, 9), True), ((11, 5), (12, 5), False)]
    [level] = walled(tmp_path, [HOUSE, PARTITION], portals).levels
    doors = {(Edge(9, 6, "west"), Edge(9, 7, "west")), (Edge(6, 9, "north"),)}
    assert {door.edges for door in level.all(Door)} == doors
    assert level.barrier(Edge(11, 5, "north")) is Wall.WINDOW
    assert level.count(Room) == 2


@pytest.mark.parametrize("size", [(15, 11), (30, 20), (90, 70)])
@pytest.mark.parametrize("stray", [[], [[(7, 0), (7, 5)], [(7, 9), (7, 70)]]])
def test_the_rock_around_a_dungeon_with_no_doors_is_no_room(tmp_path, size, stray):
    dungeon = walled(tmp_path, [HOUSE, *stray], size=size)
    [level], inside = dungeon.levels, region_at(dungeon.levels[0], (5, 5))
    assert (len(inside), dungeon.entrance.at in inside) == (32, True)
    assert [room.at in inside for room in level.all(Room)] == [True]


@pytest.mark.parametrize("closed", [True, False])
def test_a_building_is_entered_by_its_outer_door_and_the_outdoors_is_no_room(tmp_path, closed):
    dungeon = walled(tmp_path, [HOUSE], [((13, 7), (13, 8), closed)])
    assert dungeon.entrance.at == (12, 7)
    assert [room.at for _, room in dungeon.all(Room)] == [(5, 5)]


def two_rooms(passage):
    """A passage's north wall and south wall, between rooms at the two ends."""
    north, south = passage
    return [
        [(0, 0), (4, 0), *north, (12, 0), (16, 0), (16, 12), (12, 12), *south, (4, 12), (0, 12)]
    ]


@pytest.mark.parametrize("wide", [0.5, 0.8, 1.0])
@pytest.mark.parametrize(("start", "end"), [(5, 5), (5.5, 5.5), (2, 10), (9.3, 3.1)])
def test_a_narrow_or_slanting_way_stays_open_and_the_rock_beside_it_shut(
    tmp_path, start, end, wide
):
    half = wide / 2 * math.hypot(8, end - start) / 8
    sides = [(4, start - half), (12, end - half)], [(12, end + half), (4, start + half)]
    [level] = walled(tmp_path, two_rooms(sides), size=(16, 12)).levels
    assert walks(level, (1, 1), (14, 10))
    assert not walks(level, (1, 1), (8, 0)) and not walks(level, (1, 1), (8, 11))


@pytest.mark.parametrize("gap", [0, 0.02, 0.2])
def test_a_slanted_door_is_one_door_in_its_wall(tmp_path, gap):
    walls = [[(0, 9), (4 - gap, 5)], [(5, 4 - gap), (9, 0)]]
    [level] = walled(tmp_path, walls, [((4, 5), (5, 4), True)], size=(9, 9)).levels
    assert [door.ends for door in level.all(Door)] == [((4, 5), (5, 4))]
    assert walks(level, (0, 0), (8, 8)) and (8, 8) not in region_at(level, (0, 0))


def house(by, **resolution):
    ring, size = [(x + by, y + by) for x, y in HOUSE], {"map_size": {"x": 16, "y": 11}}
    door = {"bounds": line((6 + by, 5 + by), (7 + by, 5 + by))}
    image = base64.b64encode(picture(size=(160, 110))).decode()
    return uvtt(
        resolution=size | resolution, line_of_sight=[line(*ring)], portals=[door], image=image
    )


@pytest.mark.parametrize(
    "page",
    [
        house(0.5),
        house(0, map_origin={"x": -0.5, "y": -0.5}),
        house(0, map_size={"x": 15, "y": 10}, pixels_per_grid=10),
        house(0.5, map_size={"x": 15, "y": 10}, pixels_per_grid=10),
    ],
    ids=["walls off", "origin off", "picture larger", "both"],
)
def test_a_picture_with_a_half_square_border_lines_up_with_its_grid(tmp_path, page):
    result = opened(tmp_path, page)
    [level] = result.dungeon.levels
    assert set(region_at(level, (5, 5))) == set(Box(5, 5, 13, 9).squares())
    assert [door.ends for door in level.all(Door)] == [((6, 5), (7, 5))]
    assert (level.backdrop.centre, level.backdrop.size) == ((7.5, 5), (16, 11))
    assert (level.floor_count(), level.cuts_in(level.bounds())) == (150, {})
    assert "was lined up" in result.report[0]


def test_one_wall_down_the_middle_of_squares_moves_nothing(tmp_path):
    [level] = walled(tmp_path, [HOUSE, [(8.5, 5), (8.5, 9)]]).levels
    assert level.floor_count() == 600 and level.cut((8, 6))


def test_a_vast_tangle_of_slanted_walls_is_refused(tmp_path):
    with pytest.raises(BadFile, match="slanted and curved walls"):
        walled(tmp_path, [[(0, 0), (899, 900)] * 60], size=(900, 900))
