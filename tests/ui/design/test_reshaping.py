import math

import pytest
from PySide6.QtCore import Qt

from designer.model.grid import Box, Edge
from designer.model.things import Door, Prop, Room, Stairs
from tests.editing.joins import passages
from tests.ui.design.user import SHIFT

CTRL = Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def pair(user):
    """Two rooms and a corridor with doors. The western room is selected."""
    user.draw_room((2, 2), (8, 7))
    user.draw_room((16, 2), (20, 7))
    user.place("Corridor", "With doors", (5, 3), (18, 3))
    user.keys("V")
    user.click(5, 5)
    return user


def pull(user, start, end, **options):
    """Between two points of the grid, where `User.drag` takes squares."""
    user.drag(*((x - 0.5, y - 0.5) for x, y in (start, end)), **options)


def box(user):
    return Box.around(user.desk.selection.squares)


def test_a_room_is_resized_straight_after_it_is_drawn_in_one_undo(user):
    user.draw_room((2, 2), (8, 7))
    drawn = user.desk.dungeon
    pull(user, (9, 8), (12, 10), release=False)
    assert (user.canvas.handler.readout(), user.desk.dungeon) == ("10 × 8", drawn)
    user.keys("Esc")
    pull(user, (9, 8), (12, 10))
    assert box(user) == user.level.bounds() == Box(2, 2, 12, 10)
    user.keys("Ctrl+Z")
    assert user.desk.dungeon is drawn


def test_a_click_on_a_handle_keeps_the_selection(pair):
    pull(pair, (9, 8), (9, 8))
    assert box(pair) == Box(2, 2, 9, 8)


def test_a_side_handle_or_the_size_fields_take_the_corridor_along(pair):
    pull(pair, (9, 5), (12, 5))
    assert passages(pair.level) == {(x, 3) for x in range(12, 16)}
    pair.enter("size", "4")
    assert box(pair) == Box(2, 2, 6, 8)
    assert pair.level.all(Door)[0].edge == Edge(6, 3, "west")
    pair.enter("size", "18")
    assert "overlap room 2" in pair.row("size").why_refused


def test_ctrl_moves_one_corner_and_a_crossed_outline_is_refused_at_the_pointer(pair):
    pull(pair, (2, 8), (4.5, 6), keys=CTRL)
    assert pair.level.cuts_in(Box(2, 2, 9, 8))
    slanted = pair.desk.dungeon
    pull(pair, (4.5, 6), (12, 5), release=False)
    assert pair.canvas.handler.readout() == "Its walls would cross each other."
    pair.keys("Esc")
    pull(pair, (4.5, 6), (12, 5))
    assert pair.desk.dungeon is slanted
    pull(pair, (4.5, 6), (2, 8))
    assert not pair.level.cuts_in(Box(2, 2, 9, 8))


def test_props_stairs_and_doors_have_handles(user):
    user.draw_room((2, 2), (10, 8))
    user.draw_room((11, 2), (15, 8))
    user.place("Prop", "Crate", (4, 4))
    pull(user, (5, 5), (7, 6))
    assert user.only(Prop).box == Box(4, 4, 7, 6)
    user.place("Stairs", "Steps", (8, 7))
    pull(user, (9, 8), (9, 11))
    assert user.only(Stairs).box == Box(8, 7, 9, 11)
    user.place("Door", "Door", (10.5, 4))
    pull(user, (11, 5), (11, 7))
    assert user.only(Door).width == 3
    user.enter("width", "2")
    assert user.only(Door).edges == (Edge(11, 4, "west"), Edge(11, 5, "west"))


def test_a_room_that_is_nudged_away_and_back_is_as_it_was(pair):
    start = pair.desk.dungeon
    pair.keys(*["Down"] * 8)
    assert len(passages(pair.level)) > 7
    pair.keys("Ctrl+R", "Ctrl+Shift+R", *["Up"] * 8)
    assert pair.desk.dungeon == start


def test_shift_leaves_the_corridor_behind(pair):
    corridor = passages(pair.level)
    pair.drag((5, 5), (5, 14), keys=SHIFT)
    assert (box(pair).top, passages(pair.level)) == (11, corridor)


def test_a_drag_that_rests_says_why_it_would_be_refused(pair):
    pair.drag((5, 5), (16, 5), release=False)
    pair.qtbot.waitUntil(lambda: pair.canvas.handler.readout() == "That would overlap room 2.")
    pair.keys("Esc")


def test_a_corridor_is_dragged_or_nudged_sideways(pair):
    pair.click(12, 3)
    pair.drag((12, 3), (13, 5))
    assert passages(pair.level) == {(x, 5) for x in range(9, 16)}
    pair.keys("Up")
    assert [door.at[1] for door in pair.level.all(Door)] == [4, 4]


@pytest.fixture
def mirrored(user):
    """A hall from 4 to 20, with the mirror down its middle."""
    user.draw_room((4, 4), (19, 11))
    user.press("Mirror: left and right")
    assert user.design.mirroring.mirror == (12, None)
    return user


def is_symmetric(level):
    def image(square):
        return 23 - square[0], square[1]

    return all(level.terrain(s) is level.terrain(image(s)) for s in level.floor())


