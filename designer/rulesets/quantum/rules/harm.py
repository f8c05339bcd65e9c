"""Damage, Wounds and Triage (QD-34 to QD-39), and getting Stamina back."""

from designer.engine.core.choices import Play
from designer.engine.rules.figures import company, die, harm, is_spared
from designer.rulesets.quantum.book.odds import Pool, net_advantage
from designer.rulesets.quantum.book.settings import MONSTERS_FIGHT_ON, NOBODY_DIES
from designer.rulesets.quantum.rules import rolls
from designer.rulesets.quantum.rules.rolls import Throw, make_throw, passes, skill_throw
from designer.rulesets.quantum.rules.state import Fighter, QuantumTable, Stake
from designer.text import counted

FLESH_WOUND, WEEK, MONTH = "Just a flesh wound", "A week in bed", "A month in bed"
MAIMED, DEAD = "Maimed", "Dead"
_DAYS = {FLESH_WOUND: 0, WEEK: 7, MONTH: 30, MAIMED: 30}


def roll_damage(
    table: QuantumTable, source: Fighter | None, victim: Fighter, dice: Pool, of: str = ""
) -> Play[int]:
    """Roll damage. A reroll matters if it would likely kill a monster, or could save a hero."""
    if not dice.dice:
        return dice.bonus
    if source and source.side != victim.side:
        throw = Throw(source, "rolls damage on {}", "for damage", dice, other=victim)
    else:
        throw = Throw(victim, f"suffers {of or 'the blast'}", "for damage", dice, harmful=True)
    roll = rolls.roll_throw(table, throw)
    deadly = victim.fatal_damage
    throw.need = deadly if roll.total >= deadly and not victim.is_monster else victim.stamina
    stake = Stake.HIGH
    if victim.is_monster:
        stake = Stake.MEDIUM if throw.chance > 0.5 else Stake.LOW
    if throw.need:
        worst = "is a knockout" if is_spared(table, victim) else "kills"
        fate = worst if throw.need == deadly else "is a Wound"
        throw.hint = f"{throw.need} or more {'fells it' if victim.is_monster else fate}"
    return (yield from rolls.offer_reroll(table, throw, roll, stake)).total


def hurt(table: QuantumTable, victim: Fighter, damage: int, cause: int) -> Play[None]:
    if damage <= 0 or victim.fallen:
        return
    victim.harm += damage
    harm(table, victim)
    table.say(victim, f"takes {damage} damage", note=f"{victim.stamina or 'No'} Stamina left")
    if victim.stamina:
        if victim.asleep:
            victim.asleep = False
            table.say(victim, "wakes up")
    elif victim.is_monster and MONSTERS_FIGHT_ON not in table.delve.house_rules:
        die(table, victim, cause)
    elif victim.fatal_damage <= 0:
        words = "goes down at once" if is_spared(table, victim) else "is killed outright"
        table.say(victim, words, note="That is more than twice its Stamina")
        die(table, victim, cause)
    else:
        yield from _wound(table, victim, cause)


def _wound(table: QuantumTable, victim: Fighter, cause: int) -> Play[None]:
    victim.wounds += 1
    victim.asleep, victim.cause = False, cause
    spared = is_spared(table, victim)
    worst = "be a knockout" if spared else "kill"
    note = f"{counted(victim.wounds, 'Wound')}. {victim.fatal_damage} more damage would {worst}"
    table.say(victim, "is Wounded", note=note, tone="notable")
    if not victim.helpless:
        need, doing = table.settings.fight_on, "tries to stand"
        throw = skill_throw(table, victim, "physical", need, doing, "to stand", by_sight=False)
        throw.verdicts = "Goes down", "Fights on"
        victim.helpless = not (yield from passes(table, throw, Stake.HIGH))
    if victim.helpless and (victim.is_monster or victim.follower or spared):
        victim.helpless = not spared
        die(table, victim, cause)
    elif not table.in_fight and not victim.is_monster:
        yield from triage(table, victim)


def triage_result(table: QuantumTable, total: int) -> str:
    settings = table.settings
    rows = (
        (settings.flesh_wound, FLESH_WOUND),
        (settings.week_out, WEEK),
        (settings.month_out, MONTH),
        (settings.maimed, MAIMED),
    )
    worst = MAIMED if NOBODY_DIES in table.delve.house_rules else DEAD
    return next((result for least, result in rows if total >= least), worst)


def triage(table: QuantumTable, hero: Fighter) -> Play[None]:
    """Throw for a Wounded hero's recovery. One who went down and is bedridden is carried."""
    if not hero.wounds or hero.fallen:
        return
    if is_spared(table, hero):
        hero.wounds, hero.harm = 0, min(hero.harm, hero.full - 1)
        table.say(hero, "is patched up", note="By a house rule, there is no Triage")
        return
    tended = any("healer" in one.traits and not one.helpless for one in company(table))
    pool = Pool(2, net_advantage(tended), 1 - hero.wounds)
    throw = Throw(hero, "throws for Triage", "for Triage", pool, table.settings.flesh_wound)
    throw.verdict_of = lambda roll: triage_result(table, roll.total)
    throw.note = "Advantage: a Healer" if tended else ""
    result = triage_result(table, (yield from make_throw(table, throw, Stake.HIGH)).total)
    hero.wounds = 0
    if result == DEAD:
        die(table, hero, hero.cause)
        return
    hero.days_in_bed = max(hero.days_in_bed, _DAYS[result])
    hero.helpless = hero.helpless and bool(hero.days_in_bed)
    hero.harm = hero.full if hero.helpless else min(hero.harm, hero.full - 1)
    if result == MAIMED:
        hero.maimed += 1
        hero.skills["physical"] = hero.skills.get("physical", 0) - 1
        table.say(hero, "loses 1 Physical for good", tone="notable")
    if hero.days_in_bed:
        state = "must be carried" if hero.helpless else "hobbles on, with Disadvantage"
        table.say(hero, state, tone="notable")


def can_heal(figure: Fighter) -> bool:
    """Whether it is hurt and can be healed. Only time heals one who is down and in bed."""
    return figure.harm > 0 and not (figure.helpless and figure.days_in_bed)


def heal(table: QuantumTable, figure: Fighter, dice: Pool, doing: str) -> Play[None]:
    """Give back Stamina. Wounds stay for Triage, but whoever has Stamina again gets up."""
    amount = dice.bonus
    if dice.dice:
        throw = Throw(figure, doing, "for Stamina", dice)
        amount = (yield from make_throw(table, throw, Stake.LOW)).total
    figure.regain(amount)
    rises = figure.helpless and figure.stamina and not figure.days_in_bed
    figure.helpless = figure.helpless and not rises
    words = "gets up, with" if rises else "now has"
    table.say(figure, f"{words} {figure.stamina} of {figure.full} Stamina")
