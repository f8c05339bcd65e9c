"""Importing a map from Watabou's One Page Dungeon."""

from collections.abc import Iterator
from functools import reduce
from itertools import count
from math import floor as round_down
from typing import Any

from designer.formats.importers.common import Remarks
from designer.formats.importers.rooms import clumps, openings, pin_square
from designer.formats.importers.watabou.file import Doorway, Note, OnePage, Point, Rect, Way
from designer.formats.native.validate import check_size
from designer.formats.reading import Json, Opened, faults_at
from designer.geometry.cuts import with_curve
from designer.geometry.regions import Region, region_at, regions_over
from designer.model.dungeon import Dungeon
from designer.model.grid import COMPASS, STEPS, Edge, Square, beside, reading_order
from designer.model.level import Level
from designer.model.terrain import Circle, Terrain
from designer.model.things import Door, Entrance, Prop, Room, Stairs, Thing
from designer.text import counted

_DOORS: dict[int, dict[str, Any]] = {
    Way.DOOR: {},
    Way.ARCH: {"style": "arch"},
    Way.PORTCULLIS: {"style": "portcullis"},
    Way.GATE: {"style": "double", "locked": True},
    Way.SECRET: {"secret": True},
    Way.BARRED: {"locked": True, "notes": "Barred."},
}
_STAIRS = (Way.ENTRANCE, Way.STAIRS_DOWN, Way.STEPS)


def read_watabou(data: Json, file: object) -> Opened:
    with faults_at(file):
        page = OnePage.model_validate(data)
        rooms = sum(rect.is_room for rect in page.rects)
        check_size(rooms + len(page.doors) + len(page.notes) + len(page.columns) + 1, 0, file)
        return _Import(page).opened()


