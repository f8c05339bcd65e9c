"""What a game says about things before any dice are rolled.

The editor, the readers and the print kit need only this half of a `Ruleset`.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from random import Random
from types import MappingProxyType
from typing import Any, NamedTuple, TypeVar, get_args

from pydantic import Field, JsonValue, ValidationError

from designer.content.library import Library, built_in, built_in_tables
from designer.engine.columns import Column
from designer.engine.handouts import Handouts
from designer.engine.inn import Inn
from designer.model.base import Frozen, shown
from designer.model.dungeon import Dungeon
from designer.model.entries import Entry, Role
from designer.model.errors import Refusal, first_fault
from designer.model.party import Member
from designer.model.things import Monster, Ruled, Treasure

S = TypeVar("S", bound=Frozen)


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


def by_role(*models: type[Frozen]) -> Mapping[Role, type[Frozen]]:
    """For `stat_models`. Each is named after its role, as `HeroStats` is."""
    roles = {f"{role.title()}Stats": role for role in get_args(Role)}
    return MappingProxyType({roles[model.__name__]: model for model in models})


def setting(
    group: str, title: str, about: str, least: int = 0, most: int = 99, *, ours: bool = True
) -> Any:
    """A whole number in a `tables_model`. One that is `ours` is a house default."""
    hints = {**shown(ours=ours), "group": group}
    return Field(ge=least, le=most, title=title, description=about, json_schema_extra=hints)


class Rulebook(ABC):
    id: str
    name: str
    author: str
    scale: str
    """A caption such as "One square is one yard"."""
    party_sizes: range
    lone: bool = False
    """It is played by one hero. `party_sizes` is only advice, but this refuses a second."""
    usual_party: tuple[str, ...]
    stat_models: Mapping[Role, type[Frozen]]
    """A role that is missing has no stats in this game."""
    tables_model: type[Frozen] = Frozen
    """The numbers that a dungeon may change. Their usual values are in the library."""
    inn: type[Inn] = Inn
    handouts: type[Handouts] = Handouts
    """Its cards, its hero sheets and its page of rules."""
    harm_name: str = ""
    """What the boxes of a `Summary` count."""
    reminders: tuple[Trait, ...] = ()
    """The few rules worth having at the foot of a roster."""
    house_rules: Mapping[str, str] = MappingProxyType({})
    """A sentence for each switch, by name."""
    late_items_rule: str = ""
    """The switch, if any, under which a monster's items must not be rolled before it dies."""
    one_hoard_a_room: bool = False
    """The monsters of a room have one roll for items between them."""
    table_columns: tuple[Column, ...] = ()
    """Those of a monster table that it reads itself. Its other stats have a column each anyway."""

    @property
    def library(self) -> Library:
        return built_in(self.id)

    @abstractmethod
    def summary(self, stats: Frozen) -> Summary:
        """Of an instance of any of `stat_models`."""

    def row_stats(
        self, cells: Mapping[str, str], given: Mapping[str, JsonValue], notes: list[str]
    ) -> Mapping[str, JsonValue]:
        """A monster's stats, from its `table_columns` and the stats that the row gives outright.

        A stat that the row does not give is left out. Whatever had to be assumed joins `notes`.
        """
        return given

    def summons(self, tables: Frozen, kind: str, stats: Frozen) -> Mapping[str, int]:
        """The monsters, by id, that a figure of this kind may bring into play, and how many."""
        return {}

    def usual_treasure(self, tables: Frozen, monster: Frozen | None) -> tuple[str, str]:
        """The gold and the items that a monster, or else a chest, has by the tables, in words."""
        return "", ""

    def roll_treasure(
        self, tables: Frozen, monster: Frozen | None, treasure: Treasure, random: Random
    ) -> Treasure:
        """The treasure of a monster, or else a chest, with nothing left to be rolled."""
        return treasure.but(gold=treasure.gold or 0, items=treasure.items or ())

    def draws_cards(self, monster: Frozen) -> bool:
        """Whether its spells are still left to chance."""
        return False

    def draw_cards(self, tables: Frozen, random: Random) -> dict[str, JsonValue]:
        """The overrides that give such a monster its spells."""
        return {}


class Catalogue:
    """What a dungeon's things are under one game: its library, plus the dungeon's own entries."""

    def __init__(self, rules: Rulebook, dungeon: Dungeon, more: Iterable[Entry] = ()) -> None:
        self.rules, self._changed = rules, dungeon.tables.get(rules.id, {})
        own = (entry for entry in (*more, *dungeon.entries) if entry.rules == rules.id)
        self.library = Library([*rules.library, *own])
        self._plain: dict[tuple[Role, str], Frozen] = {}

    @cached_property
    def tables(self) -> Frozen:
        try:
            numbers = {**built_in_tables(self.rules.id), **self._changed}
            return self.rules.tables_model.model_validate(numbers)
        except ValidationError as error:
            place, cause = first_fault(error)
            raise Refusal(f"{place} {cause}") from None

    def entry(self, thing: Ruled, role: Role) -> Entry:
        return self.entry_called(role, thing.profile(self.rules.id, role).entry)

    def entry_called(self, role: Role, wanted: str) -> Entry:
        entry = self.library.get(role, wanted)
        if entry is None:
            raise Refusal(self.library.unknown(role, wanted))
        return entry

    def stats(self, thing: Ruled, role: Role) -> Frozen:
        """The entry's stats under the thing's overrides."""
        entry, overrides = self.entry(thing, role), thing.profile(self.rules.id, role).overrides
        if overrides:
            return self.entry_stats(entry.but(stats={**entry.stats, **overrides}))
        if (role, entry.id) not in self._plain:
            self._plain[role, entry.id] = self.entry_stats(entry)
        return self._plain[role, entry.id]

    def member_stats(self, member: Member) -> Frozen:
        entry = self.entry_called(member.role, member.entry)
        stats = {**entry.stats, **member.overrides}
        return self.entry_stats(entry.but(name=member.name, stats=stats))

    def our_stats(self, entry: Entry) -> list[str]:
        """The titles of its `ours_in`."""
        fields = type(self.entry_stats(entry)).model_fields
        return [fields[name].title or name for name in entry.ours_in if name in fields]

    def entry_stats(self, entry: Entry) -> Frozen:
        try:
            return self.rules.stat_models.get(entry.role, Frozen).model_validate(entry.stats)
        except ValidationError as error:
            place, cause = first_fault(error)
            raise Refusal(f"{entry.name}: {place} {cause}") from None

    def items(self, ids: Iterable[str], model: type[S]) -> Iterator[tuple[Entry, S]]:
        """Those that the library knows, each with its stats, which are of the game's `model`."""
        for item in ids:
            if entry := self.library.get("item", item):
                stats = self.entry_stats(entry)
                assert isinstance(stats, model)
                yield entry, stats

    def summary(self, thing: Ruled, role: Role) -> Summary:
        return self.rules.summary(self.stats(thing, role))

    def name(self, monster: Monster) -> str:
        """Grukk the Cook, Goblin 2 or Ogre."""
        kind = self.entry(monster, "monster").name
        return monster.name.strip() or (f"{kind} {monster.number}" if monster.number else kind)
