"""Furniture, set out as a person would, in a room whose way in is at the south.

Each arrangement offers places, best first. A piece takes the first that leaves the ways clear,
the room in one piece, and space for a fight.
"""

from collections.abc import Collection, Iterable, Sequence
from itertools import chain, product, takewhile, zip_longest
from math import dist
from random import Random
from typing import NamedTuple

from designer.content.props import prop_kind
from designer.editing.props import new_prop
from designer.generation.building.designs import Furniture, RoomDesign, Size
from designer.generation.building.floors import Floor
from designer.generation.building.turning import reverse, stepped
from designer.model.grid import COMPASS, STEPS, Box, Compass, Square, beside, reading_order
from designer.model.terrain import Terrain
from designer.model.things import Prop

_MOST_COVERED = 0.36
_FIGHTING_SPACE: dict[Size, int] = {"small": 2, "medium": 2, "large": 3, "great": 4}
"""The side of a block of floor that stays clear."""
_SPARE_BY_WALLS = 3
"""Squares that are left for a chest, a lever and a character."""
_SIDEWAYS: tuple[Compass, ...] = ("east", "west")
_OPPOSITES: tuple[tuple[Compass, Compass], ...] = (("south", "north"), ("east", "west"))


class _Place(NamedTuple):
    box: Box
    facing: Compass


def arrange(
    floor: Floor,
    design: RoomDesign,
    random: Random,
    taken: Collection[Square] = (),
    blocked: Collection[Square] = (),
) -> list[Prop]:
    """Drafts. Nothing is put on the squares that are `taken`, and nobody walks on the `blocked`."""
    room = _Room(floor, _FIGHTING_SPACE[design.size], taken, blocked)
    before: list[_Place] = []
    for entry in design.furniture:
        placed = _Arranger(room, entry, random, before).run()
        if entry.at not in ("around", "beside") or (placed and entry.at == "beside"):
            before = placed
    return room.props


class _Room:
    """What has been put down so far, and what may still be."""

    def __init__(
        self, floor: Floor, space: int, taken: Collection[Square], blocked: Collection[Square]
    ) -> None:
        self.floor = floor
        self.props: list[Prop] = []
        self._open = floor.walkable.difference(blocked)
        self._used = {*taken, *(port.inside for port in floor.ports)}
        self._rugs: set[Square] = set()
        self._allowance = _MOST_COVERED * len(self._open) - len(blocked)
        self._by_walls = {
            square
            for square in floor.dry - floor.approaches - self._used
            if not floor.whole.issuperset(beside(square))
        }
        blocks = ({*product(range(x, x + space), range(y, y + space))} for x, y in self._open)
        self._spaces = [block for block in blocks if block <= self._open]

    def put(self, kind: str, places: Sequence[_Place], afloat: bool = False) -> bool:
        """All of them, or none."""
        floor, flat = self.floor, prop_kind(kind).flat
        listed = [square for place in places for square in place.box.squares()]
        squares = set(listed)
        if len(squares) < len(listed) or not self._used.isdisjoint(squares):
            return False
        wet = afloat and all(
            s in floor.whole and floor.terrain[s].cover is Terrain.WATER for s in squares
        )
        if not (wet or squares <= floor.dry):
            return False
        if any(a in squares and b in squares for a, b in floor.barred):
            return False
        if prop_kind(kind).tall and not floor.facing_doors.isdisjoint(squares):
            return False
        if flat and not self._rugs.isdisjoint(squares):
            return False
        if not flat and not self._block(squares):
            return False
        (self._rugs if flat and len(squares) > len(places) else self._used).update(squares)
        self.props += [new_prop(kind, place.box[:2], place.facing) for place in places]
        return True

    def _block(self, squares: set[Square]) -> bool:
        if len(squares) > self._allowance or not self.floor.approaches.isdisjoint(squares):
            return False
        by_walls = self._by_walls - squares - self._used
        if not self._by_walls.isdisjoint(squares) and len(by_walls) < _SPARE_BY_WALLS:
            return False
        spaces = [block for block in self._spaces if block.isdisjoint(squares)]
        if (self._spaces and not spaces) or self.floor.is_cut_by(squares, self._open):
            return False
        self._open -= squares
        self._allowance -= len(squares)
        self._spaces = spaces
        return True


