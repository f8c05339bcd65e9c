"""Bold, italic, lists and references in prose.

They are marks in ⟦ ⟧, which no keyboard has, so whatever is typed stays as it is. A style ends
with its line. A reference holds its own words, which each edit keeps up to date, so prose is
shown without looking anything up. Show it with `paragraphs` or `plain`, never as it is.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import Literal, NamedTuple, cast

Kind = Literal["room", "room-name", "monster", "item"]
Listing = Literal["", "bullet", "number"]

_OPEN = "⟦"
_LISTINGS: dict[Listing, str] = {"": "", "bullet": "⟦-⟧", "number": "⟦#⟧"}
_REFERENCE = r"⟦(room|room-name|monster|item) ([^⟦⟧|\n]*)\|([^⟦⟧\n]*)⟧"
_MARK = re.compile(rf"{_REFERENCE}|⟦(/?[bi]|[-#⟦])⟧")
_BRACKETS = str.maketrans("⟦⟧", "[]")


class Reference(NamedTuple):
    kind: Kind
    """A `room` reads as "room 3", and the others as a name."""
    target: str
    """A thing's id, or for an item `game:id` under each game. Empty if it is in another dungeon."""
    words: str

    @property
    def mark(self) -> str:
        return f"⟦{self.kind} {self.target}|{' '.join(self.words.translate(_BRACKETS).split())}⟧"

    @property
    def thing(self) -> int:
        """The id of its room or monster, or else 0."""
        return int(self.target) if self.target.isdecimal() and len(self.target) < 12 else 0


class Run(NamedTuple):
    text: str
    bold: bool = False
    italic: bool = False
    reference: Reference | None = None

    @property
    def face(self) -> Literal["regular", "bold", "italic", "bold-italic"]:
        if self.bold:
            return "bold-italic" if self.italic else "bold"
        return "italic" if self.italic else "regular"


class Paragraph(NamedTuple):
    runs: tuple[Run, ...]
    listing: Listing = ""
    number: int = 0
    """Its place in a numbered list."""

    @property
    def sign(self) -> str:
        """The bullet or number before an item of a list."""
        return f"{self.number}." if self.listing == "number" else "•" * bool(self.listing)

    @property
    def text(self) -> str:
        return "".join(run.text for run in self.runs)


def has_marks(text: str) -> bool:
    return _OPEN in text and _MARK.search(text) is not None


def paragraphs(text: str) -> list[Paragraph]:
    """One for each line, blank ones too."""
    found, number = [], 0
    for line in f"{text}\r\n".splitlines():
        listing: Listing = next((k for k, m in _LISTINGS.items() if m and line.startswith(m)), "")
        number = number + 1 if listing == "number" else 0
        found.append(Paragraph(tuple(_runs(line)), listing, number))
    return found


def marked_up(lines: Iterable[Paragraph]) -> str:
    """The reverse of `paragraphs`."""
    return "\n".join(_LISTINGS[line.listing] + _marked_runs(line.runs) for line in lines)


def plain(text: str) -> str:
    """Only the words, with a bullet or a number before each item of a list."""
    if not has_marks(text):
        return text
    return "\n".join(f"{p.sign} {p.text}" if p.listing else p.text for p in paragraphs(text))


def run_on(text: str) -> str:
    """As one paragraph, which keeps its styles."""
    lines = (
        _marked_runs((Run(f"{line.sign} " * bool(line.listing)), *line.runs))
        for line in paragraphs(text)
    )
    return " ".join(" ".join(lines).split())


def literal(text: str) -> str:
    """Prose that reads exactly as this text does, even if it happens to hold a mark."""
    return text.replace(_OPEN, "⟦⟦⟧") if has_marks(text) else text


def references(text: str) -> list[Reference]:
    marks = _MARK.finditer(text) if _OPEN in text else ()
    return [_reference(mark) for mark in marks if mark[1]]


def with_references(text: str, change: Callable[[Reference], Reference]) -> str:
    return _MARK.sub(lambda mark: change(_reference(mark)).mark if mark[1] else mark[0], text)


def without_references(text: str) -> str:
    """Each is left as its words, which is all that the players may have of it."""
    return _MARK.sub(lambda mark: mark[3] if mark[1] else mark[0], text)


def _reference(mark: re.Match[str]) -> Reference:
    return Reference(cast(Kind, mark[1]), mark[2], mark[3])


def _runs(line: str) -> Iterator[Run]:
    on, start = {"b": False, "i": False}, 0
    for mark in _MARK.finditer(line):
        if typed := line[start : mark.start()] + _OPEN * (mark[4] == _OPEN):
            yield Run(typed, on["b"], on["i"])
        start = mark.end()
        if mark[1]:
            yield Run(mark[3], on["b"], on["i"], _reference(mark))
        elif mark[4][-1] in on:
            on[mark[4][-1]] = mark[4][0] != "/"
    if line[start:]:
        yield Run(line[start:], on["b"], on["i"])


def _marked_runs(runs: Iterable[Run]) -> str:
    line = ""
    for (bold, italic), alike in groupby((r for r in runs if r.text), lambda r: (r.bold, r.italic)):
        text = "".join(
            "".join(run.reference.mark for run in same if run.reference)
            if referring
            else literal("".join(run.text for run in same))
            for referring, same in groupby(alike, lambda run: run.reference is not None)
        )
        text = f"⟦i⟧{text}⟦/i⟧" if italic else text
        line += f"⟦b⟧{text}⟦/b⟧" if bold else text
    return line
