"""What is in chests and on bodies, how much of it the party can carry, and who is given it."""

from dataclasses import replace
from typing import NamedTuple

from designer.engine.board.features import Loot
from designer.engine.board.grid import Footprint
from designer.engine.core.figure import MONSTERS
from designer.engine.core.parts import Haul, Treasure
from designer.engine.core.state import Setup
from designer.model.base import Frozen
from designer.rulebook.dice import Roll
from designer.rulesets.dungeoneer.book import treasure
from designer.rulesets.dungeoneer.book.settings import TREASURE_ON_DEATH
from designer.rulesets.dungeoneer.book.stats import HeroStats, ItemStats, Slot
from designer.rulesets.dungeoneer.rules.items.inventory import (
    can_wear,
    give,
    held,
    item_holders,
    log_equipped,
    part_with,
    spare_room,
)
from designer.rulesets.dungeoneer.rules.items.outfit import outfit
from designer.rulesets.dungeoneer.rules.movement.stealth import seen_at_work
from designer.rulesets.dungeoneer.rules.state import Combatant, DungeoneerTable

_ANY_ITEM = 2
"""The `item_worth` of something that does its wearer neither good nor harm."""


class DungeoneerTreasure(Treasure[Combatant, DungeoneerTable]):
    outfit = staticmethod(outfit)
    take_away = staticmethod(part_with)

    def give(self, table: DungeoneerTable, hero: Combatant, item: str) -> None:
        give(table, hero, item)

    def belongings(self, table: DungeoneerTable, figure: Combatant) -> tuple[str, ...]:
        """What nobody took from a body stays in the dungeon."""
        return () if figure.lost else held(figure)

    def drop(self, table: DungeoneerTable, figure: Combatant, tiles: Footprint) -> None:
        """What the party left behind when this figure fell before joins the new pile."""
        if loot := _remains(table, figure, tiles):
            if earlier := table.known.loot.get(loot.id):
                for item in earlier.items or ():
                    give(table, figure, item)
                figure.kit.dropped_gold += earlier.gold or 0
                loot = replace(loot, gold=figure.kit.dropped_gold, items=held(figure))
            table.known.loot[loot.id] = loot

    def contents(self, table: DungeoneerTable, loot: Loot) -> Haul:
        """A chest's tables (DG-63). What a monster leaves has been rolled already."""
        gold, items = loot.gold, loot.items
        if gold is None:
            faces: list[int] = []
            gold = treasure.roll_gold(table.settings, None, _recording_die(table, faces, None))
            roll = Roll(tuple(faces), 0, MONSTERS)
            table.rolled("Roll for gold", roll=roll, verdict=f"{gold:,} gold", tone="quiet")
        return gold, _roll_items_openly(table, None, None) if items is None else items

    def take(
        self,
        table: DungeoneerTable,
        finder: Combatant,
        loot: Loot,
        gold: int,
        items: tuple[str, ...],
    ) -> Haul:
        """Items are packed before gold, and knapsacks first of all (DG-81)."""
        if table.apart:
            seen_at_work(table, finder)
        if loot.is_body and not loot.picked_over:
            body = table.figures[loot.id]
            body.kit.looted, body.kit.dropped_gold = True, 0
            for item in held(body):
                part_with(table, body, item)
        left = []
        for item in items and sorted(items, key=lambda i: table.item(i).effect != "knapsack"):
            if not _stow(table, finder, item):
                left.append(item)
        table.gold += gold
        excess = min(max(-spare_room(table), 0), table.gold)
        table.gold -= excess
        return excess, tuple(left)


def _remains(table: DungeoneerTable, figure: Combatant, tiles: Footprint) -> Loot | None:
    """What a figure that has just fallen leaves (DG-62), unless that is nothing."""
    kit = figure.kit
    items = held(figure)
    if not figure.is_monster:
        kit.carried_body, kit.dropped_gold = 0, min(max(-spare_room(table), 0), table.gold)
        table.gold -= kit.dropped_gold
        body = Loot(figure.id, figure.name, tiles, kit.dropped_gold, items, (), is_body=True)
        return body if kit.dropped_gold or items else None
    loot = table.spawn(figure.id).loot
    if loot is None or kit.looted:
        return None
    if loot.items is None and TREASURE_ON_DEATH in table.delve.house_rules:
        items = _roll_items_openly(table, figure.full, figure)
    gold = table.settings.gold_per_toughness * figure.full if loot.gold is None else loot.gold
    if not (gold or items or loot.has_tokens or loot.id in table.delve.goal_targets):
        return None
    return Loot(
        loot.id, loot.name, tiles, gold, items, loot.keys, is_body=True, handouts=loot.handouts
    )


def _roll_items_openly(
    table: DungeoneerTable, toughness: int | None, roller: Combatant | None
) -> tuple[str, ...]:
    """Roll in the open, for a monster of this Toughness or else a chest."""
    faces: list[int] = []
    items = treasure.roll_items(table.settings, toughness, _recording_die(table, faces, roller))
    least, (chance, *which) = treasure.item_on(table.settings, toughness), faces
    note = f"It takes a {treasure.faces_from(least)}" if least <= 6 else ""
    if which:
        wonder = f", then a {which[1]} on the table of wonders," if which[1:] else ""
        name = table.item_name(items[0])
        note = f"A {which[0]} on the table of magic items{wonder} gives the {name}"
    roll, verdict = Roll((chance,), 0, MONSTERS), "Found one" if which else "None"
    table.rolled("Roll for a magic item", roll=roll, verdict=verdict, note=note, tone="quiet")
    return items


