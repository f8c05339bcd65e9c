"""Whether a file holds monsters, and which game can read them."""

import re
from dataclasses import replace
from pathlib import Path

from designer.formats.importers.sketch.text import looks_like_sketch
from designer.formats.tables.matching import guess
from designer.formats.tables.monsters import monsters_from
from designer.formats.tables.source import Source, read_source
from designer.formats.tables.stat_columns import ABOUT, NAME
from designer.formats.tables.table import Table, read_tables
from designer.model.errors import BadFile, Refusal
from designer.rulebook.rulebook import Rulebook
from designer.rulesets import rulebooks

_ENOUGH_ROWS = 50


class MonsterTable(BadFile):
    """A file that was opened as a map, but holds monsters."""


def game_for(source: Source, usual: Rulebook) -> Rulebook:
    """The game that reads the most of its columns. The usual game wins a tie."""
    others = (rules for rules in rulebooks() if rules is not usual)
    return max((usual, *others), key=lambda rules: _columns_read(source, rules))


def refuse_a_table(path: Path | str, usual: Rulebook) -> None:
    """It is one if, in some game, it has names and a stat."""
    try:
        source = read_source(path)
    except BadFile:
        return
    for rules in rulebooks():
        table = _likeliest(source, rules)
        # A sketch's legend may give stats too, and a faulty sketch is to be refused as one.
        if not table or (table.unit == "stat block" and _is_sketch(source.text)):
            continue
        keys = set(_matched(table, rules).values())
        # Other JSON has names and types too, so at least one monster must come of it.
        if source.records and not _columns_read(source, rules):
            continue
        if NAME.key in keys and keys - {NAME.key, ABOUT.key}:
            command = f"overfiend monsters TABLE --rules {game_for(source, usual).id}"
            cause = f"it is a table of monsters, not a map. Read it with “{command}”."
            raise MonsterTable(path, cause) from None


def _is_sketch(text: str) -> bool:
    """A Markdown table or a “Level:” line looks like a sketch too, but has no squares."""
    return looks_like_sketch(text) and bool(re.search(r"(?m)@|[.#] ?\.|##$", text))


def _matched(table: Table, rules: Rulebook) -> dict[int, str]:
    """With the columns that it would ask about."""
    matches, doubts = guess(table, rules)
    return {index: doubt.answers[-1].key for index, doubt in doubts.items()} | matches


def _columns_read(source: Source, rules: Rulebook) -> int:
    """None at all, if the game can make no monster of it."""
    if (table := _likeliest(source, rules)) is None:
        return 0
    try:
        found = monsters_from(table, rules, guess(table, rules).matches)
    except Refusal:
        return 0
    return len(set(_matched(table, rules).values())) if found.entries else 0


def _likeliest(source: Source, rules: Rulebook) -> Table | None:
    if source.records:
        source = replace(source, records=source.records[:_ENOUGH_ROWS])
    try:
        table = next(iter(read_tables(source, rules).values()))
    except BadFile:
        return None
    return replace(table, rows=table.rows[:_ENOUGH_ROWS])
