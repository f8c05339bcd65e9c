import pytest

from designer.editing import corridors, edges, floor
from designer.editing.numbers import renumber_rooms
from designer.geometry.polygons import oval
from designer.geometry.regions import region_at, room_at
from designer.model.goals import Goal
from designer.model.grid import Box, Edge
from designer.model.terrain import Terrain, Wall
from designer.model.things import Chest, Door, Entrance, Monster
from tests.editing.plots import LEVEL, keyed, monster, rooms, stocked, top, written


def sizes(dungeon):
    return {room.number: len(region_at(top(dungeon), room.at)) for room in keyed(dungeon)}


def corridor(dungeon, start, end, **kind):
    return corridors.join(dungeon, LEVEL, corridors.route(top(dungeon), start, end), **kind)


def test_rooms_number_themselves_and_fill_gaps():
    dungeon = rooms((0, 0, 2, 2), (3, 0, 5, 2), (6, 0, 8, 2))
    dungeon = floor.erase_floor(dungeon, LEVEL, Box(3, 0, 5, 2).squares())
    assert sizes(dungeon) == {1: 4, 3: 4}
    assert sizes(floor.draw_room(dungeon, LEVEL, Box(0, 5, 3, 8))) == {1: 4, 2: 9, 3: 4}


def test_a_room_that_overlaps_another_enlarges_it():
    assert sizes(rooms((0, 0, 4, 4), (3, 2, 7, 4))) == {1: 22}


def test_a_room_that_only_touches_another_is_walled_from_it():
    dungeon = rooms((0, 0, 3, 3), (3, 0, 6, 3))
    assert sizes(dungeon) == {1: 9, 2: 9}
    assert top(dungeon).barrier(Edge(3, 1, "west")) is Wall.THIN


def test_merging_keeps_both_texts_and_the_goal():
    dungeon = rooms((0, 0, 3, 3), (5, 0, 8, 3))
    dungeon = written(dungeon, 1, name="Hall", notes="Cold.", read_aloud="Echoes.")
    dungeon = written(dungeon, 2, name="Pantry", notes="Mice.")
    dungeon = dungeon.but(goals=[Goal(kind="reach", target=keyed(dungeon)[1].id)])
    dungeon = floor.draw_room(dungeon, LEVEL, Box(2, 0, 6, 3))
    (room,) = keyed(dungeon)
    assert (room.name, room.notes, room.read_aloud) == (
        "Hall and Pantry",
        "Cold.\n\nMice.",
        "Echoes.",
    )
    assert dungeon.goals[0].target == room.id


def test_a_wall_splits_a_room_and_the_note_stays_with_its_number():
    dungeon = written(rooms((0, 0, 6, 3)), 1, notes="Damp.")
    dungeon = edges.set_walls(dungeon, LEVEL, edges.edges_along((2, 0), (2, 3)), Wall.THIN)
    assert sizes(dungeon) == {1: 6, 2: 12}
    assert [room.notes for room in keyed(dungeon)] == ["Damp.", ""]


def test_an_erased_pin_moves_to_the_nearest_square():
    dungeon = floor.erase_floor(written(rooms((0, 0, 4, 4)), 1, notes="Damp."), LEVEL, [(0, 0)])
    assert [(room.at, room.notes) for room in keyed(dungeon)] == [((1, 0), "Damp.")]


def test_a_number_steps_out_from_under_a_chest():
    assert keyed(stocked(rooms((0, 0, 4, 4)), Chest(id=1, at=(0, 0))))[0].at == (1, 0)


@pytest.mark.parametrize("roomy", [False, True])
def test_no_brush_stroke_merges_two_rooms(roomy):
    stroke = corridors.line((2, 1), (8, 1))
    dungeon = floor.paint(
        rooms((0, 0, 3, 3), (8, 0, 11, 3)), LEVEL, stroke, Terrain.FLOOR, roomy=roomy
    )
    assert sizes(dungeon) == {1: 14 if roomy else 9, 2: 9}


def test_a_dab_against_a_wall_is_part_of_the_room():
    assert sizes(floor.paint(rooms((0, 0, 3, 3)), LEVEL, [(3, 1)], Terrain.FLOOR)) == {1: 10}


