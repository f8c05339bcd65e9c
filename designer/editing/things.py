"""Placing, changing and removing things."""

from collections.abc import Iterable, Sequence
from typing import TypeVar, cast

from designer.content.props import is_underfoot, prop_kind
from designer.editing.edges import without_doors
from designer.editing.events.keys import keys_renamed
from designer.editing.floor import paint
from designer.editing.numbers import number_monsters, take_ids
from designer.editing.props import new_prop
from designer.editing.rooms import uncover_numbers
from designer.geometry.ledges import is_drop
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal
from designer.model.events import Event
from designer.model.grid import Edge
from designer.model.level import Level
from designer.model.terrain import Terrain, Wall
from designer.model.things import (
    Chest,
    Door,
    Entrance,
    Label,
    Lockable,
    Monster,
    Prop,
    Room,
    Stairs,
    Thing,
)

T = TypeVar("T", bound=Thing)


def add(dungeon: Dungeon, level_id: int, draft: T) -> tuple[Dungeon, T]:
    """Under a new id. Stairs dig their own floor, and an entrance takes the old one away."""
    if isinstance(draft, Entrance):
        for level, old in list(dungeon.all(Entrance)):
            dungeon = dungeon.with_level(dungeon.level(level.id).changed(remove=[old]))
    dungeon, (thing,) = add_all(dungeon, level_id, [draft])
    return dungeon, thing


def add_all(dungeon: Dungeon, level_id: int, drafts: Sequence[T]) -> tuple[Dungeon, list[T]]:
    """Under new ids."""
    dungeon, ids = take_ids(dungeon, len(drafts))
    added = [cast(T, d.model_copy(update={"id": n})) for d, n in zip(drafts, ids, strict=True)]
    return put(dungeon, level_id, [], added), added


def put(dungeon: Dungeon, level_id: int, old: Sequence[Thing], new: Sequence[Thing]) -> Dungeon:
    """Take some things away and set others down, refusing any that has moved and does not fit."""
    return number_monsters(set_down(dungeon, level_id, old, new), [*old, *new])


def set_down(
    dungeon: Dungeon, level_id: int, old: Sequence[Thing], new: Sequence[Thing]
) -> Dungeon:
    """As `put`, but monsters keep their numbers."""
    places = {thing.id: _place(thing) for thing in old}
    moved = [thing for thing in new if places.get(thing.id) != _place(thing)]
    for stairs in (thing for thing in moved if isinstance(thing, Stairs)):
        is_floor = dungeon.level(level_id).is_floor
        rock = [square for square in stairs.box.squares() if not is_floor(square)]
        dungeon = paint(dungeon, level_id, rock, Terrain.FLOOR)
    bare = dungeon.level(level_id).changed(remove=[t for t in old if isinstance(t, Door)])
    level = dungeon.level(level_id).changed(remove=old, put=new)
    for thing in moved:
        # An edge holds one door, so one that is put down hides any that was there.
        if why := misfit(level, thing) or (isinstance(thing, Door) and misfit(bare, thing)):
            raise Refusal(why)
        if not isinstance(thing, Room | Door):
            level = uncover_numbers(level, thing.box)
    return dungeon.with_level(level)


def revise(dungeon: Dungeon, level_id: int, things: Sequence[Thing]) -> Dungeon:
    """Put things in place of those with their ids. A room given another's number swaps with it."""
    level = dungeon.level(level_id)
    old = [before for thing in things if (before := level.thing(thing.id))]
    for before, after in zip(old, things, strict=True):
        if isinstance(before, Room) and isinstance(after, Room) and before.number != after.number:
            for home, other in list(dungeon.all(Room)):
                if other.number == after.number:
                    swapped = dungeon.level(home.id).changed(put=[other.but(number=before.number)])
                    dungeon = dungeon.with_level(swapped)
    dungeon = put(dungeon, level_id, old, things)
    for before, after in zip(old, things, strict=True):
        if isinstance(before, Lockable) and isinstance(after, Lockable) and before.key != after.key:
            dungeon = keys_renamed(dungeon, before.key, after.key)
        if isinstance(before, Stairs) and isinstance(after, Stairs) and before.style != after.style:
            dungeon = _far_end_matched(dungeon, level_id, after)
    return dungeon


