"""Finding the edits that bring a dungeon, or one room, to the difficulty that is wanted.

Every candidate plays a few runs on the same seeds, and the most promising play more. Those picked
in that way will have been lucky, so each must prove itself again on seeds that none has seen.
"""

from collections.abc import Generator, Iterator
from dataclasses import dataclass, replace
from functools import reduce
from itertools import combinations, islice, zip_longest
from math import sqrt

from designer.analysis.advice.tweaks import RoomTweaks, Tweak
from designer.analysis.simulate.batch import Batch
from designer.analysis.simulate.tally import BANDS, Difficulty, Tally, difficulty
from designer.analysis.simulate.trial import Trial
from designer.analysis.simulate.workers import Workers
from designer.geometry.regions import room_at
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal
from designer.model.things import Place, Room

_CANDIDATES, _FINALISTS, _OFFERS = 14, 6, 3
_SIFT, _WEIGH, _CONFIRM = 40, 120, 300
"""Runs for each candidate, at each stage. One room is quicker, and gets twice as many."""
_ROOMS = 3
_TELLING = 0.1
"""A room with no danger is worth easing only if it does this share of the worst one's harm."""
_Z = 1.645
"""A gain is offered only if chance would show one so big less than one time in twenty."""


@dataclass(frozen=True)
class Suggestion:
    words: str
    place: Place
    dungeon: Dungeon
    before: Tally
    after: Tally
    """Both are from fresh seeds."""


@dataclass
class _Candidate:
    tweak: Tweak
    dungeon: Dungeon
    tally: Tally


