"""The exact odds of a contest, in which each side adds one die to a score (KZ-08)."""

from functools import cache
from typing import NamedTuple

from designer.rulebook.dice import totals


class Chances(NamedTuple):
    win: float
    tie: float
    lose: float


@cache
def chances(lead: int) -> Chances:
    """For a hero whose score is so much higher. One die less another is spread as 2d6 - 7."""
    margins = {lead + total - 7: ways for total, ways in totals(2).items()}
    wins, ties = sum(ways for margin, ways in margins.items() if margin > 0), margins.get(0, 0)
    return Chances(wins / 36, ties / 36, (36 - wins - ties) / 36)
