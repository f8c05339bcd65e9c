"""The rows of a table as library entries, with an account of all that did not come in."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from hashlib import sha256
from typing import NamedTuple

from pydantic import JsonValue, ValidationError

from designer.content.library import built_in
from designer.engine.rulebook import Rulebook
from designer.formats.tables.cells import Row
from designer.formats.tables.matching import Matches, check_matches
from designer.formats.tables.stat_columns import ABOUT, NAME, columns_of, readers_of, sorted_out
from designer.formats.tables.table import Table, is_blank
from designer.model.entries import Entry
from designer.model.errors import Refusal, first_fault
from designer.rulesets import GAMES

_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_DATE = re.compile(
    r"\d{4}-\d\d-\d\d|\d\d?[-/.]\d\d?[-/.]\d{4}" rf"|\d\d?\.?[- ]{_MONTH}|{_MONTH}[- ]\d\d?",
    re.IGNORECASE,
)
_WORD = re.compile(r"[^\W\d]{3}")
_ANY_MONSTER = "mdi6.space-invaders"


class Skipped(NamedTuple):
    row: int
    reason: str


@dataclass
class Imported:
    entries: dict[int, Entry] = field(default_factory=dict)
    """By row."""
    skipped: list[Skipped] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)


def monsters_from(table: Table, rules: Rulebook, matches: Matches) -> Imported:
    check_matches(table, rules, matches)
    result, first_rows, strange = Imported(), dict[str, int](), Counter[str]()
    for row in table.rows:
        try:
            cells = _cells(table, row, matches)
            entry, unknown = _entry(cells, rules)
            if (first := first_rows.setdefault(entry.id, row.number)) != row.number:
                raise Refusal(f"{entry.name}: row {first} has that name already")
        except Refusal as refusal:
            result.skipped.append(Skipped(row.number, str(refusal)))
        else:
            result.entries[row.number] = entry
            strange.update(unknown)
    taken = Table(table.header, [row for row in table.rows if row.number in result.entries])
    result.remarks += table.remarks
    result.remarks += _remarks(taken if taken.rows else table, rules, matches, strange)
    return result


def _cells(table: Table, row: Row, matches: Matches) -> dict[str, str]:
    """Those that are not blank, by key."""
    header = table.header.cells
    if any(row.cells[len(header) :]):
        raise Refusal("it has more cells than the header, so its stats may be out of place")
    if [c.casefold() for c in row.cells if c] == [c.casefold() for c in header if c]:
        raise Refusal("it repeats the header")
    cells: dict[str, str] = {}
    for index, cell in enumerate(row.cells):
        if index in matches and not is_blank(cell):
            # The apostrophe with which a spreadsheet, or our roster, marks text as no formula.
            key, text = matches[index], re.sub(r"^'(?=[=+\-@])", "", cell)
            cells[key] = f"{cells[key]}\n{text}" if key in cells else text
    return cells


def _entry(cells: Mapping[str, str], rules: Rulebook) -> tuple[Entry, list[str]]:
    """Also gives the abilities and spells that the game lacks."""
    name = " ".join(cells.get(NAME.key, "").split())
    if not name:
        raise Refusal("it has no name")
    if name.casefold().rstrip(":") in ("total", "totals", "grand total", "sum", "average"):
        raise Refusal(f"{name}: it sums up the table, and is no monster")
    if not name.isprintable():
        name = "".join(c for c in name if c >= " " and not "\x7f" <= c <= "\x9f")
    try:
        stats, unknown = _stats(cells, rules)
        worded = (c for c in rules.table_columns if c.noted and _WORD.search(cells.get(c.key, "")))
        notes = [f"{column.title}: {cells[column.key]}" for column in worded]
        notes += [f"Also: {', '.join(unknown)}"] * bool(unknown)
        like = _likeness(name, rules)
        entry = Entry(
            rules=rules.id,
            role="monster",
            # By name, so that reading a mended table again changes its monsters and adds none.
            id=f"own-{sha256(name.casefold().encode(errors='replace')).hexdigest()[:12]}",
            name=name,
            icon=like.icon if like else _ANY_MONSTER,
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
    return entry, unknown


def _stats(cells: Mapping[str, str], rules: Rulebook) -> tuple[dict[str, JsonValue], list[str]]:
    given: dict[str, JsonValue] = {}
    unknown: list[str] = []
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
            if column.key in readers:
                given[column.key] = readers[column.key](cell)
        except Refusal as refusal:
            raise Refusal(f"{column.title} “{cell[:40]}” {refusal}") from None
        if isinstance(words := given.get(column.key), list):
            given[column.key], others = sorted_out(rules, column.key, words)
            unknown += others
    stats = rules.stat_models["monster"].model_validate(rules.row_stats(cells, given))
    return stats.model_dump(mode="json"), unknown


def _likeness(name: str, rules: Rulebook) -> Entry | None:
    """The known monster that lends it an icon: a Giant Rat is a rat before it is a giant."""
    known, words = _by_last_word(rules.id), re.findall(r"\w+", name.casefold())
    return next((known[word] for word in reversed(words) if word in known), None)


@cache
def _by_last_word(game: str) -> dict[str, Entry]:
    """Of every game's monsters, with this game's first."""
    monsters = [entry for each in (game, *GAMES) for entry in built_in(each).of("monster")]
    return {entry.name.casefold().split()[-1]: entry for entry in reversed(monsters)}


def _remarks(
    table: Table, rules: Rulebook, matches: Matches, strange: Counter[str]
) -> Iterator[str]:
    titles = {column.key: column.title for column in columns_of(rules)}
    unused = (i for i in range(len(table.header.cells)) if i not in matches and table.filled(i))
    if left_out := ", ".join(map(table.label, unused)):
        yield f"Columns left out: {left_out}."
    shown = (stat.name for stat in rules.summary(rules.stat_models["monster"]()).stats)
    used = {titles[key] for key in matches.values()}
    converts = any(column.key in matches.values() for column in rules.table_columns)
    if not converts and (lacking := ", ".join(name for name in shown if name not in used)):
        yield f"With no column, these have their plainest value: {lacking}."
    stats = (i for i, key in matches.items() if key not in (NAME.key, ABOUT.key))
    numeric = (i for i in sorted(stats) if any(cell[-1].isdigit() for cell in table.filled(i)))
    if gaps := ", ".join(table.label(i) for i in numeric if len(table.filled(i)) < len(table.rows)):
        yield f"Where these are blank, the stat has its plainest value: {gaps}."
    if strange:
        some = ", ".join(word[:40] for word, _ in strange.most_common(8))
        more = f" and {len(strange) - 8} more" if len(strange) > 8 else ""
        yield f"With no rule in {rules.name}, these are only in the descriptions: {some}{more}."
