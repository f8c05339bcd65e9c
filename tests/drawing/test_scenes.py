import numpy as np
import pytest

from designer.content.props import prop_kinds
from designer.content.themes import themes
from designer.drawing.icons import icon_names, icon_path
from designer.drawing.legend import legend
from designer.drawing.level_scene import level_scene, map_area
from designer.drawing.look import Look
from designer.drawing.png import level_png
from designer.drawing.qt_painter import render
from designer.editing.props import new_prop
from designer.formats import open_dungeon
from designer.formats.importers.sketch.reader import read_sketch
from designer.model.errors import Refusal
from designer.model.grid import Box
from designer.rulesets import rulebooks
from designer.ui.files import samples
from tests.drawing.pixels import as_array
from tests.editing.plots import rooms, stocked, top


def drawn(dungeon, area, pixels=20):
    look = Look.of(dungeon)
    scene = level_scene(top(dungeon), area, look, pixels)
    return as_array(render([scene], area, pixels, look.theme.paper))


def test_areas_drawn_apart_join_into_the_whole(qapp):
    dungeon = open_dungeon(samples()[0])
    area = map_area(top(dungeon))
    whole = drawn(dungeon, area)
    for x in range(area.left, area.right - 5, 5):
        for y in range(area.top, area.bottom - 7, 7):
            left, upper = (x - area.left) * 20, (y - area.top) * 20
            part = drawn(dungeon, Box.at((x, y), (5, 7)))
            # Qt rounds a line's soft edge a little differently where it is cut off.
            wrong = np.abs(part - whole[upper : upper + 140, left : left + 100]).max(axis=2) > 64
            assert wrong.sum() <= 2, (x, y)


def test_rock_beside_a_wall_is_hatched_and_rock_further_off_is_bare(qapp):
    picture = drawn(rooms((0, 0, 8, 4)), Box(0, -3, 8, 2), 40)
    assert len(np.unique(picture[:50].reshape(-1, 3), axis=0)) == 1
    assert 0.1 < (picture[100:114].max(axis=2) < 150).mean() < 0.5
    assert picture[119:121].max() < 60
    assert picture[150, 140].tolist() == [255, 255, 255]


def test_each_theme_and_each_prop_looks_different(qapp):
    room = rooms((0, 0, 4, 4))
    assert list(themes()) == ["ink", "blue", "saver", "colour"]
    dungeons = [room.but(theme=name) for name in themes()]
    dungeons += [stocked(room, new_prop(kind, (1, 1))) for kind in prop_kinds()]
    assert len({level_png(dungeon, 1, 24) for dungeon in dungeons}) == len(dungeons)


def test_every_library_icon_exists():
    known = set(icon_names())
    for entry in (entry for rules in rulebooks() for entry in rules.library):
        assert entry.icon in known
        assert icon_path(entry.icon).contours


def test_the_legend_has_only_the_signs_in_use():
    dungeon = read_sketch("g = Goblin\n@.#..\n..*.g")
    assert list(legend(top(dungeon), Look.of(dungeon))) == ["Entrance", "Locked door", "Goblin"]


def test_a_vast_picture_is_refused_before_it_is_made():
    with pytest.raises(Refusal, match="pixels a square"):
        level_png(rooms((0, 0, 3, 3), (900, 900, 903, 903)), 1, 100)
