"""Finding the table in a source: its sheet or its separator, and its header."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import zip_longest

from designer.formats.tables import delimited
from designer.formats.tables.cells import MAX_COLUMNS, MAX_ROWS, TOO_LONG, Record, Row, letter
from designer.formats.tables.markup import plain
from designer.formats.tables.source import Source
from designer.formats.tables.stat_columns import NAME, columns_of, folded, is_heading, rank
from designer.model.errors import BadFile, Refusal
from designer.rulebook.monster_columns import BLANKS
from designer.rulebook.rulebook import Rulebook

_HEADER_WITHIN = 30


@dataclass(frozen=True)
class Table:
    header: Row
    """Its number is 0 if no row of the file holds it."""
    rows: Sequence[Row]
    remarks: tuple[str, ...] = ()
    """About how the file was read."""
    unit: str = "row"
    """What the rows' numbers count: rows, columns, entries of a list or stat blocks."""

    def label(self, index: int) -> str:
        return " ".join(self.header.cells[index].split())[:40] or f"Column {letter(index)}"

    @cached_property
    def columns(self) -> list[list[str]]:
        """With a cell for every row, which is empty if it is blank or the row is a total."""
        columns = [[""] * len(self.rows) for _ in self.header.cells]
        for number, row in enumerate(self.rows):
            if row.cells and is_total(row.cells[0]):
                continue
            for column, cell in zip(columns, row.cells, strict=False):
                if cell and not is_blank(cell):
                    column[number] = cell
        return columns

    def filled(self, index: int) -> list[str]:
        return [cell for cell in self.columns[index] if cell]

    def rows_filled(self, index: int) -> set[int]:
        return {number for number, cell in enumerate(self.columns[index]) if cell}


def is_total(name: str) -> bool:
    return name.casefold().rstrip(":") in ("total", "totals", "grand total", "sum", "average")


def is_blank(cell: str) -> bool:
    return cell.casefold() in BLANKS


def read_tables(source: Source, rules: Rulebook) -> dict[str, Table]:
    """By sheet, the likeliest first. Any but a workbook has one, with no name."""
    try:
        if source.records:
            tables = {"": _of_records(source.records, "entry")}
        elif source.text:
            tables = _in_text(source, rules)
        else:
            sheets = source.sheets
            ranked = sorted(sheets, key=lambda name: -_header(sheets[name], rules)[0][0])
            tables = {name: _table(sheets[name], rules) for name in ranked}
    except Refusal as refusal:
        raise BadFile(source.name, str(refusal)) from None
    if not tables:
        raise BadFile(source.name, "the file is empty")
    return {name: replace(table, remarks=source.remarks) for name, table in tables.items()}


def only_table(tables: Mapping[str, Table], rules: Rulebook, sheet: str | None) -> str:
    """The name of the sheet that was asked for, or else of the only one with monsters."""
    names = ", ".join(f"“{name}”" for name in tables)
    if sheet is not None:
        for name in tables:
            if name.casefold() == sheet.casefold():
                return name
        advice = "It is not a workbook." if "" in tables else f"Choose from {names}."
        raise Refusal(f"there is no sheet called “{sheet}”. {advice}")
    if sum(_known(table.header, rules) > 1 for table in tables.values()) > 1:
        raise Refusal(f"several sheets could hold the monsters. Give --sheet one of {names}.")
    return next(iter(tables))


def _in_text(source: Source, rules: Rulebook) -> dict[str, Table]:
    """Stat blocks have commas too, so they are looked for unless a header is plain to see."""
    for text in (source.text, delimited.tabbed(source.text)):
        for separator in delimited.SEPARATORS:
            try:
                start = delimited.first_rows(text, separator)
            except Refusal:
                continue
            if start and _is_plainly_a_table(_table(start, rules)):
                return {"": _table(delimited.split(text, _separator(text, rules)), rules)}
    if source.stat_blocks:
        return {"": _of_records(source.stat_blocks, "stat block")}
    rows = delimited.split(source.text, _separator(source.text, rules))
    if rows and all(len(row.cells) < 2 for row in rows):
        raise Refusal("it holds no table, and no stat block such as “Cave Toad: AC 7, HD 2”")
    return {"": _table(rows, rules)} if rows else {}


