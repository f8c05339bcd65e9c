"""A hero or monster in play, and the card that describes it."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple

from typing_extensions import TypeVar

from designer.engine.board.grid import NOWHERE, Footprint, Tile
from designer.rulebook.rulebook import Stat
from designer.rulebook.saved import saved

HEROES, MONSTERS = 0, 1
AT_PEACE = 2
"""No figure's `side`, but what its name is coloured by while it is nobody's enemy."""

Peace = Literal[
    "", "parley", "neutral", "friendly", "captive", "surrendered", "escort", "out", "gone", "fled"
]


@dataclass(slots=True, eq=False)
class Figure:
    """Who and where. Each game adds its own stats and its own idea of harm."""

    id: int = saved("id")
    name: str = saved("name")
    side: int = saved("side")
    size: tuple[int, int] = saved("size", (1, 1))
    tile: Tile = saved("tile", NOWHERE)
    tiles: Footprint = saved("tiles", ())
    """Empty while it is off the board. `tile` then stays where it last stood."""
    fallen: bool = saved("fallen", False)
    knockouts: int = saved("knockouts", 0)
    """How often it has fallen under the house rule that spares the party's lives."""
    in_sight: bool = saved("in_sight", False)
    """Whether the heroes can see this monster."""
    last_seen: Tile = saved("last_seen", NOWHERE)
    """Where the heroes think that this monster is."""
    last_saw_hero_at: Tile = saved("quarry", NOWHERE)
    """Where this monster last saw a hero."""
    cannot_reach_party: bool = saved("baffled", False)
    """It has found that it cannot get at the party, and starts no fight until it can."""
    met: bool = saved("met", False)
    """Whether the heroes have ever seen this monster."""
    hidden: bool = saved("hidden", False)
    sees_hidden: bool = saved("keen", False)
    """It sees the hidden, and points them out to its friends."""
    dark_sight: int = saved("dark_sight", 1)
    """How far a hero sees where there is no light. Monsters need none."""
    asleep: bool = saved("asleep", False)
    dormant: bool = saved("dormant", False)
    """It is still in the sleep or the ambush that it was placed in."""
    neutral: bool = saved("aloof", False)
    """A monster that starts no fight by seeing a hero. Its game says when it fights."""
    helpless: bool = saved("helpless", False)
    """Still in the game, but it cannot act or walk. A friend may carry it."""
    flying: bool = saved("aloft", False)
    """Off the floor, so that it sets off no trap there."""
    forewarned: bool = saved("forewarned", False)
    """The next ambush will not surprise this hero."""
    follower: bool = saved("follower", False)
    """On the heroes' side, but no hero: it never leads, and the party can do without it."""
    summoned: bool = saved("summoned", False)
    dismissed: bool = saved("dismissed", False)
    """The Overfiend took it off the board. It counts as fallen, but not as slain."""
    marks: tuple[str, ...] = saved("marks", ())
    """Conditions in the Overfiend's own words, which no rule reads."""
    peace: Peace = saved("peace", "")
    """Why it is on neither side's list, but one of `Table.bystanders` or off the board alive."""

    if TYPE_CHECKING:
        is_monster: ClassVar[int]
        """`side`, to be read as true or false."""

    @property
    def down(self) -> bool:
        return self.fallen or self.helpless

    @property
    def knocked_out(self) -> bool:
        """It has fallen, but will come round."""
        return self.fallen and self.knockouts > 0 and not self.dismissed

    @property
    def lost(self) -> bool:
        """It has fallen, and will not come round."""
        return self.fallen and not self.knocked_out

    @property
    def shown_side(self) -> int:
        return self.side if self.peace in ("", "parley", "surrendered", "fled") else AT_PEACE

    @property
    def unseen(self) -> bool:
        """Whether what it does now is for the Overfiend's eyes only."""
        return self.side == MONSTERS and not self.in_sight


# The slot of `side`, under a second name. It is read so often that a property would cost time.
Figure.is_monster = vars(Figure)["side"]

F = TypeVar("F", bound=Figure, default=Any)


class Boxes(NamedTuple):
    """One level of a wound track."""

    name: str
    ticked: int
    of: int


@dataclass(frozen=True)
class Card:
    """A figure as it now stands, in words."""

    stats: tuple[Stat, ...] = ()
    gear: tuple[str, ...] = ()
    conditions: tuple[str, ...] = ()
    left: int = 0
    full: int = 0
    """How much harm it can take, in a game that counts it so."""
    track: tuple[Boxes, ...] = ()
    states: tuple[str, ...] = ()
    """In a game of wounds and not points: its boxes, and what each value of `left` is called."""

    @property
    def harm(self) -> str:
        counts = self.full and not self.states
        return f"{self.left} / {self.full}" if counts else self.harm_at(self.left)

    def harm_at(self, left: int) -> str:
        return self.states[min(left, len(self.states) - 1)] if self.states else ""
