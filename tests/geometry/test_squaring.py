"""What looks walkable is walkable, and what looks sealed is sealed."""

import cmath
import json
import math
from contextlib import suppress
from itertools import combinations
from random import Random

import pytest
import shapely

from designer.content.themes import theme
from designer.drawing.scene import Path, Shape
from designer.drawing.walls import walls_scene
from designer.editing import arranging, corridors, edges, floor
from designer.editing.clip import Motion
from designer.editing.selection import Selection
from designer.editing.slanted import diagonal_route, dig_diagonal, hang_door
from designer.engine.board.board import GroundRules
from designer.engine.board.compile import compile_board
from designer.engine.board.grid import square_at, tile_at
from designer.engine.board.sight import Views
from designer.formats.native.dungeon_file import dungeon_bytes, read_native
from designer.geometry.cuts import cut_floor, fit, true_outline
from designer.geometry.outlines import Outlines
from designer.geometry.polygons import Polygon, oval, polygon, regular, swept
from designer.geometry.regions import region_at
from designer.geometry.slants import doorway_near
from designer.geometry.squaring import squares_counted, with_floor, with_lines
from designer.model.cuts import WHOLE
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal
from designer.model.grid import Box
from designer.model.level import Level
from designer.model.terrain import Terrain, Wall
from designer.model.things import Door
from designer.rulesets import catalogue

AREA = Box(-12, -12, 36, 36)


class Drawn:
    """A random level, with the shapes and lines that were asked for."""

    def __init__(self, seed):
        self.random, self.dungeon = Random(seed), Dungeon()
        self.shapes, self.lines = [], []
        for _ in range(4):
            with suppress(Refusal):
                self.room()
        for _ in range(2):
            self.passage()
        self.rims = [shape.boundary for shape in self.shapes]
        for _ in range(2):
            self.wall()
        self.level = self.dungeon.levels[0]

    def spot(self):
        return self.random.randrange(18), self.random.randrange(18)

    def room(self):
        random = self.random
        box = Box.at(self.spot(), (random.randint(2, 8), random.randint(2, 8)))
        (x, y), angles = box.centre, sorted(random.uniform(0, 6.28) for _ in range(6))
        star = [
            (x + round(r * math.cos(a)) / 2, y + round(r * math.sin(a)) / 2)
            for a in angles
            for r in [random.uniform(4, 9)]
        ]
        shape = random.choice(
            [lambda: polygon(star), lambda: oval(box), lambda: regular(box, random.randint(3, 8))]
        )()
        if random.random() < 0.2:
            self.shapes.append(shapely.box(*box))
            self.dungeon = floor.draw_room(self.dungeon, 1, box)
        else:
            self.shapes.append(shape.as_shape())
            self.dungeon = floor.draw_room(self.dungeon, 1, shape)

    def passage(self):
        (x, y), (dx, dy) = self.spot(), self.random.choice([(1, 1), (1, -1), (1, 0), (0, 1)])
        route = [(x + n * dx, y + n * dy) for n in range(self.random.randint(2, 5))]
        outline = swept(route)
        if self.random.random() < 0.4:
            line = shapely.LineString([self.spot(), (x + 0.3, y + 0.1)])
            corners = line.buffer(self.random.uniform(0.3, 0.5), cap_style="flat").exterior.coords
            outline = [Polygon((tuple(corners)[:-1],))]
        self.shapes += [each.as_shape() for each in outline]
        stroke = squares_counted(outline)
        self.dungeon = floor.paint(self.dungeon, 1, stroke, Terrain.FLOOR, outline=outline)

    def wall(self):
        (x, y), end = self.spot(), self.spot()
        ends = [(x + self.random.choice([0, 0.5]), y + 19), end]
        self.lines.append(shapely.LineString(ends))
        level = with_lines(self.dungeon.levels[0], [(ends, Wall.THIN)])
        self.dungeon = self.dungeon.with_level(level)

    def edit(self):
        """One of the edits that know only squares, or a door."""
        random, dungeon, level = self.random, self.dungeon, self.dungeon.levels[0]
        here, there = (random.choice(sorted(level.floor())) for _ in range(2))
        point, room = (here[0] + 0.4, here[1] + 0.7), Selection.region(level, here)
        stroke, corner = corridors.line(here, there)[:5], (here[0] + 3, here[1])
        box, doorway = Box.around(room.squares), doorway_near(level, point, 1)
        motion = random.choice([Motion(shift=(1, 0)), Motion.turn(box), Motion(shift=(-1, 1))])
        self.dungeon = random.choice(
            [
                lambda: floor.paint(dungeon, 1, stroke, Terrain.FLOOR),
                lambda: floor.erase_floor(dungeon, 1, stroke[:2]),
                lambda: corridors.join(dungeon, 1, corridors.route(level, here, there), doors=True),
                lambda: dig_diagonal(dungeon, 1, diagonal_route(here, there), doors=True),
                lambda: edges.set_walls(dungeon, 1, edges.edges_along(here, corner), Wall.THIN),
                lambda: edges.set_walls(dungeon, 1, edges.edges_along(here, corner), None),
                lambda: arranging.move(dungeon, 1, room, motion)[0],
                lambda: arranging.delete(dungeon, 1, room) if len(room.squares) < 20 else dungeon,
                lambda: hang_door(dungeon, 1, doorway)[0] if doorway else dungeon,
            ]
        )()
        self.level = self.dungeon.levels[0]


