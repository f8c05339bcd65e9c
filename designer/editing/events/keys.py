"""The names of keys, which locks, treasure, events and goals share."""

from designer.model.dungeon import Dungeon
from designer.model.events import Event, Part
from designer.model.things import Chest, Door, Monster, Prop


def wanted_keys(dungeon: Dungeon) -> list[str]:
    """Those that a lock, an event or a goal asks for."""
    names = [lock.key for _, lock in (*dungeon.all(Door), *dungeon.all(Chest)) if lock.locked]
    names += [part.key for _, event in dungeon.all(Event) for part in event.parts]
    names += [goal.key for goal in dungeon.goals if goal.kind == "bring"]
    return sorted({name.strip() for name in names} - {""})


def key_names(dungeon: Dungeon) -> list[str]:
    """Those that are wanted, and those that lie in treasure."""
    things = (thing for level in dungeon.levels for thing in level.things())
    holders = (thing for thing in things if isinstance(thing, Monster | Chest | Prop))
    held = (key.strip() for holder in holders for key in holder.treasure.keys)
    return sorted({*wanted_keys(dungeon), *held} - {""})


def keys_renamed(dungeon: Dungeon, old: str, new: str) -> Dungeon:
    """Keys follow the renaming of the only lock that they open."""
    old, new = old.strip().casefold(), new.strip()
    locks = (lock for _, lock in (*dungeon.all(Door), *dungeon.all(Chest)))
    if (
        not old
        or not new
        or any(lock.key.strip().casefold() == old != new.casefold() for lock in locks)
    ):
        return dungeon

    def renamed(key: str) -> str:
        return new if key.strip().casefold() == old else key

    def rekeyed(part: Part) -> Part:
        return part.but(key=renamed(part.key))

    for level in dungeon.levels:
        holders = [
            thing.but(treasure=thing.treasure.but(keys=[*map(renamed, thing.treasure.keys)]))
            for thing in level.things()
            if isinstance(thing, Monster | Chest | Prop) and thing.treasure.keys
        ]
        events = [event.with_parts(rekeyed) for event in level.all(Event)]
        dungeon = dungeon.with_level(level.changed(put=[*holders, *events]))
    return dungeon.but(goals=[goal.but(key=renamed(goal.key)) for goal in dungeon.goals])
