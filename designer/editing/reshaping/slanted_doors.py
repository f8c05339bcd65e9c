"""Slanted doors of a chosen width."""

import math
from collections.abc import Iterator
from contextlib import suppress

from designer.editing.numbers import take_ids
from designer.editing.slanted import dig_shape, hang_door, hang_on
from designer.geometry.cuts import is_on_floor
from designer.geometry.polygons import Point, Polygon
from designer.geometry.seams import Barrier, chains, chord, seams
from designer.geometry.slants import Doorway, Stretch
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal
from designer.model.grid import Box
from designer.model.level import Level
from designer.model.terrain import Wall
from designer.model.things import Door

_ASIDE = 0.6
"""How far a curved wall may stray from a door's line."""
_PROBE = 0.4
"""How far to each side of it floor is looked for."""
_BEHIND = (_PROBE, 1, 1.5, 2, 2.5, 3)
"""Where floor is looked for beyond an outer wall, to be dug through to."""
_SHALLOWEST = 1.5
"""In a shallower recess, the squares would meet only at their corners."""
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


def set_width(dungeon: Dungeon, level_id: int, door: Door, width: int) -> Dungeon:
    """By moving one end, or else the other, or in a curved wall both."""
    (a, b), (c, d) = lines = [line_for(door, width, moved) for moved in (1, 0)]
    for line in lines:
        with suppress(Refusal):
            return set_line(dungeon, level_id, door, line)
    start, end = (((p[0] + q[0]) / 2, (p[1] + q[1]) / 2) for p, q in ((a, d), (b, c)))
    return set_line(dungeon, level_id, door, (start, end))


def drag_door(
    dungeon: Dungeon, level_id: int, line: Stretch, **fields: object
) -> tuple[Dungeon, Door]:
    """A door already on the line takes its width and these fields, and keeps the rest."""
    level, frame = dungeon.level(level_id), _Frame(line)
    old = next((door for _, door in _wall_along(level, frame) if isinstance(door, Door)), None)
    if old is None:
        if all(is_on_floor(level, frame.point(frame.length / 2, s * _PROBE)) for s in (-1, 1)):
            return hang_door(dungeon, level_id, Doorway((line,)), **fields)
        dungeon, ids = take_ids(dungeon, 1)
        return _hung(
            dungeon, level_id, Door(id=ids[0], at=(0, 0), side="north").but(**fields), line
        )
    return _hung(_walled_up(dungeon, level_id, old), level_id, old.but(**fields), line)


def set_line(dungeon: Dungeon, level_id: int, door: Door, line: Stretch) -> Dungeon:
    """It follows the wall near this line, and digs behind an outer one. Wall fills the rest."""
    return _hung(_walled_up(dungeon, level_id, door), level_id, door, line)[0]


def _walled_up(dungeon: Dungeon, level_id: int, door: Door) -> Dungeon:
    walls = dict.fromkeys(door.edges, Wall.THIN)
    return dungeon.with_level(dungeon.level(level_id).changed(remove=[door], walls=walls))


def _hung(dungeon: Dungeon, level_id: int, door: Door, line: Stretch) -> tuple[Dungeon, Door]:
    frame = _Frame(line)
    if hole := _hole(dungeon.level(level_id), frame):
        dungeon, _ = dig_shape(dungeon, level_id, [hole])
    pieces = list(_wall_along(dungeon.level(level_id), frame))
    if any(isinstance(barrier, Door) for _, barrier in pieces):
        raise Refusal("There is a door there already.")
    lines = [piece for piece, _ in pieces]
    if len(chains(lines)) != 1 or math.dist(*chord(lines)) < frame.length - _SHORT:
        raise Refusal("Its wall does not go on so far.")
    return hang_on(dungeon, level_id, door, lines)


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
        if all(is_on_floor(level, frame.point(along, side * _PROBE)) for along in steps)
    ]
    if not sides:
        raise Refusal("A door needs floor beside it all the way along.")
    if len(sides) == 2:
        return None
    behind = (
        d for d in _BEHIND if is_on_floor(level, frame.point(frame.length / 2, -sides[0] * d))
    )
    near, far = sides[0] * _ASIDE, -sides[0] * max(_SHALLOWEST, next(behind, 0) + 0.7)
    corners = ((0, near), (frame.length, near), (frame.length, far), (0, far))
    return Polygon((tuple(frame.point(*corner) for corner in corners),))


def _wall_along(level: Level, frame: _Frame) -> Iterator[tuple[Stretch, Barrier]]:
    """The pieces of thin wall, opening or door that run beside the line, cut off at its ends."""
    for seam in seams(level, frame.box):
        (a, p), (b, q) = sorted(((frame.measure(end), end) for end in seam.ends), key=_along)
        run = b - a
        beside = max(abs(a.imag), abs(b.imag)) < _ASIDE and abs(run.imag) < 0.9 * run.real
        if not beside or b.real < 0.01 or a.real > frame.length - 0.01:
            continue
        if a.real < -0.01:
            p = frame.point(0, a.imag - a.real * run.imag / run.real)
        if b.real > frame.length + 0.01:
            q = frame.point(frame.length, b.imag - (b.real - frame.length) * run.imag / run.real)
        yield (p, q), seam.barrier


def _along(pair: tuple[complex, Point]) -> float:
    return pair[0].real
