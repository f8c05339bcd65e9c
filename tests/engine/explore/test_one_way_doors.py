from itertools import pairwise
from random import Random

import pytest

from designer.analysis.check.checker import check
from designer.analysis.simulate.trial import Trial
from designer.editing.clip import Motion
from designer.engine.board.approach import way_to_room
from designer.engine.board.grid import square_at, tile_at
from designer.engine.core.log import Moved
from designer.engine.rules.move_range import MoveRange
from designer.geometry.known import as_known
from designer.model.grid import Box, Edge
from designer.model.things import Door, Entrance, Room, Trap
from designer.rulesets import GAMES
from tests.editing.plots import monster, rooms, stocked
from tests.engine.mazes import maze
from tests.engine.scenes import edited, labels, start, until, who

EAST, WEST = (1, 0), (-1, 0)


def door(door_id, at, way=None, **fields):
    plain = Door(id=door_id, at=at, side="west", one_way=bool(way), **fields)
    return plain.pointing(way) if way else plain


def in_a_row(*doors):
    """Three rooms with walls at x = 4 and x = 8. The entrance is in the middle one."""
    dungeon = rooms((0, 0, 4, 5), (4, 0, 8, 5), (8, 0, 12, 5))
    return edited(stocked(dungeon, Entrance(id=1, at=(5, 2))), put=doors)


def problems(dungeon):
    return [(f.kind, f.severity) for f in check(Trial(dungeon))]


def test_it_cannot_be_opened_or_mapped_from_the_wrong_side():
    dungeon = in_a_row(door(90, (4, 2), EAST), door(91, (8, 2)))
    game = start(dungeon)
    assert [o.choice.target for o in game.decision.options() if o.target == "edge"] == [91]
    assert "Open the door" in labels(game)
    assert not as_known(dungeon).levels[0].is_floor((0, 0))
    assert problems(dungeon) == [("unreachable", "error")]


def test_the_checker_says_when_there_is_no_way_back():
    ahead = door(90, (4, 2), WEST), door(91, (8, 2))
    assert problems(in_a_row(*ahead)) == [("no-way-back", "error")]
    assert problems(in_a_row(*ahead, door(92, (4, 0), EAST))) == []


def test_the_checker_blames_a_door_that_points_the_wrong_way():
    findings = check(Trial(in_a_row(door(90, (4, 2), EAST), door(91, (8, 4)))))
    (cut_off,) = (finding for finding in findings if finding.kind == "unreachable")
    assert "A one-way door leads only out of there" in cut_off.message


def test_a_room_is_tested_from_the_door_that_leads_into_it():
    dungeon = in_a_row(door(90, (4, 2), EAST), door(92, (4, 0), WEST))
    west = next(room for _, room in dungeon.all(Room) if room.at[0] < 4)
    assert way_to_room(dungeon, west.id).inside.at == (3, 0)


@pytest.mark.parametrize("rules", GAMES)
def test_the_party_leaves_it_until_last_and_comes_home_another_way(rules):
    dungeon = in_a_row(door(90, (4, 2), WEST), door(91, (8, 4)), door(92, (4, 0), EAST))
    game = start(dungeon.but(rules=rules))
    until(game, lambda: not game.decision)
    assert [dungeon.find(room)[1].number for room in game.table.known.entered] == [2, 3, 1]
    assert game.table.escaped and not game.table.heroes


@pytest.mark.parametrize(("way", "passes"), [(WEST, True), (EAST, False)])
def test_a_large_monster_passes_a_wide_one_only_with_the_arrow(way, passes):
    dungeon = in_a_row(door(91, (8, 1), way, width=2, style="arch"))
    game = start(stocked(dungeon, monster("dragon", (8, 1), (2, 2))))
    table, dragon = game.table, who(game, "Dragon")
    reach = MoveRange(table.delve.windows.ground(dragon.tile, 6, table.door_states), dragon, 6)
    assert (tile_at(0, (6, 1)) in reach.tiles()) == passes


def test_its_arrow_turns_and_flips_with_it():
    straight = door(1, (4, 2), EAST, width=2)
    slanted = straight.over([Edge(4, 2, "west"), Edge(4, 3, "north")], [(4, 2), (5, 3)])
    assert set(slanted.wrong_side) == {(4, 2)}
    box = Box(0, 0, 9, 9)
    flips = (Motion.flip(box, left_to_right=across) for across in (True, False))
    for motion in (Motion.turn(box), Motion.turn(box, clockwise=False), *flips):
        for each in (straight, slanted):
            assert set(motion.thing(each).wrong_side) == set(map(motion.square, each.wrong_side))


@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.parametrize("seed", range(6))
def test_nobody_ever_walks_against_an_arrow(rules, seed):
    dungeon, random = maze(seed, rules, lively=True), Random(seed)
    for level, old in list(dungeon.all(Door)):
        new = old.but(one_way=True, reversed=random.random() < 0.5, locked=False, secret=False)
        dungeon = dungeon.with_level(dungeon.level(level.id).changed(put=[new]))
    game = start(dungeon, seed=seed)
    for _ in range(400):
        if not game.decision:
            break
        options = list(game.decision.options())
        game.choose(random.choice(options).choice) if random.random() < 0.4 else game.step()
    table = game.table
    for move in (event for event in table.log if isinstance(event, Moved) and not event.leap):
        for here, there in pairwise([move.start, *move.path]):
            assert not table.board.against_arrow(here, there), (move, square_at(here))


def test_a_hero_climbs_out_of_a_pit_on_the_far_side_of_an_arrow():
    pit = Trap(id=92, at=(8, 2), pit=True)
    game = start(in_a_row(door(90, (8, 2), EAST), pit), party=["Fighter"])
    until(game, lambda: 92 in game.table.known.traps)
    assert square_at(who(game, "Fighter").tile)[0] >= 8
