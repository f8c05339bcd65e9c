"""Brushes, fills and building on grass."""

import pickle

import pytest

from designer.editing import edges, floor, things
from designer.formats import open_dungeon, save_dungeon
from designer.geometry.polygons import regular
from designer.geometry.regions import room_at
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal
from designer.model.grid import Box, Edge
from designer.model.terrain import EVERY_TERRAIN, Terrain, Wall
from tests.editing.plots import LEVEL, brushed, keyed, meadow, monster, rooms, top, written

PAVING = Terrain.FLOOR.unroofed()


def filled(dungeon, square, terrain):
    return floor.flood_fill(dungeon, LEVEL, square, terrain)


def row(dungeon, y, width):
    return [top(dungeon).terrain((x, y)).noun for x in range(width)]


def test_every_terrain_survives_a_file_and_a_pickle(tmp_path):
    terrain = {(x, 0): each for x, each in enumerate(sorted(EVERY_TERRAIN))}
    dungeon = Dungeon(grid=False)
    dungeon = dungeon.with_level(top(dungeon).changed(terrain=terrain))
    save_dungeon(dungeon, tmp_path / "all.dungeon")
    assert open_dungeon(tmp_path / "all.dungeon") == dungeon
    assert all(pickle.loads(pickle.dumps(each)) is each for each in EVERY_TERRAIN)


@pytest.mark.parametrize("gap", [Terrain.WATER, Terrain.DEEP_WATER, Terrain.LAVA, Terrain.CHASM])
def test_a_bridge_goes_only_over_the_gap_and_remembers_it(gap):
    dungeon = brushed(brushed(rooms((0, 0, 3, 3)), gap, 1, 0, 2, 3), Terrain.BRIDGE, 0, 1, 4, 2)
    assert row(dungeon, 1, 4) == ["floor", "bridge", "floor", "rock"]
    assert top(dungeon).terrain((1, 1)).under is gap
    assert row(brushed(dungeon, gap, 1, 1, 2, 2), 1, 3) == ["floor", gap.noun, "floor"]


def test_a_bridge_over_nothing_is_refused():
    with pytest.raises(Refusal, match="bridge across water, lava or a chasm"):
        brushed(rooms((0, 0, 3, 3)), Terrain.BRIDGE, 0, 1, 3, 2)


def test_a_stream_has_natural_banks_in_rock_and_stays_outdoors_beyond_the_grass():
    indoors = top(brushed(rooms((0, 0, 3, 3)), Terrain.WATER, 1, 1, 6, 2))
    assert [indoors.terrain((x, 1)) for x in (2, 5)] == [Terrain.WATER, Terrain.ROUGH_WATER]
    outdoors = top(brushed(meadow(0, 0, 3, 3), Terrain.WATER, -3, 1, 6, 2))
    assert all(outdoors.terrain((x, 1)).wild for x in range(-3, 6))


def test_a_fill_stops_at_unlike_ground_and_at_the_next_room():
    dungeon = brushed(rooms((0, 0, 4, 3), (4, 0, 6, 3)), Terrain.WATER, 1, 0, 2, 3)
    assert row(filled(dungeon, (3, 1), Terrain.DAIS), 1, 5) == [
        *("floor", "water", "dais", "dais", "floor")
    ]


def test_filling_a_river_passes_under_its_bridge():
    dungeon = brushed(rooms((0, 0, 3, 5)), Terrain.WATER, 1, 0, 2, 5)
    level = top(filled(brushed(dungeon, Terrain.BRIDGE, 0, 2, 3, 3), (1, 0), Terrain.LAVA))
    assert {level.terrain((1, y)).under for y in range(5)} == {Terrain.LAVA}
    assert level.terrain((1, 2)).crossing is Terrain.BRIDGE


def test_a_fill_puts_a_roof_on_an_octagon_and_keeps_its_shape():
    ruin = floor.draw_room(meadow(-2, -2, 9, 9), LEVEL, regular(Box(0, 0, 7, 7), 8))
    level, box = top(filled(ruin, (3, 3), Terrain.FLOOR)), Box(-2, -2, 9, 9)
    assert level.terrain((1, 3)) is Terrain.FLOOR
    assert level.cuts_in(box) == top(ruin).cuts_in(box) != {}


def test_a_fill_digs_out_a_hollow_but_not_the_whole_map():
    ring = floor.erase_floor(meadow(0, 0, 6, 6), LEVEL, Box(1, 1, 5, 5).squares())
    assert top(filled(ring, (2, 2), Terrain.GRASS)).floor_count() == 36
    with pytest.raises(Refusal, match="needs an edge"):
        filled(ring, (9, 9), Terrain.GRASS)


@pytest.mark.parametrize("shape", [Box(0, 0, 6, 6), regular(Box(0, 0, 6, 6), 8)])
def test_a_room_drawn_on_grass_is_a_ruin_and_the_meadow_keeps_its_name(shape):
    dungeon = written(meadow(-1, -1, 12, 12), 1, name="Meadow")
    level = top(floor.draw_room(dungeon, LEVEL, shape))
    assert (level.terrain((3, 3)), level.terrain((8, 3))) == (PAVING, Terrain.GRASS)
    assert level.barrier(Edge(6, 3, "west")) is Wall.THIN
    assert (room_at(level, (8, 3)).name, room_at(level, (3, 3)).name) == ("Meadow", "")


def test_ruins_that_overlap_become_one():
    dungeon = floor.draw_room(meadow(0, 0, 12, 12), LEVEL, Box(2, 2, 6, 6))
    dungeon = floor.draw_room(dungeon, LEVEL, Box(4, 3, 10, 5))
    assert len(keyed(dungeon)) == 2
    assert top(dungeon).barrier(Edge(6, 4, "west")) is None


def test_a_gap_in_a_broken_wall_does_not_merge_the_rooms():
    dungeon, gap = floor.draw_room(meadow(0, 0, 9, 9), LEVEL, Box(2, 2, 6, 6)), Edge(6, 3, "west")
    dungeon = edges.set_walls(dungeon, LEVEL, [gap], None)
    assert (top(dungeon).barrier(gap), len(keyed(dungeon))) == (Wall.OPENING, 2)


def test_grass_laid_up_to_a_house_leaves_its_wall_standing():
    dungeon = brushed(rooms((0, 0, 4, 4)), Terrain.GRASS, 4, 0, 9, 4)
    assert (top(dungeon).barrier(Edge(4, 1, "west")), len(keyed(dungeon))) == (Wall.THIN, 2)


@pytest.mark.parametrize(
    ("terrain", "why"),
    [
        (Terrain.DEEP_WATER, "That would fall into the deep water."),
        (Terrain.LAVA, "That would fall into the lava."),
        (Terrain.LEDGE, "That would hang over the ledge."),
        (Terrain.DAIS, ""),
    ],
)
def test_what_a_large_monster_cannot_stand_on(terrain, why):
    level = top(brushed(rooms((0, 0, 6, 6)), terrain, 3, 0, 6, 6))
    assert things.misfit(level, monster("ogre", (2, 2), (2, 2))) == why
