"""The items that a hero may carry (KZ-14, KZ-23), and those found at random (KZ-R10)."""

from collections.abc import Collection, Iterable, Mapping

from designer.content.library import built_in
from designer.rulebook.rulebook import Die
from designer.rulesets.kazuhiko.book.settings import DEEP_POCKETS, Settings
from designer.rulesets.kazuhiko.book.stats import ItemStats, Kin

KEYS_ONLY = ("cat", "troll")
"""The kins that keep nothing but keys."""
_FINDABLE = 4
"""A random find is one of the first few items of the library: one of each kind."""


def kept_and_left(
    kin: Kin,
    items: Iterable[str],
    stats: Mapping[str, ItemStats],
    settings: Settings,
    house_rules: Collection[str],
) -> tuple[list[str], list[str]]:
    """The items that a hero keeps, which are the best of each kind, and those that it leaves."""
    most = {"weapon": settings.weapons, "talisman": settings.talismans, "potion": settings.potions}
    kept, left, held = list[str](), list[str](), dict.fromkeys((*most, "key"), 0)
    for item in sorted((i for i in items if i in stats), key=lambda item: -stats[item].bonus):
        kind = stats[item].kind
        fits = kind == "key" or (
            kin not in KEYS_ONLY and (DEEP_POCKETS in house_rules or held[kind] < most[kind])
        )
        (kept if fits else left).append(item)
        held[kind] += 1
    return kept, left


def findable() -> list[str]:
    return [entry.id for entry in built_in("kazuhiko").of("item")[:_FINDABLE]]


def random_item(die: Die) -> str:
    return findable()[die(_FINDABLE) - 1]
