import pytest

from designer.engine.board.features import OPEN
from designer.engine.board.grid import square_at
from designer.model.errors import Refusal
from designer.model.things import Entrance, Room
from tests.engine.scenes import edited, log, sketch, start

KEEP = """
    party: Fighter, Dwarf, Priest
    z = Zombie
    O = Ogre
    ....#####....######
    @OO.....*...z?....#
    .OO.#####....#..z.#
"""


def trial(number, dungeon=None):
    dungeon = dungeon or sketch(KEEP)
    room = next(room for _, room in dungeon.all(Room) if room.number == number)
    return start(dungeon, room=room.id)


def squares(figures):
    return [square_at(figure.tile) for figure in figures]


def test_the_party_lines_up_outside_the_door_it_would_come_through():
    game = trial(2)
    table = game.table
    room = table.delve.approach.area.tiles
    assert room.isdisjoint(hero.tile for hero in table.heroes)
    assert all(x < 9 for x, _ in squares(table.heroes))
    assert table.in_fight and [monster.name for monster in table.monsters] == ["Zombie 1"]


def test_it_ends_with_the_fight_and_leaves_out_the_other_rooms():
    game = trial(2)
    outcome = game.finish()
    assert (outcome.ending, outcome.slain) == ("victory", 1)
    assert "Ogre" not in log(game) and "leave" not in log(game)


def test_a_secret_room_is_entered_by_its_secret_door():
    game = trial(3)
    assert (game.finish().ending, game.outcome.slain) == ("victory", 1)
    assert OPEN in game.table.door_states


def test_the_dungeon_needs_no_entrance():
    dungeon = sketch(KEEP)
    dungeon = edited(dungeon, remove=dungeon.levels[0].all(Entrance))
    assert trial(2, dungeon).finish().ending == "victory"


def test_a_room_that_is_gone_is_refused():
    with pytest.raises(Refusal, match="no such room"):
        start(KEEP, room=999)
