"""What a game says about things before any dice are rolled: its stats, settings and wording."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random
from types import MappingProxyType, ModuleType
from typing import Any, Generic, NamedTuple, get_args

from pydantic import Field, JsonValue
from typing_extensions import TypeVar

from designer.content.library import Library, built_in, built_in_tables
from designer.model.base import Frozen, shown
from designer.model.entries import Role
from designer.model.things import Treasure
from designer.rulebook.handouts import Handouts
from designer.rulebook.inn import Inn
from designer.rulebook.monster_columns import Column
from designer.rulebook.yardstick import Yardstick

Settings = TypeVar("Settings", bound=Frozen, default=Any)
Die = Callable[[int], int]
"""Rolls one die of so many sides."""


class Stat(NamedTuple):
    name: str
    short: str
    value: str


class Trait(NamedTuple):
    name: str
    meaning: str


@dataclass(frozen=True)
class Summary:
    """Stats in words, for a palette row, a room key or a stat block."""

    stats: tuple[Stat, ...] = ()
    traits: tuple[Trait, ...] = ()
    gear: str = ""
    boxes: int = 0
    """How many boxes to print for ticking off harm. A game may have no use for any."""
    marks: str = ""
    """A letter for each box, where they are not all alike."""
    spells: tuple[Trait, ...] = ()
    """Those of a monster's `traits` that are spells."""


def by_role(stats: ModuleType) -> Mapping[Role, type[Frozen]]:
    """For `stat_models`: the models of a module that are named after a role, as `HeroStats` is."""
    names = {role: f"{role.title()}Stats" for role in get_args(Role)}
    return {role: getattr(stats, name) for role, name in names.items() if hasattr(stats, name)}


def stat(default: object, title: str, about: str = "", *limits: int, **hints: Any) -> Any:
    """A field of a stats model, with a number's least and most, and any hints for `shown`."""
    least, most = limits or (None, None)
    # Even `None` here would wipe out the hints that the field's type has.
    extra: dict[str, Any] = {"json_schema_extra": shown(**hints)} if hints else {}
    return Field(default, title=title, description=about or None, ge=least, le=most, **extra)


def setting(
    group: str, title: str, about: str, least: int = 0, most: int = 99, *, ours: bool = True
) -> Any:
    """A whole number in a `settings_model`. One that is `ours` is a house default."""
    hints = {**shown(ours=ours), "group": group}
    return Field(ge=least, le=most, title=title, description=about, json_schema_extra=hints)


class Rulebook(ABC, Generic[Settings]):
    id: str
    name: str
    author: str
    scale: str
    """A caption such as "One square is one yard"."""
    square: tuple[int, str] = (1, "sq")
    """The same as a length and its unit, for a virtual tabletop's ruler."""
    folder: Path | None = None
    """Where its library files are, if not in `libraries/<id>`."""
    party_sizes: range
    lone: bool = False
    """It is played by one hero. `party_sizes` is only advice, but this refuses a second."""
    usual_party: tuple[str, ...]
    most_sides: int = 6
    """Of any die that it rolls in the open."""
    stat_models: Mapping[Role, type[Frozen]]
    """A role that is missing has no stats in this game."""
    settings_model: type[Frozen] = Frozen
    """The numbers that a dungeon may change. Their usual values are in the library."""
    inn: type[Inn] = Inn
    handouts: type[Handouts] = Handouts
    """Its cards, its hero sheets and its page of rules."""
    harm_name: str = ""
    """What the boxes of a `Summary` count."""
    trap_handling: tuple[str, ...] = ()
    """The titles of the trap stats for finding or disarming one. An event's harm has none."""
    fighting_stats: tuple[str, ...] = ()
    """The monster stats that a suggestion may raise or lower. Each is a whole number, or a
    `Literal` that runs from worst to best. The first is for staying up, the second for attack."""
    yardstick: Yardstick = Yardstick()
    reminders: tuple[Trait, ...] = ()
    """The few rules worth having at the foot of a roster."""
    house_reminders: Mapping[str, Trait] = MappingProxyType({})
    """By switch: what takes the place of the reminder of the same name while it is on."""
    house_rules: Mapping[str, str] = MappingProxyType({})
    """A sentence for each switch, by name."""
    for_children: tuple[str, ...] = ()
    """The switches of its own that the set of house rules for young children turns on."""
    late_items_rule: str = ""
    """The switch, if any, under which a monster's items must not be rolled before it dies."""
    one_treasure_a_room: bool = False
    """The monsters of a room have one roll for items between them."""
    table_columns: tuple[Column, ...] = ()
    """Those of a monster table that it reads itself. Its other stats have a column each anyway."""

    @property
    def library(self) -> Library:
        return built_in(self.id, self.folder) if self.folder else built_in(self.id)

    @property
    def usual_settings(self) -> Mapping[str, object]:
        return built_in_tables(self.id, self.folder)

    @abstractmethod
    def summary(self, stats: Frozen) -> Summary:
        """Of an instance of any of `stat_models`."""

    def kinds_of(self, kind: str, stats: Frozen) -> Sequence[str]:
        """The library ids by which a hero of this kind counts towards the number of monsters."""
        return (kind,)

    def row_stats(
        self, cells: Mapping[str, str], given: Mapping[str, JsonValue], notes: list[str]
    ) -> Mapping[str, JsonValue]:
        """A monster's stats, from its `table_columns` and the stats that the row gives outright.

        A stat that the row does not give is left out. Whatever had to be assumed joins `notes`.
        """
        return given

    def spell_deck(self, settings: Settings, monster: Frozen) -> tuple[int, tuple[Trait, ...]]:
        """For a monster whose spells are left to chance: how many it draws, and from which."""
        return 0, ()

    def summons(self, settings: Settings, kind: str, stats: Frozen) -> Mapping[str, int]:
        """The monsters, by id, that a figure of this kind may bring into play, and how many."""
        return {}

    def usual_treasure(self, settings: Settings, monster: Frozen | None) -> tuple[str, str]:
        """The gold and the items that a monster, or else a chest, has by the tables, in words."""
        return "", ""

    def roll_gold(self, settings: Settings, monster: Frozen | None, die: Die) -> int:
        """What a monster, or else a chest, has by the tables. The editor and play both ask."""
        return 0

    def roll_items(self, settings: Settings, monster: Frozen | None, die: Die) -> tuple[str, ...]:
        return ()

    def roll_treasure(
        self, settings: Settings, monster: Frozen | None, treasure: Treasure, random: Random
    ) -> Treasure:
        """The same treasure, with nothing left to be rolled."""
        given = settings, monster, partial(random.randint, 1)
        gold = self.roll_gold(*given) if treasure.gold is None else treasure.gold
        items = self.roll_items(*given) if treasure.items is None else treasure.items
        return treasure.but(gold=gold, items=items)

    def has_random_stats(self, monster: Frozen) -> bool:
        """Whether its spells are still left to chance."""
        return False

    def roll_stats(self, settings: Settings, random: Random) -> dict[str, JsonValue]:
        """The overrides that give such a monster its spells."""
        return {}
