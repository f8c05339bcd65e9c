"""The trait ladder, and the exact odds of four Fudge dice (FU-R1, FU-R3)."""

from collections import Counter
from collections.abc import Mapping
from functools import cache
from itertools import product
from typing import Literal, get_args

from designer.text import signed

Rank = Literal[
    "abysmal", "terrible", "poor", "mediocre", "fair", "good", "great", "superb", "legendary"
]  # fmt: skip
RANKS: tuple[Rank, ...] = get_args(Rank)
ABYSMAL, TERRIBLE, POOR, MEDIOCRE, FAIR, GOOD, GREAT, SUPERB, LEGENDARY = range(-4, 5)
RUNG: Mapping[Rank, int] = {rank: rung for rung, rank in enumerate(RANKS, ABYSMAL)}
DICE, SIDES = 4, 3
"""A roll is 4dF: four dice, each with a minus, a blank and a plus."""


def rank_of(rung: int) -> Rank:
    return RANKS[max(ABYSMAL, min(rung, LEGENDARY)) - ABYSMAL]


@cache
def ladder_word(rung: int) -> str:
    """Good, or Legendary +1 for a roll that runs off the ladder."""
    beyond = rung - RUNG[rank_of(rung)]
    return rank_of(rung).title() + (f" {signed(beyond)}" if beyond else "")


@cache
def spread(ignored: int = 0) -> Mapping[int, float]:
    """The chance of each total, when up to so many minuses count as blanks."""
    throws = list(product((-1, 0, 1), repeat=DICE))
    totals = Counter(sum(faces) + min(faces.count(-1), ignored) for faces in throws)
    return {total: ways / len(throws) for total, ways in sorted(totals.items())}


@cache
def chance(trait: int, needed: int, ignored: int = 0) -> float:
    return sum(odds for total, odds in spread(ignored).items() if trait + total >= needed)


@cache
def margins(edge: int, ignored: int, foe_ignored: int | None) -> Mapping[int, float]:
    """The chance of winning by each margin. With `None`, the foe does not roll."""
    won: dict[int, float] = {}
    for own, own_odds in spread(ignored).items():
        for other, odds in ({0: 1.0} if foe_ignored is None else spread(foe_ignored)).items():
            if (margin := edge + own - other) > 0:
                won[margin] = won.get(margin, 0) + own_odds * odds
    return won
