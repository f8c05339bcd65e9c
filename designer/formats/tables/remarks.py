"""The report of an import: what was left out, what was assumed, and what fell to a default."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from designer.formats.tables.matching import Matches
from designer.formats.tables.stat_columns import ABOUT, NAME, bare, columns_of, folded
from designer.formats.tables.table import Table
from designer.rulebook.rulebook import Rulebook


@dataclass
class Reading:
    """How one row was read."""

    name: str
    given: set[str] = field(default_factory=set)
    """The stats that came from the row. The others have their defaults."""
    notes: list[str] = field(default_factory=list)
    unknown: list[str] = field(default_factory=list)
    """Abilities and spells that the game lacks."""


def remarks(
    table: Table, rules: Rulebook, matches: Matches, readings: Sequence[Reading]
) -> Iterator[str]:
    yield from table.remarks
    yield from _defaults(rules, readings)
    if judged := ", ".join(_judged(table, rules, matches)):
        yield f"Columns read by what they hold: {judged}."
    names: dict[str, list[str]] = {}
    for reading in readings:
        for note in dict.fromkeys(reading.notes):
            names.setdefault(note, []).append(reading.name)
    for note, some in names.items():
        yield f"{note}: {_some(some, 4)}."
    if strange := Counter(word for reading in readings for word in reading.unknown):
        words = _some([word for word, _ in strange.most_common()], 8)
        yield f"With no rule in {rules.name}, these are only in the descriptions: {words}."
    unused = (i for i in range(len(table.header.cells)) if i not in matches and table.filled(i))
    if left_out := [table.label(index) for index in unused]:
        yield f"Columns left out: {_some(left_out, 30)}."


def _defaults(rules: Rulebook, readings: Sequence[Reading]) -> Iterator[str]:
    """Of the stats in the game's stat block, and any others on the same ladder of words."""
    model = rules.stat_models["monster"]
    shown = [stat.name for stat in rules.summary(model()).stats]
    ladders = [f.annotation for f in model.model_fields.values() if f.title in shown]
    ladders = [kind for kind in ladders if kind not in (int, str)]
    everywhere, somewhere = [], []
    for key, stat in model.model_fields.items():
        if stat.title in shown or stat.annotation in ladders:
            lacking = [reading.name for reading in readings if key not in reading.given]
            value = f"{stat.title} {str(stat.default).capitalize()}"
            if lacking and len(lacking) == len(readings):
                everywhere.append(value)
            elif lacking:
                somewhere.append(
                    f"Not given, so these have the default {value}: {_some(lacking, 4)}."
                )
    if everywhere:
        yield f"Not given, so every monster has the default: {', '.join(everywhere)}."
    yield from somewhere


def _judged(table: Table, rules: Rulebook, matches: Matches) -> Iterator[str]:
    """The columns whose headings alone do not say what they hold."""
    columns = {column.key: column for column in columns_of(rules) if not column.many}
    for index, key in sorted(matches.items()):
        if key in columns and key not in (NAME.key, ABOUT.key) and table.filled(index):
            column, heading = columns[key], bare(table.header.cells[index])
            if heading not in map(folded, (column.title, *column.headings)):
                yield f"“{table.label(index)}” as {column.title}"


def _some(words: Sequence[str], most: int) -> str:
    more = f" and {len(words) - most:,} more" if len(words) > most else ""
    return ", ".join(word[:40] for word in words[:most]) + more
