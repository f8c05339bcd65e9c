"""Rooms are drawn and furnished with the way in at the south, and then turned into place."""

from typing import NamedTuple

from designer.model.cuts import UNIT, Cut, tidied
from designer.model.grid import COMPASS, STEPS, Box, Square
from designer.model.things import Prop


def stepped(square: Square, step: Square, times: int = 1) -> Square:
    return square[0] + step[0] * times, square[1] + step[1] * times


def reverse(step: Square) -> Square:
    return -step[0], -step[1]


class Port(NamedTuple):
    """A square by a room's wall, and the step that leads out."""

    inside: Square
    step: Square

    @property
    def outside(self) -> Square:
        (x, y), (dx, dy) = self
        return x + dx, y + dy


class Turn(NamedTuple):
    """Quarter turns or a mirror, and then a move."""

    east: Square
    south: Square
    """What a step in each of these directions becomes."""
    shift: Square = (0, 0)

    @staticmethod
    def towards(south: Square, mirrored: bool = False) -> "Turn":
        east = (south[1], -south[0])
        return Turn(reverse(east) if mirrored else east, south)

    def taking(self, square: Square, to: Square) -> "Turn":
        return Turn(self.east, self.south, stepped(to, self.step(square), -1))

    def undone(self) -> "Turn":
        back = Turn((self.east[0], self.south[0]), (self.east[1], self.south[1]))
        return back.taking(self.shift, (0, 0))

    def step(self, step: Square) -> Square:
        (x, y), east, south = step, self.east, self.south
        return x * east[0] + y * south[0], x * east[1] + y * south[1]

    def square(self, square: Square) -> Square:
        (x, y), (east, south, shift) = square, self
        return x * east[0] + y * south[0] + shift[0], x * east[1] + y * south[1] + shift[1]

    def port(self, port: Port) -> Port:
        return Port(self.square(port.inside), self.step(port.step))

    def box(self, box: Box) -> Box:
        return Box.around((self.square(box[:2]), self.square((box.right - 1, box.bottom - 1))))

    def cut(self, cut: Cut) -> Cut:
        half = UNIT // 2
        about_middle = self.taking((half, half), (half, half))
        return tuple(sorted(tidied([about_middle.square(c) for c in part]) for part in cut))

    def prop(self, prop: Prop) -> Prop:
        box, facing = self.box(prop.box), COMPASS[self.step(STEPS[prop.facing])]
        return prop.model_copy(
            update={"at": box[:2], "size": (box.width, box.height), "facing": facing}
        )
