"""Answers to the questions that come in the middle of an action."""

from designer.engine.core.choices import Choice, Question
from designer.rulesets.quantum.rules import attack
from designer.rulesets.quantum.rules.attack import HEAVY_HIT, HOLD, PARRY, RIPOSTE, ROLL
from designer.rulesets.quantum.rules.rolls import KEEP, REROLL, Reroll
from designer.rulesets.quantum.rules.state import Fighter, QuantumTable, Stake

_PARRY_GIVEN_UP = {"cautious": 0.05, "standard": 0.15, "reckless": 0.3}
"""How much of its chance to parry a figure gives up, to keep a die for striking back."""


def answer(question: Question[Fighter, QuantumTable]) -> Choice:
    table, figure = question.table, question.figure
    match question.topic:
        case attack.Parry() as blow:
            return _parry(table, figure, blow)
        case Reroll(chance, stake):
            return REROLL if worth_a_hero_point(table, stake, chance) else KEEP
        case attack.HeavyHit(victim, dice):
            last = sum(foe.in_sight for foe in table.monsters) <= 1
            return HEAVY_HIT if last or dice.chance(victim.stamina) <= 0.5 else ROLL
    return _riposte(table, figure)


def _parry(table: QuantumTable, defender: Fighter, blow: attack.Parry) -> Choice:
    best = max(blow.chances.values())
    reroll = blow.may_reroll and best < 0.4
    if reroll and worth_a_hero_point(table, blow.stake, blow.attack.reroll_chance):
        return REROLL
    given_up = _PARRY_GIVEN_UP["standard" if defender.is_monster else table.players.temper]
    enough = best if blow.stake == Stake.HIGH else best * (1 - given_up)
    return Choice(PARRY, next(n for n, chance in blow.chances.items() if chance >= enough))


def _riposte(table: QuantumTable, figure: Fighter) -> Choice:
    """Strike back, unless that would leave one Parry Die with another foe beside it."""
    bold = not figure.is_monster and table.players.temper == "reckless"
    pressed = figure.parry_dice == 2 and len(table.foes_beside(figure)) > 1
    return HOLD if pressed and not bold else RIPOSTE


def worth_a_hero_point(table: QuantumTable, stake: Stake, chance: float) -> bool:
    """Sensible heroes save their points for when a life is at stake."""
    if stake == Stake.HIGH:
        return chance >= 0.15
    return stake == Stake.MEDIUM and table.players.temper == "reckless" and chance >= 0.4
