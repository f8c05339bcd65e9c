"""The levels and rooms that the tabletop parts are limited to."""

from collections.abc import Iterator, Sequence, Set

from designer.geometry.known import glimpses, known_level
from designer.geometry.regions import region_at
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal
from designer.model.grid import Square, beside, edges_of
from designer.model.level import Level
from designer.model.terrain import SOLID
from designer.model.things import Room


class Selection:
    """A level is whole, unless some of its rooms are named. With nothing named, all are whole."""

    def __init__(self, dungeon: Dungeon, levels: Sequence[int], rooms: Sequence[int]) -> None:
        _check(dungeon, levels, rooms)
        self._dungeon, self.is_everything = dungeon, not (levels or rooms)
        self.rooms: dict[int, list[Room]] = {}
        """By level id."""
        for level, room in dungeon.all(Room):
            if room.number in rooms:
                self.rooms.setdefault(level.id, []).append(room)
        self.whole = [
            level.id
            for number, level in enumerate(dungeon.levels, 1)
            if (self.is_everything or number in levels) and level.id not in self.rooms
        ]

    def floor(self, level: Level) -> set[Square]:
        """The chosen rooms, and the passages that join two of them.

        Given the players' copy of a level, it follows only the ways that they know of.
        """
        if level.id not in self.rooms:
            return set(level.floor() if level.id in self.whole else ())
        whole, chosen = self._dungeon.level(level.id), self.rooms[level.id]
        owners = {at: room.id for room in whole.all(Room) for at in region_at(whole, room.at) or ()}
        ids = {room.id for room in chosen}
        floor = {at for at in level.floor() if owners.get(at) in ids}
        for passage, ends in _passages(level, owners.keys()):
            if len(ids.intersection(owners[at] for at in ends)) > 1:
                floor |= passage
        return floor

    def cropped(self, known: Level) -> Level:
        """The players' copy of a level, with only what is chosen and the ways out of that."""
        if known.id in self.whole:
            return known
        if not (floor := self.floor(known)):
            return Level(id=known.id)
        level = known_level(known, floor, glimpsed=glimpses(known, floor, frozenset()))
        # All of a picture that is not cut to the floor would show.
        backdrop = known.backdrop and known.backdrop.but(floor_only=True)
        return level.but(name=known.name, lit=known.lit, backdrop=backdrop)


def _passages(level: Level, rooms: Set[Square]) -> Iterator[tuple[set[Square], set[Square]]]:
    """Each stretch of floor outside the rooms, and the squares of rooms that it opens on."""
    left = set(level.floor()) - rooms
    while left:
        front = [left.pop()]
        passage, ends = set(front), set()
        while front:
            square = front.pop()
            for near, edge in zip(beside(square), edges_of(square), strict=True):
                if level.barrier(edge) in SOLID or not level.is_floor(near):
                    continue
                if near in rooms:
                    ends.add(near)
                elif near in left:
                    left.remove(near)
                    passage.add(near)
                    front.append(near)
        yield passage, ends


def _check(dungeon: Dungeon, levels: Sequence[int], rooms: Sequence[int]) -> None:
    last, numbers = len(dungeon.levels), {room.number for _, room in dungeon.all(Room)}
    for number in levels:
        if not 1 <= number <= last:
            advice = f"The levels go from 1 to {last}." if last > 1 else "There is only level 1."
            raise Refusal(f"There is no level {number}. {advice}")
    for number in rooms:
        if number not in numbers:
            known = f"The rooms go from {min(numbers)} to {max(numbers)}." if numbers else ""
            raise Refusal(f"There is no room {number}. {known or 'No room has a number.'}")
