"""An attack (QD-34), and its parry, ripostes and heavy hit (QD-26 to QD-29, QD-31)."""

from collections.abc import Iterator
from typing import NamedTuple

from designer.engine.core.choices import Choice, Odds, Option, Play, Question
from designer.engine.core.words import Phrase, Span, phrase
from designer.engine.rules.awareness import wake_up
from designer.rulesets.quantum.book.kit import Weapon
from designer.rulesets.quantum.book.odds import ADVANTAGE, DISADVANTAGE, Pool
from designer.rulesets.quantum.rules import rolls
from designer.rulesets.quantum.rules.harm import hurt, roll_damage
from designer.rulesets.quantum.rules.rolls import REROLL, Throw, passes, skill_throw
from designer.rulesets.quantum.rules.state import Fighter, QuantumTable, Stake, range_band

PARRY = "parry"
TAKE_IT, RIPOSTE, HOLD = Choice("take-it"), Choice("riposte"), Choice("hold")
HEAVY_HIT, ROLL = Choice("heavy-hit"), Choice("roll-damage")
_VENOM = Pool(1, DISADVANTAGE)


class Parry(NamedTuple):
    """The topic of the question how to meet a blow."""

    attack: Throw
    total: int
    chances: dict[int, float]
    stake: Stake
    may_reroll: bool


class HeavyHit(NamedTuple):
    victim: Fighter
    dice: Pool


def can_harm(attacker: Fighter, weapon: Weapon, victim: Fighter) -> bool:
    if "immune" not in victim.traits or weapon.magic:
        return True
    return weapon == attacker.melee and (attacker.blessed or attacker.sanctified)


def _damage_of(attacker: Fighter, weapon: Weapon) -> Pool:
    holy = attacker.sanctified and weapon == attacker.melee
    return weapon.dice.with_advantage() if holy else weapon.dice


def _attack_throw(table: QuantumTable, attacker: Fighter, victim: Fighter, weapon: Weapon) -> Throw:
    helped = ""
    if attacker.sanctified and weapon == attacker.melee:
        helped = "a sanctified weapon"
    elif victim.asleep or victim.helpless:
        helped = "a helpless foe"
    elif attacker.commanded:
        helped = "a command"
    need = victim.defense
    throw = skill_throw(table, attacker, "combat", need, "attacks {}", "to hit", victim, helped)
    throw.verdicts = "Miss", "Hit"
    return throw


def attack_odds(table: QuantumTable, figure: Fighter, foe: Fighter, weapon: Weapon) -> Odds:
    odds = _attack_throw(table, figure, foe, weapon).odds
    where = range_band(table, figure, foe)
    harm = f"{_damage_of(figure, weapon)} damage" if can_harm(figure, weapon, foe) else "No damage"
    details = [*odds.details, f"{harm}, at {where.title()} range"]
    if foe.parry_dice and not (foe.asleep or foe.helpless) and (where == "close" or foe.shield):
        details.append(f"{foe.name} has {_dice_in_words(foe.parry_dice)}")
    return odds._replace(details=tuple(details))


def attack(
    table: QuantumTable, attacker: Fighter, victim: Fighter, missile: Weapon | None = None
) -> Play[None]:
    """An attack and its ripostes. Each costs a Parry Die, so the chain ends (QD-R10)."""
    weapon = missile or attacker.melee
    throw = _attack_throw(table, attacker, victim, weapon)
    if missile:
        throw.doing = _ranged_words(missile)
    while (yield from _strike(table, throw, victim, weapon, bool(missile))):
        attacker, victim, weapon, missile = victim, attacker, victim.melee, None
        close = range_band(table, attacker, victim) == "close"
        if not (close and attacker.parry_dice and can_harm(attacker, weapon, victim)):
            return
        throw = _attack_throw(table, attacker, victim, weapon)
        throw.doing = "ripostes at {}"
        if (yield _ask_riposte(table, throw)) != RIPOSTE:
            return
        attacker.parry_dice_spent += 1


def _ranged_words(missile: Weapon) -> str:
    """Only an item is thrown. A monster's own weapon may as well be its breath or its tongue."""
    if missile.reach == "far":
        return "shoots at {}"
    thrown = missile.name.lower().replace("{}", "")
    return f"throws the {thrown} at {{}}" if missile.item else "attacks {} from a distance"


def _strike(
    table: QuantumTable, throw: Throw, victim: Fighter, weapon: Weapon, missile: bool
) -> Play[bool]:
    """One attack or riposte, with its parry and damage. True if it was parried."""
    attacker, dice = throw.figure, _damage_of(throw.figure, weapon)
    attacker.commanded = False
    table.clock.note_activity()
    grave = not victim.is_monster and dice.chance(victim.stamina) >= 0.5
    stake = Stake.HIGH if grave else Stake.MEDIUM
    harmless = not can_harm(attacker, weapon, victim)
    total, spent = yield from _roll_to_hit(table, throw, victim, missile, harmless, stake)
    parried = False
    if spent:
        victim.parry_dice_spent += spent
        doing, pool = f"spends {_dice_in_words(spent)} against {{}}", parry_pool(victim, spent)
        parry = Throw(victim, doing, "to parry", pool, total, attacker, ("Too slow", "Parried"))
        parried = yield from passes(table, parry, stake)
    if victim.is_monster:
        wake_up(table, victim, attacker.tile)
        victim.last_saw_hero_at = attacker.tile
    if total >= throw.need and harmless:
        table.say(victim, "is unharmed by a common weapon", tone="notable")
    elif total >= throw.need and not parried:
        yield from _deal_damage(table, attacker, victim, dice)
    return parried


