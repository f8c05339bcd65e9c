"""Making the app and its `.dungeon` files known to one user's desktop."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from designer.model.errors import BadFile, Refusal

if sys.platform == "win32":
    from designer.desktop import windows as system
else:
    from designer.desktop import linux as system


def is_added() -> bool:
    return system.is_added()


def add() -> str:
    """Says what has changed. Adding again follows a copy that has moved."""
    with _explained():
        system.add(window_command())
    return system.ADDED


def remove() -> str:
    with _explained():
        system.remove()
    return "Overfiend is off this desktop. Your dungeons, library and settings are as they were."


def window_command() -> list[str]:
    """What opens this copy of the app with no terminal. A file's name may follow."""
    program, bundled = Path(sys.executable), hasattr(sys, "frozen")
    if sys.platform == "win32":
        program = program.with_name("overfiend-window.exe" if bundled else "pythonw.exe")
    return [str(program), *([] if bundled else ["-P", "-m", "designer"]), "open", "--dialogs"]


@contextmanager
def _explained() -> Iterator[None]:
    if sys.platform == "darwin":
        raise Refusal("On a Mac, drag Overfiend.app into Applications, or from there to the Bin.")
    try:
        yield
    except OSError as error:
        cause = f"cannot be changed: {error.strerror}"
        raise BadFile(error.filename or "the desktop's settings", cause) from error
