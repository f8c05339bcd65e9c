from pathlib import Path

import pytest

from designer.analysis.simulate.trial import Trial
from designer.engine.as_played import PlayedStats
from designer.engine.campaign.leaving import as_left
from designer.engine.campaign.matching import left_by, namesake, unmatched
from designer.engine.chronicle import adventure_of, chronicled
from designer.engine.delve import Delve, lay_table
from designer.engine.game import Game
from designer.engine.moments import best_moments
from designer.engine.record import Record
from designer.engine.redesign.compare import compare
from designer.engine.result import result_of
from designer.engine.rules.goal import turn_back
from designer.engine.rulings import fire_event, take_in
from designer.engine.saved_state import restore, snapshot
from designer.engine.witness import found_ids
from designer.formats import open_dungeon
from designer.formats.native.party_file import read_party, save_party
from designer.formats.native.saved_game import open_game, save_game
from designer.model.events import Event
from designer.model.things import Chest, Door, Monster
from designer.rulebook.inn import party_of
from designer.rulesets import catalogue, ruleset
from tests.engine.scenes import edited, sketch

SAMPLES = sorted((Path(__file__).parents[3] / "sample_dungeons").glob("*.dungeon"))
DEN = """
    party: Fighter, Dwarf, Elf
    g = Goblin
    ...#.....#...
    @..+...g.+...
    ...#....$#..$
"""


def delve_of(dungeon, party=(), left=None):
    return Delve(ruleset(dungeon.rules), dungeon, party, left=left)


def played(dungeon, choices=10_000, left=None, party=()):
    game = Game.start(delve_of(dungeon, party, left), 2)
    while game.decision and (len(game.choices) < choices or game.table.in_fight):
        game.step()
    game.table.driven_off = True
    turn_back(game.table)
    game.finish()
    return game


def kept(game):
    table = game.table
    return chronicled(table.delve.roster, table, adventure_of(table, game.outcome, "2031-05-17"))


@pytest.mark.parametrize("path", SAMPLES[3:], ids=lambda path: path.stem)
def test_in_every_game_a_party_finds_things_as_it_left_them_and_finishes_the_job(path, tmp_path):
    dungeon = open_dungeon(path)
    first = played(dungeon, 25)
    assert first.outcome.ending == "retreat"
    save_party(kept(first), tmp_path / "us.party")
    left = left_by(read_party(tmp_path / "us.party"), dungeon)
    delve, was = delve_of(dungeon, left=left), first.table
    table = lay_table(delve, 5)
    assert (table.known.seen, table.keys, table.looted) == (was.known.seen, was.keys, was.looted)
    assert table.door_states == was.door_states
    assert found_ids(table) ^ found_ids(was) <= {*was.board.monsters, *was.newcomers}
    assert as_left(table, left.day) == left
    assert unmatched(left, delve.board) == []
    assert as_left(restore(delve, snapshot(table)), left.day) == left
    assert any(Game.start(delve, seed).finish().ending == "victory" for seed in range(3))


def test_nothing_is_won_twice():
    dungeon = sketch(DEN)
    first = played(dungeon)
    assert (first.outcome.slain, result_of(first.table).goal_met) == (1, True)
    again = played(dungeon, left=as_left(first.table))
    result = result_of(again.table)
    assert (result.slain, result.gold, result.goal_met) == ([], 0, False)


def test_a_prisoner_who_was_brought_out_stays_out():
    dungeon = open_dungeon(SAMPLES[7])
    first = played(dungeon)
    table = lay_table(delve_of(dungeon, left=as_left(first.table)), 1)
    baker = table.figures[table.delve.goal.target]
    assert (baker.peace, baker.tiles) == ("out", ())
    assert played(dungeon, 0, as_left(first.table)).outcome.goals == first.outcome.goals


def test_a_body_that_was_not_searched_is_still_there():
    dungeon = open_dungeon(SAMPLES[4])
    game = Game.start(delve_of(dungeon), 2)
    while not any(loot.is_body for loot in game.table.known.loot.values()):
        game.step()
    table = lay_table(delve_of(dungeon, left=as_left(game.table)), 1)
    assert table.known.loot == game.table.known.loot


def test_a_dungeon_is_known_under_another_title_and_another_is_not_taken_for_it():
    dungeon, other = open_dungeon(SAMPLES[0]), open_dungeon(SAMPLES[1])
    party = kept(played(dungeon, 25))
    assert left_by(party, dungeon.but(title="Renamed")) == party.dungeons[0]
    impostor = other.but(title=dungeon.title)
    assert (left_by(party, other), left_by(party, impostor)) == (None, None)
    assert namesake(party, impostor)


