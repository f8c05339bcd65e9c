"""Fitting rectangles on few sheets, so that straight cuts part them."""

from collections.abc import Sequence
from typing import NamedTuple

Size = tuple[float, float]

_SLACK = 0.01


class Slot(NamedTuple):
    """Where a rectangle's top left corner goes."""

    sheet: int
    x: float
    y: float
    turned: bool


class _Gap(NamedTuple):
    sheet: int
    y: float
    x: float
    width: float
    height: float


def pack_rectangles(
    sizes: Sequence[Size], sheet: Size, begun: Sequence[Size] = (), *, turning: bool = False
) -> list[Slot]:
    """The best of a few tries. `begun` is the room left on pages, which count as the first sheets.

    Each rectangle must fit `sheet` as it is. Those of one size keep their order.
    """
    everything = range(len(sizes))
    orders = (
        sorted(everything, key=lambda n: (-sizes[n][1], -sizes[n][0])),
        sorted(everything, key=lambda n: (-sizes[n][0], -sizes[n][1])),
    )
    tries = (
        _packed(sizes, order, sheet, begun, turning=turns, rows=rows)
        for turns in (False, True)[: 1 + turning]
        for rows in (True, False)
        for order in orders
    )
    return min(tries, key=lambda slots: max(len(begun) - 1, -1, *(slot.sheet for slot in slots)))


def _packed(
    sizes: Sequence[Size],
    order: Sequence[int],
    sheet: Size,
    begun: Sequence[Size],
    *,
    turning: bool,
    rows: bool,
) -> list[Slot]:
    """Each takes the first gap that holds it. What is left is cut across for `rows`, or down."""
    gaps = [_Gap(index, 0, 0, *size) for index, size in enumerate(begun)]
    count, slots = len(begun), {}
    least = min((min(size) for size in sizes), default=0) - _SLACK
    for index in order:
        ways = [sizes[index], sizes[index][::-1]][: 1 + turning]
        fits = (
            (gap, way)
            for gap in gaps
            for way in ways
            if way[0] <= gap.width + _SLACK and way[1] <= gap.height + _SLACK
        )
        if found := next(fits, None):
            gaps.remove(found[0])
        else:
            found, count = (_Gap(count, 0, 0, *sheet), ways[0]), count + 1
        gap, (width, height) = found
        slots[index] = Slot(gap.sheet, gap.x, gap.y, (width, height) != sizes[index])
        beside = gap._replace(x=gap.x + width, width=gap.width - width)
        below = gap._replace(y=gap.y + height, height=gap.height - height)
        rest = (
            (beside._replace(height=height), below)
            if rows
            else (beside, below._replace(width=width))
        )
        gaps = sorted([*gaps, *(each for each in rest if min(each.width, each.height) >= least)])
    return [slots[index] for index in range(len(sizes))]
