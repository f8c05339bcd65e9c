"""Finding the way that a person would dig between two ends.

It is the cheapest path, where each square, each bend and each slide of a door has a cost. It never
runs along a wall that it did not run along before, and it crosses no floor.
"""

import heapq
from collections.abc import Iterator, Set
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from designer.editing.clip import Motion
from designer.editing.reshaping.ports import WAYS, End, Port
from designer.geometry.ledges import heights_differ
from designer.geometry.regions import region_at, rooms_in
from designer.model.chunk import EMPTY, keys_over
from designer.model.grid import Box, Square, beside
from designer.model.level import WORLD, Level
from designer.model.terrain import Terrain, Wall
from designer.model.things import Door, Label, Prop, Room

_OLD_SQUARE, _BEND, _GRAZE, _RAGGED = 0.7, 3.5, 5.0, 4.0
_SLIDE, _SLIDE_EACH, _OTHER_WALL, _AWKWARD = 1.5, 0.6, 4.0, 3.0
_BLOCKED = 40.0
_FAR_END = 1.4
"""The end that was not moved is that much less ready to slide."""
_REACH_IN_ROOMS, _REACH_IN_PASSAGES, _DETOUR = 24, 6, 8
_STILL = Motion()
_MOST_STEPS = 30_000


class Route(NamedTuple):
    start: Port
    end: Port
    slices: list[Port]


@dataclass(frozen=True)
class Wishes:
    old: Set[Square] = frozenset()
    """Where the corridor was."""
    neighbours: Set[Square] = frozenset()
    """The floor that it ran beside, and may again."""
    shortest: int = 0
    stiffness: float = 1
    """How unwilling its doors are to slide."""
    via: Port | None = None
    """A slice that it must have."""
    pulls: tuple[Motion, Motion] = (_STILL, _STILL)
    """Where each end would rather be."""


class Host:
    """The floor that an end belongs to, and what it would cost to move the end to each port."""

    def __init__(self, level: Level, end: End, weight: float = 1, pull: Motion = _STILL) -> None:
        self._level, home = level, end.port
        self.squares: set[Square] = set()
        self.ports: dict[Port, float] = {}
        if (region := region_at(level, home.first)) is None:
            return
        reach = _REACH_IN_ROOMS if rooms_in(level, region) else _REACH_IN_PASSAGES
        near = Box.around(home.squares).grown(reach)
        small = len(region) < near.width * near.height
        own = filter(near.holds, region) if small else filter(region.__contains__, near.squares())
        self.squares = set(own)
        self._look_round(Box.around(self.squares).grown(1))
        screened = not self._screens.isdisjoint(home.squares)
        if self._has_room(home, self.squares):
            self.ports[home] = _BLOCKED * (not (screened or self._barred.isdisjoint(home.squares)))
        if end.fixed and home.width == 1:
            turned = (home._replace(way=way) for way in WAYS if way != home.way)
            self.ports.update((p, _BEND) for p in turned if self._has_room(p, self.squares))
        elif not end.fixed and not (screened and self.ports):
            walked, aim = self._walked(home), home.moved(pull)
            ports = (
                Port((x, y), way, home.width)
                for x, y in walked
                for way in WAYS
                if (x + way[0], y + way[1]) not in self.squares
            )
            for port in ports:
                if self._has_room(port, walked):
                    self.ports[port] = 0 if port == aim else weight * self._slide(aim, port)

    def _look_round(self, box: Box) -> None:
        level = self._level
        self._doorways, self._cluttered = set[Square](), set[Square]()
        self._barred, self._screens = set[Square](), set[Square]()
        for thing in level.things_in(box):
            if isinstance(thing, Door):
                self._doorways.update(thing.squares)
            elif not isinstance(thing, Room | Label):
                self._cluttered.update(thing.box.squares())
            if isinstance(thing, Prop):
                self._barred.update(thing.box.squares() if thing.tall else ())
                self._screens.update(thing.box.squares() if thing.conceals else ())
        self._cut = level.cuts_in(box).keys()
        self._barriers = {
            step: barrier
            for key in keys_over(box)
            for edge, barrier in level.chunks.get(key, EMPTY).barriers.items()
            if box.holds(edge[:2])
            for step in (edge.squares, edge.squares[::-1])
        }

    def _has_room(self, port: Port, among: set[Square]) -> bool:
        dx, dy = port.way
        for x, y in port.squares:
            outside = x + dx, y + dy
            if (x, y) not in among or outside in self.squares:
                return False
            if self._barriers.get(((x, y), outside), Wall.THIN) is not Wall.THIN:
                return False
        return True

    def _walked(self, home: Port) -> set[Square]:
        """Where one can walk from the old doorway, so that no door slides across a chasm."""
        level, barriers = self._level, self._barriers
        terrain = {square: level.terrain(square) for square in self.squares - self._barred}
        kinds = set(filter(can_stand, set(terrain.values())))
        free = {square for square, kind in terrain.items() if kind in kinds}
        uneven = any(kind.cover is Terrain.LEDGE for kind in kinds)
        front = [square for square in home.squares if square in self.squares]
        left = free.difference(front)
        while front:
            square = front.pop()
            for near in left.intersection(beside(square)):
                drop = uneven and heights_differ(level, square, near)
                if not drop and (square, near) not in barriers:
                    left.remove(near)
                    front.append(near)
        return free - left

    def _slide(self, home: Port, port: Port) -> float:
        (x, y), (dx, dy), width = port
        cost = _SLIDE + _SLIDE_EACH * (abs(x - home.first[0]) + abs(y - home.first[1]))
        squares, flanks = port.squares, [(x + dy, y - dx), (x - dy * width, y + dx * width)]
        awkward = (
            (not self.squares.issuperset(flanks))
            + (not self._doorways.isdisjoint(squares + flanks))
            + 3 * (not self._cluttered.isdisjoint(squares))
            + (not self._cut.isdisjoint(squares))
        )
        return cost + _OTHER_WALL * (port.way != home.way) + _AWKWARD * awkward


