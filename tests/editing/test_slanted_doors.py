"""Slanted doors made wider and narrower."""

import math

import pytest

from designer.editing import slanted
from designer.editing.reshaping.slanted_doors import (
    drag_door,
    line_for,
    set_line,
    set_width,
    width_of,
)
from designer.geometry.polygons import oval, regular
from designer.geometry.regions import all_regions, region_at
from designer.geometry.slants import doorway_near
from designer.model.errors import Refusal
from designer.model.grid import Box
from designer.model.terrain import Wall
from designer.model.things import Door, Room
from tests.editing.halls import drawn
from tests.editing.joins import connections, contents
from tests.editing.plots import LEVEL, top


def parted(*line):
    return slanted.set_lines(drawn(Box(0, 0, 12, 12)), LEVEL, [line], Wall.THIN)


def corridor():
    dungeon = drawn(regular(Box(0, 0, 14, 14), 4), Box(18, 18, 23, 23))
    return slanted.dig_diagonal(dungeon, LEVEL, slanted.diagonal_route((8, 8), (19, 19)))


PLACES = {
    "a wall at 45°": (lambda: parted((0, 0), (12, 12)), (5.5, 5.5)),
    "a shallow wall": (lambda: parted((0, 3), (12, 8)), (6, 5.5)),
    "an outer wall": (lambda: drawn(regular(Box(0, 0, 14, 14), 4)), (3.5, 3.5)),
    "a steep wall": (lambda: drawn(regular(Box(0, 0, 9, 14), 4)), (2.25, 3.5)),
    "a tower": (lambda: drawn(oval(Box(0, 0, 14, 14))), (2.05, 2.05)),
    "the mouth of a passage": (corridor, (10.5, 10.5)),
}


def with_door(dungeon, at):
    doorway = doorway_near(top(dungeon), at, 0.5)
    return slanted.hang_door(dungeon, LEVEL, doorway, locked=True, key="Brass", one_way=True)


@pytest.mark.parametrize("moved", [0, 1])
@pytest.mark.parametrize("place", PLACES)
def test_a_door_is_widened_and_narrowed_and_is_still_the_only_way(place, moved):
    make, at = PLACES[place]
    first, door = with_door(make(), at)
    dungeon, heading = first, complex(*door.heading)
    for width in (2, 1):
        dungeon = set_line(dungeon, LEVEL, door, line := line_for(door, width, moved))
        (door,) = top(dungeon).all(Door)
        assert width_of(door) == width
        assert math.dist(*door.ends) == pytest.approx(math.dist(*line), abs=0.3)
        assert (complex(*door.heading) / heading).real > 0
        assert contents(top(dungeon)) == contents(top(first))
        assert connections(top(dungeon)) == connections(top(first))
        assert len(all_regions(top(dungeon))) == len(all_regions(top(first)))


def test_a_door_stops_at_another_door_and_at_the_end_of_its_wall():
    dungeon, door = with_door(parted((0, 0), (12, 12)), (5.5, 5.5))
    dungeon, _ = with_door(dungeon, (8.5, 8.5))
    with pytest.raises(Refusal, match="a door there already"):
        set_line(dungeon, LEVEL, door, line_for(door, 5, 1))
    with pytest.raises(Refusal, match="floor beside it"):
        set_line(dungeon, LEVEL, door, line_for(door, 9, 0))


def test_a_door_in_a_small_tower_widens_both_ways():
    dungeon, door = with_door(drawn(oval(Box(0, 0, 9, 9))), (1.3, 1.3))
    (wide,) = top(set_width(dungeon, LEVEL, door, 2)).all(Door)
    assert width_of(wide) == 2
    assert math.dist(wide.middle, door.middle) < 0.4


def test_a_wide_door_digs_through_to_the_room_behind():
    dungeon = drawn(regular(Box(0, 0, 14, 14), 4), regular(Box(9, 9, 23, 23), 4))
    dungeon, door = drag_door(dungeon, LEVEL, ((9, 12), (12, 9)))
    level = top(dungeon)
    assert {room.id for room in level.all(Room)} == {
        room for group in connections(level) if door.id in group for room in group - {door.id}
    }
    assert region_at(level, (8, 8)) != region_at(level, (14, 14))
