"""Stocking to a difficulty: fill the rooms, play them, and fill them again, stronger or weaker.

Only counts of runs steer it, never the clock, so one seed gives one dungeon on any machine.
"""

from collections.abc import Callable, Generator
from dataclasses import dataclass, field, replace
from math import exp, log, prod, sqrt
from random import Random
from typing import NamedTuple

from designer.analysis.simulate.batch import Batch
from designer.analysis.simulate.tally import Difficulty, Share, Tally, difficulty, percent
from designer.analysis.simulate.trial import Trial
from designer.analysis.simulate.workers import Workers
from designer.generation.stocking.access import cut_off, reachable
from designer.generation.stocking.filling import Filler
from designer.generation.stocking.order import Order
from designer.generation.stocking.sites import empty_sites, halls_beyond, made_playable
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal
from designer.model.party import Party
from designer.model.things import Chest, Monster, Room, Trap
from designer.rulebook.inn import party_of
from designer.rulesets import catalogue
from designer.text import counted, listed

_AIMS: dict[Difficulty, tuple[float, float]] = {
    "easy": (0.035, 0.035),
    "fair": (0.2, 0.06),
    "hard": (0.45, 0.09),
    "deadly": (0.8, 0.12),
}
"""The danger to aim for, and how far off is near enough. Both keep inside the band."""
_SLOPE = 3.0
"""About how fast the log-odds of danger rise with the log of the strength."""
_WEAKEST, _STRONGEST = log(0.02), log(12)
_GENTLE = ("easy", "fair")
_MOST_RETREATS = 0.5
"""A dungeon is neither easy nor fair if more of its parties than this turn back, for any cause."""
_REMEMBERED = 3
"""Tries that may fence the next one in. An older one may only have been unlucky."""
_MOST_NAMED = 8
_MOST_TRIES = 30
_EFFORT = 2.5
"""It gives up after this many times the runs that one stocking needs to be trusted."""
_FEW_SITES = 8
"""With fewer, one monster more moves the odds a long way. Runs are quick, so it tries longer."""


class Odds(NamedTuple):
    danger: Share
    any_death: Share
    driven_off: Share
    retreats: Share
    """For any cause."""

    @property
    def rating(self) -> Difficulty | None:
        """`None` if the danger is low only because most parties cannot go on."""
        word = difficulty(self.danger.value)
        return None if word in _GENTLE and self.retreats.value > _MOST_RETREATS else word


class Stocked(NamedTuple):
    dungeon: Dungeon
    order: Order
    odds: Odds
    remarks: tuple[str, ...]

    @property
    def landed(self) -> bool:
        return self.odds.rating == self.order.difficulty

    @property
    def report(self) -> str:
        odds, (low, high) = self.odds, self.odds.danger.interval
        where = "delves" if self.order.rooms is None else "tries at what was stocked"
        words = [
            self._additions(),
            f"The danger was {percent(odds.danger)} in {odds.danger.of} {where} (the true chance "
            f"is likely {low:.0%} to {high:.0%}){f', which is {odds.rating}' * bool(odds.rating)}.",
            f"A hero died in {odds.any_death.value:.0%}, and the party was driven off in "
            f"{odds.driven_off.value:.0%}.",
        ]
        if not odds.rating:
            words.append(
                f"It cannot be rated, because {odds.retreats.value:.0%} of parties turned back. "
                "Look for a lock, a secret door or a gap that stops them, or too long a walk for "
                "their light."
            )
        elif not self.landed:
            words.append(f"That misses {self.order.difficulty}, and is the nearest that was found.")
        return " ".join((*words, *self.remarks))

    def _additions(self) -> str:
        first = self.order.trial.dungeon.next_id
        monsters, traps, chests = (
            counted(sum(t.id >= first for _, t in self.dungeon.all(kind)), kind.__name__.lower())
            for kind in (Monster, Trap, Chest)
        )
        return f"Added {monsters}, {traps} and {chests}."


