"""Danger counts deaths and routs, but not a party that is only stopped."""

import json

import pytest

from designer.analysis.simulate.batch import simulate
from designer.analysis.simulate.report import Report, RoomOdds
from designer.analysis.simulate.tally import Share, Tally
from designer.analysis.simulate.trial import Trial
from designer.cli import main
from designer.model.things import Room
from designer.printing.key.odds import _in_words
from designer.rulesets import GAMES, ruleset
from tests.engine.scenes import sketch

VAMPIRES = """
    party: Fighter, Wizard, Thief, Priest
    v = Vampire
    ...###....###....vvvv
    @..+.+....+.+....vvvv
    ...###....###....vvvv
"""


def report(dungeon, runs=20, **settings):
    trial = Trial(dungeon, **settings)
    return Report(trial.delve(), 1, simulate(trial, 1, runs))


def test_a_crowd_that_the_party_flees_is_deadly(tmp_path, capsys):
    (tmp_path / "nest.txt").write_text(VAMPIRES)
    words = ["simulate", str(tmp_path / "nest.txt"), "--runs", "20", "--tactics", "standard"]
    words += ["--seed", "1"]
    assert main([*words, "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert result["any_death"] < 0.3 and result["driven_off"] > 0.9
    assert (result["danger"], result["difficulty"]) == (1, "deadly")
    assert result["danger_interval"][0] > 0.8
    assert [room["danger"] for room in result["rooms"]] == [0, 0, 1]
    assert result["rooms"][2]["any_death"] < 0.3
    assert result["disaster_seed"] is not None
    assert main(words) == 0
    assert "Driven off  100.0%" in capsys.readouterr().out


def test_so_is_its_room_alone_and_the_printed_key_says_so():
    dungeon = sketch(VAMPIRES)
    nest = next(room for _, room in dungeon.all(Room) if room.number == 3)
    odds = report(dungeon, room=nest.id)
    assert odds.difficulty == "deadly"
    line = _in_words(RoomOdds.of(odds.tally, nest.id, 1, 3, ""))
    assert "Danger 100% (deadly)" in line
    assert f"driven off on {odds.tally.driven_off.value:.0%}" in line


def test_the_printed_danger_is_not_rounded_into_the_next_band():
    room = RoomOdds.of(Tally(), 1, 1, 1, "")._replace(
        reached=Share(500, 500), danger=Share(49, 500)
    )
    assert "Danger 9% (easy)" in _in_words(room)


@pytest.mark.parametrize("rules", GAMES)
def test_a_party_that_finds_no_way_on_is_not_driven_off(rules):
    tally = report(sketch(f"rules: {rules}\n@...##...\n....##...\n....##..."), 3).tally
    assert (tally.stopped.value, tally.danger.value, tally.disaster()) == (1, 0, None)


@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.parametrize(("cause", "danger"), [("should_retreat", 1), ("short_of_light", 0)])
def test_going_home_hurt_is_a_rout_and_going_home_for_light_is_not(
    rules, cause, danger, monkeypatch
):
    monkeypatch.setattr(type(ruleset(rules).tactics), cause, lambda self, table: "Enough")
    tally = report(sketch(f"rules: {rules}\n@...#...\n....+...\n....#..."), 2).tally
    assert (tally.endings["retreat"], tally.danger.value) == (2, danger)


def test_going_home_hurt_with_the_goal_met_is_no_rout(monkeypatch):
    monkeypatch.setattr(
        type(ruleset("dungeoneer").tactics), "should_retreat", lambda self, table: "Enough"
    )
    tally = report(sketch("@...\n....\n...."), 2).tally
    assert (tally.endings["victory"], tally.danger.value) == (2, 0)


def test_a_monster_that_the_party_dares_not_face_is_the_danger_of_its_own_room(monkeypatch):
    monkeypatch.setattr(
        type(ruleset("kazuhiko").tactics), "will_fight", lambda self, table, monster: False
    )
    dungeon = sketch("rules: kazuhiko\ng = Goblin\n@..#...#...\n...+.g.+...\n...#...#...")
    odds = report(dungeon)
    hall, lair, _ = odds.rooms()
    assert odds.tally.routs == lair.driven_off.some > 0 == hall.danger.some
