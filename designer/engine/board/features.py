"""A dungeon's things as play needs them. None of these changes during a game."""

from dataclasses import dataclass, field
from typing import Literal, Self

from designer.engine.board.grid import NOWHERE, Footprint, Tile
from designer.model import events
from designer.model.base import Frozen
from designer.model.entries import Entry
from designer.model.party import Member
from designer.model.things import Attitude, Morale, Stance, Waking
from designer.rulebook.saved import saved

OPEN, SHUT, LOCKED, SECRET = range(4)
"""The states of a door. A figure can walk through in the first two."""


@dataclass(frozen=True, slots=True)
class Feature:
    id: int = field(metadata={"alias": "id"})
    """That of the placed thing. A door shares its id with its lock and its trap."""
    name: str = field(metadata={"alias": "name"})
    tiles: Footprint = field(metadata={"alias": "tiles"})

    def __deepcopy__(self, memo: object) -> Self:
        return self


@dataclass(frozen=True, slots=True)
class Door(Feature):
    """An edge whose state can change: a door, or the far side of a secret door's recess.

    The edges of a wide door share one state. In `Board.doors` it has the tiles of them all.
    """

    index: int
    """Where its state is in `Table.door_states`."""
    found: int
    """Its state once it is no secret."""
    see_through: bool = False
    is_prop: bool = False
    """It is the back of a prop that conceals something, and has the prop's id."""
    wrong_side: frozenset[Tile] = frozenset()
    """The tiles from which a one-way door can be neither opened nor passed."""

    @property
    def opening(self) -> str:
        verb = "Look behind" if self.is_prop else "Draw back" if self.name == "curtain" else "Open"
        return f"{verb} the {self.name}"


@dataclass(frozen=True, slots=True)
class Lock(Feature):
    stats: Frozen
    key: str
    door: Frozen | None
    """The stats of the door that it holds shut. A chest has none."""


@dataclass(frozen=True, slots=True)
class Trap(Feature):
    """A trap in the floor, or on a door or chest."""

    stats: Frozen
    on: str = ""
    """The name of the door or chest."""
    pit: bool = False
    ledge: bool = False
    leads_to: Tile = NOWHERE


@dataclass(frozen=True, slots=True)
class Loot(Feature):
    """A chest, furniture with treasure in it, or what a monster has. `None` is yet to be rolled."""

    gold: int | None = saved("gold")
    items: tuple[str, ...] | None = saved("items")
    keys: tuple[str, ...] = saved("keys")
    hidden: bool = saved("hidden", False)
    is_body: bool = saved("is_body", False)
    picked_over: bool = saved("picked_over", False)
    """It is what the party could not carry."""
    handouts: tuple[int, ...] = saved("handouts", ())

    @property
    def has_tokens(self) -> bool:
        """Whether it holds any keys or handouts, which are the same in every game."""
        return bool(self.keys or self.handouts)


@dataclass(frozen=True, slots=True)
class Furniture(Feature):
    tall: bool
    flammable: bool


@dataclass(frozen=True, slots=True)
class Event(Feature):
    """An event, with the stats of its check if it has one."""

    design: events.Event
    check: Frozen | None


@dataclass(frozen=True, slots=True)
class Stairway(Feature):
    leads_to: Tile
    """`NOWHERE` for a way out of the dungeon."""
    hidden: bool


@dataclass(frozen=True, slots=True)
class Room(Feature):
    """A keyed room. Its one tile is its pin."""

    number: int
    lit: bool

    @property
    def title(self) -> str:
        return self.name or f"room {self.number}"


@dataclass(frozen=True, slots=True)
class Spawn(Feature):
    """A figure as it stands before play. The party has negative ids and no tiles."""

    entry: Entry
    stats: Frozen
    size: tuple[int, int] = (1, 1)
    loot: Loot | None = None
    member: Member | None = None
    stance: Stance = "guard"
    wakes: Waking = "approach"
    wakes_within: int = 2
    attitude: Attitude = "hostile"
    morale: Morale = "fights"
    want: str = ""
    says: tuple[str, ...] = ()
    special_rule: str = ""
    """Prose for the Overfiend, which no rule reads."""
    band: int = 0
    """The id of the one who parleys for it, which may be itself."""

    @property
    def is_character(self) -> bool:
        return self.attitude not in ("hostile", "parley")

    @property
    def peace(self) -> Literal["", "parley", "neutral", "friendly", "captive"]:
        """Its `Figure.peace` as it comes into play."""
        return ("parley" if self.band else "") if self.attitude == "hostile" else self.attitude
