"""Taking turns with the user's other windows and commands."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress

from designer.content.folders import user_folder

_LONGEST_WAIT = 10


@contextmanager
def saving_lock() -> Iterator[None]:
    """Goes round reading a file of the user's folder and writing it back. It does not nest.

    SQLite is the standard library's one file lock that works on every system and ends with its
    process. If the lock cannot be had, saving goes ahead with only its check for a changed file.
    """
    with ExitStack() as stack:
        with suppress(sqlite3.Error):
            lock = sqlite3.connect(user_folder() / "saving.lock", timeout=_LONGEST_WAIT)
            stack.enter_context(closing(lock)).execute("BEGIN EXCLUSIVE")
        yield
