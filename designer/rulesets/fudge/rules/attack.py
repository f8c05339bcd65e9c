"""Attacks, by figures and by traps, and their exact odds (FU-48, FU-49)."""

from functools import cache
from typing import NamedTuple

from designer.engine.board.features import Trap
from designer.engine.core.choices import Odds
from designer.engine.rules.awareness import wake_up
from designer.rulebook.dice import Roll
from designer.rulesets.fudge.book import wounds
from designer.rulesets.fudge.book.odds import DICE, POOR, RUNG, ladder_word, margins
from designer.rulesets.fudge.book.settings import PIERCING_BOLT
from designer.rulesets.fudge.book.stats import TrapStats
from designer.rulesets.fudge.rules.harm import lightest_wound_felt, wound, wound_penalty
from designer.rulesets.fudge.rules.hazards import envenom, frighten, strike_slime
from designer.rulesets.fudge.rules.light import blind
from designer.rulesets.fudge.rules.rolls import joined_notes, minuses_note, resists, roll, rung
from designer.rulesets.fudge.rules.state import FudgeFigure, FudgeTable, Weapon
from designer.text import a

_BOLT_ODF = 4


class Damage(NamedTuple):
    """The terms that add up to damage (FU-49)."""

    margin: int
    strength: int
    odf: int
    ddf: int
    constitution: int

    @property
    def total(self) -> int:
        return self.margin + self.strength + self.odf - self.ddf - self.constitution

    def __str__(self) -> str:
        terms = (
            (self.strength, "Strength"),
            (self.odf, "ODF"),
            (-self.ddf, "DDF"),
            (-self.constitution, "Constitution"),
        )
        rest = "".join(f" {'+' if n > 0 else '−'} {abs(n)} {name}" for n, name in terms if n)
        added = f"{self.margin} margin{rest}" if self.margin else rest.removeprefix(" + ")
        return f"{added} = {max(self.total, 0)} damage"


class Blow(NamedTuple):
    """All that is settled before the dice are rolled."""

    skill: int
    minuses: int
    defence: int
    defence_minuses: int | None
    """`None` if the defender does not roll."""
    damage: Damage
    """With a margin of 0."""


def spell_ddf(defender: FudgeFigure, attacker: FudgeFigure | None, ranged: bool) -> int:
    """The DDF of its best protective spell, for they do not add up (FU-R11)."""
    spells = defender.effects
    if "mystic-armor" in spells:
        return 4 if ranged else 2
    if not spells or attacker is None:
        return 0
    monstrous = "protection-from-monsters" in spells and not attacker.is_hero
    return 2 * (monstrous or ("protection-from-evil" in spells and "evil" in attacker.abilities))


def prepare_blow(
    table: FudgeTable,
    attacker: FudgeFigure | None,
    defender: FudgeFigure,
    weapon: Weapon,
    unseen: bool = False,
) -> Blow:
    """Work out a blow. A trap has no attacker. With `unseen`, it is as if struck from hiding."""
    skill, strength, minuses = weapon.skill, 0, weapon.minuses
    if attacker:
        skill -= wound_penalty(table, attacker)
        skill -= table.settings.darkness * blind(table, attacker, defender.tile)
        strength = 0 if weapon.missile else attacker.traits["strength"]
        minuses += attacker.kills.get(weapon.item, 0)
    ddf = defender.ddf + spell_ddf(defender, attacker, weapon.missile)
    damage = Damage(0, strength, weapon.odf, ddf, defender.traits["constitution"])
    if unseen or defender.helpless or defender.asleep or (attacker and attacker.hiding):
        return Blow(skill, min(minuses, DICE), POOR, None, damage)
    guard = min(defender.minuses.get("defence", 0), DICE)
    return Blow(skill, min(minuses, DICE), rung(table, defender, "dexterity"), guard, damage)


@cache
def wound_chances(blow: Blow) -> tuple[float, ...]:
    """The chance of each level, by its number. The first is that of a hit which does nothing."""
    chances = [0.0] * (wounds.NEAR_DEATH + 1)
    won = margins(blow.skill - blow.defence, blow.minuses, blow.defence_minuses)
    for margin, chance in won.items():
        chances[wounds.wound_level(margin + blow.damage.total)] += chance
    return tuple(chances)


def expected_wound(
    table: FudgeTable,
    attacker: FudgeFigure,
    defender: FudgeFigure,
    weapon: Weapon,
    unseen: bool = False,
) -> float:
    """The wound level that an attack deals on average, for tactics to compare."""
    if "slime" in defender.abilities:
        return 0
    blow = prepare_blow(table, attacker, defender, weapon, unseen)
    return _mean_wound(blow, lightest_wound_felt(table, defender))


@cache
def _mean_wound(blow: Blow, least: int) -> float:
    chances = wound_chances(blow)
    return sum(level * chances[level] for level in range(least, wounds.NEAR_DEATH + 1))