def test_water_in_a_cave_keeps_its_rough_walls():
    cave = floor.paint(
        rooms(), LEVEL, list(Box(0, 0, 3, 3).squares()), Terrain.ROUGH_FLOOR, roomy=True
    )
    assert sizes(cave) == {1: 9}
    assert (
        top(floor.paint(cave, LEVEL, [(0, 1)], Terrain.WATER)).terrain((0, 1))
        is Terrain.ROUGH_WATER
    )


def test_a_round_room_has_the_squares_inside_its_circle_and_goes_with_them():
    dungeon = floor.draw_room(rooms(), LEVEL, oval(Box(0, 0, 5, 5)))
    assert sizes(dungeon) == {1: 21}
    assert len(top(dungeon).cuts_in(Box(0, 0, 5, 5))) == 12
    assert top(floor.erase_floor(dungeon, LEVEL, Box(0, 0, 5, 5).squares())) == top(rooms())


def test_erasing_floor_takes_what_stood_on_it():
    dungeon = stocked(rooms((0, 0, 5, 5)), monster("ogre", (2, 2), (2, 2)))
    assert list(floor.erase_floor(dungeon, LEVEL, [(3, 3)]).all(Monster)) == []


def test_a_corridor_runs_straight_and_has_a_door_at_each_room():
    dungeon = corridor(rooms((0, 0, 4, 4), (8, 1, 12, 5)), (1, 2), (10, 3), doors=True)
    assert top(dungeon).floor_count() == 36
    assert [door.edge for _, door in dungeon.all(Door)] == [Edge(4, 2, "west"), Edge(8, 2, "west")]
    assert sizes(dungeon) == {1: 16, 2: 16}
    assert room_at(top(dungeon), (5, 2)) is None


def test_a_corridor_through_one_square_of_rock_has_one_door():
    dungeon = corridor(rooms((0, 0, 3, 3), (4, 0, 7, 3)), (1, 1), (5, 1), doors=True)
    assert [door.recess for _, door in dungeon.all(Door)] == [(3, 1)]


def test_a_corridor_does_not_scrape_along_a_third_room():
    dungeon = rooms((0, 0, 3, 3), (12, 8, 15, 11), (5, 2, 9, 5))
    route = corridors.route(top(dungeon), (1, 1), (13, 9))
    assert not any(Box(5, 2, 9, 5).grown(1).holds(square) for square in route)


def test_renumbering_follows_the_walk_or_the_page_and_notes_follow_their_rooms():
    dungeon = rooms((0, 0, 3, 3), (6, 0, 9, 3), (0, 6, 3, 9))
    for number, name in enumerate(("NW", "NE", "SW"), 1):
        dungeon = written(dungeon, number, name=name)
    dungeon = corridor(corridor(dungeon, (1, 7), (1, 1)), (1, 1), (7, 1))
    walked = renumber_rooms(stocked(dungeon, Entrance(id=1, at=(1, 7))), "entrance")
    assert [room.name for room in keyed(walked)] == ["SW", "NW", "NE"]
    assert [room.name for room in keyed(renumber_rooms(walked, "reading"))] == ["NW", "NE", "SW"]


def test_giving_a_room_a_taken_number_swaps_them():
    dungeon = written(written(rooms((0, 0, 2, 2), (3, 0, 5, 2)), 1, name="First"), 1, number=2)
    assert [(room.number, room.name) for room in keyed(dungeon)] == [(1, ""), (2, "First")]


def test_a_number_cut_off_in_a_sliver_stays_with_the_room():
    dungeon = written(rooms((0, 0, 6, 3)), 1, notes="Damp.")
    dungeon = edges.set_walls(dungeon, LEVEL, edges.edges_along((1, 0), (1, 3)), Wall.THIN)
    assert (sizes(dungeon), keyed(dungeon)[0].notes) == ({1: 15}, "Damp.")


def test_a_room_enlarged_over_its_doorway_loses_that_door():
    dungeon = corridor(rooms((0, 0, 4, 4), (9, 0, 12, 4)), (1, 2), (10, 2), doors=True)
    dungeon = floor.draw_room(dungeon, LEVEL, Box(2, 0, 6, 4))
    assert [door.edge for _, door in dungeon.all(Door)] == [Edge(9, 2, "west")]
    assert sizes(dungeon) == {1: 24, 2: 12}
