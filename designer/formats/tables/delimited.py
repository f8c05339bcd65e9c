"""Text whose cells are parted by commas, semicolons, tabs or pipes."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from io import StringIO
from itertools import chain, islice

from designer.formats.tables.cells import Row, filled_rows
from designer.model.errors import Refusal

SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "pipes"}
_END = "\uffff"
_START_CHARACTERS, _START_ROWS = 200_000, 200


# Each game looks for its own header in the same text, so these two remember their answers.
@lru_cache(1)
def split(text: str, separator: str) -> list[Row]:
    return filled_rows(_records(_without_latex(text), separator))


@lru_cache(2 * len(SEPARATORS))
def first_rows(text: str, separator: str) -> list[Row]:
    """Enough to find the header in. The separator may be wrong, so faults do not count."""
    rows: list[list[str]] = []
    with suppress(Refusal):
        for row in islice(_records(text[:_START_CHARACTERS], separator), _START_ROWS):
            rows.append(row)
    return filled_rows(rows)


def tabbed(text: str) -> str:
    """Columns that are lined up with spaces, parted by tabs. Any other text is as it was."""
    lines = text.split("\n")
    rows = [line for line in lines if "  " in line.strip()]
    if len(rows) < 2 or len(text) > _START_CHARACTERS or "\t" in text or "|" in rows[0]:
        return text
    inked = {index for row in rows for index, letter in enumerate(row) if letter != " "}
    starts = [0, *(i for i in sorted(inked) if i > min(inked) and not {i - 1, i - 2} & inked)]
    ends = [*starts[1:], None]
    return "\n".join(
        "\t".join(line[start:end].strip() for start, end in zip(starts, ends, strict=True))
        for line in lines
    )


def _records(text: str, separator: str) -> Iterator[list[str]]:
    # A strict reader would refuse a space after a quote. A lax one never says that a quote is
    # left open, but it does swallow a line put at the end.
    lines = chain(StringIO(text), [_END])
    number = 0
    try:
        for row in csv.reader(lines, delimiter=separator, skipinitialspace=True):
            if row == [_END]:
                continue
            if row and row[-1].endswith(_END):
                raise csv.Error
            number += 1
            yield row
    except csv.Error:
        cause = "a quotation mark is never closed, or a cell is absurdly long"
        raise Refusal(f"row {number + 1}: {cause}") from None


def _without_latex(text: str) -> str:
    """Rulebooks are often typeset from such tables, and the marks would spoil a description."""
    command = re.compile(r"\\[a-z]{2,20} ?\{([^{}\n]{0,500})\}")
    return command.sub(r"\1", text).replace("~", " ") if command.search(text) else text
