"""What the runs of all the tries say, together, about the danger of one of them.

The log-odds of danger rise along a line with the log of the threat, but each filling lies a little
off that line. So the runs of another try count for less, the less like this one it is.
"""

from collections.abc import Iterable
from math import exp, log, log1p, sqrt
from typing import NamedTuple

_LOG_ODDS = [step / 8 for step in range(-56, 57)]
_SLOPES = {0.5: 0.15, 1.0: 0.35, 1.5: 0.35, 2.3: 0.15}
"""How steep the line may be, and how likely each is before any run."""
_ROUGHNESS = 0.06
"""A wholly different filling tells no more than the inverse of this many runs, however played."""


class Evidence(NamedTuple):
    dangerous: int
    runs: int
    beyond: float
    """The log of its threat, less that of the try in question."""
    unlikeness: float


class Estimate:
    def __init__(self, aim: float, beyond: float, doubt: float, tries: Iterable[Evidence]) -> None:
        """Before any run, the `aim` is expected `beyond` this try, give or take `doubt`."""
        scores = {
            (odds, slope): log(likely / slope) - ((aim - odds) / slope - beyond) ** 2 / doubt**2 / 2
            for odds in _LOG_ODDS
            for slope, likely in _SLOPES.items()
        }
        for each in tries:
            weight = 1 / (1 + each.runs * _ROUGHNESS * each.unlikeness)
            for odds, slope in scores:
                there = odds + slope * each.beyond
                scores[odds, slope] += weight * (
                    each.dangerous * there - each.runs * log1p(exp(there))
                )
        best = max(scores.values())
        total = sum(exp(score - best) for score in scores.values())
        self._chances = {key: exp(score - best) / total for key, score in scores.items()}
        chances = self._chances.items()
        self.miss = sum(odds * chance for (odds, _), chance in chances) - aim
        """In log-odds, and above 0 if it is too dangerous."""
        self.doubt = sqrt(sum((odds - aim - self.miss) ** 2 * c for (odds, _), c in chances))
        self.step = sum((aim - odds) / slope * chance for (odds, slope), chance in chances)
        """What to add to the log of its threat, to hit the aim."""

    def chance_within(self, low: float, high: float) -> float:
        """That its true danger lies between these."""
        return sum(
            c for (odds, _), c in self._chances.items() if low <= 1 / (1 + exp(-odds)) < high
        )


def log_odds(chance: float) -> float:
    return log(chance / (1 - chance))
