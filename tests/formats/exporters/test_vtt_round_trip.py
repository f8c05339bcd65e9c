"""A tabletop file, read back, allows just the steps that the engine allowed before."""

import json
from itertools import count, pairwise
from random import Random

import pytest
import shapely

from designer.content.folders import data_folder
from designer.drawing.level_scene import map_area
from designer.engine.board.board import GroundRules
from designer.engine.board.compile import compile_board
from designer.engine.board.grid import square_at, tile_at
from designer.formats import open_dungeon
from designer.formats.exporters.vtt_export import level_vtt
from designer.formats.importers.sketch.reader import read_sketch
from designer.generation.adventure import Recipe, lay_out
from designer.geometry.known import as_known
from designer.geometry.outlines import Outlines
from designer.geometry.polygons import oval, regular
from designer.geometry.regions import region_at
from designer.geometry.squaring import with_floor, with_lines
from designer.model.dungeon import Dungeon
from designer.model.grid import COMPASS, Box, Edge, edges_of
from designer.model.level import Level
from designer.model.terrain import Terrain, Wall
from designer.model.things import Door, Entrance, Prop
from designer.rulesets import catalogue
from tests.formats.maps import line, opened, walks

pytestmark = pytest.mark.usefixtures("qapp")

GROUNDS = [Terrain.FLOOR] * 8 + [*Terrain, Terrain.CHASM, Terrain.ROCK]


def jumble(seed):
    """Every kind of ground, edge and furniture, thrown together."""
    random, ids = Random(seed), count(3)
    terrain = {square: random.choice(GROUNDS) for square in Box(-4, -3, 6, 5).squares()}
    squares = [square for square, ground in terrain.items() if ground]
    edges = random.sample(sorted({edge for square in squares for edge in edges_of(square)}), 30)
    doors = [
        Door(
            id=next(ids),
            at=edge[:2],
            side=edge.side,
            style=random.choice(["plain", "arch", "portcullis"]),
            secret=random.random() < 0.3,
            locked=random.random() < 0.3,
        )
        for edge in edges[20:]
    ]
    props = [
        Prop(
            id=next(ids),
            at=at,
            kind="bookcase",
            size=(random.randint(1, 2), random.randint(1, 2)),
            facing=random.choice([*COMPASS.values()]),
            tall=random.random() < 0.6,
            conceals=random.random() < 0.4,
            hidden=random.random() < 0.2,
        )
        for at in random.sample(squares, 6)
    ]
    # `board_of` takes the arches out, which would give such a prop a door that it did not have.
    arched = {square for door in doors if door.style == "arch" for square in door.squares}
    props = [p if arched.isdisjoint(p.box.squares()) else p.but(conceals=False) for p in props]
    level = Level(id=1).changed(
        terrain=terrain,
        walls={edge: random.choice([*Wall]) for edge in edges[:20]},
        put=[Entrance(id=2, at=random.choice(squares)), *doors, *props],
    )
    return Dungeon(levels=(level,), next_id=next(ids))


def shaped(seed):
    """Round and many-sided rooms that overlap, a slanted wall with a door in it, and a cave."""
    random = Random(seed)
    boxes = [
        Box.at((4 * n - 9, random.randint(-3, 0)), (random.randint(5, 8), 6)) for n in range(3)
    ]
    shapes = [oval(boxes[0]), *(regular(box, random.randint(3, 8)) for box in boxes[1:])]
    cave = dict.fromkeys(Box(-13, -1, -6, 3).squares(), Terrain.ROUGH_FLOOR)
    level = with_floor(Level(id=1).changed(terrain=cave), shapes)
    (x, y), lean = boxes[1].centre, random.choice([0, 0.5, 1, -1])
    door = Door(id=3, at=(0, 0), side="north", secret=bool(seed % 2))
    wall, leaf = ([(x - lean * by, y - by), (x + lean * by, y + by)] for by in (9, 1))
    level = with_lines(level, [(wall, Wall.THIN), (leaf, door)])
    return Dungeon(levels=(level.changed(put=[Entrance(id=2, at=(-12, 0))]),), next_id=4)


def board_of(dungeon):
    """With what has no place in the file, and stops nobody who knows of it, taken out."""
    for level in dungeon.levels:
        doors = level.all(Door)
        arches = [d for d in doors if d.style == "arch" and not (d.locked or d.secret)]
        flush = [door.but(recess=None) for door in doors if door not in arches]
        ways = {edge: Wall.OPENING for arch in arches for edge in arch.edges}
        dungeon = dungeon.with_level(level.changed(remove=doors, put=flush, walls=ways))
    return compile_board(catalogue(dungeon), dungeon, GroundRules())


def steps(board, level_index, square):
    """Straight and slanting, each with whether it is through a door."""
    tile = tile_at(level_index, square)
    doors = board.doors_at.get(tile, ()) if board.can_stand(tile) else ()
    ends = {end: end in doors for end in (*board.links[tile], *filter(board.can_stand, doors))}
    return {
        (square_at(end)[0] - square[0], square_at(end)[1] - square[1]): door
        for end, door in ends.items()
    }


def dungeons(kind):
    if kind == "samples":
        return map(open_dungeon, sorted(data_folder("sample_dungeons").glob("*.dungeon")))
    if kind == "generated":
        return (lay_out(Recipe(seed, rooms=6, caves=bool(seed % 2))) for seed in range(4))
    if kind == "shaped":
        return map(shaped, range(12))
    return map(jumble, range(30))


