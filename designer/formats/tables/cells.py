"""Rows of text, whichever kind of file they came from."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from designer.formats.tables.markup import plain
from designer.model.errors import Refusal

MAX_BYTES = 10 * 2**20
MAX_ROWS, MAX_COLUMNS = 10_000, 200
TOO_WIDE = f"a table may have at most {MAX_COLUMNS} columns"
TOO_LONG = f"a table may have at most {MAX_ROWS:,} rows"
_EXPONENT = re.compile(r"-?[0-9](?:[.,][0-9]{1,20})?[Ee][+-][0-9]{1,2}")

Record = dict[str, str]
"""A monster of a JSON list, or a stat block: its cells by their headings."""


class Row(NamedTuple):
    number: int
    """As a spreadsheet counts them, blank ones included."""
    cells: tuple[str, ...]


def filled_rows(rows: Iterable[Iterable[str]]) -> list[Row]:
    """Without blank rows, the rules and fences of a typed table, or space around a cell."""
    kept: list[Row] = []
    for number, row in enumerate(rows, 1):
        cells = tuple(map(_tidied, row))
        if any(cells[MAX_COLUMNS:]):
            raise Refusal(TOO_WIDE)
        if not re.fullmatch(r"[-=:+|]*|```\w*", "".join(cells)):
            kept.append(Row(number, cells[:MAX_COLUMNS]))
        if len(kept) > MAX_ROWS:
            raise Refusal(TOO_LONG)
    return kept


def _tidied(cell: str) -> str:
    cell = plain(cell)
    return f"{float(cell.replace(',', '.')):g}" if _EXPONENT.fullmatch(cell) else cell


def letter(index: int) -> str:
    """A column's name in a spreadsheet."""
    return (letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)
