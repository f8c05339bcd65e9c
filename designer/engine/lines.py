"""Reading the log as headings and lines."""

from collections.abc import Callable, Iterator

from designer.engine.core.log import Began
from designer.engine.core.state import Table
from designer.engine.core.words import Line


class Reader:
    """Reads a log as it grows. A phase in which nothing happens gets no heading."""

    def __init__(
        self, table: Table, wording: Callable[[Table, int], Line | None] | None = None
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


def _whole_line(table: Table, index: int) -> Line | None:
    return table.log[index].line(table)


def transcript(table: Table) -> str:
    entries = Reader(table).more()
    return "\n".join(f"\n{e}" if isinstance(e, str) else f"  {e}" for e in entries).lstrip("\n")
