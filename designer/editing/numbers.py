"""Ids, room numbers and monsters' numbers."""

import threading
from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import count, filterfalse
from typing import Literal

from designer.geometry.regions import region_at
from designer.model.chunk import EMPTY, Chunk, ChunkKey, unshared
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal
from designer.model.grid import Square, beside, edges_of, reading_order
from designer.model.level import Level
from designer.model.limits import MAX_THINGS
from designer.model.terrain import SOLID
from designer.model.things import Monster, Room, Stairs, Thing

_Holders = dict[int, dict[tuple[int, int, Square], Monster]]
"""The monsters of one kind, by number, and then by id, level and square."""


def take_ids(dungeon: Dungeon, how_many: int) -> tuple[Dungeon, range]:
    ids = range(dungeon.next_id, dungeon.next_id + how_many)
    if ids.stop > MAX_THINGS:
        held = sum(len(c.things) for level in dungeon.levels for c in level.chunks.values())
        if held + how_many > MAX_THINGS:
            raise Refusal(f"A dungeon holds at most {MAX_THINGS:,} things.")
    return dungeon.model_copy(update={"next_id": ids.stop}) if ids else dungeon, ids


def free_numbers(taken: Collection[int]) -> Iterator[int]:
    return filterfalse(taken.__contains__, count(1))


def room_numbers(dungeon: Dungeon) -> set[int]:
    chunks = (chunk for level in dungeon.levels for chunk in level.chunks.values())
    return {number for chunk in chunks for number in chunk.derived(_room_numbers)}


def number_monsters(dungeon: Dungeon, changed: Iterable[Thing]) -> Dungeon:
    """Give each monster of these things' kinds a number of its own, or none if it is alone."""
    monsters = (thing for thing in changed if isinstance(thing, Monster))
    for entry in sorted({m.profile(dungeon.rules, "monster").entry for m in monsters}):
        holders = _CENSUS.of(dungeon)[dungeon.rules, entry]
        alone = sum(map(len, holders.values())) == 1
        suspects = sorted(
            holder
            for number, each in holders.items()
            if (number if alone else not number or len(each) > 1)
            for holder in each.items()
        )
        free, seen = free_numbers(holders), {0}
        renumbered: dict[int, list[Monster]] = {}
        for (_, level_id, _), monster in suspects:
            if alone or monster.number in seen:
                fresh = monster.but(number=0 if alone else next(free))
                renumbered.setdefault(level_id, []).append(fresh)
            seen.add(monster.number)
        for level_id, things in renumbered.items():
            dungeon = dungeon.with_level(dungeon.level(level_id).changed(put=things))
    return dungeon


def renumber_rooms(dungeon: Dungeon, order: Literal["entrance", "reading"]) -> Dungeon:
    """From 1, level by level. Rooms that cannot be walked to come last, in reading order."""
    numbers = count(1)
    for level in dungeon.levels:
        rooms = sorted(level.all(Room), key=lambda room: reading_order(room.at))
        if order == "entrance":
            met = _rooms_as_met(level, _ways_in(dungeon, level))
            rooms.sort(key=lambda room: met.get(room.id, len(met)))
        dungeon = dungeon.with_level(
            level.changed(put=[r.but(number=next(numbers)) for r in rooms])
        )
    return dungeon


def _ways_in(dungeon: Dungeon, level: Level) -> list[Square]:
    places = [dungeon.entrance, *(stairs.leads_to for _, stairs in dungeon.all(Stairs))]
    return [place.at for place in places if place and place.level == level.id]


def _rooms_as_met(level: Level, starts: list[Square]) -> dict[int, int]:
    """Each room's place in a walk that spreads a square at a time from each start in turn."""
    room_of: dict[Square, int] = {}
    for room in level.all(Room):
        room_of.update(dict.fromkeys(region_at(level, room.at) or (), room.id))
    met: dict[int, int] = {}
    seen: set[Square] = set()
    for start in starts:
        queue = deque([start])
        while queue:
            square = queue.popleft()
            if square in room_of:
                met.setdefault(room_of[square], len(met))
            for near, edge in zip(beside(square), edges_of(square), strict=True):
                solid = level.barrier(edge) in SOLID
                if near not in seen and level.is_floor(near) and not solid:
                    seen.add(near)
                    queue.append(near)
    return met


def _room_numbers(chunk: Chunk) -> list[int]:
    return [thing.number for thing in chunk.things.values() if isinstance(thing, Room)]


class _Census(threading.local):
    """A cache of who has each number. It looks only at the chunks that differ from last time."""

    def __init__(self) -> None:
        self._levels: dict[int, Mapping[ChunkKey, Chunk]] = {}
        self._kinds = defaultdict[tuple[str, str], _Holders](dict)

    def of(self, dungeon: Dungeon) -> Mapping[tuple[str, str], _Holders]:
        """By game and entry. It holds good until the next call."""
        levels = {level.id: level.chunks for level in dungeon.levels}
        for level_id in {*levels, *self._levels}:
            old, new = self._levels.get(level_id, {}), levels.get(level_id, {})
            keys = unshared(old, new)
            for kind, monster in _nameless(old, keys):
                each = self._kinds[kind][monster.number]
                del each[monster.id, level_id, monster.at]
                if not each:
                    del self._kinds[kind][monster.number]
            for kind, monster in _nameless(new, keys):
                each = self._kinds[kind].setdefault(monster.number, {})
                each[monster.id, level_id, monster.at] = monster
        self._levels = levels
        return self._kinds


_CENSUS = _Census()


def _nameless(
    chunks: Mapping[ChunkKey, Chunk], keys: Iterable[ChunkKey]
) -> Iterator[tuple[tuple[str, str], Monster]]:
    """The monsters that go by a number, with each game and entry that they have."""
    for thing in (thing for key in keys for thing in chunks.get(key, EMPTY).things.values()):
        if isinstance(thing, Monster) and not thing.name.strip():
            for rules in thing.profiles:
                yield (rules, thing.profile(rules, "monster").entry), thing
