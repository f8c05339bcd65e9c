import pytest

from designer.analysis.check.checker import check
from designer.analysis.simulate.trial import Trial
from designer.editing.clip import Motion
from designer.engine.board.features import LOCKED, OPEN, SECRET, SHUT
from designer.engine.board.grid import tile_at
from designer.engine.rules.doors import unlock
from designer.engine.rules.perception import reveal
from designer.engine.saved_state import restore, snapshot
from designer.geometry.known import as_known
from designer.model.grid import Box, Edge
from designer.model.terrain import Wall
from designer.model.things import Door, Entrance
from designer.printing.key.survey import Survey
from designer.rulesets import GAMES
from tests.editing.plots import monster, rooms, stocked
from tests.engine.scenes import do, edited, labels, start, until

# The wall is at x = 4, and the door's edges lie in two chunks.
GATE = Door(id=90, at=(4, 15), side="west", width=2)
SLANTED = GATE.over([Edge(4, 15, "west"), Edge(4, 16, "north")], [(4, 15), (5, 16)])


def halls(door=GATE, **fields):
    dungeon = stocked(rooms((0, 14, 4, 18), (4, 14, 10, 18)), Entrance(id=1, at=(1, 15)))
    return edited(dungeon, put=[door.but(**fields)])


def states(game):
    return [game.table.door_states[edge.index] for edge in game.table.board.door_edges]


def test_a_wide_door_opens_as_one():
    game = start(halls())
    assert [label for label in labels(game) if "door" in label] == ["Open the door"]
    assert states(game) == [SHUT, SHUT]
    do(game, "Open the door")
    assert states(game) == [OPEN, OPEN]
    assert tile_at(0, (4, 16)) in game.table.view(tile_at(0, (3, 16)))


def test_it_has_one_lock_and_one_secret_and_a_saved_game_keeps_them():
    game = start(halls(locked=True, secret=True))
    table = game.table
    assert states(game) == [SECRET, SECRET]
    reveal(table, table.board.doors[90])
    assert (states(game), list(table.known.locks)) == ([LOCKED, LOCKED], [90])
    unlock(table, 90)
    assert list(restore(table.delve, snapshot(table)).door_states) == [SHUT]


@pytest.mark.parametrize(("width", "confined"), [(1, True), (2, False)])
def test_a_large_monster_fits_a_door_that_is_wide_enough(width, confined):
    dungeon = stocked(halls(width=width), monster("dragon", (7, 15), (2, 2)))
    assert ("confined-figure" in [f.kind for f in check(Trial(dungeon))]) == confined


@pytest.mark.parametrize("rules", GAMES)
def test_the_party_gets_through_in_every_game(rules):
    game = start(halls().but(rules=rules))
    until(game, lambda: len(game.table.known.entered) == 2)
    assert states(game) == [OPEN, OPEN]


def test_it_is_one_exit_in_the_key():
    for door in (GATE, SLANTED):
        survey = Survey(halls(door).levels[0])
        assert [len(survey.exits[room.id]) for room in survey.rooms] == [1, 1]


def test_a_wide_secret_door_is_wall_to_the_players_even_through_a_thick_wall():
    plain = stocked(rooms((0, 14, 4, 18), (5, 14, 10, 18)), Entrance(id=1, at=(1, 15)))
    dug = {(4, 15): 1, (4, 16): 1}
    walls = {Edge(4, y, "west"): Wall.OPENING for y in (15, 16)}
    door = GATE.but(at=(5, 15), secret=True, recess=(4, 15))
    dungeon = edited(plain, terrain=dug, walls=walls, put=[door])
    assert as_known(dungeon).levels == as_known(plain).levels
    table = start(dungeon).table
    assert table.known.seen.isdisjoint(tile_at(0, square) for square in dug)


@pytest.mark.parametrize("door", [GATE.but(recess=(4, 15)), SLANTED])
def test_four_turns_or_two_flips_bring_a_door_back(door):
    box = Box(0, 14, 10, 24)
    for motion, times in ((Motion.turn(box), 4), (Motion.flip(box, left_to_right=False), 2)):
        moved = motion.thing(door)
        assert set(moved.edges) == set(map(motion.edge, door.edges)) != set(door.edges)
        assert set(moved.ends) == set(map(motion.point, door.ends))
        assert set(moved.recesses) == set(map(motion.square, door.recesses))
        for _ in range(times - 1):
            moved = motion.thing(moved)
        assert moved == door
