"""What the game remembers of each figure, and of the party as a whole."""

from dataclasses import dataclass
from enum import IntEnum

from designer.engine.board.grid import distance
from designer.engine.core.figure import Figure
from designer.engine.core.state import Table
from designer.rulebook.saved import saved
from designer.rulesets.quantum.book.kit import Weapon
from designer.rulesets.quantum.book.settings import Settings
from designer.rulesets.quantum.book.stats import ItemStats

TURN = 600
"""An underground Turn, in seconds."""


class Stake(IntEnum):
    """How much depends on a roll, which decides whether a reroll is offered."""

    LOW = 0
    MEDIUM = 1
    HIGH = 2
    """A life is at stake."""


@dataclass(slots=True, eq=False)
class Fighter(Figure):
    full: int = saved("full", 1)
    harm: int = saved("harm", 0)
    """All the damage that is not yet healed. It can be more than its Stamina."""
    level: int = saved("level", 1)
    """A hero's level, or a monster's Hit Dice."""
    skills: dict[str, int] = saved("skills", dict)
    traits: tuple[str, ...] = saved("traits", ())
    """Its kin, talents and abilities."""
    advantage_in: tuple[str, ...] = saved("gifted", ())
    """The skills in which a talent of the group's own gives it Advantage."""
    spells: tuple[str, ...] = saved("spells", ())
    points: int = saved("points", 0)

    items: list[str] = saved("items", list)
    thrown: list[str] = saved("thrown", list)
    defense: int = saved("defense", 7)
    shield: bool = saved("shield", False)
    melee: Weapon = saved("melee", Weapon)
    missile: Weapon | None = saved("missile", None)

    # For one fight.
    initiative: int | None = saved("initiative", None)
    parry_dice_spent: int = saved("parried", 0)
    """The Parry Dice that it has spent this round."""
    wounds: int = saved("wounds", 0)
    cause: int = saved("cause", 0)
    """The figure or trap that gave it its last Wound."""
    used_heavy_hit: bool = saved("hit_heavily", False)
    commanded: bool = saved("commanded", False)
    dazed: bool = saved("dazed", False)
    blessed: bool = saved("blessed", False)
    sanctified: bool = saved("sanctified", False)
    healed_by_spell: bool = saved("soothed", False)
    """A spell has healed it since the last fight began."""
    needs_rest: bool = saved("winded", False)
    """It has not rested since it was last in a fight."""

    # For a day, or longer.
    spent_today: list[str] = saved("spent", list)
    """The spells and prayers that it cannot use again before dawn."""
    meals: int = saved("meals", 0)
    days_in_bed: int = saved("laid_up", 0)
    maimed: int = saved("maimed", 0)

    @property
    def stamina(self) -> int:
        return self.full - self.harm if self.harm < self.full else 0

    @property
    def fatal_damage(self) -> int:
        """The least damage that would kill it outright (QD-37)."""
        return 2 * self.full - self.harm + 1

    def regain(self, stamina: int) -> None:
        """Healing counts up from no Stamina, however much damage there was beyond that."""
        self.harm = max(min(self.harm, self.full) - stamina, 0)

    @property
    def combat(self) -> int:
        return self.skills["combat"]

    @property
    def parry_dice(self) -> int:
        """The Parry Dice that it has left this round (QD-26)."""
        return max(max(self.combat, 0) + self.shield - self.parry_dice_spent, 0)


@dataclass(slots=True)
class Expedition:
    shared_points: int = saved("shared_points", 0)
    reroll_stake: int = saved("asking", 1)
    """The least `Stake` at which a reroll is offered."""
    fighting: bool = saved("fighting", False)
    rested_at: int = saved("rested_at", 0)
    burns_until: int = saved("burns_until", 0)
    torches: int = saved("torches", 0)
    """The torches left in the bundle that is open."""
    nights: int = saved("nights", 0)


QuantumTable = Table[Fighter, Expedition, Settings, ItemStats]


def gap(one: Fighter, other: Fighter) -> int:
    """The squares between two figures, at their nearest."""
    if len(one.tiles) == 1 == len(other.tiles):
        return distance(one.tile, other.tile)
    return min(distance(here, there) for here in one.tiles for there in other.tiles)


def range_band(table: QuantumTable, one: Fighter, other: Fighter) -> str:
    """Close, Near, Far or Distant. Neighbours parted by a corner or bars are Near (QD-32)."""
    squares, settings = gap(one, other), table.settings
    if squares == 1 and not table.board.ring(one.tiles, table.door_states).isdisjoint(other.tiles):
        return "close"
    return "near" if squares <= settings.near else "far" if squares <= settings.far else "distant"


def within(
    table: QuantumTable, figure: Fighter, reach: str, others: list[Fighter]
) -> list[Fighter]:
    """The others that a figure has a line of sight to, within `reach`: "near" or "far"."""
    view, squares = table.view(figure.tile), getattr(table.settings, reach)
    return [o for o in others if not view.isdisjoint(o.tiles) and gap(figure, o) <= squares]
