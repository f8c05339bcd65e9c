"""Bringing an older `.dungeon` file up to date."""

from designer.formats.reading import Json


def to_format_2(dungeon: Json) -> Json:
    return dungeon
