"""Recognising our own export of the Overfiend's map, so that it keeps its secrets when opened."""

import base64
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from designer.formats.importers.common import MANY, Part
from designer.formats.reading import Json, Opened
from designer.geometry.regions import room_at
from designer.model.backdrop import OVERFIEND_ONLY
from designer.model.dungeon import Dungeon
from designer.model.grid import Edge
from designer.model.level import Level
from designer.model.things import Door

SECRETS = "overfiend_secrets"
"""Our own key in a Universal VTT file, which tabletops pass over."""

_Square = tuple[int, int]


class SecretDoor(Part):
    at: _Square
    side: Literal["north", "west"]
    recess: _Square | None = None


class Secrets(Part):
    doors: Annotated[list[SecretDoor], MANY] = Field(default=[])
    rooms: Annotated[list[_Square], MANY] = Field(default=[])
    """A square of each hidden one."""


class _Tabletop(Part):
    image: str = Field(default="", repr=False)
    secrets: Secrets = Field(default=Secrets(), alias=SECRETS)


def is_marked(picture: bytes) -> bool:
    """In a picture of any kind, since some programs keep its comment when they convert it."""
    return OVERFIEND_ONLY.encode() in picture


def guard_pictures(dungeon: Dungeon, original: bytes = b"") -> Dungeon:
    """With each marked backdrop kept from the players.

    `original` is the picture as it was imported, since reducing it drops the mark.
    """
    for level in dungeon.levels:
        backdrop = level.backdrop
        if backdrop and (is_marked(original) or is_marked(dungeon.pictures[backdrop.picture])):
            dungeon = dungeon.with_level(level.but(backdrop=backdrop.but(overfiend_only=True)))
    return dungeon


def guard_picture(opened: Opened, original: bytes) -> Opened:
    return replace(opened, dungeon=guard_pictures(opened.dungeon, original))


def guard_tabletop(opened: Opened, data: Json) -> Opened:
    """With the secrets of a Universal VTT file secret again, and its picture guarded."""
    file, (level,) = _Tabletop.model_validate(data), opened.dungeon.levels
    opened = replace(opened, dungeon=opened.dungeon.with_level(_restored(level, file.secrets)))
    if level.backdrop is None:
        return opened
    return guard_picture(opened, base64.b64decode(file.image.rpartition(",")[2] + "=="))


def _restored(level: Level, secrets: Secrets) -> Level:
    for secret in secrets.doors:
        if isinstance(door := level.barrier(Edge(*secret.at, secret.side)), Door):
            level = level.changed(put=[door.but(secret=True, recess=secret.recess)])
    rooms = filter(None, (room_at(level, square) for square in secrets.rooms))
    return level.changed(put=[room.but(hidden=True) for room in rooms])
