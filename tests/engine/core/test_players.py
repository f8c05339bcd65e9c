"""Mixed tactics: another table of players for each seed, and no favourite compass direction."""

from collections import Counter

import pytest

from designer.engine.board.grid import square_at
from designer.engine.core.players import TEMPERS, players_for
from designer.engine.record import Record
from designer.formats.native.saved_game import open_game, save_game
from designer.rulebook.inn import party_of
from designer.rulesets import GAMES, catalogue, rulebook
from tests.engine.scenes import do, log, sketch, start, where, who

HALL = "@.......\n........\n........"


def test_mixed_tactics_draw_every_temper_and_some_slips_and_orders():
    tables = [players_for("mixed", seed, keep_order=False) for seed in range(1, 65)]
    tempers = Counter(table.temper for table in tables)
    assert tempers == {"cautious": 16, "standard": 32, "reckless": 16}
    assert len({table.slips for table in tables}) == 4
    assert 20 < sum(bool(table.shuffle) for table in tables) < 44


@pytest.mark.parametrize("temper", TEMPERS)
def test_a_single_temper_makes_no_slips_and_keeps_its_order(temper):
    tables = {players_for(temper, seed, keep_order=False) for seed in range(1, 65)}
    assert {(table.temper, table.slips, table.shuffle) for table in tables} == {(temper, 0, 0)}
    assert len({table.orientation for table in tables}) == 8


def test_a_saved_party_keeps_its_marching_order_and_another_does_not():
    dungeon = sketch(HALL)
    party = party_of(catalogue(dungeon), ["Wizard", "Fighter", "Thief"])

    def orders(party):
        games = (start(dungeon, seed=seed, party=party, tactics="mixed") for seed in range(24))
        return {tuple(hero.name[0] for hero in game.table.heroes) for game in games}

    assert orders(party) == {("W", "F", "T")}
    assert len(orders(["Wizard", "Fighter", "Thief"])) > 2


def test_a_tie_between_squares_goes_to_each_side_as_often():
    places = Counter()
    for seed in range(8):
        game = start("party: Fighter, Priest\n...\n.@.\n...", seed=seed)
        places[square_at(game.table.heroes[1].tile)] += 1
    assert places == dict.fromkeys([(1, 0), (0, 1), (2, 1), (1, 2)], 2)


@pytest.mark.parametrize("rules", GAMES)
def test_a_mixed_game_is_saved_with_its_players(rules, tmp_path):
    monster = rulebook(rules).library.of("monster")[0].name
    game = start(f"rules: {rules}\nm = {monster}\n@...+..m.\n....#...m", tactics="mixed")
    record = Record(game.table.delve, 7)
    for _ in range(4):
        record.step()
    save_game(record, tmp_path / "mixed.delve")
    again, remark = open_game(tmp_path / "mixed.delve")
    assert (remark, again.game.table.players) == ("", record.game.table.players)
    assert (again.game.finish(), log(again.game)) == (record.game.finish(), log(record.game))


def test_followers_go_round_a_trap_that_the_leader_has_sprung():
    game = start("party: Fighter, Priest, Wizard\n.........\n@...^....\n.........")
    do(game, (8, 1), dice=[1, 6])
    assert where(game, "Fighter") == (4, 1)
    do(game, (8, 1))
    assert log(game).count("springs") == 1
    assert all(square_at(who(game, kind).tile)[0] > 4 for kind in ("Priest", "Wizard"))
