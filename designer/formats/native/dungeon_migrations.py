"""Bringing an older `.dungeon` file up to date."""

from collections.abc import Iterator
from functools import reduce

from pydantic import TypeAdapter

from designer.content.library import built_in
from designer.formats.native.cut_list import cut_list
from designer.formats.native.terrain_rows import terrain_chunks
from designer.formats.reading import Json
from designer.model.chunk import Chunk
from designer.model.dungeon import Dungeon
from designer.model.level import Level
from designer.model.markup import literal
from designer.model.terrain import Circle
from designer.rulesets import GAMES

_MOST_CURVE = 100_000
"""The widths of a level's round rooms together, which no level that was drawn comes near."""


def to_format_2(dungeon: Json) -> Json:
    _keep_as_typed(dungeon)
    for level in _objects(dungeon.get("levels")):
        _circles_to_cuts(level)
        for thing in _objects(level.get("things")):
            _keep_as_typed(thing)
            if thing.get("type") == "trigger":
                _trigger_to_event(thing)
    _keep_portcullis_stats(dungeon)
    if "goal" in dungeon:
        dungeon["goals"] = [dungeon.pop("goal")]
    return dungeon


def _objects(items: object) -> Iterator[Json]:
    """Anything else is passed over, for the checks that come later to name."""
    return (item for item in (items if isinstance(items, list) else ()) if isinstance(item, dict))


def _keep_as_typed(holder: Json) -> None:
    """Format 1 has no marks, so whatever looks like one is text."""
    for name in ("introduction", "read_aloud", "notes", "success_text", "failure_text"):
        if isinstance(text := holder.get(name), str):
            holder[name] = literal(text)


def _circles_to_cuts(level: Json) -> None:
    if circles := TypeAdapter(list[Circle]).validate_python(level.pop("circles", [])):
        if sum(circle.across for circle in circles) > _MOST_CURVE:
            raise ValueError("too many round rooms")
        from designer.geometry.cuts import with_curve  # Shapely is slow to load.

        terrain = terrain_chunks(level.get("origin", (0, 0)), level.get("terrain", []))
        floor = Level(id=1, chunks={key: Chunk(squares) for key, squares in terrain.items()})
        level["cuts"] = cut_list(reduce(with_curve, circles, floor))


def _trigger_to_event(thing: Json) -> None:
    thing["type"] = "event"
    if TypeAdapter(bool).validate_python(thing.pop("checked", True)):
        thing["check"] = "roll"
    for outcome in ("success", "failure"):
        if (effect := thing.pop(outcome, "nothing")) != "nothing":
            thing[outcome] = [{"do": effect}]


def _keep_portcullis_stats(dungeon: Json) -> None:
    """In format 1, a portcullis of no named kind is its game's most ordinary door."""
    rules = dungeon.get("rules", Dungeon.model_fields["rules"].default)
    things = (t for level in _objects(dungeon.get("levels")) for t in _objects(level.get("things")))
    for door in (thing for thing in things if thing.get("style") == "portcullis"):
        profiles = door.setdefault("profiles", {})
        for game in GAMES:
            if game == rules or "door" in profiles.get(game, ()):
                profile = profiles.setdefault(game, {}).setdefault("door", {})
                profile["entry"] = profile.get("entry") or built_in(game).of("door")[0].id
