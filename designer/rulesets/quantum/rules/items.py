"""What heroes carry, and the treasure that they find."""

from designer.engine.board.features import Loot
from designer.engine.core.parts import Haul, Treasure
from designer.engine.rules.figures import company
from designer.rulesets.quantum.book.kit import loadout, slots_for, slots_taken
from designer.rulesets.quantum.book.odds import damage_dice
from designer.rulesets.quantum.book.stats import ItemStats
from designer.rulesets.quantum.rules.state import Fighter, QuantumTable


def equip(table: QuantumTable, hero: Fighter) -> None:
    things = [(item, table.item_name(item), table.item(item)) for item in hero.items]
    hero.defense, hero.melee, hero.shield, hero.missile = loadout(hero.traits, things)


def carried(table: QuantumTable, hero: Fighter, kind: str) -> list[str]:
    return [item for item in hero.items if table.item(item).kind == kind]


def slots_of(hero: Fighter) -> int:
    return slots_for(hero.skills.get("physical", 0))


def free_slots(table: QuantumTable, hero: Fighter) -> int:
    things = (table.item(item) for item in (*hero.items, *hero.thrown))
    return slots_of(hero) - slots_taken(things, hero.traits)


class QuantumTreasure(Treasure[Fighter, QuantumTable]):
    def belongings(self, table: QuantumTable, figure: Fighter) -> tuple[str, ...]:
        return (*figure.items, *figure.thrown)

    def give(self, table: QuantumTable, hero: Fighter, item: str) -> None:
        hero.items.append(item)
        equip(table, hero)

    def take_away(self, table: QuantumTable, figure: Fighter, item: str) -> None:
        (figure.items if item in figure.items else figure.thrown).remove(item)
        equip(table, figure)

    def take(
        self, table: QuantumTable, finder: Fighter, loot: Loot, gold: int, items: tuple[str, ...]
    ) -> Haul:
        """Fill the party's slots, with items before coins (QD-R17)."""
        heroes, left = [hero for hero in company(table) if not hero.follower], []
        for item in items:
            stats = table.item(item)
            takers = [h for h in heroes if slots_taken([stats], h.traits) <= free_slots(table, h)]
            if takers:
                self.give(table, max(takers, key=lambda hero: _claim(table, hero, item)), item)
            else:
                left.append(item)
        # Coins that an item has crowded out are left with the rest.
        room = -table.gold
        for hero in heroes:
            if room < gold:
                room += table.settings.coins_a_slot * max(free_slots(table, hero), 0)
        taken = max(min(gold, room), -table.gold)
        table.gold += taken
        return gold - taken, tuple(left)


def _claim(table: QuantumTable, hero: Fighter, item: str) -> tuple[int, ...]:
    """An item goes to the best fighter whom it would help, or else to whoever has fewest such."""
    stats = table.item(item)
    if _is_upgrade(hero, stats):
        return not hero.helpless, True, hero.combat
    return not hero.helpless, False, -len(carried(table, hero, stats.kind)), free_slots(table, hero)


def _is_upgrade(hero: Fighter, item: ItemStats) -> bool:
    if item.is_weapon:
        held = hero.missile if item.reach == "far" else hero.melee
        if not held or (item.reach == "far" and held.reach != "far"):
            return True
        return (item.magic, damage_dice(item.dice).mean) > (held.magic, held.dice.mean)
    if item.is_armor:
        return item.defense > hero.defense
    return item.kind == "shield" and not hero.shield
