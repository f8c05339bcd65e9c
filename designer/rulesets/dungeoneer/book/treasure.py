"""Rolling on the treasure tables (DG-62 to DG-64)."""

from collections.abc import Callable

from designer.rulesets.dungeoneer.book.settings import WONDER, Settings

D6 = Callable[[str], int]
"""A die, which is told what it is rolled for."""


def roll_gold(settings: Settings, toughness: int | None, d6: D6) -> int:
    """The gold of a monster of this Toughness, or else of a chest."""
    if toughness is not None:
        return toughness * settings.gold_per_toughness
    return sum(d6("for gold") for _ in range(settings.chest_dice)) * settings.chest_gold_per_pip


def item_on(settings: Settings, toughness: int | None) -> int:
    return settings.chest_item_on if toughness is None else settings.monster_item_on


def roll_items(settings: Settings, toughness: int | None, d6: D6) -> tuple[str, ...]:
    """The items of a monster of this Toughness, or else of a chest."""
    if d6("for a magic item") < item_on(settings, toughness):
        return ()
    item = settings.item(d6("on the table of magic items"))
    return (settings.wonder(d6("on the table of wonders")) if item == WONDER else item,)


def faces_from(least: int) -> str:
    """As in "5 or 6"."""
    return {6: "6", 5: "5 or 6"}.get(least, f"{least} or more")