def can_stand(terrain: Terrain) -> bool:
    return terrain.ground in (Terrain.FLOOR, Terrain.WATER)


def route(level: Level, start: End, end: End, wishes: Wishes) -> Route | None:
    """If the doorways still face each other, it looks no further."""
    if straight := _straight_across(level, start.port, end.port, wishes):
        return straight
    near = Host(level, start, wishes.stiffness, wishes.pulls[0])
    far = Host(level, end, _FAR_END * wishes.stiffness, wishes.pulls[1])
    return _Search(level, near, far, wishes).best()


def _straight_across(level: Level, start: Port, end: Port, wishes: Wishes) -> Route | None:
    length = abs(end.first[0] - start.squares[-1][0]) + abs(end.first[1] - start.squares[-1][1]) - 1
    if wishes.via or length < max(1, wishes.shortest) or start.ahead(length + 1).back != end:
        return None
    slices = [start.ahead(n + 1) for n in range(length)]
    (dx, dy), inside = start.way, [*start.squares, *end.squares]
    broad = (Port((x + dy, y - dx), way, width + 2) for (x, y), way, width in slices)
    if any(level.is_floor(square) for each in broad for square in each.squares):
        return None
    props = (thing for square in inside for thing in level.things_at(square))
    barred = any(isinstance(prop, Prop) and prop.tall and not prop.conceals for prop in props)
    walled = any(map(level.barrier, [*start.edges, *end.edges]))
    usable = all(can_stand(level.terrain(square)) for square in inside)
    return Route(start, end, slices) if usable and not (barred or walled) else None


class _Node(NamedTuple):
    """A square block as wide as the corridor, named by its north-west corner."""

    corner: Square
    way: Square
    passed: bool
    length: int
    start: Port
    parent: "_Node | None"


