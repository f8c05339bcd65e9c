import pytest

from designer.editing import edges, floor, links, slanted, things
from designer.editing.props import new_prop
from designer.editing.reshaping.rooms import resize_room
from designer.editing.reshaping.shapes import Shape
from designer.editing.reshaping.things import resize_thing
from designer.editing.selection import Selection
from designer.geometry.cuts import true_outline
from designer.geometry.polygons import oval, polygon, regular
from designer.geometry.seams import seams
from designer.model.errors import Refusal
from designer.model.grid import Box, Edge
from designer.model.terrain import Terrain, Wall
from designer.model.things import Chest, Door, Entrance, Monster, Prop, Stairs
from tests.editing.halls import drawn, gaol, joined, temple
from tests.editing.joins import connections, contents, passages, problems
from tests.editing.plots import LEVEL, keyed, monster, stocked, top, written


def shape(dungeon, number=1):
    level = top(dungeon)
    return Shape(level, Selection.of(level, keyed(dungeon)[number - 1]).squares)


def made(dungeon, plan, **options):
    after, _ = resize_room(dungeon, LEVEL, plan, **options)
    assert contents(top(after)) == contents(top(dungeon))
    return after


def resized(dungeon, *box, **options):
    return made(dungeon, shape(dungeon).fitted(Box(*box), **options))


def corners(dungeon):
    return set(true_outline(top(dungeon), shape(dungeon).squares)[0])


@pytest.fixture
def den():
    """Eight by five, with a pool, a thin wall with a door in it, a window and some contents."""
    dungeon = written(drawn(Box(0, 0, 8, 5)), 1, name="Den", notes="Smelly.")
    dungeon = floor.paint(dungeon, LEVEL, [(1, 3), (1, 4)], Terrain.WATER)
    dungeon = edges.set_walls(dungeon, LEVEL, [Edge(3, y, "west") for y in range(3)], Wall.THIN)
    dungeon, _ = edges.add_door(dungeon, LEVEL, edges.DoorSite(Edge(3, 1, "west")), locked=True)
    dungeon = edges.set_walls(dungeon, LEVEL, [Edge(8, 3, "west")], Wall.WINDOW)
    return stocked(dungeon, Chest(id=1, at=(7, 1)), monster("goblin", (5, 2)))


def test_a_wall_takes_along_what_stands_against_it_and_leaves_the_rest(den):
    level = top(resized(den, 0, 0, 12, 5))
    assert set(level.floor()) == set(Box(0, 0, 12, 5).squares())
    assert (level.all(Chest)[0].at, level.all(Monster)[0].at) == ((11, 1), (5, 2))
    assert level.barrier(Edge(12, 3, "west")) is Wall.WINDOW
    assert level.all(Door)[0].edge == Edge(3, 1, "west")
    assert [s for s in sorted(level.floor()) if level.terrain(s) is Terrain.WATER] == [
        (1, 3),
        (1, 4),
    ]


def test_a_smaller_room_still_holds_everything(den):
    level = top(resized(den, 0, 0, 5, 5))
    assert level.all(Chest)[0].at == (4, 1)
    assert Terrain.WATER in map(level.terrain, level.floor())
    assert sorted(wall for _, wall in level.walls()) == [Wall.THIN, Wall.THIN, Wall.WINDOW]


def test_a_room_too_small_for_its_contents_or_over_another_is_refused():
    dungeon = stocked(drawn(Box(0, 0, 6, 6), Box(8, 0, 12, 4)), monster("goblin", (1, 1), (3, 3)))
    for box, reason in (
        ((0, 0, 2, 6), "no space for the monster"),
        ((0, 0, 9, 6), "overlap room 2"),
        ((0, 0, 1, 6), "at least 2 squares"),
        ((0, 0, 6, 300), "at most 200 squares"),
    ):
        with pytest.raises(Refusal, match=reason):
            resized(dungeon, *box)


def test_an_l_gets_a_longer_arm_and_is_not_squeezed_out_of_shape():
    dungeon = drawn(Box(0, 0, 8, 3), Box(0, 0, 3, 8))
    longer = {(0, 0), (11, 0), (11, 3), (3, 3), (3, 8), (0, 8)}
    assert corners(resized(dungeon, 0, 0, 11, 8)) == longer
    assert len(corners(resized(dungeon, 0, 0, 3, 8))) == 6


def test_a_circle_becomes_the_circle_that_would_be_drawn_with_its_fountain_in_the_middle():
    dungeon = stocked(drawn(oval(Box(0, 0, 6, 6))), new_prop("fountain", (2, 2)))
    after = top(resized(dungeon, 0, 0, 10, 10))
    assert set(after.floor()) == set(top(drawn(oval(Box(0, 0, 10, 10)))).floor())
    assert after.all(Prop)[0].at == (4, 4)


def test_an_octagon_keeps_its_corners_when_a_side_is_pulled_and_grows_them_when_scaled():
    dungeon = drawn(regular(Box(0, 0, 10, 10), 8))
    assert {(3, 0), (11, 0), (14, 3)} < corners(resized(dungeon, 0, 0, 14, 10))
    assert {(6, 0), (14, 0), (20, 6)} < corners(resized(dungeon, 0, 0, 20, 20, evenly=True))


