"""What the game remembers of each figure, and of the party as a whole."""

from dataclasses import dataclass

from designer.engine.board.grid import Tile
from designer.engine.core.figure import Figure
from designer.engine.core.state import Table
from designer.rulebook.saved import saved
from designer.rulesets.fudge.book.lists import Armour
from designer.rulesets.fudge.book.settings import Settings
from designer.rulesets.fudge.book.stats import ItemStats, Venom

ROUND = 10
"""Seconds (FU-47)."""


@dataclass(slots=True)
class Weapon:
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
class FudgeFigure(Figure):
    is_hero: bool = saved("is_hero", False)
    """Whether it has a hero's stats, whichever side it is on."""
    traits: dict[str, int] = saved("traits", dict)
    """Attributes and thief skills, as rungs of the ladder."""
    minuses: dict[str, int] = saved("minuses", dict)
    """How many minuses on the dice it ignores, by trait, and for "defence"."""
    abilities: tuple[str, ...] = saved("gifts", ())
    """A hero's classes and what its race gives, or a monster's abilities."""
    venom: Venom = saved("venom", "none")
    pace: int = saved("pace", 0)

    weapons: list[Weapon] = saved("arms", list)
    armour: Armour = saved("armour", "none")
    shield: bool = saved("shield", False)
    ddf: int = saved("ddf", 0)
    items: list[str] = saved("pack", list)
    """Library items, by id."""
    ruined: list[str] = saved("ruined", list)
    """What slime has eaten of its free kit."""
    shots: dict[str, int] = saved("shots", dict)
    kills: dict[str, int] = saved("kills", dict)
    """The Near Death blows of each thirsty weapon since dawn."""

    wounds: list[int] = saved("wounds", list)
    days_mending: int = saved("mending", 0)
    """Dawns since its wounds last changed."""
    effects: dict[str, int] = saved("effects", dict)
    """Its spells and conditions, with the second at which each ends."""
    slimed: str = saved("slimed", "")
    """The library id of the slime that is on its skin."""

    spell_book: list[str] = saved("book", list)
    memorised: list[str] = saved("memorised", list)
    """A hero holds one. A monster may have several."""
    usual_spell: str = saved("usual_spell", "")
    """The one that its player likes to memorise. With none, the book's best for a fight."""
    prayer: str = saved("prayer", "")
    may_pray: bool = saved("may_pray", False)
    task: str = saved("task", "")
    """The verb of something that takes several rounds, and has been begun."""
    task_rounds: int = saved("task_rounds", 0)
    has_turned: bool = saved("has_turned", False)
    hiding: bool = saved("lurking", False)
    """It is hiding in shadows."""
    robbed: bool = saved("robbed", False)
    bonus_experience: int = saved("merits", 0)
    """Experience that events have awarded."""


@dataclass(slots=True)
class Lure:
    """An illusion or a voice that draws monsters to a tile."""

    spell: str = saved("spell")
    tile: Tile = saved("tile")
    until: int = saved("until")


@dataclass(slots=True)
class FudgeState:
    fighting: bool = saved("fighting", False)
    """The first round of this fight has been played."""
    met_going_home: bool = saved("met_going_home", False)
    """The party had already turned back when this fight began."""
    torches: int = saved("torches", 0)
    flasks: int = saved("flasks", 0)
    flame: str = saved("flame", "")
    """What is alight: a torch, a lantern or nothing."""
    flame_until: int = saved("flame_until", 0)
    doused: bool = saved("doused", False)
    lures: list[Lure] = saved("lures", list)
    sealed: dict[int, int] = saved("sealed", dict)
    """The second until which Wizard's Lock holds each door."""
    noticing_tried: set[tuple[int, int]] = saved("glanced", set)
    """The ids of a hero and a secret, once the hero has had its one chance to notice it."""
    unlogged_misses: list[tuple[int, str, int, list[int]]] = saved("missed", list)
    """Such chances that have failed, and are not yet in the log: who, what, need and faces."""


FudgeTable = Table[FudgeFigure, FudgeState, Settings, ItemStats]


def able_heroes(table: FudgeTable) -> list[FudgeFigure]:
    """The heroes proper who can act."""
    return [hero for hero in table.heroes if hero.is_hero and not (hero.helpless or hero.asleep)]