class _Arranger:
    """Places the pieces of one entry."""

    def __init__(
        self, room: _Room, entry: Furniture, random: Random, before: Sequence[_Place]
    ) -> None:
        self._room, self._entry, self._random, self._before = room, entry, random, before
        self._kind, self._box = prop_kind(entry.prop), room.floor.box
        self._wanted = random.randint(*entry.count)
        self._placed: list[_Place] = []

    def run(self) -> list[_Place]:
        {
            "centre": self._centre,
            "far wall": self._far_wall,
            "walls": self._walls,
            "corners": self._corners,
            "rows": self._rows,
            "columns": self._columns,
            "around": self._around,
            "beside": self._beside,
            "scattered": self._scattered,
        }[self._entry.at]()
        if not self._placed and self._wanted and self._entry.at != "walls":
            self._walls()
        return self._placed

    def _centre(self) -> None:
        """Several stand end to end, along the length of the room."""
        box = self._box
        lengthwise = self._wanted > 1 and box.height > box.width
        facing: Compass = "east" if lengthwise else "south"
        step, stride = (0, 1) if lengthwise else (1, 0), self._kind.size[0] + self._kind.gap
        for count in range(self._wanted, 0, -1):
            rows = [
                [self._at(stepped(at, step, n * stride), facing) for n in range(count)]
                for at in box.squares()
            ]
            off = [dist(row[0].box.joined(row[-1].box).centre, box.centre) for row in rows]
            for away, row in sorted(zip(off, rows, strict=True)):
                if away <= (1.2 if count > 1 else 3) and self._put(*row, afloat=True):
                    return

    def _far_wall(self) -> None:
        middle = self._box.centre[0]
        places = [p for p in self._backed("south") if p.box.top < self._box.centre[1] - 1]
        places.sort(key=lambda p: abs(p.box.centre[0] - middle) + p.box.top)
        if self._wanted % 2:
            any(map(self._put, places[:2]))
        self._in_pairs(places)
        self._singly(places)

    def _walls(self) -> None:
        """Statues and beds face each other across the room. Stores run along from a corner."""
        sides = self._random.sample(_SIDEWAYS, 2)
        first = self._backed(sides[0])
        if self._kind.gap:
            self._in_pairs(sorted(first, key=lambda p: (p.box.top == self._box.top, p.box.top)))
        elif self._random.random() < 0.5:
            first.reverse()
        self._singly(
            chain(first, chain.from_iterable(map(self._backed, (sides[1], "south", "north"))))
        )

    def _corners(self) -> None:
        left, top, right, bottom = self._box
        far = self._random.sample((left, right), 2)
        corners = [(x, y) for y in (top, bottom) for x in far]
        whole, heaps = self._room.floor.whole, []
        across, deep = self._kind.size
        fitting = whole.intersection(
            *({(x - a, y - b) for x, y in whole} for a, b in product(range(across), range(deep)))
        )
        for x, y in corners:
            aim = x - across / 2, y - deep / 2
            nearest = sorted((dist(at, aim), abs(at[1] - aim[1]), at) for at in fitting)[:4]
            heaps.append([self._at(at, "south" if y == top else "north") for *_, at in nearest])
        for heap in heaps * self._wanted:
            any(map(self._put, heap))

    def _rows(self) -> None:
        """Facing the far wall, on either side of an aisle."""
        box, (across, deep) = self._box, self._kind.size
        aisle = box.left + (box.width - 1) // 2
        if aisle - box.left < across:
            rows = range(box.top + 2, box.bottom, deep + 1)
            self._singly(self._at((box.left, y), "north") for y in rows)
            return
        stride = across + self._kind.gap
        columns = range(aisle - across, box.left - 1, -stride)
        first = box.top + 2 + (box.height > 8) if box.height > deep + 4 else box.top + 1
        for start in (first, first + 1):
            rows = range(start, box.bottom, deep + 1)
            wide = max(1, -(-self._wanted // (2 * len(rows) or 1)))
            self._in_pairs(self._at((x, y), "north") for y in rows for x in columns[:wide])
            if self._placed:
                return

    def _columns(self) -> None:
        """Two lines from the way in to the far wall, facing each other."""
        box, floor = self._box, self._room.floor
        deep = self._kind.size[0]
        inset = 0 if box.width < 5 else 1 if box.width < 9 else 2
        clear = floor.dry - floor.facing_doors

        def fits(place: _Place) -> bool:
            return clear.issuperset((*place.box.squares(), *self._mirrored(place).box.squares()))

        def line(x: int, first: int, stride: int) -> list[_Place]:
            tops = range(first, box.bottom - deep, stride)[: max(self._wanted // 2, 1)]
            places = [self._at((x, y), "east") for y in tops]
            return list(takewhile(fits, places))

        def merit(places: list[_Place]) -> tuple[int, int, float, int]:
            whole = Box.over(place.box for place in places)
            return (
                len(places),
                -whole.left,
                -abs(whole.centre[1] - box.centre[1]) // 1,
                whole.height,
            )

        lines = (
            line(box.left + x, box.top + y, deep + gap)
            for x in range(inset, inset + 1 + (box.width >= 7))
            for y in (1, 2, 3, 4)
            for gap in (1, 2, 3)
        )
        self._in_pairs(max([each for each in lines if each], key=merit, default=[]), spaced=False)

    def _around(self) -> None:
        """Facing it, and opposite one another."""
        rings = []
        for box, _ in self._before:
            pairs = []
            for facing, opposite in _OPPOSITES:
                both = zip(self._along(box, facing), self._along(box, opposite), strict=True)
                sides = list(both)
                pairs += [(-len(sides), pair) for pair in sides]
            rings.append([place for _, pair in sorted(pairs) for place in pair])
        self._singly((p for each in zip_longest(*rings) for p in each if p), spaced=False)

    def _beside(self) -> None:
        """To its left and right, and facing as it does."""
        for away, forward in ((0, 0), (1, 0), (0, 1), (1, 1), (2, 0)):
            for box, facing in self._before:
                own = self._at((0, 0), facing).box
                x = box.right - own.width if facing == "west" else box.left
                y = box.bottom - own.height if facing == "north" else box.top
                if facing in ("north", "south"):
                    both = [(box.left - own.width - away, y), (box.right + away, y)]
                else:
                    both = [(x, box.top - own.height - away), (x, box.bottom + away)]
                both = [stepped(at, STEPS[facing], forward) for at in both]
                self._singly((self._at(at, facing) for at in both), spaced=False)

    def _scattered(self) -> None:
        squares, random = sorted(self._room.floor.terrain), self._random
        random.shuffle(squares)
        facings: list[Compass] = ["south"] if self._kind.upright else list(STEPS)
        for apart in (2.5, 1.5):
            for square in squares:
                if len(self._placed) == self._wanted:
                    return
                if all(dist(square, place.box[:2]) > apart for place in self._placed):
                    self._put(self._at(square, random.choice(facings)), afloat=self._kind.floats)

    def _at(self, corner: Square, facing: Compass) -> _Place:
        across, deep = self._kind.size
        size = (across, deep) if facing in ("north", "south") else (deep, across)
        return _Place(Box.at(corner, size), facing)

    def _mirrored(self, place: _Place) -> _Place:
        x, y = STEPS[place.facing]
        corner = self._box.left + self._box.right - place.box.right, place.box.top
        return self._at(corner, COMPASS[-x, y])

    def _backed(self, facing: Compass) -> list[_Place]:
        """Every place with its back to a wall, in reading order."""
        whole, back = self._room.floor.whole, reverse(STEPS[facing])
        shape = set(self._at((0, 0), facing).box.squares())
        behind = {stepped(square, back) for square in shape} - shape
        (dx, dy), places = min(behind), []
        for x, y in sorted(whole, key=reading_order):
            if (
                (x + dx, y + dy) not in whole
                and whole.isdisjoint((x + a, y + b) for a, b in behind)
                and whole.issuperset((x + a, y + b) for a, b in shape)
            ):
                places.append(self._at((x, y), facing))
        return places

    def _along(self, box: Box, facing: Compass) -> list[_Place]:
        """The places along one side of a box that face it."""
        own = self._at((0, 0), facing).box
        if facing in ("north", "south"):
            y = box.bottom if facing == "north" else box.top - own.height
            return [self._at((x, y), facing) for x in range(box.left, box.right, own.width)]
        x = box.right if facing == "west" else box.left - own.width
        return [self._at((x, y), facing) for y in range(box.top, box.bottom, own.height)]

    def _in_pairs(self, places: Iterable[_Place], spaced: bool = True) -> None:
        for place in places:
            twin = self._mirrored(place)
            apart = not place.box.grown(self._kind.gap).meets(twin.box)
            if not spaced or (apart and self._is_spaced(place)):
                self._put(place, twin)

    def _singly(self, places: Iterable[_Place], spaced: bool = True) -> None:
        for place in places:
            if len(self._placed) == self._wanted:
                return
            if not spaced or self._is_spaced(place):
                self._put(place)

    def _is_spaced(self, place: _Place) -> bool:
        return not any(place.box.grown(self._kind.gap).meets(p.box) for p in self._placed)

    def _put(self, *places: _Place, afloat: bool = False) -> bool:
        if len(self._placed) + len(places) > self._wanted:
            return False
        if done := self._room.put(self._entry.prop, places, afloat):
            self._placed += places
        return done
