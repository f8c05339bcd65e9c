"""What is in a chest that the designer has left to the dice (FU-57, FU-58)."""

from collections.abc import Callable

from designer.content.library import built_in
from designer.rulebook.rulebook import Die
from designer.rulesets.fudge.book.odds import DICE, RUNG, SIDES, Rank, ladder_word
from designer.rulesets.fudge.book.settings import Settings
from designer.rulesets.fudge.book.stats import ItemStats

Report = Callable[[str, tuple[int, ...], str, str], None]
"""Is told of each roll: what it was for, its faces, the verdict and a note."""


def chest_gold(settings: Settings, die: Die, report: Report = lambda *_: None) -> int:
    faces = _faces(die)
    gold = max(settings.chest_gold + settings.gold_step * sum(faces), 0)
    how = f"{settings.chest_gold:,} on Fair, and {settings.gold_step:,} a level"
    report("gold", faces, f"{ladder_word(sum(faces))}: {gold:,} gold", how)
    return gold


def chest_items(settings: Settings, die: Die, report: Report = lambda *_: None) -> tuple[str, ...]:
    def holds(what: str, needed: Rank) -> bool:
        faces = _faces(die)
        there = sum(faces) >= RUNG[needed]
        verdict = f"{ladder_word(sum(faces))}: {'there is one' if there else 'none'}"
        report(what, faces, verdict, f"Needs {needed.title()}")
        return there

    gems = ("gem",) if holds("a gem", settings.gem_on) else ()
    return (*gems, _magic_item(die)) if holds("a magic item", settings.magic_on) else gems


def _faces(die: Die) -> tuple[int, ...]:
    return tuple(die(SIDES) - 2 for _ in range(DICE))


def _magic_item(die: Die) -> str:
    """Scrolls are many, so they get half of the finds between them."""
    items = {e.id: ItemStats.model_validate(e.stats) for e in built_in("fudge").of("item")}
    scroll = die(2) == 1
    ids = [i for i, stats in items.items() if stats.magical and bool(stats.scroll) == scroll]
    return ids[die(len(ids)) - 1]
