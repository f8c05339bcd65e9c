"""A room's shape, and the plan of what it would be with a side or a corner somewhere else."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from designer.editing.floor import things_on
from designer.editing.reshaping.courses import Survey
from designer.editing.reshaping.ports import WAYS, Port
from designer.editing.reshaping.rejoining import annexes
from designer.editing.reshaping.stretching import BANK, TERRAIN, THING, WALL, Axis, Columns
from designer.editing.selection import Selection
from designer.geometry.cuts import squares_covered, true_outline
from designer.geometry.outlines import rings_around
from designer.geometry.polygons import Point, Polygon, check_size, polygon
from designer.geometry.regions import region_at
from designer.geometry.squaring import with_floor
from designer.model.errors import Refusal
from designer.model.grid import Box, Edge, Square
from designer.model.level import Level
from designer.model.limits import MAX_ROOM_SIDE
from designer.model.terrain import Terrain
from designer.model.things import Label, Room

_CURVE = math.radians(14)
_MOST_CORNERS = 40
"""An outline with more corners than this is resized only as a whole."""


def is_one_room(level: Level, selection: Selection) -> bool:
    if len(selection.ids) != 1 or not 0 < len(selection.squares) <= MAX_ROOM_SIDE**2:
        return False
    room = level.thing(min(selection.ids))
    region = region_at(level, room.at) if isinstance(room, Room) else None
    return len(region or ()) == len(selection.squares)


def bounds_of(level: Level, squares: frozenset[Square]) -> Box:
    """Of their true floor, which may reach into squares that do not count."""
    box = Box.around(squares)
    cut = [square for square in level.cuts_in(box) if square in squares]
    return box.joined(Box.around(squares_covered(level, cut))) if cut else box


class Shape:
    """The floor of a room, with the cells and closets that lie within its bounds."""

    def __init__(self, level: Level, room: frozenset[Square]) -> None:
        self.level, self.room, bounds = level, room, Box.around(room)
        around = annexes(level, room)
        self.squares = room.union(*(a for a in around if all(map(bounds.holds, a))))
        self.annexes = [annex for annex in around if not annex <= self.squares]
        """Those outside, which keep their own shapes."""
        self.is_cut = not self.squares.isdisjoint(level.cuts_in(bounds))
        rings = true_outline(level, self.squares) if self.is_cut else rings_around(self.squares)
        self.rings = sorted(([(x, y) for x, y in ring] for ring in rings), key=_area, reverse=True)
        self.box = bounds_of(level, self.squares)

    @cached_property
    def is_rough(self) -> bool:
        return 2 * sum(self.level.terrain(s).rough for s in self.squares) > len(self.squares)

    @cached_property
    def is_curved(self) -> bool:
        ring = self.rings[0]
        turns = zip([ring[-1], *ring], ring, [*ring[1:], ring[0]], strict=False)
        return sum(_is_gentle(*turn) for turn in turns) > 8

    @property
    def is_box(self) -> bool:
        return len(self.rings[0]) == 4 and set(self.rings[0]) == set(_corners_of(self.box))

    @property
    def corners(self) -> list[Point]:
        """Those that can be moved one at a time."""
        ring = self.rings[0]
        return [] if len(ring) > _MOST_CORNERS or self.is_rough or self.is_curved else ring

    def fitted(self, box: Box, *, evenly: bool = False) -> "Plan":
        """Straight walls are lengthened, unless it has none, or is to be scaled `evenly`."""
        if min(box.width, box.height) < min(2, self.box.width, self.box.height):
            raise Refusal("A room is at least 2 squares each way.")
        check_size(box)
        axes, maps = [], []
        for n, columns in enumerate(self._columns):
            old, new = self.box[n::2], box[n::2]
            plain = columns.straight and not (evenly or self.is_rough)
            axis = columns.stretched(*new) if plain else None
            if plain and axis is None and not self.is_cut:
                raise Refusal("It cannot be any smaller and keep its shape.")
            axes.append(axis or Axis.scaled((old[0], old[1]), (new[0], new[1])))
            maps.append(axis.point if axis else axes[-1].evenly)
        xs, ys = axes
        if not self.is_cut:
            rings = [[(xs.line(int(x)), ys.line(int(y))) for x, y in ring] for ring in self.rings]
            return Plan(self, xs, ys, rings)
        step = 1000 if self.is_curved else 2
        drawn = [
            [(round(maps[0](x) * step) / step, round(maps[1](y) * step) / step) for x, y in ring]
            for ring in self.rings
        ]
        outline = tuple(drawn[0]) if self.is_curved else polygon(drawn[0]).corners
        return Plan(self, xs, ys, drawn, Polygon((outline, *map(tuple, drawn[1:]))))

    def redrawn(self, corners: Sequence[Point]) -> "Plan":
        """With another outline. What is in it stays where it is."""
        made = Polygon((polygon(corners).corners, *map(tuple, self.rings[1:])))
        if not made.as_shape().is_valid:
            raise Refusal("Its wall would run into the rock in the middle of it.")
        xs, ys = (
            Axis(self.box[n], self.box[n], [1] * side) for n, side in enumerate(_size(self.box))
        )
        return Plan(self, xs, ys, made.rings, made)

    @cached_property
    def _columns(self) -> list[Columns]:
        """Across, and then down. Whatever is not plain floor makes a column harder to lose."""
        level, box = self.level, self.box
        terrain = {square: level.terrain(square) for square in self.squares}
        usual = Counter(terrain.values()).most_common(1)[0][0]
        odd = [square for square, kind in terrain.items() if kind is not usual]
        things = (t for t in things_on(level, self.squares) if not isinstance(t, Room | Label))
        taken = [square for thing in things for square in thing.box.squares()]
        walls = [
            edge
            for x, y in self.squares
            for edge in (Edge(x, y, "north"), Edge(x, y, "west"))
            if level.barrier(edge) and self.squares.issuperset(edge.squares)
        ]
        mouths = Survey(level).mouths(self.squares) if odd else []
        found = []
        for n, across in enumerate(("west", "north")):
            shapes = defaultdict(set)
            for square in self.squares:
                shapes[square[n]].add((square[1 - n], level.cut(square)))
            walled = [square for edge in walls if edge.side == across for square in edge.squares]
            weights = Counter[int]()
            banks = [own for mouth in mouths for own, beyond in mouth if own[n] != beyond[n]]
            for weight, squares in ((THING, taken), (WALL, walled), (BANK, banks), (TERRAIN, odd)):
                weights.update({square[n]: weight for square in squares})
            span = range(box[n], box[n + 2])
            found.append(
                Columns(box[n], [frozenset(shapes[i]) for i in span], [weights[i] for i in span])
            )
        return found


@dataclass(frozen=True)
class Plan:
    shape: Shape
    xs: Axis
    ys: Axis
    rings: Sequence[Sequence[Point]]
    """The new outline."""
    polygon: Polygon | None = None
    """Unless it is made of whole squares, each from a square of the old floor."""

    @cached_property
    def floor(self) -> Level:
        """The new floor alone, all plain."""
        if self.polygon:
            return with_floor(Level(id=1), [self.polygon])
        new = (s for x, y in self.shape.squares for s in self.image((x, y)))
        return Level(id=1).changed(terrain=dict.fromkeys(new, Terrain.FLOOR))

    @cached_property
    def terrain(self) -> dict[Square, Terrain]:
        old = {square: self.shape.level.terrain(square) for square in self.shape.squares}
        counts = Counter(old.values())
        plain = max(counts, key=lambda kind: (kind.cover is Terrain.FLOOR, counts[kind]))
        xs, ys = self.xs.source, self.ys.source
        return {(x, y): old.get((xs(x), ys(y)), plain) for x, y in self.floor.floor()}

    @cached_property
    def walls(self) -> list[Port]:
        """Each square's length of the new outer wall."""
        floor = self.terrain
        return [
            Port((x, y), way, 1)
            for x, y in floor
            for way in WAYS
            if (x + way[0], y + way[1]) not in floor
        ]

    def image(self, square: Square) -> list[Square]:
        return [(x, y) for x in self.xs.span(square[0]) for y in self.ys.span(square[1])]

    def point(self, point: Point) -> Point:
        return self.xs.point(point[0]), self.ys.point(point[1])

    def square(self, square: Square) -> Square:
        x, y = self.point((square[0] + 0.5, square[1] + 0.5))
        return math.ceil(x) - 1, math.ceil(y) - 1


def _size(box: Box) -> tuple[int, int]:
    return box.width, box.height


def _corners_of(box: Box) -> list[Point]:
    return [(x, y) for x in box[::2] for y in box[1::2]]


def _area(ring: Sequence[Point]) -> float:
    sides = zip(ring, [*ring[1:], ring[0]], strict=True)
    return abs(sum(a[0] * b[1] - a[1] * b[0] for a, b in sides))


def _is_gentle(a: Point, b: Point, c: Point) -> bool:
    """Whether a wall turns so little there that it is part of a curve."""
    turn = (complex(*c) - complex(*b)) / (complex(*b) - complex(*a))
    return abs(math.atan2(turn.imag, turn.real)) < _CURVE
