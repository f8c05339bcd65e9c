"""The hero and the monsters as they stand, and what else a game remembers."""

from dataclasses import dataclass, field

from designer.engine.table import Figure, Table
from designer.engine.tiles import NOWHERE, Tile
from designer.rulesets.kazuhiko.stats import Attribute, Kin
from designer.rulesets.kazuhiko.tables import Tables

DOORS, FIGHT = range(2)
"""The phases."""


@dataclass(slots=True, eq=False)
class Creature(Figure):
    scores: dict[Attribute, int] = field(default_factory=dict)
    """A monster has only those that it can be fought with."""
    life: int = 1
    full: int = 1
    """The life that it set out with. That is no ceiling (KZ-R13)."""
    kin: Kin = "human"
    luck: int = 0
    banked: dict[Attribute, int] = field(default_factory=dict)
    items: list[str] = field(default_factory=list)


@dataclass(slots=True)
class Trail:
    """Where the hero has been."""

    tile: Tile = NOWHERE
    came_from: Tile = NOWHERE
    """The last tile of the room or passage before this one."""
    faced: list[int] = field(default_factory=list)
    """The monsters that have had their round since the hero came in."""
    rooms: set[int] = field(default_factory=set)
    effects: list[tuple[int, bool]] = field(default_factory=list)
    """Rooms whose effect is yet to be rolled, and whether each is light."""


KazuhikoTable = Table[Creature]


def trail_of(table: KazuhikoTable) -> Trail:
    trail: Trail = table.state
    return trail


def numbers(table: KazuhikoTable) -> Tables:
    tables: Tables = table.delve.tables
    return tables
