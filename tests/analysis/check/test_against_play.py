"""The checker against the engine, on small dungeons with random stories."""

import pytest

from designer.analysis.check.checker import check
from designer.analysis.simulate.trial import Trial
from designer.engine.game import Game
from designer.rulesets import GAMES
from tests.analysis.check.halls import Halls, Tale
from tests.engine.random_events import eventful

TALES, RUNS = 30, 3


@pytest.mark.parametrize(("number", "rules"), list(enumerate(GAMES)))
def test_what_the_checker_rules_out_never_happens_in_play(number, rules):
    won = refused = unexplained = 0
    for seed in range(number, TALES * len(GAMES), len(GAMES)):
        trial = Trial(Tale(seed, rules).done())
        findings, delve = check(trial), trial.delve()
        games = [Game.start(delve, run) for run in range(RUNS)]
        wins = "victory" in [game.finish().ending for game in games]
        errors = [f.message for f in findings if f.severity == "error"]
        assert not (wins and errors), seed
        dead = {f.thing for f in findings if f.kind in ("never-happens", "lever-behind-gate")}
        lost = {f.thing for f in findings if f.kind == "never-found"}
        for story in (game.table.story for game in games):
            assert dead.isdisjoint(story.happened) and lost.isdisjoint(story.handouts), seed
        won, refused = won + wins, refused + bool(errors)
        unexplained += not (wins or findings)
    assert min(won, refused) >= TALES // 5
    assert unexplained <= TALES // 10


@pytest.mark.parametrize("rules", GAMES)
def test_a_fighter_who_is_won_over_from_afar_enters_no_room_for_the_party(rules):
    halls = Halls(2, rules)
    halls.gate(1)
    halls.lever(1, {"do": "side", "target": halls.monster(2, attitude="neutral"), "side": "party"})
    game = Game.start(Trial(halls.done()).delve(), 1)
    assert game.finish().ending == "retreat" and game.table.story.joined
    assert halls.rooms[2] not in game.table.known.entered


@pytest.mark.parametrize(("seed", "rules"), list(enumerate(GAMES)))
def test_an_event_that_is_ruled_out_never_happens_in_a_wild_maze(seed, rules):
    trial = Trial(eventful(seed, rules))
    findings, game = check(trial), Game.start(trial.delve(), seed)
    game.finish()
    dead = {f.thing for f in findings if f.kind in ("never-happens", "lever-behind-gate")}
    assert findings and dead.isdisjoint(game.table.story.happened)
