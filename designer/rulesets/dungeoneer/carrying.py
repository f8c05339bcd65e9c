"""How much a party can carry (DG-81, DG-84). Friends share the load, so it is reckoned as one."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING, NamedTuple

from designer.engine.rulebook import Catalogue
from designer.model.base import Frozen
from designer.model.party import Member
from designer.rulesets.dungeoneer.kit import item_stats, numbers, places_in
from designer.rulesets.dungeoneer.stats import (
    HenchmanStats,
    HeroStats,
    ItemStats,
    MonsterStats,
    Slot,
)
from designer.rulesets.dungeoneer.switches import BOTTOMLESS
from designer.rulesets.dungeoneer.tables import Tables

if TYPE_CHECKING:
    from designer.rulesets.dungeoneer.figures import DungeoneerTable

_ENDLESS = 10**12


class Load(NamedTuple):
    """In places, each of which holds an item, a bundle of torches or its share of gold."""

    used: int
    places: int


def own_knapsacks(stats: Frozen) -> int:
    """Every hero has one (DG-06)."""
    if type(stats) is HenchmanStats:
        return stats.knapsacks
    return int(isinstance(stats, HeroStats))


def barred_slots(stats: Frozen) -> tuple[Slot, ...]:
    """An animal wears nothing, and bare hands take no crystal."""
    if type(stats) is not HenchmanStats:
        return ("weapon",) if type(stats) is MonsterStats and stats.natural_weapon else ()
    if stats.beast:
        return ("hand", "shield", "weapon", "armour", "ring", "amulet", "goggles", "boots")
    return () if stats.weapon else ("weapon",)


def sorted_out(
    tables: Tables, owner: Frozen, things: Iterable[ItemStats]
) -> tuple[list[ItemStats], list[ItemStats]]:
    """What is worn and what is packed. What has a place is worn, in the order that it was got."""
    worn, packed, taken = list[ItemStats](), list[ItemStats](), Counter[str]()
    for thing in things:
        taken[thing.slot] += 1
        room = 0 if thing.slot in barred_slots(owner) else places_in(tables, thing.slot)
        (worn if taken[thing.slot] <= room else packed).append(thing)
    return worn, packed


def load_of(catalogue: Catalogue, members: Iterable[Member]) -> Load:
    """That of a party about to set out. Its gold stays at the inn."""
    tables = catalogue.tables
    assert isinstance(tables, Tables)
    knapsacks, goods = 0, list[ItemStats]()
    for member in members:
        if member.dead:
            continue
        stats = catalogue.member_stats(member)
        knapsacks += own_knapsacks(stats)
        known = {entry.id: thing for entry, thing in catalogue.items(member.items, ItemStats)}
        things = (known.get(item) or ItemStats() for item in member.items)
        goods += sorted_out(tables, stats, things)[1]
    return _load(tables, knapsacks, goods)


def fits(
    catalogue: Catalogue, members: Iterable[Member], house_rules: Collection[str] = ()
) -> bool:
    """Whether a party can carry what it owns."""
    used, places = load_of(catalogue, members)
    return BOTTOMLESS in house_rules or used <= places


def spare_room(table: DungeoneerTable, *more: str) -> int:
    """How much more gold the party could carry, along with these items. Below 0 if overloaded."""
    if BOTTOMLESS in table.delve.house_rules:
        return _ENDLESS
    knapsacks, items = 0, list(more)
    for hero in table.party:
        # A fallen hero's own knapsack is shouldered by a friend.
        knapsacks += hero.kit.knapsacks
    for figure in (*table.heroes, *table.waiting, *table.escaped):
        items += figure.kit.pack
        if figure.follower and not figure.kit.burden:
            knapsacks += figure.kit.knapsacks
    tables = numbers(table)
    if not items:
        return knapsacks * tables.knapsack_gold - table.gold
    used, places = _load(tables, knapsacks, [item_stats(table, item) for item in items])
    return (places - used) * tables.knapsack_gold // tables.knapsack_items - table.gold


def _load(tables: Tables, knapsacks: int, goods: list[ItemStats]) -> Load:
    effects = [thing.effect for thing in goods]
    bags, torches = effects.count("knapsack"), effects.count("torch")
    bundles = -(-torches // tables.torches_a_bundle)
    return Load(len(goods) - bags - torches + bundles, (knapsacks + bags) * tables.knapsack_items)
