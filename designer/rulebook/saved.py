"""Fields of a game in play that are written to a saved game."""

from dataclasses import MISSING, field
from typing import Any


def saved(key: str, default: object = MISSING) -> Any:
    """A dataclass field that files hold under `key`, so that the field can be renamed freely.

    A callable default, such as `list`, is a factory. A field that is new needs a default, for
    older files lack it. Changing a key takes a migration.
    """
    if callable(default):
        return field(default_factory=default, metadata={"alias": key})
    return field(default=default, metadata={"alias": key})
