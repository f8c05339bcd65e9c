import json
from collections import Counter

import pytest

from designer.analysis.simulate.answers import answers, spread
from designer.analysis.simulate.assumptions import assumed
from designer.analysis.simulate.batch import simulate
from designer.analysis.simulate.report import Report
from designer.analysis.simulate.tally import Tally
from designer.analysis.simulate.trial import Trial, run_seed
from designer.cli import main
from designer.engine.core.log import Fell
from designer.engine.record import Record
from designer.model.things import Monster
from designer.rulebook.inn import party_of
from designer.rulesets import GAMES, catalogue, rulebook
from tests.engine.scenes import altered, sketch

WARREN = """
    party: Fighter, Wizard, Thief, Priest
    g = Goblin
    ...#.....#...
    @..+..gg.+.g.
    ...#.....#...
"""
OGRES = """
    party: Fighter, Thief
    g = Goblin
    o = Ogre
    ...#.....#......
    @..+...g.+..oo..
    ...#.....#..oo..
"""


def played(dungeon, runs=8, **options):
    trial = Trial(sketch(dungeon) if isinstance(dungeon, str) else dungeon, **options)
    return Report(trial.delve(), 1, simulate(trial, 1, runs))


def with_deeds(deeds):
    """Deeds by kind, each a list in the order of the party."""
    delve = Trial(sketch(WARREN)).delve()
    done = {
        (kind, hero.id): times
        for kind, each in deeds.items()
        for hero, times in zip(delve.party, each, strict=True)
    }
    return Report(delve, 1, Tally(runs=1, deeds=Counter(done)))


@pytest.mark.parametrize("rules", GAMES)
def test_every_game_answers_all_four_questions(rules):
    monster = next(e for e in rulebook(rules).library.of("monster") if e.size == (1, 1))
    report = played(f"rules: {rules}\nm = {monster.name}\n@....m\n......\n......", 4)
    heroes, (low, typical, high) = report.heroes(), report.minutes
    assert 5 < low <= typical <= high
    assert sum(hero.spotlight for hero in heroes) == pytest.approx(1)
    assert sum(hero.gold for hero in heroes) == pytest.approx(report.tally.gold / 4)
    said = answers(report)
    assert said.danger.verdict.startswith(report.difficulty.capitalize())
    assert "estimate" in said.length.detail and heroes[0].name in said.moments.in_full
    assert said.treasure.detail != "Gold buys no training in this game."


def test_more_fighting_takes_longer():
    empty = played(WARREN.replace("gg", "..").replace(".g.", "..."))
    assert empty.minutes.high < played(WARREN).minutes.low
    assert answers(empty).moments.verdict == "Nobody has much to do"


def test_the_pace_changes_only_the_minutes(tmp_path, capsys):
    (tmp_path / "warren.txt").write_text("g = Goblin\n...#.....\n@..+..gg.\n...#.....\n")
    words = ["simulate", str(tmp_path / "warren.txt"), "--runs", "4", "--seed", "1", "--json"]
    results = []
    for pace in ("brisk", "Leisurely"):
        assert main([*words, "--pace", pace]) == 0
        results.append(json.loads(capsys.readouterr().out))
    brisk, leisurely = (result.pop("minutes")["typical"] for result in results)
    assert leisurely == pytest.approx(brisk * 2.25, abs=2) and results[0] == results[1]
    assert main([*words, "--pace", "quick"]) == 2
    assert "brisk, steady, leisurely" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("deeds", "verdict", "help_"),
    [
        ({"hit": [30, 30, 25, 15]}, "Yes, every hero has a fair share", ""),
        ({"hit": [9, 9, 0, 9], "lock": [0, 0, 1, 0]}, "Tamsin has little to do", "a locked door"),
        ({"hit": [9, 9, 9, 0], "heal": [0, 0, 0, 1]}, "Piran has little to do", "the healer"),
        ({"hit": [1, 30, 2, 9]}, "Freya and Tamsin have little to do", "Freya can reach"),
    ],
)
def test_a_hero_with_little_to_do_is_flagged_with_what_would_help(deeds, verdict, help_):
    moments = answers(with_deeds(deeds)).moments
    assert moments.verdict == verdict
    assert help_ in moments.warning and bool(moments.warning) == bool(help_)


@pytest.mark.parametrize(("turns", "help_"), [(3, "Fights end before"), (9, "weak monsters")])
def test_weak_monsters_are_not_advised_where_fights_are_over_at_once(turns, help_):
    report = with_deeds({"hit": [1, 9, 9, 9]})
    report.tally.fights[1], report.tally.fight_turns[1] = 2, turns
    assert help_ in answers(report).moments.warning


def test_the_spread_is_given_only_for_mixed_tables():
    runs, bad = Counter(cautious=25, reckless=20), Counter(cautious=3, reckless=11)
    tally = Tally(by_temper=runs, dangerous_by_temper=bad)
    assert spread(tally) == "Careful players 12%, headlong ones 55%."
    assert spread(played(WARREN, 2, tactics="reckless").tally) == ""
    assert len(played(WARREN, 8).tally.by_temper) == 3


def test_spell_cards_are_said_to_vary_only_if_they_are_drawn():
    dungeon = sketch(WARREN)
    assert "Spell cards or supplies vary" in assumed(Trial(dungeon).delve())
    assert "vary" not in assumed(Trial(dungeon, tactics="cautious").delve())


def test_rooms_that_most_parties_miss_are_named():
    shut_off = played(WARREN.replace("+.g.", "#..."))
    assert answers(shut_off).length.warning == "Most parties never reach room 3."


def test_what_a_hero_set_out_with_is_no_treasure():
    dungeon = sketch("@....\n.....")
    party = party_of(catalogue(dungeon), ["Fighter"])
    laden = party.but(members=[party.members[0].but(items=["healing-potion"])])
    assert answers(played(dungeon, 2, party=laden)).treasure.verdict == "No gold, and no items"


@pytest.mark.parametrize(
    ("gold", "words"),
    [
        (0, "no training"),
        (40, "takes 3 delves"),
        (250, "+2 to a bonus such as Attack, or +1 Tough"),
    ],
)
def test_the_inn_says_what_training_the_gold_buys(gold, words):
    game = catalogue(sketch(WARREN))
    assert words in game.rules.inn(game).training_for(gold, party_of(game, ["Fighter"]).members[0])


def test_a_boss_is_named_apart_from_his_kind():
    dungeon = sketch(OGRES.replace("o = Ogre", "o = Hobgoblin").replace("oo..", "oooo"))
    for nth in range(1, 5):
        dungeon = altered(dungeon, Monster, nth, name="Grukk")
    causes = played(dungeon, 20, tactics="reckless").causes()
    assert {"Grukk", "Hobgoblin"} <= dict(causes).keys()
    assert not any(cause[-1].isdigit() for cause, _ in causes)


def test_a_disaster_knows_where_its_fatal_fight_began():
    report = played(OGRES, tactics="reckless")
    record = Record(report.delve, run_seed(1, report.tally.disaster()))
    while len(record.game.table.log) < report.tally.disaster_fight():
        record.step()
    table = record.game.table
    assert table.in_fight and any(monster.name.startswith("Ogre") for monster in table.monsters)
    assert [event.figure > 0 for event in table.log if isinstance(event, Fell)] == [True]


def test_a_hero_who_is_left_dying_is_put_down_to_the_monster():
    scene = "rules: d8\nparty: Wizard\no = Ogre\n@.o..\n....."
    report = played(scene, tactics="reckless")
    assert report.causes() == [("Ogre", report.tally.deaths)]
