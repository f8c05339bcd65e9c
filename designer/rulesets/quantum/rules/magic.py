"""Casting spells (QD-17, QD-18), and Mishaps (QD-19)."""

from designer.engine.core.choices import Odds, Play
from designer.engine.core.state import Deed
from designer.engine.fight.turn import known_foes
from designer.engine.rules.awareness import update_sight, wake_up
from designer.engine.rules.wandering import arrivals
from designer.rulebook.dice import Roll
from designer.rulesets.quantum.book.lists import SPELL, Spell
from designer.rulesets.quantum.book.odds import Pool
from designer.rulesets.quantum.book.settings import Mishap
from designer.rulesets.quantum.rules.harm import can_heal, heal, hurt, roll_damage
from designer.rulesets.quantum.rules.rolls import Throw, make_throw, skill_throw
from designer.rulesets.quantum.rules.state import Fighter, QuantumTable, Stake, gap, within
from designer.rulesets.quantum.rules.time import put_out_light, start_light

_FUMBLE = 4
_DEEDS: dict[str, Deed] = {"bolt": "hit", "heal": "heal", "light": "help"}
_MISHAPS: dict[Mishap, str] = {
    "backlash": "The spell bites back",
    "stray": "The spell goes astray",
    "daze": "The next turn is lost",
    "forget": "The spell is gone until dawn",
    "darkness": "The party’s light goes out",
    "visitors": "The noise carries a long way",
}


def ready_spells(caster: Fighter) -> list[Spell]:
    return [SPELL[spell] for spell in caster.spells if spell not in caster.spent_today]


def sleep_targets(table: QuantumTable, caster: Fighter) -> list[Fighter]:
    """The foes that a sleep spell could take, in the order that it would."""
    near = within(table, caster, "near", known_foes(table, caster))
    awake = (foe for foe in near if not (foe.asleep or foe.helpless or "undead" in foe.traits))
    rank = table.orientation.rank
    return sorted(awake, key=lambda foe: (foe.level, gap(caster, foe), rank(foe.tile)))


def targets(table: QuantumTable, caster: Fighter, spell: Spell) -> list[Fighter]:
    """Whom a spell can be cast on. One that is aimed at nobody has its caster for a target."""
    match spell.kind:
        case "bolt":
            return within(table, caster, "far", known_foes(table, caster))
        case "heal":
            friends = [f for f in table.friends(caster) if can_heal(f) and not f.healed_by_spell]
            return within(table, caster, "near", friends) if table.in_fight else friends
        case "sleep":
            return [caster] if sleep_targets(table, caster) else []
        case "light":
            return [] if caster.is_monster else [caster]
    return [caster]


def casting_throw(table: QuantumTable, caster: Fighter, spell: Spell, target: Fighter) -> Throw:
    other = None if target is caster else target
    need = table.settings.casting_target(spell.circle)
    doing = f"casts {spell.name}" + " on {}" * bool(other)
    throw = skill_throw(table, caster, "lore", need, doing, "to cast", other=other)
    # A mishap is a failure, however great the skill or low the target.
    safe = _safe_total(throw.pool.bonus)
    throw.need = max(need, safe)
    throw.verdict_of = lambda roll: (
        "Mishap" if roll.total < safe else "Success" if roll.total >= throw.need else "Failure"
    )
    return throw


def mishap_chance(pool: Pool) -> float:
    return 1 - pool.chance(_safe_total(pool.bonus))


def casting_odds(throw: Throw) -> Odds:
    risk = f"{mishap_chance(throw.pool):.0%} for a mishap"
    return throw.odds._replace(details=(*throw.odds.details, risk))


def _safe_total(bonus: int) -> int:
    """The least total that is neither a natural 2 nor a total of 4 or less."""
    return max(2 + bonus, _FUMBLE) + 1


def cast(table: QuantumTable, caster: Fighter, spell: Spell, target: Fighter) -> Play[None]:
    throw = casting_throw(table, caster, spell, target)
    blasted = caster.is_monster and spell.kind == "bolt"
    life_at_stake = not target.is_monster and (target.helpless or blasted)
    roll = yield from make_throw(table, throw, Stake.HIGH if life_at_stake else Stake.MEDIUM)
    if roll.total < _safe_total(roll.bonus):
        yield from _mishap(table, caster, spell, target)
    elif roll.total >= throw.need:
        victims = sleep_targets(table, caster) if spell.kind == "sleep" else [target]
        if spell.kind in _DEEDS:
            table.credit(caster, _DEEDS[spell.kind])
        yield from _take_effect(table, caster, spell, victims)


def _take_effect(
    table: QuantumTable, caster: Fighter, spell: Spell, victims: list[Fighter]
) -> Play[None]:
    dice = Pool(spell.circle)
    if spell.kind == "bolt":
        damage = yield from roll_damage(table, caster, victims[0], dice)
        yield from hurt(table, victims[0], damage, caster.id)
        if victims[0].is_monster and not caster.is_monster:
            victims[0].last_saw_hero_at = caster.tile
    elif spell.kind == "heal" and can_heal(victims[0]):
        victims[0].healed_by_spell = True
        yield from heal(table, victims[0], dice, "is soothed")
    elif spell.kind == "sleep":
        yield from _put_to_sleep(table, caster, dice, victims)
    elif spell.kind == "light" and not caster.is_monster:
        start_light(table)


def _put_to_sleep(
    table: QuantumTable, caster: Fighter, dice: Pool, victims: list[Fighter]
) -> Play[None]:
    throw = Throw(caster, "counts the Hit Dice that sleep", "for Sleep", dice, victims[0].level)
    left = (yield from make_throw(table, throw)).total
    if left >= victims[0].level and victims[0].side != caster.side:
        table.credit(caster, "help")
    for victim in victims:
        if victim.level > left or "undead" in victim.traits:
            table.say(victim, "stays awake")
            continue
        left -= victim.level
        wake_up(table, victim, caster.tile)
        victim.asleep = True
        table.clock.note_activity()
        table.say(victim, "falls asleep", tone="notable")


def _mishap(table: QuantumTable, caster: Fighter, spell: Spell, target: Fighter) -> Play[None]:
    def row(roll: Roll) -> Mishap:
        mishap: Mishap = getattr(table.settings, f"mishap_{roll.total}")
        return mishap

    throw = Throw(caster, "rolls a Mishap", "for a Mishap", Pool(1))
    throw.verdict_of = lambda roll: _MISHAPS[row(roll)]
    match row((yield from make_throw(table, throw, Stake.LOW))):
        case "backlash":
            damage = yield from roll_damage(table, None, caster, Pool(1), "the backlash")
            yield from hurt(table, caster, damage, caster.id)
        case "stray":
            yield from _stray(table, caster, spell, target)
        case "daze":
            caster.dazed = table.in_fight
        case "forget":
            caster.spent_today.append(spell.id)
        case "darkness":
            put_out_light(table)
        case "visitors":
            if table.heroes and arrivals(table):
                update_sight(table)


def _stray(table: QuantumTable, caster: Fighter, spell: Spell, target: Fighter) -> Play[None]:
    nearby = [*table.friends(caster), *known_foes(table, caster)]
    others = within(table, caster, "far", [f for f in nearby if f not in (caster, target)])[:100]
    if not others:
        table.say(caster, "sees it fizzle out against a wall")
        return
    victim = others[table.hidden_dice.roll(len(others)) - 1]
    table.say(caster, "catches", victim, f"with {spell.name}", tone="notable")
    yield from _take_effect(table, caster, spell, [victim])
