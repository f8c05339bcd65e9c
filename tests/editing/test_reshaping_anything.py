"""Rooms and corridors of the samples and of generated dungeons, moved and resized at random."""

from pathlib import Path
from random import Random

import pytest

from designer.editing.clip import Motion
from designer.editing.reshaping.moving import corridor_at, move_rooms, shift_corridor
from designer.editing.reshaping.rooms import resize_room
from designer.editing.reshaping.shapes import Shape
from designer.editing.selection import Selection
from designer.formats import open_dungeon
from designer.generation.adventure import Recipe, lay_out
from designer.model.errors import Refusal
from designer.model.grid import Box
from designer.model.things import Room
from tests.editing.halls import monastery, temple
from tests.editing.joins import connections, contents, passages, problems, stubs

SAMPLES = sorted((Path(__file__).parents[2] / "sample_dungeons").glob("*.dungeon"))
DUNGEONS = {
    **{path.stem: lambda path=path: open_dungeon(path) for path in SAMPLES},
    **{f"seed {n}": lambda n=n: lay_out(Recipe(n, caves=n == 3)) for n in (1, 2, 3)},
    "temple": temple,
    "monastery": monastery,
}
EDITS = 18


def room_in(level, random):
    rooms = (Selection.of(level, room) for room in level.all(Room))
    return random.choice([r for r in rooms if not level.terrain(min(r.squares)).wild])


def move(dungeon, level, random):
    room, far = room_in(level, random), random.choice((1, 2, 5))
    box = Box.around(room.squares)
    shift = Motion(shift=(random.randint(-far, far), random.randint(-far, far)))
    motions = [shift, shift, shift, Motion.turn(box), Motion.flip(box, left_to_right=True)]
    return move_rooms(dungeon, level.id, room, random.choice(motions))[0]


def resize(dungeon, level, random):
    shape = Shape(level, room_in(level, random).squares)
    sides = list(shape.box)
    for side in random.sample(range(4), 2):
        sides[side] += random.randint(-2, 2)
    return resize_room(dungeon, level.id, shape.fitted(Box(*sides)))[0]


def drag(dungeon, level, random):
    square = random.choice(sorted(passages(level)) or [(0, 0)])
    if course := corridor_at(level, Selection.region(level, square), square):
        step = random.choice((-2, -1, 1, 2))
        return shift_corridor(dungeon, level.id, course, square, (step, step))[0]
    return move(dungeon, level, random)


@pytest.mark.parametrize("name", DUNGEONS)
def test_connections_doors_and_things_survive_and_no_problem_appears(name):
    dungeon, random, made = DUNGEONS[name](), Random(name), 0
    known = problems(dungeon)
    for number in range(EDITS):
        before = random.choice(dungeon.levels)
        try:
            dungeon = (move, resize, drag)[number % 3](dungeon, before, random)
        except Refusal:
            continue
        after, made = dungeon.level(before.id), made + 1
        assert connections(after) == connections(before), number
        assert contents(after) == contents(before), number
        assert stubs(after) <= stubs(before), number
        assert not problems(dungeon) - known, number
    assert made >= EDITS // 2