def picture(level):
    """The floor and the thin walls, as they are drawn."""
    rings = [shapely.Polygon(ring) for ring in Outlines(level, AREA).floor()]
    ground = shapely.Polygon()
    for ring in rings:
        ground = ground.symmetric_difference(ring)
    scene = walls_scene(level, AREA, Path([]), theme("ink"), 0.16)
    strokes = [c.points for item in scene if isinstance(item, Shape) for c in item.path.contours]
    return ground, shapely.MultiLineString(strokes)


def cell(level, square):
    return cut_floor({square: level.cut(square) or (WHOLE,)})


def walks(board, level):
    """A number for each square, the same for those that one can walk between."""
    groups = {}
    for square in level.floor():
        if square not in groups:
            groups[square], front = len(groups), [tile_at(0, square)]
            for tile in front:
                fresh = [t for t in board.onward(tile, True) if square_at(t) not in groups]
                groups.update(dict.fromkeys(map(square_at, fresh), groups[square]))
                front += fresh
    return groups


def board_of(dungeon, **rules):
    return compile_board(catalogue(dungeon), dungeon, GroundRules(**rules))


@pytest.fixture(scope="module", params=range(40))
def drawn(request):
    return Drawn(request.param)


def test_what_is_drawn_is_what_was_asked_for(drawn):
    ground, walls = picture(drawn.level)
    asked = shapely.union_all(drawn.shapes)
    assert ground.difference(asked.buffer(0.005)).area < 0.01
    # Only a scrap that no token would fit on may be left as rock.
    assert asked.difference(ground).buffer(-0.44).is_empty
    stray = walls.difference(shapely.union_all([*drawn.lines, *drawn.rims]).buffer(0.01))
    # Where two narrow ways need the same square, one is closed, and a wall shows it.
    spaces = asked.difference(shapely.union_all([*drawn.lines, *drawn.rims]).buffer(0.01))
    assert stray.intersection(spaces.buffer(-1).buffer(0.9)).length < 0.01
    missing = shapely.union_all(drawn.lines).intersection(ground.buffer(-0.1))
    assert missing.difference(walls.buffer(0.01)).length < 1.1


@pytest.mark.parametrize("cut_corners", [False, True])
def test_feet_go_where_it_looks_as_if_they_can_and_nowhere_else(drawn, cut_corners):
    assert_walks_as_it_looks(drawn, cut_corners)


@pytest.mark.parametrize("seed", range(25))
def test_that_holds_through_any_edits(seed):
    drawn = Drawn(seed)
    for _ in range(8):
        with suppress(Refusal):
            drawn.edit()
    assert_walks_as_it_looks(drawn, cut_corners=False)
    assert read_native(json.loads(dungeon_bytes(drawn.dungeon)), "file") == drawn.dungeon


def assert_walks_as_it_looks(drawn, cut_corners):
    level = drawn.level
    ground, walls = picture(level)
    groups = walks(board_of(drawn.dungeon, cut_corners=cut_corners), level)
    cells = {square: cell(level, square) for square in level.floor()}
    spaces = shapely.get_parts(ground.difference(walls.buffer(0.002, cap_style="square")))
    homes = {}
    for square, shape in cells.items():
        home = shapely.area(shapely.intersection(spaces, shape)).argmax()
        assert homes.setdefault(groups[square], home) == home, "walks through a wall"
    for way in shapely.get_parts(ground.buffer(-0.25).difference(walls.buffer(0.25))):
        met = {groups[square] for square, shape in cells.items() if shape.intersects(way)}
        assert len(met) <= 1, "cannot walk down an open way"


