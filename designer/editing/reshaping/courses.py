"""Reading a corridor off the map, so that it can be lifted and laid somewhere else."""

from collections import deque
from collections.abc import Collection, Iterator, Set
from dataclasses import dataclass, replace

from designer.editing.reshaping.ports import WAYS, End, Port, passable
from designer.geometry.cuts import true_outline
from designer.geometry.regions import Region, region_at, rooms_in
from designer.model.grid import Box, Edge, Square, beside
from designer.model.level import Level
from designer.model.terrain import Wall
from designer.model.things import Door, Room

Step = tuple[Square, Square]
"""From a square to one beside it."""
Mouth = list[Step]
"""The ways out of some floor that lie next to each other and lead to one region."""

WIDEST = 4
"""An opening with no door is taken for a corridor of at most this width."""
_LONGEST = 2000


@dataclass(frozen=True)
class Course:
    """A stretch of corridor with no branch. Between rooms that touch, it has no squares."""

    start: End
    end: End
    slices: tuple[Port, ...]
    """From start to end."""
    squares: frozenset[Square]
    """Those of its slices, and the bulges of a winding tunnel."""
    winding: bool = False
    """It is no chain of straight legs, so it can only be lifted whole."""
    diagonal: bool = False

    @property
    def width(self) -> int:
        return self.start.port.width

    def legs(self) -> list[int]:
        """The index of the first slice after each bend."""
        slices = self.slices
        return [n for n in range(1, len(slices)) if slices[n].way != slices[n - 1].way]

    def shortened(self, count: int) -> "Course":
        """At most so many slices. It then ends at the stump of what is left."""
        if self.winding or count >= len(self.slices):
            return self
        for bend in self.legs():
            if bend - self.width <= count < bend:
                count = max(0, bend - self.width - 1)
        kept = self.slices[:count]
        stump = End(self.slices[count].back, fixed=True)
        return Course(self.start, stump, kept, frozenset(s for at in kept for s in at.squares))