def _roll_to_hit(
    table: QuantumTable, throw: Throw, victim: Fighter, missile: bool, harmless: bool, stake: Stake
) -> Play[tuple[int, int]]:
    """The attack's total once any Hero Point is spent, and the Parry Dice that meet it."""
    roll = rolls.roll_throw(table, throw)

    def chances() -> dict[int, float]:
        hit = roll.total >= throw.need and not harmless
        return _parries(victim, roll.total, missile) if hit else {}

    may_reroll = bool(rolls.hero_points_of(table, victim) and throw.reroll_chance)
    if victim.is_monster or not chances():
        roll = yield from rolls.offer_reroll(table, throw, roll, Stake.LOW if harmless else stake)
        may_reroll = False
    while possible := chances():
        blow = Parry(throw, roll.total, possible, stake, may_reroll)
        choice = yield _ask_parry(table, victim, blow)
        if choice != REROLL:
            return roll.total, choice.target if choice.verb == PARRY else 0
        roll, may_reroll = rolls.reroll(table, victim, throw, roll), False
    return roll.total, 0


def _deal_damage(table: QuantumTable, attacker: Fighter, victim: Fighter, dice: Pool) -> Play[None]:
    table.credit(attacker, "hit")
    heavy = "heavy-hitter" in attacker.traits and not attacker.used_heavy_hit
    useful = heavy and dice.dice and dice.chance(victim.stamina) < 1
    if useful and (yield _ask_heavy_hit(table, attacker, victim, dice)) == HEAVY_HIT:
        attacker.used_heavy_hit, damage = True, dice.most
        table.say(attacker, "lands a heavy hit", tone="notable")
    else:
        damage = yield from roll_damage(table, attacker, victim, dice)
    yield from hurt(table, victim, damage, attacker.id)
    if "venomous" in attacker.traits and damage and not victim.down:
        need, doing = table.settings.task, "fights the venom"
        throw = skill_throw(table, victim, "physical", need, doing, "against venom", by_sight=False)
        if not (yield from passes(table, throw)):
            damage = yield from roll_damage(table, None, victim, _VENOM, "the venom")
            yield from hurt(table, victim, damage, attacker.id)


def _dice_in_words(count: int) -> str:
    return "1 Parry Die" if count == 1 else f"{count} Parry Dice"


def parry_pool(defender: Fighter, spent: int) -> Pool:
    return Pool(min(spent, 2), ADVANTAGE if spent == 3 else 0, defender.combat)


def _parries(defender: Fighter, total: int, missile: bool) -> dict[int, float]:
    """The chance of each parry that could work, by the dice that it takes."""
    if defender.asleep or defender.helpless or (missile and not defender.shield):
        return {}
    counts = range(1, min(defender.parry_dice, 3) + 1)
    return {n: chance for n in counts if (chance := parry_pool(defender, n).chance(total))}


def _ask_parry(table: QuantumTable, defender: Fighter, blow: Parry) -> Question:
    """It also offers to have the attack rerolled, so that one blow asks one question."""

    def prompt() -> Phrase:
        total, dice = Span(str(blow.total), stressed=True), _dice_in_words(defender.parry_dice)
        attacker = blow.attack.figure
        return phrase(attacker, " hits with ", total, ". ", defender, f" has {dice} left.")

    def options() -> Iterator[Option]:
        for count, chance in blow.chances.items():
            details = (
                f"{parry_pool(defender, count)}, needing {blow.total}",
                f"It leaves {_dice_in_words(defender.parry_dice - count)}",
            )
            label = "Parry with 1 die" if count == 1 else f"Parry with {count} dice"
            yield Option(Choice(PARRY, count), label, odds=Odds(chance, "to parry", details))
        if blow.may_reroll:
            yield rolls.reroll_option(defender, blow.attack, blow.attack.reroll_chance)
        yield Option(TAKE_IT, "Take the blow")

    def refusal(choice: Choice) -> str:
        if choice.verb == PARRY and choice.target > defender.parry_dice:
            return f"{defender.name} has only {_dice_in_words(defender.parry_dice)} left."
        return f"First say how {defender.name} meets the blow."

    legal = [TAKE_IT, *(Choice(PARRY, n) for n in blow.chances), *[REROLL] * blow.may_reroll]
    return Question(table, defender, prompt, options, blow, legal=legal, refusal=refusal)


def _ask_riposte(table: QuantumTable, attack: Throw) -> Question:
    figure, dice = attack.figure, _dice_in_words(attack.figure.parry_dice)

    def prompt() -> Phrase:
        return phrase(figure, f" has parried, with {dice} to spare. Strike back?")

    def options() -> Iterator[Option]:
        yield Option(RIPOSTE, "Riposte, for 1 die", odds=attack.odds)
        yield Option(HOLD, "Keep the dice")

    legal, refusal = (RIPOSTE, HOLD), f"First say whether {figure.name} strikes back."
    return Question(table, figure, prompt, options, legal=legal, refusal=lambda _: refusal)


def _ask_heavy_hit(table: QuantumTable, hero: Fighter, victim: Fighter, dice: Pool) -> Question:
    chance = dice.chance(victim.stamina)
    options = (
        Option(HEAVY_HIT, f"Heavy hit, for {dice.most} damage"),
        Option(ROLL, f"Roll {dice}", odds=Odds(chance, "to fell it") if chance else None),
    )
    words = phrase(hero, " has hit ", victim, ". Is this the fight’s heavy hit?")
    return Question(table, hero, lambda: words, lambda: options, HeavyHit(victim, dice))
