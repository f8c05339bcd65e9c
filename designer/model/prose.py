"""Finding and rewriting all the prose in a document, whichever fields hold it."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import TypeVar, get_args

from designer.model.base import Frozen
from designer.model.dungeon import Dungeon
from designer.model.entries import Entry
from designer.model.level import Level
from designer.model.limits import MAX_PROSE

M = TypeVar("M", bound=Frozen)


def prose_in(model: Frozen) -> Iterator[str]:
    """Of a dungeon, that which is not in its levels."""
    own, nested = _fields(type(model))
    yield from filter(None, (getattr(model, name) for name in own))
    for value in (getattr(model, name) for name in nested):
        for part in value if isinstance(value, tuple) else [value]:
            if isinstance(part, Frozen):
                yield from prose_in(part)


def rewritten(model: M, change: Callable[[str], str]) -> M:
    """With each of `prose_in` changed. It is the same object if none is any different."""

    def within(value: object) -> object:
        if isinstance(value, tuple):
            return tuple(map(within, value))
        return rewritten(value, change) if isinstance(value, Frozen) else value

    own, nested = _fields(type(model))
    now = {name: change(text) for name in own if (text := getattr(model, name))}
    changes = now | {name: within(getattr(model, name)) for name in nested}
    changes = {name: value for name, value in changes.items() if value != getattr(model, name)}
    return model.but(**changes) if changes else model


def all_rewritten(dungeon: Dungeon, change: Callable[[str], str]) -> Dungeon:
    """As `rewritten`, with the things on its levels."""
    for level in dungeon.levels:
        put = [new for old in level.things() if (new := rewritten(old, change)) is not old]
        dungeon = dungeon.with_level(level.changed(put=put))
    return rewritten(dungeon, change)


@cache
def _fields(model: type[Frozen]) -> tuple[list[str], list[str]]:
    """Those that are prose, and those that have prose inside them.

    A library entry is shared between dungeons, and what it says of itself is plain text.
    """
    own, nested = [], []
    for name, field in () if model in (Entry, Level) else model.model_fields.items():
        if any(getattr(rule, "max_length", 0) == MAX_PROSE for rule in field.metadata):
            own.append(name)
        elif _has_prose(field.annotation):
            nested.append(name)
    return own, nested


def _has_prose(kind: object) -> bool:
    if isinstance(kind, type) and issubclass(kind, Frozen):
        return any(_fields(kind))
    return any(map(_has_prose, get_args(kind)))
