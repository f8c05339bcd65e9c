"""What heroes carry, what it gives them, and the treasure that they find."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from designer.engine.board.features import Loot
from designer.engine.board.grid import Footprint
from designer.engine.core.figure import MONSTERS
from designer.engine.core.parts import Haul, Treasure
from designer.engine.rules.figures import company
from designer.rulebook.dice import Dice, Roll
from designer.rulesets.fudge.book import lists
from designer.rulesets.fudge.book.kit import worn_items
from designer.rulesets.fudge.book.odds import RUNG, SIDES
from designer.rulesets.fudge.book.stats import HeroStats, ItemStats
from designer.rulesets.fudge.book.treasure import chest_gold, chest_items
from designer.rulesets.fudge.rules.state import FudgeFigure, FudgeTable, Weapon


def hero_stats(table: FudgeTable, hero: FudgeFigure) -> HeroStats:
    stats = table.spawn(hero.id).stats
    assert isinstance(stats, HeroStats)
    return stats


def equip(table: FudgeTable, hero: FudgeFigure, stats: HeroStats) -> None:
    """Work out its armour, traits and weapons. Each kind of magic item counts once."""
    allowed = lists.training(stats.classes)
    worn = worn_items(stats, [table.item(item) for item in dict.fromkeys(hero.items)], hero.ruined)
    hero.armour = next(
        (t.armour for t in worn if 0 < lists.ARMOURS[t.armour] <= allowed.armour), "none"
    )
    hero.shield = allowed.shield and any(thing.shield for thing in worn)
    hero.ddf = (
        lists.ARMOURS[hero.armour] + lists.SHIELD * hero.shield + sum(thing.ddf for thing in worn)
    )
    traits = (*lists.ATTRIBUTES, *(lists.THIEF_SKILLS if stats.is_thief else ()))
    hero.traits = {name: RUNG[getattr(stats, name)] for name in traits}
    for name in ("strength", "dexterity"):
        hero.traits[name] += sum(getattr(thing, name) for thing in worn)
        hero.minuses[name] = sum(getattr(thing, f"{name}_minuses") for thing in worn)
    hero.minuses["defence"] = hero.minuses["dexterity"] + sum(t.defence_minuses for t in worn)
    hero.weapons = [*_weapons(table, hero, stats), Weapon("fists", allowed.untrained, 0)]
    missiles = {weapon.kind for weapon in hero.weapons if weapon.missile}
    for kind, weapon_stats in lists.WEAPONS.items():
        if kind in missiles:
            hero.shots.setdefault(kind, weapon_stats.shots)


def _weapons(table: FudgeTable, hero: FudgeFigure, stats: HeroStats) -> Iterator[Weapon]:
    for kind in dict.fromkeys(stats.weapons):
        if kind not in hero.ruined:
            yield _weapon(stats, kind, lists.display_name(kind))
    for item in dict.fromkeys(hero.items):
        thing = table.item(item)
        own = {*stats.weapons} - {*hero.ruined}
        if thing.weapon and (thing.magical or thing.weapon not in own):
            weapon = _weapon(stats, thing.weapon, table.item_name(item).lower())
            weapon.item, weapon.minuses = item, weapon.minuses + thing.attack_minuses
            yield weapon


def _weapon(stats: HeroStats, kind: lists.WeaponKind, name: str) -> Weapon:
    odf, missile = lists.WEAPONS[kind].odf, bool(lists.WEAPONS[kind].shots)
    elven = stats.race == "elf" and kind in ("long-sword", "long-bow")
    deft = stats.race == "halfling" and missile
    return Weapon(name, _skill(stats, kind), odf, kind, missile, int(elven or deft))


def _skill(stats: HeroStats, kind: lists.WeaponKind) -> int:
    return (
        RUNG[stats.skills[kind]]
        if kind in stats.skills
        else lists.training(stats.classes).untrained
    )


def has_gear(table: FudgeTable, gear: lists.Gear) -> bool:
    """Whether anybody in the party has it."""
    return any(
        gear in hero_stats(table, hero).gear
        or any(usable_gear(table, item) == gear for item in hero.items)
        for hero in (*company(table), *table.waiting)
        if hero.is_hero
    )


def usable_gear(table: FudgeTable, item: str) -> lists.Gear | None:
    thing = table.item(item)
    return None if thing.spoiled else thing.gear


def add_supplies(table: FudgeTable, gear: lists.Gear | None) -> None:
    state = table.state
    state.torches += table.settings.torches * (gear == "torches")
    state.flasks += gear in ("flask-of-oil", "lantern")


def _give_to_best_user(table: FudgeTable, finder: FudgeFigure, item: str) -> FudgeFigure:
    """Give an item to whoever can make the most of it, or has least. Returns that hero."""
    thing = table.item(item)

    def use(hero: FudgeFigure) -> tuple[int, int, bool]:
        stats = hero_stats(table, hero)
        allowed, gain = lists.training(stats.classes), 0
        if thing.weapon:
            now = max(weapon.skill + weapon.odf + weapon.minuses for weapon in hero.weapons)
            gain = 2 * _skill(stats, thing.weapon) - now
        elif thing.scroll:
            gain = 99 * stats.is_magic_user - hero.ddf
        elif thing.shield or thing.armour != "none":
            fits = allowed.shield if thing.shield else lists.ARMOURS[thing.armour] <= allowed.armour
            gain = 99 * fits - hero.ddf
        elif thing.magical:
            gain = hero.traits["strength"] if thing.strength else -hero.ddf
        return gain - 50 * (thing.magical and item in hero.items), -len(hero.items), hero is finder

    owner = max((h for h in table.heroes if h.is_hero and not h.helpless), key=use, default=finder)
    _give(table, owner, item)
    return owner


def _give(table: FudgeTable, figure: FudgeFigure, item: str) -> None:
    figure.items.append(item)
    add_supplies(table, usable_gear(table, item))
    if figure.is_hero:
        equip(table, figure, hero_stats(table, figure))


def sell_valuables(table: FudgeTable) -> None:
    """Those who have got out sell the gems and silver that they found, for the party to share."""
    for hero in table.escaped:
        member = table.spawn(hero.id).member
        for item in (Counter(hero.items) - Counter(member.items if member else ())).elements():
            thing = table.item(item)
            if thing.worth and thing == ItemStats(worth=thing.worth):
                hero.items.remove(item)
                table.gold += thing.worth
                table.say(hero, f"sells the {table.item_name(item)} for {thing.worth:,} gold")


class FudgeTreasure(Treasure[FudgeFigure, FudgeTable]):
    def outfit(self, table: FudgeTable, dice: Dice) -> None:
        """Half of the players whose spell is left open take the book's best, and half another."""
        for hero in table.party:
            others = [spell for spell in lists.FIGHTING_SPELLS if spell in hero.spell_book][1:]
            if others and not hero_stats(table, hero).memorised:
                if dice.roll(2) == 2:
                    hero.usual_spell = others[dice.roll(len(others)) - 1]
                    hero.memorised = [hero.usual_spell]
                name = lists.SPELL_INFO[hero.memorised[0]].name
                table.say(hero, f"sets out with {name} in mind", tone="quiet")

    def belongings(self, table: FudgeTable, figure: FudgeFigure) -> tuple[str, ...]:
        return tuple(figure.items)

    def give(self, table: FudgeTable, hero: FudgeFigure, item: str) -> None:
        _give(table, hero, item)

    def take_away(self, table: FudgeTable, figure: FudgeFigure, item: str) -> None:
        figure.items.remove(item)
        if figure.is_hero:
            equip(table, figure, hero_stats(table, figure))

    def drop(self, table: FudgeTable, figure: FudgeFigure, tiles: Footprint) -> None:
        loot = table.spawn(figure.id).loot
        if loot is None or loot.id in table.looted:
            return
        if not figure.robbed and (loot.gold or loot.items or loot.has_tokens):
            table.known.loot[figure.id] = replace(loot, tiles=tiles, is_body=True)
        else:
            table.looted.add(figure.id)

    def contents(self, table: FudgeTable, loot: Loot) -> Haul:
        def report(what: str, faces: tuple[int, ...], verdict: str, note: str) -> None:
            words = f"The Overfiend rolls for {what}"
            dice = Roll(faces, 0, MONSTERS, SIDES, signs=True)
            table.rolled(words, roll=dice, verdict=verdict, note=note, tone="quiet")

        if loot.is_body:
            return super().contents(table, loot)
        given = table.settings, table.hidden_dice.roll, report
        gold = chest_gold(*given) if loot.gold is None else loot.gold
        return gold, chest_items(*given) if loot.items is None else loot.items

    def stow(self, table: FudgeTable, finder: FudgeFigure, item: str) -> None:
        owner = _give_to_best_user(table, finder, item)
        if table.item(item).magical:
            table.say(owner, f"takes the {table.item_name(item)}")
