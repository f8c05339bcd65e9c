"""What is in each room of a level, and where its ways out lead.

Whatever stands in a passage is given to the nearest room, under the exit that leads to it:

    +---+             +---+
    | 1 D . ^ . . . . D 2 |    The trap is keyed under room 1, "in the east passage",
    +---+             +---+    and room 2's west exit warns of it.
"""

from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from designer.geometry.bearings import POINTS, wall_bearing
from designer.geometry.regions import region_at
from designer.model.grid import STEPS, Edge, Square, reading_order
from designer.model.level import Level
from designer.model.terrain import SOLID, Wall
from designer.model.things import Door, Room, Stairs, Thing


@dataclass(eq=False)
class Passage:
    """Floor without a number, as far as it runs through doors and openings."""

    length: int = 0
    exits: list["Exit"] = field(default_factory=list)
    things: list[Thing] = field(default_factory=list)
    flights: list[Stairs] = field(default_factory=list)
    """Those that begin in a room, and run on into it."""


@dataclass(eq=False)
class Exit:
    """With neither a room nor a passage beyond it, it is a door on to rock."""

    room: Room
    direction: str
    """One of the eight `POINTS`."""
    door: Door | None
    beyond: Room | Passage | None
    things: list[Thing] = field(default_factory=list)
    """Those in the passage that are nearer to this exit than to any other."""
    neighbours: dict["Exit", None] = field(default_factory=dict)
    """The next exits along the passage."""
    at: Square = (0, 0)
    """A square of the room, beside it."""
    against: bool = False
    """Its door is one-way, and leads only into the room."""


class _Gap(NamedTuple):
    """One edge by which a room can be left."""

    inside: Square
    outside: Square
    door: Door | None
    beyond: Room | Passage | None

    @property
    def step(self) -> Square:
        return self.outside[0] - self.inside[0], self.outside[1] - self.inside[1]


def _runs(gaps: list[_Gap]) -> list[list[_Gap]]:
    """A wide opening is many edges but one exit, and so is a slanting one, which is a staircase."""
    runs: dict[object, list[_Gap]] = {}
    corners: dict[tuple[Square, int], object] = {}
    for gap in gaps:
        key: object = gap.door.id if gap.door else gap.step, id(gap.beyond)
        for corner in () if gap.door else Edge.between(gap.inside, gap.outside).ends:
            key = corners.setdefault((corner, id(gap.beyond)), key)
        runs.setdefault(key, []).append(gap)
    return list(runs.values())


