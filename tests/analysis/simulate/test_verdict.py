from dataclasses import replace

import pytest

from designer.analysis.simulate import resume
from designer.analysis.simulate import verdict as module
from designer.analysis.simulate.batch import simulate
from designer.analysis.simulate.tally import Tally
from designer.analysis.simulate.trial import Trial
from designer.analysis.simulate.verdict import SEED, Trails, is_precise, verdict
from designer.model.things import Monster
from designer.rulesets import rulebooks
from tests.engine.scenes import sketch


def two_lairs(rules):
    monster = next(entry for entry in rules.library.of("monster") if entry.size == (1, 1))
    return sketch(f"""
        rules: {rules.id}
        m = {monster.name}
        ...#....#####....
        @..+..m.+..##..m.
        ...#....##.##..m.
        ##########.##+###
        ##########....###
    """)


def without_the_last_monster(dungeon):
    level, monster = max(dungeon.all(Monster), key=lambda pair: pair[1].at)
    return dungeon.with_level(level.changed(remove=[monster]))


@pytest.fixture
def few_runs(monkeypatch):
    monkeypatch.setattr(module, "_FEWEST_RUNS", 6)
    monkeypatch.setattr(module, "PRECISION", 0.5)


@pytest.fixture
def fresh_starts(monkeypatch):
    starts, lay_table = [], resume.lay_table
    monkeypatch.setattr(resume, "lay_table", lambda *a: starts.append(a) or lay_table(*a))
    return starts


@pytest.mark.parametrize(
    ("dangerous", "runs", "precise"),
    [(0, 40, False), (0, 80, True), (40, 200, False), (50, 250, True), (192, 385, True)],
)
def test_the_runs_stop_at_five_points(dangerous, runs, precise):
    assert is_precise(Tally(runs=runs, dangerous=dangerous)) == precise


@pytest.mark.parametrize("rules", rulebooks(), ids=lambda rules: rules.id)
def test_after_an_edit_the_runs_resume_and_end_as_full_ones_do(rules, few_runs, fresh_starts):
    dungeon, trails = two_lairs(rules), Trails()
    first = verdict(Trial(dungeon), trails)
    assert first == simulate(Trial(dungeon), SEED, 6)
    fresh_starts.clear()
    edited = Trial(without_the_last_monster(dungeon))
    assert first != verdict(edited, trails) == simulate(edited, SEED, 6)
    assert len(fresh_starts) < 6
    assert verdict(Trial(dungeon), trails) == first


def test_another_party_starts_from_the_entrance(few_runs):
    trial, trails = Trial(two_lairs(next(iter(rulebooks())))), Trails()
    verdict(trial, trails)
    other = replace(trial, party=("elf", "dwarf"))
    assert verdict(other, trails) == simulate(other, SEED, 6)


def test_only_so_much_of_a_run_is_kept(few_runs, monkeypatch):
    trial, whole, thinned = Trial(two_lairs(next(iter(rulebooks())))), Trails(), Trails()
    tally = verdict(trial, whole)
    limit = sum(len(checkpoint.state) for checkpoint in whole.by_run[0]) - 1
    monkeypatch.setattr(module, "_TRAIL_BYTES", limit)
    assert verdict(trial, thinned) == tally
    assert len(thinned.by_run[0]) < len(whole.by_run[0])
