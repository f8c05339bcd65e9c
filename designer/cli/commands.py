"""Choosing the command, and turning how it ends into an exit status."""

import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated

import typer

from designer import __version__
from designer.cli.terminal import complain, reader_left, safe_streams, silence_output

COMMANDS = {
    "open": ("designer.cli.window", "open_window"),
    "info": ("designer.cli.info", "info"),
    "check": ("designer.cli.check", "check"),
    "play": ("designer.cli.play", "play"),
    "simulate": ("designer.cli.simulate", "simulate"),
    "suggest": ("designer.cli.suggest", "suggest"),
    "print": ("designer.cli.printing", "print_pdf"),
    "export": ("designer.cli.export", "export"),
    "monsters": ("designer.cli.monsters", "monsters"),
    "generate": ("designer.cli.generating", "generate"),
    "stock": ("designer.cli.generating", "stock"),
    "desktop": ("designer.cli.desktop", "desktop"),
}
"""Each one's module and function. Only the one that runs is imported, so it starts quickly."""

BAD_INPUT = 2


@safe_streams()
def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    if not words or (len(words) == 1 and words[0] not in COMMANDS and words[0][:1] != "-"):
        words.insert(0, "open")
    try:
        status = _run(words)
        if sys.stdout:
            sys.stdout.flush()
    except OSError as error:
        silence_output()
        if reader_left(error):
            return 0
        complain(f"{error.filename or 'the output'}: {error.strerror or error}")
        return BAD_INPUT
    return status


def _run(words: list[str]) -> int:
    try:
        _commands_for(words[0])(words, prog_name="overfiend")
    except SystemExit as stop:
        # Typer turns a closed pipe into status 1, which here means a flaw in the dungeon.
        if isinstance(stop.__context__, BrokenPipeError):
            raise stop.__context__ from None
        return stop.code if isinstance(stop.code, int) else int(stop.code is not None)
    except Exception as error:
        # Importing this loads pydantic, which --version need not wait for.
        from designer.model.errors import Refusal

        if not isinstance(error, Refusal):
            raise
        complain(str(error))
        return BAD_INPUT
    return 0


def _commands_for(first_word: str) -> typer.Typer:
    app = typer.Typer(
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        subcommand_metavar="[FILE] | COMMAND [ARGS]...",
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_overfiend)
    for name, (module, function) in COMMANDS.items():
        if first_word == name or first_word not in (*COMMANDS, "--version"):
            app.command(name)(getattr(import_module(module), function))
    return app


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"Overfiend {__version__}")
        raise typer.Exit


def _overfiend(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Draw, stock, play-test and print dungeons. With no command, the app opens."""
