"""What monsters leave and chests hold (KZ-R10, KZ-R17)."""

from dataclasses import replace

from designer.engine.events import Did, Rolled
from designer.engine.features import Hoard
from designer.engine.lines import Roll
from designer.engine.table import MONSTERS
from designer.engine.tiles import Footprint
from designer.rulesets.kazuhiko.figures import Creature, KazuhikoTable, numbers
from designer.rulesets.kazuhiko.gear import HANDLESS, fit_out, random_item
from designer.rulesets.kazuhiko.locations import dwellers


def drop_spoils(table: KazuhikoTable, monster: Creature, tiles: Footprint) -> None:
    """Treasure that was left to the dice is rolled once, as the last monster of a room falls."""
    hoard = table.recruit(monster.id).hoard
    if hoard is None or hoard.id in table.looted:
        return
    items = hoard.items or ()
    if hoard.items is None and not dwellers(table, tiles[0]):
        face = table.dice.roll(6, None, "for treasure")
        if face >= numbers(table).treasure_on:
            items = (random_item(table.stock.roll),)
        note = "Something is there" if items else "There is none"
        roll, unseen = Roll((face,), 0, MONSTERS), not monster.met
        table.tell(Rolled(monster.id, "may have left treasure", roll, note=note, private=unseen))
    sought = table.delve.quest.kind == "fetch" and table.delve.quest.target == hoard.id
    if items or hoard.gold or hoard.keys or sought:
        table.hoards[hoard.id] = replace(hoard, tiles=tiles, items=items, is_body=True)


def contents(table: KazuhikoTable, hoard: Hoard) -> tuple[int, tuple[str, ...]]:
    items = (random_item(table.stock.roll),) if hoard.items is None else hoard.items
    return hoard.gold or 0, items


def take(table: KazuhikoTable, hero: Creature, items: tuple[str, ...]) -> tuple[str, ...]:
    left = fit_out(table, hero, [*hero.items, *items])
    if left and hero.kin in HANDLESS:
        table.tell(Did(hero.id, f"is a {hero.kin}, and keeps nothing but keys"))
    return tuple(left)
