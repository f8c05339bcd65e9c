"""The shapes of rooms, and the places where a passage may leave one."""

from dataclasses import dataclass
from functools import cached_property
from math import atan2, hypot, sin, tau
from random import Random
from typing import Literal, NamedTuple

from designer.model.grid import Box, Square, flood
from designer.model.terrain import Circle

Shape = Literal["square", "round", "cross", "cave"]
Scale = Literal["small", "usual", "large"]
_SIDES: dict[Scale, tuple[tuple[int, int], ...]] = {
    "small": ((3, 3), (3, 4)),
    "usual": ((4, 4), (4, 5), (5, 5), (4, 6), (5, 6), (5, 7), (3, 6), (6, 6), (5, 8), (7, 7)),
    "large": ((7, 9), (7, 11), (9, 9)),
}


def stepped(square: Square, step: Square, times: int = 1) -> Square:
    return square[0] + step[0] * times, square[1] + step[1] * times


class Port(NamedTuple):
    """A square by a chamber's wall, and the step that leads out."""

    inside: Square
    step: Square

    @property
    def outside(self) -> Square:
        return stepped(self.inside, self.step)


@dataclass(frozen=True)
class Chamber:
    shape: Shape
    squares: frozenset[Square]

    @cached_property
    def box(self) -> Box:
        return Box.around(self.squares)

    @cached_property
    def walls(self) -> Box:
        return self.box.grown(1)

    @cached_property
    def ports(self) -> list[Port]:
        """On the rim of its box, so that a passage never grazes it, and away from corners."""
        ports, squares, (left, top, right, bottom) = [], sorted(self.squares), self.box
        rims = {
            (0, -1): (1, top),
            (1, 0): (0, right - 1),
            (0, 1): (1, bottom - 1),
            (-1, 0): (0, left),
        }
        for step, (axis, rim) in rims.items():
            side = [square for square in squares if square[axis] == rim]
            middle = [side[len(side) // 2]]
            # The middle is listed again, since doors look best there.
            choice = side[1:-1] + middle * 3 if self.shape == "square" else middle
            ports += [Port(square, step) for square in choice]
        return ports

    def moved(self, mine: Square, to: Square) -> "Chamber":
        across, down = to[0] - mine[0], to[1] - mine[1]
        return Chamber(self.shape, frozenset((x + across, y + down) for x, y in self.squares))


def new_chamber(random: Random, scale: Scale, cave: bool) -> Chamber:
    width, height = random.sample(random.choice(_SIDES[scale]), 2)
    if cave:
        return Chamber("cave", _blob(random, width + 1, height + 1))
    box, roll = Box(0, 0, width, height), random.random()
    if width == height >= 5 and width % 2 and roll < 0.7:
        return Chamber("round", frozenset(Circle(at=(0, 0), across=width).squares()))
    if min(width, height) >= 5 and roll > 0.7:
        corners = {(x, y) for x in (0, width - 1) for y in (0, height - 1)}
        return Chamber("cross", frozenset(box.squares()) - corners)
    return Chamber("square", frozenset(box.squares()))


def _blob(random: Random, width: int, height: int) -> frozenset[Square]:
    """An oval whose edge wanders in and out."""
    waves = [(lobes, random.uniform(0.06, 0.2), random.uniform(0, tau)) for lobes in (2, 3, 5)]

    def holds(x: int, y: int) -> bool:
        across, down = 2 * x / width, 2 * y / height
        if (far := hypot(across, down)) > 1.6:
            return False
        swell = sum(size * sin(lobes * atan2(down, across) + turn) for lobes, size, turn in waves)
        return max(abs(x), abs(y)) <= 1 or far <= 1 + swell

    return flood((0, 0), {s for s in Box(-width, -height, width, height).squares() if holds(*s)})
