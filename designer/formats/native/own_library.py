"""The monsters, traps and items that the user has made, kept between dungeons."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from designer.content.folders import user_folder
from designer.content.locking import saving_lock
from designer.content.saving import ChangedOnDisk, Stamp, stamp_of, with_retries
from designer.editing.entries import key_of, version_in
from designer.editing.merging import entry_differences, merged_entry
from designer.formats.native.library_file import Shelf, read_library, save_library
from designer.formats.native.recovery import keep_replaced
from designer.model.entries import Entry
from designer.model.errors import BadFile

SUFFIX = ".library"
_ATTEMPTS = 5


class Clash(ChangedOnDisk):
    """A field that the user is changing has been changed elsewhere, since they last saw it."""


class OwnLibrary:
    """Each change is made to the file as it is now, since another window may have written it.

    A change that cannot be saved raises `BadFile`.
    """

    def __init__(self) -> None:
        self.file = user_folder() / f"mine{SUFFIX}"
        self.set_aside = ""
        """What the last change had to move or write over, and where that is kept."""
        self._fault: BadFile | None = None
        self._stamp: Stamp = ()
        self._shelf = Shelf()
        self.refresh()

    @property
    def entries(self) -> tuple[Entry, ...]:
        return self._shelf.entries

    @property
    def pictures(self) -> Mapping[str, bytes]:
        return self._shelf.pictures

    @property
    def problem(self) -> str:
        """Why the file could not be read, if it could not."""
        return str(self._fault or "")

    def refresh(self) -> None:
        """Read the file if it has changed. If it cannot be read, what was last read stays."""
        stamp = stamp_of(self.file)
        if stamp == self._stamp and not self._fault:
            return
        self._stamp, self._fault = stamp, None
        try:
            self._shelf = with_retries(lambda: read_library(self.file)) if stamp else Shelf()
        except BadFile as fault:
            self._fault = fault

    def keep(self, entries: Iterable[Entry], pictures: Mapping[str, bytes]) -> None:
        """Add entries, or replace those with their ids, which are kept in a recovery copy."""
        fresh = {key_of(entry): entry for entry in entries}

        def edit() -> Iterable[Entry]:
            if any(entry_differences(e, fresh.get(key_of(e), e)) for e in self.entries):
                self._keep_copy()
            return ({key_of(entry): entry for entry in self.entries} | fresh).values()

        self._update(edit, pictures)

    def change(
        self, before: Entry, after: Entry, pictures: Mapping[str, bytes], *, overwrite: bool = False
    ) -> None:
        """Write only the fields that differ. Raises `Clash`, unless told to `overwrite`."""

        def edit() -> Iterable[Entry]:
            current = version_in(self.entries, before) or before
            theirs = entry_differences(before, current) & entry_differences(after, current)
            if theirs & entry_differences(before, after):
                if not overwrite:
                    raise Clash(self.file)
                self._keep_copy()
            merged = merged_entry(before, after, current)
            return {key_of(entry): entry for entry in (*self.entries, merged)}.values()

        self._update(edit, pictures)

    def restocked(self, entries: Iterable[Entry]) -> list[Entry]:
        """A table's entries. Those read before keep the looks that the user has given them."""
        self.refresh()
        held = {key_of(entry): entry for entry in self.entries}
        return [
            old.but(name=e.name, stats=e.stats, about=e.about or old.about)
            if (old := held.get(key_of(e)))
            else e
            for e in entries
        ]

    def forget(self, entry: Entry) -> None:
        seen = version_in(self.entries, entry)

        def edit() -> Iterable[Entry]:
            if version_in(self.entries, entry) not in (seen, None):
                self._keep_copy()
            return (each for each in self.entries if key_of(each) != key_of(entry))

        self._update(edit, {})

    def _update(self, edit: Callable[[], Iterable[Entry]], pictures: Mapping[str, bytes]) -> None:
        """Starts again if a program that takes no lock, such as OneDrive, writes meanwhile."""
        self.set_aside = ""
        with suppress(OSError):  # Saving will say what is wrong with the folder.
            self.file.parent.mkdir(parents=True, exist_ok=True)
        with saving_lock():
            for _ in range(_ATTEMPTS):
                self.refresh()
                shelf = shelf_of(edit(), {**self.pictures, **pictures})
                if self._fault:
                    self._move_aside(self._fault)
                with suppress(ChangedOnDisk):
                    save_library(shelf, self.file, self._stamp)
                    self._shelf, self._stamp, self._fault = shelf, (), None
                    return
        raise ChangedOnDisk(self.file)

    def _keep_copy(self) -> None:
        if copy := keep_replaced(self.file):
            self.set_aside = f"Your library as it was before is kept as a recovery copy: {copy}"

    def _move_aside(self, fault: BadFile) -> None:
        """A damaged file may still be mended, or be from a newer version."""
        if isinstance(fault.__cause__, OSError):  # It is out of reach, and may be quite sound.
            raise fault
        aside: Path = self.file.with_stem(f"unreadable-{datetime.now():%Y-%m-%d-%H%M%S-%f}")
        try:
            with_retries(lambda: self.file.rename(aside))
        except OSError:
            raise BadFile(self.file, "it can be neither read nor moved aside") from None
        self.set_aside = (
            f"Your library could not be read, so a new one was started. {fault}\n"
            f"The old file is kept as {aside}"
        )


def shelf_of(entries: Iterable[Entry], pictures: Mapping[str, bytes]) -> Shelf:
    """With only the pictures that the entries show."""
    entries = tuple(entries)
    shown = {e.picture: pictures[e.picture] for e in entries if e.picture in pictures}
    return Shelf(entries=entries, pictures=shown)
