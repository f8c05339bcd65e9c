"""Which columns of a room grow and which go, when its sides are dragged. Rows are alike."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import accumulate, groupby, pairwise

THING, WALL, BANK, TERRAIN = 1, 2, 4, 8
"""What each adds to the weight of its column. Light columns go first, and plain ones grow."""


class Axis:
    """Where each old column is now. One may have become several, or none."""

    def __init__(self, first: int, new_first: int, widths: Sequence[int]) -> None:
        self._first, self._widths = first, widths
        self._lines = list(accumulate(widths, initial=new_first))

    @staticmethod
    def scaled(old: tuple[int, int], new: tuple[int, int]) -> "Axis":
        """Evenly, and alike from both ends."""
        count, length = old[1] - old[0], new[1] - new[0]
        half = [(2 * n * length + count) // (2 * count) for n in range(count // 2 + 1)]
        lines = half + [length - half[count - n] for n in range(len(half), count + 1)]
        return Axis(old[0], new[0], [b - a for a, b in pairwise(lines)])

    def line(self, old: int) -> int:
        """Of the grid. Those beyond the ends keep their distance."""
        index = old - self._first
        within = max(0, min(len(self._widths), index))
        return self._lines[within] + index - within

    def span(self, old: int) -> range:
        return range(self.line(old), self.line(old + 1))

    def point(self, old: float) -> float:
        span = self.span(int(old // 1))
        return span.start + len(span) * (old % 1)

    def source(self, new: int) -> int:
        """The old column that a new one comes from."""
        within = max(self._lines[0], min(self._lines[-1] - 1, new))
        return self._first + bisect_right(self._lines, within) - 1 + new - within

    def evenly(self, old: float) -> float:
        """Where a point would be if all the columns had changed alike."""
        low, high = self._lines[0], self._lines[-1]
        return low + (old - self._first) * (high - low) / len(self._widths)


class Columns:
    """A room as a row of columns, each with a shape, and a weight for all that is in it."""

    def __init__(self, first: int, shapes: Sequence[Hashable], weights: Sequence[int]) -> None:
        self._first, self._weights = first, weights
        self._runs = [n for n, (_, run) in enumerate(groupby(shapes)) for _ in run]
        """For each column, which run of like columns it is in."""

    @property
    def straight(self) -> bool:
        """Whether it has a straight stretch of wall to lengthen."""
        return len(set(self._runs)) < len(self._runs) or len(self._runs) == 1

    def stretched(self, low: int, high: int) -> Axis | None:
        """Only straight stretches change, from the side that has moved. `None` if too few."""
        count, first = len(self._runs), self._first
        widths, left = [1] * count, Counter(self._runs)
        changes = ((first - low, range(count)), (high - first - count, range(count)[::-1]))
        for more, inwards in sorted(changes, key=lambda change: -change[0]):
            if more > 0:
                first_run = next((n for n in inwards if left[self._runs[n]] > 1), inwards[0])
                run = [n for n in inwards if self._runs[n] == self._runs[first_run]]
                widths[min(run, key=lambda n: self._weights[n] >= TERRAIN)] += more
                continue
            for n in sorted(inwards, key=self._weights.__getitem__):
                spare = widths[n] - (left[self._runs[n]] == 1)
                taken = min(-more, spare)
                widths[n], more = widths[n] - taken, more + taken
                left[self._runs[n]] -= bool(taken) and not widths[n]
            if more:
                return None
        return Axis(first, low, widths)
