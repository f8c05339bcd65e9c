"""The canvas draws again only the boxes that an edit has changed."""

from random import Random

import pytest

from designer.drawing.changes import changed_boxes
from designer.drawing.level_scene import level_scene
from designer.drawing.look import Look
from designer.drawing.qt_painter import render
from designer.geometry.polygons import polygon
from designer.geometry.squaring import settled, with_floor, with_lines
from designer.model.dungeon import Dungeon
from designer.model.grid import Box
from designer.model.level import Level
from designer.model.terrain import Terrain, Wall
from designer.model.things import Door
from tests.drawing.pixels import as_array

AREA, PIXELS = Box(6, 6, 26, 26), 16
ROOM = [(11, 14), (13.5, 11), (20, 12.5), (21, 18), (15, 21), (11.5, 19)]


def edited(level, random, number):
    x, y = random.randrange(11, 21), random.randrange(11, 21)
    if number % 4 == 0:
        return with_floor(level, [polygon([(x, y), (x + 2.5, y + 0.5), (x + 0.5, y + 2)])])
    if number % 4 == 1:
        kind = Terrain.ROCK if level.is_floor((x, y)) else Terrain.FLOOR
        return settled(level.changed(terrain={(x, y): kind}), [(x, y)])
    barrier = Wall.THIN if number % 4 == 2 else Door(id=number + 2, at=(x, y), side="north")
    return with_lines(level, [([(x, y), (x + 2, y + 1)], barrier)])


@pytest.mark.parametrize("style", ["ink", "colour"])
def test_nothing_changes_outside_the_boxes_among_slanted_walls(qapp, style):
    look, random = Look.of(Dungeon(theme=style)), Random(style)

    def drawn(level):
        return as_array(render([level_scene(level, AREA, look)], AREA, PIXELS, look.theme.paper))

    level, seen = with_floor(Level(id=1), [polygon(ROOM)]), 0
    for number in range(40):
        after = edited(level, random, number)
        differs = abs(drawn(after).astype(int) - drawn(level)).max(axis=2) > 48
        seen += differs.any()
        for box in changed_boxes(level, after):
            left, top, right, bottom = (max(0, side - AREA.left) * PIXELS for side in box)
            differs[top:bottom, left:right] = False
        assert not differs.any(), number
        level = after
    assert seen > 20
