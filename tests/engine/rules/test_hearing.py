"""A fight goes on while a monster that is out of sight can hear it."""

import pytest

from designer.engine.board.grid import NOWHERE, tile_at
from designer.engine.fight.round import end_fight_if_over
from designer.engine.rules.awareness import bring_into_play, start_fight
from tests.engine.scenes import start

MONSTERS = {"dungeoneer": "Goblin", "fudge": "Goblin", "quantum": "Orc", "d8": "Minion"}
BEND = "@.\n#.\nm.\n"
LONG_WAY_ROUND = "@......\n######.\nm......\n"


def lost_hunter(rules, rows):
    """A fight in which the only monster has lost sight of the only hero."""
    table = start(f"rules: {rules}\nm = {MONSTERS[rules]}\n{rows}", party=["Fighter"]).table
    monster = bring_into_play(table, next(iter(table.board.monsters.values())))
    table.place(table.heroes[0], tile_at(0, (0, 0)))
    table.place(monster, tile_at(0, (0, 2)))
    start_fight(table)
    monster.last_saw_hero_at = NOWHERE
    return table, monster


@pytest.mark.parametrize("rules", MONSTERS)
def test_a_monster_just_round_the_corner_hunts_on(rules):
    table, monster = lost_hunter(rules, BEND)
    end_fight_if_over(table)
    assert table.in_fight and not monster.in_sight
    assert monster.last_saw_hero_at == table.heroes[0].tile


def test_one_that_is_near_only_through_a_wall_does_not():
    table, _ = lost_hunter("quantum", LONG_WAY_ROUND)
    end_fight_if_over(table)
    assert not table.in_fight


@pytest.mark.parametrize("state", ["asleep", "neutral", "helpless"])
def test_nor_does_one_that_is_in_no_state_to(state):
    table, monster = lost_hunter("quantum", BEND)
    setattr(monster, state, True)
    end_fight_if_over(table)
    assert not table.in_fight


def test_a_hidden_hero_is_not_heard():
    table, _ = lost_hunter("quantum", BEND)
    table.heroes[0].hidden = True
    end_fight_if_over(table)
    assert not table.in_fight
