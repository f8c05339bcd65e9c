"""Rolling a die, the abilities that bear on a blow, and the odds of one."""

from functools import cache

from designer.engine.core.choices import Odds
from designer.engine.core.figure import MONSTERS
from designer.rulebook.dice import Roll
from designer.rulesets.dungeoneer.book import settings
from designer.rulesets.dungeoneer.book.lists import DRAGONSCALE, TERRIFYING
from designer.rulesets.dungeoneer.book.odds import FACES, chance_to_beat, hits_scored
from designer.rulesets.dungeoneer.rules.items.inventory import has_magic_weapon
from designer.rulesets.dungeoneer.rules.state import Combatant, DungeoneerTable
from designer.text import counted


def has_dragonscale(figure: Combatant) -> bool:
    return "dragonscale" in figure.abilities or DRAGONSCALE in figure.active_spells


def immune_to(table: DungeoneerTable, figure: Combatant, attacker: Combatant) -> bool:
    """Dragonscale turns every weapon that is not magic (DG-28, DG-56)."""
    return has_dragonscale(figure) and not has_magic_weapon(table, attacker)


def turns_bolts(table: DungeoneerTable, figure: Combatant) -> bool:
    return settings.SCALES_STOP_SPELLS in table.delve.house_rules and has_dragonscale(figure)


def terrifies(table: DungeoneerTable, figure: Combatant, attacker: Combatant) -> bool:
    """Whether an attacker must first win a contest of Magic (DG-33)."""
    if "terrifying" not in figure.abilities and TERRIFYING not in figure.active_spells:
        return False
    return not (figure.id in attacker.braved and settings.TERROR_ONCE in table.delve.house_rules)


def undefended_sleeper(table: DungeoneerTable, figure: Combatant) -> bool:
    return figure.asleep and settings.HELPLESS_SLEEPERS in table.delve.house_rules


def shrugs(table: DungeoneerTable, figure: Combatant) -> bool:
    """Whether it has still to ignore this turn's first hit (DG-61)."""
    return "undead" in figure.abilities and figure.shrugged_in != table.clock.turn


def casting_bonus(caster: Combatant) -> int:
    return caster.magic + caster.training.count("cast-spells")


@cache
def odds_of_blow(attack: int, defence: int, undefended: bool = False) -> Odds:
    guards = (0,) if undefended else FACES
    hits = [hits_scored(blow + attack, guard + defence) for blow in FACES for guard in guards]
    details = [f"1D6{attack:+d} against {defence if undefended else f'1D6{defence:+d}'}"]
    if doubles := sum(hit > 1 for hit in hits):
        details.append(f"{doubles / len(hits):.0%} for two hits or more")
    return Odds(sum(hit > 0 for hit in hits) / len(hits), "to hit", tuple(details))


def odds_of_attack(table: DungeoneerTable, attacker: Combatant, foe: Combatant) -> Odds:
    """The odds of a hit, allowing for Dragonscale, terror and sleep."""
    if immune_to(table, foe, attacker):
        return Odds(0.0, "to hit", ("Only a magic weapon gets through Dragonscale",))
    chance, of, details = odds_of_blow(attacker.attack, foe.defence, undefended_sleeper(table, foe))
    if terrifies(table, foe, attacker):
        nerve = chance_to_beat(attacker.magic, foe.magic)
        details = (f"{nerve:.0%} to face its terror, or else run away", *details)
        chance *= nerve
    if shrugs(table, foe):
        first = "blow" if settings.WHOLE_BLOW in table.delve.house_rules else "hit"
        details += (f"It will ignore this turn’s first {first}",)
    if foe.asleep:
        details += ("Hit or miss, it wakes",)
    return Odds(chance, of, details)


def log_duration(
    table: DungeoneerTable, figure: Combatant, verb: str, turns: int, private: bool = False
) -> None:
    """The die that was rolled for how many turns something lasts."""
    roll, verdict = Roll((turns,), 0, MONSTERS - figure.side), f"For {counted(turns, 'turn')}"
    table.rolled(figure, verb, roll=roll, verdict=verdict, private=private)


def roll_d6(
    table: DungeoneerTable, figure: Combatant, bonus: int, why: str, secret: bool = False
) -> Roll:
    return Roll((table.dice.roll(6, figure, why, False, secret),), bonus, figure.side)