def test_a_cave_stays_a_rough_blob():
    blob = [s for s in Box(0, 0, 7, 7).squares() if (s[0] - 3) ** 2 + (s[1] - 3) ** 2 < 12]
    level = top(resized(floor.draw_room(drawn(), LEVEL, blob, rough=True), 0, 0, 12, 9))
    assert level.bounds() == Box(0, 0, 12, 9)
    assert not level.is_floor((0, 0))
    assert {level.terrain(square) for square in level.floor()} == {Terrain.ROUGH_FLOOR}


def test_a_corner_is_moved_added_or_removed_and_what_it_cuts_off_comes_inside():
    dungeon = stocked(drawn(Box(0, 0, 8, 6)), Chest(id=1, at=(7, 5)))
    for outline in (
        [(0, 0), (8, 0), (5.5, 4), (0, 6)],
        [(0, 0), (4, -3), (8, 0), (8, 6), (0, 6)],
        [(0, 0), (8, 0), (8, 0), (0, 6)],
    ):
        assert corners(made(dungeon, shape(dungeon).redrawn(outline))) == set(outline)


def test_a_crossed_or_flat_outline_is_refused():
    room = shape(drawn(Box(0, 0, 8, 6)))
    with pytest.raises(Refusal, match="cross each other"):
        room.redrawn([(0, 0), (8, 0), (-2, 3), (0, 6)])
    with pytest.raises(Refusal, match="one line"):
        room.redrawn([(0, 0), (8, 0), (4, 0)])


def test_a_slanted_wall_inside_a_room_is_kept():
    dungeon = drawn(polygon([(0, 0), (10, 0), (10, 8), (0, 8)]))
    dungeon = slanted.set_lines(dungeon, LEVEL, [((0, 0), (4, 4))], Wall.THIN)
    level = top(resized(dungeon, 0, 0, 13, 8))
    walls = [seam for seam in seams(level, level.bounds()) if seam.barrier is Wall.THIN]
    assert sum(seam.length for seam in walls) == pytest.approx(32**0.5, abs=0.1)


def test_only_the_corridor_of_the_wall_that_moves_is_touched():
    dungeon = drawn(Box(0, 0, 6, 6), Box(12, 0, 16, 6), Box(0, 12, 6, 16))
    dungeon = joined(joined(dungeon, (3, 2), (13, 2), doors=True), (2, 3), (2, 13), doors=True)
    after = top(resized(dungeon, 0, 0, 9, 6))
    assert passages(after) == passages(top(dungeon)) - {(6, 2), (7, 2), (8, 2)}
    assert connections(after) == connections(top(dungeon))
    left = top(made(dungeon, shape(dungeon).fitted(Box(0, 0, 4, 6)), joined=False))
    assert passages(left) == passages(top(dungeon))


def test_an_octagon_with_four_kinds_of_corridor_keeps_them_all():
    dungeon = temple()
    after = resized(dungeon, -1, -1, 12, 12, evenly=True)
    assert connections(top(after)) == connections(top(dungeon))


def test_longer_stairs_dig_their_floor_and_are_still_led_to():
    dungeon, down = things.add(
        drawn(Box(0, 0, 5, 5)), LEVEL, Stairs(id=1, at=(2, 0), facing="north")
    )
    dungeon = links.add_far_end(dungeon, LEVEL, down)
    after = resize_thing(dungeon, LEVEL, top(dungeon).thing(down.id), Box(2, -3, 3, 0))
    assert top(after).is_floor((2, -3))
    assert after.levels[1].all(Stairs)[0].leads_to.at == (2, -3)


@pytest.mark.parametrize("right", [7, 6, 5, 4])
def test_a_door_is_never_left_opening_on_to_deep_water(right):
    dungeon = joined(drawn(Box(0, 0, 10, 7), Box(16, 0, 20, 7)), (8, 1), (17, 1), doors=True)
    dungeon = floor.paint(dungeon, LEVEL, list(Box(4, 0, 6, 7).squares()), Terrain.DEEP_WATER)
    dungeon = floor.paint(dungeon, LEVEL, [(4, 5), (5, 5)], Terrain.BRIDGE)
    dungeon = stocked(dungeon, Entrance(id=1, at=(0, 0)))
    after = resized(dungeon, 0, 0, right, 7)
    assert not problems(after)
    assert top(after).terrain((right - 1, 1)) is Terrain.FLOOR


@pytest.mark.parametrize("box", [(0, 0, 14, 11), (-2, 0, 10, 8), (2, 2, 10, 8)])
def test_a_room_is_resized_with_its_cells(box):
    dungeon = gaol()
    after, chosen = resize_room(dungeon, LEVEL, shape(dungeon).fitted(Box(*box)))
    assert contents(top(after)) == contents(top(dungeon))
    assert connections(top(after)) == connections(top(dungeon))
    assert shape(after).is_box
    assert shape(after).box == Box(*box)
    assert chosen == Selection.of(top(after), keyed(after)[0])