@dataclass
class _Try:
    dungeon: Dungeon
    strength: float
    """Its logarithm."""
    tallies: list[Tally] = field(default_factory=list)
    """One for the delve, or one for each room."""

    @property
    def runs(self) -> int:
        return self.tallies[0].runs if self.tallies else 0

    @property
    def odds(self) -> Odds:
        """Of several rooms, the chance of each in any, for a party that comes fresh to each."""
        rooms = [(t.danger, t.any_death, t.driven_off, t.share("retreat")) for t in self.tallies]
        spared = (prod(1 - share.value for share in same) for same in zip(*rooms, strict=True))
        return Odds(*(Share(round((1 - chance) * self.runs), self.runs) for chance in spared))

    @property
    def danger(self) -> float:
        return self.odds.danger.value

    @property
    def log_odds(self) -> float:
        return _logit((self.odds.danger.some + 0.4) / (self.runs + 0.8))


def _logit(chance: float) -> float:
    return log(chance / (1 - chance))


def first_guess(order: Order) -> Dungeon:
    """The first filling, with no simulation."""
    dungeon, _ = made_playable(order.trial.dungeon, entrance=order.rooms is None)
    if not (sites := empty_sites(dungeon, order.rooms, None, order.beats)):
        return dungeon
    trial = replace(order.trial, dungeon=dungeon)
    return Filler(trial, sites, order.theme, order.seed, False, beats=order.beats).filled(0.8)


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
    search = _Search(order, workers)
    yield from search.run()
    yield search.result()