def _far_end_matched(dungeon: Dungeon, level_id: int, stairs: Stairs) -> Dungeon:
    """Whatever leads back from the other end takes a style to suit."""
    to = stairs.leads_to
    if not (to and stairs.is_link and dungeon.has_level(to.level)):
        return dungeon
    far = dungeon.level(to.level)
    ends = [
        end.but(style=stairs.far_style, way="up" if stairs.way == "down" else "down")
        for end in far.things_at(to.at)
        if isinstance(end, Stairs)
        and end.far_style != stairs.far_style
        and end.leads_to
        and end.leads_to.level == level_id
        and stairs.box.holds(end.leads_to.at)
    ]
    return dungeon.with_level(far.changed(put=ends))


def with_field(thing: T, name: str, value: object) -> T:
    """With one field changed, and whatever must follow from it."""
    if isinstance(thing, Door) and (name, value) == ("style", "curtain"):
        return cast(T, thing.but(style=value, locked=False))
    changed = thing.but(**{name: value})
    if isinstance(changed, Prop) and name == "kind" and changed != thing:
        like = new_prop(changed.kind, changed.at, changed.facing)
        changed = changed.but(size=like.size, tall=like.tall, flammable=like.flammable)
    elif isinstance(changed, Prop) and name == "picture" and value and not changed.conceals:
        changed = changed.but(facing="south")  # The right way up, until the user turns it.
    elif isinstance(changed, Monster) and changed.name.strip():
        changed = changed.but(number=0)
    elif isinstance(thing, Prop | Stairs) and name == "facing":
        upright = ("north", "south")
        if (thing.facing in upright) != (value in upright):
            changed = changed.but(size=thing.size[::-1])
    return cast(T, changed)


def remove(dungeon: Dungeon, level_id: int, things: Iterable[Thing]) -> Dungeon:
    things = list(things)
    level = without_doors(dungeon.level(level_id), (t for t in things if isinstance(t, Door)))
    return put(dungeon.with_level(level), level_id, things, [])


def misfit(level: Level, thing: Thing) -> str:
    """Why a thing cannot be where it is, or nothing if it can."""
    if isinstance(thing, Door):
        others = (t for t in level.things_in(thing.box) if isinstance(t, Door) and t.id != thing.id)
        if any(set(other.edges) & set(thing.edges) for other in others):
            return "There is a door there already."
        floored = all(any(map(level.is_floor, edge.squares)) for edge in thing.edges)
        return "" if floored else "A door needs floor beside it."
    if isinstance(thing, Label):
        return ""
    box = thing.box
    grounds = {level.terrain(square).ground for square in box.squares()}
    if Terrain.ROCK in grounds and not isinstance(thing, Stairs):
        size = f" {box.width}×{box.height} squares of" if box.width * box.height > 1 else ""
        return f"That needs{size} floor to stand on."
    if Terrain.CHASM in grounds and not isinstance(thing, Room):
        floats = isinstance(thing, Prop) and prop_kind(thing.kind).floats
        for gap in map(level.terrain, box.squares()):
            if gap.ground is Terrain.CHASM and not (floats and gap is Terrain.DEEP_WATER):
                return f"That would fall into the {gap.noun}."
    inner = [Edge(x, y, "west") for x, y in box.squares() if x > box.left]
    inner += [Edge(x, y, "north") for x, y in box.squares() if y > box.top]
    if any(level.barrier(edge) not in (None, Wall.OPENING) for edge in inner):
        return "That would straddle a wall."
    if any(is_drop(level, *edge.squares) for edge in inner):
        return "That would hang over the ledge."
    for other in level.things_in(box):
        if other.id != thing.id and _clash(thing, other):
            name = other.noun if isinstance(other, Prop) else other.type
            name = other.kind if isinstance(other, Stairs) else name
            plural = name.endswith("s") and not name.endswith(("ss", "us"))
            return f"The {name} there {'are' if plural else 'is'} in the way."
    return ""


def _place(thing: Thing) -> object:
    return thing.edges if isinstance(thing, Door) else thing.box


def _clash(a: Thing, b: Thing) -> bool:
    """A table may stand on a rug, and a monster on a bed or a trap, but not in a pillar."""
    if any(isinstance(thing, Event) and thing.when == "talk" for thing in (a, b)):
        return False
    if type(a) is type(b):
        return not isinstance(a, Room) and is_underfoot(a) == is_underfoot(b)
    if any(isinstance(thing, Prop) and thing.tall for thing in (a, b)):
        return any(isinstance(thing, Monster | Chest | Stairs | Entrance) for thing in (a, b))
    return {type(a), type(b)} in ({Chest, Stairs}, {Monster, Entrance})
