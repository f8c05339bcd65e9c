"""Emptying a chest, or going through what a monster has left."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from designer.engine.board.features import Loot
from designer.engine.core.choices import Play
from designer.engine.core.figure import F
from designer.engine.core.state import Table
from designer.engine.rules.handouts import hand_out
from designer.engine.rules.traps import spring_trap_on
from designer.text import listed, tallied

FINDS = "Finds "
"""How the note under a line begins, if it lists what was found."""


def take_loot(table: Table[F], hero: F, loot: Loot) -> Play[None]:
    if loot.id in table.board.traps and not loot.picked_over:
        yield from spring_trap_on(table, loot.id, hero)
        if hero.down:
            return
    treasure = table.delve.rules.treasure
    del table.known.loot[loot.id]
    table.looted.add(loot.id)
    gold, items = treasure.contents(table, loot)
    table.keys += loot.keys
    note = partial(_finds, table, gold, items, loot)
    if (owner := table.figures.get(loot.id)) and not owner.fallen:
        table.say(hero, f"takes what {owner.name} gave up", note=note)
    elif owner:
        table.say(hero, "loots", owner, note=note)
    else:
        table.say(hero, f"empties the {loot.name}", note=note)
    for handout in loot.handouts:
        hand_out(table, handout)
    stow_haul(table, hero, loot, gold, items)


def stow_haul(table: Table[F], hero: F, loot: Loot, gold: int, items: tuple[str, ...]) -> None:
    """What the party cannot carry is left where the loot was."""
    gold, items = table.delve.rules.treasure.take(table, hero, loot, gold, items)
    if gold or items:
        left = listed(in_words(table, gold, items))
        table.say(f"{table.the_party} must leave {left} behind", tone="notable")
        table.known.loot[loot.id] = replace(loot, gold=gold, items=items, keys=(), picked_over=True)


def _finds(table: Table, gold: int, items: Sequence[str], loot: Loot) -> str:
    if finds := in_words(table, gold, items, loot.keys):
        return f"{FINDS}{listed(finds)}"
    return "" if loot.handouts else f"{FINDS}nothing"


def in_words(table: Table, gold: int, items: Sequence[str], keys: Sequence[str] = ()) -> list[str]:
    named = [
        *tallied(map(table.delve.catalogue.item_name, items)),
        *map(table.board.key_name, keys),
    ]
    return [f"{gold:,} gold", *named] if gold else named
