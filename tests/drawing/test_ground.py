"""How terrain is drawn."""

import pytest
import shapely
from PySide6.QtGui import QImage

from designer.content.themes import theme, themes
from designer.drawing.changes import changed_boxes
from designer.drawing.legend import legend
from designer.drawing.level_scene import level_scene, map_area
from designer.drawing.look import Look
from designer.drawing.png import level_png
from designer.drawing.qt_painter import render
from designer.editing import floor, slanted
from designer.geometry.known import as_known, glimpses, known_level
from designer.geometry.outlines import Outlines
from designer.geometry.patches import LAVA, WET, Patches
from designer.geometry.polygons import oval
from designer.geometry.regions import region_at
from designer.geometry.streams import mouths
from designer.model.grid import Box, Edge
from designer.model.terrain import Terrain, Wall
from designer.model.things import Door
from tests.drawing.pixels import as_array
from tests.editing.plots import LEVEL, brushed, meadow, rooms, top

PIXELS = 20


def drawn(dungeon, area):
    look = Look.of(dungeon)
    scene = level_scene(top(dungeon), area, look, PIXELS)
    return as_array(render([scene], area, PIXELS, look.theme.paper))


def river(way=Terrain.BRIDGE):
    dungeon = brushed(rooms((0, 0, 9, 9)), Terrain.DEEP_WATER, 3, 0, 6, 9)
    return brushed(dungeon, way, 0, 4, 9, 5)


def everything():
    dungeon = brushed(river(), Terrain.LAVA, 7, -5, 9, 3)
    dungeon = brushed(brushed(dungeon, Terrain.LEDGE, 0, 6, 2, 9), Terrain.STEPS, 0, 5, 1, 6)
    dungeon = brushed(brushed(dungeon, Terrain.DAIS, 0, 0, 2, 2), Terrain.GRASS, 9, 4, 26, 16)
    dungeon = brushed(brushed(dungeon, Terrain.PATH, 9, 14, 26, 15), Terrain.WATER, 11, 4, 13, 19)
    dungeon = brushed(dungeon, Terrain.STEPPING_STONES, 9, 14, 26, 15)
    return floor.draw_room(dungeon, LEVEL, oval(Box(15, 0, 24, 11)))


@pytest.mark.parametrize("way", [Terrain.BRIDGE, Terrain.STEPPING_STONES])
def test_a_river_runs_on_under_its_crossing(way):
    level, area = top(river(way)), Box(0, 0, 9, 9)
    assert len(Patches(level, area, Outlines(level, area)).rings(WET)) == 1


@pytest.mark.parametrize("turned", [False, True])
def test_planks_lie_across_the_bridge(qapp, turned):
    dungeon = river()
    if turned:
        level = top(dungeon)
        swapped = {(y, x): level.terrain((x, y)) for x, y in level.floor()}
        dungeon = dungeon.with_level(level.changed(terrain=swapped))
    deck = drawn(dungeon, Box(4, 4, 5, 5))[7:13, 7:13].sum(axis=2)
    along, across = deck.std(axis=1).mean(), deck.std(axis=0).mean()
    assert (across if turned else along) > 20
    assert (along if turned else across) < 2


@pytest.mark.parametrize(
    ("water", "ways"),
    [
        ((3, 0, 6, 9), {(0, -1), (0, 1)}),
        ((4, 4, 15, 5), {(1, 0)}),
        ((0, 0, 3, 3), set()),
        ((0, 0, 9, 4), set()),
        ((0, 2, 5, 5), set()),
        ((4, 2, 5, 7), set()),
    ],
)
def test_a_stream_goes_on_under_the_rock_but_a_pool_does_not(water, ways):
    level = top(brushed(rooms((0, 0, 9, 9)), Terrain.WATER, *water))
    assert {mouth.way for mouth in mouths(level, map_area(level))} == ways


def test_water_shows_beyond_the_wall_that_a_stream_runs_into(qapp):
    red, _, blue = drawn(river(), Box(4, 9, 5, 10))[9, 10]
    assert blue > red + 20


@pytest.mark.parametrize("style", themes())
def test_grass_has_no_wall_or_hatching_round_it(qapp, style):
    picture = drawn(meadow(0, 0, 6, 6).but(theme=style, grid=False), Box(1, 6, 5, 8))
    assert (picture[4:] == list(bytes.fromhex(theme(style).paper[1:]))).all()
    level = top(meadow(0, 0, 6, 6))
    assert Outlines(level, map_area(level)).walls() == []


def test_a_ruin_at_the_edge_of_the_map_has_a_broken_wall_and_no_hatching():
    level = top(floor.draw_room(meadow(0, 0, 6, 6), LEVEL, Box(2, 3, 4, 6)))
    outlines = Outlines(level, map_area(level))
    assert sorted(map(sorted, outlines.broken_walls())) == [[(2, 6), (3, 6)], [(3, 6), (4, 6)]]
    assert outlines.hatching() == []


