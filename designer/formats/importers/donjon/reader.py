"""Importing donjon's JSON, of rooms and corridors or of caves."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count

from designer.formats.importers.common import Remarks
from designer.formats.importers.donjon import text as words
from designer.formats.importers.donjon.doors_and_stairs import door_on, stairs_at, way_in
from designer.formats.importers.donjon.file import Donjon, Doorway
from designer.formats.importers.donjon.shapes import shape_of
from designer.formats.importers.donjon.stock import Stock
from designer.formats.importers.rooms import clumps, key_rooms, openings, room_floors
from designer.formats.native.validate import check_size
from designer.formats.reading import Json, Opened, faults_at
from designer.geometry.squaring import with_floor
from designer.model.dungeon import Dungeon
from designer.model.entries import Entry
from designer.model.errors import BadFile
from designer.model.grid import Edge, Square, beside
from designer.model.level import Level
from designer.model.terrain import Terrain
from designer.model.things import Door, Entrance
from designer.rulebook.rulebook import Rulebook
from designer.text import counted


def read_donjon(data: Json, file: object, rules: Rulebook, own: Sequence[Entry] = ()) -> Opened:
    """Its monsters are looked for in the game's library, and among the user's `own`."""
    with faults_at(file):
        return _Import(Donjon.model_validate(data), file, rules, own).opened()


class _Import:
    def __init__(self, page: Donjon, file: object, rules: Rulebook, own: Sequence[Entry]) -> None:
        self.page, self.file, self.rules, self.bits = page, file, rules, page.cell_bit
        self.ids, self.remarks = count(2), Remarks()
        self.stock = Stock(rules, own, self.ids, self.remarks)
        self.chambers = sorted(filter(None, page.rooms), key=lambda chamber: chamber.id)
        is_open = self.bits.room | self.bits.corridor
        self.cells = {
            (x, y): cell
            for y, row in enumerate(page.cells)
            for x, cell in enumerate(row)
            if cell & is_open
        }
        self.floor = self.cells.keys()
        self.room_floors: defaultdict[int, set[Square]] = defaultdict(set)
        for square, cell in self.cells.items():
            if number := self.bits.room_number(cell):
                self.room_floors[number].add(square)

    def opened(self) -> Opened:
        self._check()
        page, stock, ids = self.page, self.stock, self.ids
        level = self._dug()
        stock.cut.update(filter(level.cut, self.floor))
        doors = list(self._doors())
        stairs = [
            stairs_at(at, bool(cell & self.bits.stair_up), self.floor, ids, self.remarks)
            for at, cell in self.cells.items()
            if cell & (self.bits.stair_up | self.bits.stair_down)
        ]
        entrance = Entrance(id=next(ids), at=way_in(self.floor, stairs, self.remarks))
        stock.taken.update(square for door in doors for square in door.edge.squares)
        stock.taken.update([entrance.at], (flight.at for flight in stairs))
        for letter in sorted(page.corridor_features):
            stock.mark(page.corridor_features[letter], self.floor)
        introduction = self._furnish()
        wanderers = stock.wanderers(lines for _, lines in page.wanderers)
        recesses = {door.recess for door in doors if door.recess}
        rooms = list(self.room_floors.values()) or room_floors(self.floor, recesses)
        level = level.changed(
            walls=openings(rooms, self.floor),
            put=[*doors, *stairs, entrance, *stock.things()],
        )
        level = level if self.chambers and self.room_floors else key_rooms(level, ids)
        self._remark_on_the_rest()
        dungeon = Dungeon(
            title=self.remarks.title(page.settings.name),
            introduction=introduction,
            rules=self.rules.id,
            wanderers=wanderers,
            entries=stock.entries(),
            levels=(level,),
            next_id=next(ids),
        )
        check_size(dungeon.next_id - 2, 0, self.file)
        return Opened(dungeon, report=tuple(self.remarks))

    def _dug(self) -> Level:
        """The floor. Cells that a room's shape leaves in the rock are forgotten."""
        features = self.page.corridor_features.values()
        marked = self.bits.any_door | self.bits.stair_up | self.bits.stair_down
        used = {(mark.col, mark.row) for feature in features for mark in feature.marks}
        used.update(at for at, cell in self.cells.items() if cell & marked)
        plain, polygons = set(self.floor), []
        for room in self.chambers:
            cells = self.room_floors.get(room.id)
            if cells and (shape := shape_of(room, cells, self.floor, used)):
                plain -= cells
                polygons += shape
                if room.shape.lower() == "polygon":
                    self.remarks.add("The file does not say how its many-sided rooms are turned")
        ground = Terrain.ROUGH_FLOOR if self._is_cave() else Terrain.FLOOR
        level = Level(id=1).changed(terrain=dict.fromkeys(plain, ground))
        level = with_floor(level, polygons, ground)
        for square in [at for at in self.floor if at not in plain and not level.is_floor(at)]:
            self.room_floors[self.bits.room_number(self.cells.pop(square))].remove(square)
        return level

    def _check(self) -> None:
        if not self.cells:
            raise BadFile(self.file, "the map has no floor", "cells")
        if len({chamber.id for chamber in self.chambers}) < len(self.chambers):
            raise BadFile(self.file, "two rooms have the same id", "rooms")
        marked = self.bits.any_door | self.bits.stair_up | self.bits.stair_down
        marks = sum(len(feature.marks) for feature in self.page.corridor_features.values())
        check_size(marks + sum(bool(cell & marked) for cell in self.cells.values()), 0, self.file)

    def _is_cave(self) -> bool:
        """Its rooms have no shape to name, and it has no doors."""
        if "cavern" in self.page.settings.dungeon_layout.lower():
            return True
        built = any(chamber.shape or chamber.doors for chamber in self.chambers)
        return not built and not any(cell & self.bits.any_door for cell in self.cells.values())

    def _doors(self) -> Iterator[Door]:
        """The cells say where they are. The rooms on either side say the rest."""
        bleed, hung = self.page.settings.bleed, set[Edge]()
        told: defaultdict[Square, list[Doorway]] = defaultdict(list)
        for way in (w for room in self.chambers for side in room.doors.values() for w in side):
            told[way.col + bleed, way.row + bleed].append(way)
        for at, cell in self.cells.items():
            if cell & self.bits.any_door:
                around = sorted(beside(at), key=lambda s: not self.cells.get(s, 0) & self.bits.room)
                if door := door_on(at, around, self.floor, hung, self.ids, self.remarks):
                    yield self._described(door, cell, told.pop(at, []))
        if told:
            self.remarks.add("A room lists a door that is not on the map", *told)

    def _described(self, door: Door, cell: int, ways: list[Doorway]) -> Door:
        bits, desc = self.bits, " ".join(way.desc for way in ways)
        notes = (
            text
            for way in ways
            for text in (
                way.desc,
                words.headed("secret", way.secret),
                words.headed("trap", way.trap),
            )
        )
        return door.but(
            style="arch"
            if cell & bits.arch
            else "portcullis"
            if cell & bits.portcullis
            else "plain",
            secret=bool(cell & bits.secret),
            locked=bool(cell & bits.locked) or words.says("locked", desc),
            trapped=bool(cell & bits.trapped)
            or words.says("trapped", desc)
            or any(way.trap for way in ways),
            notes="\n".join(dict.fromkeys(filter(None, map(words.tidy, notes)))),
        )

    def _furnish(self) -> str:
        """Gives the introduction, which also takes any text that has no room to go in."""
        page = self.page
        details = sorted(page.details.items(), key=lambda row: (row[0] != "history", row[0]))
        general = [words.headed(key, lines) for key, lines in details]
        rolls = [f"{roll}. {' '.join(lines)}" for roll, lines in page.wanderers]
        table = "\n".join(["Wandering monsters:", *map(words.tidy, rolls)]) if rolls else ""
        for chamber in self.chambers:
            if squares := self.room_floors.get(chamber.id):
                floor = max(clumps(squares), key=lambda clump: (len(clump), min(clump)))
                self.stock.furnish(chamber, floor, table)
                if table:
                    self.remarks.add(f"The whole wandering table is in room {chamber.id}’s notes")
                table = ""
            else:
                self.remarks.add("The text of a room that is not on the map is in the introduction")
                general.append(f"Room {chamber.id}: {chamber.contents.summary}")
                general += [words.headed(*pair) for pair in chamber.contents.detail.items()]
        return words.paragraphs([*general, table])

    def _remark_on_the_rest(self) -> None:
        self.stock.remark()
        if any(chamber.doors or chamber.contents.detail for chamber in self.chambers):
            self.remarks.add(
                f"Locks, traps and treasure go by the tables of {self.rules.name}, and stuck doors "
                "open freely. donjon’s own numbers are in the notes"
            )
        if ways := len(self.page.egress):
            self.remarks.add(f"Now dead ends: {counted(ways, 'passage')} off the edge of the map")
        if "hex" in self.page.settings.grid.lower():
            self.remarks.add("The hex grid came in as squares")
