"""Everything that is chosen about one printing. The dialog and the command line both make one."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from designer.analysis.simulate.answers import Answer
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal
from designer.model.party import Party
from designer.printing.layout.paper import MM, SIZES, SQUARES, Paper, SquareSize

DEFAULT_PARTS = ("map", "key", "roster")
MARGINS = range(6, 26)
"""In millimetres. Few printers reach nearer the edge than the least."""

Figures = Literal["standees", "tokens"]
CardBacks = Literal["none", "both-sides", "folded"]
CARD_PARTS = frozenset(("cards", "monster-cards"))

Progress = Callable[[int, int], None]
"""Told the pages done, and of how many: 0 while they are being laid out. It may raise `Stopped`."""


class Stopped(Exception):
    """The user has cancelled the printing."""


def booklet_parts(dungeon: Dungeon) -> tuple[str, ...]:
    """All that the Overfiend needs to run this dungeon, and its cover if it has a use for one."""
    cover = ("cover",) if dungeon.cover or dungeon.author.strip() else ()
    return (*DEFAULT_PARTS, *cover, *(("handouts",) if dungeon.handouts else ()))


@dataclass(frozen=True)
class Settings:
    parts: tuple[str, ...] = DEFAULT_PARTS
    paper: Paper = "a4"
    margin: int = 14
    """In millimetres."""
    square: SquareSize = "1in"
    ink_saver: bool = False
    pages: str = ""
    """Such as "1-3, 7". Blank for all."""
    figures: Figures = "standees"
    party: Party | None = None
    """For hero sheets and miniatures. None for the dungeon's own."""
    blank_heroes: bool = False
    odds: Mapping[int, str] = field(default_factory=dict)
    """By room id, a line for the key. Printing does not simulate."""
    answers: tuple[Answer, ...] = ()
    """About the whole delve, for the top of the key."""
    levels: tuple[int, ...] = ()
    rooms: tuple[int, ...] = ()
    """Both by number. They limit the tabletop parts, as `Selection` says."""
    card_backs: CardBacks = "none"

    def __post_init__(self) -> None:
        for what, name, known in (("paper", self.paper, SIZES), ("square", self.square, SQUARES)):
            if name not in known:
                choices = ", ".join(known)
                raise Refusal(f"There is no {what} called “{name}”. Choose from {choices}.")
        if self.margin not in MARGINS:
            raise Refusal(f"The margin must be from {MARGINS[0]} to {MARGINS[-1]} mm.")

    @property
    def two_sided(self) -> bool:
        """Only cards alone. Other parts are cut out, or must have no secrets on their backs."""
        return self.card_backs == "both-sides" and CARD_PARTS.issuperset(self.parts)

    @property
    def margin_points(self) -> int:
        return round(self.margin * MM)
