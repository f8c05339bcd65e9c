"""How a game asks for a column of somebody's monster table."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

BLANKS = ("", "-", "–", "—", "−", "--", "n/a", "none")


class Sample(NamedTuple):
    """A column of a table, from which to tell what it holds. Blank cells are empty."""

    heading: str
    """In lower case and American spelling, with only its letters and digits."""
    cells: Sequence[str]
    others: Mapping[str, Sequence[str]]
    """The table's other columns, by such headings."""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def beside(self, *headings: str) -> Sequence[str]:
        """The first of these columns that the table has, or else blanks."""
        found = (self.others[heading] for heading in headings if heading in self.others)
        return next(found, [""] * len(self.cells))


@dataclass(frozen=True)
class Column:
    key: str
    title: str
    headings: tuple[str, ...] = ()
    """What else it goes by, likeliest first."""
    shared: tuple[str, ...] = ()
    """Headings that other kinds of column have too."""
    pattern: str = ""
    """Matches further headings, written as `Sample.heading` is."""
    fits: Callable[[Sample], bool] | None = None
    """Whether a column with one of these headings is of this kind."""
    doubt: Callable[[Sample], str] | None = None
    """The question to ask about one that fits no kind. With none, the column is left out."""
    known_by: Callable[[Sample], bool] | None = None
    """Finds it by its cells, when no heading names it."""
    vital: bool = False
    """A table needs one of a game's vital columns."""
    noted: bool = False
    """Any words in it are also kept in the monster's description."""
    many: bool = False
    """Several columns may hold it, and their cells are joined as lines."""
    reads_none: bool = False
    """A dash or “None” in it means something, and is not a blank."""

    @property
    def names(self) -> tuple[str, ...]:
        return self.title, *self.headings, *self.shared
