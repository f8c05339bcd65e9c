"""How the computer's party deals with slow gates and tolls that it cannot pay."""

import pytest

from designer.engine.core.choices import Question
from designer.engine.delve import Delve
from designer.engine.game import Game
from designer.rulesets import GAMES, ruleset
from tests.analysis.check.halls import Halls, opens
from tests.engine.scenes import do, labels, log, start, until

pytestmark = pytest.mark.parametrize("rules", GAMES)


def finished(halls, runs=4, tactics="standard"):
    delve = Delve(ruleset(halls.rules), halls.done(), tactics=tactics)
    games = [Game.start(delve, seed) for seed in range(runs)]
    return [(game.finish(), log(game)) for game in games]


def gated(rules):
    halls = Halls(2, rules)
    halls.goal("reach", halls.rooms[2])
    return halls, halls.gate(1)


def test_a_party_on_its_way_out_turns_round_when_the_gate_rises(rules):
    halls, gate = gated(rules)
    halls.chest(1, keys=("Gem",))
    halls.event(1, opens(gate), when="entry", only_if=[{"kind": "key", "key": "Gem"}])
    assert {outcome.ending for outcome, _ in finished(halls)} == {"victory"}


@pytest.mark.parametrize(("turns", "ending"), [(8, "victory"), (200, "retreat")])
def test_a_party_waits_a_little_for_a_lever_to_work(rules, turns, ending):
    halls, gate = gated(rules)
    halls.event(1, opens(gate), when="after", subject=halls.lever(1), turns=turns)
    assert {outcome.ending for outcome, _ in finished(halls)} == {ending}


def test_people_can_wait_for_a_delayed_event(rules):
    halls, gate = gated(rules)
    halls.event(1, opens(gate), when="after", subject=halls.lever(1), turns=4)
    game = start(halls.done())
    until(game, lambda: "Use the lever" in labels(game))
    do(game, "Use the lever", "Wait and see")
    assert "The portcullis rises" in log(game)


def test_waiting_is_offered_where_no_event_is_delayed(rules):
    game = start(gated(rules)[0].done())
    until(game, lambda: not isinstance(game.decision, Question))
    assert "Wait and see" in labels(game)


def tolled(rules, gold):
    """The tollkeeper is in sight from the start, and any gold is in a room to the south."""
    halls = Halls(6, rules, across=3)
    halls.join(1, style="arch"), halls.join(2), halls.join(1, 4)
    keeper = halls.monster(2, attitude="parley", name="Grub")
    halls.change(keeper, at=(9, 1))
    terms = [{"kind": "key", "key": "Pie"}, {"kind": "gold", "gold": 1}]
    halls.event(2, {"do": "side", "target": keeper}, when="talk", subject=keeper, only_if=terms)
    halls.chest(4, gold=gold, keys=("Pie",) if gold else ())
    halls.goal("reach", halls.rooms[3])
    return halls


def test_a_party_that_cannot_pay_a_toll_looks_elsewhere_first(rules):
    for outcome, words in finished(tolled(rules, 20)):
        assert (outcome.ending, outcome.slain) == ("victory", 0)
        assert words.index("bars the way") < words.index("the Pie") < words.index("lets the party")


def test_it_fights_when_it_has_found_nothing_to_pay_with(rules):
    for _, words in finished(tolled(rules, 0)):
        assert words.index("enters room 4") < words.index("Grub turns on the party")
