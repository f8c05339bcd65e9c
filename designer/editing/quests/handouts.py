"""Making, changing and removing handouts."""

from designer.editing.numbers import take_ids
from designer.editing.writing.illustrating import with_picture
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal
from designer.model.events import Event
from designer.model.grid import Box
from designer.model.handouts import Handout, HandoutKind
from designer.model.level import Level
from designer.model.limits import MAX_PIECE_SIDE
from designer.model.placed import Place
from designer.model.things import Chest, Monster, Prop, Thing


def add_handout(dungeon: Dungeon, kind: HandoutKind) -> Dungeon:
    """A blank one, which comes last."""
    dungeon, (fresh,) = take_ids(dungeon, 1)
    return dungeon.but(handouts=(*dungeon.handouts, Handout(id=fresh, kind=kind)))


def revise_handout(dungeon: Dungeon, handout: Handout) -> Dungeon:
    handouts = [handout if old.id == handout.id else old for old in dungeon.handouts]
    return dungeon.but(handouts=handouts)


def picture_handout(dungeon: Dungeon, handout: Handout, name: str, png: bytes) -> Dungeon:
    """No name takes its picture away."""
    return with_picture(revise_handout(dungeon, handout.but(picture=name)), name, png)


def torn_from(handout: Handout, level_id: int, box: Box) -> Handout:
    """A piece of map that shows these squares."""
    if max(box.width, box.height) > MAX_PIECE_SIDE:
        raise Refusal(f"A piece of map is at most {MAX_PIECE_SIDE} squares each way.")
    return handout.but(place=Place(level=level_id, at=box[:2]), size=(box.width, box.height))


def remove_handout(dungeon: Dungeon, handout_id: int) -> Dungeon:
    """It leaves every treasure. An event that names it stays, for the checker to point out."""
    for level, thing in sources_of(dungeon, handout_id):
        if isinstance(thing, Monster | Chest | Prop):
            rest = [held for held in thing.treasure.handouts if held != handout_id]
            emptied = thing.but(treasure=thing.treasure.but(handouts=rest))
            dungeon = dungeon.with_level(dungeon.level(level.id).changed(put=[emptied]))
    return dungeon.but(handouts=[each for each in dungeon.handouts if each.id != handout_id])


def with_their_handouts(
    dungeon: Dungeon, things: list[Thing], source: Dungeon, shared_ids: int
) -> tuple[Dungeon, list[Thing]]:
    """For pasting. The handouts in treasure from another dungeon are copied from the `source`."""
    holders = [t for t in things if isinstance(t, Monster | Chest | Prop) and t.treasure.handouts]
    wanted = sorted({handout for holder in holders for handout in holder.treasure.handouts})
    ids = {old: old for old in wanted if old < shared_ids and dungeon.handout(old)}
    for old in filter(None, (source.handout(each) for each in wanted if each >= shared_ids)):
        dungeon, (ids[old.id],) = take_ids(dungeon, 1)
        copy = old.but(id=ids[old.id], place=None, secrets=(), cross=None)
        dungeon = dungeon.but(handouts=(*dungeon.handouts, copy))
        if png := source.pictures.get(old.picture):
            dungeon = with_picture(dungeon, old.picture, png)
    filled: dict[int, Thing] = {}
    for holder in holders:
        held = [ids[handout] for handout in holder.treasure.handouts if handout in ids]
        filled[holder.id] = holder.but(treasure=holder.treasure.but(handouts=held))
    return dungeon, [filled.get(thing.id, thing) for thing in things]


def sources_of(dungeon: Dungeon, handout_id: int) -> list[tuple[Level, Thing]]:
    """Whatever holds it, and the events that show it."""
    things = ((level, thing) for level in dungeon.levels for thing in level.things())
    return [(level, thing) for level, thing in things if handout_id in handouts_of(thing)]


def handouts_of(thing: Thing) -> tuple[int, ...]:
    if isinstance(thing, Event):
        return tuple(r.handout for r in thing.results if r.do == "handout" and r.handout)
    return thing.treasure.handouts if isinstance(thing, Monster | Chest | Prop) else ()
