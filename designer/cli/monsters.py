"""`overfiend monsters`."""

import json
import re
from pathlib import Path
from typing import Annotated

import typer

from designer.cli.files import about, check_apart, check_ending, replacing
from designer.cli.options import GameId
from designer.cli.terminal import AsJson, complain
from designer.formats.native.library_file import Shelf, save_library
from designer.formats.native.own_library import SUFFIX, OwnLibrary
from designer.formats.tables.cells import letter
from designer.formats.tables.games import game_for
from designer.formats.tables.matching import Doubt, choose, guess
from designer.formats.tables.monsters import Imported, monsters_from
from designer.formats.tables.source import read_source
from designer.formats.tables.stat_columns import columns_of, folded
from designer.formats.tables.table import Table, only_table, read_tables
from designer.model.errors import BadFile, Refusal
from designer.rulebook.rulebook import Rulebook
from designer.rulesets import rulebook


def monsters(
    file: Annotated[
        Path,
        typer.Argument(metavar="TABLE", readable=False, help="CSV, xlsx, JSON or stat blocks."),
    ],
    rules: GameId,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="OUT", readable=False, help="A library to write."),
    ] = None,
    keep: Annotated[bool, typer.Option("--keep", help="Add them to your own library.")] = False,
    sheet: Annotated[str | None, typer.Option(metavar="NAME", help="Of a workbook.")] = None,
    column: Annotated[
        list[str] | None,
        typer.Option(metavar="HEADING=STAT", help="Match a column yourself. May be repeated."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Read a table of monsters into a library."""
    game = rulebook(rules)
    if output:
        check_apart(output, file)
        check_ending(output, SUFFIX)
    with about(file):
        found = _read(file, game, sheet, column or [])
    if output:
        with replacing(output):
            save_library(Shelf(entries=tuple(found.entries.values())), output)
    if keep:
        shelf = OwnLibrary()
        shelf.keep(shelf.restocked(found.entries.values()), {})
        if shelf.set_aside:
            complain(shelf.set_aside)
    for remark in found.remarks:
        complain(f"{file}: {remark}")
    if as_json:
        kinds = [{"name": e.name, **e.stats, "about": e.about} for e in found.entries.values()]
        skipped = [each._asdict() for each in found.skipped]
        print(json.dumps({"monsters": kinds, "skipped": skipped}, indent=2))
        return
    _show(found, game)
    places = [str(output)] * bool(output) + ["your library"] * keep
    print(f"Saved in {' and '.join(places)}." if places else "To save them, add --keep or -o OUT.")


def _read(file: Path, game: Rulebook, sheet: str | None, choices: list[str]) -> Imported:
    source = read_source(file)
    tables = read_tables(source, game)
    name = only_table(tables, game, sheet)
    table, chosen = tables[name], dict[int, str]()
    for choice in choices:
        chosen = choose(chosen, game, *_chosen(table, game, choice))
    matches, doubts = guess(table, game, chosen)
    if doubts:
        questions = (f"{d.question} {_answers(table, i, d)}" for i, d in doubts.items())
        place = f"row {table.header.number}" if table.header.number else ""
        raise BadFile(file, " ".join(questions), place)
    other = game_for(source, game)
    advice = f"{other.name} can read more of it: give --rules {other.id}." * (other is not game)
    try:
        found = monsters_from(table, game, matches)
    except Refusal as refusal:
        advice = advice or "Match one with --column HEADING=STAT."
        raise Refusal(f"{refusal} {advice}") from None
    if not found.entries:
        if not found.skipped:
            raise Refusal("there are no rows under the header")
        row, reason = found.skipped[0]
        first = f"{table.unit.capitalize()} {row}: {reason.rstrip('.')}."
        raise Refusal(f"no {table.unit} could be read. {first} {advice}".strip())
    if others := ", ".join(other for other in tables if other != name):
        found.remarks.append(f"Sheets left out: {others}.")
    if advice and not choices:
        found.remarks.append(advice)
    return found


def _answers(table: Table, index: int, doubt: Doubt) -> str:
    heading, cells = table.header.cells[index], table.header.cells
    unique = sum(folded(cell) == folded(heading) for cell in cells) == 1
    name = heading if unique and re.fullmatch(r"[\w ]{1,40}", heading) else letter(index)
    options = [f'--column "{name}={column.title}"' for column in doubt.answers]
    return f'Answer with {" or ".join(options)}, or leave it out with --column "{name}=".'


def _chosen(table: Table, game: Rulebook, choice: str) -> tuple[int, str]:
    """A column goes by its heading or its letter. With no stat, it is left out."""
    heading, equals, stat = choice.rpartition("=")
    cells, columns = table.header.cells, columns_of(game)
    indexes = [i for i, cell in enumerate(cells) if cell and folded(cell) == folded(heading)]
    indexes += [i for i in range(len(cells)) if letter(i) == heading.strip().upper()]
    if not equals or not indexes:
        raise Refusal(f"--column “{choice}” must be one of its headings, then =, then a stat.")
    keys = [c.key for c in columns if folded(stat) in map(folded, (c.title, *c.headings))]
    if stat.strip() and not keys:
        titles = ", ".join(column.title for column in columns)
        raise Refusal(f"{game.name} has no stat called “{stat}”. Choose from {titles}.")
    return indexes[0], keys[0] if keys else ""


def _show(found: Imported, game: Rulebook) -> None:
    for entry in found.entries.values():
        summary = game.summary(game.stat_models["monster"].model_validate(entry.stats))
        stats = (f"{stat.name} {stat.value}" for stat in summary.stats)
        print(f"{entry.name}: {', '.join((*stats, *(trait.name for trait in summary.traits)))}")
    for row, reason in found.skipped:
        print(f"Skipped {found.unit} {row}: {reason}")
    print(f"{len(found.entries):,} read, {len(found.skipped):,} skipped.")
