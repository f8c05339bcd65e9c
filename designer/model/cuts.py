"""The true shape of a square that a slanted or curved wall runs through.

    +------+
    |    / |     The square's own floor is one part of its cut. A sliver of floor in a square
    |  /   |     that does not count, or beyond a thin wall, is a further part of the cut of
    +/-----+     a square beside it. So all floor belongs to exactly one square.

The rules never see a cut. `geometry/squaring.py` makes them.
"""

from collections.abc import Sequence
from typing import Annotated

from pydantic import AfterValidator, Field

from designer.model.grid import Square

UNIT = 1000
"""Corners are whole thousandths of a square, so that neighbouring parts meet exactly."""

Corner = tuple[int, int]
Part = tuple[Corner, ...]
"""A clockwise ring within one square, measured from the north-west corner of its owner."""
Cut = tuple[Part, ...]

WHOLE: Part = ((0, 0), (UNIT, 0), (UNIT, UNIT), (0, UNIT))


def offset_of(part: Part) -> Square:
    """The square that it lies in, counted from its owner."""
    xs, ys = zip(*part, strict=True)
    return min(xs) // UNIT, min(ys) // UNIT


def squares_under(square: Square, cut: Cut) -> set[Square]:
    """The squares that a square's floor lies in."""
    return {(square[0] + dx, square[1] + dy) for dx, dy in map(offset_of, cut)}


def turns(ring: Sequence[Corner]) -> list[Corner]:
    """The corners at which it does not run straight on."""
    around = zip((ring[-1], *ring), ring, (*ring[1:], ring[0]), strict=False)
    return [
        b for a, b, c in around if (b[0] - a[0]) * (c[1] - b[1]) != (b[1] - a[1]) * (c[0] - b[0])
    ]


def tidied(ring: Sequence[Corner]) -> Part:
    """Clockwise from its least corner, so that equal parts compare equal."""
    sides = zip(ring, (*ring[1:], ring[0]), strict=True)
    clockwise = ring if sum(a[0] * b[1] - a[1] * b[0] for a, b in sides) > 0 else ring[::-1]
    first = clockwise.index(min(clockwise))
    return (*clockwise[first:], *clockwise[:first])


def _in_one_square(part: Part) -> Part:
    dx, dy = offset_of(part)
    if any(x > (dx + 1) * UNIT or y > (dy + 1) * UNIT for x, y in part) or max(dx, dy) > 1:
        raise ValueError("a part must lie within its square, or within one that touches it")
    return part


_Near = Annotated[int, Field(ge=-UNIT, le=2 * UNIT)]
_CheckedPart = Annotated[
    tuple[tuple[_Near, _Near], ...],
    Field(min_length=3, max_length=2000),
    AfterValidator(_in_one_square),
]
CheckedCut = Annotated[tuple[_CheckedPart, ...], Field(min_length=1, max_length=500)]
"""For a cut that comes from a file."""