@pytest.mark.parametrize("style", ["ink", "colour"])
def test_areas_that_are_drawn_apart_join_up(qapp, style):
    dungeon, area = everything().but(theme=style), Box(-2, -7, 28, 23)
    whole = drawn(dungeon, area)
    for x, y in Box(0, 0, 6, 6).squares():
        part = drawn(dungeon, Box.at((area.left + 5 * x, area.top + 5 * y), (5, 5)))
        same = whole[100 * y : 100 * y + 100, 100 * x : 100 * x + 100]
        assert (abs(part - same).max(axis=2) > 48).sum() <= 10, (x, y)


def test_a_dab_far_upstream_redraws_the_mouth_that_it_makes():
    before = brushed(rooms((0, 0, 12, 12)), Terrain.WATER, 4, 0, 7, 5)
    after = brushed(before, Terrain.WATER, 5, 5, 6, 6)
    assert any(box.holds((5, -2)) for box in changed_boxes(top(before), top(after)))


@pytest.mark.parametrize("style", themes())
def test_each_cover_looks_different_even_in_print(qapp, style):
    pictures, covers = set(), {terrain.cover for terrain in Terrain}
    for cover in covers:
        dungeon = rooms((0, 0, 5, 5)).but(theme=style)
        level = top(dungeon).changed(terrain=dict.fromkeys(Box(1, 1, 4, 4).squares(), cover))
        look, area = Look.of(dungeon, printed=True), Box(0, 0, 5, 5)
        image = render([level_scene(level, area, look, PIXELS)], area, PIXELS, look.theme.paper)
        pictures.add(as_array(image).tobytes())
    assert len(pictures) == len(covers)


def test_the_legend_names_the_terrain_in_use():
    def names(dungeon):
        return set(legend(top(dungeon), Look.of(dungeon)))

    assert names(river()) == {"Deep water", "Bridge"}
    assert names(everything()) - names(river()) == {
        *("Water", "Lava", "Dais", "Ledge", "Steps", "Stepping stones", "Grass", "Path"),
        *("Roofless floor", "Broken wall"),
    }


def test_the_colour_style_prints_in_colour_on_white_paper():
    assert theme("colour").for_print() == theme("colour").but(
        paper="#FFFFFF", shadow=None, hatch_width=0.022
    )


def test_a_hidden_grid_is_left_out_of_pictures_and_the_players_copy(qapp):
    def floor_is_bare(dungeon):
        return as_array(QImage.fromData(level_png(dungeon, 1, 20)))[80:140, 80:140].min() == 255

    room = rooms((0, 0, 6, 6))
    assert not floor_is_bare(room)
    assert floor_is_bare(room.but(grid=False))
    assert floor_is_bare(as_known(room.but(grid=False)))


def test_a_building_that_is_seen_only_from_outside_has_walls():
    whole, wall = (
        top(floor.draw_room(meadow(0, 0, 9, 9), LEVEL, Box(3, 3, 6, 6))),
        Edge(3, 4, "west"),
    )
    seen = {square for square in whole.floor() if whole.terrain(square).wild}
    assert known_level(whole, seen).barrier(wall) is Wall.THIN
    in_play = known_level(whole, seen, glimpsed=glimpses(whole, seen, set()))
    assert in_play.barrier(wall) is Wall.THIN
    assert in_play.is_open_sky(*wall.squares)


def test_a_secret_door_in_a_hillside_leaves_no_mark_on_the_grass():
    plain = top(meadow(0, 0, 4, 4))
    door = Door(id=9, at=(4, 1), side="west", secret=True)
    whole, seen = plain.changed(terrain={(4, 1): Terrain.FLOOR}, put=[door]), set(plain.floor())
    assert known_level(whole, seen, glimpsed=glimpses(whole, seen, set())) == known_level(
        plain, seen
    )


@pytest.mark.parametrize(("terrain", "kinds"), [(Terrain.LAVA, LAVA), (Terrain.WATER, WET)])
def test_a_pool_reaches_a_slanted_wall_and_does_not_spill_over_it(terrain, kinds):
    area = Box(0, 0, 10, 8)
    dungeon = slanted.set_lines(rooms(area), LEVEL, [((0, 2), (10, 6))], Wall.THIN)
    level = top(floor.paint(dungeon, LEVEL, list(region_at(top(dungeon), (0, 7))), terrain))
    (ring,) = Patches(level, area, Outlines(level, area)).rings(kinds)
    pool = shapely.Polygon(ring).intersection(shapely.box(*area))
    below = shapely.Polygon([(0, 2), (10, 6), (10, 8), (0, 8)])
    assert pool.symmetric_difference(below).area < 0.2
