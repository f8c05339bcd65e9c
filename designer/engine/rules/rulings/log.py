"""Rulings in the log: who gets to read one, and a line in the Overfiend's own words."""

from collections.abc import Iterator
from contextlib import contextmanager

from designer.engine.board.grid import Footprint
from designer.engine.core.figure import Figure
from designer.engine.core.log import Said
from designer.engine.core.state import Table
from designer.engine.core.words import Part, Span
from designer.model.errors import Refusal

MOST_LETTERS = 500
OVERFIEND = Span("The Overfiend", stressed=True)


def log_ruling(table: Table, *words: Part, private: bool | None = None, note: str = "") -> None:
    """It is private if it is about an unseen monster, unless told otherwise."""
    if private is None:
        private = any(isinstance(part, Figure) and part.unseen for part in words)
    table.say(OVERFIEND, *words, note=note, tone="notable", private=private)


def in_sight(table: Table, tiles: Footprint) -> bool:
    return any(not table.sight(hero).isdisjoint(tiles) for hero in table.heroes)


@contextmanager
def privately(table: Table, private: bool = True) -> Iterator[None]:
    """Whatever the rules say meanwhile is for the Overfiend only."""
    logged = len(table.log)
    yield
    for entry in table.log[logged:] if private else ():
        if isinstance(entry, Said):
            entry.private = True


def tidied(text: str, most: int = MOST_LETTERS) -> str:
    """What was typed, on one line and with no control codes."""
    text = " ".join("".join(c if c.isprintable() else " " for c in text).split())
    if not text:
        raise Refusal("Type a few words first.")
    if len(text) > most:
        raise Refusal(f"That has {len(text):,} letters, and there is room for {most}.")
    return text


def write_line(table: Table, text: str, secret: bool) -> None:
    log_ruling(table, "notes:" if secret else "says:", Span(tidied(text)), private=secret)
