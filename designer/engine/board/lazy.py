"""A cache that is read as a dict."""

from collections.abc import Callable
from typing import TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")


class Lazy(dict[Key, Value]):
    """A table that fills itself as it is read, and starts afresh when it has grown too big."""

    def __init__(self, work_out: Callable[[Key], Value], limit: int = 1_000_000) -> None:
        self._work_out, self._limit = work_out, limit

    def __missing__(self, key: Key) -> Value:
        if len(self) >= self._limit:
            self.clear()
        value = self[key] = self._work_out(key)
        return value