def _is_plainly_a_table(table: Table) -> bool:
    headings = [cell[:100] for cell in table.header.cells if is_heading(cell[:100])]
    return len(headings) > 1 and any(rank(heading, NAME) is not None for heading in headings)


def _of_records(records: Sequence[Record], unit: str) -> Table:
    if len(records) > MAX_ROWS:
        raise Refusal(TOO_LONG)
    headings: dict[str, str] = {}
    for record in records:
        for heading in record:
            headings.setdefault(folded(heading), plain(heading))
    kept = list(headings)
    if len(kept) > MAX_COLUMNS:  # Nested values can make hundreds, and no game reads most of them.
        kept = sorted(kept, key=lambda key: not is_heading(headings[key]))[:MAX_COLUMNS]
    rows = []
    for number, record in enumerate(records, 1):
        cells = {folded(heading): cell for heading, cell in record.items()}
        rows.append(Row(number, tuple(plain(cells[k]) if k in cells else "" for k in kept)))
    return Table(Row(0, tuple(headings[key] for key in kept)), rows, unit=unit)


def _separator(text: str, rules: Rulebook) -> str:
    scores = {}
    for separator in delimited.SEPARATORS:
        try:
            scores[separator] = _header(delimited.first_rows(text, separator), rules)[0]
        except Refusal:  # Too wide. If no other will do, reading it in full will say so.
            scores[separator] = (0, 1)
    best, second = sorted(scores, key=scores.__getitem__, reverse=True)[:2]
    if scores[best] == scores[second] and scores[best][1] > 1:
        either = " or by ".join(delimited.SEPARATORS[each] for each in (best, second))
        raise Refusal(f"its cells could be parted by {either}. Save it with only one of them.")
    return best


def _header(rows: Sequence[Row], rules: Rulebook) -> tuple[tuple[int, int], int]:
    """How sure the header is, and its index: the first row that names the most known columns.

    If none names two, it is the first row as full as most are.
    """
    start = rows[:_HEADER_WITHIN]
    widths = [sum(map(bool, row.cells)) for row in start]
    if max(widths, default=0) < 2:
        return (0, 0), 0
    known = [_known(row, rules) * (width > 1) for row, width in zip(start, widths, strict=True)]
    usual, rows_so = Counter(width for width in widths if width > 1).most_common(1)[0]
    fullest = next(i for i, width in enumerate(widths) if width >= usual)
    index = known.index(max(known)) if max(known) > 1 else fullest
    return (known[index], usual * rows_so), index


def _known(row: Row, rules: Rulebook) -> int:
    cells = {cell[:100] for cell in row.cells if is_heading(cell[:100])}
    return sum(any(rank(cell, c) is not None for c in columns_of(rules)) for cell in cells)


def _table(rows: Sequence[Row], rules: Rulebook) -> Table:
    (known, _), index = _header(rows, rules)
    if known < 2 and (turned := _turned(rows)):
        return turned
    header = rows[index]
    # The corner over the names is often left empty.
    named = any(rank(cell[:100], NAME) is not None for cell in header.cells)
    if known > 1 and not named and header.cells[0] == "":
        names = [row.cells[0] for row in rows[index + 1 :]]
        if all(name[:1].isalpha() for name in names):
            header = Row(header.number, (NAME.title, *header.cells[1:]))
    return Table(header, rows[index + 1 :])


def _turned(rows: Sequence[Row]) -> Table | None:
    """A table with its headings down the side, and a column for each monster."""
    rows = [row for row in rows[:MAX_COLUMNS] if any(row.cells[1:])]
    side = [row.cells[0][:100] for row in rows]
    if sum(map(is_heading, side[1:])) < 2 or len(set(map(folded, side))) < len(side):
        return None
    if side[0] and rank(side[0], NAME) is None:
        return None
    _, *columns = zip_longest(*(row.cells for row in rows), fillvalue="")
    monsters = [Row(number, cells) for number, cells in enumerate(columns, 2) if any(cells)]
    return Table(Row(0, (NAME.title, *side[1:])), monsters, unit="column")
