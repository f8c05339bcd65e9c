"""The saved parties: a file each, in the user's folder."""

import os
import re
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from designer.content.folders import user_folder
from designer.content.locking import saving_lock
from designer.content.saving import ChangedOnDisk, Stamp, stamp_of, with_retries
from designer.formats.native.party_file import SUFFIX, read_party, save_party
from designer.formats.native.recovery import keep_replaced
from designer.model.errors import BadFile
from designer.model.limits import MAX_NAME
from designer.model.party import Party


class Parties(QObject):
    """A party is known by its game and its name, in any letter case.

    The folder is looked at afresh each time, since another window may have changed it.
    """

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.folder = user_folder() / "parties"
        self.bin = self.folder / "deleted"
        self.troubles: list[str] = []
        """Why each unreadable file is so. Such a file is never written over."""
        self._known: dict[Path, tuple[Stamp, Party]] = {}
        self._waited: dict[Path, Stamp] = {}

    def of(self, rules_id: str) -> list[Party]:
        held = (party for party in self._read().values() if party.rules == rules_id)
        return sorted(held, key=lambda party: party.name.casefold())

    def named(self, rules_id: str, name: str) -> Party | None:
        return next((p for p in self.of(rules_id) if _key(p.name) == _key(name)), None)

    def unused_name(self, rules_id: str, wanted: str) -> str:
        taken = {_key(party.name) for party in self.of(rules_id)}
        return _unused(wanted, taken)

    def keep(self, party: Party, instead_of: Party | None = None, *, copy: bool = False) -> None:
        """In place of its namesake, or of a saved party that must still be as it was last read.

        With `copy`, what it replaces is kept as a recovery copy. May raise `BadFile`.
        """
        path = self._path(party.rules, (instead_of or party).name)
        stamp = self._known[path][0] if path else ()
        if path and instead_of and self.named(party.rules, instead_of.name) != instead_of:
            raise ChangedOnDisk(path)
        with suppress(OSError):  # Saving will say what is wrong with the folder.
            self.folder.mkdir(parents=True, exist_ok=True)
        path = path or _unused_file(self.folder, party.name)
        if copy:
            keep_replaced(path)
        with saving_lock():
            save_party(party, path, stamp)
        self._known.pop(path, None)
        self.changed.emit()

    def discard(self, party: Party) -> None:
        """Its file goes to the `bin`, from which it can be imported again."""
        if path := self._path(party.rules, party.name):
            try:
                self.bin.mkdir(exist_ok=True)
                with_retries(lambda: path.rename(_unused_file(self.bin, party.name)))
            except OSError as error:
                raise BadFile(path, f"cannot be moved: {error.strerror}") from None
            self.changed.emit()

    def _path(self, rules_id: str, name: str) -> Path | None:
        files = self._read().items()
        return next(
            (f for f, p in files if (p.rules, _key(p.name)) == (rules_id, _key(name))), None
        )

    def _read(self) -> dict[Path, Party]:
        """Files copied in by hand may share a name, and the later ones are shown numbered."""
        found: dict[Path, Party] = {}
        self.troubles = []
        for path in sorted(self.folder.glob(f"*{SUFFIX}"), key=lambda p: (len(p.name), p.name)):
            try:
                party = self._party_in(path)
            except BadFile as fault:
                self.troubles.append(str(fault))
                continue
            taken = {_key(other.name) for other in found.values() if other.rules == party.rules}
            clash = _key(party.name) in taken
            found[path] = party.but(name=_unused(party.name, taken)) if clash else party
        return found

    def _party_in(self, path: Path) -> Party:
        stamp = stamp_of(path)
        if path not in self._known or self._known[path][0] != stamp:
            # A file that is never readable must not hold up every look at the folder.
            read = partial(read_party, path)
            waited, self._waited[path] = self._waited.get(path) == stamp, stamp
            self._known[path] = stamp, read() if waited else with_retries(read)
        return self._known[path][1]


def file_name(name: str, number: int = 1) -> str:
    """One that every disk allows. Windows keeps words such as CON for itself, hence the suffix."""
    stem = "-".join(re.findall(r"\w+", name.casefold()))[:40] or "my"
    return f"{stem}-party{f'-{number}' if number > 1 else ''}{SUFFIX}"


def _unused_file(folder: Path, name: str) -> Path:
    paths = (folder / file_name(name.encode("ascii", "ignore").decode(), n) for n in count(1))
    return next(path for path in paths if not os.path.lexists(path))


def _unused(wanted: str, taken: set[str]) -> str:
    numbered = (f"{wanted[: MAX_NAME - 8]} {n}" if n > 1 else wanted for n in count(1))
    return next(name for name in numbered if _key(name) not in taken)


def _key(name: str) -> str:
    return name.strip().casefold()
