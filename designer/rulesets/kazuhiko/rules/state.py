"""What the game remembers of each figure, and of where the hero has been."""

from dataclasses import dataclass

from designer.engine.board.grid import NOWHERE, Tile
from designer.engine.core.figure import Figure
from designer.engine.core.state import Table
from designer.rulebook.saved import saved
from designer.rulesets.kazuhiko.book.settings import Settings
from designer.rulesets.kazuhiko.book.stats import Attribute, ItemStats, Kin

OPENING, FIGHT = range(2)
"""The phases."""


@dataclass(slots=True, eq=False)
class Creature(Figure):
    scores: dict[Attribute, int] = saved("scores", dict)
    """A monster has only those that it can be fought with."""
    life: int = saved("life", 1)
    full: int = saved("full", 1)
    """The life that it set out with. It may gain more (KZ-R13)."""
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
    fought: list[int] = saved("faced", list)
    """The monsters that have been fought for a round since the hero came in."""
    rooms: set[int] = saved("rooms", set)
    effects: list[tuple[int, bool]] = saved("effects", list)
    """Rooms whose effect is yet to be rolled, and whether each is light."""


KazuhikoTable = Table[Creature, Trail, Settings, ItemStats]
