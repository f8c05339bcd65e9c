"""Emptying a chest, or going through what a monster has left."""

from dataclasses import replace

from designer.engine.decisions import Play
from designer.engine.events import LeftBehind, Looted
from designer.engine.features import Hoard
from designer.engine.table import F, Table
from designer.engine.walking import spring_guard


def loot(table: Table[F], hero: F, hoard: Hoard) -> Play[None]:
    if hoard.id in table.board.traps and not hoard.picked_over:
        yield from spring_guard(table, hoard.id, hero)
        if hero.down:
            return
    rules = table.delve.rules
    del table.hoards[hoard.id]
    table.looted.add(hoard.id)
    gold, items = rules.contents(table, hoard)
    table.keys += hoard.keys
    table.tell(Looted(hero.id, hoard.id, gold, items, hoard.keys))
    gold, items = rules.take(table, hero, hoard, gold, items)
    if gold or items:
        table.tell(LeftBehind(gold, items))
        table.hoards[hoard.id] = replace(hoard, gold=gold, items=items, keys=(), picked_over=True)
