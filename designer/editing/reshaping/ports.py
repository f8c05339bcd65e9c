"""The places where a corridor meets a room or another passage."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from designer.editing.clip import Motion
from designer.model.grid import Box, Edge, Square
from designer.model.level import Level
from designer.model.terrain import SOLID, Wall
from designer.model.things import Door

WAYS: tuple[Square, ...] = ((1, 0), (0, 1), (-1, 0), (0, -1))


class Port(NamedTuple):
    """A row of squares that face one way: the inside of a doorway, or a slice of a corridor."""

    first: Square
    """The leftmost, to somebody who faces its way."""
    way: Square
    width: int

    @staticmethod
    def leading(corner: Square, way: Square, width: int) -> "Port":
        """The front row of the square block that has this north-west corner."""
        (x, y), far = corner, width - 1
        first = x + far * (way in ((1, 0), (0, 1))), y + far * (way in ((0, 1), (-1, 0)))
        return Port(first, way, width)

    @property
    def squares(self) -> list[Square]:
        (x, y), (dx, dy), width = self
        return [(x, y)] if width == 1 else [(x - dy * n, y + dx * n) for n in range(width)]

    @property
    def edges(self) -> list[Edge]:
        """Those in front of it."""
        dx, dy = self.way
        return [Edge.between((x, y), (x + dx, y + dy)) for x, y in self.squares]

    @property
    def block(self) -> Box:
        """The square block in front of it."""
        (x, y), (dx, dy), width = self
        left = min(x + dx, x + dx * width - dy * (width - 1))
        top = min(y + dy, y + dy * width + dx * (width - 1))
        return Box(left, top, left + width, top + width)

    @property
    def back(self) -> "Port":
        """The same squares, facing the other way."""
        return Port(self.squares[-1], (-self.way[0], -self.way[1]), self.width)

    def ahead(self, steps: int = 1) -> "Port":
        (x, y), (dx, dy), width = self
        return Port((x + dx * steps, y + dy * steps), self.way, width)

    def moved(self, motion: Motion) -> "Port":
        (x, y), (x1, y1) = motion.square(self.first), motion.square(self.ahead().first)
        port = Port((x, y), (x1 - x, y1 - y), self.width)
        last = motion.square(self.squares[-1])
        return port if port.squares[-1] == last else port._replace(first=last)

    def motion_to(self, other: "Port") -> Motion:
        """The turn and shift that lay it on another."""
        (x0, y0), (x1, y1) = self.way, other.way
        cos, sin = x0 * x1 + y0 * y1, x0 * y1 - y0 * x1
        turn = Motion((cos, sin), (-sin, cos))
        x, y = turn.square(self.first)
        return turn._replace(shift=(other.first[0] - x, other.first[1] - y))


@dataclass(frozen=True)
class End:
    """One end of a corridor: a port that faces into it, and what stands on that port's edges."""

    port: Port
    doors: tuple[Door, ...] = ()
    walls: tuple[tuple[Edge, Wall], ...] = ()
    fixed: bool = False
    """It may not slide along its wall."""

    @staticmethod
    def at(level: Level, port: Port) -> "End":
        barriers = [(edge, level.barrier(edge)) for edge in port.edges]
        doors = {door.id: door for _, door in barriers if isinstance(door, Door)}
        walls = tuple((edge, wall) for edge, wall in barriers if isinstance(wall, Wall))
        return End(port, tuple(doors.values()), walls)

    def moved(self, motion: Motion) -> "End":
        return replace(
            self,
            port=self.port.moved(motion),
            doors=tuple(map(motion.door, self.doors)),
            walls=tuple((motion.edge(edge), wall) for edge, wall in self.walls),
        )

    def slid(self, port: Port) -> "End":
        return self.moved(self.port.motion_to(port))


def passable(level: Level, edge: Edge) -> bool:
    """Whether floor meets floor there, with at most a door between."""
    a, b = edge.squares
    return level.is_floor(a) and level.is_floor(b) and level.barrier(edge) not in SOLID
