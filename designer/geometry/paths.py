"""Steps on a bitboard: a rectangle of squares as one integer, in reading order."""

from collections.abc import Iterator, Mapping, Sequence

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

    def gather(self, squares: int) -> int:
        """Everywhere from which one step leads to any of these squares."""
        return self.spread(squares)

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


class OneWaySteps(Steps):
    """Steps of which some cannot be taken back. They are slower to flood."""

    __slots__ = ("_barred",)

    def __init__(self, steps: Steps, barred: Mapping[tuple[int, int], int]) -> None:
        """`barred` has, for a step, the squares from which it cannot be taken after all."""
        masks = steps.east, steps.south, steps.south_east, steps.south_west
        super().__init__(steps.width, steps.stand, *masks, steps.order)
        self._barred = barred
        self._back = [
            (shift, mask & ~barred.get((-dx, -dy), 0))
            for (dx, dy), (shift, mask) in zip(self.order, self._back, strict=True)
        ]

    def spread(self, squares: int) -> int:
        found = 0
        for shift, mask in self._back:
            found |= _shifted(squares & mask, -shift)
        return found

    def gather(self, squares: int) -> int:
        found = 0
        for shift, mask in self._back:
            found |= _shifted(squares, shift) & mask
        return found

    def for_size(self, size: Size) -> Steps:
        barred = {step: self.anchors(mask, size) for step, mask in self._barred.items()}
        return OneWaySteps(super().for_size(size), barred)


def _shifted(mask: int, by: int) -> int:
    return mask << by if by > 0 else mask >> -by


def indices(mask: int) -> Iterator[int]:
    """Of the set bits, lowest first."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest
