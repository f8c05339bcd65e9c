"""Adding, ordering and deleting levels."""

from collections.abc import Callable

from designer.editing.events.holds import released
from designer.editing.events.links import redirect_events
from designer.editing.numbers import number_monsters, take_ids
from designer.model.chunk import Chunk
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal
from designer.model.level import Level
from designer.model.limits import MAX_LEVELS
from designer.model.placed import Place
from designer.model.things import Stairs, Trap


def add_level(dungeon: Dungeon, index: int) -> Dungeon:
    if len(dungeon.levels) >= MAX_LEVELS:
        raise Refusal(f"A dungeon has at most {MAX_LEVELS} levels.")
    dungeon, ids = take_ids(dungeon, 1)
    return dungeon.but(levels=(*dungeon.levels[:index], Level(id=ids[0]), *dungeon.levels[index:]))


def move_level(dungeon: Dungeon, level_id: int, index: int) -> Dungeon:
    levels = [level for level in dungeon.levels if level.id != level_id]
    levels.insert(max(index, 0), dungeon.level(level_id))
    return dungeon.but(levels=levels)


def delete_level(dungeon: Dungeon, level_id: int) -> Dungeon:
    if len(dungeon.levels) == 1:
        raise Refusal("A dungeon needs at least one level.")
    lost = dungeon.level(level_id).things()
    kept = [level for level in dungeon.levels if level.id != level_id]
    dungeon = released(dungeon, dungeon.but(levels=kept))
    dungeon = redirect(dungeon, lambda place: None if place.level == level_id else place)
    return number_monsters(dungeon, lost)


def _ways(chunk: Chunk) -> list[Stairs | Trap]:
    return [t for t in chunk.things.values() if isinstance(t, Stairs | Trap) and t.leads_to]


def redirect(dungeon: Dungeon, new_end: Callable[[Place], Place | None]) -> Dungeon:
    """Change where stairs, pits and events lead, because what they led to has moved or gone."""
    for level in dungeon.levels:
        ways: list[Stairs | Trap] = [
            way for chunk in level.chunks.values() for way in chunk.derived(_ways)
        ]
        ends = ((way, new_end(way.leads_to)) for way in ways if way.leads_to)
        changed = [way.but(leads_to=end) for way, end in ends if end != way.leads_to]
        dungeon = dungeon.with_level(level.changed(put=changed))
    return redirect_events(dungeon, new_end)
