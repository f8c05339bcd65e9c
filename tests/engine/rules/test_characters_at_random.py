"""Random maps whose monsters have every attitude and morale, with offers that change them."""

from random import Random
from typing import get_args

import pytest

from designer.engine.core.players import TEMPERS
from designer.engine.delve import Delve
from designer.engine.game import Game
from designer.engine.lines import transcript
from designer.engine.record import Record
from designer.model.entries import Profile
from designer.model.events import Allegiance, Event
from designer.model.things import Attitude, Monster, Morale
from designer.rulesets import GAMES, ruleset
from tests.engine.mazes import maze
from tests.engine.test_any_game import check, play_at_random


def peopled(rules, seed):
    dungeon, random = maze(seed, rules, seed % 2), Random(seed)
    monsters = list(dungeon.all(Monster))
    for level, old in monsters:
        attitude, morale = random.choice(get_args(Attitude)), random.choice(get_args(Morale))
        new = old.but(attitude=attitude, morale=morale, says="Hello")
        if new.is_character and old.size == (1, 1) and random.random() < 0.5:
            new = new.with_profile(rules, "monster", Profile(entry="villager"))
        result = {
            "do": random.choice(["side", "side", "side", "harm", "heal", "wake", "attack"]),
            "target": random.choice([old, random.choice(monsters)[1]]).id,
            "side": random.choice(get_args(Allegiance)),
        }
        when = random.choice(["talk", "talk", "hurt", "fall", "approach"])
        event = Event(id=dungeon.next_id, at=old.at, when=when, subject=old.id, success=[result])
        changed = dungeon.level(level.id).changed(remove=[old], put=[new, event])
        dungeon = dungeon.with_level(changed).but(next_id=event.id + 1)
    return Delve(ruleset(rules), dungeon, tactics=TEMPERS[seed % 3])


@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.parametrize("seed", range(12))
def test_no_game_stalls_or_overlaps_by_tactics_or_at_random(rules, seed):
    delve = peopled(rules, seed)
    game = Game.start(delve, seed)
    while game.decision:
        check(game, game.step())
        assert all(one.peace and one.tiles for one in game.table.bystanders)
        assert not any(one.peace for one in (*game.table.heroes, *game.table.monsters))
    record = Record(delve, seed)
    play_at_random(record, Random(seed), meddle=0.05 * (seed % 3 == 0))
    assert "stalled" not in (game.outcome.ending, record.game.outcome.ending)
    assert transcript(record.game.table)


def test_a_party_gives_up_a_fight_in_which_nobody_ever_moves():
    game = Game.start(peopled("fudge", 51), 51)
    assert game.finish().ending != "stalled"
