"""A short rampage. `python -m tests.benchmarks.stress` is the long one."""

import multiprocessing

from designer.ui.window import Window
from tests.ui.stress.rampage import SCENES, Rampage
from tests.ui.stress.stages import STAGES


def test_random_input_raises_nothing_and_leaves_nothing(qapp, monkeypatch):
    monkeypatch.setattr("designer.analysis.simulate.workers.usual_jobs", lambda: 1)
    processes = set(multiprocessing.active_children())
    run = Rampage(7, 240, ["print", "design", "play", "simulation"], {}, awake=False).run()
    assert not run.faults, "\n".join((*run.faults[0][1], run.faults[0][0]))
    assert run.reached["modes"].keys() >= {"design", "balance"}
    assert run.reached["during"].keys() >= {"print", "simulation"}
    assert run.window_is_freed()
    assert set(multiprocessing.active_children()) <= processes


def test_the_tour_of_the_menus_leaves_out_no_command(qapp):
    """A new command that is enabled in none of `stages.SCENES` needs a scene."""
    run = Rampage(0, 0, [SCENES], {}, awake=False).run()
    assert not run.faults, "\n".join((*run.faults[0][1], run.faults[0][0]))
    commands = run.reached["all commands"].keys()
    assert run.reached["enabled"].keys() == commands
    named = {step for way_in, habits in STAGES.values() for step in way_in + habits if "▸" in step}
    assert named <= commands


def test_game_night_is_reached_with_both_windows_open(qapp):
    run = Rampage(3, 150, ["scouting", "real-dice", "rulings"], {}, awake=False).run()
    assert not run.faults, "\n".join((*run.faults[0][1], run.faults[0][0]))
    assert run.reached["during"].keys() >= {"two screens", "a ruled game"}


def test_a_fault_in_a_slot_is_reported_with_the_moves_before_it(qapp, monkeypatch):
    monkeypatch.setattr(Window, "show_manual", lambda *_: 1 / 0)
    ((fault, moves),) = Rampage(0, 2, ["manual"], {}, awake=False).run().faults
    assert "ZeroDivisionError" in fault
    assert moves[-1].endswith("key F1")
