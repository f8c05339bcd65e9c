"""A dungeon cut down to what a fight in one room can touch, so it is quick to send and compile."""

from designer.geometry.arrival import WayIn
from designer.geometry.regions import region_at
from designer.model.chunk import ChunkKey, chunk_key
from designer.model.dungeon import Dungeon
from designer.model.things import Stairs, Trap

_MARGIN = 3
"""In chunks: as far as anybody sees, from as far as a fight might stray."""
_SMALL = 100
"""A dungeon of no more chunks than this is not worth cutting down."""


def excerpt(dungeon: Dungeon, room: int, way: WayIn | None) -> Dungeon:
    """What lies round the room, and round wherever the stairs and pits near it lead."""
    home, pin = dungeon.find(room) or (None, None)
    if not (home and pin) or sum(len(level.chunks) for level in dungeon.levels) <= _SMALL:
        return dungeon
    region = region_at(home, pin.at)
    near = _around({key for key, _ in region.masks} if region else {chunk_key(pin.at)})
    things = (t for key in near & home.chunks.keys() for t in home.chunks[key].things.values())
    places = [t.leads_to for t in things if isinstance(t, Stairs | Trap) and t.leads_to]
    places += way or ()
    levels = []
    for level in dungeon.levels:
        keys = _around({chunk_key(place.at) for place in places if place.level == level.id})
        keys |= near if level is home else set()
        chunks = {key: chunk for key, chunk in level.chunks.items() if key in keys}
        levels.append(level.model_copy(update={"chunks": chunks}))
    return dungeon.model_copy(update={"levels": tuple(levels)})


def _around(keys: set[ChunkKey]) -> set[ChunkKey]:
    span = range(-_MARGIN, _MARGIN + 1)
    return {(x + across, y + down) for x, y in keys for across in span for down in span}