class _Search:
    def __init__(self, level: Level, start: Host, end: Host, wishes: Wishes) -> None:
        self._level, self._start, self._end, self._wishes = level, start, end, wishes
        self._width = next(iter(start.ports)).width if start.ports else 1
        self._goals: dict[Square, list[Port]] = {}
        for port in end.ports:
            self._goals.setdefault(port.block[:2], []).append(port)
        self._blocks: dict[Square, tuple[float, set[Square]] | None] = {}
        self._queue: list[tuple[float, int, float, _Node, Port | None]] = []
        """The estimate, a tie-breaker, the cost so far (-1 for an untried port), and any goal."""
        self._order = count()

    def best(self) -> Route | None:
        if not (self._start.ports and self._goals):
            return None
        via = self._wishes.via
        self._target = Box.around(self._goals)
        places = [
            *self._goals,
            *(port.first for port in (*self._start.ports, *filter(None, [via]))),
        ]
        self._bounds = Box.around(places).grown(_DETOUR).cropped(WORLD.grown(-self._width - 1))
        limit, found = min(self._straight(), key=lambda pair: pair[0], default=(1e9, None))
        for port, cost in self._start.ports.items():
            node = _Node(port.block[:2], port.way, not via, port.width, port, None)
            self._queue.append((cost + self._rest(node.corner), next(self._order), -1, node, None))
        heapq.heapify(self._queue)
        done: set[tuple[Square, Square, bool]] = set()
        while self._queue and len(done) < _MOST_STEPS:
            estimate, _, cost, node, goal = heapq.heappop(self._queue)
            if estimate >= limit:
                break
            if goal:
                return Route(node.start, goal, _slices(node))
            if cost < 0:
                self._enter(node, self._start.ports[node.start])
                continue
            if node[:3] in done:
                continue
            done.add(node[:3])
            (x, y), (dx, dy) = node.corner, node.way
            for way, extra in ((node.way, 0), ((dy, -dx), _BEND), ((-dy, dx), _BEND)):
                corner = x + way[0], y + way[1]
                passed = node.passed or Port.leading(corner, way, self._width) == via
                if (corner, way, passed) not in done:
                    self._enter(
                        _Node(corner, way, passed, node.length + 1, node.start, node), cost + extra
                    )
        return found

    def _straight(self) -> Iterator[tuple[float, Route | None]]:
        """The routes that are too short to hold a block, down to a bare door in a thin wall."""
        is_floor, wishes = self._level.is_floor, self._wishes
        for port, cost in self._start.ports.items():
            slices: list[Port] = []
            while len(slices) < port.width:
                ahead = port.ahead(len(slices) + 1)
                fits = len(slices) >= wishes.shortest and wishes.via in (None, *slices)
                if fits and ahead.back in self._end.ports:
                    yield cost + self._end.ports[ahead.back], Route(port, ahead.back, slices)
                if any(map(is_floor, ahead.squares)):
                    break
                slices, cost = [*slices, ahead], cost + 1

    def _enter(self, node: _Node, cost: float) -> None:
        corner = node.corner
        if corner not in self._blocks:
            self._blocks[corner] = self._block(corner)
        if (block := self._blocks[corner]) is None:
            return
        own, touched = block
        if node.parent is None:
            touched = touched.difference(node.start.squares)
            cost += self._width - 1 + _RAGGED * len(touched & self._start.squares)
            touched -= self._start.squares
        if node.passed and node.length >= self._wishes.shortest:
            for goal in self._goals.get(corner, ()):
                others = touched.difference(goal.squares)
                if others <= self._end.squares and set(goal.edges).isdisjoint(node.start.edges):
                    total = cost + own + self._end.ports[goal] + _RAGGED * len(others)
                    total += _BEND * (goal.way != (-node.way[0], -node.way[1]))
                    heapq.heappush(self._queue, (total, next(self._order), total, node, goal))
        if not touched:
            entry = (cost + own + self._rest(corner), next(self._order), cost + own, node, None)
            heapq.heappush(self._queue, entry)

    def _rest(self, corner: Square) -> int:
        (x, y), (left, top, right, bottom) = corner, self._target
        return max(left - x, x - right + 1, 0) + max(top - y, y - bottom + 1, 0)

    def _block(self, corner: Square) -> tuple[float, set[Square]] | None:
        """What it costs to dig there and the floor that would be alongside, unless it is floor."""
        is_floor, width, (x, y) = self._level.is_floor, self._width, corner
        squares = [(x + i, y + j) for i in range(width) for j in range(width)]
        if not self._bounds.holds(corner) or any(map(is_floor, squares)):
            return None
        sides = [
            square
            for n in range(width)
            for square in ((x + n, y - 1), (x + n, y + width), (x - 1, y + n), (x + width, y + n))
        ]
        touched = set(filter(is_floor, sides))
        corners = {(i, j) for i in (x - 1, x + width) for j in (y - 1, y + width)}
        grazed = set() if touched else set(filter(is_floor, corners))
        if all(square in self._wishes.old for square in squares):
            known = self._wishes.neighbours
            return _OLD_SQUARE + _GRAZE * bool(grazed - known), touched - known
        return 1 + _GRAZE * bool(grazed), touched


def _slices(last: _Node) -> list[Port]:
    nodes, start = [last], last.start
    while parent := nodes[-1].parent:
        nodes.append(parent)
    first = [start.ahead(n + 1) for n in range(start.width)]
    return first + [Port.leading(n.corner, n.way, start.width) for n in reversed(nodes[:-1])]


def doubles_back(slices: list[Port]) -> bool:
    """Whether a corridor runs into itself or along its own side."""
    index = {square: n for n, each in enumerate(slices) for square in each.squares}
    width = slices[0].width if slices else 1
    return len(index) < width * len(slices) or any(
        abs(index.get(near, n) - n) > 2 * width - 1 + 2 * (width > 1)
        for square, n in index.items()
        for near in beside(square)
    )
