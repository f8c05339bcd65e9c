"""The file that a command reads, and the one that it writes."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated

import typer

from designer.cli.terminal import complain
from designer.editing.entries import embed
from designer.formats import read_file
from designer.formats.native.own_library import OwnLibrary
from designer.formats.native.recovery import keep_replaced
from designer.model.dungeon import Dungeon
from designer.model.errors import BadFile, Refusal
from designer.text import listed

Source = Annotated[
    Path,
    typer.Argument(
        metavar="FILE",
        readable=False,
        help="A .dungeon file, a text sketch, or a map from Dungeon Scrawl, One Page Dungeon, "
        "donjon or Universal VTT.",
    ),
]
Target = Annotated[
    Path, typer.Option("--output", "-o", metavar="OUT", readable=False, help="The file to write.")
]


def load(file: Path) -> Dungeon:
    """Also passes on whatever an import has to report."""
    shelf = own_shelf()
    opened = read_file(file, own=shelf.entries)
    for remark in filter(None, (opened.summary, *opened.report)):
        complain(f"{file}: {remark}")
    if opened.native:
        return opened.dungeon
    return embed(opened.dungeon, opened.dungeon.entries, shelf.pictures, overwrite=True)


def own_shelf() -> OwnLibrary:
    """A damaged library is no reason to refuse a file that may not need it."""
    shelf = OwnLibrary()
    if shelf.problem:
        complain(f"your own library was left out: {shelf.problem}")
    return shelf


def check_ending(target: Path, *suffixes: str) -> None:
    if target.suffix.lower() not in suffixes:
        raise BadFile(target, f"the name must end in {listed(suffixes, 'or')}")


def check_apart(target: Path, source: Path) -> None:
    # Either may not exist, which reading or writing it will explain.
    with suppress(OSError):
        if target.samefile(source):
            raise BadFile(target, "that is the file being read. Choose another name.")


@contextmanager
def replacing(target: Path) -> Iterator[None]:
    """Goes round the writing of `target`, so that what it held is kept as a recovery copy."""
    copy = keep_replaced(target)
    yield
    if copy:
        complain(f"{target}: the file that this replaced is kept as a recovery copy: {copy}")


@contextmanager
def about(file: Path) -> Iterator[None]:
    """Put the file's name on any refusal that lacks one."""
    try:
        yield
    except BadFile:
        raise
    except Refusal as refusal:
        raise BadFile(file, str(refusal)) from None
