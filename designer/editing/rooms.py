"""Keeping the room key true as the floor changes: one entry a room, and no text lost."""

from collections.abc import Collection, Iterable

from designer.editing.numbers import free_numbers, room_numbers, take_ids
from designer.editing.quests.goals import relink_goals
from designer.editing.writing import references
from designer.geometry.regions import Region, region_at, regions_over, room_at, rooms_in
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal
from designer.model.grid import Box, Square, beside, reading_order
from designer.model.level import Level
from designer.model.things import Door, Room


def settle_rooms(
    dungeon: Dungeon, before: Level, touched: Collection[Square], keyed: Iterable[Square] = ()
) -> Dungeon:
    """After a change to these squares or their edges, on the level that was `before`.

    Rooms that have run together are merged. A part split from a room gets a number, as does any
    region that holds one of the `keyed` squares, provided that it is room-sized.
    """
    if not touched:
        return dungeon
    level = _repinned(dungeon.level(before.id), before, Box.around(touched))
    wanted = regions_over(level, keyed)
    unkeyed, joined = [], dict[int, int]()
    for region in regions_over(level, (near for s in touched for near in (s, *beside(s)))):
        rooms = rooms_in(level, region)
        if len(rooms) > 1:
            level = level.changed(remove=rooms, put=[_merged(rooms)])
            joined |= {room.id: rooms[0].id for room in rooms}
            dungeon = relink_goals(dungeon, {room.id: rooms[0].id for room in rooms})
        block = None if rooms else region.first_block()
        parent = room_at(before, block) if block else None
        pin = level.thing(parent.id) if parent else None
        if pin and (home := region_at(level, pin.at)) and not home.first_block():
            # The number was left in a sliver, and belongs with what is still a room.
            moved = pin.but(at=_free_square(level, region, _corner(level, region)))
            level = level.changed(remove=[pin], put=[moved])
        elif block and (region in wanted or parent):
            unkeyed.append(region)
    dungeon = _keyed(dungeon.with_level(level), level.id, unkeyed)
    return references.merged(dungeon, joined) if joined else dungeon


def key_room(dungeon: Dungeon, level_id: int, square: Square) -> Dungeon:
    """Number the region at this square, however small."""
    level = dungeon.level(level_id)
    region = region_at(level, square)
    if region is None:
        raise Refusal("There is no floor here to make a room of.")
    return dungeon if rooms_in(level, region) else _keyed(dungeon, level_id, [region])


def uncover_numbers(level: Level, box: Box) -> Level:
    """Move any room number in the box out from under whatever now stands on it."""
    for room in level.things_in(box):
        if isinstance(room, Room) and (region := region_at(level, room.at)):
            moved = room.but(at=_free_square(level, region, room.at))
            level = level.changed(remove=[room], put=[moved])
    return level


def _keyed(dungeon: Dungeon, level_id: int, regions: list[Region]) -> Dungeon:
    if not regions:
        return dungeon
    dungeon, ids = take_ids(dungeon, len(regions))
    level, numbers = dungeon.level(level_id), free_numbers(room_numbers(dungeon))
    rooms = [
        Room(id=i, number=next(numbers), at=_free_square(level, region, _corner(level, region)))
        for i, region in zip(ids, regions, strict=True)
    ]
    return dungeon.with_level(level.changed(put=rooms))


def _corner(level: Level, region: Region) -> Square:
    """Where a number looks best: the north-west corner, but clear of a slanted or rough wall."""
    corner = region.first_block() or region.first
    if level.terrain(corner).rough or level.cuts_in(Box.at(corner, (2, 2))):
        inner = (
            s for s in region if all(n in region for n in Box.at(s, (1, 1)).grown(1).squares())
        )
        return min(inner, key=lambda s: (s[0] + s[1], s[1]), default=corner)
    return corner


def _free_square(level: Level, region: Region, near: Square) -> Square:
    around = Box.at(near, (1, 1)).grown(4)
    things = (thing for thing in level.things_in(around) if not isinstance(thing, Room | Door))
    covered = {square for thing in things for square in thing.box.squares()}
    free = [square for square in around.squares() if square in region and square not in covered]
    return _nearest(free, near) if free else near


def _nearest(squares: Iterable[Square], to: Square) -> Square:
    return min(squares, key=lambda s: ((s[0] - to[0]) ** 2 + (s[1] - to[1]) ** 2, reading_order(s)))


def _repinned(level: Level, before: Level, box: Box) -> Level:
    """A pin whose square is gone moves to the nearest that is left of its room, or goes too."""
    for room in level.things_in(box):
        if isinstance(room, Room) and not level.is_floor(room.at):
            left = [square for square in region_at(before, room.at) or () if level.is_floor(square)]
            moved = [room.but(at=_nearest(left, room.at))] if left else []
            level = level.changed(remove=[room], put=moved)
    return level


def _merged(rooms: list[Room]) -> Room:
    def joined(texts: Iterable[str], between: str) -> str:
        return between.join(dict.fromkeys(text for text in texts if text.strip()))

    return rooms[0].but(
        name=joined((room.name for room in rooms), " and "),
        read_aloud=joined((room.read_aloud for room in rooms), "\n\n"),
        notes=joined((room.notes for room in rooms), "\n\n"),
        picture=next((room.picture for room in rooms if room.picture), ""),
    )


def room_by_id(dungeon: Dungeon, room_id: int) -> tuple[Level, Room]:
    level, room = dungeon.find(room_id) or (None, None)
    if not (level and isinstance(room, Room)):
        raise Refusal("That room is no longer on the map.")
    return level, room
