"""What the game remembers of each figure, and of the party as a whole."""

from dataclasses import dataclass, field
from enum import IntEnum

from designer.engine.table import Figure, Table
from designer.engine.tiles import distance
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
    name: str = "Bare hands"
    damage: str = "1"
    reach: str = "close"
    magic: bool = False
    item: str = ""

    @property
    def dice(self) -> Pool:
        return damage_dice(self.damage)


@dataclass(slots=True, eq=False)
class Fighter(Figure):
    full: int = 1
    harm: int = 0
    """All the damage that is not yet healed. It can be more than its Stamina."""
    level: int = 1
    """Or Hit Dice."""
    skills: dict[str, int] = field(default_factory=dict)
    traits: tuple[str, ...] = ()
    """Its kin, talents and abilities."""
    gifted: tuple[str, ...] = ()
    """The skills in which a talent of the group's own gives it Advantage."""
    spells: tuple[str, ...] = ()
    points: int = 0

    items: list[str] = field(default_factory=list)
    thrown: list[str] = field(default_factory=list)
    defense: int = 7
    shield: bool = False
    melee: Weapon = field(default_factory=Weapon)
    missile: Weapon | None = None

    # For one fight.
    initiative: int | None = None
    parried: int = 0
    """The Parry Dice that it has spent this round."""
    wounds: int = 0
    cause: int = 0
    """The figure or trap that gave it its last Wound."""
    hit_heavily: bool = False
    commanded: bool = False
    dazed: bool = False
    blessed: bool = False
    sanctified: bool = False
    soothed: bool = False
    """A spell has healed it since the last fight began."""
    winded: bool = False
    """It has not rested since it was last in a fight."""

    # For a day, or longer.
    spent: list[str] = field(default_factory=list)
    """The spells and prayers that it cannot use again before dawn."""
    meals: int = 0
    laid_up: int = 0
    """Days of convalescence."""
    maimed: int = 0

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
    shared_points: int = 0
    asking: int = 1
    """The least `Stake` at which a reroll is offered."""
    fighting: bool = False
    rested_at: int = 0
    burns_until: int = 0
    torches: int = 0
    """Those left of the bundle that is open."""
    nights: int = 0
    sprung: list[tuple[int, int]] = field(default_factory=list)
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
