"""Dangers other than blows: venom (FU-53, FU-54), fear, green slime (FU-55) and bleeding."""

from designer.engine.core.figure import MONSTERS
from designer.engine.rules.awareness import start_fight
from designer.engine.rules.figures import company, is_spared, summon
from designer.engine.rules.time import DAY, time_of
from designer.rulesets.fudge.book.lists import METAL, display_name
from designer.rulesets.fudge.book.odds import GREAT, MEDIOCRE, RUNG
from designer.rulesets.fudge.book.stats import Venom
from designer.rulesets.fudge.book.wounds import AFRAID, DYING, PARALYSED, POISONED, SCRATCH
from designer.rulesets.fudge.rules.harm import kill, update_helpless, wound
from designer.rulesets.fudge.rules.items import equip, hero_stats
from designer.rulesets.fudge.rules.rolls import check, resists, roll_duration
from designer.rulesets.fudge.rules.state import FudgeFigure, FudgeTable, Weapon


def envenom(table: FudgeTable, victim: FudgeFigure, venom: Venom, wounded: bool) -> None:
    """Roll against venom after a hit. Only the paralysing kind needs a wound (FU-R15)."""
    effect, needed = (POISONED, MEDIOCRE) if venom == "deadly" else (PARALYSED, GREAT)
    if venom == "none" or (effect == PARALYSED and not wounded) or effect in victim.effects:
        return
    if "undead" in victim.abilities or resists(table, victim, "poison"):
        return
    if check(table, victim, "constitution", needed, "against the venom"):
        return
    victim.effects[effect] = table.clock.seconds + DAY
    when = time_of(table.clock.seconds + DAY)
    end = "Knocked out" if is_spared(table, victim) else "Fatal"
    note = f"Until {when}" if effect == PARALYSED else f"{end} unless home before {when}"
    table.say(victim, f"is {effect}", note=note, tone="notable", private=False)
    if victim.is_hero:
        update_helpless(victim)
    elif effect == PARALYSED:
        kill(table, victim, 0)


def frighten(table: FudgeTable, victim: FudgeFigure) -> None:
    needed = RUNG[table.settings.courage]
    if AFRAID not in victim.effects and not check(table, victim, "wisdom", needed, "to stand firm"):
        table.say(victim, "flees in terror", tone="notable", private=False)
        victim.effects[AFRAID] = roll_duration(table, victim, "the fear")


def strike_slime(
    table: FudgeTable, attacker: FudgeFigure, slime: FudgeFigure, weapon: Weapon
) -> None:
    table.say(attacker, "does no harm to", slime, note="Only fire will do", private=False)
    if weapon.kind and not weapon.missile:
        _ruin(table, attacker, weapon.name, weapon.item or weapon.kind, bool(weapon.item))
    elif not weapon.missile:
        cover_in_slime(table, attacker, slime)


def drip(table: FudgeTable, slime: FudgeFigure, hero: FudgeFigure) -> None:
    """Slime falls on a hero. It meets a shield or metal armour before it meets skin."""
    table.say(slime, "drips onto", hero, private=False)
    if not hero.shield and hero.armour not in METAL:
        cover_in_slime(table, hero, slime)
        return
    stats, kind = hero_stats(table, hero), "shield" if hero.shield else hero.armour
    own = (stats.shield if hero.shield else stats.armour == kind) and kind not in hero.ruined
    things = ((item, table.item(item)) for item in hero.items)
    found = (item for item, t in things if (t.shield if hero.shield else t.armour == kind))
    _ruin(table, hero, display_name(kind), kind if own else next(found), not own)


def _ruin(table: FudgeTable, hero: FudgeFigure, name: str, thing: str, in_pack: bool) -> None:
    if in_pack:
        hero.items.remove(thing)
    else:
        hero.ruined.append(thing)
    equip(table, hero, hero_stats(table, hero))
    table.say(hero, f"sees the {name} dissolve", tone="notable")


def cover_in_slime(table: FudgeTable, victim: FudgeFigure, slime: FudgeFigure) -> None:
    victim.slimed = table.spawn(slime.id).entry.id
    note = "A Scratch each round, until it is burnt off"
    table.say(victim, "has slime on the skin", note=note, tone="notable", private=False)
    start_fight(table)


def slime_eats(table: FudgeTable) -> None:
    """Slime deals a Scratch at the end of a round. Whoever it kills becomes more slime."""
    for victim in (*company(table), *table.monsters):
        if kind := victim.slimed:
            table.say(victim, "is eaten by the slime", private=False)
            wound(table, victim, SCRATCH, 0)
            if victim.lost and summon(table, kind, MONSTERS, victim.tile):
                table.say(victim, "melts into more slime", tone="notable", private=False)


def burn(table: FudgeTable, hero: FudgeFigure, slime: FudgeFigure) -> None:
    table.say(hero, "sets fire to", slime)
    table.credit(hero, "hit")
    kill(table, slime, hero.id)


def cauterise(table: FudgeTable, hero: FudgeFigure, victim: FudgeFigure) -> None:
    victim.slimed = ""
    table.credit(hero, "heal")
    table.say(hero, "burns the slime off", "" if victim is hero else victim)
    wound(table, victim, SCRATCH, 0)


def tend(table: FudgeTable, hero: FudgeFigure, friend: FudgeFigure) -> None:
    del friend.effects[DYING]
    table.credit(hero, "heal")
    table.say(hero, "binds the wounds of", friend, note="Out of danger, but helpless")