@pytest.mark.parametrize("kind", ["samples", "generated", "jumbled", "shaped"])
@pytest.mark.parametrize("audience", [lambda whole: whole, as_known], ids=["overfiend", "players"])
def test_it_blocks_the_same_steps(kind, audience, tmp_path):
    met = set()
    for number, dungeon in enumerate(map(audience, dungeons(kind))):
        before = board_of(dungeon)
        for level_index, level in enumerate(dungeon.levels):
            (file := tmp_path / "map.dd2vtt").write_bytes(level_vtt(dungeon, level.id, 1))
            back, (left, top, *_) = open_dungeon(file), map_area(level)
            after = board_of(back)
            for x, y in level.floor():
                moved, wanted = (x - left, y - top), steps(before, level_index, (x, y))
                assert steps(after, 0, moved) == wanted, (number, x, y)
                chasm = level.terrain((x, y)).ground is Terrain.CHASM
                assert (back.levels[0].terrain(moved).ground is Terrain.CHASM) == chasm
                met.update(wanted.values())
    assert met == {True, False}


def test_the_players_file_keeps_its_entrance_and_names_no_secret(tmp_path):
    known = as_known(read_sketch("....#...#..\n....+.@.?..\n....#...#.."))
    [level] = known.levels
    (file := tmp_path / "map.dd2vtt").write_bytes(level_vtt(known, level.id, 1, players=True))
    left, top, *_ = map_area(level)
    assert open_dungeon(file).entrance.at == (6 - left, 1 - top)
    assert b"secret" not in file.read_bytes()


@pytest.mark.parametrize("seed", range(12))
def test_its_lines_follow_the_drawing_and_shut_just_what_the_rules_shut(seed, tmp_path):
    [level] = (dungeon := shaped(seed)).levels
    vtt, area = json.loads(level_vtt(dungeon, level.id, 1)), map_area(level)
    runs = [*vtt["line_of_sight"], *(portal["bounds"] for portal in vtt["portals"])]
    lines = shapely.MultiLineString([[(p["x"], p["y"]) for p in run] for run in runs])
    corners = [(x - area.left, y - area.top) for r in Outlines(level, area).floor() for x, y in r]
    assert shapely.distance(lines, shapely.points(corners)).max() < 0.005
    spaces = shapely.get_parts(shapely.box(0, 0, area.width, area.height) - lines.buffer(0.005))
    whole = {
        (x, y): (x - area.left, y - area.top) for x, y in level.floor() if not level.cut((x, y))
    }

    def space(square):
        return shapely.contains_xy(spaces, square[0] + 0.5, square[1] + 0.5).argmax()

    del vtt["overfiend_squares"]
    [back] = opened(tmp_path, vtt).dungeon.levels
    for a, b in pairwise(sorted(whole)):
        joined = b in region_at(level, a)
        assert space(whole[a]) != space((0, 0)) and not walks(back, whole[a], (0, 0))
        assert (space(whole[a]) == space(whole[b])) == joined
        assert (whole[b] in region_at(back, whole[a])) == joined
        assert walks(back, whole[a], whole[b]) == walks(level, a, b)


def test_a_slanted_secret_door_comes_back_secret_and_is_plain_wall_for_the_players(tmp_path):
    [level] = (dungeon := shaped(1)).levels
    back = opened(tmp_path, level_vtt(dungeon, level.id, 1)).dungeon
    assert [(door.secret, bool(door.slant)) for _, door in back.all(Door)] == [(True, True)]
    [door] = level.all(Door)
    walled = level.changed(remove=[door], walls=dict.fromkeys(door.edges, Wall.THIN))
    with_it, without = (
        level_vtt(as_known(each), level.id, 1, players=True)
        for each in (dungeon, dungeon.with_level(walled))
    )
    assert with_it == without


def test_walls_that_were_edited_elsewhere_are_believed(tmp_path):
    vtt = json.loads(level_vtt(shaped(0), 1, 1)) | {"line_of_sight": [], "portals": []}
    [level] = opened(tmp_path, vtt).dungeon.levels
    assert walks(level, (0, 0), (5, 5)) and not level.count(Door)


def test_a_short_slanted_door_has_wall_right_up_to_both_its_ends():
    hall = Level(id=1).changed(terrain=dict.fromkeys(Box(0, 0, 8, 8).squares(), Terrain.FLOOR))
    door = [(3.65, 4.35), (4.35, 3.65)], Door(id=2, at=(0, 0), side="north")
    level = with_lines(hall, [([(0, 8), (8, 0)], Wall.THIN), door])
    vtt = json.loads(level_vtt(Dungeon(levels=(level,), next_id=3), 1, 1))
    [portal], (_, *walls) = vtt["portals"], vtt["line_of_sight"]
    assert portal["bounds"] == line((5.65, 6.35), (6.35, 5.65))
    assert sorted(walls, key=str) == [line((2, 10), (5.65, 6.35)), line((6.35, 5.65), (10, 2))]


def test_bars_let_light_by_and_come_back_as_bars(tmp_path):
    dungeon = read_sketch("@...\n....")
    bars = dict.fromkeys([Edge(2, 0, "west"), Edge(2, 1, "west")], Wall.BARS)
    dungeon = dungeon.with_level(dungeon.levels[0].changed(walls=bars))
    (file := tmp_path / "cell.dd2vtt").write_bytes(level_vtt(dungeon, 1, 1))
    written = json.loads(file.read_bytes())
    assert len(written["line_of_sight"]) == 1
    assert [portal["closed"] for portal in written["portals"]] == [False, False]
    assert [wall for _, wall in open_dungeon(file).levels[0].walls()] == [Wall.BARS] * 2
