"""Taking a change to the design into a game that is under way."""

import pytest

from designer.analysis.simulate.trial import Trial
from designer.engine import rulings
from designer.engine.board.features import OPEN
from designer.engine.board.grid import tile_at
from designer.engine.campaign.leaving import as_left
from designer.engine.delve import Delve
from designer.engine.lines import transcript
from designer.engine.record import Record
from designer.engine.redesign.compare import compare
from designer.engine.saved_state import restore
from designer.formats.native.saved_game import open_game, save_game
from designer.model.errors import Refusal
from designer.model.events import Event
from designer.model.level import Level
from designer.model.numbers import Headcount
from designer.model.placed import Place
from designer.model.terrain import Terrain
from designer.model.things import Chest, Door, Monster, Room, Stairs
from designer.rulesets import ruleset
from tests.engine.scenes import altered, edited, sketch

DESIGN = sketch("""
    party: Fighter
    g = Goblin
    @..$#....#...
    ....+..g.+..$
    ....#....#...
""")
NEW = DESIGN.next_id


def begin(design=DESIGN):
    return Record(Delve(ruleset("dungeoneer"), design), 1)


def take(record, design):
    revision, left_out = compare(record.game.table, record.delve.dungeon, design)
    if revision:
        record.choose(rulings.take_in(revision))
    return left_out


def test_a_room_is_dug_and_stocked_beyond_what_is_seen_and_the_party_clears_it():
    record, dug = begin(), dict.fromkeys([(13, 1), (14, 1), (15, 1)], Terrain.FLOOR)
    rat = Monster(id=NEW, at=(15, 1), name="Nibbles")
    design = edited(DESIGN, terrain=dug, put=[rat])
    assert take(record, design) == []
    assert compare(record.game.table, DESIGN, design) == (None, [])
    record.game.finish()
    assert "Nibbles" in transcript(record.game.table)


def test_what_is_seen_is_named_and_left_out_and_the_rest_is_taken():
    record = begin()
    design = altered(altered(DESIGN, Chest, locked=True), Chest, 1, locked=True)
    design = edited(design, terrain={(1, 3): Terrain.FLOOR}).but(house_rules=("all-lit",))
    left_out = take(record, design)
    assert left_out == ["the chest in room 1", "the floor and walls", "the house rules"]
    board = record.game.table.board
    assert [lock.tiles for lock in board.locks.values()] == [(tile_at(0, (12, 1)),)]
    assert not board.terrain(tile_at(0, (1, 3)))


def test_a_thing_stays_out_with_the_ground_that_it_stands_on():
    tunnel = dict.fromkeys([(1, 3), (1, 4), (1, 5)], Terrain.FLOOR)
    record = begin()
    left_out = take(record, edited(DESIGN, terrain=tunnel, put=[Chest(id=NEW, at=(1, 5))]))
    assert (left_out, record.choices) == (["the new chest", "the floor and walls"], [])


def test_new_things_keep_their_links_and_take_no_id_from_a_figure_in_play(tmp_path):
    design = altered(DESIGN, Monster, headcount=Headcount(fixed=3))
    record = begin(design)
    record.choose(rulings.add("goblin", tile_at(0, (8, 0))))
    before = {spawn.id: spawn.name for spawn in record.game.table.board.monsters.values()}
    gate = Door(id=NEW, at=(12, 1), side="west", sealed=True)
    lever = Event(id=NEW + 1, at=(10, 2), when="use", success=[{"do": "open", "target": NEW}])
    pair = Monster(id=NEW + 2, at=(10, 0), headcount=Headcount(fixed=2))
    design = edited(design, put=[gate, lever, pair])
    take(record, design)
    take(record, edited(design, put=[Monster(id=NEW + 3, at=(12, 2), headcount=pair.headcount)]))
    table = record.game.table
    assert before.items() <= {s.id: s.name for s in table.board.monsters.values()}.items()
    assert len(table.board.monsters) == 7 and table.newcomers.keys().isdisjoint(
        table.board.monsters
    )
    record.choose(rulings.fire_event(*table.board.events))
    assert table.door_states[table.board.doors[max(table.board.doors)].index] == OPEN
    save_game(record, tmp_path / "friday.delve")
    assert open_game(tmp_path / "friday.delve")[0].game.finish() == record.game.finish()


def test_a_roaming_monster_that_nobody_has_met_can_be_changed_or_deleted():
    design = altered(DESIGN, Monster, stance="wander")
    record, (_, goblin) = begin(design), next(design.all(Monster))
    take(record, altered(design, Monster, profiles={"monster": "zombie"}))
    assert [monster.name for monster in record.game.table.monsters] == ["Zombie"]
    take(record, edited(design, remove=[goblin]))
    assert not record.game.table.monsters
    trial = Trial.from_here(record)
    assert not restore(trial.delve(), trial.position.table).monsters


def test_a_monster_that_has_been_met_keeps_its_stats_but_takes_a_new_name():
    record, (_, door) = begin(), next(DESIGN.all(Door))
    record.choose(rulings.open_door(door.id))
    record.choose(rulings.move(-1, tile_at(0, (5, 1))))
    while not record.game.decision.between_actions:
        record.step()
    assert take(record, altered(DESIGN, Monster, profiles={"monster": "zombie"})) == [
        "Goblin in room 2"
    ]
    assert take(record, altered(altered(DESIGN, Monster, name="Snik"), Room, name="Hall")) == []
    assert [monster.name for monster in record.game.table.monsters] == ["Snik"]


def test_a_new_level_is_reached_by_new_stairs():
    cellar = Level(id=NEW).changed(terrain={(0, 0): Terrain.FLOOR, (1, 0): Terrain.FLOOR})
    stairs = Stairs(id=NEW + 1, at=(10, 0), leads_to=Place(level=NEW, at=(0, 0)))
    record = begin()
    take(record, edited(DESIGN.but(levels=(*DESIGN.levels, cellar)), put=[stairs]))
    (way,) = record.game.table.board.stairways.values()
    assert way.leads_to == tile_at(1, (0, 0))


def test_another_dungeon_is_refused():
    with pytest.raises(Refusal, match="not the one"):
        take(begin(), sketch("..@\n..$"))


def test_the_party_remembers_a_new_monsters_fate_by_its_id_in_the_design():
    record, design = begin(), edited(DESIGN, put=[Monster(id=NEW, at=(10, 0))])
    take(record, design)
    record.choose(rulings.set_health(max(record.game.table.board.monsters), 0))
    back = Record(Delve(ruleset("dungeoneer"), design, left=as_left(record.game.table)), 2)
    assert back.game.table.figures[NEW].fallen
