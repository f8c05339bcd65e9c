"""`overfiend [FILE]`."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from designer.cli.files import own_shelf
from designer.cli.screen import needing_qt, require_display
from designer.formats import read_file
from designer.formats.native.saved_game import SUFFIX, open_game
from designer.formats.tables.games import MonsterTable


def open_window(
    file: Annotated[Path | None, typer.Argument(metavar="[FILE]", readable=False)] = None,
    dialogs: Annotated[
        bool, typer.Option("--dialogs", help="Tell of a bad file in the window, and not here.")
    ] = False,
) -> None:
    """Open the app. The word "open" may be left out."""
    # A Windows program with no console has no standard error.
    if file and sys.stderr and not dialogs:
        _refuse_if_bad(file)
    require_display()
    with needing_qt():
        from designer.ui.app import run

        status = run(file)
    raise typer.Exit(status)


def _refuse_if_bad(file: Path) -> None:
    if file.suffix.lower() == SUFFIX:
        open_game(file)
    else:
        with suppress(MonsterTable):  # The window offers to import it.
            read_file(file, own=own_shelf().entries)
