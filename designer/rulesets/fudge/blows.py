"""Attacks, by figures and by traps, and their exact odds (FU-48, FU-49)."""

from functools import cache
from typing import NamedTuple

from designer.engine.decisions import Odds
from designer.engine.events import Did
from designer.engine.features import Snare
from designer.engine.lines import Roll, a
from designer.engine.trouble import rouse
from designer.rulesets.fudge import hazards
from designer.rulesets.fudge.events import Attacked, Damage
from designer.rulesets.fudge.figures import Arm, Crawler, CrawlTable, item_stats, numbers
from designer.rulesets.fudge.ladder import DICE, POOR, RUNG, margins, word
from designer.rulesets.fudge.light import blind
from designer.rulesets.fudge.rolls import resists, roll, rung
from designer.rulesets.fudge.stats import TrapStats
from designer.rulesets.fudge.switches import PIERCING_BOLT
from designer.rulesets.fudge.wounds import (
    HURT,
    INCAPACITATED,
    LEVELS,
    NEAR_DEATH,
    VERY_HURT,
    least_felt,
    level_of,
    penalty,
    wound,
)

_BOLT_ODF = 4


class Blow(NamedTuple):
    """All that is settled before the dice are rolled."""

    skill: int
    minuses: int
    defence: int
    defence_minuses: int | None
    """`None` if the defender does not roll."""
    damage: Damage
    """With a margin of nothing."""


def ward(defender: Crawler, attacker: Crawler | None, ranged: bool) -> int:
    """The DDF of its best protective spell, for they do not add up (FU-R11)."""
    spells = defender.effects
    if "mystic-armor" in spells:
        return 4 if ranged else 2
    if not spells or attacker is None:
        return 0
    monstrous = "protection-from-monsters" in spells and not attacker.is_hero
    return 2 * (monstrous or ("protection-from-evil" in spells and "evil" in attacker.gifts))


def size_up(table: CrawlTable, attacker: Crawler | None, defender: Crawler, arm: Arm) -> Blow:
    """A trap has no attacker."""
    skill, strength, minuses = arm.skill, 0, arm.minuses
    if attacker:
        skill -= penalty(table, attacker)
        skill -= numbers(table).darkness * blind(table, attacker, defender.tile)
        strength = 0 if arm.missile else attacker.traits["strength"]
        minuses += attacker.kills.get(arm.item, 0)
    ddf = defender.ddf + ward(defender, attacker, arm.missile)
    damage = Damage(0, strength, arm.odf, ddf, defender.traits["constitution"])
    if defender.helpless or defender.asleep or (attacker and attacker.lurking):
        return Blow(skill, min(minuses, DICE), POOR, None, damage)
    guard = min(defender.minuses.get("defence", 0), DICE)
    return Blow(skill, min(minuses, DICE), rung(table, defender, "dexterity"), guard, damage)


@cache
def wound_chances(blow: Blow) -> tuple[float, ...]:
    """Of each level, by its number. The first is that of a hit which does nothing."""
    chances = [0.0] * (NEAR_DEATH + 1)
    won = margins(blow.skill - blow.defence, blow.minuses, blow.defence_minuses)
    for margin, chance in won.items():
        chances[level_of(margin + blow.damage.total)] += chance
    return tuple(chances)


def promise(table: CrawlTable, attacker: Crawler, defender: Crawler, arm: Arm) -> float:
    """The wound level that an attack deals on average, for tactics to compare."""
    if "slime" in defender.gifts:
        return 0
    chances, least = (
        wound_chances(size_up(table, attacker, defender, arm)),
        least_felt(table, defender),
    )
    return sum(level * chances[level] for level in range(least, NEAR_DEATH + 1))


