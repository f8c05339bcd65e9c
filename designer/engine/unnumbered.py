"""Words for the players, without the numbers: Goblin 3 would tell of two more goblins."""

import re
from dataclasses import replace

from designer.engine.core.figure import Figure
from designer.engine.core.state import Table
from designer.engine.core.words import Line, Phrase

_NUMBER = re.compile(r" [0-9]{1,6}(?:[a-z]|-[0-9]+)?\b")
_ROOM = re.compile(r"\broom [0-9]+\b")


def name_of(figure: Figure) -> str:
    return _NUMBER.sub("", figure.name) if figure.id > 0 else figure.name


def unnumbered(table: Table, text: str, rooms: bool = True) -> str:
    """Leave `rooms` alone in the designer's own prose."""
    if not _NUMBER.search(text):
        return text
    for figure in table.figures.values():
        if figure.name in text:
            whole = rf"{re.escape(figure.name)}(?!\w|-[0-9])"
            text = name_of(figure).join(re.split(whole, text))
    return _ROOM.sub("the room", text) if rooms else text


def unnumbered_words(table: Table, words: Phrase, rooms: bool = True) -> Phrase:
    return tuple(span._replace(text=unnumbered(table, span.text, rooms)) for span in words)


def unnumbered_line(table: Table, line: Line, rooms: bool) -> Line:
    verdict, note = unnumbered(table, line.verdict), unnumbered(table, line.note)
    words = unnumbered_words(table, line.words, rooms)
    return replace(line, words=words, verdict=verdict, note=note)
