"""Damage, Wounds and Triage (QD-34 to QD-39), and getting Stamina back."""

from dataclasses import replace

from designer.engine.bearing import company
from designer.engine.decisions import Play
from designer.engine.lines import counted
from designer.engine.tiles import Footprint
from designer.engine.trouble import fell, rouse
from designer.rulesets.quantum.events import say
from designer.rulesets.quantum.figures import Fighter, QuantumTable, Stake, numbers
from designer.rulesets.quantum.pools import Pool, edge_of
from designer.rulesets.quantum.switches import MONSTERS_FIGHT_ON, NOBODY_DIES
from designer.rulesets.quantum.throws import (
    Throw,
    make,
    passes,
    roll_for,
    second_chance,
    skill_throw,
)

FLESH_WOUND, WEEK, MONTH = "Just a flesh wound", "A week in bed", "A month in bed"
MAIMED, DEAD = "Maimed", "Dead"
_DAYS = {FLESH_WOUND: 0, WEEK: 7, MONTH: 30, MAIMED: 30}


def roll_damage(
    table: QuantumTable, source: Fighter | None, victim: Fighter, dice: Pool, of: str = ""
) -> Play[int]:
    """A reroll matters if it would likely fell a monster, or could spare a hero the worst."""
    if not dice.dice:
        return dice.bonus
    if source and source.side != victim.side:
        throw = Throw(source, "rolls damage on {}", "for damage", dice, other=victim)
    else:
        throw = Throw(victim, f"suffers {of or 'the blast'}", "for damage", dice, harmful=True)
    roll = roll_for(table, throw)
    deadly = 2 * victim.full - victim.harm + 1
    throw.need = deadly if roll.total >= deadly and not victim.side else victim.stamina
    stake = Stake.GRAVE
    if victim.side:
        stake = Stake.TELLING if throw.chance > 0.5 else Stake.SLIGHT
    if throw.need:
        fate = "fells it" if victim.side else "kills" if throw.need == deadly else "is a Wound"
        throw.hint = f"{throw.need} or more {fate}"
    return (yield from second_chance(table, throw, roll, stake)).total


def hurt(table: QuantumTable, victim: Fighter, damage: int, cause: int) -> Play[None]:
    if damage <= 0 or victim.fallen:
        return
    victim.harm += damage
    table.stirred = table.turn
    if victim.side:
        table.progressed = table.turn
        rouse(table, victim)
    say(table, victim, f"takes {damage} damage", note=f"{victim.stamina or 'No'} Stamina left")
    if victim.stamina:
        _wake(table, victim)
    elif victim.side and MONSTERS_FIGHT_ON not in table.delve.house_rules:
        slay(table, victim, cause)
    elif victim.harm > 2 * victim.full:
        say(table, victim, "is killed outright", note="That is more than twice its Stamina")
        slay(table, victim, cause)
    else:
        yield from _wound(table, victim, cause)


def slay(table: QuantumTable, figure: Fighter, cause: int) -> None:
    tiles = figure.tiles
    fell(table, figure, cause)
    drop_treasure(table, figure, tiles)


def drop_treasure(table: QuantumTable, figure: Fighter, tiles: Footprint) -> None:
    """A monster leaves its treasure where it falls."""
    hoard = table.recruit(figure.id).hoard
    if hoard is None or figure.id in table.looted:
        return
    gold = numbers(table).monster_gold * figure.level if hoard.gold is None else hoard.gold
    if gold or hoard.items or hoard.keys or hoard.id == table.delve.quest.target:
        table.hoards[hoard.id] = replace(hoard, tiles=tiles, gold=gold, is_body=True)


def _wake(table: QuantumTable, figure: Fighter) -> None:
    if figure.asleep:
        figure.asleep = False
        say(table, figure, "wakes up")


def _wound(table: QuantumTable, victim: Fighter, cause: int) -> Play[None]:
    victim.wounds += 1
    victim.asleep, victim.cause = False, cause
    say(table, victim, "is Wounded", note=counted(victim.wounds, "Wound"), notable=True)
    if not victim.helpless:
        need, verdicts = numbers(table).fight_on, ("Goes down", "Fights on")
        throw = skill_throw(
            table, victim, "physical", need, "tries to stand", "to stand", verdicts, by_sight=False
        )
        victim.helpless = not (yield from passes(table, throw, Stake.GRAVE))
    if victim.helpless and (victim.side or victim.follower):
        slay(table, victim, cause)
    elif not table.trouble and not victim.side:
        yield from triage(table, victim)


def triage_result(table: QuantumTable, total: int) -> str:
    tables = numbers(table)
    rows = (
        (tables.flesh_wound, FLESH_WOUND),
        (tables.week_out, WEEK),
        (tables.month_out, MONTH),
        (tables.maimed, MAIMED),
    )
    worst = MAIMED if NOBODY_DIES in table.delve.house_rules else DEAD
    return next((result for least, result in rows if total >= least), worst)


def triage(table: QuantumTable, hero: Fighter) -> Play[None]:
    """One who kept their feet can hobble on. One who went down must be carried."""
    if not hero.wounds or hero.fallen:
        return
    tended = any("healer" in one.traits and not one.helpless for one in company(table))
    throw = Throw(
        hero,
        "throws for Triage",
        "for Triage",
        Pool(2, edge_of(tended), 1 - hero.wounds),
        numbers(table).flesh_wound,
        reading=lambda roll: triage_result(table, roll.total),
        note="Advantage: a Healer" if tended else "",
    )
    result = triage_result(table, (yield from make(table, throw, Stake.GRAVE)).total)
    hero.wounds = 0
    if result == DEAD:
        fell(table, hero, hero.cause)
        return
    hero.laid_up = max(hero.laid_up, _DAYS[result])
    hero.helpless = hero.helpless and bool(hero.laid_up)
    hero.harm = hero.full if hero.helpless else min(hero.harm, hero.full - 1)
    if result == MAIMED:
        hero.maimed += 1
        hero.skills["physical"] = hero.skills.get("physical", 0) - 1
        say(table, hero, "loses 1 Physical for good", notable=True)
    if hero.laid_up:
        state = "must be carried" if hero.helpless else "hobbles on, with Disadvantage"
        say(table, hero, state, notable=True)


def can_mend(figure: Fighter) -> bool:
    """Nothing but time gets a convalescent up."""
    return figure.harm > 0 and not (figure.helpless and figure.laid_up)


def heal(table: QuantumTable, figure: Fighter, dice: Pool, deed: str) -> Play[None]:
    """Wounds stay for Triage, but whoever has Stamina again gets up."""
    amount = dice.bonus
    if dice.dice:
        throw = Throw(figure, deed, "for Stamina", dice)
        amount = (yield from make(table, throw, Stake.SLIGHT)).total
    figure.harm = max(figure.harm - amount, 0)
    rises = figure.helpless and figure.stamina and not figure.laid_up
    figure.helpless = figure.helpless and not rises
    words = "gets up, with" if rises else "now has"
    say(table, figure, f"{words} {figure.stamina} of {figure.full} Stamina")
