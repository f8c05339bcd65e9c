"""The compiled board against plain searches of the model."""

from itertools import pairwise
from random import Random

import pytest

from designer.engine.board.grid import footprint, level_of, square_at, tile_at
from designer.engine.core.figure import Figure
from designer.engine.delve import Delve
from designer.engine.rules.move_range import MoveRange
from designer.model.grid import Box, Edge
from designer.model.terrain import Terrain, Wall
from designer.rulesets import ruleset
from tests.engine.mazes import can_stand, can_step, maze, plain_reach, plain_sight
from tests.engine.scenes import edited, sketch, start

RULES = ruleset("dungeoneer")


def passable(door):
    return not door.locked and not door.secret


def clear(door):
    return not door.secret and (
        door.style == "portcullis" or (door.style == "arch" and not door.locked)
    )


@pytest.mark.parametrize("square", [(0, 0), (-1024, 1024), (1024, -1024)])
def test_a_tile_gives_back_its_level_and_square(square):
    assert (level_of(tile_at(99, square)), square_at(tile_at(99, square))) == (99, square)


@pytest.mark.parametrize("size", [(1, 1), (2, 2), (3, 2), (1, 2)])
@pytest.mark.parametrize("seed", range(4))
def test_bitboards_reach_what_a_plain_search_reaches(seed, size):
    dungeon = maze(seed)
    # A hall at one end, for the large to start from.
    hall = dict.fromkeys(Box(7, -4, 11, 5).squares(), Terrain.FLOOR)
    delve = Delve(RULES, edited(dungeon, terrain=hall))
    level, gates = delve.dungeon.levels[0], delve.board.first_states
    fitting = [
        at
        for at in level.floor()
        if all(can_stand(level, square) for square in Box.at(at, size).squares())
        and all(
            can_step(level, a, b, passable)
            for a in Box.at(at, size).squares()
            for b in ((a[0] + 1, a[1]), (a[0], a[1] + 1))
            if Box.at(at, size).holds(b)
        )
    ]
    for at in Random(seed).sample(fitting, 3):
        tile = tile_at(0, at)
        figure = Figure(1, "Walker", 1, size, tile, footprint(tile, size))
        reach = MoveRange(delve.windows.ground(tile, 4, gates), figure, 4)
        assert set(map(square_at, reach.tiles())) == plain_reach(level, at, size, 4, passable)
        for end in reach.tiles():
            path = [at, *map(square_at, reach.path(end))]
            assert 1 < len(path) <= 5
            assert all(can_step(level, a, b, passable) for a, b in pairwise(path))


@pytest.mark.parametrize("seed", range(3))
def test_views_match_plain_lines_and_are_symmetric(seed):
    delve = Delve(RULES, maze(seed))
    level, gates = delve.dungeon.levels[0], delve.board.first_states
    floor = sorted(level.floor())
    views = {a: set(map(square_at, delve.views.seen_from(tile_at(0, a), gates))) for a in floor}
    assert all(a in views[b] for a in floor for b in views[a])
    for a in Random(seed).sample(floor, 8):
        assert views[a] == {b for b in floor if plain_sight(level, a, b, clear)}


def test_nobody_sees_into_a_sealed_room_by_its_corner():
    game = start("""
        @.##
        ..##
        ##..
        ##..
    """)
    assert set(map(square_at, game.table.known.seen)) == set(Box(0, 0, 2, 2).squares())


def test_a_window_lets_through_eyes_but_not_feet():
    game = start(edited(sketch("party: Elf\n@...."), walls={Edge(2, 0, "west"): Wall.WINDOW}))
    assert len(game.table.known.seen) == 5
    assert game.decision.routes.path([tile_at(0, (2, 0))]) is None


def test_a_fight_in_a_huge_level_compiles_only_its_own_corner():
    dungeon = sketch("party: Fighter\ng = Goblin\n@..g\n....")
    beyond = dict.fromkeys(Box(100, 100, 400, 400).squares(), Terrain.FLOOR)
    game = start(edited(dungeon, terrain=beyond), tactics="reckless")
    game.finish()
    assert len(game.table.board.ground) < 5_000
