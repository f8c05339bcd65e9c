"""What one figure wears and packs, and what the party holds in common."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from designer.model.saved import saved
from designer.rulesets.dungeoneer.stats import Effect, ItemStats, Slot
from designer.rulesets.dungeoneer.tables import Tables

if TYPE_CHECKING:
    from designer.rulesets.dungeoneer.figures import Combatant, DungeoneerTable


_CURIO = ItemStats()


@dataclass(slots=True)
class Kit:
    """Items are library ids. A fallen figure keeps them until its body is looted."""

    worn: list[str] = saved("worn", list)
    pack: list[str] = saved("pack", list)
    torches: int = saved("torches", 0)
    knapsacks: int = saved("knapsacks", 0)
    """These two count only what it sets out with for nothing. Any more are items."""
    barred: tuple[str, ...] = saved("barred", ())
    """The slots that it lacks."""
    drank: int = saved("drank", 0)
    """The last turn in which it had a potion."""
    looted: bool = saved("looted", False)
    spilt: int = saved("spilt", 0)
    """The party's gold that fell with it."""
    burden: int = saved("burden", 0)
    """The fallen hero that this pack animal bears."""


@dataclass(slots=True)
class Stores:
    flame: int = saved("flame", 0)
    """How many more turns the light will burn."""
    lantern: bool = saved("lantern", False)
    """Whether that light is a lantern's."""
    busy: bool = saved("busy", False)
    """Whether any wonder has been put on, or body loaded, that needs seeing to each turn."""
    peeked: set[int] = saved("peeked", set)
    """The doors that goggles have seen through."""


def numbers(table: DungeoneerTable) -> Tables:
    return table.delve.tables  # type: ignore[no-any-return]


def stores(table: DungeoneerTable) -> Stores:
    return table.state  # type: ignore[no-any-return]


def item_stats(table: DungeoneerTable, item: str) -> ItemStats:
    known = table.delve.items.get(item)
    return known[1] if known and isinstance(known[1], ItemStats) else _CURIO


def held(figure: Combatant) -> tuple[str, ...]:
    return (*figure.kit.worn, *figure.kit.pack)


def bearers(table: DungeoneerTable) -> list[Combatant]:
    """Those of the party in the dungeon who can be given things, which a Zombie cannot."""
    return [hero for hero in table.heroes if not (hero.summoned and hero.follower)]


def packed(table: DungeoneerTable, figure: Combatant, effect: Effect) -> str:
    """The first item in its pack with this effect, if any."""
    for item in figure.kit.pack:
        if item_stats(table, item).effect == effect:
            return item
    return ""


def wears(table: DungeoneerTable, figure: Combatant, effect: Effect) -> bool:
    return any(item_stats(table, item).effect == effect for item in figure.kit.worn)


def supplies(table: DungeoneerTable, effect: Effect) -> Iterator[tuple[Combatant, str]]:
    """The party's items with this effect, and who has each."""
    for hero in (*table.heroes, *table.waiting):
        if hero.kit.pack or hero.kit.worn:
            for item in held(hero):
                if item_stats(table, item).effect == effect:
                    yield hero, item


def places_in(tables: Tables, slot: Slot) -> int:
    """Three crystals of each kind, and one of anything else (DG-67, DG-68, DG-75)."""
    return 0 if slot == "pack" else tables.crystals if slot in ("weapon", "armour") else 1


def worn_as(table: DungeoneerTable, figure: Combatant, slot: Slot) -> list[str]:
    return [item for item in figure.kit.worn if item_stats(table, item).slot == slot]


def can_wear(table: DungeoneerTable, figure: Combatant, item: str) -> bool:
    slot = item_stats(table, item).slot
    if slot == "pack" or slot in figure.kit.barred:
        return False
    taken = len(worn_as(table, figure, slot)) if figure.kit.worn else 0
    return taken < places_in(numbers(table), slot)


def give(table: DungeoneerTable, figure: Combatant, item: str) -> bool:
    """It is worn if there is a place for it, and else packed. True if it is worn."""
    if not can_wear(table, figure, item):
        figure.kit.pack.append(item)
        return False
    stats = item_stats(table, item)
    figure.kit.worn.append(item)
    figure.abilities += stats.abilities
    _add_bonuses(figure, stats, 1)
    if stats.effect in ("mend-each-turn", "see-through-doors"):
        stores(table).busy = True
    return True


def part_with(table: DungeoneerTable, figure: Combatant, item: str) -> None:
    """A spare goes before the one that is worn."""
    if item in figure.kit.pack:
        figure.kit.pack.remove(item)
    else:
        take_off(table, figure, item)


def take_off(table: DungeoneerTable, figure: Combatant, item: str) -> None:
    stats, abilities = item_stats(table, item), list(figure.abilities)
    figure.kit.worn.remove(item)
    for ability in stats.abilities:
        abilities.remove(ability)
    figure.abilities = tuple(abilities)
    _add_bonuses(figure, stats, -1)


def _add_bonuses(figure: Combatant, stats: ItemStats, sign: int) -> None:
    figure.attack += sign * stats.attack
    figure.defence += sign * stats.defence
    figure.magic += sign * stats.magic
    if figure.move is not None:
        figure.move += sign * stats.move
