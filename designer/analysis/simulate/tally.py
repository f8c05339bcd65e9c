"""The totals of many runs. They are whole numbers, so the order of adding cannot matter."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from math import sqrt
from typing import Literal, NamedTuple, get_args

from designer.analysis.simulate.fate import DEATH, KNOCKOUT, FateWords
from designer.analysis.simulate.minutes import USUAL_PACE, Minutes, Pace, in_minutes
from designer.engine.rules.goal import Ending

Difficulty = Literal["easy", "fair", "hard", "deadly"]
ENDINGS: tuple[Ending, ...] = get_args(Ending)
BANDS: dict[Difficulty, tuple[float, float]] = {
    "easy": (0, 0.1),
    "fair": (0.1, 0.3),
    "hard": (0.3, 0.6),
    "deadly": (0.6, 1),
}
"""By danger: the chance that a hero dies or the party is driven off."""
SAFE = 0.02
"""A room with less danger than this is shown as safe."""
PASSAGES = 0
"""Stands in for a room's id, for whatever happens in none."""

_Z = 1.96
_STEPS = {SAFE, *(low for low, _ in BANDS.values())}


def difficulty(danger: float) -> Difficulty:
    return next((word for word, (_, top) in BANDS.items() if danger < top), "deadly")


class Share(NamedTuple):
    some: int
    of: int

    @property
    def value(self) -> float:
        return self.some / self.of if self.of else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, at 95%. It stays honest for a share of none or all."""
        return self.interval_at(_Z)

    def interval_at(self, z: float) -> tuple[float, float]:
        """Reaching so many standard errors to either side."""
        if not self.of:
            return 0.0, 1.0
        spread = z * sqrt(self.value * (self.of - self.some) + z**2 / 4)
        middle, whole = self.some + z**2 / 2, self.of + z**2
        return max((middle - spread) / whole, 0.0), min((middle + spread) / whole, 1.0)


def percent(share: Share, *, banded: bool = True) -> str:
    """What has happened is never rounded to never, nor what has failed to always.

    Nor is one that is `banded` rounded up into the next band, to sit beside the wrong word.
    """
    if 0 < share.value < 0.01:
        return "<1%"
    if 0.99 < share.value < 1:
        return ">99%"
    whole = round(share.value * 100)
    return f"{whole - (banded and whole / 100 in _STEPS and share.value < whole / 100)}%"


class RunKind(NamedTuple):
    ending: Ending
    deaths: int
    driven_off: bool
    turns: int


@dataclass
class Tally:
    runs: int = 0
    gentle: int = 0
    """Runs under the house rule that knocks heroes out. All that counts deaths then counts the
    heroes who were knocked out, so that the danger is still felt."""
    fatal: int = 0
    """Runs in which at least one hero died."""
    routs: int = 0
    """Runs in which the party was driven off."""
    dangerous: int = 0
    """Runs with either."""
    turns: int = 0
    deaths: int = 0
    gold: int = 0
    entered: int = 0
    endings: Counter[Ending] = field(default_factory=Counter)
    clean_victories: int = 0
    """Those in which nobody died."""
    goals: Counter[int] = field(default_factory=Counter)
    """Runs in which each goal was met, by its id."""
    lengths: Counter[int] = field(default_factory=Counter)
    """Runs, by their turns."""
    by_hero: Counter[str] = field(default_factory=Counter)
    by_cause: Counter[str] = field(default_factory=Counter)
    seconds: Counter[int] = field(default_factory=Counter)
    """Runs, by their estimated time at the table, at the steady pace."""
    by_temper: Counter[str] = field(default_factory=Counter)
    dangerous_by_temper: Counter[str] = field(default_factory=Counter)

    # By the id of a hero.
    deeds: Counter[tuple[str, int]] = field(default_factory=Counter)
    """By the kind of deed first, as in `Table.deeds`."""
    hero_gold: Counter[int] = field(default_factory=Counter)
    hero_items: Counter[tuple[str, int]] = field(default_factory=Counter)
    """What was found and brought home, by the id of the item first."""

    # By the id of a room. A fight belongs to the room whose monsters began it, wherever it is.
    visits: Counter[int] = field(default_factory=Counter)
    harm: Counter[int] = field(default_factory=Counter)
    room_deaths: Counter[int] = field(default_factory=Counter)
    room_fatal: Counter[int] = field(default_factory=Counter)
    room_routs: Counter[int] = field(default_factory=Counter)
    room_dangerous: Counter[int] = field(default_factory=Counter)
    fights: Counter[int] = field(default_factory=Counter)
    """Runs in which there was a fight there."""
    fight_turns: Counter[int] = field(default_factory=Counter)

    examples: dict[RunKind, int] = field(default_factory=dict)
    """The first run of each kind."""
    fatal_fights: dict[RunKind, int] = field(default_factory=dict)
    """For each of those runs, the length of its log as the fight that went wrong began."""

    def add(self, other: "Tally") -> None:
        for each in fields(self):
            mine, theirs = getattr(self, each.name), getattr(other, each.name)
            if isinstance(mine, int):
                setattr(self, each.name, mine + theirs)
            elif isinstance(mine, Counter):
                mine.update(theirs)
        for kind, run in other.examples.items():
            self.note_example(kind, run, other.fatal_fights[kind])

    def note_example(self, kind: RunKind, run: int, fatal_fight: int) -> None:
        if run <= self.examples.get(kind, run):
            self.examples[kind], self.fatal_fights[kind] = run, fatal_fight

    @property
    def fate(self) -> FateWords:
        return KNOCKOUT if self.gentle else DEATH

    @property
    def any_death(self) -> Share:
        return Share(self.fatal, self.runs)

    @property
    def driven_off(self) -> Share:
        return Share(self.routs, self.runs)

    @property
    def danger(self) -> Share:
        return Share(self.dangerous, self.runs)

    @property
    def stopped(self) -> Share:
        """Turned back without being driven off: by a lock, an unfound secret or the dark."""
        return Share(self.endings["retreat"] - self.routs, self.runs)

    def share(self, ending: Ending) -> Share:
        return Share(self.endings[ending], self.runs)

    def mean(self, total: int) -> float:
        return total / self.runs if self.runs else 0.0

    def length(self, share: float) -> int:
        """The turns within which this share of the runs were over."""
        return _quantile(self.lengths, share)

    def minutes(self, pace: Pace = USUAL_PACE) -> Minutes:
        """The estimated time at the table."""
        return Minutes(*(in_minutes(_quantile(self.seconds, q), pace) for q in (0.1, 0.5, 0.9)))

    def danger_for(self, temper: str) -> Share:
        return Share(self.dangerous_by_temper[temper], self.by_temper[temper])

    def spotlight(self, heroes: Iterable[int]) -> dict[int, float]:
        """Each of these heroes' share of their deeds, by id. Even shares, if there were none."""
        done = dict.fromkeys(heroes, 0)
        for (_, hero), times in self.deeds.items():
            if hero in done:
                done[hero] += times
        total = sum(done.values())
        return {hero: times / total if total else 1 / len(done) for hero, times in done.items()}

    def typical(self) -> int | None:
        """A run with the commonest ending, the usual losses, and about the middle length."""
        ending = max(ENDINGS, key=self.endings.__getitem__)
        deaths, turns = self.mean(self.deaths), self.length(0.5)
        like = [kind for kind in self.examples if kind.ending == ending]
        best = min(
            like, key=lambda k: (abs(k.deaths - deaths), abs(k.turns - turns), k), default=None
        )
        return self.examples[best] if best else None

    def disaster(self) -> int | None:
        """The shortest run with the most deaths, or else the shortest rout, if there was either."""
        return self.examples[worst] if (worst := self._worst()) else None

    def disaster_fight(self) -> int:
        """How long the disaster's log is when the fight of its first death, or its rout, begins.

        For a death outside a fight, such as by a trap, it is the start of that round.
        """
        return self.fatal_fights[worst] if (worst := self._worst()) else 0

    def _worst(self) -> RunKind | None:
        bad = (kind for kind in self.examples if kind.deaths or kind.driven_off)
        return min(bad, key=lambda k: (-k.deaths, k.turns, k), default=None)


def _quantile(runs_by_value: Counter[int], share: float) -> int:
    counted, wanted = 0, share * runs_by_value.total()
    for value, runs in sorted(runs_by_value.items()):
        counted += runs
        if counted >= wanted:
            return value
    return 0
