"""A figure in play, and what else a game must remember."""

from dataclasses import dataclass

from designer.engine.table import Figure, Table
from designer.engine.tiles import Tile
from designer.model.saved import saved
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

    name: str = saved("name")
    skill: int = saved("skill")
    odf: int = saved("odf")
    kind: str = saved("kind", "")
    """Empty for fists, and for whatever a monster has."""
    missile: bool = saved("missile", False)
    minuses: int = saved("minuses", 0)
    item: str = saved("item", "")
    """Its library id, unless it is part of the hero's own free kit."""


@dataclass(slots=True, eq=False)
class Crawler(Figure):
    is_hero: bool = saved("is_hero", False)
    """Whichever side it is on just now."""
    traits: dict[str, int] = saved("traits", dict)
    """Attributes and thief skills, as rungs of the ladder."""
    minuses: dict[str, int] = saved("minuses", dict)
    """How many it ignores, by trait, and for "defence"."""
    gifts: tuple[str, ...] = saved("gifts", ())
    """A hero's classes and what its race gives, or a monster's abilities."""
    venom: Venom = saved("venom", "none")
    pace: int = saved("pace", 0)

    arms: list[Arm] = saved("arms", list)
    armour: Armour = saved("armour", "none")
    shield: bool = saved("shield", False)
    ddf: int = saved("ddf", 0)
    pack: list[str] = saved("pack", list)
    """Library items, by id."""
    ruined: list[str] = saved("ruined", list)
    """What slime has eaten of its free kit."""
    shots: dict[str, int] = saved("shots", dict)
    kills: dict[str, int] = saved("kills", dict)
    """The Near Death blows of each thirsty weapon since dawn."""

    wounds: list[int] = saved("wounds", list)
    mending: int = saved("mending", 0)
    """Dawns since its wounds last changed."""
    effects: dict[str, int] = saved("effects", dict)
    """The second at which each ends."""
    slimed: str = saved("slimed", "")
    """The library id of the slime that is on its skin."""

    book: list[str] = saved("book", list)
    memorised: list[str] = saved("memorised", list)
    """A hero holds one. A monster may have several."""
    prayer: str = saved("prayer", "")
    may_pray: bool = saved("may_pray", False)
    task: str = saved("task", "")
    """The verb of something that takes several rounds, and has been begun."""
    task_rounds: int = saved("task_rounds", 0)
    has_turned: bool = saved("has_turned", False)
    lurking: bool = saved("lurking", False)
    """It is hiding in shadows."""
    robbed: bool = saved("robbed", False)
    merits: int = saved("merits", 0)
    """Experience that triggers have awarded."""


@dataclass(slots=True)
class Lure:
    spell: str = saved("spell")
    tile: Tile = saved("tile")
    until: int = saved("until")


@dataclass(slots=True)
class Crawl:
    fighting: bool = saved("fighting", False)
    """The first round of this trouble has been played."""
    torches: int = saved("torches", 0)
    flasks: int = saved("flasks", 0)
    flame: str = saved("flame", "")
    """What is alight: a torch, a lantern or nothing."""
    flame_until: int = saved("flame_until", 0)
    doused: bool = saved("doused", False)
    lures: list[Lure] = saved("lures", list)
    sealed: dict[int, int] = saved("sealed", dict)
    """The second until which Wizard's Lock holds each door."""
    glanced: set[tuple[int, int]] = saved("glanced", set)
    """Each hero has one chance to notice each secret in passing."""
    missed: list[tuple[int, str, int, list[int]]] = saved("missed", list)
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
