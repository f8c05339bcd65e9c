"""The monsters, traps and items that the user has made, kept between dungeons."""

import os
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from designer.content.folders import user_folder
from designer.formats.library_file import Shelf, read_library, save_library
from designer.model.entries import Entry
from designer.model.errors import BadFile

SUFFIX = ".library"


class OwnLibrary:
    def __init__(self) -> None:
        self._file = user_folder() / f"mine{SUFFIX}"
        self.trouble = ""
        """Why the file could not be read, if it could not."""
        self.set_aside = ""
        """What became of a file that could not be read, if the last change had to move it."""
        self._shelf = self._read()

    @property
    def entries(self) -> tuple[Entry, ...]:
        return self._shelf.entries

    @property
    def pictures(self) -> Mapping[str, bytes]:
        return self._shelf.pictures

    def keep(self, entries: Iterable[Entry], pictures: Mapping[str, bytes]) -> None:
        """Add entries, or replace those with their ids. Raises `BadFile` if it cannot."""
        held = self._read()
        merged = {(e.rules, e.role, e.id): e for e in (*held.entries, *entries)}
        self._write(shelf_of(merged.values(), {**held.pictures, **pictures}))

    def restocked(self, entries: Iterable[Entry]) -> list[Entry]:
        """A table's entries. Those read before keep the looks that the user has given them."""
        held = {(e.rules, e.role, e.id): e for e in self.entries}
        return [
            old.but(name=e.name, stats=e.stats, about=e.about or old.about)
            if (old := held.get((e.rules, e.role, e.id)))
            else e
            for e in entries
        ]

    def forget(self, entry: Entry) -> None:
        held = self._read()
        others = (
            e
            for e in held.entries
            if (e.rules, e.role, e.id) != (entry.rules, entry.role, entry.id)
        )
        self._write(shelf_of(others, held.pictures))

    def _read(self) -> Shelf:
        """Afresh before each change, since another window may have made one."""
        try:
            self.trouble = ""
            there = os.path.exists(self._file)  # noqa: PTH110 (it never raises)
            return read_library(self._file) if there else Shelf()
        except BadFile as fault:
            self.trouble = str(fault)
            return Shelf()

    def _write(self, shelf: Shelf) -> None:
        with suppress(OSError):  # Saving will say what is wrong with the folder.
            self._file.parent.mkdir(parents=True, exist_ok=True)
        self.set_aside = self._set_aside() if self.trouble else ""
        save_library(shelf, self._file)
        self._shelf, self.trouble = shelf, ""

    def _set_aside(self) -> str:
        """A file that cannot be read may still be mended, or be from a newer version."""
        aside: Path = self._file.with_stem(time.strftime("unreadable-%Y-%m-%d-%H%M%S"))
        try:
            self._file.rename(aside)
        except OSError:
            raise BadFile(self._file, "it can be neither read nor moved aside") from None
        return (
            f"Your library could not be read, so a new one was started. {self.trouble}\n"
            f"The old file is kept as {aside}"
        )


def shelf_of(entries: Iterable[Entry], pictures: Mapping[str, bytes]) -> Shelf:
    """With only the pictures that the entries show."""
    entries = tuple(entries)
    shown = {e.picture: pictures[e.picture] for e in entries if e.picture in pictures}
    return Shelf(entries=entries, pictures=shown)
