"""Suggestions reach their aim, and keep their promises."""

import pytest

from designer.analysis.advice import playing
from designer.analysis.advice.advice import FRESH, advise
from designer.analysis.advice.aims import Aim
from designer.analysis.simulate.batch import simulate
from designer.analysis.simulate.tally import difficulty
from designer.analysis.simulate.trial import Trial
from tests.engine.scenes import sketch

MOB = "party: Thief\ng = Goblin\n@.gg\n..gg"
STROLL = "party: Fighter\ng = Goblin\n@....\n....g\n.....\n....."
THREE_ROOMS = """
    party: Fighter, Thief
    g = Goblin
    ...#....#....
    @..+..g.+..g.
    ...#..g.#..g.
"""


@pytest.fixture(autouse=True)
def brief(monkeypatch):
    """These dungeons are so small that they would be given many more runs."""
    monkeypatch.setattr("designer.analysis.advice.advice._CHEAP", 1)


def ask(scene, aim, workers=None):
    *_, advice = advise(Trial(sketch(scene)), aim, 1, workers)
    return advice


@pytest.mark.parametrize(("scene", "band"), [(MOB, "easy"), (STROLL, "deadly")])
def test_it_gets_all_the_way_and_the_promise_holds_on_other_dice(scene, band):
    advice = ask(scene, Aim(band))
    best = advice.suggestions[0]
    assert difficulty(advice.now.danger.value) != band == difficulty(best.after.danger.value)
    assert (best.reaches, advice.remark, advice.progress) == (True, "", 1)
    low, high = best.interval
    assert low <= simulate(Trial(best.dungeon), 77, 1_000).danger.value <= high


def test_a_promise_is_made_only_of_runs_that_nothing_else_has_played(monkeypatch):
    monkeypatch.setattr("designer.analysis.advice.search.GLANCE", 8)
    played, play = [], playing.Player.play

    def noted(player, dungeon, runs, tally):
        played.append((dungeon, runs))
        return play(player, dungeon, runs, tally)

    monkeypatch.setattr(playing.Player, "play", noted)
    best = ask(MOB, Aim("fair")).suggestions[0]
    fresh = [(dungeon, run) for dungeon, runs in played for run in runs if run >= FRESH]
    assert len({run for _, run in fresh}) == len(fresh)
    assert best.after.runs == sum(dungeon is best.dungeon for dungeon, _ in fresh)


def test_workers_give_the_same_advice(workers, monkeypatch):
    monkeypatch.setattr("designer.analysis.advice.search.GLANCE", 6)
    assert ask(MOB, Aim("fair"), workers) == ask(MOB, Aim("fair"))


def test_it_aims_at_a_length_and_keeps_the_band():
    now = simulate(Trial(sketch(THREE_ROOMS)), 1, 40).minutes().typical
    wanted = round(now * 0.8)
    advice = ask(THREE_ROOMS, Aim(minutes=wanted))
    after = advice.suggestions[0].after
    assert after.minutes().typical == pytest.approx(wanted, rel=0.12)
    assert difficulty(after.danger.value) == difficulty(advice.now.danger.value)


def test_it_finds_something_for_a_left_out_hero_to_do():
    scene = "party: Dwarf, Thief\ng = Goblin\n@..#...#...\n...+...+g..\n...#...#..."
    *_, advice = advise(Trial(sketch(scene), tactics="standard"), Aim(hero=-2), 1)
    was, now = (t.spotlight((-1, -2))[-2] for t in (advice.now, advice.suggestions[0].after))
    assert was < 0.3 <= now


def test_an_aim_beyond_reach_is_called_so():
    advice = ask(STROLL, Aim("easy", minutes=600))
    assert not any(each.reaches for each in advice.suggestions)
    assert "about 600 minutes. It may need more rooms." in advice.remark


def test_nothing_is_offered_for_what_is_right_already():
    advice = ask("party: Dwarf\ng = Goblin\n@g\n..", Aim("easy"))
    assert (advice.suggestions, advice.remark) == ((), "It is easy already.")
