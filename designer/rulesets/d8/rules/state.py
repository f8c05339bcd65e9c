"""What the game remembers of each figure and of the party, and how far apart figures are."""

from dataclasses import dataclass

from designer.engine.board.grid import Footprint, distance
from designer.engine.core.figure import Figure
from designer.engine.core.state import Table
from designer.engine.fight.turn import FightTurn
from designer.rulebook.saved import saved
from designer.rulesets.d8.book.kit import Kit, armour_of
from designer.rulesets.d8.book.settings import Settings
from designer.rulesets.d8.book.stats import FISTS, USUAL_FIVE, ItemStats, Spell, Weapon
from designer.text import counted

Bonus = tuple[str, int]
"""One named modifier of a roll."""


@dataclass(slots=True, eq=False, kw_only=True)
class Fighter(Figure):
    level: int = saved("level")
    luck: int = saved("luck")
    full_luck: int = saved("full_luck")
    thews: int = saved("thews")
    guile: int = saved("guile")
    wizardry: int = saved("wizardry")
    five_stats: list[Bonus] = saved("five", list)
    """The five stats that the group has named for itself."""
    kit: Kit = saved("kit")
    held: Weapon = saved("held", FISTS)
    pack: list[str] = saved("pack", list)
    memorised: list[Spell] = saved("memorised", list)
    forgotten: list[Spell] = saved("forgotten", list)
    """The spells that it has cast. It studies them again when the party waits."""
    deeds: int = saved("deeds", 0)
    """Its Deeds of Renown in this delve."""
    dies_after: int = saved("dies_after", 0)
    """If it is dying, the turn at whose end it dies."""
    focus: int = saved("focus", 0)
    muted_questions: list[str] = saved("waived", list)
    """The kinds of question that its player has asked not to be asked again."""

    # These last for a round.
    points: int = saved("points", 0)
    ward: int = saved("ward", 0)
    watching: int = saved("watching", 0)
    """What sets off its interrupt: the id of a door, or `interrupts.ANYBODY`."""
    only_defends: bool = saved("holding", False)
    """It keeps its points for defence, and takes no more turns."""
    breathed: bool = saved("breathed", False)

    @property
    def armour(self) -> int:
        return armour_of(self.kit, self.held)

    @property
    def alert(self) -> bool:
        """Whether it is in a state to spend points."""
        return bool(self.tiles) and not (self.helpless or self.asleep or self.dormant)

    def stat(self, name: str) -> Bonus:
        """A stat, as the group calls it. One of the five is also found by its usual name."""
        stats = [("Thews", self.thews), ("Guile", self.guile), ("Wizardry", self.wizardry)]
        for part in (*stats, *self.five_stats):
            if part[0].casefold() == name.casefold():
                return part
        places = zip(USUAL_FIVE, self.five_stats, strict=False)
        return next((part for usual, part in places if usual == name), (f"no {name} stat", 0))


@dataclass(slots=True)
class Expedition:
    luck_on_every_roll: bool = saved("luck_on_every_roll", False)
    """The heroes are offered Luck even where it would not turn failure into success."""
    luck_on_search: int = saved("luck_on_search", 0)
    """The Luck that was spent on the search that is being rolled."""


D8Table = Table[Fighter, Expedition, Settings, ItemStats]
D8Turn = FightTurn[Fighter, D8Table]


def points(number: int) -> str:
    return counted(number, "point")


def gap(one: Footprint, other: Footprint) -> int:
    return min(distance(a, b) for a in one for b in other)


def in_view(table: D8Table, figure: Fighter, tiles: Footprint) -> bool:
    return any(not table.view(tile).isdisjoint(tiles) for tile in figure.tiles)


def beside(table: D8Table, figure: Fighter, tiles: Footprint) -> bool:
    return not table.board.ring(figure.tiles, table.door_states).isdisjoint(tiles)
