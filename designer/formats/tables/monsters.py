"""The rows of a table as library entries, with an account of all that did not come in."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from hashlib import sha256
from typing import NamedTuple

from pydantic import JsonValue, ValidationError

from designer.content.library import built_in
from designer.formats.tables.cells import Row
from designer.formats.tables.matching import Matches, check_matches
from designer.formats.tables.remarks import Reading, remarks
from designer.formats.tables.stat_columns import (
    ABOUT,
    NAME,
    average,
    columns_of,
    folded,
    readers_of,
    sorted_out,
)
from designer.formats.tables.table import Table, is_blank, is_total
from designer.model.entries import ANY_MONSTER_ICON, Entry
from designer.model.errors import Refusal, first_fault
from designer.rulebook.rulebook import Rulebook
from designer.rulesets import GAMES

_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_DATE = re.compile(
    r"\d{4}-\d\d-\d\d|\d\d?[-/.]\d\d?[-/.]\d{4}|\d\d?([/.])\d\d?\1\d\d"
    rf"|\d\d?\.?[- ]{_MONTH}|{_MONTH}[- ]\d\d?",
    re.IGNORECASE,
)
_WORD = re.compile(r"[^\W\d]{3}")


class Skipped(NamedTuple):
    row: int
    reason: str


@dataclass
class Imported:
    entries: dict[int, Entry] = field(default_factory=dict)
    """By row."""
    skipped: list[Skipped] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    unit: str = "row"
    """What the numbers of the rows count."""


def monsters_from(table: Table, rules: Rulebook, matches: Matches) -> Imported:
    check_matches(table, rules, matches)
    result, first_rows, readings = Imported(unit=table.unit), dict[str, int](), list[Reading]()
    for row in table.rows:
        try:
            entry, reading = _entry(_cells(table, row, rules, matches), rules)
            if (first := first_rows.setdefault(entry.id, row.number)) != row.number:
                raise Refusal(f"{entry.name}: {table.unit} {first} has that name already")
        except Refusal as refusal:
            result.skipped.append(Skipped(row.number, str(refusal)))
        else:
            result.entries[row.number] = entry
            readings.append(reading)
    result.remarks += remarks(table, rules, matches, readings)
    return result


def _cells(table: Table, row: Row, rules: Rulebook, matches: Matches) -> dict[str, str]:
    """Those that are not blank, by key."""
    header = table.header.cells
    if any(row.cells[len(header) :]):
        raise Refusal("it has more cells than the header, so its stats may be out of place")
    if [c.casefold() for c in row.cells if c] == [c.casefold() for c in header if c]:
        raise Refusal("it repeats the header")
    cells: dict[str, str] = {}
    reads_none = [column.key for column in rules.table_columns if column.reads_none]
    # A dash gives way to a value in another column of the same kind.
    for index, cell in sorted(enumerate(row.cells), key=lambda each: is_blank(each[1])):
        if index not in matches or not cell:
            continue
        if not is_blank(cell) or (matches[index] in reads_none and matches[index] not in cells):
            # The apostrophe with which a spreadsheet, or our roster, marks text as no formula.
            key, text = matches[index], re.sub(r"^'(?=[=+\-@])", "", cell)
            cells[key] = f"{cells[key]}\n{text}" if key in cells else text
    return cells


def _entry(cells: Mapping[str, str], rules: Rulebook) -> tuple[Entry, Reading]:
    name = " ".join(cells.get(NAME.key, "").split())
    if not name:
        raise Refusal("it has no name")
    if is_total(name):
        raise Refusal(f"{name}: it sums up the table, and is no monster")
    reading = Reading(name)
    try:
        stats = _stats(cells, rules, reading)
        worded = (c for c in rules.table_columns if c.noted and _WORD.search(cells.get(c.key, "")))
        notes = [f"{column.title}: {cells[column.key]}" for column in worded]
        notes += [f"Also: {', '.join(reading.unknown)}"] * bool(reading.unknown)
        like = _likeness(name, rules)
        entry = Entry(
            rules=rules.id,
            role="monster",
            # By name, so that reading a mended table again changes its monsters and adds none.
            id=f"own-{sha256(name.casefold().encode(errors='replace')).hexdigest()[:12]}",
            name=name,
            icon=like.icon if like else ANY_MONSTER_ICON,
            like=like.like if like else (),
            about="\n".join(filter(None, (cells.get(ABOUT.key), *notes))),
            stats=stats,
        )
    except ValidationError as error:
        place, cause = first_fault(error)
        titles = {column.key: column.title for column in columns_of(rules)}
        raise Refusal(f"{name[:60]}: {titles.get(place, place)} {cause}") from None
    except Refusal as refusal:
        raise Refusal(f"{name[:60]}: {str(refusal)[:200]}") from None
    return entry, reading


def _stats(cells: Mapping[str, str], rules: Rulebook, reading: Reading) -> dict[str, JsonValue]:
    given: dict[str, JsonValue] = {}
    readers = readers_of(rules)
    columns = [column for column in columns_of(rules) if column not in (NAME, ABOUT)]
    vital = [column for column in columns if column.vital]
    if not any(column.key in cells for column in vital):
        raise Refusal(f"it has no {' or '.join(column.title for column in vital)}")
    for column in (column for column in columns if column.key in cells):
        cell = cells[column.key]
        try:
            if _DATE.fullmatch(cell):
                raise Refusal("is a date. A spreadsheet does that to 1/2, unless the cell is Text")
            if column.title == rules.harm_name and (points := average(cell)):
                given[column.key] = points
                reading.notes.append(f"{column.title} is the average of dice, a range or a list")
            elif column.key in readers:
                given[column.key] = readers[column.key](cell)
        except Refusal as refusal:
            raise Refusal(f"{column.title} “{cell[:40]}” {refusal}") from None
        if isinstance(words := given.get(column.key), list):
            given[column.key], others = sorted_out(rules, column.key, words)
            reading.unknown += others
        elif isinstance(words, dict):
            if not (known := _known_parts(rules).get(folded(cell))):
                reading.notes.append(
                    f"Only the name of the {column.title} was read. Check its kind"
                )
            given[column.key] = {**(known or {}), **words}
    stats = rules.row_stats(cells, given, reading.notes)
    reading.given.update(stats)
    return rules.stat_models["monster"].model_validate(stats).model_dump(mode="json")


@cache
def _known_parts(rules: Rulebook) -> dict[str, dict[str, JsonValue]]:
    """Stats with a name and parts of their own, such as the weapons of the game's monsters."""
    parts = (part for entry in rules.library.of("monster") for part in entry.stats.values())
    return {folded(str(p["name"])): p for p in parts if isinstance(p, dict) and "name" in p}


def _likeness(name: str, rules: Rulebook) -> Entry | None:
    """The known monster that lends it an icon: a Giant Rat is a rat before it is a giant."""
    known, words = _by_last_word(rules.id), re.findall(r"\w+", name.casefold())
    return next((known[word] for word in reversed(words) if word in known), None)


@cache
def _by_last_word(game: str) -> dict[str, Entry]:
    """Of every game's monsters, with this game's first."""
    monsters = [entry for each in (game, *GAMES) for entry in built_in(each).of("monster")]
    return {entry.name.casefold().split()[-1]: entry for entry in reversed(monsters)}
