"""What a hero may keep, and what it adds (KZ-14, KZ-23, KZ-R10)."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping

from designer.content.library import built_in
from designer.rulesets.kazuhiko.figures import Creature, KazuhikoTable, numbers
from designer.rulesets.kazuhiko.stats import Attribute, ItemKind, ItemStats, Kin
from designer.rulesets.kazuhiko.switches import DEEP_POCKETS
from designer.rulesets.kazuhiko.tables import Tables

HANDLESS = ("cat", "troll")
"""They keep nothing but keys."""
_AIDS: dict[Attribute, ItemKind] = {"strength": "weapon", "will": "talisman"}
_FOUND = 4
"""A random find is one of the first few items of the library: one of each kind."""


def sorted_out(
    kin: Kin,
    items: Iterable[str],
    stats: Mapping[str, ItemStats],
    tables: Tables,
    rules: Collection[str],
) -> tuple[list[str], list[str]]:
    """What is kept and what is left. The best of each kind is kept."""
    most = {"weapon": tables.weapons, "talisman": tables.talismans, "potion": tables.potions}
    kept, left, held = list[str](), list[str](), Counter[str]()
    for item in sorted((i for i in items if i in stats), key=lambda item: -stats[item].bonus):
        kind = stats[item].kind
        fits = kind == "key" or (
            kin not in HANDLESS and (DEEP_POCKETS in rules or held[kind] < most[kind])
        )
        (kept if fits else left).append(item)
        held[kind] += 1
    return kept, left


def fit_out(table: KazuhikoTable, hero: Creature, items: Collection[str]) -> list[str]:
    """Gives back what the hero cannot keep."""
    stats = {item: item_stats(table, item) for item in items if item in table.delve.items}
    hero.items, left = sorted_out(hero.kin, items, stats, numbers(table), table.delve.house_rules)
    return left


def item_stats(table: KazuhikoTable, item: str) -> ItemStats:
    stats = table.delve.items[item][1]
    assert isinstance(stats, ItemStats)
    return stats


def held(table: KazuhikoTable, hero: Creature, kind: ItemKind) -> list[str]:
    return [item for item in hero.items if item_stats(table, item).kind == kind]


def worth(table: KazuhikoTable, hero: Creature, kind: ItemKind) -> int:
    return sum(item_stats(table, item).bonus for item in held(table, hero, kind))


def score(table: KazuhikoTable, hero: Creature, attribute: Attribute) -> int:
    return hero.scores[attribute] + worth(table, hero, _AIDS[attribute])


def findable() -> list[str]:
    return [entry.id for entry in built_in("kazuhiko").of("item")[:_FOUND]]


def random_item(roll: Callable[[int], int]) -> str:
    return findable()[roll(_FOUND) - 1]
