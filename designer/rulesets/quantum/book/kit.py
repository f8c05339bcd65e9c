"""Inventory slots (QD-08), and the armor and weapons that a hero uses (QD-15, QD-16)."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from designer.content.library import Library
from designer.model.errors import Refusal
from designer.rulebook.saved import saved
from designer.rulesets.quantum.book.monster_tables.conversion import UNARMOURED
from designer.rulesets.quantum.book.odds import Pool, damage_dice
from designer.rulesets.quantum.book.stats import HeroStats, ItemStats

Things = list[tuple[str, str, ItemStats]]
"""Items, each as its id, name and stats."""
_LIZARD_KIN_DEFENSE = 8


@dataclass(frozen=True, slots=True)
class Weapon:
    name: str = saved("name", "Bare hands")
    damage: str = saved("damage", "1")
    reach: str = saved("reach", "close")
    magic: bool = saved("magic", False)
    item: str = saved("item", "")

    @property
    def dice(self) -> Pool:
        return damage_dice(self.damage)


class Loadout(NamedTuple):
    defense: int
    melee: Weapon
    shield: bool
    missile: Weapon | None


def kit_of(library: Library, name: str, hero: HeroStats) -> list[str]:
    ids = []
    for wanted in hero.kit:
        if not (entry := library.named("item", wanted)):
            raise Refusal(f"{name}: {library.unknown('item', wanted)}")
        ids.append(entry.id)
    return ids


def slots_for(physical: int) -> int:
    return 10 + 2 * physical


def slots_taken(items: Iterable[ItemStats], talents: Collection[str]) -> int:
    trained = "armor-training" in talents
    return sum(max(item.slots - (trained and item.is_armor), 0) for item in items)


def loadout(traits: Collection[str], things: Things) -> Loadout:
    """The best armor and weapons that a hero has. A shield leaves one hand for a weapon."""
    shield = any(item.kind == "shield" for _, _, item in things)
    armor = (item.defense for _, _, item in things if item.is_armor)
    defense = max([_LIZARD_KIN_DEFENSE if "lizard-kin" in traits else UNARMOURED, *armor])
    weapons = [
        (Weapon(name, item.dice, item.reach, item.magic, item_id), item.two_handed)
        for item_id, name, item in things
        if item.is_weapon
    ]
    melee, both_hands = max(
        ((weapon, both) for weapon, both in weapons if weapon.reach != "far"),
        key=lambda pair: (pair[0].magic, not (shield and pair[1]), pair[0].dice.mean),
        default=(Weapon(), False),
    )
    missile = max(
        (weapon for weapon, _ in weapons if weapon.reach != "close"),
        key=lambda weapon: (weapon.reach == "far", weapon != melee, weapon.dice.mean),
        default=None,
    )
    return Loadout(defense, melee, shield and not both_hands, missile)