class Adviser:
    """A search for suggestions. Like a `Batch`, it moves on only when polled."""

    def __init__(self, workers: Workers, trial: Trial, target: Difficulty, seed: int) -> None:
        self.suggestions: list[Suggestion] = []
        self.remark = ""
        """Why there are none, or that none goes all the way."""
        self._workers, self._trial, self._target, self._seed = workers, trial, target, seed
        self._scale, self._played = 1 if trial.room is None else 2, 0
        self._plan = self._planned()
        self._batch: Batch | None = next(self._plan)

    @property
    def running(self) -> bool:
        return self._batch is not None

    @property
    def progress(self) -> float:
        most = _CANDIDATES * _SIFT + (_FINALISTS + 1) * _WEIGH + (_OFFERS + 1) * _CONFIRM
        if not self._batch:
            return 1
        return min((self._played + self._batch.tally.runs) / (most * self._scale), 1)

    def poll(self, timeout: float | None = 0) -> None:
        """Raises `Refusal` as a batch does."""
        if not (batch := self._batch):
            return
        self._batch = None
        batch.poll(timeout)
        if not batch.running:
            self._played += batch.tally.runs
        self._batch = batch if batch.running else next(self._plan, None)

    def cancel(self) -> None:
        if self._batch:
            self._batch.cancel()
        self._batch = None

    def _play(self, dungeon: Dungeon, seed: int, runs: int) -> Generator[Batch, None, Tally]:
        trial = replace(self._trial, dungeon=dungeon)
        batch = Batch(self._workers, trial, seed, runs * self._scale)
        yield batch
        return batch.tally

    def _planned(self) -> Iterator[Batch]:
        dungeon, seed = self._trial.dungeon, self._seed
        start = yield from self._play(dungeon, seed, _WEIGH)
        low, high = BANDS[self._target]
        if low <= start.danger.interval[0] and start.danger.interval[1] <= high:
            self.remark = f"It is {self._target} already."
            return
        harder = start.danger.value < self._aim
        candidates = list(islice(self._made(self._tweaks(start, harder)), _CANDIDATES))
        for candidate in candidates:
            candidate.tally = yield from self._play(candidate.dungeon, seed, _SIFT)
        finalists = self._finalists(candidates, start, harder)
        for finalist in finalists:
            finalist.tally = yield from self._play(finalist.dungeon, seed, _WEIGH)
        finalists.sort(key=lambda finalist: self._fault(finalist.tally, start))
        before = yield from self._play(dungeon, seed + 1, _CONFIRM)
        if difficulty(before.danger.value) == self._target:
            self.remark = f"It is {self._target} already, though only just."
            return
        for finalist in finalists[:_OFFERS]:
            after = yield from self._play(finalist.dungeon, seed + 1, _CONFIRM)
            if self._gains(before, after):
                tweak = finalist.tweak
                self.suggestions.append(
                    Suggestion(tweak.words, tweak.place, finalist.dungeon, before, after)
                )
        self.suggestions.sort(key=lambda offer: self._fault(offer.after, before))
        self.remark = self._shortfall(harder)

    def _shortfall(self, harder: bool) -> str:
        results = [offer.after for offer in self.suggestions]
        if not results:
            return f"No small change made it measurably {'harder' if harder else 'easier'}."
        if any(difficulty(tally.danger.value) == self._target for tally in results):
            return ""
        short = {self._falls_short(tally, harder) for tally in results}
        miss = (
            "lands on" if len(short) > 1 else "gets all the way to" if True in short else "stops at"
        )
        return f"None of these {miss} {self._target}. Apply one, and ask again."

    def _falls_short(self, tally: Tally, harder: bool) -> bool:
        low, high = BANDS[self._target]
        return tally.danger.value < low if harder else tally.danger.value >= high

    @property
    def _aim(self) -> float:
        return sum(BANDS[self._target]) / 2

    def _fault(self, tally: Tally, before: Tally) -> float:
        """How far it is from the aim. An evening that ends at a lock is no improvement."""
        deterred = tally.stopped.value - before.stopped.value
        return abs(tally.danger.value - self._aim) + 0.25 * max(deterred, 0)

    def _gains(self, before: Tally, after: Tally) -> bool:
        was, now = before.danger.value, after.danger.value
        error = sqrt((was * (1 - was) + now * (1 - now)) / after.runs)
        nearer = self._fault(after, before) < self._fault(before, before)
        return nearer and abs(now - was) > _Z * error

    def _finalists(
        self, candidates: list[_Candidate], start: Tally, harder: bool
    ) -> list[_Candidate]:
        """The best, and where none goes far enough, the best together."""
        ranked = sorted(candidates, key=lambda candidate: self._fault(candidate.tally, start))
        if not ranked or not self._falls_short(ranked[0].tally, harder):
            return ranked[:_FINALISTS]
        # One that goes too far by itself would only go further in company.
        best = [each.tweak for each in ranked if self._falls_short(each.tally, harder)][:3]
        sets = (some for size in (3, 2) for some in combinations(best, size))
        apart = (s for s in sets if len({t.subject or t.words for t in s}) == len(s))
        joined = list(
            islice(self._made(reduce(Tweak.then, some) for some in apart), _FINALISTS // 2)
        )
        return [*ranked[: _FINALISTS - len(joined)], *joined]

    def _made(self, tweaks: Iterator[Tweak]) -> Iterator[_Candidate]:
        for tweak in tweaks:
            try:
                yield _Candidate(tweak, tweak.edit(self._trial.dungeon), Tally())
            except Refusal:
                continue

    def _tweaks(self, tally: Tally, harder: bool) -> Iterator[Tweak]:
        """A few for each of the rooms that matter most, turn about."""
        dungeon, only = self._trial.dungeon, self._trial.room
        rooms = [(lv, r) for lv, r in dungeon.all(Room) if only in (None, r.id)]
        entrance = dungeon.entrance
        first = entrance and room_at(dungeon.level(entrance.level), entrance.at)
        rooms.sort(
            key=lambda pair: (
                -tally.room_dangerous[pair[1].id],
                -tally.harm[pair[1].id],
                pair[1] == first,
            )
        )
        if not harder and tally.dangerous:
            worst = max(tally.harm.values(), default=0)
            rooms = [
                (level, room)
                for level, room in rooms
                if tally.room_dangerous[room.id] or tally.harm[room.id] >= _TELLING * worst
            ]
        each = [RoomTweaks(dungeon, level, room) for level, room in rooms[:_ROOMS]]
        lists = [room.harder() if harder else room.easier() for room in each]
        if entrance and first and not harder and only is None:
            lists.append(RoomTweaks(dungeon, dungeon.level(entrance.level), first).potion())
        return (tweak for turn in zip_longest(*lists) for tweak in turn if tweak)