def attack_odds(
    table: FudgeTable, attacker: FudgeFigure, defender: FudgeFigure, weapon: Weapon
) -> Odds:
    if "slime" in defender.abilities:
        return Odds(0, "to harm it", ("Only fire harms slime, and it eats what touches it",))
    blow = prepare_blow(table, attacker, defender, weapon)
    chances = wound_chances(blow)
    harms = [("Hurt or worse", wounds.HURT), ("Incapacitated or worse", wounds.INCAPACITATED)]
    if lightest_wound_felt(table, defender) == wounds.VERY_HURT:
        harms = [("Destroyed", wounds.VERY_HURT)]
    details = (f"{name}: {sum(chances[level:]):.0%}" for name, level in harms)
    ranks = f"{ladder_word(blow.skill)} against {ladder_word(blow.defence)}"
    return Odds(sum(chances), "to hit", (ranks, *details))


def attack(table: FudgeTable, attacker: FudgeFigure, defender: FudgeFigure, weapon: Weapon) -> None:
    table.clock.note_activity()
    blow = prepare_blow(table, attacker, defender, weapon)
    if weapon.kind in attacker.shots:
        attacker.shots[weapon.kind] -= 1
    if "slime" in defender.abilities:
        strike_slime(table, attacker, defender, weapon)
    elif damage := _roll_blow(table, attacker, defender, weapon.name, blow):
        _apply_hit(table, attacker, defender, weapon, wounds.wound_level(damage.total))
    if not defender.fallen:
        wake_up(table, defender, attacker.tile)


def _apply_hit(
    table: FudgeTable, attacker: FudgeFigure, defender: FudgeFigure, weapon: Weapon, level: int
) -> None:
    table.credit(attacker, "hit")
    if "chilling" in attacker.abilities and _resists_cold(table, defender):
        level = 0
    if defender.dormant:
        wake_up(table, defender, attacker.tile)
    wound(table, defender, level, attacker.id)
    kills = attacker.kills.get(weapon.item, 0)
    if (
        level == wounds.NEAR_DEATH
        and weapon.item
        and table.item(weapon.item).thirsty
        and kills < DICE
    ):
        attacker.kills[weapon.item] = kills + 1
        note = f"Minuses that it ignores until dawn: {kills + 1}"
        table.say(attacker, f"feels the {weapon.name} grow keener", note=note)
    if not defender.fallen:
        envenom(table, defender, attacker.venom, bool(level))
    if "frightening" in attacker.abilities and not defender.down:
        frighten(table, defender)


def _roll_blow(
    table: FudgeTable, attacker: FudgeFigure | None, defender: FudgeFigure, name: str, blow: Blow
) -> Damage | None:
    """Roll the attack and the defence. `None` for a miss, which a tie is."""
    rolled = roll(table, attacker, "to attack", blow.skill, blow.minuses)
    against: Roll | int = blow.defence
    defence, ignored = blow.defence, len(rolled.dropped)
    if blow.defence_minuses is not None:
        against = roll(table, defender, "to defend", blow.defence, blow.defence_minuses)
        defence, ignored = against.total, ignored + len(against.dropped)
    total = rolled.total
    damage = Damage(total - defence, *blow.damage[1:]) if total > defence else None
    ranks = f"{ladder_word(total)} against {ladder_word(defence)}"
    table.rolled(
        *(attacker or f"The {name}", "attacks", defender, f"({name})" if attacker and name else ""),
        roll=rolled,
        against=against,
        verdict=f"{'Hits' if damage else 'Misses'}, {ranks}",
        note=joined_notes(minuses_note(ignored), str(damage or "")),
        failed=not damage,
        private=False,
    )
    return damage


def bolt_damage(table: FudgeTable, caster: FudgeFigure, target: FudgeFigure) -> Damage:
    """What Mystic Bolt would do (FU-32, FU-R10)."""
    armour = 0 if PIERCING_BOLT in table.delve.house_rules else target.ddf
    ddf = armour + spell_ddf(target, caster, True)
    return Damage(0, 0, _BOLT_ODF, ddf, target.traits["constitution"])


def trap_attack(table: FudgeTable, trap: Trap, hero: FudgeFigure) -> None:
    stats = trap.stats
    assert isinstance(stats, TrapStats)
    words = "falls into a pit" if trap.pit else f"sets off {a(trap.name)}"
    table.say(hero, words, tone="notable")
    resisted = stats.magical and resists(table, hero, "magic")
    if resisted or (stats.cold and _resists_cold(table, hero)):
        return
    if stats.wound:
        level = wounds.WOUND_LEVELS[stats.wound]
    else:
        blow = prepare_blow(table, None, hero, Weapon(trap.name, RUNG[stats.skill], stats.odf))
        if not (damage := _roll_blow(table, None, hero, trap.name, blow)):
            return
        level = wounds.wound_level(damage.total)
    wound(table, hero, level, trap.id)
    if not hero.fallen:
        envenom(table, hero, stats.venom, bool(level))


def _resists_cold(table: FudgeTable, figure: FudgeFigure) -> bool:
    """Whether Holy Warmth stops the cold (FU-42). It is logged if so."""
    if warm := "holy-warmth" in figure.effects:
        table.say(figure, "does not feel the cold", private=False)
    return warm
