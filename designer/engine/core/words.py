"""Words for the log and for prompts, in which a figure's name can be coloured or masked."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from designer.engine.core.figure import Figure
from designer.model.saved import saved
from designer.rulebook.dice import Roll


class Span(NamedTuple):
    """Plain text. A figure's name has its side and its id."""

    text: str
    side: int | None = None
    stressed: bool = False
    figure: int = 0


Phrase = tuple[Span, ...]


Part = str | Span | Figure
Tone = Literal["plain", "quiet", "notable"]


def phrase(*parts: Part) -> Phrase:
    return tuple(
        _name(p) if isinstance(p, Figure) else Span(p) if isinstance(p, str) else p for p in parts
    )


def spaced(*parts: Part) -> Phrase:
    """A phrase with spaces between its parts, except before punctuation."""
    words: list[Part] = []
    for part in filter(None, parts):
        if words and not (isinstance(part, str) and part[0] in ",.:;’"):
            words.append(" ")
        words.append(part)
    return phrase(*words)


def _name(figure: Figure) -> Span:
    return Span(figure.name, figure.side, figure=figure.id)


def plain(words: Phrase) -> str:
    return "".join(span.text for span in words)


@dataclass(frozen=True, slots=True)
class Line:
    """One line of the log."""

    words: Phrase = saved("words")
    roll: Roll | None = saved("roll", None)
    against: Roll | int | None = saved("against", None)
    verdict: str = saved("verdict", "")
    note: str = saved("note", "")
    tone: Tone = saved("tone", "plain")
    failed: bool = saved("failed", False)
    private: bool = saved("private", False)
    """For the Overfiend's eyes: it gives away something that the party has not found."""
    room: int = saved("room", 0)
    """The room that the party enters with it, whose read-aloud text follows."""

    def __str__(self) -> str:
        text = plain(self.words)
        if self.roll:
            text += f": {self.roll}" + ("" if self.against is None else f" vs {self.against}")
        if self.verdict:
            text += f", {self.verdict[0].lower()}{self.verdict[1:]}"
        return f"{text}. {self.note}" if self.note else text
