"""What wears off, mends or kills as time goes by (FU-R15, FU-R16)."""

from designer.engine.bearing import company
from designer.engine.events import Did
from designer.engine.trouble import turn_coat, watch
from designer.rulesets.fudge import light
from designer.rulesets.fudge.events import Happened
from designer.rulesets.fudge.figures import (
    AFRAID,
    DYING,
    PARALYSED,
    POISONED,
    Crawler,
    CrawlTable,
    crawl,
)
from designer.rulesets.fudge.grimoire import PAGES
from designer.rulesets.fudge.kit import sheet
from designer.rulesets.fudge.spells import unseal, veil
from designer.rulesets.fudge.wounds import NAMES, clear_scratches, slay, take_stock, worst

_WEEK = 7
_ENDINGS = {
    AFRAID: "is no longer afraid",
    PARALYSED: "can move again",
    POISONED: "dies of the venom",
    DYING: "dies for want of tending",
    "sleep": "wakes up",
    "charm": "shakes off the Charm",
}


def wear_off(table: CrawlTable) -> None:
    state, now = crawl(table), table.seconds
    for figure in (*company(table), *table.monsters):
        for effect in [e for e, until in figure.effects.items() if until <= now]:
            if not figure.fallen:
                _end(table, figure, effect)
    for lure in [lure for lure in state.lures if lure.until <= now]:
        state.lures.remove(lure)
        table.tell(Happened(f"{PAGES[lure.spell].name} fades"))
    for door in [door for door, until in state.sealed.items() if until <= now]:
        unseal(table, door)
    light.tend(table)


def _end(table: CrawlTable, figure: Crawler, effect: str) -> None:
    del figure.effects[effect]
    deed = _ENDINGS.get(effect) or f"feels {PAGES[effect].name} wear off"
    table.tell(Did(figure.id, deed, private=figure.unseen))
    if effect in (POISONED, DYING):
        slay(table, figure, 0)
        return
    if effect == "charm":
        turn_coat(table, figure)
    figure.asleep &= effect != "sleep"
    figure.aloft &= effect != "levitate"
    if effect == "invisibility":
        figure.hidden = figure.lurking
    take_stock(figure)
    veil(table)
    watch(table)


def dawn(table: CrawlTable) -> None:
    table.tell(Happened("A new day dawns"))
    for figure in (*company(table), *table.monsters):
        figure.kills.clear()
        if clear_scratches(figure) and figure.is_hero:
            table.tell(Did(figure.id, "has slept off every Scratch"))
        figure.mending += 1
        if figure.wounds and figure.mending >= _WEEK:
            figure.wounds, figure.mending = [level - 1 for level in figure.wounds], 0
            take_stock(figure)
            note = f"Now {NAMES[worst(figure)]}"
            table.tell(Did(figure.id, "is on the mend", note=note, private=figure.unseen))
        if "cleric" in figure.gifts:
            figure.prayer, figure.may_pray = sheet(table, figure).prayer, True
