"""The house rule under which heroes are knocked out, in every game."""

import pytest

from designer.analysis.simulate.answers import answers
from designer.analysis.simulate.report import Report
from designer.analysis.simulate.runs import Simulator
from designer.analysis.simulate.trial import Trial
from designer.engine.game import Game
from designer.engine.lines import transcript
from designer.engine.result import result_of
from designer.engine.saved_state import restore, snapshot
from designer.rulebook.dice import Roll
from designer.rulebook.gentle import KNOCKED_OUT
from designer.rulesets import GAMES, rulebook
from designer.rulesets.d8.rules.harm import hurt
from tests.engine.scenes import sketch, start

PARTIES = [game for game in GAMES if not rulebook(game).lone]


def gentle(game, scene="@......\n......."):
    return sketch(f"rules: {game}\n{scene}").but(house_rules=[KNOCKED_OUT])


def begun(game):
    played = start(gentle(game))
    while not played.decision.between_actions:
        played.step()
    return played


def fell(played, hero):
    table = played.table
    if table.delve.rules.book.id == "d8":
        hurt(table, hero, Roll((), 99, 0), 0, crit=True)
    else:
        table.delve.rules.set_health(table, hero, 0)


@pytest.mark.parametrize("game", PARTIES)
def test_a_hero_comes_round_weak_with_all_their_things(game):
    played = begun(game)
    table, hero = played.table, played.table.party[0]
    rules = table.delve.rules
    things, health = rules.treasure.belongings(table, hero), rules.health(table, hero)
    fell(played, hero)
    assert hero.knocked_out
    assert not table.known.loot
    table = Game(restore(table.delve, snapshot(table))).table
    hero = table.party[0]
    assert (hero in table.heroes, hero.down, hero.knockouts) == (True, False, 1)
    assert 0 < rules.health(table, hero) < health
    assert rules.treasure.belongings(table, hero) == things
    assert f"{hero.name} is knocked out" in transcript(table)


@pytest.mark.parametrize("game", GAMES)
def test_a_beaten_party_comes_home_alive_without_the_gold(game):
    played = begun(game)
    table, delve = played.table, played.table.delve
    table.gold = 100
    for hero in table.party:
        fell(played, hero)
    outcome = Game(table).outcome
    assert (outcome.ending, outcome.deaths, outcome.knockouts) == ("wipe", 0, len(table.party))
    home = delve.rules.book.inn(delve.catalogue, delve.house_rules).homecoming(result_of(table))
    assert [(m.dead, m.gold) for m in home.party.members] == [(False, 0)] * len(table.party)
    assert "was knocked out" in home.news[0]


@pytest.mark.parametrize("game", GAMES)
def test_a_deadly_room_is_still_dangerous_though_nobody_dies(game):
    foes = [entry for entry in rulebook(game).library.of("monster") if entry.size == (1, 1)]
    foe = next((entry for entry in foes if entry.name == "Orc"), foes[-1])
    dungeon = sketch(f"rules: {game}\nm = {foe.name}\n@.mmm\n..mmm\nmmmmm")
    trial = Trial(dungeon, rulebook(game).usual_party[:1], "reckless", (KNOCKED_OUT,))
    report = Report(trial.delve(), 1, Simulator(trial).play(1, range(12)))
    figures = report.as_json()
    assert (figures["any_death"], figures["mean_deaths"]) == (0, 0)
    assert figures["danger"] >= figures["any_knockout"] > 0
    assert answers(report)[0].detail.startswith("A hero is knocked out in")