class _Search:
    def __init__(self, order: Order, workers: Workers) -> None:
        self._order, self._workers = order, workers
        whole = order.rooms is None
        dungeon, self._remarks = made_playable(order.trial.dungeon, entrance=whole)
        within = reachable(dungeon) if whole else None
        self._sites = sites = empty_sites(dungeon, order.rooms, within, order.beats)
        sealed = cut_off(dungeon, within) if within else []
        if not sites and not whole:
            raise Refusal(
                "none of those rooms is empty, with space to spare. Stock fills only those."
            )
        hopeless = bool(sealed) and any(g.kind == "clear" and not g.optional for g in dungeon.goals)
        if sealed:
            self._remarks.append(_skipped(sealed, hopeless))
        elif within and (halls := halls_beyond(dungeon, within)):
            self._remarks.append(f"No way leads to {counted(halls, 'unnumbered room')}.")
        if not sites:
            self._remarks.append(
                f"No {'other ' * bool(sealed)}room was empty, with space to spare."
            )
        self._hopeless = hopeless
        self._rooms = [None] if whole else list(dict.fromkeys(site.room for site in sites))
        self._trial = replace(order.trial, dungeon=_meant_for(dungeon, order.trial))
        self._aim, self._near = _AIMS[order.difficulty]
        self._dice = Random(f"{order.seed}/runs")
        # A great dungeon takes long to play, so it is played less often.
        self._sure = max(min(80, 2_000 // max(len(sites), 1)), 32)
        self._budget = _EFFORT * self._sure * (2 if len(sites) < _FEW_SITES else 1)
        self._tries: list[_Try] = []
        self._progress = 0.0

    def run(self) -> Generator[float, None, None]:
        order, sites = self._order, self._sites
        if not sites:
            self._tries.append(_Try(self._trial.dungeon, 0))
            yield from self._play(self._tries[0], self._sure)
            return
        whole = order.rooms is None
        trial = replace(self._trial, room=self._rooms[0])
        filler = Filler(
            trial,
            sites,
            order.theme,
            order.seed,
            not whole,
            order.difficulty in _GENTLE,
            order.beats,
        )
        strength = (_logit(self._aim) + 1 - log(len(sites) / 14)) / _SLOPE - 0.2
        deal, chief = 0, True
        for _ in range(_MOST_TRIES):
            strength = min(max(strength, _WEAKEST), _STRONGEST)
            dungeon = filler.filled(exp(strength), deal, chief)
            if any(dungeon == each.dungeon for each in self._tries):
                # Strength alone has no more to offer here, so other monsters are dealt.
                deal += 1
                continue
            self._tries.append(latest := _Try(dungeon, strength))
            while latest.runs < self._sure and self._promises(latest):
                yield from self._play(latest, min(max(2 * latest.runs, 10), self._sure))
            rated = latest.odds.rating or self._hopeless
            if (self._promises(latest) and rated) or self._spent >= self._budget:
                break
            if order.difficulty in _GENTLE and latest.odds.retreats.value > _MOST_RETREATS:
                # A chief that the party runs from makes the danger all or nothing.
                chief = False
            strength = self._next_strength()
        while (best := self._best()).runs < self._sure:
            yield from self._play(best, min(2 * best.runs, self._sure))

    def result(self) -> Stocked:
        best = self._best()
        return Stocked(best.dungeon, self._order, best.odds, tuple(self._remarks))

    @property
    def _spent(self) -> int:
        return sum(each.runs for each in self._tries)

    def _promises(self, attempt: _Try) -> bool:
        """The fewer its runs, the more it is forgiven."""
        if not attempt.runs:
            return True
        doubt = sqrt(self._aim * (1 - self._aim) * (1 / attempt.runs - 1 / self._sure))
        return abs(attempt.danger - self._aim) <= self._near + 0.8 * doubt

    def _miss(self, attempt: _Try) -> float:
        """In log-odds, and above 0 if it is too weak."""
        return _logit(self._aim) - attempt.log_odds

    def _next_strength(self) -> float:
        *earlier, last = self._tries
        miss = self._miss(last)
        beyond = [
            each
            for each in earlier[-_REMEMBERED:]
            if self._miss(each) * miss < 0 < (each.strength - last.strength) * miss
        ]
        if beyond:
            other = min(beyond, key=lambda each: abs(each.strength - last.strength))
            share = min(max(miss / (miss - self._miss(other)), 0.25), 0.75)
            return last.strength + share * (other.strength - last.strength)
        step = min(max(abs(miss) / _SLOPE, 0.08), 0.7)
        return last.strength + (step if last.danger < self._aim else -step)

    def _best(self) -> _Try:
        """One that has been played enough and is all that was asked, or else the nearest."""

        def fault(attempt: _Try) -> tuple[bool, float]:
            proven = attempt.runs >= self._sure and attempt.odds.rating == self._order.difficulty
            return not proven, abs(attempt.danger - self._aim) + 0.3 / sqrt(attempt.runs)

        return min(self._tries, key=fault)

    def _play(self, attempt: _Try, up_to: int) -> Generator[float, None, None]:
        runs, spent, done = up_to - attempt.runs, self._spent, attempt.runs
        attempt.tallies = attempt.tallies or [Tally() for _ in self._rooms]
        for index, (room, tally) in enumerate(zip(self._rooms, attempt.tallies, strict=True)):
            trial = replace(self._trial, dungeon=attempt.dungeon, room=room)
            batch = Batch(self._workers, trial, self._dice.randrange(10**6, 10**9), runs)
            try:
                while batch.running:
                    batch.poll(0.02)
                    played = (index * runs + batch.tally.runs) / len(self._rooms)
                    to_come = self._sure - done - played + self._sure / 4
                    self._progress = max(self._progress, 1 - to_come / (spent + played + to_come))
                    yield self._progress
            finally:
                batch.cancel()
            tally.add(batch.tally)


def _skipped(rooms: list[Room], hopeless: bool) -> str:
    names = [str(room.number) for room in rooms[:_MOST_NAMED]]
    names += [f"{len(rooms) - _MOST_NAMED} more"] * (len(rooms) > _MOST_NAMED)
    which = f"room{'s' * (len(rooms) > 1)} {listed(names)}"
    words = f"No way leads from the entrance to {which}, so nothing was put there."
    return words + " Until one does, the party cannot enter every room and win." * hopeless


def _meant_for(dungeon: Dungeon, trial: Trial) -> Dungeon:
    """It remembers the kinds of hero, so that the checker and Balance mode judge it for them."""
    if isinstance(trial.party, Party) or not trial.party:
        return dungeon
    game = catalogue(dungeon)
    kinds = tuple(member.entry for member in party_of(game, trial.party).members)
    return (
        dungeon if kinds == (dungeon.party or game.rules.usual_party) else dungeon.but(party=kinds)
    )
