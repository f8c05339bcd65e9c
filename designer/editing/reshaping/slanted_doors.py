"""Making a slanted door wider or narrower."""

import math
from collections.abc import Iterator

from designer.editing.slanted import dig_shape, hang_on
from designer.geometry.cuts import is_on_floor
from designer.geometry.polygons import Point, Polygon
from designer.geometry.seams import chains, chord, seams
from designer.geometry.slants import Stretch
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal
from designer.model.grid import Box
from designer.model.level import Level
from designer.model.terrain import Wall
from designer.model.things import Door

_ASIDE = 0.6
"""How far a curved wall may stray from a door's line."""
_SHORT = 0.3
"""How far short of the width that was asked for a door may end, at a corner."""


def width_of(door: Door) -> int:
    """In squares, across or down, whichever is more. At 45°, one is a square's diagonal."""
    (x0, y0), (x1, y1) = door.ends
    return max(1, round(max(abs(x1 - x0), abs(y1 - y0))))


def line_for(door: Door, width: int, moved: int) -> Stretch:
    """From the end that stays. `moved` is the index of the other."""
    (x0, y0), (x1, y1) = door.ends[1 - moved], door.ends[moved]
    times = width / max(abs(x1 - x0), abs(y1 - y0))
    return (x0, y0), (round(x0 + (x1 - x0) * times, 3), round(y0 + (y1 - y0) * times, 3))


def set_line(dungeon: Dungeon, level_id: int, door: Door, line: Stretch) -> Dungeon:
    """It follows the wall near this line, and digs behind an outer one. Wall fills the rest."""
    frame, before = _Frame(line), dungeon.level(level_id)
    walled = before.changed(remove=[door], walls=dict.fromkeys(door.edges, Wall.THIN))
    dungeon = dungeon.with_level(walled)
    if hole := _hole(walled, frame):
        dungeon, _ = dig_shape(dungeon, level_id, [hole])
    lines = list(_wall_along(dungeon.level(level_id), frame))
    if len(chains(lines)) != 1 or math.dist(*chord(lines)) < frame.length - _SHORT:
        raise Refusal("Its wall does not go on so far.")
    return hang_on(dungeon, level_id, door, lines)[0]


class _Frame:
    """Measures along a line from its start, and aside from it."""

    def __init__(self, line: Stretch) -> None:
        self._start, self.length = complex(*line[0]), math.dist(*line)
        self._way = (complex(*line[1]) - self._start) / self.length
        self.box = Box.around((math.floor(x), math.floor(y)) for x, y in line).grown(2)

    def point(self, along: float, aside: float) -> Point:
        there = self._start + self._way * complex(along, aside)
        return round(there.real, 3), round(there.imag, 3)

    def measure(self, point: Point) -> complex:
        return (complex(*point) - self._start) / self._way


def _hole(level: Level, frame: _Frame) -> Polygon | None:
    """The rock to be dug, if floor lies all along just one side."""
    count = math.ceil(2 * frame.length)
    steps = [(n + 0.5) * frame.length / count for n in range(count)]
    sides = [
        side
        for side in (-1, 1)
        if all(is_on_floor(level, frame.point(along, side * _ASIDE / 1.5)) for along in steps)
    ]
    if not sides:
        raise Refusal("A door needs floor beside it all the way along.")
    if len(sides) == 2:
        return None
    near, far = sides[0] * _ASIDE, -sides[0]
    corners = ((0, near), (frame.length, near), (frame.length, far), (0, far))
    return Polygon((tuple(frame.point(*corner) for corner in corners),))


def _wall_along(level: Level, frame: _Frame) -> Iterator[Stretch]:
    """The pieces of thin wall or opening that run beside the line, cut off at its ends."""
    for seam in seams(level, frame.box):
        (a, p), (b, q) = sorted(((frame.measure(end), end) for end in seam.ends), key=_along)
        run = b - a
        beside = max(abs(a.imag), abs(b.imag)) < _ASIDE and abs(run.imag) < 0.9 * run.real
        if not beside or b.real < 0.01 or a.real > frame.length - 0.01:
            continue
        if isinstance(seam.barrier, Door):
            raise Refusal("There is a door there already.")
        if a.real < -0.01:
            p = frame.point(0, a.imag - a.real * run.imag / run.real)
        if b.real > frame.length + 0.01:
            q = frame.point(frame.length, b.imag - (b.real - frame.length) * run.imag / run.real)
        yield p, q


def _along(pair: tuple[complex, Point]) -> float:
    return pair[0].real
