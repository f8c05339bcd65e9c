"""Where the rooms of one level go, and the passages between them.

Each room is tried in many places at the end of a short passage from an earlier one, and takes the
place that keeps the map smallest. If there is none, the last few rooms are taken up again.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate, chain, islice, product
from math import dist
from random import Random
from typing import NamedTuple

from designer.generation.building.floors import Floor
from designer.generation.building.passages import joining, leaving, roundabout
from designer.generation.building.turning import Port, Turn, reverse, stepped
from designer.model.errors import Refusal
from designer.model.grid import Box, Square

_TRIES, _GREAT_TRIES = 20, 14
"""Places that are tried for a room. The better half are looked at closely."""
_MOST_EFFORT, _FRESH_STARTS = 25, 6
"""A layout is given up after so many placings a room, and a level after so many layouts."""
_MOST_LAYOUTS, _EFFORT = 4, 35
"""A level is laid out afresh until rooms have been placed about so many times in all."""
_PAGE = 1.3
"""A page is this many times as long as it is wide."""
_LONGEST_JOIN = 11
_STRIDE = 8
"""About how far one more room and its passage can carry a loop towards its end."""
_RUNWAY = 4
"""The rock that is wanted in front of a port that is still to be used."""
_NEAR = 4
"""Trouble in placing a room loosens so many before it, and is forgotten so many after."""
_PATIENCE = 12
"""After so many failures in getting any further, it goes well back and makes for open rock."""
_GREAT_FROM = 20
_FURROW = 24
"""The width of each row of a great level, in squares."""
_Aim = tuple[list[Square], int]
"""The doors of a room that a loop must come back to, and how near to one it must keep."""


class Passage(NamedTuple):
    ends: tuple[int, int]
    ports: tuple[Port, Port]
    squares: list[Square]


@dataclass(frozen=True)
class Site:
    """A room in its place."""

    turn: Turn
    box: Box
    ports: tuple[Port, ...]
    passages: tuple[Passage, ...]
    """From earlier rooms."""
    stairs: tuple[Port, ...]
    """The way up, if it is the level's first room, and then the way down, if it has that."""
    bounds: Box
    """Of the map so far."""

    @cached_property
    def lined(self) -> set[Square]:
        """Its stairs and passages, and the rock round them."""
        stairs = (square for port in self.stairs for square in stair_squares(port))
        return _around(chain(stairs, *(passage.squares for passage in self.passages)))

    @cached_property
    def claim(self) -> set[Square]:
        return self.lined.union(_squares(self.box.grown(1)))

    @cached_property
    def doorsteps(self) -> list[tuple[Square, Port]]:
        """The ports that its own stairs and passages leave free, each with the square outside."""
        return [(port.outside, port) for port in self.ports if port.outside not in self.lined]


def stair_squares(port: Port) -> list[Square]:
    return [port.outside, stepped(port.inside, port.step, 2)]


def place_rooms(
    floors: Mapping[int, Floor],
    links: Sequence[tuple[int, int]],
    landing: Port,
    descent: int | None,
    caves: bool,
    random: Random,
) -> dict[int, Site]:
    """Every room but the first has a link from an earlier one. The first has its way in at the
    `landing`, and `descent` is the room with the stairs down."""
    layouts: list[dict[int, Site]] = []
    effort = 0
    most = 1 if len(floors) >= _GREAT_FROM else _MOST_LAYOUTS
    for _ in range(_FRESH_STARTS):
        placer = _Placer(floors, links, landing, descent, caves, random)
        effort += placer.place_all()
        if len(placer.sites) == len(floors):
            layouts.append(placer.sites)
        if layouts and (effort >= _EFFORT or len(layouts) == most):
            break
    if not layouts:
        raise Refusal("these rooms would not fit together. Try another seed, or fewer rooms.")
    return min(layouts, key=_sprawl)


def _sprawl(sites: Mapping[int, Site]) -> float:
    lengths = (len(passage.squares) for site in sites.values() for passage in site.passages)
    return _page_size(list(sites.values())[-1].bounds) + sum(max(0, n - 5) for n in lengths) / 2


