"""What the party knows of a door that a monster opens."""

import json

import pytest

from designer.engine.board.features import OPEN, SHUT
from designer.engine.board.grid import tile_at
from designer.engine.rules.awareness import bring_into_play
from designer.engine.rules.movement import move_monster
from designer.engine.saved_state import restore, snapshot
from tests.engine.scenes import do, start, until, who

ROUND_A_CORNER = """
    rules: {}
    party: Fighter
    z = Zombie
    @...+.z
    .######
    .######
    ....###
"""


def opened_by_a_zombie(rules, *way):
    game = start(ROUND_A_CORNER.format(rules))
    do(game, *way)
    table, (door,) = game.table, game.table.board.doors.values()
    (recruit,) = table.board.monsters.values()
    bring_into_play(table, recruit)
    move_monster(table, who(game, "Zombie"), [tile_at(0, (x, 0)) for x in (5, 4, 3)])
    return game, door, table.log[-1].line(table)


@pytest.mark.parametrize("rules", ["dungeoneer", "fudge"])
def test_a_door_opened_out_of_sight_is_shut_to_the_party_until_it_looks_again(rules):
    game, door, line = opened_by_a_zombie(rules, (0, 3), (3, 3))
    table = game.table
    assert line.private
    assert (table.door_states[door.index], table.as_last_seen(door)) == (OPEN, SHUT)
    saved = json.loads(json.dumps(snapshot(table)))
    assert restore(table.delve, saved).as_last_seen(door) == SHUT
    until(game, lambda: not table.sight(who(game, "Fighter")).isdisjoint(door.tiles))
    assert table.as_last_seen(door) == OPEN


def test_a_door_opened_before_the_partys_eyes_is_no_secret():
    game, door, line = opened_by_a_zombie("dungeoneer", (1, 0))
    assert not line.private
    assert game.table.as_last_seen(door) == OPEN
