"""A figure in play, in words."""

from collections.abc import Iterator

from designer.engine.lines import counted, signed, tallied
from designer.engine.rulebook import Stat
from designer.engine.ruleset import Card
from designer.engine.waiting import time_of
from designer.rulesets.fudge.equipment import called
from designer.rulesets.fudge.figures import AFRAID, ROUND, Crawler, CrawlTable
from designer.rulesets.fudge.grimoire import PAGES
from designer.rulesets.fudge.ladder import word
from designer.rulesets.fudge.wounds import NAMES, SCRATCH, boxes, penalty, states, track, worst


def card(table: CrawlTable, figure: Crawler) -> Card:
    shown = ("strength", "dexterity", "constitution")
    stats = [Stat(name.title(), name[:3].title(), word(figure.traits[name])) for name in shown]
    stats.append(Stat("DDF", "DDF", signed(figure.ddf)))
    conditions = () if figure.fallen else tuple(_conditions(table, figure))
    gear = tuple(_gear(table, figure))
    return Card(tuple(stats), gear, conditions, *boxes(figure), track(figure), states(figure))


def _gear(table: CrawlTable, figure: Crawler) -> Iterator[str]:
    for spell in filter(None, (*figure.memorised, figure.prayer)):
        yield f"{PAGES[spell].name} ready"
    for arm in [arm for arm in figure.arms if arm.kind] or figure.arms[:1]:
        facts = [word(arm.skill), f"ODF {signed(arm.odf)}"]
        facts += [counted(figure.shots[arm.kind], "shot")] if arm.kind in figure.shots else []
        if minuses := arm.minuses + figure.kills.get(arm.item, 0):
            facts.append(f"ignores {minuses} minus{'es' * (minuses > 1)}")
        if not figure.aloof:
            yield f"{arm.name.capitalize() or 'Attack'} ({', '.join(facts)})"
    yield from [called(figure.armour).capitalize()] * (figure.armour != "none")
    yield from ["Shield"] * figure.shield
    wielded = {arm.item for arm in figure.arms}
    yield from tallied(table.delve.item_name(item) for item in figure.pack if item not in wielded)


def _conditions(table: CrawlTable, figure: Crawler) -> Iterator[str]:
    if worst(figure) > SCRATCH:
        less = "" if figure.helpless else f" ({signed(-penalty(table, figure))})"
        yield NAMES[worst(figure)] + less
    elif scratches := figure.wounds.count(SCRATCH):
        yield f"{scratches} Scratch{'es' * (scratches > 1)}"
    for effect, until in figure.effects.items():
        if effect in PAGES or effect == AFRAID:
            name = PAGES[effect].name if effect in PAGES else effect.title()
            # As the log counts them: in a fight, those after this one.
            rounds = (until - table.seconds) // ROUND - table.trouble
            yield f"{name}, {counted(rounds, 'round') if rounds > 0 else 'ending'}"
        else:
            yield f"{effect.title()}: {time_of(until)}"
    plights = {
        "Slimed": bool(figure.slimed),
        "Hiding": figure.lurking,
        "Overhead": figure.aloft and not figure.is_hero,
        "Asleep": figure.asleep and figure.dormant,
        "Carried": figure.id in table.carried,
    }
    yield from (name for name, holds in plights.items() if holds)
