"""Output with no control codes, which survives an old code page, a closed pipe or no terminal."""

import codecs
import errno
import io
import os
import re
import sys
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Annotated, TextIO, cast

import typer

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]

_PLAIN = dict(zip("“”‘’–—−×·→", "\"\"''---x->", strict=True))
# All control codes but tab and newline, the marks that reverse a line, and undecoded bytes that
# would be written back as control codes.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\udc80-\udc9f]")


class _Filtered:
    """A stream that writes a space for each control code, since a user's file may hold any."""

    def __init__(self, unfiltered: TextIO) -> None:
        self.unfiltered = unfiltered

    def write(self, text: str) -> int:
        self.unfiltered.write(_CONTROL.sub(" ", text))
        return len(text)

    def __getattr__(self, name: str) -> object:
        return getattr(self.unfiltered, name)


@contextmanager
def safe_streams() -> Iterator[None]:
    """Whatever is printed within it reaches the terminal as text, in letters that it has."""
    codecs.register_error("nearest", _nearest)
    streams = sys.stdout, sys.stderr
    for stream in streams:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="nearest")
    sys.stdout, sys.stderr = (stream and cast(TextIO, _Filtered(stream)) for stream in streams)
    try:
        yield
    finally:
        sys.stdout, sys.stderr = streams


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
    # Its carriage returns are the only control codes that are meant.
    stream = sys.stderr.unfiltered if isinstance(sys.stderr, _Filtered) else sys.stderr

    def show(done: int) -> None:
        if shown:
            bar = "#" * (30 * done // total)
            print(f"\r[{bar:30}] {done:,} of {total:,}", end="", file=stream, flush=True)

    try:
        yield show
    finally:
        if shown:
            print(f"\r{'':60}\r", end="", file=stream)


def reader_left(error: OSError) -> bool:
    """As `head` does once it has seen enough. Windows calls that an invalid argument."""
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or on_windows


def silence_output() -> None:
    """Python flushes once more as it exits, and would report the same failure with a traceback."""
    with suppress(OSError, AttributeError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
