"""The arithmetic of blows and contests, and their exact odds."""

from functools import cache

FACES = range(1, 7)


def hits_scored(blow: int, guard: int) -> int:
    """A tie misses. Double the guard is two hits, treble is three (DG-39, DG-40)."""
    if blow <= guard:
        return 0
    return blow // guard if guard > 0 else max(blow, 1)


@cache
def chance_to_beat(bonus: int, other: int) -> float:
    """The chance that 1D6 + one bonus is more than 1D6 + the other."""
    return sum(a + bonus > b + other for a in FACES for b in FACES) / 36


@cache
def mean_hits(attack: int, defence: int) -> float:
    return sum(hits_scored(a + attack, b + defence) for a in FACES for b in FACES) / 36
