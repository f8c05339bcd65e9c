"""A game's kinds of hero, monster, trap, door, lock and item."""

import difflib
import tomllib
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import get_args

from designer.content.folders import data_folder
from designer.model.entries import Entry, Role

ROLES: tuple[Role, ...] = get_args(Role)


class Library:
    """Entries in order. A later one takes the place of an earlier one with its role and id."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self._entries: dict[Role, dict[str, Entry]] = {role: {} for role in ROLES}
        for entry in entries:
            self._entries[entry.role][entry.id] = entry

    def __iter__(self) -> Iterator[Entry]:
        return (entry for role in ROLES for entry in self.of(role))

    def of(self, role: Role) -> list[Entry]:
        return list(self._entries[role].values())

    def get(self, role: Role, entry_id: str) -> Entry | None:
        """An empty id means the most ordinary kind, which is the first."""
        entries = self._entries[role]
        return entries.get(entry_id) if entry_id else next(iter(entries.values()), None)

    def named(self, role: Role, name: str) -> Entry | None:
        """By a name or id as somebody typed it."""
        wanted = " ".join(name.split()).casefold()
        return next((e for e in self.of(role) if wanted in (e.name.casefold(), e.id)), None)

    def unknown(self, role: Role, name: str) -> str:
        """What to tell somebody who typed a name that is not here."""
        names = {entry.name.casefold(): entry.name for entry in self.of(role)}
        close = difflib.get_close_matches(name.strip().casefold(), names, n=1)
        advice = f"Choose from {', '.join(names.values())}."
        if close:
            advice = f"Did you mean {names[close[0]]}?"
        return f"there is no {role} called “{name.strip()}”. {advice}"


@cache
def built_in(rules: str, folder: Path | None = None) -> Library:
    """The entries in `libraries/<rules>/`. Each TOML file holds lists of them, under their role."""
    entries = []
    for file in sorted((folder or data_folder("libraries") / rules).glob("*.toml")):
        data = tomllib.loads(file.read_text(encoding="utf-8"))
        entries += [Entry(rules=rules, role=r, **raw) for r in ROLES for raw in data.get(r, ())]
    return Library(entries)


@cache
def built_in_tables(rules: str, folder: Path | None = None) -> dict[str, object]:
    """A game's costs, tables and difficulties, from `tables.toml` in its library."""
    file = (folder or data_folder("libraries") / rules) / "tables.toml"
    data = tomllib.loads(file.read_text(encoding="utf-8")) if file.is_file() else {}
    return dict(data.get("tables", {}))
