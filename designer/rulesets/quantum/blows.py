"""An attack (QD-34), its parry, and the ripostes that may follow."""

from designer.engine.decisions import Play
from designer.engine.trouble import rouse
from designer.rulesets.quantum.events import say
from designer.rulesets.quantum.figures import (
    Fighter,
    QuantumTable,
    Stake,
    Weapon,
    band,
    numbers,
)
from designer.rulesets.quantum.harm import hurt, roll_damage
from designer.rulesets.quantum.parrying import (
    HEAVY_HIT,
    PARRY,
    RIPOSTE,
    HeavyHit,
    Parry,
    Riposte,
    dice_in_words,
    parries,
    parry_pool,
)
from designer.rulesets.quantum.pools import DISADVANTAGE, Pool
from designer.rulesets.quantum.throws import (
    REROLL,
    Throw,
    hope_in,
    passes,
    points_for,
    reroll,
    roll_for,
    second_chance,
    skill_throw,
)

_VENOM = Pool(1, DISADVANTAGE)


def can_harm(attacker: Fighter, weapon: Weapon, victim: Fighter) -> bool:
    return "immune" not in victim.traits or weapon.magic or _hallowed(attacker, weapon)


def damage_of(attacker: Fighter, weapon: Weapon) -> Pool:
    holy = attacker.sanctified and weapon == attacker.melee
    return weapon.dice.with_advantage() if holy else weapon.dice


def _hallowed(attacker: Fighter, weapon: Weapon) -> bool:
    return weapon == attacker.melee and (attacker.blessed or attacker.sanctified)


def attack_throw(
    table: QuantumTable,
    attacker: Fighter,
    victim: Fighter,
    weapon: Weapon,
    deed: str = "attacks {}",
) -> Throw:
    helped = ""
    if attacker.sanctified and weapon == attacker.melee:
        helped = "a sanctified weapon"
    elif victim.asleep or victim.helpless:
        helped = "a helpless foe"
    elif attacker.commanded:
        helped = "a command"
    return skill_throw(
        table,
        attacker,
        "combat",
        victim.defense,
        deed,
        "to hit",
        ("Miss", "Hit"),
        other=victim,
        help_from=helped,
    )


def attack(
    table: QuantumTable, attacker: Fighter, victim: Fighter, missile: Weapon | None = None
) -> Play[None]:
    """Each riposte costs a Parry Die, so a chain of them ends (QD-R10)."""
    weapon = missile or attacker.melee
    deed = "attacks {}"
    if missile:
        thrown = missile.name.lower().replace("{}", "")
        deed = "shoots at {}" if missile.reach == "far" else f"throws the {thrown} at {{}}"
    throw = attack_throw(table, attacker, victim, weapon, deed)
    while (yield from _blow(table, throw, victim, weapon, bool(missile))):
        attacker, victim, weapon, missile = victim, attacker, victim.melee, None
        close = band(table, attacker, victim) == "close"
        if not (close and attacker.parry_dice and can_harm(attacker, weapon, victim)):
            return
        throw = attack_throw(table, attacker, victim, weapon, "ripostes at {}")
        if (yield Riposte(table, throw)) != RIPOSTE:
            return
        attacker.parried += 1


def _blow(
    table: QuantumTable, throw: Throw, victim: Fighter, weapon: Weapon, missile: bool
) -> Play[bool]:
    """True if it was parried."""
    attacker, dice = throw.figure, damage_of(throw.figure, weapon)
    attacker.commanded, table.stirred = False, table.turn
    grave = not victim.side and dice.chance(victim.stamina) >= 0.5
    stake = Stake.GRAVE if grave else Stake.TELLING
    harmless = not can_harm(attacker, weapon, victim)
    total, spent = yield from _aim(table, throw, victim, missile, harmless, stake)
    parried = bool(spent) and (yield from _parry(table, victim, attacker, total, spent, stake))
    if victim.side:
        rouse(table, victim, attacker.tile)
        victim.quarry = attacker.tile
    if total >= throw.need and harmless:
        say(table, victim, "is unharmed by a common weapon", notable=True)
    elif total >= throw.need and not parried:
        yield from _land(table, attacker, victim, dice)
    return parried


def _aim(
    table: QuantumTable, throw: Throw, victim: Fighter, missile: bool, harmless: bool, stake: Stake
) -> Play[tuple[int, int]]:
    """The attack's total once any Hero Point is spent, and the Parry Dice that meet it."""
    roll = roll_for(table, throw)

    def chances() -> dict[int, float]:
        hit = roll.total >= throw.need and not harmless
        return parries(victim, roll.total, missile) if hit else {}

    may_reroll = bool(points_for(table, victim) and hope_in(throw))
    if victim.side or not chances():
        roll = yield from second_chance(table, throw, roll, Stake.SLIGHT if harmless else stake)
        may_reroll = False
    while open_to := chances():
        choice = yield Parry(table, victim, throw, roll.total, open_to, stake, may_reroll)
        if choice != REROLL:
            return roll.total, choice.target if choice.verb == PARRY else 0
        roll, may_reroll = reroll(table, victim, throw, roll), False
    return roll.total, 0


def _parry(
    table: QuantumTable, defender: Fighter, attacker: Fighter, total: int, spent: int, stake: Stake
) -> Play[bool]:
    defender.parried += spent
    deed, pool = f"spends {dice_in_words(spent)} against {{}}", parry_pool(defender, spent)
    throw = Throw(defender, deed, "to parry", pool, total, attacker, ("Too slow", "Parried"))
    return (yield from passes(table, throw, stake))


def _land(table: QuantumTable, attacker: Fighter, victim: Fighter, dice: Pool) -> Play[None]:
    heavy = "heavy-hitter" in attacker.traits and not attacker.hit_heavily
    useful = heavy and dice.dice and dice.chance(victim.stamina) < 1
    if useful and (yield HeavyHit(table, attacker, victim, dice)) == HEAVY_HIT:
        attacker.hit_heavily, damage = True, dice.most
        say(table, attacker, "lands a heavy hit", notable=True)
    else:
        damage = yield from roll_damage(table, attacker, victim, dice)
    yield from hurt(table, victim, damage, attacker.id)
    if "venomous" in attacker.traits and damage and not victim.down:
        need = numbers(table).task
        throw = skill_throw(
            table, victim, "physical", need, "fights the venom", "against venom", by_sight=False
        )
        if not (yield from passes(table, throw)):
            damage = yield from roll_damage(table, None, victim, _VENOM, "the venom")
            yield from hurt(table, victim, damage, attacker.id)
