"""The hero and the monsters as they stand, and what else a game remembers."""

from dataclasses import dataclass

from designer.engine.table import Figure, Table
from designer.engine.tiles import NOWHERE, Tile
from designer.model.saved import saved
from designer.rulesets.kazuhiko.stats import Attribute, Kin
from designer.rulesets.kazuhiko.tables import Tables

DOORS, FIGHT = range(2)
"""The phases."""


@dataclass(slots=True, eq=False)
class Creature(Figure):
    scores: dict[Attribute, int] = saved("scores", dict)
    """A monster has only those that it can be fought with."""
    life: int = saved("life", 1)
    full: int = saved("full", 1)
    """The life that it set out with. That is no ceiling (KZ-R13)."""
    kin: Kin = saved("kin", "human")
    luck: int = saved("luck", 0)
    banked: dict[Attribute, int] = saved("banked", dict)
    items: list[str] = saved("items", list)


@dataclass(slots=True)
class Trail:
    """Where the hero has been."""

    tile: Tile = saved("tile", NOWHERE)
    came_from: Tile = saved("came_from", NOWHERE)
    """The last tile of the room or passage before this one."""
    faced: list[int] = saved("faced", list)
    """The monsters that have had their round since the hero came in."""
    rooms: set[int] = saved("rooms", set)
    effects: list[tuple[int, bool]] = saved("effects", list)
    """Rooms whose effect is yet to be rolled, and whether each is light."""


KazuhikoTable = Table[Creature]


def trail_of(table: KazuhikoTable) -> Trail:
    trail: Trail = table.state
    return trail


def numbers(table: KazuhikoTable) -> Tables:
    tables: Tables = table.delve.tables
    return tables
