"""What terrain means to feet, eyes, the automatic party and the checker."""

import pytest

from designer.analysis.check.checker import check
from designer.analysis.simulate.trial import Trial
from designer.engine.board.board import GroundRules
from designer.engine.board.compile import compile_board
from designer.engine.board.grid import tile_at
from designer.engine.board.sight import Views
from designer.geometry.known import as_known
from designer.geometry.ledges import drops
from designer.model.grid import Box, Edge
from designer.model.terrain import Terrain, Wall
from designer.rulesets import GAMES, catalogue
from tests.editing.plots import brushed
from tests.engine.scenes import edited, sketch, start

HALL = """
    @.........#...
    ..........+...
    ..........#..$
"""
CUT_OFF = [
    (Terrain.DEEP_WATER, Terrain.BRIDGE, "Deep water is in the way: add a bridge or stepping"),
    (Terrain.LAVA, Terrain.STEPPING_STONES, "Lava is in the way"),
    (Terrain.CHASM, Terrain.BRIDGE, "A chasm is in the way"),
    (Terrain.LEDGE, Terrain.STEPS, "A ledge is in the way: add steps."),
]


def parted(obstacle, way=None):
    dungeon = sketch(HALL)
    x, y = dungeon.entrance.at
    dungeon = brushed(dungeon, obstacle, x + 4, y, x + 6, y + 3)
    return brushed(dungeon, way, x + 4, y + 2, x + 6, y + 3) if way else dungeon


def board_of(dungeon):
    return compile_board(catalogue(dungeon), dungeon, GroundRules())


@pytest.mark.parametrize(("obstacle", "way", "words"), CUT_OFF)
def test_it_is_seen_across_but_walked_only_by_its_crossing(obstacle, way, words):
    board = board_of(parted(obstacle))
    far = board.entrance + tile_at(0, (8, 0)) - tile_at(0, (0, 0))
    assert far in Views(board).seen_from(board.entrance, board.first_states)
    assert far not in set(board.outward(board.entrance))
    assert far in set(board_of(parted(obstacle, way)).outward(board.entrance))


@pytest.mark.parametrize(("obstacle", "way", "words"), CUT_OFF)
def test_the_checker_names_what_cuts_off_the_far_side(obstacle, way, words):
    findings = check(Trial(parted(obstacle), ("Fighter",)))
    assert findings
    assert all(words in finding.message for finding in findings)
    assert check(Trial(parted(obstacle, way), ("Fighter",))) == []


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(("obstacle", "way", "words"), CUT_OFF)
def test_the_automatic_party_goes_by_the_crossing(game, obstacle, way, words):
    dungeon = parted(obstacle, way).but(rules=game)
    played, trodden = start(dungeon), set()
    while decision := played.decision:
        played.choose(decision.advice())
        trodden.update(played.table.board.terrain(hero.tile).cover for hero in played.table.heroes)
    assert played.table.looted
    assert obstacle is Terrain.LEDGE or obstacle not in trodden


def test_a_dais_is_walked_on_to_from_any_side():
    board = board_of(parted(Terrain.DAIS))
    assert board.links[board.entrance + 3] == board_of(sketch(HALL)).links[board.entrance + 3]


def test_a_passage_that_leaves_a_ledge_is_level_with_it_on_the_players_map_too():
    dungeon = sketch("@...")
    x, y = dungeon.entrance.at
    ledge = dict.fromkeys(Box.at((x, y), (2, 1)).squares(), Terrain.LEDGE)
    assert list(drops(edited(dungeon, terrain=ledge).levels[0])) == [((x + 1, y), (x + 2, y))]
    dungeon = edited(dungeon, terrain=ledge, walls={Edge(x + 2, y, "west"): Wall.OPENING})
    assert not list(drops(dungeon.levels[0])) + list(drops(as_known(dungeon).levels[0]))


def test_open_sky_is_lit_and_lava_glows_for_two_squares():
    def lit(terrain):
        dungeon = parted(terrain)
        board = board_of(dungeon.with_level(dungeon.levels[0].but(lit=False)))
        return [x for x in range(10) if board.is_lit(board.entrance + x)]

    assert lit(Terrain.WATER) == []
    assert lit(Terrain.GRASS) == lit(Terrain.FLOOR.unroofed()) == [4, 5]
    assert lit(Terrain.LAVA) == [2, 3, 4, 5, 6, 7]
