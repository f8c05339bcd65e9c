"""Slots and knapsacks: what can be worn, and how much a party can carry (DG-81, DG-84)."""

from collections import Counter
from collections.abc import Collection, Iterable
from typing import NamedTuple

from designer.model.base import Frozen
from designer.model.party import Member
from designer.rulebook.catalogue import Catalogue
from designer.rulesets.dungeoneer.book import stats as models
from designer.rulesets.dungeoneer.book.settings import BOTTOMLESS, Settings


class Load(NamedTuple):
    """Counted in places. One holds an item, a bundle of torches or its share of gold."""

    used: int
    places: int


def own_knapsacks(stats: Frozen) -> int:
    """Every hero has one (DG-06)."""
    if type(stats) is models.HenchmanStats:
        return stats.knapsacks
    return int(isinstance(stats, models.HeroStats))


def barred_slots(stats: Frozen) -> tuple[models.Slot, ...]:
    """The slots that a figure lacks. An animal wears nothing, and bare hands take no crystal."""
    if type(stats) is not models.HenchmanStats:
        return ("weapon",) if type(stats) is models.MonsterStats and stats.natural_weapon else ()
    if stats.beast:
        return ("hand", "shield", "weapon", "armour", "ring", "amulet", "goggles", "boots")
    return () if stats.weapon else ("weapon",)


def places_in(settings: Settings, slot: models.Slot) -> int:
    """Three crystals of each kind, and one of anything else (DG-67, DG-68, DG-75)."""
    return 0 if slot == "pack" else settings.crystals if slot in ("weapon", "armour") else 1


def worn_and_packed(
    settings: Settings, owner: Frozen, things: Iterable[models.ItemStats]
) -> tuple[list[models.ItemStats], list[models.ItemStats]]:
    """What is worn and what is packed. What has a place is worn, in the order that it was got."""
    worn, packed, taken = list[models.ItemStats](), list[models.ItemStats](), Counter[str]()
    for thing in things:
        taken[thing.slot] += 1
        room = 0 if thing.slot in barred_slots(owner) else places_in(settings, thing.slot)
        (worn if taken[thing.slot] <= room else packed).append(thing)
    return worn, packed


def load_of(catalogue: Catalogue, members: Iterable[Member]) -> Load:
    """The load of a party about to set out. Its gold stays at the inn."""
    settings = catalogue.settings
    assert isinstance(settings, Settings)
    knapsacks, goods = 0, list[models.ItemStats]()
    for member in members:
        if member.dead:
            continue
        stats = catalogue.member_stats(member)
        knapsacks += own_knapsacks(stats)
        owned = catalogue.items(member.items, models.ItemStats)
        known = {entry.id: thing for entry, thing in owned}
        things = (known.get(item) or models.ItemStats() for item in member.items)
        goods += worn_and_packed(settings, stats, things)[1]
    return load_in_places(settings, knapsacks, goods)


def fits(
    catalogue: Catalogue, members: Iterable[Member], house_rules: Collection[str] = ()
) -> bool:
    """Whether a party can carry what it owns."""
    used, places = load_of(catalogue, members)
    return BOTTOMLESS in house_rules or used <= places


def load_in_places(settings: Settings, knapsacks: int, goods: list[models.ItemStats]) -> Load:
    effects = [thing.effect for thing in goods]
    bags, torches = effects.count("knapsack"), effects.count("torch")
    bundles = -(-torches // settings.torches_a_bundle)
    return Load(len(goods) - bags - torches + bundles, (knapsacks + bags) * settings.knapsack_items)
