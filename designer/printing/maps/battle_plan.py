"""Where a battle map is cut into sheets, and which of those hold only a scrap of it."""

from collections.abc import Callable, Collection, Iterator, Mapping
from typing import NamedTuple

from designer.model.grid import Box, Square

_SCRAP = 0.62
"""The most of a sheet that a piece may take, with its surround, and still share one."""
_CUTTING = 0.12
"""What the trouble of cutting out a scrap is worth, in sheets."""
_CRUMB, _CRUMB_COST = 2, 0.6
"""A scrap of so few squares is easily lost, and this much more paper is spent to avoid one."""


class Plan(NamedTuple):
    landscape: bool
    size: tuple[int, int]
    """Of one sheet, in squares."""
    corner: Square
    """Of sheet A1."""
    cells: Mapping[Square, Box]
    """By its column and row, the box round the floor of each sheet that has any."""

    def box(self, cell: Square) -> Box:
        x, y = (self.corner[i] + cell[i] * self.size[i] for i in (0, 1))
        return Box.at((x, y), self.size)

    @property
    def whole(self) -> Box:
        grid = Box.around(self.cells)
        return self.box((0, 0)).joined(self.box((grid.right - 1, grid.bottom - 1)))

    def piece(self, cell: Square) -> Box:
        """What is laid on the table: a whole sheet, or only the floor of a scrap."""
        return self.cells[cell] if self.is_scrap(cell) else self.box(cell)

    @property
    def laid(self) -> Box:
        return Box.over(map(self.piece, self.cells))

    def is_scrap(self, cell: Square) -> bool:
        return self._share(cell) <= _SCRAP

    @property
    def paper(self) -> float:
        """About how many sheets it takes, once its scraps are packed."""
        return sum(s + _CUTTING if s <= _SCRAP else 1 for s in map(self._share, self.cells))

    @property
    def crumbs(self) -> int:
        return sum(box.width * box.height <= _CRUMB for box in self.cells.values())

    def _share(self, cell: Square) -> float:
        (across, down), box = self.size, self.cells[cell]
        return min(box.width + 1, across) * min(box.height + 1, down) / (across * down)


def best_plan(
    floor: Collection[Square],
    upright: tuple[int, int],
    sideways: tuple[int, int],
    report: Callable[[], None],
) -> Plan:
    """Tries the paper both ways at every offset. Of equals, it takes the best centred."""
    bounds = Box.around(floor)

    def plans() -> Iterator[Plan]:
        for landscape, (across, down) in ((False, upright), (True, sideways)):
            for left in range(bounds.left, bounds.left - across, -1):
                report()
                strips: dict[Square, list[int]] = {}
                for x, y in floor:
                    strips.setdefault(((x - left) // across, y), []).append(x)
                rows = [(*at, min(xs), max(xs) + 1) for at, xs in sorted(strips.items())]
                for top in range(bounds.top, bounds.top - down, -1):
                    yield Plan(landscape, (across, down), (left, top), _cells(rows, top, down))

    def cost(plan: Plan) -> tuple[bool, float, bool, float]:
        (x, y), middle = plan.whole.centre, bounds.centre
        off_centre = (x - middle[0]) ** 2 + (y - middle[1]) ** 2
        paper = plan.paper + _CRUMB_COST * plan.crumbs
        return len(plan.cells) > 1, round(paper, 3), plan.landscape, off_centre

    return min(plans(), key=cost)


def _cells(rows: list[tuple[int, int, int, int]], top: int, down: int) -> dict[Square, Box]:
    """Each row is a column of sheets, a y, and where the floor there starts and ends."""
    cells: dict[Square, list[int]] = {}
    for column, y, start, end in rows:
        sides = cells.setdefault((column, (y - top) // down), [start, y, end, y])
        sides[0], sides[2], sides[3] = min(sides[0], start), max(sides[2], end), y + 1
    return {cell: Box(*sides) for cell, sides in cells.items()}