def attack_odds(table: CrawlTable, attacker: Crawler, defender: Crawler, arm: Arm) -> Odds:
    if "slime" in defender.gifts:
        return Odds(0, "to harm it", ("Only fire harms slime, and it eats what touches it",))
    blow = size_up(table, attacker, defender, arm)
    chances = wound_chances(blow)
    harms = [("Hurt or worse", HURT), ("Incapacitated or worse", INCAPACITATED)]
    if least_felt(table, defender) == VERY_HURT:
        harms = [("Destroyed", VERY_HURT)]
    details = (f"{name}: {sum(chances[level:]):.0%}" for name, level in harms)
    return Odds(
        sum(chances), "to hit", (f"{word(blow.skill)} against {word(blow.defence)}", *details)
    )


def attack(table: CrawlTable, attacker: Crawler, defender: Crawler, arm: Arm) -> None:
    table.stirred = table.turn
    blow = size_up(table, attacker, defender, arm)
    if arm.kind in attacker.shots:
        attacker.shots[arm.kind] -= 1
    if "slime" in defender.gifts:
        hazards.strike_slime(table, attacker, defender, arm)
    elif damage := _exchange(table, attacker, attacker.id, defender, arm.name, blow):
        _land(table, attacker, defender, arm, level_of(damage.total))
    if not defender.fallen:
        rouse(table, defender, attacker.tile)


def _land(table: CrawlTable, attacker: Crawler, defender: Crawler, arm: Arm, level: int) -> None:
    if "chilling" in attacker.gifts and _warm(table, defender):
        level = 0
    if defender.dormant:
        rouse(table, defender, attacker.tile)
    wound(table, defender, level, attacker.id)
    kills = attacker.kills.get(arm.item, 0)
    if level == NEAR_DEATH and arm.item and item_stats(table, arm.item).thirsty and kills < DICE:
        attacker.kills[arm.item] = kills + 1
        note = f"Minuses that it ignores until dawn: {kills + 1}"
        table.tell(Did(attacker.id, f"feels the {arm.name} grow keener", note=note))
    if not defender.fallen:
        hazards.envenom(table, defender, attacker.venom, bool(level))
    if "frightening" in attacker.gifts and not defender.down:
        hazards.frighten(table, defender)


def _exchange(
    table: CrawlTable, attacker: Crawler | None, by: int, defender: Crawler, name: str, blow: Blow
) -> Damage | None:
    """`None` for a miss. A tie is one."""
    rolled = roll(table, attacker, "to attack", blow.skill, blow.minuses)
    defence: Roll | int = blow.defence
    if blow.defence_minuses is not None:
        defence = roll(table, defender, "to defend", blow.defence, blow.defence_minuses)
    margin = rolled.total - (defence.total if isinstance(defence, Roll) else defence)
    damage = blow.damage._replace(margin=margin) if margin > 0 else None
    table.tell(Attacked(by, defender.id, name, rolled, defence, damage))
    return damage


def bolt_damage(table: CrawlTable, caster: Crawler, target: Crawler) -> Damage:
    """FU-32, FU-R10."""
    armour = 0 if PIERCING_BOLT in table.delve.house_rules else target.ddf
    ddf = armour + ward(target, caster, True)
    return Damage(0, 0, _BOLT_ODF, ddf, target.traits["constitution"])


def spring(table: CrawlTable, trap: Snare, hero: Crawler) -> None:
    stats = trap.stats
    assert isinstance(stats, TrapStats)
    deed = "falls into a pit" if trap.pit else f"sets off {a(trap.name)}"
    table.tell(Did(hero.id, deed, notable=True))
    if (stats.magical and resists(table, hero, "magic")) or (stats.cold and _warm(table, hero)):
        return
    if stats.wound:
        level = LEVELS[stats.wound]
    else:
        blow = size_up(table, None, hero, Arm(trap.name, RUNG[stats.skill], stats.odf))
        if not (damage := _exchange(table, None, trap.id, hero, trap.name, blow)):
            return
        level = level_of(damage.total)
    wound(table, hero, level, trap.id)
    if not hero.fallen:
        hazards.envenom(table, hero, stats.venom, bool(level))


def _warm(table: CrawlTable, figure: Crawler) -> bool:
    """FU-42."""
    if warm := "holy-warmth" in figure.effects:
        table.tell(Did(figure.id, "does not feel the cold"))
    return warm
