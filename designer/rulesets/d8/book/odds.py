"""The eight-sided die, and the exact odds of its rolls."""

from functools import cache

from designer.rulebook.dice import totals

D8 = 8
FACES = range(1, D8 + 1)
TARGET = 10
"""What every check must reach (D8-03)."""
CRIT = (D8, D8)
MODIFIER_ON = dict(zip(FACES, (-2, -1, 0, 0, 1, 1, 2, 3), strict=True))
"""A new hero's stat, by the face rolled for it (D8-02)."""


@cache
def at_least(wanted: int, dice: int) -> float:
    """The chance that so many d8 total at least this much."""
    enough = sum(ways for total, ways in totals(dice, D8).items() if total >= wanted)
    return enough / (1 << 3 * dice)


def to_pass(modifier: int) -> float:
    return at_least(TARGET - modifier, 2)


def to_hit(modifier: int, extra: int = 0) -> float:
    """The chance of a hit. A double 8 hits even when its total falls short (D8-R7)."""
    short = 1 - at_least(TARGET - modifier - sum(CRIT), extra)
    return at_least(TARGET - modifier, 2 + extra) + short / (D8 * D8)


def to_deal(harm: int, best_of_two: bool) -> float:
    """The chance that a hit's damage roll comes to at least this much."""
    once = at_least(harm, 1)
    return 1 - (1 - once) ** 2 if best_of_two else once
