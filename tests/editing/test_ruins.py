"""Buildings that stand on grass: deleting, pasting and duplicating them, and their grounds."""

import pytest

from designer.editing import arranging, edges
from designer.editing.clip import Clip, Motion
from designer.editing.props import new_prop
from designer.editing.reshaping.moving import move_rooms
from designer.editing.selection import Selection
from designer.editing.slanted import diagonal_route, dig_diagonal
from designer.geometry.cuts import true_floor
from designer.geometry.polygons import oval, regular
from designer.geometry.regions import all_regions, region_at, room_at, rooms_in
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal
from designer.model.grid import Box, Edge, rim
from designer.model.terrain import Terrain, Wall
from designer.model.things import Chest, Door, Entrance, Prop
from tests.editing.halls import drawn, monastery
from tests.editing.joins import problems
from tests.editing.plots import LEVEL, brushed, keyed, meadow, stocked, top

HALL, ANNEX, TOWER = (3, 3), (9, 3), (20, 6)


def deleted(dungeon, square):
    return arranging.delete(dungeon, LEVEL, Selection.region(top(dungeon), square))


def copied(dungeon, square):
    return Clip.of(dungeon, LEVEL, Selection.region(top(dungeon), square))


@pytest.mark.parametrize("square", [HALL, ANNEX, TOWER])
def test_grass_closes_over_a_deleted_ruin(square):
    dungeon = monastery()
    after = top(deleted(dungeon, square))
    site = list(region_at(top(dungeon), square))
    assert set(after.floor()) == set(top(dungeon).floor())
    assert {after.terrain(s) for s in site} == {Terrain.GRASS}
    assert not any(map(after.cut, site))
    assert room_at(after, square).number == 1
    assert sum(prop.kind == "tree" for prop in after.all(Prop)) == 4


def test_the_wall_that_a_deleted_ruin_shared_still_stands():
    after = top(deleted(monastery(), ANNEX))
    assert {after.barrier(Edge(7, y, "west")) for y in range(6)} == {Wall.THIN}
    assert after.barrier(Edge(12, 2, "west")) is None


def test_a_ruin_with_ruins_all_round_it_leaves_a_courtyard():
    sides = Box(0, 0, 9, 3), Box(0, 6, 9, 9), Box(0, 3, 3, 6), Box(6, 3, 9, 6)
    after = top(deleted(drawn(*sides, Box(3, 3, 6, 6), dungeon=meadow(-2, -2, 11, 11)), (4, 4)))
    assert after.terrain((4, 4)) is Terrain.GRASS
    assert set(map(after.barrier, rim(set(Box(3, 3, 6, 6).squares())))) == {Wall.THIN}


def test_deleting_the_meadow_leaves_no_grass():
    assert not top(deleted(monastery(), (-5, -5))).is_floor((-5, -5))


@pytest.mark.parametrize("square", [HALL, TOWER])
def test_a_ruin_that_is_cut_and_pasted_back_is_as_it_was(square):
    dungeon = monastery()
    clip = copied(dungeon, square)
    after, _ = arranging.paste(deleted(dungeon, square), LEVEL, clip, clip.box[:2])
    assert set(region_at(top(after), square)) == set(clip.terrain)
    assert set(top(after).floor()) == set(top(dungeon).floor())
    assert keyed(after) == keyed(dungeon)
    assert {door.id for door in top(after).all(Door)} == {d.id for d in top(dungeon).all(Door)}
    assert problems(after) == problems(dungeon)


def test_a_pasted_ruin_keeps_its_doors_and_its_gap_and_a_tree_makes_way():
    dungeon = monastery()
    clip = copied(dungeon, HALL)
    clip = clip.moved(Motion.flip(clip.box, left_to_right=True))
    after, _ = arranging.paste(dungeon, LEVEL, clip, (-2, 8))
    outer = [top(after).barrier(edge) for edge in rim(set(Box(-2, 8, 5, 14).squares()))]
    assert sum(isinstance(barrier, Door) for barrier in outer) == 2
    assert outer.count(Wall.THIN) == len(outer) - 3
    assert top(after).barrier(Edge(2, 8, "north")) is Wall.OPENING
    trees = [prop for prop in top(after).all(Prop) if prop.kind == "tree"]
    assert [top(after).terrain(tree.at) for tree in trees] == [Terrain.GRASS] * 4
    assert len(keyed(after)) == 5
    assert problems(after) == problems(dungeon)


