"""What heroes carry, and the treasure that they find."""

from dataclasses import replace

from designer.engine.board.features import Loot
from designer.engine.core.parts import Haul, Treasure
from designer.rulebook.dice import Roll
from designer.rulesets.d8.book.book import gold_per_pip
from designer.rulesets.d8.book.kit import capacity, kit_of
from designer.rulesets.d8.book.odds import D8
from designer.rulesets.d8.book.stats import FISTS, HeroStats, MonsterStats, Weapon
from designer.rulesets.d8.rules.state import D8Table, Fighter


def repack(table: D8Table, figure: Fighter) -> None:
    """Work out its kit again, after anything goes into its pack or comes out."""
    stats = table.spawn(figure.id).stats
    assert isinstance(stats, HeroStats | MonsterStats)
    figure.kit = kit_of(stats, [table.item(item) for item in figure.pack])
    if figure.held not in (*figure.kit.weapons, FISTS):
        figure.held = stats.weapon


def load(table: D8Table, figure: Fighter) -> int:
    """The slots that it fills. Each memorised spell takes one (D8-39)."""
    friend = table.settings.friend_slots if figure.id in table.carried.values() else 0
    return figure.kit.slots + len(figure.memorised) + friend


def free_slots(table: D8Table, figure: Fighter) -> int:
    return capacity(figure.thews) - load(table, figure)


def weapons(figure: Fighter) -> tuple[Weapon, ...]:
    """All that it could fight with, fists included."""
    unarmed = any(weapon.grip == "unarmed" for weapon in figure.kit.weapons)
    return figure.kit.weapons if unarmed else (*figure.kit.weapons, FISTS)


def spare_weapons(figure: Fighter) -> list[int]:
    """The places among its `weapons` of those that are not in its hand."""
    return [place for place, weapon in enumerate(weapons(figure)) if weapon != figure.held]


def wield(table: D8Table, figure: Fighter, place: int) -> None:
    figure.held = weapons(figure)[place]
    table.say(figure, f"changes to the {figure.held.title.lower()}")


def wield_label(figure: Fighter, place: int) -> str:
    weapon = weapons(figure)[place]
    return "Go unarmed" if weapon == FISTS else f"Take up the {weapon.title.lower()}"


class D8Treasure(Treasure[Fighter, D8Table]):
    def belongings(self, table: D8Table, figure: Fighter) -> tuple[str, ...]:
        return tuple(figure.pack)

    def give(self, table: D8Table, hero: Fighter, item: str) -> None:
        hero.pack.append(item)
        repack(table, hero)

    def take_away(self, table: D8Table, figure: Fighter, item: str) -> None:
        figure.pack.remove(item)
        repack(table, figure)

    def on_body(self, table: D8Table, monster: Fighter, loot: Loot) -> Loot:
        stats = table.spawn(monster.id).stats
        has_gold = isinstance(stats, MonsterStats) and stats.purse
        return loot if has_gold else replace(loot, gold=loot.gold or 0)

    def contents(self, table: D8Table, loot: Loot) -> Haul:
        gold = loot.gold
        owner = table.spawn(loot.id).stats if loot.is_body else None
        if gold is None and (each := gold_per_pip(table.settings, owner)):
            finder = table.heroes[0]
            roll = Roll((table.dice.roll(D8, finder, "for gold"),), 0, finder.side, D8)
            gold = roll.total * each
            table.rolled(finder, "rolls for gold", roll=roll, verdict=f"Times {each}")
        return gold or 0, loot.items or ()

    def take(
        self, table: D8Table, finder: Fighter, loot: Loot, gold: int, items: tuple[str, ...]
    ) -> Haul:
        """An item that would overload every hero is left, unless the party comes back for it."""
        table.gold += gold
        left = []
        for item in items:
            if loot.picked_over or _bearers(table, item):
                self.stow(table, finder, item)
            else:
                left.append(item)
        return 0, tuple(left)

    def stow(self, table: D8Table, finder: Fighter, item: str) -> None:
        """An item goes to the hero who has most use for it, or else has had least."""
        stats = table.item(item)

        def claim(hero: Fighter) -> tuple[int, ...]:
            gain = max(stats.armour - hero.kit.armour, 0) + (stats.shield and not hero.kit.shield)
            useful, skill = bool(gain), gain
            if stats.spells:
                useful, skill = not set(stats.spells) <= set(hero.kit.libram), hero.wizardry
            elif new := stats.weapon:
                useful = all(w.grip != new.grip or w.bonus < new.bonus for w in hero.kit.weapons)
                skill = hero.guile if new.grip == "bow" else hero.thews
            return useful, skill, -hero.pack.count(item), -len(hero.pack), free_slots(table, hero)

        hero = max(_bearers(table, item) or [finder], key=claim)
        self.give(table, hero, item)
        table.say(hero, f"takes the {table.item_name(item)}")


def _bearers(table: D8Table, item: str) -> list[Fighter]:
    slots = table.item(item).slots
    return [hero for hero in table.heroes if hero.alert and free_slots(table, hero) >= slots]
