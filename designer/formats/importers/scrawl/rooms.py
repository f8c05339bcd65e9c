"""Parting the rooms of a freely drawn map from its passages, which are often two squares wide."""

from collections.abc import Collection, Iterator, Mapping
from itertools import pairwise

from designer.formats.importers.rooms import clumps, room_floors
from designer.geometry.regions import all_regions
from designer.model.cuts import UNIT
from designer.model.grid import Box, Square, beside
from designer.model.level import Level

_HALL = 3
"""Floor that is this many squares wide is always a room."""
_LONGEST_CELL = 5
_FULL = 0.8


def rooms_of(level: Level) -> Iterator[set[Square]]:
    for region in all_regions(level):
        if region.first_block():
            yield from _rooms_in({square: _share(level, square) for square in region})


def _share(level: Level, square: Square) -> float:
    """How much floor it has."""
    if not (parts := level.cut(square)):
        return 1
    sides = (side for part in parts for side in pairwise([*part, part[0]]))
    return sum(a[0] * b[1] - a[1] * b[0] for a, b in sides) / 2 / UNIT**2


def _rooms_in(floor: Mapping[Square, float]) -> list[set[Square]]:
    """Halls, with their nooks and aisles, and small cells that do not open straight on to one."""
    wide = _hall_squares(floor)
    halls, cells = list(clumps(wide)), []
    hall_of = {square: n for n, hall in enumerate(halls) for square in hall}
    for rest in clumps(floor.keys() - wide):
        mouth = {square for square in rest if not wide.isdisjoint(beside(square))}
        touched = {hall_of[near] for square in mouth for near in beside(square) if near in wide}
        depth = _HALL if len(mouth) > _HALL else 1
        if len(touched) == 1 and len(rest) <= depth * len(mouth):
            halls[touched.pop()] |= rest
        else:
            cells += [cell for cell in room_floors(rest, set()) if cell.isdisjoint(mouth)]
    return halls + [cell for cell in cells if _is_small(cell) and _filled(cell, floor)]


def _hall_squares(floor: Mapping[Square, float]) -> set[Square]:
    """Those in any block of three by three that is nearly all floor."""
    sums = floor
    for dx, dy in ((1, 0), (0, 1)):
        sums = {
            (x, y): sums[x - dx, y - dy] + share + sums[x + dx, y + dy]
            for (x, y), share in sums.items()
            if (x - dx, y - dy) in sums and (x + dx, y + dy) in sums
        }
    middles = (square for square, area in sums.items() if area > _FULL * _HALL**2)
    rows = {(x + dx, y) for x, y in middles for dx in (-1, 0, 1)}
    return {(x, y + dy) for x, y in rows for dy in (-1, 0, 1)}


def _filled(squares: Collection[Square], floor: Mapping[Square, float]) -> bool:
    """Whether floor takes up nearly all of the box around them."""
    box = Box.around(squares)
    return sum(floor[square] for square in squares) > _FULL * box.width * box.height


def _is_small(squares: Collection[Square]) -> bool:
    box = Box.around(squares)
    return max(box.width, box.height) <= _LONGEST_CELL
