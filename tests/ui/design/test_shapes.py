"""Polygons, slanted walls and diagonal corridors, drawn in the window."""

import math

import pytest
from PySide6.QtCore import Qt

from designer.formats import open_dungeon, save_dungeon
from designer.geometry.cuts import true_outline
from designer.geometry.region_graph import RegionGraph
from designer.geometry.regions import region_at, room_at
from designer.model.things import Door, Room

SHIFT = Qt.KeyboardModifier.ShiftModifier


def at(x, y):
    """For the user's clicks, which count from the middle of a square."""
    return x - 0.5, y - 0.5


def corners(level, square):
    [ring] = true_outline(level, list(region_at(level, square)))
    return set(ring)


def joined(user, a, b):
    graph, level = RegionGraph(user.desk.dungeon, set()), user.level.id
    return set(graph.areas(level, [b])) <= graph.reached(graph.areas(level, [a]))


@pytest.fixture
def octagon(user):
    user.take("Room", "Octagon")
    user.drag((2, 2), (8, 8))
    return user


def test_an_octagon_takes_one_drag_and_survives_saving(octagon, tmp_path):
    assert corners(octagon.level, (5, 5)) == {
        *((x, y) for x in (4, 7) for y in (2, 9)),
        *((x, y) for x in (2, 9) for y in (4, 7)),
    }
    save_dungeon(octagon.desk.dungeon, tmp_path / "a.dungeon")
    assert open_dungeon(tmp_path / "a.dungeon") == octagon.desk.dungeon


def test_a_polygon_is_clicked_and_a_crossing_is_refused_at_the_pointer(user):
    user.take("Room", "Polygon")
    for corner in ((2, 2), (9.5, 3), (8, 8)):
        user.click(*at(*corner))
    user.click(*at(6, 0.5))
    assert user.canvas.handler.readout() == "Its walls would cross each other."
    user.click(*at(1, 9))
    user.keys("Backspace")
    user.click(*at(3, 6.5))
    assert not user.level.chunks
    user.click(*at(2, 2))
    assert corners(user.level, (5, 5)) == {(2, 2), (9.5, 3), (8, 8), (3, 6.5)}
    assert user.only(Room).number == 1
    user.keys("Ctrl+Z")
    assert not user.level.chunks


def test_one_corner_is_cut_or_all(user):
    user.draw_room((2, 2), (9, 7))
    user.take("Room", "Cut corner")
    user.drag(at(10, 8), at(7, 6))
    assert corners(user.level, (5, 5)) == {(2, 2), (10, 2), (10, 5), (7, 8), (2, 8)}
    user.drag(at(2, 2), at(3, 3), keys=SHIFT)
    assert len(corners(user.level, (5, 5))) == 8
    assert room_at(user.level, (5, 5))


def test_a_corner_with_something_in_it_is_not_cut(user):
    user.draw_room((2, 2), (9, 7))
    user.place("Chest", None, (9, 7))
    before = user.level
    user.take("Room", "Cut corner")
    user.drag(at(10, 8), at(7, 6))
    assert user.level is before


def test_a_diagonal_corridor_has_doors_in_the_slanted_walls(octagon):
    octagon.drag((11, 11), (17, 17))
    shapes = [corners(octagon.level, square) for square in ((5, 5), (14, 14))]
    octagon.take("Corridor", "Diagonal")
    octagon.drag((5, 5), (14, 14))
    assert [door.ends for door in octagon.level.all(Door)] == [
        ((7.5, 8.5), (8.5, 7.5)),
        ((11.5, 12.5), (12.5, 11.5)),
    ]
    assert shapes == [corners(octagon.level, square) for square in ((5, 5), (14, 14))]
    assert joined(octagon, (5, 5), (14, 14))


def test_a_straight_corridor_gets_through_a_slanted_wall(octagon):
    octagon.draw_room((13, 2), (16, 6))
    octagon.take("Corridor", "With doors")
    octagon.drag((6, 3), (14, 3))
    assert [door.ends for door in octagon.level.all(Door)] == [((8, 3), (9, 4)), ((13, 3), (13, 4))]
    assert joined(octagon, (5, 5), (14, 3))


def test_a_slanted_wall_parts_a_room_and_takes_a_door(user):
    user.draw_room((2, 2), (9, 7))
    user.take("Wall", "Thin wall")
    user.drag(at(3, 2), at(7.5, 8))
    assert user.level.count(Room) == 2
    assert not joined(user, (2, 7), (9, 2))
    user.take("Door", "Door")
    user.click(*at(5.25, 5))
    (x0, y0), (x1, y1) = user.only(Door).ends
    assert (x1 - x0) / (y1 - y0) == pytest.approx(0.75, abs=0.01)
    assert joined(user, (2, 7), (9, 2))
    user.keys("Del")
    assert not joined(user, (2, 7), (9, 2))
    user.take("Wall", "No wall")
    user.drag(at(3, 2), at(7.5, 8))
    assert not list(user.level.walls())
    assert not user.level.cuts_in(user.level.bounds())


def test_the_eraser_opens_a_slanted_wall(user):
    user.draw_room((2, 2), (7, 7))
    user.take("Wall", "Thin wall")
    user.drag(at(2, 2), at(8, 8))
    user.take("Erase", "Anything")
    user.click(*at(5.5, 5.5))
    assert joined(user, (2, 7), (7, 2))
    assert user.level.floor_count() == 36


def test_a_door_goes_through_a_curved_wall_to_the_room_behind(user):
    user.take("Room", "Round")
    user.drag((2, 2), (8, 8))
    user.drag((8, 8), (14, 14))
    user.take("Door", "Secret door")
    user.click(*at(8, 8))
    door = user.only(Door)
    assert all(math.dist(end, (5.5, 5.5)) == pytest.approx(3.5, abs=0.01) for end in door.ends)
    assert not joined(user, (5, 5), (11, 11))
    user.take("Door", "Door")
    user.click(*at(*door.middle))
    assert (user.only(Door).id, joined(user, (5, 5), (11, 11))) == (door.id, True)


def test_a_door_spans_a_diagonal_corridor(user):
    user.take("Corridor", "Open diagonal")
    user.drag((2, 2), (10, 10))
    user.take("Door", "Door")
    user.click(6, 6)
    assert user.only(Door).ends == ((6, 7), (7, 6))
    assert (10, 10) not in region_at(user.level, (2, 2))
