"""What the hero carries and what it adds, and what monsters and chests hold (KZ-R10, KZ-R17)."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace

from designer.engine.board.features import Loot
from designer.engine.board.grid import Footprint
from designer.engine.core.figure import MONSTERS
from designer.engine.core.parts import Haul, Treasure
from designer.rulebook.dice import Roll
from designer.rulesets.kazuhiko.book.kit import KEYS_ONLY, kept_and_left, random_item
from designer.rulesets.kazuhiko.book.stats import Attribute, ItemKind
from designer.rulesets.kazuhiko.rules.rooms import monsters_around
from designer.rulesets.kazuhiko.rules.state import Creature, KazuhikoTable

_ADDS_TO: dict[Attribute, ItemKind] = {"strength": "weapon", "will": "talisman"}


def equip(table: KazuhikoTable, hero: Creature, items: Collection[str]) -> list[str]:
    """Make these the hero's items. Gives back what it cannot keep."""
    library, house_rules = table.delve.catalogue.library, table.delve.house_rules
    stats = {item: table.item(item) for item in items if item and library.get("item", item)}
    hero.items, left = kept_and_left(hero.kin, items, stats, table.settings, house_rules)
    return left


def carried(table: KazuhikoTable, hero: Creature, kind: ItemKind) -> list[str]:
    return [item for item in hero.items if table.item(item).kind == kind]


def bonus_from(table: KazuhikoTable, hero: Creature, kind: ItemKind) -> int:
    total = 0
    for item in map(table.item, hero.items):
        if item.kind == kind:
            total += item.bonus
    return total


def score(table: KazuhikoTable, hero: Creature, attribute: Attribute) -> int:
    """The hero's strength or will, with what its items add."""
    return hero.scores[attribute] + bonus_from(table, hero, _ADDS_TO[attribute])


class KazuhikoTreasure(Treasure[Creature, KazuhikoTable]):
    def belongings(self, table: KazuhikoTable, figure: Creature) -> tuple[str, ...]:
        return tuple(figure.items)

    def give(self, table: KazuhikoTable, hero: Creature, item: str) -> None:
        equip(table, hero, [*hero.items, item])

    def take_away(self, table: KazuhikoTable, figure: Creature, item: str) -> None:
        equip(table, figure, list((Counter(figure.items) - Counter([item])).elements()))

    def drop(self, table: KazuhikoTable, figure: Creature, tiles: Footprint) -> None:
        """Random treasure is rolled once for a room, when its last monster falls."""
        loot = table.spawn(figure.id).loot
        if loot is None or loot.id in table.looted:
            return
        items = loot.items or ()
        if loot.items is None and not monsters_around(table, tiles[0]):
            items = _roll_treasure(table, figure)
        sought = (goal.target for goal in table.delve.goals if goal.is_treasure)
        if items or loot.gold or loot.has_tokens or loot.id in sought:
            table.known.loot[loot.id] = replace(loot, tiles=tiles, items=items, is_body=True)

    def take(
        self, table: KazuhikoTable, finder: Creature, loot: Loot, gold: int, items: tuple[str, ...]
    ) -> Haul:
        table.gold += gold
        left = equip(table, finder, [*finder.items, *items])
        if left and finder.kin in KEYS_ONLY:
            table.say(finder, f"is a {finder.kin}, and keeps nothing but keys")
        return 0, tuple(left)


def _roll_treasure(table: KazuhikoTable, monster: Creature) -> tuple[str, ...]:
    roll = Roll((table.dice.roll(6, None, "for treasure", secret=not monster.met),), 0, MONSTERS)
    found = roll.total >= table.settings.treasure_on
    note = "Something is there" if found else "There is none"
    table.rolled(monster, "may have left treasure", roll=roll, note=note, private=not monster.met)
    return (random_item(table.hidden_dice.roll),) if found else ()
