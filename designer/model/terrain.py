"""What a square is made of, and what may stand on an edge other than a door."""

from enum import IntEnum, StrEnum

from pydantic import Field

from designer.model.base import Coordinate, Frozen
from designer.model.grid import Box, Square
from designer.model.limits import MAX_COORDINATE


class Terrain(IntEnum):
    """Anything but rock is open, and counts as a floor square. Rough ones are drawn as cave."""

    ROCK = 0
    FLOOR = 1
    WATER = 2
    CHASM = 3
    ROUGH_FLOOR = 5
    ROUGH_WATER = 6
    ROUGH_CHASM = 7

    @property
    def rough(self) -> bool:
        return self > 4

    @property
    def ground(self) -> "Terrain":
        """Rock, floor, water or chasm: all that the rules see."""
        return Terrain(self & 3)

    def roughened(self, rough: bool) -> "Terrain":
        return Terrain(self & 3 | 4) if rough and self else self.ground


class Wall(StrEnum):
    THIN = "wall"
    WINDOW = "window"
    """Stops feet but not eyes."""
    OPENING = "opening"
    """Invisible, and stops nothing. It only ends a room."""
    BARS = "bars"
    """As a window, but from floor to ceiling, and never in an outer wall."""


SEE_THROUGH = (Wall.WINDOW, Wall.BARS)
SOLID = (Wall.THIN, *SEE_THROUGH)
"""The walls that stop feet."""


class Circle(Frozen):
    """A round patch of squares."""

    at: tuple[Coordinate, Coordinate]
    across: int = Field(ge=2, le=2 * MAX_COORDINATE)

    @property
    def box(self) -> Box:
        return Box.at(self.at, (self.across, self.across))

    def holds(self, square: Square) -> bool:
        """Whether the middle of the square is inside."""
        x, y = (2 * (square[i] - self.at[i]) + 1 - self.across for i in (0, 1))
        return x * x + y * y <= self.across**2

    def squares(self) -> list[Square]:
        return [square for square in self.box.squares() if self.holds(square)]
