"""A tabletop file, read back, allows just the steps that the engine allowed before."""

from itertools import count
from random import Random

import pytest

from designer.content.folders import data_folder
from designer.drawing.level_scene import map_area
from designer.engine.board.board import GroundRules
from designer.engine.board.compile import compile_board
from designer.engine.board.grid import square_at, tile_at
from designer.formats import open_dungeon
from designer.formats.exporters.vtt_export import level_vtt
from designer.formats.importers.sketch.reader import read_sketch
from designer.generation.layout import Recipe, lay_out
from designer.geometry.known import as_known
from designer.model.dungeon import Dungeon
from designer.model.grid import COMPASS, Box, edges_of
from designer.model.level import Level
from designer.model.terrain import Terrain, Wall
from designer.model.things import Door, Entrance, Prop
from designer.rulesets import catalogue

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
    level = Level(id=1).changed(
        terrain=terrain,
        walls={edge: random.choice([*Wall]) for edge in edges[:20]},
        put=[Entrance(id=2, at=random.choice(squares)), *doors, *props],
    )
    return Dungeon(levels=(level,), next_id=next(ids))


def board_of(dungeon):
    """With what has no place in the file, and stops nobody who knows of it, taken out."""
    for level in dungeon.levels:
        doors = level.all(Door)
        arches = [d for d in doors if d.style == "arch" and not (d.locked or d.secret)]
        flush = [door.but(recess=None) for door in doors if door not in arches]
        dungeon = dungeon.with_level(level.changed(remove=doors, put=flush))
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
    return map(jumble, range(30))


@pytest.mark.parametrize("kind", ["samples", "generated", "jumbled"])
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
                assert (back.levels[0].terrain(moved) is Terrain.CHASM) == chasm
                met.update(wanted.values())
    assert met == {True, False}


def test_the_players_file_keeps_its_entrance_and_names_no_secret(tmp_path):
    known = as_known(read_sketch("....#...#..\n....+.@.?..\n....#...#.."))
    [level] = known.levels
    (file := tmp_path / "map.dd2vtt").write_bytes(level_vtt(known, level.id, 1, players=True))
    left, top, *_ = map_area(level)
    assert open_dungeon(file).entrance.at == (6 - left, 1 - top)
    assert b"secret" not in file.read_bytes()
