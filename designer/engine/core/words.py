"""Words for the log and for prompts, in which a figure's name can be coloured or masked."""

import re
from dataclasses import dataclass
from typing import Literal, NamedTuple

from designer.engine.core.figure import Figure
from designer.model import markup
from designer.rulebook.dice import Roll
from designer.rulebook.saved import saved


class Span(NamedTuple):
    """Plain text. A figure's name has its side and its id."""

    text: str
    side: int | None = None
    stressed: bool = False
    figure: int = 0
    face: str = ""
    """Bold, italic or bold-italic, where the designer wrote it so."""


Phrase = tuple[Span, ...]


@dataclass(frozen=True, slots=True)
class Written:
    """The designer's prose as a part of a line: `table.say("It reads:", Written(text))`.

    It runs on as one paragraph, but each item of a list has a line to itself.
    """

    text: str

    def __bool__(self) -> bool:
        return bool(markup.plain(self.text).strip())

    def spans(self) -> list[Span]:
        spans, listing = list[Span](), False
        for line in (p for p in markup.paragraphs(self.text) if p.text.strip()):
            gap = "\n" if listing or line.listing else " "
            spans += [Span(gap)] * bool(spans) + paragraph_spans(line)
            listing = bool(line.listing)
        return spans


def paragraph_spans(line: markup.Paragraph) -> list[Span]:
    """One paragraph of prose, with single spaces. Of a reference it has only the words."""
    spans = [Span(f"{line.sign} ")] if line.listing else []
    for run in line.runs:
        text = re.sub(r"\s+", " ", run.text)
        if text := text.lstrip() if not spans or spans[-1].text.endswith(" ") else text:
            spans.append(Span(text, face="" if run.face == "regular" else run.face))
    return [*spans[:-1], *(last._replace(text=last.text.rstrip()) for last in spans[-1:])]


Part = str | Span | Figure | Written
Tone = Literal["plain", "quiet", "notable"]


def phrase(*parts: Part) -> Phrase:
    return tuple(
        span for p in parts for span in (p.spans() if isinstance(p, Written) else [_span(p)])
    )


def spaced(*parts: Part) -> Phrase:
    """A phrase with spaces between its parts, except before punctuation."""
    words: list[Part] = []
    for part in filter(None, parts):
        if words and not (isinstance(part, str) and part[0] in ",.:;’"):
            words.append(" ")
        words.append(part)
    return phrase(*words)


def _span(part: str | Span | Figure) -> Span:
    if isinstance(part, Figure):
        return Span(part.name, part.shown_side, figure=part.id)
    return Span(part) if isinstance(part, str) else part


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
    """The room whose read-aloud text follows it."""
    handout: int = saved("handout", 0)
    """The handout that the party gets with it."""
    aside: bool = saved("aside", False)
    """It only leads up to a room's text, and is left out unless that follows."""

    def __str__(self) -> str:
        text = plain(self.words)
        if self.roll:
            text += f": {self.roll}" + ("" if self.against is None else f" vs {self.against}")
        if self.verdict:
            text += f", {self.verdict[0].lower()}{self.verdict[1:]}"
        return f"{text}. {self.note}" if self.note else text
