"""Keeping the links of events and of pieces of map sound as things are moved and copied.

A link to a deleted thing keeps its id, which no new thing is given. So it shows as missing, and is
whole again if the thing was only cut, and is pasted back.
"""

from collections.abc import Callable
from typing import TypeVar

from designer.model.chunk import Chunk
from designer.model.dungeon import Dungeon
from designer.model.events import Event, Part, Result
from designer.model.grid import Box
from designer.model.handouts import Handout
from designer.model.limits import MAX_FOOTPRINT, MAX_PIECE_SIDE
from designer.model.placed import Place

NewEnd = Callable[[Place], Place | None]
_Area = TypeVar("_Area", Result, Handout)


def has_places(event: Event) -> bool:
    return any(result.place for result in (*event.success, *event.failure))


def redirected(dungeon: Dungeon, event: Event, new_end: NewEnd) -> Event:
    """With its places where their squares have gone. `dungeon` is as it is after the change."""

    def follow(part: Part) -> Part:
        return (
            _followed(dungeon, part, new_end, MAX_FOOTPRINT) if isinstance(part, Result) else part
        )

    return event.with_parts(follow) if has_places(event) else event


def _followed(dungeon: Dungeon, result: _Area, new_end: NewEnd, longest: int) -> _Area:
    """An area that is torn in two goes with the larger part."""
    place, box = result.place, result.box
    if not (place and box):
        return result
    ends = {square: new_end(place.but(at=square)) for square in box.squares()}
    moved = [end for square, end in ends.items() if end and end != place.but(at=square)]
    stayed = [end for square, end in ends.items() if end == place.but(at=square)]
    if len(stayed) == len(ends):
        return result
    stayed = [end for end in stayed if _is_floor(dungeon, end)]
    if isinstance(result, Handout) and len(stayed) > len(moved):
        return result
    mirrored = moved and all(end.level == place.level for end in moved) and _fills(moved + stayed)
    kept = moved + stayed if mirrored else max(stayed, moved, key=len)
    if not kept:
        return result.but(place=None)
    box = Box.around(end.at for end in kept)
    size = min(box.width, longest), min(box.height, longest)
    return result.but(place=kept[0].but(at=box[:2]), size=size)


def _fills(places: list[Place]) -> bool:
    """Whether they make a whole box, as when a turn or a flip leaves some where they were."""
    box = Box.around(place.at for place in places)
    return box.width * box.height == len(set(places)) == len(places)


def _is_floor(dungeon: Dungeon, place: Place) -> bool:
    return dungeon.has_level(place.level) and dungeon.level(place.level).is_floor(place.at)


def redirect_events(dungeon: Dungeon, new_end: NewEnd) -> Dungeon:
    """Change the places of events and pieces of map, whose squares have moved or gone."""
    for level in dungeon.levels:
        events = (event for chunk in level.chunks.values() for event in chunk.derived(_placing))
        pairs = [(event, redirected(dungeon, event, new_end)) for event in events]
        dungeon = dungeon.with_level(level.changed(put=[new for old, new in pairs if new != old]))
    pieces = [_followed(dungeon, each, new_end, MAX_PIECE_SIDE) for each in dungeon.handouts]
    pieces = [each.but(cross=new_end(each.cross)) if each.cross else each for each in pieces]
    return dungeon.but(handouts=pieces) if tuple(pieces) != dungeon.handouts else dungeon


def _placing(chunk: Chunk) -> list[Event]:
    return [t for t in chunk.things.values() if isinstance(t, Event) and has_places(t)]
