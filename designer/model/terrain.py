"""What a square is made of, and what may stand on an edge other than a door."""

from enum import IntEnum, StrEnum
from functools import cached_property

from pydantic import Field

from designer.model.base import Coordinate, Frozen
from designer.model.grid import Box, Square
from designer.model.limits import MAX_COORDINATE

ROUGH, SKY = 4, 128
"""The bits of a terrain's setting. With neither, it is built and has a roof."""
COVER = 255 - ROUGH - SKY


class Terrain(IntEnum):
    """A *cover*, such as floor or lava, in a *setting*: built, rough cave, or under open sky.

    Anything but rock is open, and counts as a floor square. The lowest two bits are its `ground`.
    Most pairings have no name here, and are made by `roughened`, `unroofed` and `over`.
    """

    ROCK = 0
    FLOOR = 1
    WATER = 2
    CHASM = 3
    ROUGH_FLOOR = 5
    ROUGH_WATER = 6
    ROUGH_CHASM = 7
    DEEP_WATER = 8 + CHASM
    LAVA = 16 + CHASM
    DAIS = 8 + FLOOR
    LEDGE = 16 + FLOOR
    STEPS = 24 + FLOOR
    BRIDGE = 32 + FLOOR
    STEPPING_STONES = 64 + FLOOR
    """This and `BRIDGE` are over water. The next three covers after each are over the rest."""
    GRASS = 96 + FLOOR + ROUGH + SKY
    PATH = 104 + FLOOR + ROUGH + SKY

    def __reduce_ex__(self, protocol: object) -> tuple[type["Terrain"], tuple[int]]:
        return Terrain, (int(self),)

    @classmethod
    def _missing_(cls, value: object) -> "Terrain | None":
        return _UNNAMED.get(value)

    @property
    def rough(self) -> bool:
        return bool(self & ROUGH)

    @property
    def open_sky(self) -> bool:
        return bool(self & SKY)

    @property
    def wild(self) -> bool:
        """Outdoors and unpaved, so that no wall is drawn where it ends."""
        return self & (SKY | ROUGH) == SKY | ROUGH

    @cached_property
    def ground(self) -> "Terrain":
        """What it is to a walker: rock, floor, water to wade, or a chasm to look across."""
        return Terrain(self & 3)

    @cached_property
    def cover(self) -> "Terrain":
        return self if self in (Terrain.GRASS, Terrain.PATH) else Terrain(self & COVER)

    @cached_property
    def crossing(self) -> "Terrain | None":
        """`BRIDGE` or `STEPPING_STONES`, if it is one."""
        kind = self & 96 | 1
        return Terrain(kind) if kind in (Terrain.BRIDGE, Terrain.STEPPING_STONES) else None

    @property
    def under(self) -> "Terrain":
        """Its cover, or what its crossing is over."""
        return CROSSABLE[self >> 3 & 3] if self.crossing else self.cover

    @property
    def noun(self) -> str:
        return (self.crossing or self.cover).name.lower().replace("_", " ")

    def over(self, under: "Terrain") -> "Terrain":
        """This crossing, over something `CROSSABLE` and in its setting."""
        return Terrain(self & 97 | CROSSABLE.index(under.under) << 3).set_like(under)

    def roughened(self, rough: bool) -> "Terrain":
        """Built or rough, and roofed. Grass and paths can only be outdoors."""
        return Terrain(self.cover | ROUGH) if rough and self else self.cover

    def unroofed(self) -> "Terrain":
        paved = self.cover in (Terrain.FLOOR, Terrain.DAIS, Terrain.STEPS)
        return Terrain(self & COVER | (SKY if paved else SKY | ROUGH)) if self else self

    def set_like(self, other: "Terrain") -> "Terrain":
        return self.unroofed() if other.open_sky else self.roughened(other.rough)


def _unnamed(value: int) -> Terrain:
    terrain = int.__new__(Terrain, value)
    terrain._name_, terrain._value_ = f"TERRAIN_{value}", value
    return terrain


CROSSABLE = (Terrain.WATER, Terrain.DEEP_WATER, Terrain.LAVA, Terrain.CHASM)
_UNNAMED: dict[object, Terrain] = {value: _unnamed(value) for value in range(256)}
_COVERS = [*Terrain, *(kind.over(u) for kind in Terrain if kind.crossing for u in CROSSABLE)]
EVERY_TERRAIN = frozenset(
    terrain
    for cover in _COVERS
    for terrain in (cover.roughened(False), cover.roughened(True), cover.unroofed())
)
"""All that a square may be."""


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
