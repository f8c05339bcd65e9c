"""`overfiend desktop`."""

from typing import Annotated

import typer

from designer.cli.screen import needing_qt


def desktop(
    remove: Annotated[bool, typer.Option("--remove", help="Take them away again.")] = False,
) -> None:
    """Give this user a menu entry and the .dungeon file type."""
    with needing_qt():
        from designer import desktop

    print(desktop.remove() if remove else desktop.add())
