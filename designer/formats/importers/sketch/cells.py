"""Removing the commas, tabs or spaces that separate the squares of a sketch."""

import csv
import re
from collections.abc import Sequence

SEPARATORS = "\t;,|"
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')
_EMPTY_QUOTED = re.compile(rf'(?<![^{SEPARATORS}])""(?![^{SEPARATORS}])')
_SQUARE = re.compile(r".?|[0-9]{2,3}")
_SPACED = re.compile(r"\S(?: \S){2,}")


def trimmed(line: str) -> str:
    """Without the empty cells that fill a row out, or the quotes round a cell that stands alone."""
    line = _EMPTY_QUOTED.sub("", line).rstrip().rstrip(SEPARATORS + " ")
    quoted = _QUOTED.fullmatch(line)
    return quoted[1].replace('""', '"') if quoted else line


def split_cells(rows: Sequence[str]) -> list[list[str]] | None:
    """The cells of each row, if every one holds a single square, a room's number or nothing."""
    for separator in SEPARATORS:
        if any(separator in row.strip() for row in rows):
            table = [_cells(row, separator) for row in rows]
            if all(_SQUARE.fullmatch(cell) for cells in table for cell in cells):
                return [[cell or " " for cell in cells] for cells in table]
    return None


def _cells(row: str, separator: str) -> list[str]:
    """An apostrophe is how one stops a spreadsheet from taking + or @ for a formula."""
    try:
        cells = next(csv.reader([row], delimiter=separator, skipinitialspace=True))
    except csv.Error:
        return [row]
    return [re.sub(r"^'(?=.)", "", cell.strip()) for cell in cells]


def all_spaced(rows: Sequence[str]) -> bool:
    """Were these spaces rock, nobody could take one step east or west on the whole map."""
    return any(len(row) > 1 for row in rows) and not any(row[1::2].strip() for row in rows)


def first_unspaced_row(rows: Sequence[str]) -> int | None:
    """The first row to break the pattern, where most have spaces between their rock and floor."""
    if not any("." in row for row in rows) and any("###" in row for row in rows):
        return None  # Its spaces are floor, between pillars or the walls of a maze.
    spaced = sum("#" in row and _SPACED.fullmatch(row.strip()) is not None for row in rows)
    if 2 * spaced <= len(rows):
        return None
    return next((index for index, row in enumerate(rows) if row[1::2].strip()), None)
