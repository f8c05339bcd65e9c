"""Harm that is not a wound: venom (FU-53, FU-54), fear, and green slime (FU-55)."""

from designer.engine.bearing import company
from designer.engine.events import Did
from designer.engine.summoning import summon
from designer.engine.table import MONSTERS
from designer.engine.trouble import start_trouble
from designer.engine.waiting import DAY, time_of
from designer.rulesets.fudge.equipment import METAL, called
from designer.rulesets.fudge.figures import (
    AFRAID,
    PARALYSED,
    POISONED,
    Arm,
    Crawler,
    CrawlTable,
    item_stats,
    numbers,
)
from designer.rulesets.fudge.kit import refit, sheet
from designer.rulesets.fudge.ladder import GREAT, MEDIOCRE, RUNG
from designer.rulesets.fudge.rolls import check, lasting, resists
from designer.rulesets.fudge.stats import Venom
from designer.rulesets.fudge.wounds import SCRATCH, slay, take_stock, wound


def envenom(table: CrawlTable, victim: Crawler, venom: Venom, wounded: bool) -> None:
    """After a hit. Only the paralysing kind needs a wound (FU-R15)."""
    effect, needed = (POISONED, MEDIOCRE) if venom == "deadly" else (PARALYSED, GREAT)
    if venom == "none" or (effect == PARALYSED and not wounded) or effect in victim.effects:
        return
    if "undead" in victim.gifts or resists(table, victim, "poison"):
        return
    if check(table, victim, "constitution", needed, "against the venom"):
        return
    victim.effects[effect] = table.seconds + DAY
    when = time_of(table.seconds + DAY)
    note = f"Until {when}" if effect == PARALYSED else f"Fatal unless home before {when}"
    table.tell(Did(victim.id, f"is {effect}", note=note, notable=True))
    if victim.is_hero:
        take_stock(victim)
    elif effect == PARALYSED:
        slay(table, victim, 0)


def frighten(table: CrawlTable, victim: Crawler) -> None:
    needed = RUNG[numbers(table).courage]
    if AFRAID not in victim.effects and not check(table, victim, "wisdom", needed, "to stand firm"):
        table.tell(Did(victim.id, "flees in terror", notable=True))
        victim.effects[AFRAID] = lasting(table, victim, "the fear")


def strike_slime(table: CrawlTable, attacker: Crawler, slime: Crawler, arm: Arm) -> None:
    table.tell(Did(attacker.id, "does no harm to", slime.id, "Only fire will do"))
    if arm.kind and not arm.missile:
        _ruin(table, attacker, arm.name, arm.item or arm.kind, bool(arm.item))
    elif not arm.missile:
        smear(table, attacker, slime)


def drip(table: CrawlTable, slime: Crawler, hero: Crawler) -> None:
    """From above, it meets a shield or metal armour before it meets skin."""
    table.tell(Did(slime.id, "drips onto", hero.id))
    if not hero.shield and hero.armour not in METAL:
        smear(table, hero, slime)
        return
    stats, kind = sheet(table, hero), "shield" if hero.shield else hero.armour
    own = (stats.shield if hero.shield else stats.armour == kind) and kind not in hero.ruined
    things = ((item, item_stats(table, item)) for item in hero.pack)
    found = (item for item, t in things if (t.shield if hero.shield else t.armour == kind))
    _ruin(table, hero, called(kind), kind if own else next(found), not own)


def _ruin(table: CrawlTable, hero: Crawler, name: str, thing: str, in_pack: bool) -> None:
    if in_pack:
        hero.pack.remove(thing)
    else:
        hero.ruined.append(thing)
    refit(table, hero)
    table.tell(Did(hero.id, f"sees the {name} dissolve", notable=True))


def smear(table: CrawlTable, victim: Crawler, slime: Crawler) -> None:
    victim.slimed = table.recruit(slime.id).entry.id
    note = "A Scratch each round, until it is burnt off"
    table.tell(Did(victim.id, "has slime on the skin", note=note, notable=True))
    start_trouble(table)


def fester(table: CrawlTable) -> None:
    """At the end of a round. Whoever it kills becomes more slime."""
    for victim in (*company(table), *table.monsters):
        if kind := victim.slimed:
            table.tell(Did(victim.id, "is eaten by the slime"))
            wound(table, victim, SCRATCH, 0)
            if victim.fallen and summon(table, kind, MONSTERS, victim.tile):
                table.tell(Did(victim.id, "melts into more slime", notable=True))


def burn(table: CrawlTable, hero: Crawler, slime: Crawler) -> None:
    table.tell(Did(hero.id, "sets fire to", slime.id))
    slay(table, slime, hero.id)


def cauterise(table: CrawlTable, hero: Crawler, victim: Crawler) -> None:
    victim.slimed = ""
    table.tell(Did(hero.id, "burns the slime off", 0 if victim is hero else victim.id))
    wound(table, victim, SCRATCH, 0)
