import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from designer.analysis.simulate.batch import Batch, simulate
from designer.analysis.simulate.report import Report
from designer.analysis.simulate.tally import Share, difficulty
from designer.analysis.simulate.trial import Trial, run_seed
from designer.analysis.simulate.workers import Workers
from designer.cli import main
from designer.engine import rulings
from designer.engine.record import Record
from designer.model.errors import Refusal
from designer.model.things import Chest, Room, Treasure
from designer.rulesets import GAMES
from tests.engine.mazes import maze
from tests.engine.scenes import altered, sketch

WARREN = """
    party: Fighter, Thief
    z = Zombie
    O = Ogre
    ...###....###.....
    @..+.+..z.+.+..OO.
    ...###....###..OO.
"""


def report(text, runs=150, **settings):
    trial = Trial(sketch(text) if isinstance(text, str) else text, **settings)
    return Report(trial.delve(), 1, simulate(trial, 1, runs))


def test_the_json_is_the_same_with_any_number_of_jobs(tmp_path, capsys):
    file = tmp_path / "warren.txt"
    file.write_text(WARREN)
    printed = []
    for jobs in ("1", "2"):
        options = ["--runs", "30", "--seed", "4", "--jobs", jobs, "--json"]
        assert main(["simulate", str(file), *options]) == 0
        printed.append(capsys.readouterr().out)
    assert printed[0] == printed[1]
    result = json.loads(printed[0])
    assert list(result["outcomes"]) == ["victory", "retreat", "wipe", "stalled"]
    assert (result["runs"], result["seed"], sum(result["outcomes"].values())) == (30, 4, 30)
    assert {"any_death", "mean_turns", "mean_deaths", "mean_gold", "mean_explored"} <= result.keys()
    assert [(room["level"], room["number"]) for room in result["rooms"]] == [(1, 1), (1, 2), (1, 3)]
    deaths = sum(room["deaths"] for room in result["rooms"]) + result["deaths_outside_rooms"]
    assert deaths == round(result["mean_deaths"] * 30) == sum(result["causes"].values())


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--runs", "0"], "--runs must be from 1"),
        (["--jobs", "x"], "--jobs takes a whole number"),
        (["--room", "9"], "no room 9"),
    ],
)
def test_bad_options_are_named(tmp_path, capsys, options, cause):
    (tmp_path / "warren.txt").write_text(WARREN)
    assert main(["simulate", str(tmp_path / "warren.txt"), *options]) == 2
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize("rules", GAMES)
def test_a_run_opened_in_play_mode_ends_as_it_did_in_the_batch(workers, rules):
    trial = Trial(maze(7, rules, lively=True), tactics="reckless")
    tally = simulate(trial, 3, 12, workers)
    for kind, run in tally.examples.items():
        record = Record(trial.delve(), run_seed(3, run))
        while record.game.decision:
            record.step()
        outcome = record.game.outcome
        assert (outcome.ending, outcome.deaths, outcome.driven_off, outcome.turns) == kind


def test_deaths_and_harm_are_put_down_to_the_room_whose_monster_did_them():
    odds = report(WARREN, 60, tactics="reckless")
    hall, cellar, den = odds.rooms()
    assert (hall.harm, hall.deaths, hall.reached.value) == (0, 0, 1)
    assert 0 < cellar.harm < den.harm and cellar.deaths < den.deaths
    assert 0 < cellar.fight_turns < den.fight_turns
    assert odds.causes()[0][0] == "Ogre"
    assert sum(hero.dies.some for hero in odds.heroes()) == odds.tally.deaths


def test_one_room_is_met_by_a_fresh_party():
    dungeon = sketch(WARREN)
    cellar = next(room for _, room in dungeon.all(Room) if room.number == 2)
    odds = report(dungeon, 60, room=cellar.id, tactics="standard")
    assert ([room.number for room in odds.rooms()], odds.difficulty) == ([2], "easy")
    assert "Ogre" not in odds.tally.by_cause


def test_a_doorway_is_safer_than_a_hall():
    heading = "party: Dwarf\nz = Zombie\n"
    hall = report(heading + "..z.\n.@zz\n..z.", tactics="reckless")
    doorway = report(heading + "###z.\n.@zz.\n###z.", tactics="reckless")
    assert doorway.tally.any_death.interval[1] < hall.tally.any_death.interval[0]


def test_more_monsters_are_worse():
    rows = ("@.....z", "@...z.z", "@..zzzz")
    shares = [
        report(
            f"party: Thief, Halfling\nz = Zombie\n.......\n{row}", tactics="reckless"
        ).tally.any_death
        for row in rows
    ]
    assert shares[0].interval[1] < shares[1].interval[0] and shares[1].value < shares[2].value


def test_a_party_cannot_use_a_secret_that_it_has_not_found():
    dungeon = sketch("...###..\n@..?...$\n...###..")
    dungeon = altered(dungeon, Chest, treasure=Treasure(gold=10, items=()))
    assert report(dungeon, party=("Fighter", "Thief")).tally.gold == 0
    assert 0.2 < report(dungeon, party=("Elf",)).tally.gold / 1500 < 0.7


def test_the_odds_from_here_start_from_the_game_as_it_stands():
    record = Record(Trial(sketch("party: Fighter\nz = Zombie\n@z"), tactics="reckless").delve(), 1)
    fresh = simulate(Trial.from_here(record), 1, 200).any_death
    record.choose(rulings.set_health(-1, 1))
    wounded = simulate(Trial.from_here(record), 1, 200).any_death
    assert fresh.interval[1] < wounded.interval[0] < wounded.value < 1


def test_a_cancelled_batch_keeps_its_tally_and_frees_the_workers(workers):
    batch = Batch(workers, Trial(sketch(WARREN)), 1, 1_000_000)
    batch.poll(None)
    batch.cancel()
    assert not batch.running and 0 < batch.tally.runs < 1_000_000
    assert simulate(Trial(sketch(WARREN)), 1, 5, workers).runs == 5


def test_a_trial_that_cannot_be_played_is_refused_from_the_worker(workers):
    with pytest.raises(Refusal, match="no entrance"):
        simulate(Trial(sketch("....\n....")), 1, 5, workers)


def test_a_worker_that_dies_is_reported_and_replaced():
    with Workers(1) as pool:
        worker = pool.submit(os.getpid).result()
        batch = Batch(pool, Trial(sketch(WARREN)), 1, 1_000_000)
        os.kill(worker, signal.SIGTERM)
        with pytest.raises(Refusal, match="process died"):
            batch.finish()
        assert simulate(Trial(sketch(WARREN)), 1, 3, pool).runs == 3


def test_no_worker_outlives_a_parent_that_is_killed():
    script = (
        "import os, time; from designer.analysis.simulate.workers import Workers\n"
        "pool = Workers(1); pool.submit(os.getpid).result()\n"
        "print('up', flush=True); time.sleep(99)"
    )
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(
        [sys.executable, "-c", script], cwd=Path(__file__).parents[3], **pipes
    ) as parent:
        assert parent.stdout.readline().strip() == b"up"
        parent.kill()
        # The worker holds the same pipe, which closes only when it too is gone.
        assert parent.communicate(timeout=60)[0] == b""


def test_intervals_and_words():
    assert Share(20, 100).interval == pytest.approx((0.1334, 0.2888), abs=1e-4)
    assert Share(0, 100).interval == pytest.approx((0, 0.037), abs=1e-3)
    words = [difficulty(chance) for chance in (0.09, 0.1, 0.3, 0.6, 1)]
    assert words == ["easy", "fair", "hard", "deadly", "deadly"]