@pytest.mark.parametrize(
    ("tool", "variant", "squares"),
    [
        ("Room", "Rectangular", [(1, 14), (6, 18)]),
        ("Room", "Octagon", [(1, 14), (7, 20)]),
        ("Corridor", "Wide", [(6, 9), (1, 19)]),
        ("Brush", "Water", [(5, 5), (8, 9), (9, 14)]),
        ("Erase", "Anything", [(4, 4), (6, 4)]),
    ],
)
def test_floor_is_drawn_on_both_sides_as_one_undo(mirrored, tool, variant, squares):
    before = mirrored.desk.dungeon
    mirrored.take(tool, variant)
    mirrored.keys("=")
    mirrored.drag(*squares)
    assert mirrored.desk.dungeon != before
    assert is_symmetric(mirrored.level)
    mirrored.keys("Ctrl+Z")
    assert mirrored.desk.dungeon is before


def test_a_polygon_is_clicked_out_on_both_sides(mirrored):
    mirrored.place("Room", "Polygon", (1.5, 14.5), (7.5, 14.5), (4.5, 19.5), (1.5, 14.5))
    assert len(mirrored.level.all(Room)) == 3
    assert is_symmetric(mirrored.level)


def test_half_a_room_up_to_the_axis_makes_one_whole_room(mirrored):
    mirrored.drag((8, 15), (11, 18))
    assert box(mirrored) == Box(8, 15, 16, 19)
    assert [room.number for room in mirrored.level.all(Room)] == [1, 2]


def test_walls_doors_and_turned_props_are_mirrored(mirrored):
    mirrored.take("Wall", "Thin wall")
    pull(mirrored, (7, 4), (7, 12))
    mirrored.place("Door", "Door", (6.5, 8))
    assert [door.edge for door in mirrored.level.all(Door)] == [(7, 8, "west"), (17, 8, "west")]
    mirrored.take("Prop", "Bed")
    mirrored.keys("Ctrl+R")
    mirrored.click(9.2, 7)
    one, other = mirrored.level.all(Prop)
    assert {one.facing, other.facing} == {"east", "west"}
    assert one.box.left + other.box.right == 24


def test_erasing_a_thing_that_has_no_image_takes_no_floor(mirrored):
    mirrored.press("Mirror: off")
    mirrored.place("Prop", "Crate", (6, 6))
    mirrored.keys("Y")
    mirrored.place("Erase", "Anything", (6, 6))
    assert (mirrored.level.count(Prop), mirrored.level.floor_count()) == (0, 128)


def test_the_axis_is_dragged_by_its_grip_and_a_thing_on_it_is_placed_once(mirrored):
    _, y = mirrored.canvas.camera.to_map(0, 22)
    pull(mirrored, (12, y), (10.5, y))
    assert mirrored.design.mirroring.mirror.x == 10.5
    mirrored.place("Prop", "Pillar", (10, 6), (8, 9))
    assert sorted(prop.at for prop in mirrored.level.all(Prop)) == [(8, 9), (10, 6), (12, 9)]


def test_both_ways_gives_four_and_an_image_with_no_floor_is_remarked_on(mirrored):
    remarks = []
    mirrored.desk.remarked.connect(remarks.append)
    mirrored.press("Mirror: both ways")
    mirrored.place("Prop", "Pillar", (6, 5))
    assert {prop.at for prop in mirrored.level.all(Prop)} == {(6, 5), (17, 5), (6, 10), (17, 10)}
    mirrored.press("Mirror: off")
    mirrored.place("Erase", "Anything", (19, 4))
    mirrored.keys("Y")
    mirrored.place("Prop", "Pillar", (4, 4))
    assert mirrored.level.count(Prop) == 5
    assert remarks[-1] == "It has no mirror image. That needs floor to stand on."


def test_a_slanted_door_has_handles_and_a_width(user):
    user.draw_room((2, 2), (9, 9))
    user.take("Wall", "Thin wall")
    pull(user, (2, 2), (10, 10))
    user.take("Door", "Locked door")
    pull(user, (5.5, 5.5), (5.5, 5.5))
    start, end = user.only(Door).ends
    pull(user, end, (end[0] + 2, end[1] + 2))
    assert user.only(Door).ends == (start, (start[0] + 3, start[1] + 3))
    user.enter("width", "2")
    door = user.only(Door)
    assert door.locked
    assert math.dist(*door.ends) == pytest.approx(2 * math.sqrt(2))
    user.enter("width", "12")
    assert user.row("width").why_refused
    assert user.only(Door) == door


def test_a_drag_along_a_slanted_wall_hangs_one_wide_door_or_widens_the_one_there(user):
    user.take("Room", "Diamond")
    user.drag((2, 2), (13, 13))
    user.take("Door", "Locked door")
    pull(user, (4, 6), (6, 4))
    first = user.only(Door)
    assert set(first.ends) == {(4, 6), (6, 4)}
    pull(user, (3, 7), (7, 3))
    assert (user.only(Door).id, set(user.only(Door).ends)) == (first.id, {(3, 7), (7, 3)})
