"""What pasted events are linked to."""

from collections.abc import Mapping, Sequence
from functools import partial

from designer.editing.clip import Clip
from designer.editing.events.links import has_places, redirected
from designer.editing.numbers import take_ids
from designer.model.dungeon import Dungeon
from designer.model.events import Event, Part, Result
from designer.model.placed import Place


def with_links_pasted(
    dungeon: Dungeon, level_id: int, clip: Clip, copies: Mapping[int, int]
) -> Dungeon:
    """Once a clip has been put down. `copies` gives the id that each of its things now has.

    Copies link to copies. A link that leaves the clip holds only in the dungeon that it came from,
    and elsewhere is to a thing that is missing.
    """
    level = dungeon.level(level_id)
    events = [e for e in map(level.thing, copies.values()) if isinstance(e, Event)]
    strangers = sorted({i for i in _named(events) if i >= clip.shared_ids} - copies.keys())
    dungeon, unused = take_ids(dungeon, len(strangers))
    ids = {**dict(zip(strangers, unused, strict=True)), **copies}

    def new_end(place: Place) -> Place | None:
        return _carried(clip, level_id, place) or (place if place.level < clip.shared_ids else None)

    def own(part: Part) -> Part:
        """Handouts and goals belong to their dungeon."""
        lists = ("handout", "goal") if isinstance(part, Result) else ("handout",)
        return part.but(**{n: None for n in lists if (getattr(part, n) or 0) >= clip.shared_ids})

    linked = [redirected(dungeon, e.relinked(ids).with_parts(own), new_end) for e in events]
    dungeon = dungeon.with_level(level.changed(put=linked))
    return _restored(dungeon, level_id, clip) if clip.terrain and clip.shared_ids else dungeon


def _named(events: Sequence[Event]) -> set[int]:
    """With those that are idle just now."""
    ids = set[int | None]()
    for event in events:
        ids.update((event.subject, event.partner), (part.target for part in event.parts))
    return set(filter(None, ids))


def _carried(clip: Clip, level_id: int, place: Place) -> Place | None:
    """Where it has been put down, if it is on the clip's floor."""
    square = clip.motion.square(place.at)
    on_it = place.level == clip.origin and square in clip.terrain
    return Place(level=level_id, at=square) if on_it else None


def _restored(dungeon: Dungeon, level_id: int, clip: Clip) -> Dungeon:
    """Events that lost their places when this floor was cut have them again."""
    carried = partial(_carried, clip, level_id)
    for _, old in clip.source.all(Event):
        level, now = (has_places(old) and dungeon.find(old.id)) or (None, None)
        if not level or not isinstance(now, Event) or now.parts == old.parts:
            continue
        if now.parts == redirected(clip.source, old, lambda p: None if carried(p) else p).parts:
            whole = redirected(dungeon, old, lambda place: carried(place) or place)
            again = now.but(success=whole.success, failure=whole.failure)
            dungeon = dungeon.with_level(level.changed(put=[again]))
    return dungeon