class Survey:
    def __init__(self, level: Level) -> None:
        self.level = level
        self.rooms = sorted(level.all(Room), key=lambda room: (room.number, room.id))
        self.contents: defaultdict[int, list[Thing]] = defaultdict(list)
        self.exits: defaultdict[int, list[Exit]] = defaultdict(list)
        """Both by room id. Exits go clockwise from the north."""
        self.strays: list[Thing] = []
        """Those that no room leads to."""
        self._owners: dict[Square, Room] = {}
        self._passages: dict[Square, Passage] = {}
        self._nearest: dict[Square, Exit] = {}
        self._recesses = {square: door for door in level.all(Door) for square in door.recesses}
        floors = {room.id: self._claim(room) for room in self.rooms}
        for room in self.rooms:
            self._find_exits(room, floors[room.id])
        self.sizes = {room: len(floor) for room, floor in floors.items()}
        self.terrain = {room: set(map(level.terrain, floor)) for room, floor in floors.items()}
        """The kinds that each room has. Both are by room id."""
        self._share_out_passages()
        self._place_things()

    def whereabouts(self, square: Square) -> Room | Exit | None:
        """The room that holds a square, or else the nearest way into one."""
        return self._owners.get(square) or self._nearest.get(square)

    def _claim(self, room: Room) -> list[Square]:
        if room.at in self._owners:
            return []
        squares = sorted(region_at(self.level, room.at) or (), key=reading_order)
        self._owners.update(dict.fromkeys(squares, room))
        return squares

    def _find_exits(self, room: Room, squares: list[Square]) -> None:
        gaps: list[_Gap] = []
        for dx, dy in STEPS.values():
            for x, y in squares:
                outside = x + dx, y + dy
                neighbour = self._owners.get(outside)
                if neighbour is room:
                    continue
                barrier = self.level.barrier(Edge.between((x, y), outside))
                is_floor = self.level.is_floor(outside)
                if isinstance(barrier, Door):
                    door: Door | None = barrier
                elif barrier is Wall.OPENING and is_floor:
                    door = None if neighbour else self._recesses.get(outside)
                else:
                    continue
                beyond = neighbour or (self._passage(outside) if is_floor else None)
                gaps.append(_Gap((x, y), outside, door, beyond))
        ways = (self._exit(room, run) for run in _runs(gaps))
        self.exits[room.id] = sorted(ways, key=lambda way: POINTS.index(way.direction))

    def _exit(self, room: Room, gaps: list[_Gap]) -> Exit:
        inside, outside, door, beyond = gaps[len(gaps) // 2]
        dx, dy = (sum(gap.step[axis] for gap in gaps) for axis in (0, 1))
        outward = (dx, dy) if dx or dy else gaps[0].step
        way = Exit(room, wall_bearing(self.level, inside, outward, door), door, beyond, at=inside)
        way.against = bool(door and _leads_into(door, inside, outside))
        if isinstance(beyond, Passage):
            beyond.exits.append(way)
            for gap in gaps:
                self._reach(gap.outside, way)
        return way

    def _passage(self, start: Square) -> Passage:
        if start not in self._passages:
            passage = self._passages[start] = Passage()
            waiting = [start]
            while waiting:
                passage.length += 1
                for square in self._steps(waiting.pop()):
                    if square not in self._passages:
                        self._passages[square] = passage
                        waiting.append(square)
        return self._passages[start]

    def _steps(self, square: Square) -> Iterator[Square]:
        """Along a passage."""
        for dx, dy in STEPS.values():
            step = square[0] + dx, square[1] + dy
            if step not in self._owners and self.level.is_floor(step):
                barrier = self.level.barrier(Edge.between(square, step))
                if barrier not in SOLID:
                    yield step

    def _reach(self, square: Square, way: Exit) -> bool:
        """Whether this exit is the first to get there."""
        first = self._nearest.get(square)
        if first is None:
            self._nearest[square] = way
        elif first is not way:
            first.neighbours[way] = way.neighbours[first] = None
        return first is None

    def _share_out_passages(self) -> None:
        waiting = deque(self._nearest)
        while waiting:
            square = waiting.popleft()
            waiting += [s for s in self._steps(square) if self._reach(s, self._nearest[square])]

    def _place_things(self) -> None:
        exits = {way.door.id for ways in self.exits.values() for way in ways if way.door}
        for thing in sorted(self.level.things(), key=lambda thing: thing.id):
            if isinstance(thing, Room) or thing.id in exits:
                continue
            match self.home(thing):
                case Room(id=room):
                    self.contents[room].append(thing)
                    if isinstance(thing, Stairs):
                        for onward in {self._passages.get(s) for s in thing.box.squares()}:
                            if onward:
                                onward.flights.append(thing)
                case Exit(beyond=Passage() as passage) as way:
                    way.things.append(thing)
                    passage.things.append(thing)
                case _:
                    self.strays.append(thing)

    def home(self, thing: Thing) -> Room | Exit | None:
        squares = thing.squares if isinstance(thing, Door) else thing.box.squares()
        return next(filter(None, map(self.whereabouts, squares)), None)


def _leads_into(door: Door, inside: Square, outside: Square) -> bool:
    """The door is between these squares, or else at the far side of its recess."""
    return (inside if inside in door.squares else outside) in door.wrong_side
