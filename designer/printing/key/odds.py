"""Simulated odds for the key: answers about the whole delve, and a line for each room."""

import threading
from concurrent.futures import wait
from concurrent.futures.process import BrokenProcessPool
from typing import NamedTuple

from designer.analysis.simulate.answers import Answer, answers
from designer.analysis.simulate.assumptions import assumed
from designer.analysis.simulate.batch import Batch
from designer.analysis.simulate.minutes import USUAL_PACE, Pace
from designer.analysis.simulate.report import Report, RoomOdds
from designer.analysis.simulate.tally import Tally, difficulty, percent
from designer.analysis.simulate.trial import Trial
from designer.analysis.simulate.workers import Workers
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal
from designer.model.party import Party
from designer.model.things import Room
from designer.printing.settings import Progress
from designer.text import counted, listed

RUNS = 500
_SEED = 1
"""Always the same, so that a dungeon prints the same odds from the dialog and the command line."""
_FEWEST_VISITS = 20
_employed = threading.Lock()
"""Held until a set of workers has gone, or quick changes of mind would pile them up."""


class KeyOdds(NamedTuple):
    rooms: dict[int, str]
    """By room id."""
    answers: tuple[Answer, ...]


def key_odds(
    dungeon: Dungeon, party: Party | None, progress: Progress, pace: Pace = USUAL_PACE
) -> KeyOdds:
    """Raises `Refusal` if the dungeon cannot be played.

    Only the workers compile it, since the window would stand still meanwhile.
    """
    workers = Workers()
    while not _employed.acquire(timeout=0.03):
        progress(0, RUNS)
    try:
        batch = Batch(workers, Trial(dungeon, party or ()), _SEED, RUNS)
        while batch.running:
            progress(batch.tally.runs, RUNS)
            batch.poll(0.03)
        worded = workers.submit(_worded, batch.trial.without_pictures(), batch.tally, pace)
        while wait([worded], 0.03).not_done:
            progress(RUNS, RUNS)
        return worded.result()
    except BrokenProcessPool:
        raise Refusal("a simulation process died. Nothing is lost, so try again.") from None
    finally:
        # A worker that is still starting takes seconds to stop, and Cancel must not.
        threading.Thread(target=_dismiss, args=(workers,)).start()


def _worded(trial: Trial, tally: Tally, pace: Pace) -> KeyOdds:
    report = Report(trial.delve(), _SEED, tally, pace)
    rooms = {
        room.id: _in_words(RoomOdds.of(tally, room.id, level_index, room.number, room.name))
        for level_index, level in enumerate(trial.dungeon.levels, 1)
        for room in level.all(Room)
    }
    party = listed(f"{hero.name} the {hero.kind}" for hero in report.heroes())
    played = counted(tally.runs, "simulated delve")
    terms = Answer("What is assumed?", played, f"By {party}. {assumed(report.delve)}")
    return KeyOdds(rooms, (*answers(report), terms))


def _dismiss(workers: Workers) -> None:
    try:
        workers.close()
    finally:
        _employed.release()


def _in_words(room: RoomOdds) -> str:
    visits, runs = room.reached
    if visits < _FEWEST_VISITS:
        return f"Reached in {visits or 'none'} of {runs} simulated delves."
    words = f"Reached in {room.reached.value:.0%} of {runs} simulated delves."
    if room.danger.some:
        words += (
            f" Danger {percent(room.danger)} ({difficulty(room.danger.value)}) for parties that "
            f"get here: a hero {room.fate.falls} on "
            f"{percent(room.any_death, banded=False)} of visits, and the party is driven off on "
            f"{percent(room.driven_off, banded=False)}."
        )
    else:
        words += f" No hero {room.fate.fell} here, and no party was driven off."
    if room.often_fought:
        words += f" A fight lasts about {counted(max(1, round(room.fight_turns)), 'turn')}."
    return words