def test_a_ruin_is_not_pasted_over_another():
    dungeon = monastery()
    with pytest.raises(Refusal, match="overlap room 3"):
        arranging.paste(dungeon, LEVEL, copied(dungeon, HALL), (8, 0))


def test_a_copy_of_a_ruin_stands_on_the_grass():
    dungeon = brushed(monastery(), Terrain.GRASS, 28, -6, 40, 16)
    after, chosen = arranging.duplicate(dungeon, LEVEL, Selection.region(top(dungeon), TOWER))
    assert all(top(dungeon).terrain(square) is Terrain.GRASS for square in chosen.squares)
    assert len(keyed(after)) == 5
    assert problems(after) == problems(dungeon)


def test_grass_behind_a_tree_is_no_problem_unless_something_lies_there():
    trees = new_prop("tree", (1, 0)), new_prop("tree", (0, 2))
    dungeon = stocked(meadow(0, 0, 8, 8), Entrance(id=1, at=(6, 6)), *trees)
    assert not problems(dungeon)
    assert problems(stocked(dungeon, Chest(id=1, at=(0, 0))))


@pytest.mark.parametrize("ground", [Terrain.ROUGH_FLOOR, Terrain.WATER, Terrain.GRASS])
def test_a_diagonal_passage_does_not_pave_what_it_runs_into(ground):
    dungeon = drawn(Box(0, 0, 4, 4), dungeon=brushed(Dungeon(), ground, 8, 8, 16, 16))
    after = top(dig_diagonal(dungeon, LEVEL, diagonal_route((2, 2), (12, 12)), doors=True))
    assert after.is_floor((6, 6))
    assert all(after.terrain(s) is top(dungeon).terrain(s) for s in top(dungeon).floor())


def abbey():
    """A nave with an apse and a wide west door, a cloister beside it, and an eight-sided tower."""
    shapes = Box(10, 6, 24, 13), oval(Box(20, 6, 27, 13)), Box(11, 13, 21, 23)
    dungeon = drawn(*shapes, regular(Box(3, 19, 8, 24), 8), dungeon=meadow(0, 0, 38, 28))
    return edges.add_door(dungeon, LEVEL, edges.DoorSite(Edge(10, 8, "west"), width=3))[0]


def areas(dungeon):
    """Of every stretch of floor that has some paving, by its room's number."""
    level = top(dungeon)
    paved = (r for r in all_regions(level) if not all(level.terrain(s).wild for s in r))
    return sorted(
        ([room.number for room in rooms_in(level, r)], round(true_floor(level, list(r)).area, 1))
        for r in paved
    )


@pytest.mark.parametrize("square", [(15, 18), (5, 21)])
def test_deleting_a_ruin_leaves_no_stumps_and_its_neighbours_whole(square):
    dungeon = abbey()
    gone = [room_at(top(dungeon), square).number]
    assert areas(deleted(dungeon, square)) == [a for a in areas(dungeon) if a[0] != gone]


@pytest.mark.parametrize("step", [(1, 0), (0, -8), (2, -6), (25, -7), (25, -10), (24, -12)])
def test_a_tower_with_half_squares_moves_whole_and_leaves_the_apse_alone(step):
    dungeon = abbey()
    chosen = Selection.region(top(dungeon), (5, 21))
    after, _ = move_rooms(dungeon, LEVEL, chosen, Motion(shift=step))
    assert areas(after) == areas(dungeon)
    assert set(top(after).floor()) == set(top(dungeon).floor())
