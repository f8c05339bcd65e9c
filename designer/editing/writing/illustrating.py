"""The pictures on the cover and in rooms."""

from collections.abc import Collection

from designer.editing.entries import without_unused
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal
from designer.model.limits import MAX_FILE_BYTES
from designer.model.things import Room

MOST_BYTES = MAX_FILE_BYTES * 6 // 10
"""Pictures grow by a third in a file, and the rest of the dungeon needs room too."""


def illustrated(dungeon: Dungeon, rooms: Collection[int], name: str, png: bytes) -> Dungeon:
    """With a picture in these rooms, or with no rooms on its cover. No name takes it away."""
    for level in dungeon.levels:
        put = [room.but(picture=name) for room in level.all(Room) if room.id in rooms]
        dungeon = dungeon.with_level(level.changed(put=put))
    if not rooms:
        dungeon = dungeon.but(cover=name)
    return with_picture(dungeon, name, png)


def with_picture(dungeon: Dungeon, name: str, png: bytes) -> Dungeon:
    """Holding a picture that something in it has just been given, if there is room."""
    if name:
        dungeon = dungeon.but(pictures={**dungeon.pictures, name: png})
        if sum(map(len, without_unused(dungeon).pictures.values())) > MOST_BYTES:
            most = MOST_BYTES // 2**20
            raise Refusal(f"A dungeon has room for {most} MB of pictures. Remove another first.")
    return dungeon
