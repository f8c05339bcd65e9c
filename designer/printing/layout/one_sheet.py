"""Text that must stay on one page: it is tried at several sizes, and set in even columns."""

from collections.abc import Iterable, Sequence
from itertools import tee

from designer.printing.layout.typesetting import Strip, height_of, stacked

Filled = list[list[Strip]]


def fill(strips: Iterable[Strip], count: int, depth: float) -> Filled | None:
    """None if they do not fit, and then no more are drawn from `strips` than it took to tell."""
    columns: Filled = [[]]
    run: list[Strip] = []
    used = 0.0
    for strip in strips:
        run.append(strip)
        if strip.clings:
            continue
        if used + height_of(run) > depth:
            columns.append([])
            used = 0
        while run and not (used or run[0].items):
            run.pop(0)
        used += height_of(run)
        if len(columns) > count or used > depth:
            return None
        columns[-1] += run
        run = []
    return columns


def even_fill(strips: Iterable[Strip], count: int, depth: float) -> Filled | None:
    """The same, in the least depth that will hold them."""
    strips, again = tee(strips)
    if not (columns := fill(strips, count, depth)):
        return None
    whole = list(again)
    depths = range(int(sum(map(height_of, columns)) / count), int(depth), 3)
    return next(filter(None, (fill(whole, count, least) for least in depths)), columns)


def side_by_side(columns: Sequence[list[Strip]], step: float) -> Strip:
    """`step` is from one column's left edge to the next."""
    items = [stacked(column).at(index * step, 0) for index, column in enumerate(columns)]
    return Strip(max(map(height_of, columns)), items)
