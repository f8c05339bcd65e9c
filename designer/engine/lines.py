"""Events are facts, kept as they happen. They become lines of the log only when it is read."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Set
from dataclasses import dataclass
from typing import Literal, NamedTuple

from designer.engine.table import EXPLORING, AnyTable, Figure
from designer.model.saved import saved


class Span(NamedTuple):
    """Plain text. A figure's name has its side and its id."""

    text: str
    side: int | None = None
    stressed: bool = False
    figure: int = 0


Phrase = tuple[Span, ...]
Tone = Literal["plain", "quiet", "notable"]


def phrase(*parts: str | Span | Figure) -> Phrase:
    return tuple(
        _name(p) if isinstance(p, Figure) else Span(p) if isinstance(p, str) else p for p in parts
    )


def _name(figure: Figure) -> Span:
    return Span(figure.name, figure.side, figure=figure.id)


def plain(words: Phrase) -> str:
    return "".join(span.text for span in words)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def listed(names: Iterable[str]) -> str:
    *most, last = list(names) or [""]
    return f"{', '.join(most)} and {last}" if most else last


def tallied(names: Iterable[str]) -> list[str]:
    """Each once, as in "Torch ×3"."""
    return [name if times == 1 else f"{name} ×{times}" for name, times in Counter(names).items()]


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−")


def capitalised(words: str) -> str:
    """Unlike `str.capitalize`, it leaves the names further on as they are."""
    return words[:1].upper() + words[1:]


def sentence(words: str) -> str:
    return f"{capitalised(words)}."


def a(noun: str) -> str:
    return f"an {noun}" if noun[:1].lower() in "aeiou" else f"a {noun}"


FUDGE = 3
"""The sides of a Fudge die, whose faces count -1, 0 and +1."""


class Roll(NamedTuple):
    faces: tuple[int, ...]
    bonus: int
    side: int
    sides: int = 6
    dropped: tuple[int, ...] = ()
    """Faces that were rolled with these, but do not count."""

    @property
    def total(self) -> int:
        return sum(self.faces) + self.bonus

    @property
    def addition(self) -> str:
        """What stands between the dice and the total. Nothing, for one die with no bonus."""
        if self.bonus:
            return f"{'+' if self.bonus > 0 else '−'} {abs(self.bonus)} ="
        return "=" if len(self.faces) > 1 else ""

    def shown(self, face: int) -> str:
        return "− +"[face + 1] if self.sides == FUDGE else str(face)

    def __str__(self) -> str:
        dice = "".join(f"[{self.shown(face)}]" for face in self.faces)
        dice += "".join(f"({self.shown(face)})" for face in self.dropped)
        return f"{dice} {self.addition} {self.total}" if self.addition else dice


@dataclass(frozen=True, slots=True)
class Line:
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


class Event:
    __slots__ = ()

    def line(self, table: AnyTable) -> Line | None:
        """`None` for a fact that needs no words."""
        return None

    def line_for_party(self, table: AnyTable, seen: Set[int]) -> Line | None:
        """For an event that words itself otherwise when only these figures were seen."""
        return self.line(table)


@dataclass(slots=True)
class Began(Event):
    turn: int = saved("turn")
    phase: int = saved("phase")

    def heading(self, table: AnyTable) -> str:
        name = "Exploring" if self.phase == EXPLORING else table.delve.rules.phases[self.phase]
        return f"Turn {self.turn} · {name}"


def begin(table: AnyTable, phase: int) -> None:
    table.phase = phase
    table.log.append(Began(table.turn, phase))


class Reader:
    """Reads a log as it grows. A phase in which nothing happens gets no heading."""

    def __init__(
        self, table: AnyTable, wording: Callable[[AnyTable, int], Line | None] | None = None
    ) -> None:
        """`wording` gives the line at an index of the log, if that is not the Overfiend's."""
        self._table, self._wording, self._read = table, wording or _whole_line, 0
        self._began: Began | None = None

    @property
    def index(self) -> int:
        """The place in the log of the event behind the last line that it gave."""
        return self._read - 1

    def more(self) -> Iterator[str | Line]:
        """The headings and lines since it was last asked."""
        while self._read < len(self._table.log):
            event = self._table.log[self._read]
            self._read += 1
            if isinstance(event, Began):
                self._began = event
            elif line := self._wording(self._table, self.index):
                if self._began:
                    yield self._began.heading(self._table)
                    self._began = None
                yield line


def _whole_line(table: AnyTable, index: int) -> Line | None:
    return table.log[index].line(table)


def transcript(table: AnyTable) -> str:
    entries = Reader(table).more()
    return "\n".join(f"\n{e}" if isinstance(e, str) else f"  {e}" for e in entries).lstrip("\n")
