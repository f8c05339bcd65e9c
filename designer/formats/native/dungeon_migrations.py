"""Bringing an older `.dungeon` file up to date."""

from collections.abc import Iterator

from designer.content.library import built_in
from designer.formats.reading import Json
from designer.model.dungeon import Dungeon
from designer.rulesets import GAMES


def to_format_2(dungeon: Json) -> Json:
    _keep_portcullis_stats(dungeon)
    return dungeon


def _keep_portcullis_stats(dungeon: Json) -> None:
    """In format 1, a portcullis of no named kind is its game's most ordinary door."""
    rules = dungeon.get("rules", Dungeon.model_fields["rules"].default)
    for door in (thing for thing in _things(dungeon) if thing.get("style") == "portcullis"):
        profiles = door.setdefault("profiles", {})
        for game in GAMES:
            if game == rules or "door" in profiles.get(game, ()):
                profile = profiles.setdefault(game, {}).setdefault("door", {})
                profile["entry"] = profile.get("entry") or built_in(game).of("door")[0].id


def _things(dungeon: Json) -> Iterator[Json]:
    """Whatever is of the wrong shape is passed over, for the reader to refuse with its place."""
    levels = dungeon.get("levels")
    for level in levels if isinstance(levels, list) else ():
        things = level.get("things") if isinstance(level, dict) else None
        if isinstance(things, list):
            yield from (thing for thing in things if isinstance(thing, dict))
