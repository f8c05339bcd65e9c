"""Which column of a table holds which stat."""

from collections.abc import Mapping
from typing import NamedTuple

from designer.formats.tables.cells import letter
from designer.formats.tables.stat_columns import ABOUT, NAME, bare, columns_of, folded, rank
from designer.formats.tables.table import Table
from designer.model.errors import Refusal
from designer.rulebook.monster_columns import Column, Sample
from designer.rulebook.rulebook import Rulebook

Matches = Mapping[int, str]
"""A `Column.key` for each index of a column in use."""


class Doubt(NamedTuple):
    question: str
    answers: tuple[Column, ...]
    """What the column may hold. Leaving it out is an answer too."""


class Guess(NamedTuple):
    matches: dict[int, str]
    doubts: dict[int, Doubt]
    """The columns that cannot be matched without asking."""


def choose(chosen: Matches, rules: Rulebook, index: int, key: str) -> dict[int, str]:
    """Adds the user's choice, where no key leaves the column out. A stat has one column."""
    many = any(column.many for column in columns_of(rules) if column.key == key)
    return {i: "" if k == key and not many else k for i, k in chosen.items()} | {index: key}


def guess(table: Table, rules: Rulebook, chosen: Matches | None = None) -> Guess:
    """Matches the columns that the user has not `chosen` for."""
    chosen = chosen or {}
    columns = [c for c in columns_of(rules) if c.many or c.key not in chosen.values()]
    samples = _samples(table, chosen)
    matches, doubts = {index: key for index, key in chosen.items() if key}, dict[int, Doubt]()
    claims: dict[Column, list[tuple[int, int]]] = {}
    for index, sample in samples.items():
        heading = table.header.cells[index][:100]
        named = tuple(column for column in columns_of(rules) if rank(heading, column) is not None)
        if fitting := next((c for c in named if c.fits is None or c.fits(sample)), None):
            if fitting in columns:
                claims.setdefault(fitting, []).append((rank(heading, fitting) or 0, index))
        elif question := next((c.doubt(sample) for c in named if c.doubt), ""):
            doubts[index] = Doubt(f"“{table.label(index)}” {question}", named)
    twins: dict[int, Doubt] = {}
    for column, rivals in claims.items():
        twins |= _settle(table, column, sorted(rivals), matches)
    # There is no need to ask about a column when another gives every row the same stat.
    doubts = {i: d for i, d in doubts.items() if not _is_covered(table, i, d, matches)}
    for index, heading in enumerate(table.header.cells):
        if not heading and index in samples and matches.get(index - 1) == ABOUT.key:
            matches[index] = ABOUT.key
    for column in columns:
        if column.known_by and column.key not in matches.values():
            free = (index for index in samples if index not in matches)
            if len(found := [i for i in free if column.known_by(samples[i])]) == 1:
                matches[found[0]] = column.key
    return Guess(matches, doubts | twins)


def check_matches(table: Table, rules: Rulebook, matches: Matches) -> None:
    """Refuses a matching that could only give nameless monsters, or all the same."""
    columns, used = columns_of(rules), set(matches.values())
    found = ", ".join(table.label(index) for index in range(min(len(table.header.cells), 20)))
    header = f"The header, in row {table.header.number}," if table.header.number else "It"
    found = f"{header} has: {found}."
    if NAME.key not in used:
        raise Refusal(f"no column is matched to Name. {found}")
    needed = [column for column in columns if column.vital]
    if not any(column.key in used for column in needed):
        titles = " or ".join(column.title for column in needed)
        raise Refusal(f"{rules.name} needs a column matched to {titles}. {found}")


def _samples(table: Table, chosen: Matches) -> dict[int, Sample]:
    """Of the columns that are still to be matched."""
    headings = {i: h[:100] for i, h in enumerate(table.header.cells) if chosen.get(i) != ""}
    cells = {bare(heading): table.columns[index] for index, heading in headings.items()}
    return {
        index: Sample(
            folded(heading),
            table.columns[index],
            {other: each for other, each in cells.items() if other != bare(heading)},
        )
        for index, heading in headings.items()
        if index not in chosen
    }


def _settle(
    table: Table, column: Column, rivals: list[tuple[int, int]], matches: dict[int, str]
) -> dict[int, Doubt]:
    """The likeliest heading wins. Others join it if they fill only rows that it leaves blank."""
    (best, first), taken, doubts = rivals[0], set[int](), {}
    for place, index in rivals:
        rows = table.rows_filled(index)
        if column.many or index == first or (rows and not rows & taken):
            matches[index] = column.key
            taken |= rows
        elif (
            bare(table.header.cells[index]) == bare(table.header.cells[first])
            and place == best
            and rows
            and table.columns[index] != table.columns[first]
        ):
            question = (
                f"columns {letter(first)} and {letter(index)} are both headed "
                f"“{table.label(first)}”, and they differ. Is {letter(index)} the one to read?"
            )
            doubts[index] = Doubt(question, (column,))
    return doubts


def _is_covered(table: Table, index: int, doubt: Doubt, matches: Matches) -> bool:
    keys = [column.key for column in doubt.answers]
    covered = [table.rows_filled(other) for other, key in matches.items() if key in keys]
    return table.rows_filled(index) <= set[int]().union(*covered)