def _recording_die(
    table: DungeoneerTable, faces: list[int], roller: Combatant | None
) -> treasure.D6:
    """A die that writes down its faces."""

    def d6(why: str) -> int:
        faces.append(table.dice.roll(6, roller, why))
        return faces[-1]

    return d6


def _stow(table: DungeoneerTable, finder: Combatant, item: str) -> bool:
    """In a fight the finder keeps it. Otherwise it goes to whoever has the best claim."""
    among = [finder] if table.in_fight else [finder, *item_holders(table)]
    taker = wearer(table, item, among)
    if taker is None and not _worth_the_room(table, item):
        return False
    taker = taker or keeper(table, item, finder, among)
    worn = give(table, taker, item)
    if taker is not finder or (worn and table.item(item).slot != "hand"):
        log_equipped(table, finder, item, taker, worn)
    return True


def _worth_the_room(table: DungeoneerTable, item: str) -> bool:
    """Gold is tipped out for anything that it could not buy."""
    room, settings, cost = spare_room(table, item), table.settings, table.item(item).cost
    if room >= min(spare_room(table), 0):
        return True
    precious = cost is None or cost * settings.knapsack_items > settings.knapsack_gold
    return precious and room + table.gold >= 0


def item_worth(table: DungeoneerTable, hero: Combatant, item: str) -> int:
    """How much good an item would do a hero who wore it.

    It goes by the hero's own stats, so that handing things round always comes to an end.
    """
    if hero.follower:
        return 1
    known = table.delve.recall(_gains, item)
    if hero.id in known:
        return known[hero.id]
    return _gain(table.spawn(hero.id).stats, table.item(item))


def _gains(delve: Setup[Combatant], item: str) -> dict[int, int]:
    """The `item_worth` of each hero who set out, by id."""
    thing = delve.items[item]
    assert isinstance(thing, ItemStats)
    return {hero.id: _gain(hero.stats, thing) for hero in delve.party}


def _gain(own: Frozen, thing: ItemStats) -> int:
    if thing.slot == "hand" or not isinstance(own, HeroStats):
        return 1
    # The harder a hero hits, the more blows it trades, and the more often a poor guard fails.
    exposure = max(1 + own.attack - bool(own.arrows), 1)
    worth = thing.attack * (2 * exposure + own.toughness)
    worth += thing.defence * exposure * max(7 - own.defence, 1)
    worth += thing.magic * (10 if own.casts_spells else 1)
    worth += 0 if own.move is None else thing.move * max(6 - own.move, 1)
    for ability in thing.abilities:
        if ability not in own.abilities:
            worth += max(12 - own.toughness - own.defence, 1) if ability == "sneak" else 2
    if thing.effect == "mend-each-turn":
        # Nobody else may be able to heal the healer.
        worth += own.toughness + 4 * ("heal-toughness" in own.abilities)
    return _ANY_ITEM + worth if worth >= 0 else 0


def wearer(
    table: DungeoneerTable, item: str, among: list[Combatant], worn_by: Combatant | None = None
) -> Combatant | None:
    """Whoever has a place for it and the best claim, if that beats its present wearer's."""
    slot = table.item(item).slot
    if slot in ("pack", "hand"):
        free = (hero for hero in among if not worn_by and can_wear(table, hero, item))
        return next(free, None)
    best, to_beat = None, _claim(table, worn_by, item, slot, 1) if worn_by else None
    for hero in among:
        if to_beat and not to_beat.wasted and len(hero.kit.worn) > to_beat.others:
            continue
        if not can_wear(table, hero, item):
            continue
        claim = _claim(table, hero, item, slot, 0)
        if claim.loss and (not to_beat or claim < to_beat):
            best, to_beat = hero, claim
    return best


class _Claim(NamedTuple):
    """The least is best: a hero whom an item suits, who wears least else, and who gains most."""

    wasted: bool
    others: int
    loss: int


def _claim(table: DungeoneerTable, hero: Combatant, item: str, slot: Slot, worn: int) -> _Claim:
    worth = item_worth(table, hero, item)
    wasted = hero.follower or worth <= _ANY_ITEM or (slot == "weapon" and bool(hero.spells))
    return _Claim(wasted, len(hero.kit.worn) - worn, -worth)


def keeper(
    table: DungeoneerTable, item: str, holder: Combatant, among: list[Combatant]
) -> Combatant:
    """Who should pack an item. Potions are spread round, and lockpicks go to a picker."""
    thing = table.item(item)
    if thing.effect in ("heal", "revive"):
        return min(among, key=lambda h: (h.follower, h.kit.pack.count(item), h is not holder))
    if thing.locks and "open-locks" not in holder.abilities:
        needy = (h for h in among if "open-locks" in h.abilities and item not in h.kit.pack)
        return max(needy, key=lambda hero: hero.attack, default=holder)
    return holder
