"""Squares, the edges between them, and boxes of them. x grows east and y grows south."""

from collections.abc import Collection, Iterable, Iterator, Set
from typing import Literal, NamedTuple

Square = tuple[int, int]
Compass = Literal["north", "east", "south", "west"]

STEPS: dict[Compass, Square] = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
COMPASS: dict[Square, Compass] = {step: name for name, step in STEPS.items()}


def beside(square: Square) -> tuple[Square, Square, Square, Square]:
    """The squares to the north, east, south and west."""
    x, y = square
    return (x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)


def flood(start: Square, within: Set[Square]) -> frozenset[Square]:
    """The squares joined side by side to `start`."""
    reached, front = {start}, [start]
    while front:
        fresh = [near for near in beside(front.pop()) if near in within and near not in reached]
        reached.update(fresh)
        front += fresh
    return frozenset(reached)


def reading_order(square: Square) -> tuple[int, int]:
    return square[1], square[0]


class Edge(NamedTuple):
    """The north or west side of a square, so that every edge has just one name."""

    x: int
    y: int
    side: Literal["north", "west"]

    @staticmethod
    def between(a: Square, b: Square) -> "Edge":
        """The edge shared by two squares that lie side by side."""
        x, y = max(a, b)
        return Edge(x, y, "north" if a[0] == b[0] else "west")

    @property
    def squares(self) -> tuple[Square, Square]:
        """The square to the north or west, then the edge's own."""
        x, y, side = self
        return ((x, y - 1) if side == "north" else (x - 1, y)), (x, y)

    @property
    def ends(self) -> tuple[Square, Square]:
        """The grid corners that it joins."""
        x, y, side = self
        return (x, y), ((x + 1, y) if side == "north" else (x, y + 1))

    @property
    def middle(self) -> tuple[float, float]:
        x, y, side = self
        return (x + 0.5, y) if side == "north" else (x, y + 0.5)


def edges_of(square: Square) -> tuple[Edge, Edge, Edge, Edge]:
    """A square's sides, in the order of `beside`."""
    x, y = square
    return Edge(x, y, "north"), Edge(x + 1, y, "west"), Edge(x, y + 1, "north"), Edge(x, y, "west")


def rim(squares: Collection[Square]) -> list[Edge]:
    """The edges between these squares and all others."""
    return [Edge.between(s, near) for s in squares for near in beside(s) if near not in squares]


class Box(NamedTuple):
    """A rectangle of squares. `right` and `bottom` lie just outside it."""

    left: int
    top: int
    right: int
    bottom: int

    @staticmethod
    def around(squares: Iterable[Square]) -> "Box":
        xs, ys = zip(*squares, strict=True)
        return Box(min(xs), min(ys), max(xs) + 1, max(ys) + 1)

    @staticmethod
    def over(boxes: Iterable["Box"]) -> "Box":
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        return Box(min(lefts), min(tops), max(rights), max(bottoms))

    @staticmethod
    def at(corner: Square, size: tuple[int, int]) -> "Box":
        return Box(*corner, corner[0] + size[0], corner[1] + size[1])

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def centre(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def squares(self) -> Iterator[Square]:
        """In reading order."""
        return ((x, y) for y in range(self.top, self.bottom) for x in range(self.left, self.right))

    def holds(self, square: Square) -> bool:
        return self.left <= square[0] < self.right and self.top <= square[1] < self.bottom

    def meets(self, other: "Box") -> bool:
        return (
            self.left < other.right
            and other.left < self.right
            and self.top < other.bottom
            and other.top < self.bottom
        )

    def grown(self, by: int) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def joined(self, other: "Box") -> "Box":
        """The smallest box that holds both."""
        return Box(*map(min, self[:2], other[:2]), *map(max, self[2:], other[2:]))

    def cropped(self, other: "Box") -> "Box":
        """The part shared with a box that it meets."""
        return Box(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))
