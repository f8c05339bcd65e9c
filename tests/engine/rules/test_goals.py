"""Several goals, the endings that they lead to, and how the tactics go about them."""

import json
import re

import pytest

from designer.analysis.simulate.batch import simulate
from designer.analysis.simulate.report import Report
from designer.analysis.simulate.trial import Trial
from designer.cli import main
from designer.engine.epilogue import epilogue, goal_sentences
from designer.engine.game import Game
from designer.engine.result import result_of
from designer.engine.rules.characters.standing import standing
from designer.engine.rules.goal_states import known_state, state_of
from designer.engine.saved_state import restore, snapshot
from designer.formats import save_dungeon
from designer.model.events import Event
from designer.model.goals import Endings, Goal
from designer.model.things import NO_TREASURE, Chest, Monster, Room, Treasure
from designer.rulesets import GAMES
from tests.engine.scenes import altered, do, edited, log, sketch, start, until

EVERY_GAME = pytest.mark.parametrize("rules", GAMES)
HALLS = """
    rules: {}
    ....#.....#.....#.....
    @...+.....+.....+.....
    ....#.....#.....#.....
"""
PIP, ABBOT, BOX, LEVER = 90, 91, 92, 93
ENDINGS = Endings(victory="Bells ring.", retreat="Another day.", wipe="All is quiet.")


def person(rules, thing_id, at, name, attitude, kind="child", treasure=NO_TREASURE):
    profiles = {rules: {"monster": {"entry": kind}}}
    fields = {"name": name, "attitude": attitude, "treasure": treasure}
    return Monster(id=thing_id, at=at, profiles=profiles, **fields)


def abbey(rules, *things):
    """The abbot is in the first room, the bell in the third and Pip in the last."""
    put = [
        person(rules, ABBOT, (2, 0), "Abbot", "friendly", "sage"),
        Chest(id=BOX, at=(13, 0), treasure=Treasure(gold=0, items=(), keys=("Bell",))),
        person(rules, PIP, (20, 0), "Pip", "captive"),
    ]
    return edited(sketch(HALLS.format(rules)), put=[*put, *things]).but(endings=ENDINGS)


def room(dungeon, nth):
    return sorted((room for _, room in dungeon.all(Room)), key=lambda room: room.at)[nth - 1].id


def with_goals(dungeon, *goals):
    return dungeon.but(goals=[Goal(id=n, **goal) for n, goal in enumerate(goals, 1)])


def harming_pip(at):
    harm = {"do": "harm", "target": PIP}
    return Event(id=LEVER, at=at, when="entry", success=[harm, harm])


@EVERY_GAME
def test_the_party_goes_on_for_an_optional_goal_and_else_goes_home(rules):
    dungeon = abbey(rules)
    near = {"kind": "reach", "target": room(dungeon, 2)}
    assert start(with_goals(dungeon, near)).finish().rooms_entered == 2
    game = start(with_goals(dungeon, near, {"kind": "rescue", "target": PIP, "optional": True}))
    outcome = game.finish()
    assert (outcome.ending, outcome.goals) == ("victory", {1, 2})
    assert standing(game.table, PIP) == "out"


@EVERY_GAME
def test_an_escort_is_led_back_to_a_room_and_stays_there(rules):
    dungeon = abbey(rules)
    game = start(with_goals(dungeon, {"kind": "escort", "target": PIP, "to": room(dungeon, 2)}))
    assert game.finish().ending == "victory"
    assert "brings Pip to" in log(game) and log(game).count("Pip comes along") == 1
    assert standing(game.table, PIP) == "peace"


@EVERY_GAME
def test_somebody_who_is_also_to_be_rescued_comes_on_from_the_room(rules):
    dungeon = abbey(rules)
    escort = {"kind": "escort", "target": PIP, "to": room(dungeon, 2)}
    outcome = start(with_goals(dungeon, escort, {"kind": "rescue", "target": PIP})).finish()
    assert (outcome.ending, outcome.goals) == ("victory", {1, 2})


@EVERY_GAME
@pytest.mark.parametrize("what", [{"key": "bell"}, {"target": BOX}])
@pytest.mark.parametrize("to", ["out", "room", "abbot"])
def test_a_thing_is_brought_back(rules, what, to):
    dungeon = abbey(rules)
    goal = {"kind": "bring", "to": {"room": room(dungeon, 2), "abbot": ABBOT}.get(to), **what}
    game = start(with_goals(dungeon, goal))
    table, played = game.table, game.table.delve.goal
    until(game, lambda: BOX in table.looted)
    assert state_of(table, played) == ("in hand" if to == "out" else "open")
    outcome = game.finish()
    assert (outcome.ending, outcome.goals, outcome.rooms_entered) == ("victory", {1}, 3)
    assert result_of(table).goal_met


@EVERY_GAME
def test_an_event_meets_a_goal(rules):
    meets = [{"do": "goal", "goal": 1}]
    lever = Event(id=LEVER, at=(7, 0), when="use", action="Ring the bell", success=meets)
    game = start(with_goals(abbey(rules, lever), {"kind": "event"}))
    assert goal_sentences(game.table.delve) == ["Ring the bell."]
    assert (game.finish().ending, game.outcome.rooms_entered) == ("victory", 2)
    assert "A goal is met. Ring the bell." in log(game)


