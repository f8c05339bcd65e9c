"""Finding the table in a file: its sheet or its separator, and its header."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from designer.content.text import decode, read_bytes
from designer.engine.rulebook import Rulebook
from designer.formats.tables import delimited
from designer.formats.tables.cells import MAX_BYTES, Row, letter
from designer.formats.tables.stat_columns import columns_of, folded
from designer.formats.tables.workbook import read_sheets
from designer.model.errors import BadFile, Refusal

_HEADER_WITHIN = 30
_BLANKS = ("", "-", "–", "—", "--", "n/a", "none")
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


@dataclass(frozen=True)
class Table:
    header: Row
    rows: Sequence[Row]
    remarks: tuple[str, ...] = ()
    """About how the file was read."""

    def label(self, index: int) -> str:
        return " ".join(self.header.cells[index].split())[:40] or f"Column {letter(index)}"

    def filled(self, index: int) -> list[str]:
        cells = (row.cells[index] for row in self.rows if index < len(row.cells))
        return [cell for cell in cells if not is_blank(cell)]


def is_blank(cell: str) -> bool:
    return cell.casefold() in _BLANKS


def read_tables(path: Path | str, rules: Rulebook) -> dict[str, Table]:
    """By sheet, the likeliest first. A text file has one, with no name."""
    try:
        sheets, remarks = _sheets(path, rules)
    except BadFile:
        raise
    except Refusal as refusal:
        raise BadFile(path, str(refusal)) from None
    if not sheets:
        raise BadFile(path, "the file is empty")
    ranked = sorted(sheets, key=lambda name: -_header(sheets[name], rules)[0][0])
    return {name: _table(sheets[name], rules, remarks) for name in ranked}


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


def _sheets(path: Path | str, rules: Rulebook) -> tuple[dict[str, list[Row]], tuple[str, ...]]:
    data = read_bytes(path)
    if data.startswith(b"PK\x03\x04"):
        return read_sheets(data), ()
    if data.startswith(_OLD_EXCEL):
        raise Refusal("it is an old or password-protected Office file. Save it as xlsx or CSV.")
    if len(data) > MAX_BYTES:
        raise Refusal(f"a table may be at most {MAX_BYTES // 2**20} MB")
    text, remarks = decode(data, path)
    rows = delimited.split(text, _separator(text, rules))
    return {"": rows} if rows else {}, remarks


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
    headings = {folded(h) for column in columns_of(rules) for h in column.names}
    return len(headings & {folded(cell[:100]) for cell in row.cells})


def _table(rows: Sequence[Row], rules: Rulebook, remarks: tuple[str, ...]) -> Table:
    index = _header(rows, rules)[1]
    return Table(rows[index], rows[index + 1 :], remarks)
