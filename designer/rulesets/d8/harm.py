"""Losing Luck, getting it back, and dying."""

from dataclasses import replace

from designer.engine.bearing import company
from designer.engine.events import Did, Rolled
from designer.engine.lines import Roll
from designer.engine.table import EXPLORING
from designer.engine.tiles import Footprint
from designer.engine.trouble import fell, rouse, start_trouble
from designer.rulesets.d8.chances import D8
from designer.rulesets.d8.events import Dying
from designer.rulesets.d8.figures import D8Table, Fighter
from designer.rulesets.d8.rolls import d8s
from designer.rulesets.d8.stats import MonsterStats


def luck_left(figure: Fighter) -> str:
    return f"{figure.luck} Luck left".replace("-", "−")


def hurt(
    table: D8Table, figure: Fighter, roll: Roll, cause: int, note: str = "", crit: bool = False
) -> None:
    """Exactly 0 is still standing (D8-28). A crit gives no time to die in (D8-30)."""
    figure.luck -= max(roll.total, 0)
    table.stirred = table.turn
    table.tell(Rolled(figure.id, "takes damage", roll, luck_left(figure), note, figure.unseen))
    if figure.side:
        table.progressed = table.turn
        rouse(table, figure)
    if figure.luck >= 0:
        return
    if figure.side or crit:
        slay(table, figure, cause)
    elif not figure.helpless:
        (face,) = d8s(table, figure, "for rounds to live")
        rounds = (face + 1) // 2
        # Out of a fight, the next round is this very turn.
        figure.dies_after = table.turn + rounds - (table.phase == EXPLORING)
        figure.helpless = True
        figure.points = figure.watching = 0
        table.tell(Dying(figure.id, face, rounds))
        # Every round now counts, even if it was a trap that did it.
        start_trouble(table)


def slay(table: D8Table, figure: Fighter, cause: int) -> None:
    tiles = figure.tiles
    figure.helpless = False
    fell(table, figure, cause)
    drop_treasure(table, figure, tiles)


def drop_treasure(table: D8Table, figure: Fighter, tiles: Footprint) -> None:
    recruit = table.recruit(figure.id)
    if (hoard := recruit.hoard) and hoard.id not in table.looted:
        purse = isinstance(recruit.stats, MonsterStats) and recruit.stats.purse
        gold = hoard.gold if purse else hoard.gold or 0
        if gold != 0 or hoard.items or hoard.keys or figure.id == table.delve.quest.target:
            table.hoards[figure.id] = replace(hoard, tiles=tiles, gold=gold, is_body=True)


def restore(table: D8Table, figure: Fighter, words: str, bonus: int = 0, note: str = "") -> None:
    """A d8 of Luck, up to its ceiling (D8-R9). It lifts the dying to at least 0 (D8-R19)."""
    roll = Roll(d8s(table, figure, "for Luck"), bonus, figure.side, D8)
    figure.luck = min(max(figure.luck + roll.total, 0), figure.full_luck)
    table.tell(Rolled(figure.id, words, roll, f"Now on {figure.luck} Luck", note, figure.unseen))
    if figure.helpless:
        figure.helpless = False
        table.tell(Did(figure.id, "is out of danger", notable=True))


def dying(table: D8Table) -> list[Fighter]:
    return [hero for hero in company(table) if hero.helpless]


def toll(table: D8Table) -> None:
    """At the end of a round, those whose time is up."""
    for hero in dying(table):
        if table.turn >= hero.dies_after:
            table.tell(Did(hero.id, "has run out of time"))
            slay(table, hero, 0)
