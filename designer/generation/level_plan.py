"""The plan of one level. Each chamber branches off an earlier one, and loops are dug last."""

from collections.abc import Iterable
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import combinations
from math import dist
from random import Random

from designer.generation.chambers import Chamber, Port, Scale, new_chamber, stepped
from designer.model.grid import STEPS, Box, Square

_CHOICES = 4
"""Of so many places for a chamber the most central is taken, which keeps the map on one page."""
_LONGEST_LOOP = 22
_BEND = 2


@dataclass
class Passage:
    ends: tuple[int, int]
    """Chambers, by their place in the plan."""
    ports: tuple[Port, Port]
    squares: list[Square]
    secret: bool = False
    key_in: int | None = None
    """If it is locked, the chamber that holds the key."""


class LevelPlan:
    def __init__(self, random: Random, cave: bool, landing: Port) -> None:
        """`landing` is where the stairs from above are to meet the first chamber."""
        self._random, self.cave, self.landing = random, cave, landing
        self.chambers: list[Chamber] = []
        self.passages: list[Passage] = []
        """Chamber n is budded by passage n - 1. The loops follow those."""
        self.descent: Port | None = None
        self.hidden: set[int] = set()
        self._depths = [0]
        self._walled: set[Square] = set()
        """Chambers, and the rock that must stay round them."""
        self._lined: set[Square] = set()
        """The same for passages."""
        self._add(self._facing(landing.inside, landing.step, "usual"))
        self._line(stair_squares(landing))

    def grow(self, rooms: int, secrets: int, descends: bool) -> None:
        """The last open chamber is a great hall, as far from the way in as may be."""
        plain = rooms - secrets
        while len(self.chambers) < plain - 1:
            self._bud(self._random.choices(("small", "usual", "large"), (2, 12, 1))[0])
        if plain > 1:
            self._bud("large", deep=True)
        if descends:
            self._descend()
        for _ in range(secrets):
            self._bud("small")
            self.hidden.add(len(self.chambers) - 1)
            self.passages[-1].secret = True

    def lock(self, how_many: int) -> None:
        """A key lies in a chamber older than its door, and so never behind it."""
        ways = [p for p in self.passages if p.ends[1] > 2 and not p.secret]
        holders = {0}
        for passage in ways[-1:] + self._random.sample(ways[:-1], len(ways[:-1])):
            older = [n for n in range(passage.ends[1]) if n not in {*holders, passage.ends[0]}]
            if older and len(holders) <= how_many:
                passage.key_in = max(older, key=lambda n: self._depths[n] + self._random.random())
                holders.add(passage.key_in)

    def loop(self, how_many: int, secrets: bool) -> None:
        """Between near neighbours that are a long walk apart, and never round a lock."""
        zones, trails = [0], [{0}]
        for passage in self.passages:
            parent, child = passage.ends
            barred = passage.secret or passage.key_in is not None
            zones.append(child if barred else zones[parent])
            trails.append(trails[parent] | {child})
        pairs = [
            (apart - 1.5 * min(walk, 5), a, b)
            for a, b in combinations(range(len(zones)), 2)
            if zones[a] == zones[b]
            and (apart := dist(self.chambers[a].box.centre, self.chambers[b].box.centre)) < 20
            and (walk := len(trails[a] ^ trails[b])) > 1
        ]
        dug = 0
        for _, a, b in sorted(pairs):
            if dug < how_many and (loop := self._route(a, b)):
                dug += 1
                loop.secret = secrets and dug % 3 == 2
                self.passages.append(loop)
                self._line(loop.squares)

    def _add(self, chamber: Chamber) -> None:
        self.chambers.append(chamber)
        self._walled.update(chamber.walls.squares())

    def _line(self, squares: Iterable[Square]) -> None:
        self._lined.update(n for s in squares for n in Box.at(s, (1, 1)).grown(1).squares())

    def _facing(self, at: Square, step: Square, scale: Scale) -> Chamber:
        """A new chamber with a port just there."""
        chamber = new_chamber(self._random, scale, self.cave)
        port = self._random.choice([port for port in chamber.ports if port.step == step])
        return chamber.moved(port.inside, at)

    def _is_clear(self, squares: list[Square]) -> bool:
        """Of a passage, whose first square is in its own chamber's wall."""
        return self._lined.isdisjoint(squares) and self._walled.isdisjoint(squares[1:])

    def _bud(self, scale: Scale, deep: bool = False) -> None:
        parents = [n for n in range(len(self.chambers)) if n not in self.hidden]
        offers: list[tuple[Chamber, Passage]] = []
        while len(offers) < _CHOICES * (1 + deep):
            if offer := self._offer(self._random.choice(parents), scale):
                offers.append(offer)
        middle = Box.over(chamber.box for chamber in self.chambers).centre

        def cost(offer: tuple[Chamber, Passage]) -> float:
            (x, y), depth = offer[0].box.centre, self._depths[offer[1].ends[0]]
            return dist((x, 1.4 * y), (middle[0], 1.4 * middle[1])) - 8 * depth * deep

        chamber, passage = min(offers, key=cost)
        self._add(chamber)
        self._line(passage.squares)
        self.passages.append(passage)
        self._depths.append(self._depths[passage.ends[0]] + 1)

    def _offer(self, parent: int, scale: Scale) -> tuple[Chamber, Passage] | None:
        port = self._random.choice(self.chambers[parent].ports)
        squares = self._tunnel(port)
        if not self._is_clear(squares) or self._grazes(port, parent):
            return None
        far = Port(stepped(squares[-1], port.step), (-port.step[0], -port.step[1]))
        if far.inside in self._walled:
            return None
        chamber = self._facing(far.inside, far.step, scale)
        if any(s in self._walled or s in self._lined for s in chamber.box.squares()):
            return None
        return chamber, Passage((parent, len(self.chambers)), (port, far), squares)

    def _grazes(self, port: Port, own: int) -> bool:
        others = (chamber for n, chamber in enumerate(self.chambers) if n != own)
        return any(chamber.walls.holds(port.outside) for chamber in others)

    def _tunnel(self, port: Port) -> list[Square]:
        random, squares = self._random, [port.outside]
        length = random.choice((2, 3, 3, 4) if self.cave else (1, 1, 2, 3, 3, 4, 5))
        aside = stepped((0, 0), port.step[::-1], random.choice((-1, 1)))
        for done in range(1, length):
            squares.append(stepped(squares[-1], port.step))
            if self.cave and done < length - 1:
                squares.append(stepped(squares[-1], aside))
        return squares

    def _descend(self) -> None:
        """From the newest chamber that has room. The outermost always has."""
        self.descent = next(
            port
            for n in reversed(range(len(self.chambers)))
            for port in sorted(self.chambers[n].ports, key=self._off_centre)
            if self._is_clear(stair_squares(port)) and not self._grazes(port, n)
        )
        self._line(stair_squares(self.descent))

    def _off_centre(self, port: Port) -> float:
        return dist(port.inside, self.chambers[-1].box.centre)

    def _route(self, a: int, b: int) -> Passage | None:
        """The shortest way through untouched rock, with few bends unless it is a cave."""

        def usable(n: int) -> list[Port]:
            ports = sorted(set(self.chambers[n].ports))
            return [p for p in ports if p.outside not in self._lined and not self._grazes(p, n)]

        goals = {port.outside: port for port in usable(b)}
        front = [(0.0, port.step, [port.outside], port) for port in usable(a)]
        front.sort()
        seen: set[Square] = set()
        while front and goals:
            cost, heading, path, start = heappop(front)
            if path[-1] in goals:
                return Passage((a, b), (start, goals[path[-1]]), path)
            if path[-1] in seen or cost > _LONGEST_LOOP:
                continue
            seen.add(path[-1])
            for step in STEPS.values():
                near = stepped(path[-1], step)
                arrives = near in goals and stepped(near, step) == goals[near].inside
                if arrives or not (near in self._walled or near in self._lined):
                    extra = 0.5 * (step == heading) if self.cave else _BEND * (step != heading)
                    heappush(front, (cost + 1 + extra, step, [*path, near], start))
        return None


def stair_squares(port: Port) -> list[Square]:
    """The squares of stairs that leave by a port."""
    return [port.outside, stepped(port.inside, port.step, 2)]
