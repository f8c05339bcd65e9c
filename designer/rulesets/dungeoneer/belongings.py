"""What a figure sets out with, what it leaves when it falls, and all that in words."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from designer.engine.features import Hoard, Recruit
from designer.engine.lines import counted, tallied
from designer.engine.tiles import Footprint
from designer.rulesets.dungeoneer.carrying import barred_slots, own_knapsacks, spare_room
from designer.rulesets.dungeoneer.gear_events import RolledItem
from designer.rulesets.dungeoneer.kit import give, held, numbers, part_with, stores, worn_as
from designer.rulesets.dungeoneer.stats import FigureStats, HeroStats
from designer.rulesets.dungeoneer.switches import TREASURE_ON_DEATH
from designer.rulesets.dungeoneer.treasure import D6, item_on, roll_items

if TYPE_CHECKING:
    from designer.rulesets.dungeoneer.figures import Combatant, DungeoneerTable


def outfit(table: DungeoneerTable, figure: Combatant, recruit: Recruit) -> None:
    """A hero's starting kit and own things (DG-06), or a monster's treasure (DG-65)."""
    stats, items = recruit.stats, recruit.member.items if recruit.member else ()
    if type(stats) is HeroStats:
        figure.kit.torches = numbers(table).starting_torches
    if not figure.side:
        figure.kit.knapsacks = own_knapsacks(stats)
    if hoard := recruit.hoard:
        items = hoard.items or ()
        if hoard.items is None and TREASURE_ON_DEATH not in table.delve.house_rules:
            items = roll_items(numbers(table), figure.full, lambda _why: table.stock.roll())
    if items or not figure.side:
        figure.kit.barred = barred_slots(stats)
    for item in items:
        give(table, figure, item)


def has_magic_weapon(table: DungeoneerTable, figure: Combatant) -> bool:
    stats = table.recruit(figure.id).stats
    innate = isinstance(stats, FigureStats) and stats.magic_weapon
    return innate or bool(worn_as(table, figure, "weapon"))


def drop_treasure(table: DungeoneerTable, figure: Combatant, tiles: Footprint) -> None:
    """What the party left behind when this figure fell before joins the new pile."""
    if hoard := _remains(table, figure, tiles):
        if earlier := table.hoards.get(hoard.id):
            for item in earlier.items or ():
                give(table, figure, item)
            figure.kit.spilt += earlier.gold or 0
            hoard = replace(hoard, gold=figure.kit.spilt, items=held(figure))
        table.hoards[hoard.id] = hoard


def _remains(table: DungeoneerTable, figure: Combatant, tiles: Footprint) -> Hoard | None:
    """What a figure that has just fallen leaves (DG-62), unless that is nothing."""
    kit = figure.kit
    items = held(figure)
    if not figure.side:
        kit.burden, kit.spilt = 0, min(max(-spare_room(table), 0), table.gold)
        table.gold -= kit.spilt
        body = Hoard(figure.id, figure.name, tiles, kit.spilt, items, (), is_body=True)
        return body if kit.spilt or items else None
    hoard = table.recruit(figure.id).hoard
    if hoard is None or kit.looted:
        return None
    if hoard.items is None and TREASURE_ON_DEATH in table.delve.house_rules:
        items = rolled_items(table, figure.full, figure)
    gold = numbers(table).gold_per_toughness * figure.full if hoard.gold is None else hoard.gold
    if not (gold or items or hoard.keys or hoard.id == table.delve.quest.target):
        return None
    return Hoard(hoard.id, hoard.name, tiles, gold, items, hoard.keys, is_body=True)


def strip(table: DungeoneerTable, body: Combatant) -> None:
    body.kit.looted, body.kit.spilt = True, 0
    for item in held(body):
        part_with(table, body, item)


def restore(table: DungeoneerTable, figure: Combatant) -> None:
    """One that is back on its feet still has whatever nobody took."""
    table.gold += figure.kit.spilt
    figure.kit.spilt = 0
    for beast in table.heroes:
        if beast.kit.burden == figure.id:
            beast.kit.burden = 0


def rolled_items(
    table: DungeoneerTable, toughness: int | None, roller: Combatant | None
) -> tuple[str, ...]:
    """Roll in the open, for a monster of this Toughness or else a chest."""
    faces: list[int] = []
    items = roll_items(numbers(table), toughness, noting(table, faces, roller))
    table.tell(RolledItem(faces, item_on(numbers(table), toughness), "".join(items)))
    return items


def noting(table: DungeoneerTable, faces: list[int], roller: Combatant | None) -> D6:
    """A die that writes down its faces."""

    def d6(why: str) -> int:
        faces.append(table.dice.roll(6, roller, why))
        return faces[-1]

    return d6


def words(table: DungeoneerTable, figure: Combatant) -> tuple[str, ...]:
    """For its card: its things, apart from its weapon and armour."""
    kit, name, state = figure.kit, table.delve.item_name, stores(table)
    things = tallied(map(name, kit.worn))
    things += (f"{thing} (packed)" for thing in tallied(map(name, kit.pack)))
    if state.flame and table.heroes and figure is table.heroes[0]:
        source = "Lantern" if state.lantern else "Torch"
        things.insert(0, f"{source} lit, {counted(state.flame, 'turn')} left")
    if kit.torches:
        things.append(f"{kit.torches} torch{'es' * (kit.torches > 1)}")
    if kit.burden:
        things.append(f"Bears {table.figures[kit.burden].name}")
    elif kit.knapsacks:
        things.append(counted(kit.knapsacks, "knapsack"))
    return tuple(things)
