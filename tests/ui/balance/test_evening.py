import pytest

from designer.analysis.simulate.batch import simulate
from designer.analysis.simulate.tally import percent
from designer.analysis.simulate.trial import Trial
from designer.analysis.simulate.verdict import SEED
from designer.ui import settings
from tests.analysis.simulate.test_verdict import without_the_last_monster
from tests.engine.scenes import sketch
from tests.ui.balance.conftest import PERIL
from tests.ui.balance.test_while_drawing import rename


@pytest.fixture
def strip(user, monkeypatch):
    monkeypatch.setattr("designer.analysis.simulate.verdict._FEWEST_RUNS", 8)
    monkeypatch.setattr("designer.analysis.simulate.verdict.PRECISION", 0.5)
    monkeypatch.setattr("designer.ui.design.evening._LULL", 0)
    user.desk.open(sketch(PERIL))
    assert not user.design.evening.job.running
    user.design.evening.wake()
    settle(user)
    return user.design.evening


def settle(user):
    user.until(lambda: not user.design.evening.job.running)


def test_the_figures_follow_edits_and_the_old_ones_never_pass_as_current(user, strip):
    first = simulate(Trial(user.desk.dungeon), SEED, 8)
    danger, minutes = percent(first.danger), first.minutes().typical
    assert strip.tally == first and strip.pill.isVisible() and not strip.before.text()
    assert strip.now.text().startswith(f"Danger {danger} ±")
    assert strip.now.text().endswith(f"about {minutes} min")
    rename(user)
    assert strip.tally == first and not strip.job.running and not strip.before.text()
    user.desk.edit("Delete", without_the_last_monster)
    assert strip.now.text() == "Working it out…" and not strip.pill.isVisible()
    assert strip.before.text() == f"Before the edit: {danger} · {minutes} min"
    user.desk.edit("Delete", without_the_last_monster)
    settle(user)
    assert strip.tally == simulate(Trial(user.desk.dungeon), SEED, 8)
    assert strip.before.text() == f"2 edits ago: {danger} · {minutes} min"


def test_it_rests_while_hidden_and_then_takes_up_the_party_and_the_pace(user, strip):
    user.go_to("Play")
    user.press("Add Elf")
    settings.PACE.set("leisurely")
    assert not strip.job.running
    user.go_to("Design")
    settle(user)
    tally = simulate(Trial(user.desk.dungeon, user.window.party.party), SEED, 8)
    assert strip.tally == tally and not strip.before.text()
    assert strip.now.text().endswith(f"about {tally.minutes('leisurely').typical} min")
    user.window.show_players(True)
    assert not strip.isVisible()


def test_a_huge_dungeon_is_left_to_balance(user, strip, monkeypatch):
    monkeypatch.setattr("designer.ui.design.evening._MOST_ROOMS", 2)
    user.desk.edit("Delete", without_the_last_monster)
    assert "Too large" in strip.now.text() and not (strip.tally or strip.job.running)


def test_a_dungeon_with_no_entrance_has_no_figures(user, strip):
    user.desk.open(sketch("...\n..."))
    assert "entrance" in strip.now.text() and not (strip.tally or strip.job.running)