class Survey:
    """Questions about the passages round some floor, the `body`, which is about to change."""

    def __init__(self, level: Level, body: Set[Square] = frozenset()) -> None:
        self.level, self.body = level, body
        self._regions: dict[Region, Room | None] = {}

    def region(self, square: Square) -> Region | None:
        known = next((region for region in self._regions if square in region), None)
        if known is None and (known := region_at(self.level, square)):
            self._regions[known] = next(iter(rooms_in(self.level, known)), None)
        return known

    def room(self, square: Square) -> Room | None:
        region = self.region(square)
        return self._regions[region] if region else None

    def is_passage(self, square: Square) -> bool:
        terrain = self.level.terrain(square)
        return bool(terrain) and not (terrain.wild or square in self.body or self.room(square))

    def mouths(self, squares: Set[Square]) -> list[Mouth]:
        level = self.level
        steps = [
            (square, near)
            for square in squares
            for near in beside(square)
            if near not in squares and level.is_floor(near)
            if passable(level, Edge.between(square, near))
        ]
        mouths: list[tuple[object, set[Square], Mouth]] = []
        for step in sorted(steps):
            sides, corners = tuple(map(self.region, step)), set(Edge.between(*step).ends)
            met = [mouth for mouth in mouths if mouth[0] == sides and mouth[1] & corners]
            mouths = [mouth for mouth in mouths if mouth not in met]
            joined = [each for *_, mouth in met for each in mouth]
            mouths.append((sides, corners.union(*(mouth[1] for mouth in met)), [*joined, step]))
        return [mouth for *_, mouth in mouths]

    def course(self, mouth: Mouth) -> Course:
        """From a mouth of the body, as far as the next room, junction or dead end."""
        followed = (self.follow(port, mouth) for port in self._ports(mouth))
        course = max(followed, key=lambda course: len(course.slices))
        if self.is_passage(course.end.port.first) and (winding := self._winding(mouth)):
            return winding
        course = replace(course, start=self._end(mouth, course.start.port))
        if not course.slices:
            return replace(course, end=End(course.end.port))
        return course

    def through(self, square: Square) -> Course | None:
        """The corridor that a square lies in, unless that is a junction or an open space."""
        across, down = (self._row(square, way) for way in WAYS[:2])
        for port in sorted((across, down), key=lambda port: port.width):
            if port.width > 2 * WIDEST:
                break
            for here in (port, port.back):
                behind = self.follow(here)
                whole = self.follow(behind.end.port)
                if square in whole.squares:
                    return whole
        return None

    def follow(self, port: Port, mouth: Collection[Step] = ()) -> Course:
        level, front = self.level, port
        ignored = {Edge.between(*step) for step in mouth}
        stretches: list[list[Port]] = []
        seen: set[Square] = set()
        end = None
        while end is None:
            ahead = front.ahead()
            leads_on = any(passable(level, edge) for edge in front.edges)
            if not (leads_on and all(map(level.is_floor, ahead.squares))):
                last = stretches.pop()[0] if stretches else ahead
                end = replace(End.at(level, last.back), fixed=True)
            elif ahead.first in seen or len(seen) > _LONGEST:
                end = End.at(level, ahead.back)
            elif stretch := self._stretch(front, ignored):
                stretches.append(stretch[0])
                seen.update(square for each in stretch[0] for square in each.squares)
                front = stretch[1]
            else:
                end = End.at(level, ahead.back)
        slices = tuple(each for stretch in stretches for each in stretch)
        squares = frozenset(square for each in slices for square in each.squares)
        return Course(End.at(level, port), end, slices, squares)

    def _stretch(self, front: Port, ignored: Set[Edge]) -> tuple[list[Port], Port] | None:
        """The next slice, or all those of a bend, and the port by which they are left."""
        level, ahead, width = self.level, front.ahead(), front.width
        if not all(map(self.is_passage, ahead.squares)):
            return None

        def exits(port: Port) -> int:
            return sum(passable(level, edge) and edge not in ignored for edge in port.edges)

        dx, dy = front.way
        left, right = (dy, -dx), (-dy, dx)
        if not (exits(Port(ahead.first, left, 1)) or exits(Port(ahead.squares[-1], right, 1))):
            return [ahead], ahead
        block = front.block
        sides = [Port.leading(block[:2], way, width) for way in (left, right, front.way)]
        ways_on = [side for side in sides if exits(side)]
        if len(ways_on) > 1 or not all(map(self.is_passage, block.squares())):
            return None
        return [front.ahead(n + 1) for n in range(width)], ways_on[0]

    def _row(self, square: Square, way: Square) -> Port:
        """The slice of passage through a square, to somebody who faces this way."""
        ends = []
        for side in ((way[1], -way[0]), (-way[1], way[0])):
            at = Port(square, side, 1)
            for _ in range(2 * WIDEST):
                if self.level.barrier(at.edges[0]) or not self.level.is_floor(at.ahead().first):
                    break
                at = at.ahead()
            ends.append(at.first)
        box = Box.around(ends)
        return Port(ends[0], way, max(box.width, box.height))

    def _ports(self, mouth: Mouth) -> Iterator[Port]:
        """Each straight run of a mouth, and the whole end of a corridor that is wider than it."""
        doors = self._doors(mouth)
        for run in sorted(_runs(mouth), key=lambda run: -run.width):
            if any(door.slant for door in doors):
                wide = _resized(run, _span(doors))
                beyond = set(filter(self.level.is_floor, wide.ahead().squares)).difference(
                    self.body
                )
                yield wide if len(beyond) == wide.width else run
            elif not doors:
                yield _resized(run, min(run.width, WIDEST))
            elif all(set(door.edges) <= set(run.edges) for door in doors) or len(doors) > 1:
                yield run
            elif doors[0].width > run.width and set(run.edges) < set(doors[0].edges):
                dx, dy = run.way
                rows = (edge.squares[dx + dy < 0] for edge in doors[0].edges)
                yield _runs([((x, y), (x + dx, y + dy)) for x, y in rows])[0]
            row = self._row(run.ahead().first, run.way).ahead(-1)
            if run.width < row.width <= WIDEST and set(row.squares) <= self.body:
                yield row

    def _doors(self, mouth: Mouth) -> list[Door]:
        barriers = (self.level.barrier(Edge.between(*step)) for step in mouth)
        return list({door.id: door for door in barriers if isinstance(door, Door)}.values())

    def _end(self, mouth: Mouth, port: Port) -> End:
        """With every door of the mouth, straightened if it is off the port, and wall beside it."""
        doors, edges = self._doors(mouth), port.edges
        if all(set(door.edges) <= set(edges) for door in doors):
            end = End.at(self.level, port)
            bare = [edge for edge in edges if doors and not self.level.barrier(edge)]
            return replace(end, walls=(*end.walls, *((edge, Wall.THIN) for edge in bare)))
        share = max(1, port.width // len(doors))
        hung = [
            door.over(edges[n * share : (n + 1) * share] or edges[-1:])
            for n, door in enumerate(doors)
        ]
        return End(port, tuple(hung), tuple((edge, Wall.THIN) for edge in edges))

    def _winding(self, mouth: Mouth) -> Course | None:
        """A rough or slanted passage that has just two ends."""
        level, outside = self.level, mouth[0][1]
        region = self.region(outside)
        if not region or not self.is_passage(outside) or len(region) > _LONGEST:
            return None
        squares = frozenset(region)
        ends = [[(b, a) for a, b in each] for each in self.mouths(squares)]
        others = [each for each in ends if mouth[0] not in each]
        if len(ends) != 2 or len(others) != 1:
            return None
        (far,) = others
        ragged = len(_runs(mouth)) + len(_runs(far)) > 2
        if not ragged and not any(level.terrain(s).rough or level.cut(s) for s in squares):
            return None
        runs = [max(_runs(each), key=lambda run: run.width) for each in (mouth, far)]
        line = shortest_walk(squares, runs[0].ahead().squares, runs[1].ahead().squares)
        breadth = len(squares) / len(line)
        # A door in a wall that is met at a glancing angle is longer than its corridor is wide.
        spans = [
            min(_span(doors), round(breadth)) if any(d.slant for d in doors) else _span(doors)
            for doors in map(self._doors, (mouth, far))
        ]
        width = max(1, *spans, min(2, *(run.width for run in runs), int(breadth)))
        if diagonal := any(map(level.cut, squares)) and _is_diagonal(level, squares):
            width = min(2, len(squares) // len(line))
        start, end = (_resized(run, width) for run in runs)
        steps = zip([start.first, *line], line, strict=False)
        ways = ((b, (b[0] - a[0], b[1] - a[1])) for a, b in steps)
        slices = tuple(Port(at, way if way in WAYS else start.way, width) for at, way in ways)
        return Course(self._end(mouth, start), self._end(far, end), slices, squares, True, diagonal)


def _span(doors: list[Door]) -> int:
    """How wide a corridor they need."""
    return sum(max(1, int(abs(complex(*d.ends[0]) - complex(*d.ends[1])) + 0.4)) for d in doors)


def _resized(port: Port, width: int) -> Port:
    """The middle of a port, or the port made wider."""
    return Port(port.squares[max(0, (port.width - width) // 2)], port.way, width)


def _runs(mouth: Mouth) -> list[Port]:
    singles = {Port(a, (b[0] - a[0], b[1] - a[1]), 1) for a, b in mouth}
    runs = []
    for port in sorted(singles):
        (x, y), (dx, dy), _ = port
        if Port((x + dy, y - dx), port.way, 1) not in singles:
            width = 1
            while Port((x - dy * width, y + dx * width), port.way, 1) in singles:
                width += 1
            runs.append(port._replace(width=width))
    return runs


def _is_diagonal(level: Level, squares: Set[Square]) -> bool:
    sides = (
        (b[0] - a[0], b[1] - a[1])
        for ring in true_outline(level, squares)
        for a, b in zip(ring, [*ring[1:], ring[0]], strict=True)
    )
    return sum(min(map(abs, side)) > 1.2 for side in sides) > 1


def shortest_walk(squares: Set[Square], starts: list[Square], goals: list[Square]) -> list[Square]:
    """Empty if there is none."""
    came: dict[Square, Square | None] = dict.fromkeys(starts)
    queue = deque(starts)
    while queue:
        if (here := queue.popleft()) in goals:
            line = [here]
            while behind := came[line[-1]]:
                line.append(behind)
            return line[::-1]
        for near in beside(here):
            if near in squares and near not in came:
                came[near] = here
                queue.append(near)
    return []
