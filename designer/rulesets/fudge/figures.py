"""A figure in play, and what else a game must remember."""

from dataclasses import dataclass, field

from designer.engine.table import Figure, Table
from designer.engine.tiles import Tile
from designer.rulesets.fudge.equipment import Armour
from designer.rulesets.fudge.stats import ItemStats, Venom
from designer.rulesets.fudge.tables import Tables

ROUND = 10
"""Seconds (FU-47)."""

AFRAID, PARALYSED, POISONED, DYING = "afraid", "paralysed", "poisoned", "dying"
"""These run out as spells do, so they are kept among a figure's `effects`."""


@dataclass(slots=True)
class Arm:
    """One way of attacking."""

    name: str
    skill: int
    odf: int
    kind: str = ""
    """Empty for fists, and for whatever a monster has."""
    missile: bool = False
    minuses: int = 0
    item: str = ""
    """Its library id, unless it is part of the hero's own free kit."""


@dataclass(slots=True, eq=False)
class Crawler(Figure):
    is_hero: bool = False
    """Whichever side it is on just now."""
    traits: dict[str, int] = field(default_factory=dict)
    """Attributes and thief skills, as rungs of the ladder."""
    minuses: dict[str, int] = field(default_factory=dict)
    """How many it ignores, by trait, and for "defence"."""
    gifts: tuple[str, ...] = ()
    """A hero's classes and what its race gives, or a monster's abilities."""
    venom: Venom = "none"
    pace: int = 0

    arms: list[Arm] = field(default_factory=list)
    armour: Armour = "none"
    shield: bool = False
    ddf: int = 0
    pack: list[str] = field(default_factory=list)
    """Library items, by id."""
    ruined: list[str] = field(default_factory=list)
    """What slime has eaten of its free kit."""
    shots: dict[str, int] = field(default_factory=dict)
    kills: dict[str, int] = field(default_factory=dict)
    """The Near Death blows of each thirsty weapon since dawn."""

    wounds: list[int] = field(default_factory=list)
    mending: int = 0
    """Dawns since its wounds last changed."""
    effects: dict[str, int] = field(default_factory=dict)
    """The second at which each ends."""
    slimed: str = ""
    """The library id of the slime that is on its skin."""

    book: list[str] = field(default_factory=list)
    memorised: list[str] = field(default_factory=list)
    """A hero holds one. A monster may have several."""
    prayer: str = ""
    may_pray: bool = False
    task: str = ""
    """The verb of something that takes several rounds, and has been begun."""
    task_rounds: int = 0
    has_turned: bool = False
    lurking: bool = False
    """It is hiding in shadows."""
    robbed: bool = False
    merits: int = 0
    """Experience that triggers have awarded."""


@dataclass(slots=True)
class Lure:
    spell: str
    tile: Tile
    until: int


@dataclass(slots=True)
class Crawl:
    fighting: bool = False
    """The first round of this trouble has been played."""
    torches: int = 0
    flasks: int = 0
    flame: str = ""
    """What is alight: a torch, a lantern or nothing."""
    flame_until: int = 0
    doused: bool = False
    lures: list[Lure] = field(default_factory=list)
    sealed: dict[int, int] = field(default_factory=dict)
    """The second until which Wizard's Lock holds each door."""
    glanced: set[tuple[int, int]] = field(default_factory=set)
    """Each hero has one chance to notice each secret in passing."""
    missed: list[tuple[int, str, int, list[int]]] = field(default_factory=list)
    """Such chances that have failed, and are not yet in the log: who, what, need and faces."""


CrawlTable = Table[Crawler]


def crawl(table: CrawlTable) -> Crawl:
    state: Crawl = table.state
    return state


def numbers(table: CrawlTable) -> Tables:
    tables: Tables = table.delve.tables
    return tables


def item_stats(table: CrawlTable, item: str) -> ItemStats:
    """One that is not in the library does nothing."""
    stats = table.delve.items[item][1] if item in table.delve.items else None
    return stats if isinstance(stats, ItemStats) else ItemStats()


def able(table: CrawlTable) -> list[Crawler]:
    """The heroes proper who can act."""
    return [hero for hero in table.heroes if hero.is_hero and not (hero.helpless or hero.asleep)]