class _Placer:
    def __init__(
        self,
        floors: Mapping[int, Floor],
        links: Sequence[tuple[int, int]],
        landing: Port,
        descent: int | None,
        caves: bool,
        random: Random,
    ) -> None:
        self._floors, self._landing, self._descent = floors, landing, descent
        self._caves, self._random = caves, random
        self._earlier, self._later = defaultdict(list), defaultdict(list)
        for near, far in links:
            self._earlier[far].append(near)
            self._later[near].append(far)
        self._course = _course(floors, landing) if len(floors) >= _GREAT_FROM else {}
        self._tries, self._grit = (_GREAT_TRIES, 1) if self._course else (_TRIES, 2)
        """`_grit` is the failures that it takes to loosen the map a little."""
        self._walled_in = False
        self.sites: dict[int, Site] = {}
        self._claims = Counter[Square]()
        """How many rooms and passages need each square, as floor or as the rock round it."""
        self._claimed: set[Square] = set()

    def place_all(self) -> int:
        """Returns how many times it tried to place a room. It may give up with some unplaced."""
        rooms, effort, furthest, setbacks = list(self._floors), 0, 0, 0
        failures = [0] * len(rooms)
        while (done := len(self.sites)) < len(rooms) and effort < _MOST_EFFORT * (furthest + 8):
            effort += 1
            if done > furthest:
                furthest, setbacks = done, 0
            self._walled_in = setbacks // _PATIENCE % 2 == 1
            slack = min(max(failures[done : done + _NEAR]) // self._grit, 5)
            if not self._place(rooms[done], slack):
                failures[done] += 1
                setbacks += 1
                back = self._random.randint(1, min(1 + failures[done], _NEAR))
                if not setbacks % _PATIENCE:
                    back = self._random.randint(_NEAR, 2 * _NEAR + setbacks // _PATIENCE)
                for _ in range(min(done, back)):
                    self._take_up()
            elif done >= _NEAR:
                failures[done - _NEAR] = 0
        return effort

    def _place(self, room: int, slack: int) -> bool:
        """With more `slack`, passages may be longer and the map looser."""
        if not self.sites:
            site = self._site(room, *self._turn(room, self._landing), None, slack)
        else:
            site = self._best_site(room, slack)
        if site:
            self.sites[room] = site
            self._claims.update(squares := site.claim)
            self._claimed |= squares
        return site is not None

    def _take_up(self) -> None:
        self._claims.subtract(squares := self.sites.popitem()[1].claim)
        self._claimed -= {square for square in squares if not self._claims[square]}

    def _best_site(self, room: int, slack: int) -> Site | None:
        parent, random, claimed = self._earlier[room][0], self._random, self._claimed
        ports, aims, offers = self._free_ports(parent), self._aims(room), []
        bounds = next(reversed(self.sites.values())).bounds
        exits = list(map(_in_front, self._floors[room].ports[1:]))
        for _ in range(self._tries * (1 + bool(aims)) if ports else 0):
            port = random.choice(ports)
            squares, heading = leaving(port, self._caves, slack, random)
            door = Port(stepped(squares[-1], heading), reverse(heading))
            if door.inside in claimed or not claimed.isdisjoint(squares[1:]):
                continue
            turn, box = self._turn(room, door)
            if claimed.isdisjoint(_squares(box)):
                cost = self._straying(room, box, bounds) / (1 + slack)
                cost += 0.8 * len(squares) + random.uniform(0, 1 + 2 * slack)
                if aims:
                    cost += _overshoot(list(map(turn.square, exits)), aims)
                offers.append((cost, turn, box, Passage((parent, room), (port, door), squares)))
        best, least = None, 0.0
        for cost, turn, box, passage in sorted(offers)[: self._tries // 2]:
            if best and cost >= least:
                break
            if site := self._site(room, turn, box, passage, slack):
                cost += sum(len(each.squares) for each in site.passages[1:])
                if not best or cost < least:
                    best, least = site, cost
        return best

    def _straying(self, room: int, box: Box, bounds: Box) -> float:
        if self._walled_in:
            return -dist(box.centre, bounds.centre)
        if not self._course:
            return _page_size(bounds.joined(box)) + 0.3 * dist(box.centre, bounds.centre)
        # A dead end hangs back, and leaves the way ahead to the rooms that lead on.
        aim = room if self._later[room] else max(next(iter(self._course)), room - 6)
        return 2 * dist(box.centre, self._course[aim])

    def _turn(self, room: int, door: Port) -> tuple[Turn, Box]:
        """What brings its way in to this door, and the box that it then fills."""
        turn, (left, top, right, bottom) = _posed(
            self._floors[room].box,
            self._floors[room].ports[0].inside,
            door.step,
            self._random.random() < 0.5,
        )
        x, y = door.inside
        turn = Turn(turn.east, turn.south, stepped(turn.shift, door.inside))
        return turn, Box(left + x, top + y, right + x, bottom + y)

    def _aims(self, room: int) -> list[_Aim]:
        aims, ahead = [], [room]
        for rooms_between in range(3):
            for later in ahead:
                for other in self._earlier[later][later == room :]:
                    if other in self.sites:
                        doors = list(map(_in_front, self._free_ports(other)))
                        aims.append((doors, 3 + _STRIDE * rooms_between))
            ahead = [far for near in ahead for far in self._later[near]]
        return aims

    def _site(
        self, room: int, turn: Turn, box: Box, first: Passage | None, slack: int
    ) -> Site | None:
        """If the room's other links can be laid from there, and it shuts in no room."""
        ports = tuple(map(turn.port, self._floors[room].ports))
        passages, stairs = ([first], []) if first else ([], [ports[0]])
        dug = first.squares if first else stair_squares(ports[0])
        walls = set(_squares(box.grown(1)))
        if not walls.isdisjoint(dug[:-1] if first else ()):
            return None
        fresh = walls | _around(dug)
        for other in self._earlier[room][1:]:
            if not (passage := self._join(other, room, ports, box, fresh, dug, slack)):
                return None
            passages.append(passage)
            dug = dug + passage.squares
            fresh |= _around(passage.squares)
        spare = [
            port for port in ports if self._has_runway(port, fresh) and port.outside not in dug
        ]
        if room == self._descent:
            if not spare:
                return None
            stairs.append(spare.pop())
            fresh |= _around(stair_squares(stairs[-1]))
        if len(spare) < len(self._later[room]) or self._shuts_in(room, fresh):
            return None
        last = next(reversed(self.sites.values()), None)
        bounds = Box.over((box, Box.around(dug), last.bounds if last else box))
        return Site(turn, box, ports, tuple(passages), tuple(stairs), bounds)

    def _join(
        self,
        other: int,
        room: int,
        ports: Sequence[Port],
        box: Box,
        fresh: set[Square],
        dug: list[Square],
        slack: int,
    ) -> Passage | None:
        lined = _around(dug)
        pairs = sorted(
            (abs(a.outside[0] - b.outside[0]) + abs(a.outside[1] - b.outside[1]), a, b)
            for a in self._free_ports(other)
            for b in ports[1:]
            if a.outside not in lined and b.outside not in lined
        )
        usable = [
            (apart, a, b)
            for apart, a, b in pairs
            if not apart or not (b.outside in self._claimed or box.grown(1).holds(a.outside))
        ]
        longest = _LONGEST_JOIN + 5 * slack
        for apart, a, b in usable:
            for squares in joining(a, b, self._caves) if apart < longest else ():
                if self._claimed.isdisjoint(squares[1:]) and fresh.isdisjoint(squares[:-1]):
                    return Passage((other, room), (a, b), squares)

        def is_rock(square: Square) -> bool:
            return square not in self._claimed and square not in fresh

        for _, a, b in usable if slack else ():
            if squares := roundabout(a, b, is_rock, longest):
                return Passage((other, room), (a, b), squares)
        return None

    def _free_ports(self, room: int) -> list[Port]:
        """Those with nothing but the room's own wall in front of them."""
        return [port for at, port in self.sites[room].doorsteps if self._claims[at] == 1]

    def _has_runway(self, port: Port, fresh: set[Square]) -> bool:
        (x, y), (dx, dy) = port
        ahead = [(x + n * dx, y + n * dy) for n in range(2, _RUNWAY + 1)]
        return self._claimed.isdisjoint(ahead) and fresh.isdisjoint(ahead)

    def _shuts_in(self, room: int, fresh: set[Square]) -> bool:
        """Whether a recent room would be left with too few ways out for its links to come."""
        for other in islice(reversed(self.sites), 3 * _NEAR):
            if owed := sum(far != room and far not in self.sites for far in self._later[other]):
                free = (p for p in self._free_ports(other) if p.outside not in fresh)
                if sum(self._has_runway(port, fresh) for port in free) < owed:
                    return True
        return False


def _squares(box: Box) -> Iterable[Square]:
    return product(range(box.left, box.right), range(box.top, box.bottom))


def _around(squares: Iterable[Square]) -> set[Square]:
    return {(x + dx, y + dy) for x, y in squares for dx in (-1, 0, 1) for dy in (-1, 0, 1)}


def _page_size(box: Box) -> float:
    """The long side of the smallest page that holds it, either way up."""
    return max(max(box.width, box.height), _PAGE * min(box.width, box.height))


def _in_front(port: Port) -> Square:
    return stepped(port.inside, port.step, _RUNWAY)


def _overshoot(exits: Sequence[Square], aims: Sequence[_Aim]) -> int:
    def gap(doors: Sequence[Square]) -> int:
        return min([abs(x - a) + abs(y - b) for x, y in exits for a, b in doors], default=0)

    return sum(2 * max(0, gap(doors) - reach) for doors, reach in aims)


@lru_cache(maxsize=256)
def _posed(box: Box, door: Square, south: Square, mirrored: bool) -> tuple[Turn, Box]:
    """With its door at 0, 0."""
    turn = Turn.towards(south, mirrored).taking(door, (0, 0))
    return turn, turn.box(box)


def _course(floors: Mapping[int, Floor], landing: Port) -> dict[int, Square]:
    """A place for each room of a great level to make for: to and fro, as a field is ploughed.

    Rooms that only huddled together would soon wall in the way on.
    """
    lengths = [2 * (f.box.width + 2) * (f.box.height + 2) / _FURROW for f in floors.values()]
    furrows = max(1, round((sum(lengths) / _FURROW / _PAGE) ** 0.5))
    each = sum(lengths) / furrows
    turn, course = Turn.towards(reverse(landing.step)).taking((0, 0), landing.inside), {}
    for room, done in zip(floors, accumulate(lengths, initial=0.0), strict=False):
        furrow, along = divmod(done, each)
        along = each - along if furrow % 2 else along
        course[room] = turn.square((int(furrow) * _FURROW, round(along)))
    return course