class _Import:
    def __init__(self, page: OnePage) -> None:
        self.page = page
        self.ids = count(2)
        self.remarks = Remarks()
        self.circles: list[Circle] = []
        self.taken: set[Square] = set()
        """Squares on which a room's number would cover something."""
        passages = {s for rect in page.rects if not rect.is_room for s in rect.box.squares()}
        self.rooms = [(r, self._room_floor(r, passages)) for r in page.rects if r.is_room]
        self.indoors = {square for _, squares in self.rooms for square in squares}
        self.floor = passages | self.indoors

    def opened(self) -> Opened:
        page = self.page
        water = {spot.square for spot in page.water}
        level = Level(id=1).changed(
            terrain={s: Terrain.WATER if s in water else Terrain.FLOOR for s in self.floor},
            walls=openings(clumps(self.indoors), self.floor),
            put=[self._entrance(), *self._doors_and_stairs(), *self._pillars()],
        )
        level = reduce(with_curve, self.circles, level.changed(put=list(self._key(level))))
        if buried := len(water - self.floor):
            self.remarks.add(f"Water under solid rock was left out: {counted(buried, 'square')}")
        if corners := {s for circle in self.circles for s in circle.box.squares()} - self.floor:
            squares = counted(len(corners), "square")
            self.remarks.add(f"Left as rock, in the corners outside round rooms: {squares}")
        dungeon = Dungeon(
            title=self.remarks.title(page.title),
            introduction=page.story.strip(),
            levels=(level,),
            next_id=next(self.ids),
        )
        return Opened(dungeon, report=tuple(self.remarks))

    def _room_floor(self, rect: Rect, passages: set[Square]) -> set[Square]:
        if rect.rotunda and rect.w != rect.h:
            self.remarks.add("An oval room came in as a rectangle", rect.square)
        if not rect.rotunda or rect.w != rect.h:
            return set(rect.box.squares())
        circle = Circle(at=rect.square, across=rect.w)
        self.circles.append(circle)
        squares = set(circle.squares())
        self.taken.update(s for s in squares if not squares.issuperset(beside(s)))
        # A door off the middle of a side would open on rock, so dig from it to the circle.
        for x, y in [square for square in rect.box.squares() if square not in squares]:
            for dx, dy in STEPS.values():
                at = x, y
                if (x - dx, y - dy) in passages:
                    while rect.box.holds(at) and not circle.holds(at):
                        squares.add(at)
                        at = at[0] + dx, at[1] + dy
        return squares

    def _entrance(self) -> Entrance:
        """The main one is at 0, 0. Any other is a back way, and becomes an exit."""
        ways_in = [way.square for way in self.page.doors if way.type == Way.ENTRANCE]
        ways_in = [square for square in ways_in if square in self.floor]
        at = min(ways_in or self.floor, key=lambda s: (abs(s[0]) + abs(s[1]), reading_order(s)))
        if not ways_in:
            self.remarks.add("The map has no entrance, so one was guessed", at)
        self.taken.add(at)
        return Entrance(id=next(self.ids), at=at)

    def _doors_and_stairs(self) -> Iterator[Thing]:
        hung: set[Edge] = set()
        for way in self.page.doors:
            if way.square not in self.floor:
                self.remarks.add("A door or stairs in solid rock was left out", way.square)
            elif way.type in _STAIRS:
                self.taken.add(way.square)
                yield self._stairs(way)
            elif way.type != Way.GAP and (door := self._door(way, hung)):
                hung.add(door.edge)
                self.taken.update(door.edge.squares)
                yield door

    def _door(self, way: Doorway, hung: set[Edge]) -> Door | None:
        """On the edge that the heroes come to first, so that a secret door is flush with it."""
        sides = (Edge.between(way.square, s) for s in (way.behind, way.ahead) if s in self.floor)
        edge = next((edge for edge in sides if edge not in hung), None)
        if edge is None:
            self.remarks.add("A door with no free edge to stand on was left out", way.square)
            return None
        if way.type not in _DOORS:
            self.remarks.add(f"A door of unknown type {way.type} came in plain", way.square)
        return Door(
            id=next(self.ids),
            at=(edge.x, edge.y),
            side=edge.side,
            recess=None if way.square in self.indoors else way.square,
            **_DOORS.get(way.type, {}),
        )

    def _stairs(self, way: Doorway) -> Stairs:
        if way.type == Way.ENTRANCE:
            outwards = COMPASS[-way.dir.x, -way.dir.y]
            return Stairs(id=next(self.ids), at=way.square, way="up", facing=outwards, use="exit")
        if way.type == Way.STAIRS_DOWN:
            remark = "The stairs down are scenery, as the file has no lower level"
            self.remarks.add(remark, way.square)
        facing = COMPASS[way.dir.square]
        return Stairs(id=next(self.ids), at=way.square, facing=facing, use="scenery")

    def _pillars(self) -> Iterator[Prop]:
        """A column stands between squares, so it is in nobody's way."""
        for column in self.page.columns:
            under = [square for square in _squares_touching(column) if square in self.floor]
            if not under:
                at = _squares_touching(column)[0]
                self.remarks.add("A column in solid rock was left out", at)
                continue
            self.taken.update(under)
            x, y = under[0]
            nudge = round(column.x - x - 0.5, 3), round(column.y - y - 0.5, 3)
            yield Prop(id=next(self.ids), at=(x, y), kind="pillar", nudge=nudge)

    def _key(self, level: Level) -> Iterator[Room]:
        """An entry for each room, and for any passage that has a note."""
        notes: dict[Region, list[Note]] = {
            region: [] for region in regions_over(level, (min(s) for _, s in self.rooms))
        }
        for note in self.page.notes:
            at = _squares_touching(note.pos)[0]
            if region := region_at(level, at):
                notes.setdefault(region, []).append(note)
            else:
                self.remarks.add(f"A note in solid rock was left out: “{note.text[:200]}”", at)
        endings = set(regions_over(level, (min(s) for rect, s in self.rooms if rect.ending)))
        hidden = set(regions_over(level, (min(s) for rect, s in self.rooms if rect.hidden)))
        refs = {region: _number(own[0].ref) for region, own in notes.items() if own}
        claims = set(refs.values())
        spare = (number for number in count(1) if number not in claims)
        given = {0}
        for region, own in notes.items():
            number = refs.get(region, 0)
            number = next(spare) if number in given else number
            given.add(number)
            texts = [note.text.strip() for note in own]
            texts += ["The final room."] if region in endings else []
            at = pin_square(region, self.taken)
            yield Room(
                id=next(self.ids),
                at=at,
                number=number,
                hidden=region in hidden,
                notes="\n\n".join(texts),
            )


def _squares_touching(point: Point) -> list[Square]:
    """The one that holds the point, then those that have it on their edge."""
    x, y = round_down(point.x), round_down(point.y)
    return [
        (x - dx, y - dy) for dy in range(1 + (y == point.y)) for dx in range(1 + (x == point.x))
    ]


def _number(ref: str) -> int:
    """0 for a reference that cannot be a room's number."""
    ref = ref.strip()
    return int(ref) if ref.isdecimal() and len(ref) <= 6 else 0
