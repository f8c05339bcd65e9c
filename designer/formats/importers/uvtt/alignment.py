"""Finding a battle map's own grid, when its picture does not begin on a line of it."""

import math
from collections.abc import Sequence
from itertools import pairwise

from designer.drawing.scene import Point

_NEAR = 0.06
"""In squares."""
_NEARLY_ALL = 0.9
_LEAST_WALL = 2
_WIDEST_BORDER = 1


def grid_start(runs: Sequence[Sequence[Point]], origin: Point) -> Point:
    """How far into the map its first grid lines lie. `runs` are measured from its corner.

    They are at the file's own whole numbers, unless the walls say otherwise.
    """
    own = round(-origin[0] % 1, 3) % 1, round(-origin[1] % 1, 3) % 1
    pieces = [piece for run in runs for piece in pairwise(run)]
    starts = (own, (0.0, 0.0), (0.5, 0.5))
    return next((s for s in starts if all(_lies_on(pieces, n, s[n]) for n in (0, 1))), own)


def border_of(pixels: tuple[int, int], per_square: float, size: Point) -> float:
    """In squares: by how much the picture is larger than the map, if equally on all four sides."""
    if per_square <= 0:
        return 0
    across, down = ((side / per_square - n) / 2 for side, n in zip(pixels, size, strict=True))
    even = abs(across - down) * per_square <= 1 and _NEAR < across <= _WIDEST_BORDER
    return round(across, 2) if even else 0


def _lies_on(pieces: Sequence[tuple[Point, Point]], axis: int, start: float) -> bool:
    """Whether nearly all the walls that run straight across an axis are on these lines."""
    straight = [
        (math.dist(a, b), abs((a[axis] - start + 0.5) % 1 - 0.5) < _NEAR)
        for a, b in pieces
        if abs(a[axis] - b[axis]) < math.dist(a, b) / 100
    ]
    on = sum(length for length, is_on in straight if is_on)
    least = max(_LEAST_WALL, sum(math.dist(*piece) for piece in pieces) / 10)
    return on >= max(least, _NEARLY_ALL * sum(length for length, _ in straight))
