"""What an event's targets are called. Each is named by where it is, as seen from the event."""

import re
from functools import cached_property
from typing import NamedTuple

from designer.drawing.direction import isolated
from designer.geometry.bearings import wall_bearing
from designer.geometry.regions import Region, region_at, room_at, rooms_in
from designer.model.dungeon import Dungeon
from designer.model.events import Event
from designer.model.grid import Square, beside, edges_of
from designer.model.level import Level
from designer.model.placed import Place, Placed
from designer.model.terrain import SOLID
from designer.model.things import Chest, Door, Monster, Prop, Room, Stairs, Thing, Trap
from designer.rulebook.catalogue import Catalogue
from designer.text import a, key_in_words, plural

_LONGEST_PASSAGE = 600
"""So many squares are walked in search of a room to name a thing by."""


class _Ways(NamedTuple):
    """The rooms that a passage leads to, nearest first, and the doors along it."""

    rooms: list[Room]
    doors: list[Door]


def missing(noun: str, *, chosen: bool = True) -> str:
    """Stands in a sentence for a target that has been deleted, or has never been chosen."""
    return f"[{a(noun)} that is missing]" if chosen else f"[{a(noun)} not yet chosen]"


def door_noun(door: Door) -> str:
    return "secret door" if door.secret else door.noun


def key_name(dungeon: Dungeon, key: str) -> str:
    wanted = key.strip().casefold()
    locks = (*dungeon.all(Door), *dungeon.all(Chest))
    fits = any(lock.key.strip().casefold() == wanted for _, lock in locks)
    return key_in_words(isolated(key.strip()), fits)


