"""Importing a Dungeon Scrawl map: a level for each of its pages."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import count

from designer.drawing.scene import Point
from designer.formats.importers.common import MAX_AREA, Remarks, first_few, printable
from designer.formats.importers.free_lines import grid_edges, middle_of, with_walls_and_doors
from designer.formats.importers.rooms import key_rooms, openings
from designer.formats.importers.scrawl.entrance import with_entrance
from designer.formats.importers.scrawl.fittings import door_line, flight
from designer.formats.importers.scrawl.pages import Drawing, Page, Pages
from designer.formats.importers.scrawl.pictures import Furniture, number_of
from designer.formats.importers.scrawl.rooms import rooms_of
from designer.formats.native.validate import check_size
from designer.formats.reading import Json, Opened, faults_at
from designer.geometry.regions import region_at, rooms_in
from designer.geometry.squaring import with_floor
from designer.geometry.touching import Run, Shapes
from designer.model.dungeon import Dungeon
from designer.model.errors import BadFile
from designer.model.grid import Box, Compass, Square
from designer.model.level import Level
from designer.model.limits import MAX_NAME
from designer.model.things import Door, Label, Prop, Room, Stairs, Thing
from designer.text import counted

_LEAST_WING = 4
"""A further layer is floor if it has this many squares, and lies clear of the floor so far."""
_MOST_LAYERS = 100


def read_scrawl(data: Json, file: object, title: str) -> Opened:
    with faults_at(file):
        return _Import(Pages(data, file), file).opened(title)


class _Import:
    def __init__(self, found: Pages, file: object) -> None:
        self.found, self.file, self.ids, self.area = found, file, count(1), 0.0
        self.furniture, self.remarks = Furniture(), Remarks()
        self.numbers: dict[int, int] = {}
        """Those written on the map, each with the id of its room."""

    def opened(self, title: str) -> Opened:
        pages = self.found.pages
        things = sum(len(page.fittings) + len(page.texts) + len(page.pictures) for page in pages)
        check_size(things, 0, self.file)
        levels: list[Level] = []
        report = []
        for number, page in enumerate(pages, 1):
            self.remarks = Remarks()
            if level := self._level(page, is_first=not levels):
                levels.append(level)
            report += [f"Page {number}: {r}" if len(pages) > 1 else r for r in self.remarks]
        if not levels:
            raise BadFile(self.file, self._why_empty())
        if len(levels) > 1:
            report.append(
                "Each page is a level. The file does not join them, so link their stairs."
            )
        for why, names in (("hidden", self.found.hidden), ("no drawing", self.found.unread)):
            report += [f"Left out, as {why}: {_quoted(names)}."] if names else []
        used = {prop.picture for level in levels for prop in level.all(Prop)}
        dungeon = Dungeon(
            title=title,
            levels=tuple(self._numbered(levels)),
            pictures={name: png for name, png in self.furniture.pngs().items() if name in used},
            next_id=next(self.ids),
        )
        check_size(dungeon.next_id, 0, self.file)
        return Opened(dungeon, report=tuple(report))

    def _why_empty(self) -> str:
        if grid := next((page.grid for page in self.found.pages if page.grid != "square"), ""):
            return f"its grid is {_grid_name(grid)}, and Overfiend’s maps are of squares"
        if self.found.hidden:
            return "the map has no floor that is visible. Show its layers in Dungeon Scrawl."
        return "the map has no floor"

    def _level(self, page: Page, is_first: bool) -> Level | None:
        if page.grid != "square":
            self.remarks.add(f"Left out, as its grid is {_grid_name(page.grid)}")
            return None
        shapes, lines = self._floor(page.layers)
        floor, hairs = shapes.floor_and_walls()
        level = with_floor(Level(id=next(self.ids), name=_one_line(page.name)), floor)
        if not level.floor_count():
            self.remarks.add("Left out, as it has no floor")
            return None
        rings = [ring for polygon in floor for ring in polygon.rings]
        level = self._with_fittings(level, page.fittings, [*hairs, *lines], rings)
        if is_first:
            level = with_entrance(level, next(self.ids), self.remarks)
        if scenery := [stairs.at for stairs in level.all(Stairs) if stairs.use == "scenery"]:
            self.remarks.add("Stairs are scenery, as the file does not say where to", *scenery)
        level = level.changed(put=self._furniture(level, page))
        rooms = list(rooms_of(level))
        ways = openings(rooms, set(level.floor()))
        level = level.changed(walls={e: way for e, way in ways.items() if not level.barrier(e)})
        return self._with_texts(key_rooms(level, self.ids, set().union(*rooms)), page)

    def _floor(self, layers: Sequence[Drawing]) -> tuple[Shapes, list[Run]]:
        """Layers have no meaning of their own. One over the largest is most often decoration."""
        if len(layers) > _MOST_LAYERS:
            raise BadFile(self.file, f"a page may have at most {_MOST_LAYERS} layers")
        drawn = sorted(((Shapes(each.polygons), each) for each in layers), key=lambda p: -p[0].area)
        floor, left_out = Shapes([]), []
        lines: list[Run] = []
        for shapes, layer in drawn:
            clear = shapes.area >= _LEAST_WING and shapes.shared_with(floor) < shapes.area / 10
            if shapes.area and floor.area and not clear:
                left_out.append(layer.name)
                continue
            floor = floor.joined(shapes) if shapes.area else floor
            lines += layer.lines
        if left_out:
            self.remarks.add(f"Left out, as layers over the main floor: {_quoted(left_out)}")
        self.area += floor.area
        if self.area > MAX_AREA:
            raise BadFile(self.file, f"a map may cover at most {MAX_AREA:,} squares")
        return floor, lines

    def _with_fittings(
        self, level: Level, fittings: Sequence[Drawing], walls: list[Run], rings: Sequence[Run]
    ) -> Level:
        doors, unknown = {}, []
        flights: list[tuple[Box, Compass]] = []
        for each in fittings:
            if "door" in (name := each.name.lower()):
                if line := door_line(each):
                    doors[next(self.ids)] = line
                else:
                    self.remarks.add("A door of no length was left out")
            elif "stair" in name:
                flights += filter(None, [flight(each)])
            else:
                unknown.append(each.name)
        if unknown:
            self.remarks.add(f"Left out, as neither doors nor stairs: {_quoted(unknown)}")
        level = with_walls_and_doors(level, walls, doors, rings)
        hung = {door.id for door in level.all(Door)}
        for door_id, line in doors.items():
            if door_id in hung:
                continue
            edges = grid_edges(line)
            if edges and all(sum(map(level.is_floor, edge.squares)) == 1 for edge in edges):
                level = level.changed(put=[Door(id=door_id, at=(0, 0), side="west").over(edges)])
            else:
                self.remarks.add("A door that shuts no way was left out", _square(middle_of(line)))
        stairs = [
            Stairs(
                id=next(self.ids),
                at=box[:2],
                size=(box.width, box.height),
                facing=facing,
                use="scenery",
            )
            for box, facing in flights
        ]
        if in_rock := [each.at for each in stairs if not _stands(each, level)]:
            self.remarks.add("Stairs in solid rock were left out", *in_rock)
        return level.changed(put=[each for each in stairs if _stands(each, level)])

    def _furniture(self, level: Level, page: Page) -> list[Thing]:
        things: list[Thing] = []
        left_out = []
        for picture in (each for each in page.pictures if not number_of(each)):
            thing = self.furniture.thing(picture, next(self.ids))
            if thing and _stands(thing, level):
                things.append(thing)
            else:
                left_out.append(picture.name)
        if things:
            known = counted(len(things), "picture")
            self.remarks.add(f"Made into props, chests or traps, going by their names: {known}")
        if left_out:
            names = _quoted(left_out)
            self.remarks.add(f"Left out, as pictures that are no furniture of any room: {names}")
        return things

    def _with_texts(self, level: Level, page: Page) -> Level:
        """A number is its room's, unless it is in use or the room has one already."""
        numbers = [(middle_of(each.corners), number_of(each)) for each in page.pictures]
        labels = []
        for point, text in (*numbers, *page.texts):
            at, words = _square(point), " ".join(printable(text).split())
            number = int(words.rstrip(".")) if re.fullmatch(r"[0-9]{1,3}\.?", words) else 0
            if number and number not in self.numbers and (region := region_at(level, at)):
                rooms = rooms_in(level, region)
                room = rooms[0] if rooms else Room(id=next(self.ids), at=at, number=number)
                if room.id not in self.numbers.values():
                    self.numbers[number] = room.id
                    free = all(isinstance(thing, Room) for thing in level.things_at(at))
                    level = level.changed(remove=rooms, put=[room.but(at=at) if free else room])
                    continue
            if len(words) > MAX_NAME:
                self.remarks.add(f"A text was cut to {MAX_NAME} characters", at)
            if words:
                labels.append(Label(id=next(self.ids), at=at, text=words[:MAX_NAME]))
        return level.changed(put=labels)

    def _numbered(self, levels: Sequence[Level]) -> Iterator[Level]:
        """Rooms with no number on the map take those left over."""
        written = {room_id: number for number, room_id in self.numbers.items()}
        spare = (number for number in count(1) if number not in self.numbers)
        for level in levels:
            rooms = level.all(Room)
            yield level.changed(put=[r.but(number=written.get(r.id) or next(spare)) for r in rooms])


def _stands(thing: Thing, level: Level) -> bool:
    return any(map(level.is_floor, thing.box.squares()))


def _square(point: Point) -> Square:
    return math.floor(point[0]), math.floor(point[1])


def _one_line(text: str) -> str:
    return " ".join(printable(text).split())[:MAX_NAME]


def _quoted(names: Sequence[str]) -> str:
    return first_few([f"“{_one_line(name)[:60] or 'unnamed'}”" for name in dict.fromkeys(names)])


def _grid_name(kind: str) -> str:
    return "of hexes" if "hex" in kind else f"“{kind[:30]}”"
