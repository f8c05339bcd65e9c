"""`overfiend export`."""

from pathlib import Path
from typing import Annotated

import typer

from designer.cli.files import Source, Target, about, check_apart, check_ending, load, replacing
from designer.cli.screen import needing_qt
from designer.cli.terminal import complain
from designer.content.saving import write_atomically
from designer.formats import SUFFIX, save_dungeon
from designer.formats.exporters.exporting import (
    FOUNDRY_SUFFIX,
    MAP_KINDS,
    ROSTER_SUFFIX,
    TABLETOP_SUFFIX,
    name_warning,
)
from designer.formats.exporters.foundry.scene import how_to_import, is_in_the_way, picture_beside
from designer.formats.exporters.players_copy import exported_map, players_file
from designer.formats.exporters.roster_csv import roster_csv
from designer.model.dungeon import Dungeon
from designer.model.errors import BadFile, Refusal


def export(
    file: Source,
    output: Target,
    level: Annotated[
        int | None, typer.Option(metavar="N", help="Only this level, counting from 1.")
    ] = None,
    players: Annotated[
        bool,
        typer.Option("--players", help="Leave out the secrets: usual for a .dd2vtt."),
    ] = False,
    overfiend: Annotated[
        bool, typer.Option("--overfiend", help="Show everything, even in a .dd2vtt.")
    ] = False,
    pixels: Annotated[
        int | None,
        typer.Option(metavar="N", help="Pixels a square: usually 50, or 100 for a tabletop."),
    ] = None,
    walls: Annotated[
        bool | None,
        typer.Option(
            "--walls/--no-walls",
            help="Draw walls and doors over a battle map's picture: usually not for the "
            "players or for Foundry.",
            show_default=False,
        ),
    ] = None,
    grid: Annotated[
        bool | None,
        typer.Option(
            "--grid/--no-grid",
            help="Draw the grid on a map: usually as the dungeon has it.",
            show_default=False,
        ),
    ] = None,
) -> None:
    """Write a map, a roster or a .dungeon file.

    OUT's ending says which: .png, .jpg, .webp, .svg or .dd2vtt for a map, .json for a Foundry
    scene with its picture beside it, .csv for a roster, or .dungeon.
    """
    for option, number in (("--level", level), ("--pixels", pixels)):
        if number is not None and number < 1:
            raise Refusal(f"{option} must be 1 or more.")
    if players and overfiend:
        raise Refusal("choose either --players or --overfiend, not both.")
    check_ending(output, SUFFIX, *MAP_KINDS, ROSTER_SUFFIX)
    check_apart(output, file)
    whole, suffix = load(file), output.suffix.lower()
    if suffix == FOUNDRY_SUFFIX:
        _check_picture(output, file)
    players = players or (suffix == TABLETOP_SUFFIX and not overfiend)
    with about(file), replacing(output):
        if players and suffix == ROSTER_SUFFIX:
            raise Refusal("the players have no roster of monsters. Leave out --players.")
        if level is not None and level > len(whole.levels):
            raise Refusal(f"there is no level {level}. The last is level {len(whole.levels)}.")
        # Levels keep the Overfiend's numbers, even where the players know of fewer.
        chosen = None if level is None else whole.levels[level - 1].id
        dungeon, advice = _players_copy(whole, chosen) if players else (whole, "")
        if suffix == SUFFIX:
            only = dungeon if chosen is None else dungeon.but(levels=(dungeon.level(chosen),))
            with needing_qt():
                save_dungeon(players_file(only, whole) if players else only, output)
        elif suffix == ROSTER_SUFFIX:
            write_atomically(output, roster_csv(dungeon, chosen))
        else:
            shown, kind = chosen or dungeon.levels[0].id, MAP_KINDS[suffix]
            pixels = pixels or kind.pixels_for(dungeon.level(shown))
            walls = not (players or suffix == FOUNDRY_SUFFIX) if walls is None else walls
            dungeon = dungeon if grid is None else dungeon.but(grid=grid)
            with needing_qt():
                kind.write(output, dungeon, shown, pixels, walls, players)
            if level is None and len(dungeon.levels) > 1:
                number = whole.level_number(shown)
                complain(f"{output}: this is level {number}. Choose another with --level.")
    for remark in filter(None, (advice, name_warning(output))):
        complain(f"{output}: {remark}")
    print(f"Wrote {output}")
    if suffix == FOUNDRY_SUFFIX:
        print(f"Wrote {picture_beside(output)}\n{how_to_import(output)}")


def _check_picture(scene: Path, source: Path) -> None:
    """Nobody named the picture, so it may replace only that of an earlier export."""
    check_apart(picture_beside(scene), source)
    if is_in_the_way(scene):
        cause = "the scene’s picture would replace this file. Move it, or choose another name."
        raise BadFile(picture_beside(scene), cause)


def _players_copy(whole: Dungeon, level_id: int | None) -> tuple[Dungeon, str]:
    """With advice on what it leaves out. Refused if it has nothing of the level that is wanted."""
    known = exported_map(whole)
    if not (known.seen[level_id] if level_id else any(known.seen.values())):
        what = f"level {whole.level_number(level_id)}" if level_id else "this dungeon"
        cause = f"the players know nothing of {what}, so they have no map of it."
        raise Refusal(f"{cause} {known.advice()}".strip())
    return known.dungeon, known.advice()
