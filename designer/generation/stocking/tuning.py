"""Making a band stronger or weaker while it stays the band that a room's text describes."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import exp, log

from designer.generation.stocking.bestiary import NOTCHES, Bestiary, Breed
from designer.generation.stocking.leaders import Rank

# What counts against a band. Each is worth about as much as being that far off, in log might.
_NOTCH, _HEADS, _TOO_TALL = 0.06, 0.25, 2.0


def tuned(
    bestiary: Bestiary, band: Sequence[Breed], might: float, most: int, crowd: float, ceiling: Rank
) -> tuple[Breed, ...]:
    """The same kinds in the same order. One of a kind stays one, and several stay several."""
    if not band:
        return ()
    heads, might = len(band) * exp(0.7 * crowd), max(might, 0.01)

    def flaw(other: Sequence[Breed]) -> float:
        return (
            abs(log(sum(breed.might for breed in other) / might))
            + _NOTCH * max(abs(breed.notches) for breed in other)
            + _HEADS * abs(log(len(other) / heads))
            + _TOO_TALL * (not all(map(ceiling.admits, other)))
        )

    bands = sorted(_variants(bestiary, band, most), key=flaw)
    return next((each for each in bands if all(map(bestiary.is_fair_game, each))), tuple(band))


def _variants(bestiary: Bestiary, band: Sequence[Breed], most: int) -> Iterator[tuple[Breed, ...]]:
    counts = Counter(breed.entry.id for breed in band)
    ladders = {b.entry.id: bestiary.ladder(bestiary.breed(b.entry)) for b in band}
    ((commonest, count),) = counts.most_common(1)
    sizes = range(2, max(most - len(band), 0) + count + 1) if count > 1 else [1]
    for notch in NOTCHES:
        rungs = {k: min(all_, key=lambda b: abs(b.notches - notch)) for k, all_ in ladders.items()}
        for size in sizes:
            numbers = {**counts, commonest: size}
            yield tuple(rungs[kind] for kind, number in numbers.items() for _ in range(number))
