"""Sealed doors and monsters in reserve, which wait only as long as some event is for them."""

from designer.model.dungeon import Dungeon
from designer.model.events import Event
from designer.model.things import Door, Monster, Thing


def released(before: Dungeon, after: Dungeon) -> Dungeon:
    """What has lost the last event that opened it, or brought it in, is ordinary again."""
    for level, thing in filter(None, map(after.find, sorted(_held(before) - _held(after)))):
        after = after.with_level(after.level(level.id).changed(put=[_let_go(thing)]))
    return after


def held_again(source: Dungeon, before: Dungeon, after: Dungeon) -> Dungeon:
    """What was let go when its event was cut from the `source` waits again, now that it is back."""
    for level, thing in filter(None, map(after.find, sorted(_held(after) - _held(before)))):
        _, was = source.find(thing.id) or (None, None)
        if before.find(thing.id) and was:
            after = after.with_level(after.level(level.id).changed(put=[_like(thing, was)]))
    return after


def _held(dungeon: Dungeon) -> set[int]:
    results = (r for _, event in dungeon.all(Event) for r in (*event.success, *event.failure))
    return {r.target for r in results if r.target and r.do in ("open", "bring")}


def _let_go(thing: Thing) -> Thing:
    if isinstance(thing, Monster) and thing.stance == "reserve":
        return thing.but(stance="guard")
    return thing.but(sealed=False) if isinstance(thing, Door) else thing


def _like(thing: Thing, was: Thing) -> Thing:
    match thing, was:
        case Door(locked=False), Door(sealed=True):
            return thing.but(sealed=True)
        case Monster(), Monster(stance="reserve"):
            return thing.but(stance="reserve")
    return thing