@EVERY_GAME
def test_a_lost_goal_is_given_up(rules):
    frees = [{"do": "side", "target": PIP, "side": "party"}]
    winch = Event(id=94, at=(21, 2), when="use", success=frees)
    dungeon = altered(abbey(rules, harming_pip((13, 2)), winch), Monster, 0, at=(7, 0))
    game = start(with_goals(dungeon, {"kind": "rescue", "target": PIP, "missed_text": "Poor Pip."}))
    outcome = game.finish()
    assert (outcome.ending, outcome.driven_off, outcome.rooms_entered) == ("retreat", False, 3)
    assert "A goal is lost" in log(game) and "The goal can no longer be met" in log(game)
    assert epilogue(game.table, outcome) == ["Another day.", "Poor Pip."]
    assert not result_of(game.table).goal_met


def test_the_party_does_not_know_of_a_loss_that_it_has_not_seen():
    dungeon = abbey("dungeoneer", harming_pip((7, 2)))
    game = start(with_goals(dungeon, {"kind": "rescue", "target": PIP}))
    table, goal = game.table, game.table.delve.goal
    until(game, lambda: state_of(table, goal) == "lost")
    assert known_state(table, goal) == "open" and "A goal is lost" not in log(game)
    assert game.finish().rooms_entered == 4


def test_a_treasure_is_lost_when_its_owner_goes_off_with_it():
    leaving = Event(
        id=LEVER, at=(7, 2), when="entry", success=[{"do": "side", "target": ABBOT, "side": "gone"}]
    )
    game = start(with_goals(abbey("dungeoneer", leaving), {"kind": "fetch", "target": ABBOT}))
    assert (game.finish().ending, game.outcome.rooms_entered) == ("retreat", 2)


def test_leaving_wins_only_with_every_goal_that_is_needed():
    dungeon = abbey("dungeoneer")
    here = {"kind": "reach", "target": room(dungeon, 1), "met_text": "You were there."}
    for optional, ending, text in (
        (True, "victory", "Bells ring."),
        (False, "retreat", "Another day."),
    ):
        pip = {"kind": "rescue", "target": PIP, "optional": optional, "missed_text": "Pip waits."}
        game = start(with_goals(dungeon, here, pip))
        do(game, "Leave the dungeon")
        assert game.outcome.ending == ending
        assert epilogue(game.table, game.outcome) == [text, "You were there.", "Pip waits."]


def test_goals_whose_targets_are_gone_fall_back_or_drop_out():
    gone = {"kind": "rescue", "target": 999, "words": "Find Nobody", "met_text": "Found."}
    others = gone, {"kind": "event"}, {"kind": "escort", "target": PIP, "to": 999, "optional": True}
    game = start(with_goals(abbey("dungeoneer"), gone, *others))
    assert goal_sentences(game.table.delve) == [
        "Enter every room, and defeat every monster.",
        "Optional: Get Pip out alive.",
    ]
    assert epilogue(game.table, game.finish()) == ["Bells ring."]


def quest(rules):
    dungeon = abbey(rules)
    return with_goals(
        dungeon,
        {"kind": "bring", "key": "Bell", "to": ABBOT, "met_text": "The ⟦b⟧abbot⟦/b⟧ beams."},
        {"kind": "escort", "target": PIP, "to": room(dungeon, 2), "optional": True},
        {"kind": "slay", "target": ABBOT + 100, "optional": True},
        {"kind": "bring", "key": "Moon", "optional": True, "words": "Fetch the moon"},
    )


@EVERY_GAME
def test_a_game_that_is_saved_at_any_round_ends_alike(rules):
    delve, saves = start(quest(rules)).table.delve, []
    game = Game.start(delve, 1, each_round=lambda table: saves.append(json.dumps(snapshot(table))))
    assert game.finish().goals == {1, 2}
    for saved in saves[::2]:
        again = Game(restore(delve, json.loads(saved)))
        assert (again.finish(), log(again)) == (game.outcome, log(game))


def test_a_simulation_says_how_often_each_goal_is_met():
    trial = Trial(quest("dungeoneer"))
    goals = Report(trial.delve(), 1, simulate(trial, 1, 6)).as_json()["goals"]
    assert [(goal["kind"], goal["optional"], goal["met"]) for goal in goals] == [
        ("bring", False, 1),
        ("escort", True, 1),
        ("bring", True, 0),
    ]


def test_the_commands_tell_of_goals_and_endings(tmp_path, capsys):
    def printed(command, *flags):
        assert main([command, str(tmp_path / "a.dungeon"), *flags]) == 0
        return capsys.readouterr().out

    save_dungeon(quest("dungeoneer"), tmp_path / "a.dungeon")
    played = printed("play", "--seed", "1")
    assert "Bring the Bell to Abbot.\nOptional: Lead Pip" in played
    assert "Bells ring.\n\nThe abbot beams.\n" in played and "Missed: Fetch the moon" in played
    assert re.search(r" 0\.0% .*Optional: Fetch the moon", printed("simulate", "--runs", "3"))
    info = json.loads(printed("info", "--json"))
    assert [info[key] for key in ("goal", "events", "characters", "handouts")] == ["bring", 0, 2, 0]
