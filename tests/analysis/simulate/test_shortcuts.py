"""Whatever is kept or left out for speed must change no game."""

import pytest

from designer.analysis.check.connectivity import Connectivity
from designer.analysis.simulate.trial import Trial
from designer.engine.board import route_cache
from designer.engine.board.approach import way_to_room
from designer.engine.board.features import OPEN
from designer.engine.board.grid import STRAIGHT
from designer.engine.game import Game
from designer.engine.lines import transcript
from designer.engine.rules.doors import burn
from designer.model.things import Entrance, Monster, Room, Stairs
from tests.benchmarks.huge import warren
from tests.engine.mazes import maze


def played(delve, seed):
    game = Game.start(delve, seed)
    game.finish()
    return transcript(game.table), game.choices


@pytest.mark.parametrize("seed", range(6))
def test_a_well_used_delve_plays_as_a_new_one_does(seed):
    trial = Trial(maze(seed, lively=True))
    used = trial.delve()
    for earlier in range(8):
        played(used, earlier)
    assert played(used, 99) == played(trial.delve(), 99)


def test_forgetting_old_searches_changes_nothing(monkeypatch):
    trial = Trial(maze(1, lively=True))
    remembering = played(trial.delve(), 1)
    monkeypatch.setattr(route_cache, "_TILES_KEPT", 40)
    assert played(trial.delve(), 1) == remembering


def steps_from_entrance(board, secrets):
    steps = {board.entrance: 0}
    for tile in (queue := [board.entrance]):
        for other in board.onward(tile, secrets):
            slanting = other in board.links[tile] and other - tile not in STRAIGHT
            if other not in steps and board.can_stand(other) and not slanting:
                steps[other] = steps[tile] + 1
                queue.append(other)
    return steps


@pytest.mark.parametrize("seed", range(25))
def test_the_way_to_a_room_is_as_short_as_a_plain_search_finds(seed):
    dungeon = maze(seed)
    board = Trial(dungeon).delve().board
    searches = [steps_from_entrance(board, secrets) for secrets in (False, True)]
    for room in board.rooms.values():
        tiles = board.areas[room.tiles[0]].tiles
        if board.entrance in tiles:
            continue
        steps = next((steps for steps in searches if not tiles.isdisjoint(steps)), None)
        way = way_to_room(dungeon, room.id)
        assert bool(way) == bool(steps)
        if way:
            outside, inside = map(board.tile_of, way)
            assert inside in tiles and outside not in tiles
            assert (
                steps[outside] + 1 == steps[inside] == min(steps[t] for t in tiles & steps.keys())
            )


def test_a_room_of_a_big_level_plays_the_same_when_cut_out():
    dungeon = warren(220, 400, 1_200)
    # The far stairs are the short way, so the party comes from the east.
    things = [
        Entrance(id=9_001, at=(2, 2)),
        Stairs(id=9_002, at=(3, 3), leads_to={"level": 1, "at": (169, 158)}),
    ]
    dungeon = dungeon.with_level(dungeon.levels[0].changed(put=things)).but(next_id=9_003)
    room = next(room for _, room in dungeon.all(Room) if room.at == (155, 155))
    whole = Trial(dungeon, room=room.id)
    part = whole.pared()
    assert part.dungeon.levels[0].count(Monster) < 600 and part.dungeon.entrance is None
    assert part.way_in.outside.at == (162, 158)
    cut, uncut = part.delve(), whole.delve()
    assert all(played(cut, seed) == played(uncut, seed) for seed in range(10))


def test_burning_a_curtain_leaves_every_door_its_own_state():
    game = Game.start(Trial(maze(2, lively=True)).delve(), 1)
    table, gates = game.table, game.table.board.door_edges
    curtain = next(gate for gate in gates if gate.is_prop)
    burn(table, curtain.id)
    assert table.board.door_edges == gates and table.door_states[curtain.index] == OPEN
    assert table.board.tall.isdisjoint(table.board.props[curtain.id].tiles)


@pytest.mark.parametrize("house_rules", [(), ("cut-corners",)])
def test_a_pocket_is_just_what_the_board_links(house_rules):
    for seed in range(12):
        board = Trial(maze(seed, lively=True), house_rules=house_rules).delve().board
        for pocket in Connectivity(board).pockets:
            linked = {pocket[0]}
            while more := {near for tile in linked for near in board.links[tile]} - linked:
                linked |= more
            assert linked == set(pocket)
