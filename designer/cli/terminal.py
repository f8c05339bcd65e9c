"""Output that survives any terminal: an old code page, a closed pipe, or no terminal at all."""

import codecs
import errno
import io
import os
import sys
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Annotated

import typer

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]

_PLAIN = dict(zip("“”‘’–—−×·→", "\"\"''---x->", strict=True))


def prepare_streams() -> None:
    codecs.register_error("nearest", _nearest)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="nearest")


def _nearest(error: UnicodeError) -> tuple[bytes, int]:
    """The closest that an encoding has to a character that it lacks."""
    if not isinstance(error, UnicodeEncodeError):
        raise error
    letter = error.object[error.start]
    if "\udc80" <= letter <= "\udcff":
        # A byte of a file's name that this locale could not decode goes back as it came.
        return letter.encode("ascii", "surrogateescape"), error.start + 1
    plain = unicodedata.normalize("NFKD", _PLAIN.get(letter, letter)).encode("ascii", "ignore")
    return plain or b"?", error.start + 1


def complain(message: str) -> None:
    """On standard error, so that it never mixes with a result."""
    if sys.stderr:
        with suppress(OSError):
            print(f"overfiend: {message}", file=sys.stderr)


@contextmanager
def progress_bar(total: int) -> Iterator[Callable[[int], None]]:
    """On standard error, and only if that is a terminal."""
    shown = bool(sys.stderr) and sys.stderr.isatty()

    def show(done: int) -> None:
        if shown:
            bar = "#" * (30 * done // total)
            print(f"\r[{bar:30}] {done:,} of {total:,}", end="", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        if shown:
            print(f"\r{'':60}\r", end="", file=sys.stderr)


def reader_left(error: OSError) -> bool:
    """As `head` does once it has seen enough. Windows calls that an invalid argument."""
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or on_windows


def silence_output() -> None:
    """Python flushes once more as it exits, and would report the same failure with a traceback."""
    with suppress(OSError, AttributeError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
