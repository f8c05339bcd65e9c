"""Stocking a dungeon from start to finish: at once if it is one evening's, or else by evenings."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import replace
from math import log
from statistics import geometric_mean

from designer.analysis.simulate.tally import Tally
from designer.analysis.simulate.workers import Workers
from designer.generation.stocking.evenings import Sitting, cut_out, sittings
from designer.generation.stocking.filling import Filler, Plan
from designer.generation.stocking.leaders import NO_CEILING, Rank, leaders_of
from designer.generation.stocking.length import minutes_for, rooms_for
from designer.generation.stocking.order import Order
from designer.generation.stocking.report import Evening, Odds, Stocked
from designer.generation.stocking.search import CROWD_EFFECT, Guess, Search, Try
from designer.generation.stocking.survey import Survey
from designer.generation.stocking.wanderers import wanderers_for
from designer.model.dungeon import Dungeon
from designer.model.things import Monster

_EVENING = 12
"""Rooms, where no minutes say otherwise."""
_SHORTEST_EVENING = 8
_DOUBT, _LATER_DOUBT = 0.7, 0.45
"""In the log of the threat: before any run, and once another evening has been stocked."""
_LATER_EFFORT = 0.75


def first_guess(order: Order) -> Dungeon:
    """A likely filling, for a preview. It plays nothing."""
    job, plans, ceiling = _Job(order), [], NO_CEILING
    for sitting in job.sittings:
        filler = job.filler(sitting, ceiling)
        plan = filler.plan(filler.likely_strength(job.survey.likely_threat), job.crowd(sitting))
        plans.append((filler, plan))
        ceiling = plan.ceiling
    return job.filled(plans)


def stock(
    order: Order, workers: Workers, progress: Callable[[float], object] | None = None
) -> Stocked:
    for news in stocking(order, workers):
        if isinstance(news, Stocked):
            return news
        if progress:
            progress(news)
    raise AssertionError("stocking always ends with its result")


def stocking(order: Order, workers: Workers) -> Generator[float | Stocked, None, None]:
    """Short steps that tell how far it has got, and last the result. Close it to cancel."""
    job, ceiling = _Job(order), NO_CEILING
    plans, tries, threats = list[tuple[Filler, Plan]](), list[Try](), list[float]()
    for done, sitting in enumerate(job.sittings):
        filler = job.filler(sitting, ceiling)
        dungeon = cut_out(job.dungeon, job.survey.board, sitting) if sitting else job.dungeon
        guess = Guess(
            geometric_mean([job.survey.likely_threat, *threats, *threats]),
            _LATER_DOUBT if done else _DOUBT,
            job.crowd(sitting),
            _LATER_EFFORT if done else 1,
        )
        trial = replace(order.trial, dungeon=dungeon)
        search = Search(order, trial, filler, guess, job.minutes(sitting))
        kept = yield from _as_part(search.run(workers), done, len(job.sittings))
        plans.append((filler, kept.plan))
        tries.append(kept)
        threats += [search.right_threat(kept)] if filler.lairs else []
        ceiling = kept.plan.ceiling
    yield job.result(job.filled(plans), tries)


def _as_part(
    steps: Generator[float, None, Try], done: int, parts: int
) -> Generator[float, None, Try]:
    try:
        while True:
            yield (done + next(steps)) / parts
    except StopIteration as end:
        kept: Try = end.value
        return kept
    finally:
        steps.close()


class _Job:
    def __init__(self, order: Order) -> None:
        self._order, self.survey = order, Survey(order)
        survey, self._leaders = self.survey, leaders_of(self.survey)
        self.dungeon = survey.dungeon.model_copy(update={"wanderers": wanderers_for(survey)})
        self._terms = self.dungeon.rules, survey.heroes, order.difficulty
        self._rooms, self._asked_rooms = len(survey.board.rooms), 0
        self._most_rooms = survey.bestiary.yardstick.most_rooms
        self.sittings: Sequence[Sitting | None] = [None]
        """The villain's is first, since nothing in any other may be as tough. `None` is all."""
        if survey.whole and self._rooms > self._most_rooms:
            self._asked_rooms = rooms_for(order.minutes, *self._terms) if order.minutes else 0
            one = 0 < self._asked_rooms <= self._most_rooms
            size = max(self._asked_rooms, _SHORTEST_EVENING) if one else _EVENING
            sealed = {room.id for room in survey.sealed}
            found = sittings(survey.board, size, list(order.beats))
            found = [each for each in found if not sealed.issuperset(each.rooms)]
            lair = self._leaders[0].room if self._leaders else 0
            if len(found) > 1:
                self.sittings = sorted(found, key=lambda each: lair not in each.rooms)

    def filler(self, sitting: Sitting | None, ceiling: Rank) -> Filler:
        leaders = [each for each in self._leaders if not sitting or each.room in sitting.rooms]
        has_villain = bool(leaders) and leaders[0] is self._leaders[0]
        floor = self._villains_floor() if has_villain else None
        return Filler(self.survey, sitting.rooms if sitting else None, leaders, floor, ceiling)

    def _villains_floor(self) -> Rank:
        """Above whatever it is not ours to choose, and the least that any room could hold."""
        bestiary, game = self.survey.bestiary, self.survey.board.catalogue
        monsters = (m for _, m in self.dungeon.all(Monster) if m.id not in self._order.leaders)
        wanderers = (row.entries.get(self.dungeon.rules) for row in self.dungeon.wanderers.rows)
        others = [
            *(bestiary.placed(monster) for monster in monsters if not monster.is_character),
            *(bestiary.breed(game.entry_called("monster", kind)) for kind in wanderers if kind),
            *(dwellers[0] for dwellers in self.survey.dwellers.values()),
        ]
        return Rank.above(others)

    def minutes(self, sitting: Sitting | None) -> float | None:
        """Those asked of it. More than any one sitting could take are shared among them all."""
        minutes = self._order.minutes if self.survey.whole else None
        if minutes and sitting and self._asked_rooms > self._most_rooms:
            return minutes * len(sitting.rooms) / self._rooms
        return minutes

    def crowd(self, sitting: Sitting | None) -> float:
        if not (minutes := self.minutes(sitting)):
            return 0
        likely = minutes_for(len(sitting.rooms) if sitting else self._rooms, *self._terms)
        return min(max(log(minutes / likely) / CROWD_EFFECT, -1), 1)

    def filled(self, plans: Sequence[tuple[Filler, Plan]]) -> Dungeon:
        dungeon = self.dungeon
        for filler, plan in plans:
            dungeon = filler.filled(dungeon, plan)
        # The story means a huge leader to wait in its hall, so that is no problem to be shown.
        meant = (f"confined-figure {n.monster.id}" for n in self._leaders if n.is_penned(dungeon))
        return dungeon.model_copy(update={"dismissed": (*dungeon.dismissed, *meant)})

    def result(self, dungeon: Dungeon, tries: Sequence[Try]) -> Stocked:
        rooms, odds = self.survey.board.rooms, tries[0].odds
        evenings = sorted(
            Evening(tuple(sorted(rooms[r].number for r in sitting.rooms)), kept.odds, kept.minutes)
            for sitting, kept in zip(self.sittings, tries, strict=True)
            if sitting
        )
        if evenings:
            together = Tally()
            for kept in tries:
                together.add(kept.tallies[0])
            odds = Odds.of([together])
        minutes = sum(kept.minutes for kept in tries) if self.survey.whole else None
        remarks = tuple(self.survey.all_remarks())
        return Stocked(dungeon, self._order, odds, remarks, minutes, tuple(evenings))
