"""Each ready-made event plays as its name promises, in every game."""

import pytest

from designer.editing.events.aiming import Click
from designer.editing.events.ready_made import READY_MADE
from designer.editing.switching import Switch
from designer.engine.board.features import OPEN
from designer.engine.board.grid import square_at, tile_at
from designer.model.goals import Goal
from designer.model.terrain import Terrain
from designer.model.things import Door, Monster, Room
from designer.rulesets import GAMES
from tests.editing.plots import brushed
from tests.engine.scenes import altered, do, edited, labels, log, sketch, start

pytestmark = pytest.mark.parametrize("rules", GAMES)

HALLS = """
    .....#####.....#####...
    @......................
    .....#####.....#####...
"""
PASSAGE = 7, 1


def halls(rules, text=HALLS):
    """The goal is to reach the last room."""
    dungeon = sketch(text)
    last = max(dungeon.levels[0].all(Room), key=lambda room: room.at)
    return Switch(dungeon.but(goals=[Goal(kind="reach", target=last.id)]), rules).done()


def made(dungeon, name, *squares):
    level = dungeon.levels[0]
    monsters = {monster.at: monster.id for monster in level.all(Monster)}
    clicks = [Click.on(level.id, square, monsters.get(square)) for square in squares]
    return next(ready for ready in READY_MADE if ready.name == name).make(dungeon, clicks)


def play(game, condition):
    for _ in range(3000):
        if condition() or not game.decision:
            break
        game.step()
    assert condition(), log(game)


def is_open(game):
    (door,) = game.table.board.doors.values()
    return game.table.door_states[door.index] == OPEN


def has_happened(game, event):
    return lambda: event.id in game.table.story.happened


@pytest.mark.parametrize(
    ("name", "squares"),
    [
        ("Lever and portcullis", [(3, 0)]),
        ("Pressure plate", [(3, 0)]),
        ("Password door", [(2, 2)]),
        ("Two levers at once", [(3, 0), (1, 2)]),
    ],
)
def test_the_party_gets_through_a_gate_that_nothing_else_opens(rules, name, squares):
    dungeon, event = made(halls(rules), name, *squares, PASSAGE)
    game = start(dungeon)
    play(game, lambda: is_open(game))
    assert event.id in game.table.story.happened and event.success_text in log(game)
    play(game, lambda: len(game.table.known.entered) == 3)
    stuck = start(edited(dungeon, remove=[event]))
    play(stuck, lambda: not stuck.decision)
    assert not is_open(stuck)


def test_a_riddle_door_opens_only_to_the_right_answer(rules):
    game = start(made(halls(rules), "Riddle door", (3, 0), PASSAGE)[0])
    for answer, opens in (("They get it wrong", False), ("They get it right", True)):
        play(game, lambda: "Hear the riddle" in labels(game))
        do(game, "Hear the riddle")
        play(game, lambda: answer in labels(game))  # noqa: B023
        do(game, answer)
        assert is_open(game) == opens


def test_a_password_door_listens_on_the_side_where_the_word_is_written(rules):
    for written, side in (((2, 2), min), ((12, 0), max)):
        dungeon, listener = made(halls(rules), "Password door", written, PASSAGE)
        assert listener.at == side(dungeon.levels[0].all(Door)[0].squares)


def test_a_fountain_heals_the_whole_party(rules):
    game = start(made(halls(rules), "Healing fountain", (3, 0))[0])
    table = game.table
    card = table.delve.rules.card
    play(game, lambda: "Drink from the fountain" in labels(game))
    for hero in table.heroes:
        table.delve.rules.set_health(table, hero, max(card(table, hero).full - 1, 1))
    hurt = [hero for hero in table.heroes if card(table, hero).left < card(table, hero).full]
    do(game, "Drink from the fountain")
    play(game, lambda: "Every ache" in log(game))
    assert all(card(table, hero).left == card(table, hero).full for hero in table.heroes)
    assert log(game).count("is healed") == len(hurt) > 0


def with_monster(rules, **fields):
    text = "\n    g = Goblin" + HALLS.replace("#####...\n", "#####..g\n", 1)
    return altered(halls(rules, text), Monster, **fields)


def test_an_alarm_brings_a_sleeper_running(rules):
    dungeon, alarm = made(with_monster(rules, stance="sleep"), "Alarm", (5, 1), (22, 0))
    game = start(dungeon)
    play(game, has_happened(game, alarm))
    sleeper = game.table.figures[alarm.success[0].target]
    assert not sleeper.dormant and game.table.in_fight


def test_a_surprise_guest_is_not_there_until_the_party_comes_in(rules):
    dungeon, surprise = made(with_monster(rules), "Surprise guest", (21, 2), (22, 0))
    game, guest = start(dungeon), surprise.success[0].target
    play(game, lambda: len(game.table.known.entered) == 2)
    assert guest not in game.table.figures
    play(game, has_happened(game, surprise))
    assert guest in game.table.figures


def test_a_bridge_falls_behind_the_party(rules):
    dungeon = brushed(
        brushed(halls(rules), Terrain.CHASM, 11, 0, 13, 3), Terrain.BRIDGE, 11, 1, 13, 2
    )
    dungeon, fall = made(dungeon, "Collapsing bridge", (15, 1), (12, 1))
    game = start(dungeon)
    play(game, has_happened(game, fall))
    assert not any(game.table.board.can_stand(tile_at(0, (x, 1))) for x in (11, 12))
    assert all(square_at(hero.tile)[0] > 12 for hero in game.table.heroes)


def test_a_toll_is_paid_in_place_of_a_fight(rules):
    dungeon, toll = made(halls(rules), "Toll", (13, 1))
    game = start(dungeon)
    game.table.gold = 12
    play(game, has_happened(game, toll))
    assert game.table.gold == 2
    play(game, lambda: len(game.table.known.entered) == 3)
    assert not game.table.figures[toll.subject].fallen
