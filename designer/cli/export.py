"""`overfiend export`."""

from pathlib import Path
from typing import Annotated

import typer

from designer.cli.files import Source, Target, about, check_apart, check_ending, load, replacing
from designer.cli.screen import needing_qt
from designer.cli.terminal import complain
from designer.content.saving import write_atomically
from designer.formats import SUFFIX, save_dungeon
from designer.formats.exporting import MAP_KINDS, ROSTER_SUFFIX, name_warning
from designer.formats.players_copy import players_file
from designer.formats.roster_csv import roster_csv
from designer.geometry.known import as_known, backdrop_warning
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal


def export(
    file: Source,
    output: Target,
    level: Annotated[
        int | None, typer.Option(metavar="N", help="Only this level, counting from 1.")
    ] = None,
    players: Annotated[
        bool, typer.Option("--players", help="Leave out what the players may not know.")
    ] = False,
    pixels: Annotated[
        int | None,
        typer.Option(metavar="N", help="Pixels a square: usually 50, or 100 for .dd2vtt."),
    ] = None,
    walls: Annotated[
        bool | None,
        typer.Option(
            "--walls/--no-walls",
            help="Draw walls and doors over a battle map's picture: usually not for the players.",
            show_default=False,
        ),
    ] = None,
) -> None:
    """Write a map, a roster or a .dungeon file.

    OUT's ending says which: .png, .svg or .dd2vtt for a map, .csv for a roster, or .dungeon.
    """
    for option, number in (("--level", level), ("--pixels", pixels)):
        if number is not None and number < 1:
            raise Refusal(f"{option} must be 1 or more.")
    check_ending(output, SUFFIX, *MAP_KINDS, ROSTER_SUFFIX)
    check_apart(output, file)
    whole, suffix = load(file), output.suffix.lower()
    with about(file), replacing(output):
        dungeon = as_known(whole) if players else whole
        chosen = None if level is None else _level_id(level, whole, dungeon)
        if suffix == SUFFIX:
            only = dungeon if chosen is None else dungeon.but(levels=(dungeon.level(chosen),))
            with needing_qt():
                save_dungeon(players_file(only) if players else only, output)
        elif suffix == ROSTER_SUFFIX:
            if players:
                raise Refusal("the players have no roster of monsters. Leave out --players.")
            write_atomically(output, roster_csv(dungeon, chosen))
        else:
            shown = chosen or dungeon.levels[0].id
            _write_map(dungeon, shown, pixels, not players if walls is None else walls, output)
            if level is None and len(dungeon.levels) > 1:
                number = whole.level_number(shown)
                complain(f"{output}: this is level {number}. Choose another with --level.")
    if players:
        whole_file = suffix == SUFFIX and chosen is None
        levels = dungeon.levels if whole_file else [dungeon.level(chosen or dungeon.levels[0].id)]
        if warning := backdrop_warning(levels):
            complain(f"{output}: {warning}")
    print(f"Wrote {output}")


def _level_id(number: int, whole: Dungeon, shown: Dungeon) -> int:
    """Levels keep the Overfiend's numbers, even where the players know of fewer."""
    if number > len(whole.levels):
        raise Refusal(f"there is no level {number}. The last is level {len(whole.levels)}.")
    level_id = whole.levels[number - 1].id
    if not shown.has_level(level_id):
        raise Refusal(f"the players know nothing of level {number}, so they have no map of it.")
    return level_id


def _write_map(
    dungeon: Dungeon, level_id: int, pixels: int | None, walls: bool, output: Path
) -> None:
    kind = MAP_KINDS[output.suffix.lower()]
    pixels = pixels or kind.pixels_for(dungeon.level(level_id))
    with needing_qt():
        data = kind.draw(dungeon, level_id, pixels, walls)
    write_atomically(output, data)
    if warning := name_warning(output):
        complain(f"{output}: {warning}")
