"""Casting (QD-17, QD-18), and what comes of doing it badly (QD-19)."""

from designer.engine.decisions import Odds, Play
from designer.engine.fray.go import known_foes
from designer.engine.lines import Roll
from designer.engine.trouble import rouse, watch
from designer.engine.wandering import arrivals
from designer.rulesets.quantum.events import say
from designer.rulesets.quantum.figures import Fighter, QuantumTable, Stake, gap, numbers, within
from designer.rulesets.quantum.hardship import douse, shine
from designer.rulesets.quantum.harm import can_mend, heal, hurt, roll_damage
from designer.rulesets.quantum.pools import Pool
from designer.rulesets.quantum.spells import SPELL, Spell
from designer.rulesets.quantum.tables import Mishap
from designer.rulesets.quantum.throws import Throw, make, skill_throw

_FUMBLE = 4
_MISHAPS: dict[Mishap, str] = {
    "backlash": "The spell bites back",
    "stray": "The spell goes astray",
    "daze": "The next turn is lost",
    "forget": "The spell is gone until dawn",
    "darkness": "The party’s light goes out",
    "visitors": "The noise carries a long way",
}


def ready(caster: Fighter) -> list[Spell]:
    return [SPELL[spell] for spell in caster.spells if spell not in caster.spent]


def sleepers(table: QuantumTable, caster: Fighter) -> list[Fighter]:
    """Those whom a sleep spell could take, in the order that it would."""
    near = within(table, caster, "near", known_foes(table, caster))
    awake = (foe for foe in near if not (foe.asleep or foe.helpless or "undead" in foe.traits))
    return sorted(awake, key=lambda foe: (foe.level, gap(caster, foe)))


def targets(table: QuantumTable, caster: Fighter, spell: Spell) -> list[Fighter]:
    """A spell that is aimed at nobody has its caster for a target."""
    match spell.kind:
        case "bolt":
            return within(table, caster, "far", known_foes(table, caster))
        case "heal":
            hurt_friends = [f for f in table.friends(caster) if can_mend(f) and not f.soothed]
            return within(table, caster, "near", hurt_friends) if table.trouble else hurt_friends
        case "sleep":
            return [caster] if sleepers(table, caster) else []
        case "light":
            return [] if caster.side else [caster]
    return [caster]


def casting_throw(table: QuantumTable, caster: Fighter, spell: Spell, target: Fighter) -> Throw:
    other = None if target is caster else target
    need = numbers(table).casting_target(spell.circle)
    deed = f"casts {spell.name}" + " on {}" * bool(other)
    throw = skill_throw(table, caster, "lore", need, deed, "to cast", other=other)
    # A mishap is a failure, however great the skill or low the target.
    throw.need = max(need, _safe_total(throw.pool.bonus))
    throw.reading = lambda roll: (
        "Mishap" if _is_mishap(roll) else "Success" if roll.total >= throw.need else "Failure"
    )
    return throw


def mishap_chance(pool: Pool) -> float:
    return 1 - pool.chance(_safe_total(pool.bonus))


def casting_odds(throw: Throw) -> Odds:
    risk = f"{mishap_chance(throw.pool):.0%} for a mishap"
    return throw.odds._replace(details=(*throw.odds.details, risk))


def _safe_total(bonus: int) -> int:
    """The least that is neither a natural 2 nor a total of 4 or less."""
    return max(2 + bonus, _FUMBLE) + 1


def _is_mishap(roll: Roll) -> bool:
    return roll.total < _safe_total(roll.bonus)


def cast(table: QuantumTable, caster: Fighter, spell: Spell, target: Fighter) -> Play[None]:
    throw = casting_throw(table, caster, spell, target)
    dire = not target.side and (target.helpless or (caster.side and spell.kind == "bolt"))
    roll = yield from make(table, throw, Stake.GRAVE if dire else Stake.TELLING)
    if _is_mishap(roll):
        yield from _mishap(table, caster, spell, target)
    elif roll.total >= throw.need:
        victims = sleepers(table, caster) if spell.kind == "sleep" else [target]
        yield from _take_effect(table, caster, spell, victims)


def _take_effect(
    table: QuantumTable, caster: Fighter, spell: Spell, victims: list[Fighter]
) -> Play[None]:
    dice = Pool(spell.circle)
    if spell.kind == "bolt":
        damage = yield from roll_damage(table, caster, victims[0], dice)
        yield from hurt(table, victims[0], damage, caster.id)
        if victims[0].side and not caster.side:
            victims[0].quarry = caster.tile
    elif spell.kind == "heal" and can_mend(victims[0]):
        victims[0].soothed = True
        yield from heal(table, victims[0], dice, "is soothed")
    elif spell.kind == "sleep":
        yield from _lull(table, caster, dice, victims)
    elif spell.kind == "light" and not caster.side:
        shine(table)


def _lull(table: QuantumTable, caster: Fighter, dice: Pool, victims: list[Fighter]) -> Play[None]:
    throw = Throw(caster, "counts the Hit Dice that sleep", "for Sleep", dice, victims[0].level)
    left = (yield from make(table, throw)).total
    for victim in victims:
        if victim.level > left or "undead" in victim.traits:
            say(table, victim, "stays awake")
            continue
        left -= victim.level
        rouse(table, victim, caster.tile)
        victim.asleep, table.stirred = True, table.turn
        say(table, victim, "falls asleep", notable=True)


def _mishap(table: QuantumTable, caster: Fighter, spell: Spell, target: Fighter) -> Play[None]:
    def row(roll: Roll) -> Mishap:
        mishap: Mishap = getattr(numbers(table), f"mishap_{roll.total}")
        return mishap

    throw = Throw(caster, "rolls a Mishap", "for a Mishap", Pool(1))
    throw.reading = lambda roll: _MISHAPS[row(roll)]
    match row((yield from make(table, throw, Stake.SLIGHT))):
        case "backlash":
            damage = yield from roll_damage(table, None, caster, Pool(1), "the backlash")
            yield from hurt(table, caster, damage, caster.id)
        case "stray":
            yield from _stray(table, caster, spell, target)
        case "daze":
            caster.dazed = table.trouble
        case "forget":
            caster.spent.append(spell.id)
        case "darkness":
            douse(table)
        case "visitors":
            if table.heroes and arrivals(table):
                watch(table)


def _stray(table: QuantumTable, caster: Fighter, spell: Spell, target: Fighter) -> Play[None]:
    about = [*table.friends(caster), *known_foes(table, caster)]
    others = within(table, caster, "far", [f for f in about if f not in (caster, target)])[:100]
    if not others:
        say(table, caster, "sees it fizzle out against a wall")
        return
    victim = others[table.stock.roll(len(others)) - 1]
    say(table, caster, "catches", victim, rest=f" with {spell.name}", notable=True)
    yield from _take_effect(table, caster, spell, [victim])
