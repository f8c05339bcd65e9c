"""Lines from the middle of one square to the middle of another.

A line that passes exactly through a grid corner is stopped by any wall that touches that corner.
So sight is symmetric, and nobody peeps diagonally into a sealed room.

A field of view is a mask over the squares within `RANGE` of the viewer. Each edge casts a fixed
shadow on that mask, so a whole view costs one OR a wall.
"""

from collections.abc import Iterator
from functools import cache

from designer.model.grid import Square

RANGE = 30
_SPAN = 2 * RANGE + 1
EVERYTHING = (1 << _SPAN * _SPAN) - 1

Side = tuple[int, int, bool]
"""The x and y of a square, counted from the viewer, and True for its north side or else west."""


def line_to(dx: int, dy: int) -> Iterator[Square]:
    """The squares that a line from 0, 0 passes through, its last included."""
    across, down = abs(dx), abs(dy)
    east, south = (1 if dx > 0 else -1), (1 if dy > 0 else -1)
    x = y = 0
    while x < across or y < down:
        lead = (2 * x + 1) * down - (2 * y + 1) * across
        x += lead <= 0
        y += lead >= 0
        yield x * east, y * south


@cache
def shadows() -> dict[Side, int]:
    """The squares that a wall on each edge would hide."""
    cast: dict[Side, int] = {}
    for north, along, across in ((True, 1, _SPAN), (False, _SPAN, 1)):
        runs = [sum(1 << n * along for n in range(length)) for length in range(_SPAN + 1)]
        for depth in range(1, RANGE + 1):
            for aside in range(-RANGE, RANGE + 1):
                ahead = back = 0
                for line, first, last in _wedge(aside, depth):
                    run = runs[last - first + 1] << (first + RANGE) * along
                    ahead |= run << (RANGE + line) * across
                    back |= run << (RANGE - line) * across
                for edge, mask in ((depth, ahead), (1 - depth, back)):
                    cast[(aside, edge, True) if north else (edge, aside, False)] = mask
    return {side: mask for side, mask in cast.items() if mask}


def _wedge(aside: int, depth: int) -> Iterator[tuple[int, int, int]]:
    """Each line of squares that the near side of this square hides, with its first and last."""
    distance = 2 * depth - 1
    for line in range(depth, RANGE + 1):
        first, last = -((1 - 2 * aside) * line // distance), (2 * aside + 1) * line // distance
        if first > RANGE or last < -RANGE:
            return
        yield line, max(first, -RANGE), min(last, RANGE)


def behind(left: int, top: int, size: int) -> int:
    """Holds every shadow that the sides of a block of squares could cast."""
    return _band(left, size, True) & _band(top, size, False)


@cache
def _band(first: int, size: int, columns: bool) -> int:
    """These columns or rows, and all that lie further from the viewer on the same side."""
    low, high = first if first > 0 else -RANGE, first + size - 1 if first + size <= 0 else RANGE
    lines = range(max(low, -RANGE) + RANGE, min(high, RANGE) + RANGE + 1)
    along, across = (1, _SPAN) if columns else (_SPAN, 1)
    return sum(1 << line * along for line in lines) * sum(1 << n * across for n in range(_SPAN))


def squares_in(view: int) -> Iterator[Square]:
    """Counted from the viewer."""
    digits = f"{view:b}"[::-1]
    index = digits.find("1")
    while index >= 0:
        yield index % _SPAN - RANGE, index // _SPAN - RANGE
        index = digits.find("1", index + 1)
