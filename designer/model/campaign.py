"""How a party left a dungeon. It goes by things' ids and by squares, and holds no game's stats."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field

from designer.model.base import Coordinate, Frozen, Id, Name
from designer.model.events import Ground
from designer.model.placed import Place

Count = Annotated[int, Field(ge=0, le=1_000_000_000)]
DoorState = Literal["open", "shut", "locked", "secret"]
Standing = Literal[
    "hostile", "neutral", "friendly", "surrendered", "escort", "out", "gone", "fled", "dead"
]


class Patch(Frozen):
    """What was seen of one room, or of one stretch of passage."""

    level: Id
    room: Id | None = None
    rows: tuple[tuple[Coordinate, Coordinate, Coordinate], ...] = ()
    """Each run of squares: its y, its first x and its last."""
    searches: Count | None = None
    """`None` if the party never set foot there."""


class Remains(Frozen):
    """What the party has yet to take. `None` is still to be rolled."""

    place: Place
    gold: Count | None = None
    items: tuple[Name, ...] | None = None
    keys: tuple[Name, ...] = ()
    handouts: tuple[Id, ...] = ()
    picked_over: bool = False


class Fate(Frozen):
    """What became of a monster or a character."""

    id: Id
    nth: Count = 0
    """Which of them, where one token stands for several."""
    standing: Standing | None = None
    """`None` if it is as the design has it."""
    place: Place | None = None
    """Where one who is at peace now waits."""
    met: bool = False
    looted: bool = False
    gave_keys: bool = False
    yielded: bool = False
    joined: bool = False
    remains: Remains | None = None


class Happening(Frozen):
    """How an event stands."""

    times: Count = 0
    passed: bool = False
    spent: bool = False
    resting: bool = False
    """It is spent only until its cause is over."""
    due_in: Count | None = None
    """In turns, if it is delayed."""


class Change(Frozen):
    """A square whose ground was changed by an event or, with no `ground`, bridged."""

    place: Place
    ground: Ground | None = None
    seen: bool = True


class LeftDungeon(Frozen):
    title: Name = ""
    day: Name = ""
    """As in 2031-05-17."""
    won: bool = False
    things: Mapping[Id, tuple[Name, Coordinate, Coordinate]] = Field(default_factory=dict)
    """The kind and the square of each thing that is named below. The dungeon is known by them."""
    seen: tuple[Patch, ...] = ()
    noticed: tuple[Id, ...] = ()
    doors: Mapping[Id, DoorState] = Field(default_factory=dict)
    doors_as_seen: Mapping[Id, DoorState] = Field(default_factory=dict)
    """Those that have moved since the party last saw them."""
    unlocked: tuple[Id, ...] = ()
    emptied: tuple[Id, ...] = ()
    remains: Mapping[Id, Remains] = Field(default_factory=dict)
    traps_found: tuple[Id, ...] = ()
    traps_spent: tuple[Id, ...] = ()
    burnt: tuple[Id, ...] = ()
    moved: Mapping[Id, Place] = Field(default_factory=dict)
    """Where a ruling put a prop or a chest."""
    hidden: tuple[Id, ...] = ()
    """What a ruling made secret. It may have been found again."""
    things_as_seen: Mapping[Id, Place] = Field(default_factory=dict)
    """Where the party's map still has what was moved or hidden out of its sight."""
    ground: tuple[Change, ...] = ()
    figures: tuple[Fate, ...] = ()
    events: Mapping[Id, Happening] = Field(default_factory=dict)
    keys: tuple[Name, ...] = ()
    handouts: tuple[Id, ...] = ()
    goals: tuple[Id, ...] = ()
    """Those met that cannot be told from the rest."""
