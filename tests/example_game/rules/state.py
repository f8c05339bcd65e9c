"""What changes in play."""

from dataclasses import dataclass

from designer.engine.core.figure import Figure
from designer.engine.core.state import Table
from designer.rulebook.saved import saved
from tests.example_game.book.stats import ItemStats, Settings


@dataclass(slots=True, eq=False)
class Thrower(Figure):
    warmth: int = saved("warmth", 1)
    full: int = saved("full", 1)
    aim: int = saved("aim", 0)
    mittens: int = saved("mittens", 0)
    boots: int = saved("boots", 2)
    soggy: bool = saved("soggy", False)

    @property
    def move(self) -> int:
        """Its squares in a turn: half as many while it is soggy."""
        return self.boots // 2 if self.soggy else self.boots


@dataclass(slots=True)
class Sledge:
    """What the party hauls along."""

    items: list[str] = saved("items", list)


SnowTable = Table[Thrower, Sledge, Settings, ItemStats]
