"""What the game remembers of each figure, and of the party as a whole."""

from dataclasses import dataclass
from enum import IntEnum

from designer.engine.table import Figure, Table
from designer.engine.tiles import distance
from designer.model.saved import saved
from designer.rulesets.quantum.pools import Pool, damage_dice
from designer.rulesets.quantum.tables import Tables

TURN = 600
"""An underground Turn, in seconds."""


class Stake(IntEnum):
    """How much hangs on a roll."""

    SLIGHT = 0
    TELLING = 1
    GRAVE = 2


@dataclass(frozen=True, slots=True)
class Weapon:
    name: str = saved("name", "Bare hands")
    damage: str = saved("damage", "1")
    reach: str = saved("reach", "close")
    magic: bool = saved("magic", False)
    item: str = saved("item", "")

    @property
    def dice(self) -> Pool:
        return damage_dice(self.damage)


@dataclass(slots=True, eq=False)
class Fighter(Figure):
    full: int = saved("full", 1)
    harm: int = saved("harm", 0)
    """All the damage that is not yet healed. It can be more than its Stamina."""
    level: int = saved("level", 1)
    """Or Hit Dice."""
    skills: dict[str, int] = saved("skills", dict)
    traits: tuple[str, ...] = saved("traits", ())
    """Its kin, talents and abilities."""
    gifted: tuple[str, ...] = saved("gifted", ())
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
    parried: int = saved("parried", 0)
    """The Parry Dice that it has spent this round."""
    wounds: int = saved("wounds", 0)
    cause: int = saved("cause", 0)
    """The figure or trap that gave it its last Wound."""
    hit_heavily: bool = saved("hit_heavily", False)
    commanded: bool = saved("commanded", False)
    dazed: bool = saved("dazed", False)
    blessed: bool = saved("blessed", False)
    sanctified: bool = saved("sanctified", False)
    soothed: bool = saved("soothed", False)
    """A spell has healed it since the last fight began."""
    winded: bool = saved("winded", False)
    """It has not rested since it was last in a fight."""

    # For a day, or longer.
    spent: list[str] = saved("spent", list)
    """The spells and prayers that it cannot use again before dawn."""
    meals: int = saved("meals", 0)
    laid_up: int = saved("laid_up", 0)
    """Days of convalescence."""
    maimed: int = saved("maimed", 0)

    @property
    def stamina(self) -> int:
        return max(self.full - self.harm, 0)

    @property
    def combat(self) -> int:
        return self.skills["combat"]

    @property
    def parry_dice(self) -> int:
        """Those left this round (QD-26)."""
        return max(max(self.combat, 0) + self.shield - self.parried, 0)


@dataclass(slots=True)
class Expedition:
    shared_points: int = saved("shared_points", 0)
    asking: int = saved("asking", 1)
    """The least `Stake` at which a reroll is offered."""
    fighting: bool = saved("fighting", False)
    rested_at: int = saved("rested_at", 0)
    burns_until: int = saved("burns_until", 0)
    torches: int = saved("torches", 0)
    """Those left of the bundle that is open."""
    nights: int = saved("nights", 0)
    sprung: list[tuple[int, int]] = saved("sprung", list)
    """Traps that have yet to do their harm, each with its hero."""


QuantumTable = Table[Fighter]


def numbers(table: QuantumTable) -> Tables:
    tables: Tables = table.delve.tables
    return tables


def expedition(table: QuantumTable) -> Expedition:
    state: Expedition = table.state
    return state


def gap(one: Fighter, other: Fighter) -> int:
    return min(distance(here, there) for here in one.tiles for there in other.tiles)


def band(table: QuantumTable, one: Fighter, other: Fighter) -> str:
    """Neighbours with a wall's corner or a portcullis between them are only Near (QD-32)."""
    squares, tables = gap(one, other), numbers(table)
    if squares == 1 and not table.board.ring(one.tiles, table.gates).isdisjoint(other.tiles):
        return "close"
    return "near" if squares <= tables.near else "far" if squares <= tables.far else "distant"


def within(
    table: QuantumTable, figure: Fighter, reach: str, others: list[Fighter]
) -> list[Fighter]:
    """Those in a straight line from a figure, and no further off than Near or Far."""
    view, squares = table.view(figure.tile), getattr(numbers(table), reach)
    return [o for o in others if not view.isdisjoint(o.tiles) and gap(figure, o) <= squares]
