"""Fitting odd shapes on few sheets, so that a bent passage may wrap round a room.

A sheet is a whole number with a bit for each third of a square. A square of a piece takes four
thirds each way, which leaves a rim of a sixth all round it.
"""

from collections.abc import Callable, Sequence, Set
from typing import NamedTuple

from designer.model.grid import Box, Square

GRAIN = 3
RIM = 1 / (2 * GRAIN)
"""In squares."""

_Shape = frozenset[Square]
_ORDERS: tuple[Callable[[_Shape, Box], tuple[int, int]], ...] = (
    lambda shape, box: (len(shape), box.width * box.height),
    lambda shape, box: (box.width * box.height, len(shape)),
    lambda shape, box: (max(box.width, box.height), len(shape)),
)


class Spot(NamedTuple):
    """Where the top left corner of a shape's box goes, in squares, once it has been turned."""

    sheet: int
    x: float
    y: float
    turns: int
    """Clockwise quarters."""


def squares_within(length: float) -> int:
    """The longest piece that a sheet this many squares long can hold."""
    return (int(length * GRAIN) - 1) // GRAIN


def pack(
    shapes: Sequence[Set[Square]], width: float, height: float, report: Callable[[], None]
) -> list[Spot]:
    """The best of a few orders, each giving a shape the first place where it fits."""
    plain = [_turned(shape, 0) for shape in shapes]
    tries = []
    for order in _ORDERS:
        sheets = _Sheets(int(width * GRAIN), int(height * GRAIN))
        sizes = [order(shape, Box.around(shape)) for shape in plain]
        spots = {}
        for index in sorted(range(len(plain)), key=sizes.__getitem__, reverse=True):
            report()
            spots[index] = sheets.place(plain[index])
        tries.append([spots[index] for index in range(len(plain))])
    return min(tries, key=lambda spots: max(spot.sheet for spot in spots))


class _Sheets:
    def __init__(self, across: int, down: int) -> None:
        # The spare half of each row keeps a shape from wrapping round to the next.
        self._row = 2 * across
        corners = Box(0, 0, across - GRAIN, down - GRAIN).squares()
        self._blank = sum(1 << y * self._row + x for x, y in corners)
        self._free: list[int] = []
        """For each sheet, the places where one more square could have its corner."""
        self._tried: dict[_Shape, int] = {}
        """Sheets only get fuller, so a shape never looks again at one that it did not fit."""
        near = Box(0, 0, 2 * GRAIN + 1, 2 * GRAIN + 1).squares()
        self._crowded = sum(1 << y * self._row + x for x, y in near)

    def place(self, shape: _Shape) -> Spot:
        ways = [
            [GRAIN * (y * self._row + x) for x, y in _turned(shape, turns)] for turns in range(4)
        ]
        for sheet in range(self._tried.get(shape, 0), len(self._free)):
            if spot := self._fit(sheet, ways):
                break
        else:
            self._free.append(self._blank)
            spot = self._fit(len(self._free) - 1, ways)
        assert spot, "a piece is cut to fit a sheet"
        self._tried[shape] = spot.sheet
        return spot

    def _fit(self, sheet: int, ways: list[list[int]]) -> Spot | None:
        free, found = self._free[sheet], []
        for turns, steps in enumerate(ways):
            places = -1
            for step in steps:
                if not (places := places & free >> step):
                    break
            else:
                place = (places & -places).bit_length() - 1
                found.append(((place + max(steps)) // self._row, place, turns))
        if not found:
            return None
        _, place, turns = min(found)
        for step in ways[turns]:
            free &= ~(self._crowded << place + step >> GRAIN * (self._row + 1))
        self._free[sheet] = free
        y, x = divmod(place, self._row)
        return Spot(sheet, x / GRAIN + RIM, y / GRAIN + RIM, turns)


def _turned(shape: Set[Square], turns: int) -> _Shape:
    """And moved to the origin."""
    squares = list(shape)
    for _ in range(turns):
        squares = [(-y, x) for x, y in squares]
    box = Box.around(squares)
    return frozenset((x - box.left, y - box.top) for x, y in squares)
