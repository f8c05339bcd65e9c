"""Each room's simulated odds, as a line for the key."""

import threading

from designer.analysis.simulate.batch import Batch
from designer.analysis.simulate.report import RoomOdds
from designer.analysis.simulate.tally import difficulty, percent
from designer.analysis.simulate.trial import Trial
from designer.analysis.simulate.workers import Workers
from designer.model.dungeon import Dungeon
from designer.model.party import Party
from designer.model.things import Room
from designer.printing.settings import Progress
from designer.text import counted

RUNS = 500
_SEED = 1
"""Always the same, so that a dungeon prints the same odds from the dialog and the command line."""
_FEWEST_VISITS = 20
_employed = threading.Lock()
"""Held until a set of workers has gone, or quick changes of mind would pile them up."""


def room_odds(dungeon: Dungeon, party: Party | None, progress: Progress) -> dict[int, str]:
    """By room id. Raises `Refusal` if the dungeon cannot be played.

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
    finally:
        # A worker that is still starting takes seconds to stop, and Cancel must not.
        threading.Thread(target=_dismiss, args=(workers,)).start()
    return {
        room.id: _in_words(RoomOdds.of(batch.tally, room.id, level_index, room.number, room.name))
        for level_index, level in enumerate(dungeon.levels, 1)
        for room in level.all(Room)
    }


def _dismiss(workers: Workers) -> None:
    try:
        workers.close()
    finally:
        _employed.release()


def _in_words(room: RoomOdds) -> str:
    visits = room.reached.some
    if visits < _FEWEST_VISITS:
        return f"Reached in {visits or 'none'} of {RUNS} simulated delves."
    words = f"Reached in {room.reached.value:.0%} of {RUNS} simulated delves."
    if room.danger.some:
        words += (
            f" Danger {percent(room.danger)} ({difficulty(room.danger.value)}): a hero dies on "
            f"{percent(room.any_death, banded=False)} of visits, and the party is driven off on "
            f"{percent(room.driven_off, banded=False)}."
        )
    else:
        words += " No hero died here, and no party was driven off."
    if room.often_fought:
        words += f" A fight lasts about {counted(max(1, round(room.fight_turns)), 'turn')}."
    return words