class Names:
    """For a reader who is looking at one thing, and so knows its room and its level, or at none."""

    def __init__(self, dungeon: Dungeon, catalogue: Catalogue, here: Placed | None = None) -> None:
        self.dungeon, self.catalogue, self._here = dungeon, catalogue, here
        found = dungeon.find(here.id) if here else None
        self._level = found[0] if found else None

    def thing(self, thing_id: int | None, noun: str = "thing") -> str:
        """As in “the gate to room 3”. `noun` is what to call it if it is missing."""
        found = self.dungeon.find(thing_id) if thing_id else None
        return self.of(*found) if found else missing(noun, chosen=thing_id is not None)

    def of(self, level: Level, thing: Thing) -> str:
        if isinstance(thing, Door):
            door = self._door(level, thing)
            return door + self._on(level, by_number="room" in door)
        if isinstance(thing, Room):
            return _numbered(thing) + self._on(level)
        room = room_at(level, thing.at)
        near = level is self._level and (
            room == self._room if room else self._here and thing.box.meets(self._here.box.grown(3))
        )
        return self._plain(thing) + ("" if near else f" in {self._where(level, thing.at)}")

    def place(self, place: Place | None) -> str:
        """As in “room 3”, or “the passage by room 7 on level 2”."""
        if place is None or not self.dungeon.has_level(place.level):
            return missing("place", chosen=place is not None)
        level = self.dungeon.level(place.level)
        return self._where(level, place.at) if level.is_floor(place.at) else missing("place")

    def place_of(self, thing: Placed) -> str:
        found = self.dungeon.find(thing.id)
        return self._where(found[0], thing.at) if found else missing("place")

    def room_of(self, thing: Placed) -> str:
        """“This room”, if that is where the reader is."""
        place = self.place_of(thing)
        same = self._here and place == self.place_of(self._here)
        return "this room" if same or self._here == thing else place

    def sleeper(self, event: Event) -> str:
        """Whom an event wakes that names nobody."""
        found = self.dungeon.find(event.id)
        if found and (region := region_at(found[0], event.at)):
            dormant = [m for m in found[0].all(Monster) if m.is_dormant and m.at in region]
            if len(dormant) == 1 and not dormant[0].headcount.is_several:
                return self.of(found[0], dormant[0])
        return "the nearest monster that sleeps or lurks here"

    def is_captive(self, thing_id: int | None) -> bool:
        _, thing = self.dungeon.find(thing_id or 0) or (None, None)
        return isinstance(thing, Monster) and thing.attitude == "captive"

    def item(self, item: str) -> str:
        entry = self.catalogue.library.get("item", item) if item else None
        return f"the {isolated(entry.name)}" if entry else missing("item", chosen=bool(item))

    def key(self, key: str) -> str:
        return key_name(self.dungeon, key) if key.strip() else missing("key", chosen=False)

    def handout(self, handout_id: int | None) -> str:
        handout = self.dungeon.handout(handout_id)
        return handout.name if handout else missing("handout", chosen=handout_id is not None)

    def goal(self, goal_id: int | None) -> str:
        if not (goal := self.dungeon.goal(goal_id)):
            return missing("goal", chosen=goal_id is not None)
        if words := goal.words.strip().rstrip("."):
            return f"the goal “{isolated(words)}”"
        index = self.dungeon.goals.index(goal)
        if index and sum(each.optional == goal.optional for each in self.dungeon.goals[1:]) == 1:
            return f"the {'optional' if goal.optional else 'further'} goal"
        return f"goal\xa0{index + 1}" if index else "the main goal"

    @cached_property
    def _room(self) -> Room | None:
        """In a passage, the nearest."""
        if not (self._level and self._here):
            return None
        return next(iter(_ways(self._level, self._here.at).rooms), None)

    @cached_property
    def _numbers_differ(self) -> bool:
        numbers = [room.number for _, room in self.dungeon.all(Room)]
        return len(set(numbers)) == len(numbers)

    def _plain(self, thing: Thing) -> str:
        match thing:
            case Monster() if thing.name.strip() or (
                thing.number and not thing.headcount.is_several
            ):
                return isolated(re.sub("^The ", "the ", self.catalogue.name(thing)))
            case Monster():
                kind = self.catalogue.entry(thing, "monster").name
                return f"the {isolated(plural(kind) if thing.headcount.is_several else kind)}"
            case Event() if thing.name.strip()[:1].isupper():
                return f"“{isolated(thing.name.strip())}”"
            case Event() if not (thing.name.strip() or thing.prop):
                return "the event"
            case Event() if self._is_twin(thing):
                return f"the other {isolated(thing.noun)}"
            case Event() | Prop() | Stairs():
                return f"the {isolated(thing.noun)}"
            case Trap(pit=True):
                return "the pit"
        return f"the {thing.type}"

    def _is_twin(self, event: Event) -> bool:
        here = self._here
        return isinstance(here, Event) and here.id != event.id and here.noun == event.noun

    def _where(self, level: Level, square: Square) -> str:
        if room := room_at(level, square):
            return _numbered(room) + self._on(level)
        rooms = _ways(level, square).rooms
        passage = f"the passage by {_numbered(rooms[0])}" if rooms else "a passage"
        return passage + self._on(level, by_number=bool(rooms))

    def _on(self, level: Level, *, by_number: bool = True) -> str:
        """A reader who is on no level needs only a room's number."""
        if level is self._level or len(self.dungeon.levels) == 1:
            return ""
        if by_number and self._level is None and self._numbers_differ:
            return ""
        return f" on level\xa0{self.dungeon.level_number(level.id)}"

    def _door(self, level: Level, door: Door) -> str:
        """By where it leads, unless another door could be meant. Then, by the wall it is in."""
        noun, squares = door_noun(door), door.edge.squares
        sides = [_ways(level, square, door) for square in squares]
        ends = [side.rooms[0] for side in sides if len(side.rooms) == 1]
        twin = any(door_noun(other) == noun for side in sides for other in side.doors)
        if len(ends) == 2 and ends[0] != ends[1] and not twin:
            if self._room in ends:
                return f"the {noun} to {_numbered(ends[ends[0] == self._room])}"
            low, high = sorted(room.number for room in ends)
            return f"the {noun} between rooms\xa0{low} and\xa0{high}"
        for (x, y), outside in (squares, squares[::-1]):
            dx, dy = outside[0] - x, outside[1] - y
            inside = (x - dx, y - dy) if (x, y) in door.recesses else (x, y)
            if room := room_at(level, inside):
                side = wall_bearing(level, inside, (dx, dy), door)
                return f"the {side} {noun} of {_numbered(room)}"
        rooms = _ways(level, squares[0]).rooms
        return f"the {noun} in the passage by {_numbered(rooms[0])}" if rooms else f"the {noun}"


def _numbered(room: Room) -> str:
    return f"room\xa0{room.number}"


def _ways(level: Level, start: Square, shut: Door | None = None) -> _Ways:
    """A walk from a square that stops at rooms, and does not pass the `shut` door."""
    ways, squares, seen = _Ways([], []), [start], {start}
    rooms: dict[Region, list[Room]] = {}
    for square in squares:
        region = next((r for r in rooms if square in r), None) or region_at(level, square)
        if region is None or len(seen) > _LONGEST_PASSAGE:
            continue
        if region not in rooms:
            rooms[region] = rooms_in(level, region)
            ways.rooms.extend(rooms[region][:1])
        for near, edge in (
            () if rooms[region] else zip(beside(square), edges_of(square), strict=True)
        ):
            barrier = level.barrier(edge)
            if near not in seen and barrier not in SOLID and (not shut or edge not in shut.edges):
                ways.doors.extend([barrier] if isinstance(barrier, Door) else [])
                seen.add(near)
                squares.append(near)
    return ways
