"""What a suggestion aims at, and how far a tally is from it."""

from dataclasses import dataclass
from math import log, sqrt
from typing import Literal

from designer.analysis.simulate.minutes import USUAL_PACE, Pace
from designer.analysis.simulate.spotlight import LEAST
from designer.analysis.simulate.tally import BANDS, Difficulty, Tally

MOST_MINUTES = 6_000
_DANGER_AIMS: dict[Difficulty, float] = {"easy": 0.04, "fair": 0.2, "hard": 0.45, "deadly": 0.76}
_SLACK = 0.1
"""A length is met by any within this share of it."""


@dataclass(frozen=True)
class Aim:
    difficulty: Difficulty | None = None
    """`None` keeps the dungeon in the band that it is in."""
    minutes: int | None = None
    hero: int | None = None
    """The id in the party of a hero who should have more to do."""
    pace: Pace = USUAL_PACE


class Gauge:
    """One figure of a tally, with the range that it should be in."""

    topic: Literal["danger", "minutes", "spotlight"]
    low: float
    aim: float
    high: float
    wanted: str
    """As in "It is fair already"."""

    def value(self, tally: Tally) -> float:
        raise NotImplementedError

    def error(self, tally: Tally) -> float:
        """The standard error of the value."""
        raise NotImplementedError

    def _scaled(self, value: float) -> float:
        """On a scale where one small edit is worth roughly 1."""
        raise NotImplementedError

    def shortfall(self, tally: Tally) -> float:
        """Roughly how many small edits it is below the aim. Negative if it is above."""
        return self._scaled(self.aim) - self._scaled(self.value(tally))

    def met(self, tally: Tally) -> bool:
        return self.margin(tally) > 0 or self.value(tally) == self.low

    def margin(self, tally: Tally) -> float:
        """How many standard errors it is inside the range. Negative if it is outside."""
        value = self.value(tally)
        return min(value - self.low, self.high - value) / self.error(tally)


class Danger(Gauge):
    topic = "danger"

    def __init__(self, band: Difficulty) -> None:
        low, high = BANDS[band]
        # No figure can stray beyond the ends of the scale.
        self.low, self.high = low or -1, high if high < 1 else 2
        self.aim, self.wanted = _DANGER_AIMS[band], band

    def value(self, tally: Tally) -> float:
        return tally.danger.value

    def error(self, tally: Tally) -> float:
        share = (tally.dangerous + 1) / (tally.runs + 2)
        return sqrt(share * (1 - share) / tally.runs)

    def _scaled(self, value: float) -> float:
        return log((value + 0.015) / (1.015 - value)) / 0.45


class Length(Gauge):
    topic = "minutes"

    def __init__(self, minutes: int, pace: Pace) -> None:
        slack = max(round(minutes * _SLACK), 1) + 0.5
        self.low, self.aim, self.high = minutes - slack, minutes, minutes + slack
        self.wanted, self._pace = f"about {minutes:,} minutes", pace

    def value(self, tally: Tally) -> float:
        return tally.minutes(self._pace).typical

    def error(self, tally: Tally) -> float:
        """That of a median, from the spread between the first and the last tenth."""
        minutes = tally.minutes(self._pace)
        return max(minutes.high - minutes.low, 1) / 2 / sqrt(tally.runs)

    def _scaled(self, value: float) -> float:
        return log(value + 1) / 0.04


class Spotlight(Gauge):
    topic = "spotlight"

    def __init__(self, hero: int, name: str, heroes: list[int]) -> None:
        self._hero, self._heroes = hero, heroes
        self.low, self.high = LEAST / len(heroes), 2
        self.aim, self.wanted = self.low * 1.2, f"busy enough for {name}"

    def value(self, tally: Tally) -> float:
        return tally.spotlight(self._heroes)[self._hero]

    def error(self, tally: Tally) -> float:
        """A hero's deeds come in runs of luck, so they count as a third as many."""
        return sqrt(self.low * (1 - self.low) * 3 / max(tally.deeds.total(), 1))

    def _scaled(self, value: float) -> float:
        return value / 0.015
