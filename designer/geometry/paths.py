"""Steps on a bitboard: a rectangle of squares as one integer, in reading order."""

from collections.abc import Iterator, Sequence

Size = tuple[int, int]

BACK_STEPS = (-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (1, 1), (1, -1), (-1, 1)
"""Straight steps come first, so that a path bends no more than it must."""


class Steps:
    """Which steps can be taken. A mask holds the squares from which its step is allowed.

    Every step can be taken back, so four masks serve eight directions. A large figure is
    represented by its north-west square, its anchor.
    """

    __slots__ = (
        "_back",
        "_origins",
        "east",
        "order",
        "south",
        "south_east",
        "south_west",
        "stand",
        "width",
    )

    def __init__(
        self,
        width: int,
        stand: int,
        east: int,
        south: int,
        south_east: int,
        south_west: int,
        order: Sequence[tuple[int, int]] = BACK_STEPS,
    ) -> None:
        """`order` is that in which `back` prefers the directions."""
        self.order = order
        self.width, self.stand = width, stand
        self.east, self.south = east, south
        self.south_east, self.south_west = south_east, south_west
        masks = {(1, 0): east, (0, 1): south, (1, 1): south_east, (-1, 1): south_west}
        self._back = [
            (
                dy * width + dx,
                masks[dx, dy] << dy * width + dx if (dx, dy) in masks else masks[-dx, -dy],
            )
            for dx, dy in order
        ]
        self._origins: dict[int, list[int]] = {}

    def spread(self, squares: int) -> int:
        """Everywhere one step from any of these squares."""
        down = self.width
        east, south, right, left = self.east, self.south, self.south_east, self.south_west
        return (
            (squares & east) << 1
            | squares >> 1 & east
            | (squares & south) << down
            | squares >> down & south
            | (squares & right) << down + 1
            | squares >> down + 1 & right
            | (squares & left) << down - 1
            | squares >> down - 1 & left
        )

    def back(self, index: int, among: int) -> int:
        """The index of one of these squares from which a step leads to `index`."""
        if (origins := self._origins.get(index)) is None:
            steps = ((index + shift, mask) for shift, mask in self._back)
            origins = self._origins[index] = [
                at for at, mask in steps if at >= 0 and mask >> at & 1
            ]
        for origin in origins:
            if among >> origin & 1:
                return origin
        raise ValueError("no step leads there")

    def anchors(self, squares: int, size: Size) -> int:
        """Where a figure of this size would cover any of these squares."""
        if size == (1, 1):
            return squares
        found = 0
        for y in range(size[1]):
            for x in range(size[0]):
                found |= squares >> y * self.width + x
        return found

    def for_size(self, size: Size) -> "Steps":
        """The steps of a figure whose whole footprint must fit, with no wall through it."""
        across, down = size
        width = self.width
        fits = (
            self._throughout(self.stand, across, down)
            & self._throughout(self.east, across - 1, down)
            & self._throughout(self.south, across, down - 1)
        )
        east, south, south_east, south_west = (
            self._throughout(mask, across, down) & fits & fits >> shift
            for mask, shift in (
                (self.east, 1),
                (self.south, width),
                (self.south_east, width + 1),
                (self.south_west, width - 1),
            )
        )
        return Steps(width, fits, east, south, south_east, south_west, self.order)

    def _throughout(self, mask: int, across: int, down: int) -> int:
        found = -1
        for y in range(down):
            for x in range(across):
                found &= mask >> y * self.width + x
        return found


def indices(mask: int) -> Iterator[int]:
    """Of the set bits, lowest first."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest
