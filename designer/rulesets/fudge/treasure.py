"""What is in a chest that the designer has left to the dice (FU-57, FU-58)."""

from collections.abc import Callable

from designer.content.library import built_in
from designer.engine.lines import FUDGE, Event, Roll
from designer.engine.table import MONSTERS
from designer.rulesets.fudge.events import Stocked
from designer.rulesets.fudge.ladder import DICE, RUNG, Rank, word
from designer.rulesets.fudge.stats import ItemStats
from designer.rulesets.fudge.tables import Tables

Die = Callable[[int], int]
"""Rolls one with so many sides."""
Tell = Callable[[Event], object]


def roll_gold(tables: Tables, die: Die, tell: Tell | None = None) -> int:
    roll = _luck(die)
    gold = max(tables.chest_gold + tables.gold_step * roll.total, 0)
    if tell:
        how = f"{tables.chest_gold:,} on Fair, and {tables.gold_step:,} a level"
        tell(Stocked("gold", roll, f"{word(roll.total)}: {gold:,} gold", how))
    return gold


def roll_items(tables: Tables, die: Die, tell: Tell | None = None) -> tuple[str, ...]:
    def holds(what: str, needed: Rank) -> bool:
        roll = _luck(die)
        there = roll.total >= RUNG[needed]
        if tell:
            verdict = f"{word(roll.total)}: {'there is one' if there else 'none'}"
            tell(Stocked(what, roll, verdict, f"Needs {needed.title()}"))
        return there

    items = ["gem"] if holds("a gem", tables.gem_on) else []
    if holds("a magic item", tables.magic_on):
        stock = {e.id: ItemStats.model_validate(e.stats) for e in built_in("fudge").of("item")}
        # Scrolls are many, so they get half of the finds between them.
        scroll = die(2) == 1
        wonders = [
            i for i, stats in stock.items() if stats.magical and bool(stats.scroll) == scroll
        ]
        items.append(wonders[die(len(wonders)) - 1])
    return tuple(items)


def _luck(die: Die) -> Roll:
    return Roll(tuple(die(FUDGE) - 2 for _ in range(DICE)), 0, MONSTERS, FUDGE)
