"""Traps on the march, in every game."""

import pytest

from designer.engine.board.grid import square_at, tile_at
from designer.engine.game import Game
from tests.engine.scenes import do, log, start, where, who


@pytest.mark.parametrize(("rules", "roll"), [("quantum", "tries to dodge"), ("d8", "to dodge")])
def test_whoever_springs_a_trap_on_the_way_out_rolls_for_it(rules, roll):
    game = start(f"rules: {rules}\n@....^......")
    table = game.table
    table.known.seen.update(tile_at(0, (x, 0)) for x in range(12))
    (trap,) = table.board.traps.values()
    table.known.traps[trap.id] = trap
    for x, hero in enumerate(table.heroes, 7):
        table.place(hero, tile_at(0, (x, 0)))
    game = Game(table)
    do(game, "Leave the dungeon")
    game.finish()
    assert not table.sprung
    assert log(game).count("sets off") == len(table.party)
    assert all(
        any(h.name in line and roll in line for line in log(game).split("\n")) for h in table.party
    )


def test_a_hero_who_is_crowded_off_a_square_does_not_hop_over_a_trap():
    game = start("party: Fighter, Priest, Thief\n@......^......")
    table = game.table
    do(game, (5, 0))
    for name, x in (("Fighter", 4), ("Priest", 5), ("Thief", 6)):
        table.place(who(game, name), tile_at(0, (x, 0)))
    game = Game(table)
    do(game, "Disarm the simple trap", dice=[1])
    assert "Tamsin tries to disarm" in log(game)
    assert max(square_at(hero.tile) for hero in table.heroes) == where(game, "Thief") == (6, 0)
