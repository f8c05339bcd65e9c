"""Reading the log as headings and lines."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from designer.engine.core.log import Began
from designer.engine.core.state import Table
from designer.engine.core.words import Line, paragraph_spans, phrase
from designer.model.markup import paragraphs
from designer.model.things import Room


class ReadAloud(Line):
    """A paragraph of what the designer wrote for the players: a room's text, or a handout's."""


@dataclass(frozen=True)
class Pictured(ReadAloud):
    """A room's picture, with a few words for where it cannot be shown."""

    png: bytes = field(default=b"", repr=False)


class Reader:
    """Reads a log as it grows. A phase in which nothing happens gets no heading."""

    def __init__(
        self,
        table: Table,
        wording: Callable[[Table, int], Line | None] | None = None,
        aloud: bool = False,
    ) -> None:
        """`wording` gives the line at an index of the log, if that is not the Overfiend's.

        With `aloud`, the text of each room and handout comes too.
        """
        self._aloud = aloud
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
                text = _read_aloud(self._table, line) if self._aloud else []
                if line.aside and not text:
                    continue
                if self._began:
                    yield from self._heading(self._began, line)
                yield line
                yield from text

    def _heading(self, began: Began, line: Line) -> Iterator[str]:
        self._began = None
        yield began.heading(self._table)


def _read_aloud(table: Table, line: Line) -> list[ReadAloud]:
    dungeon, text, pictures = table.delve.dungeon, "", list[ReadAloud]()
    if line.room and (found := dungeon.find(line.room)) and isinstance(room := found[1], Room):
        text = room.read_aloud
        if png := dungeon.pictures.get(room.picture):
            pictures.append(Pictured(phrase("(A picture of the room)"), png=png))
    elif line.handout and (handout := dungeon.handout(line.handout)):
        text = handout.text
    written = (
        (paragraph for paragraph in paragraphs(text) if paragraph.text.strip()) if text else ()
    )
    lines = (ReadAloud(tuple(paragraph_spans(each)), handout=line.handout) for each in written)
    return [*pictures, *lines]


def _whole_line(table: Table, index: int) -> Line | None:
    return table.log[index].line(table)


def transcript(table: Table, aloud: bool = False) -> str:
    def written(entry: str | Line) -> str:
        indent = "  | " if isinstance(entry, ReadAloud) else "  "
        return f"\n{entry}" if isinstance(entry, str) else f"{indent}{entry}"

    return "\n".join(map(written, Reader(table, aloud=aloud).more())).lstrip("\n")