def test_eyes_see_where_it_looks_as_if_they_can_and_never_into_a_sealed_place(drawn):
    level, board = drawn.level, board_of(drawn.dungeon)
    ground, walls = picture(level)
    # A line that passes within a square of a wall may be stopped by the square that it cuts.
    clear = ground.buffer(-1).difference(walls.buffer(1))
    shapely.prepare(clear)
    groups, sight = walks(board, level), Views(board)
    squares = Random(1).sample(sorted(groups), min(40, len(groups)))
    for a, b in combinations(squares, 2):
        sees = tile_at(0, b) in sight.seen_from(tile_at(0, a), board.first_states)
        assert not sees or groups[a] == groups[b]
        assert sees or not clear.covers(shapely.LineString([(x + 0.5, y + 0.5) for x, y in (a, b)]))


def test_a_token_stays_inside_the_outline(drawn):
    ground = picture(drawn.level)[0].buffer(0.03)
    for x, y in drawn.level.floor():
        (dx, dy), scale = fit(drawn.level, Box.at((x, y), (1, 1)))
        token = shapely.Point(x + 0.5 + dx, y + 0.5 + dy).buffer(0.44 * scale)
        assert ground.covers(token) or (scale == 0.5 and ground.covers(token.centroid))


def test_an_octagon_has_its_eight_corners_and_its_half_squares():
    octagon = regular(Box(0, 0, 7, 7), 8)
    level = with_floor(Level(id=1), [octagon])
    assert level.floor_count() == 49 - 4
    assert [set(ring) for ring in true_outline(level, list(level.floor()))] == [{*octagon.corners}]
    assert not list(level.walls())


def test_one_sees_and_walks_straight_down_a_diagonal_passage():
    level = with_floor(Level(id=1), swept([(n, n) for n in range(9)]))
    board = board_of(Dungeon(levels=(level,)))
    assert tile_at(0, (1, 1)) in board.links[tile_at(0, (0, 0))]
    assert tile_at(0, (8, 8)) in Views(board).seen_from(tile_at(0, (0, 0)), board.first_states)


@pytest.mark.parametrize(
    ("corners", "why"),
    [
        ([(0, 0), (4, 4), (4, 0), (0, 4)], "cross each other"),
        ([(0, 0), (2, 2), (5, 5)], "in one line"),
        ([(0, 0), (0, 0), (0, 0)], "in one line"),
        ([(0, 0), (9, 0.5), (4.5, 0.5)], "too narrow"),
        ([(0, 0), (300, 0), (0, 4)], "at most 200 squares"),
        ([(n, n % 2) for n in range(201)], "at most 200 corners"),
        ([(1020, 0), (1030, 0), (1020, 9)], "off the edge"),
    ],
)
def test_a_polygon_that_makes_no_room_is_refused(corners, why):
    with pytest.raises(Refusal, match=why):
        polygon(corners)


def test_repeats_and_spikes_are_mended():
    mended = polygon([(0, 0), (0, 0), (2, 0), (4, 0), (7, 0), (4, 0), (4, 4), (0, 0)])
    assert set(mended.corners) == {(0, 0), (4, 0), (4, 4)}


@pytest.mark.parametrize("wide", [0.5, 0.7, 1])
@pytest.mark.parametrize("drop", [3, 6.2, 8, 11])
def test_a_slanting_way_between_two_thin_walls_stays_open(wide, drop):
    hall = Level(id=1).changed(terrain=dict.fromkeys(Box(0, 0, 8, 16).squares(), Terrain.FLOOR))
    tops = 2, 2 + wide * math.hypot(8, drop) / 8
    level = with_lines(hall, [([(0, y), (8, y + drop)], Wall.THIN) for y in tops])
    groups = walks(board_of(Dungeon(levels=(level,))), level)
    assert len(set(groups.values())) == 3


def test_a_door_across_a_walled_way_does_not_open_through_its_wall():
    hall = Level(id=1).changed(terrain=dict.fromkeys(Box(0, 0, 9, 9).squares(), Terrain.FLOOR))
    random, door = Random(2), Door(id=2, at=(0, 0), side="north")
    for _ in range(60):
        middle = complex(random.uniform(4, 5), random.uniform(4, 5))
        way = cmath.rect(1, random.uniform(0, math.pi))
        runs = [[middle + way * (n + side) for n in (-9, 9)] for side in (0.5j, -0.5j)]
        runs.append([middle + way * 0.501j, middle - way * 0.501j])
        points = [[(z.real, z.imag) for z in run] for run in runs]
        level = with_lines(hall, list(zip(points, (Wall.THIN, Wall.THIN, door), strict=True)))
        opened = level.changed(remove=level.all(Door))
        sides = (middle + way * 3j, middle - way * 3j)
        a, b = (region_at(opened, (int(z.real), int(z.imag))) for z in sides)
        assert all(s not in a and s not in b for each in level.all(Door) for s in each.squares)