def test_a_changed_dungeon_says_what_is_gone_and_has_its_new_monster():
    dungeon = sketch(DEN).but(title="Den")
    party = kept(played(dungeon))
    level = dungeon.levels[0]
    (goblin,), chest = level.all(Monster), level.all(Chest)[0]
    fresh = goblin.but(id=dungeon.next_id)
    changed = edited(dungeon, remove=[goblin, chest], put=[fresh]).but(next_id=fresh.id + 1)
    delve = delve_of(changed, left=left_by(party, changed))
    assert unmatched(delve.left, delve.board) == ["1 chest", "1 monster"]
    table = lay_table(delve, 1)
    assert [monster.id for monster in table.monsters] == [fresh.id]
    assert all(table.door_states[table.board.doors[d.id].index] == 0 for d in level.all(Door))


def test_going_back_replaces_what_is_remembered_and_a_wipe_changes_none_of_it():
    dungeon = open_dungeon(SAMPLES[0])
    party = kept(played(dungeon, 10))
    game = played(dungeon, left=party.dungeons[0], party=party)
    after = kept(game)
    assert (len(after.chronicle), [left.won for left in after.dungeons]) == (2, [True])
    for hero in game.table.party:
        hero.fallen = True
    wiped = adventure_of(game.table, game.outcome)
    assert chronicled(party, game.table, wiped).dungeons == party.dungeons


def test_balance_meets_the_dungeon_as_designed():
    dungeon = sketch(DEN)
    table = lay_table(Trial(dungeon, kept(played(dungeon))).delve(), 1)
    assert (table.looted, table.known.entered.keys() & table.figures.keys()) == (set(), set())
    assert table.door_states == table.board.first_states


def test_a_second_evening_saves_and_rewinds_to_its_own_start(tmp_path):
    dungeon = open_dungeon(SAMPLES[7])
    left = as_left(played(dungeon, 25).table)
    record = Record(delve_of(dungeon, left=left), 3)
    for _ in range(10):
        record.step()
    save_game(record, tmp_path / "game.delve")
    resumed, remark = open_game(tmp_path / "game.delve")
    resumed.rewind_to(0)
    assert (remark, as_left(resumed.game.table)) == ("", left)


def test_a_best_moment_names_the_foe_only_if_the_party_saw_it():
    table = played(sketch(DEN)).table
    assert sum(moment.words == "Felled a Goblin" for moment in best_moments(table)) == 1
    for figure in table.figures.values():
        figure.met = False
    assert not any("Goblin" in moment.words for moment in best_moments(table))


@pytest.mark.parametrize("path", SAMPLES[3:], ids=lambda path: path.stem)
def test_the_inn_has_the_stats_of_play_with_every_item(path):
    dungeon = open_dungeon(path)
    game, rules = catalogue(dungeon), ruleset(dungeon.rules)
    party, room = party_of(game, game.rules.usual_party[:1]), PlayedStats(rules, dungeon, game)
    for item in game.library.of("item"):
        member = party.members[0].but(items=(item.id,))
        table = lay_table(
            delve_of(sketch("@.").but(rules=dungeon.rules), party.but(members=[member])), 1
        )
        card = {(stat.name, stat.value) for stat in rules.card(table, table.party[0]).stats}
        assert card <= {(stat.name, stat.value) for stat in room.stats([member])[0]}


def test_a_chest_that_was_added_during_the_game_stays_empty():
    dungeon = sketch(DEN)
    game, chest = Game.start(delve_of(dungeon), 2), Chest(id=dungeon.next_id, at=(12, 0))
    design = edited(dungeon, put=[chest]).but(next_id=chest.id + 1)
    game.choose(take_in(compare(game.table, dungeon, design).revision))
    game.finish()
    assert chest.id in lay_table(delve_of(design, left=left_by(kept(game), design)), 1).looted


def test_a_crowd_that_came_from_the_reserve_does_not_share_a_square_on_another_evening():
    guards = Monster(id=90, at=(6, 0), stance="reserve", headcount={"fixed": 3})
    alarm = Event(id=91, at=(1, 0), when="use", success=[{"do": "bring", "target": 90}])
    dungeon = edited(sketch(DEN), put=[guards, alarm])
    game = Game.start(delve_of(dungeon), 2)
    game.choose(fire_event(91))
    table = lay_table(delve_of(dungeon, left=as_left(game.table)), 1)
    assert len({monster.tile for monster in table.monsters}) == len(table.monsters) >= 3
    assert all(table.occupant[monster.tile] is monster for monster in table.monsters)
