"""What a sensible hero does in a fight. A monster's scores are known once it has been seen."""

from designer.engine.core.choices import Choice
from designer.engine.core.players import scrambled
from designer.rulesets.kazuhiko.book.odds import chances
from designer.rulesets.kazuhiko.book.stats import ATTRIBUTES, Attribute, TrapStats
from designer.rulesets.kazuhiko.rules import actions
from designer.rulesets.kazuhiko.rules.items import bonus_from, carried
from designer.rulesets.kazuhiko.rules.rolls import lead_over
from designer.rulesets.kazuhiko.rules.state import Creature, KazuhikoTable

LOW_LIFE = 2
_RISK = {"cautious": 0.1, "standard": 0.4, "reckless": 0.8}
"""The greatest chance of dying that is accepted, in fighting one monster to the end."""


def advise(turn: actions.KazuhikoFightTurn) -> Choice:
    """Fight the easiest monster first, since what it banks may help with the next."""
    table = turn.table
    if choice := spend_or_drink(turn):
        return choice
    if not (foes := _easiest_first(turn)):
        return actions.BREAK_OFF
    return Choice(_best_attribute(table, foes[0]), foes[0].id)


def second_best(turn: actions.AnyTurn, best: Choice) -> Choice:
    """The next easiest monster first."""
    if not isinstance(turn, actions.KazuhikoFightTurn) or best.verb not in ATTRIBUTES:
        return best
    foes = _easiest_first(turn)
    return Choice(_best_attribute(turn.table, foes[1]), foes[1].id) if len(foes) > 1 else best


def _easiest_first(turn: actions.KazuhikoFightTurn) -> list[Creature]:
    """Those that it must fight, or else would. Of equals, the one that banks more comes first."""
    table = turn.table

    def order(foe: Creature) -> tuple[int, ...]:
        banks = foe.scores[_best_attribute(table, foe)]
        return -_best_lead(table, foe), -banks, scrambled(table.tie_break, foe.id)

    foes = turn.unfought or [foe for foe in turn.foes if worth_the_risk(table, foe)]
    return sorted(foes, key=order) if len(foes) > 1 else foes


def spend_or_drink(turn: actions.AnyTurn) -> Choice | None:
    """Banked points are spent at once. A potion is drunk at need, or to make room for the next."""
    table, hero = turn.table, turn.figure
    if max(hero.banked.values()) >= table.settings.price:
        return Choice(actions.Spend.verb, min(turn.actions[actions.Spend.verb].targets(turn)))
    potions = carried(table, hero, "potion")
    if potions and (hero.life <= _worst_harm(table) or len(potions) >= table.settings.potions):
        return Choice(actions.Drink.verb, hero.items.index(potions[0]))
    return None


def _worst_harm(table: KazuhikoTable) -> int:
    """The life at which the hero feels one mishap from death. A known trap may raise it."""
    traps = (trap.stats for trap in table.known.traps.values())
    return max([LOW_LIFE, *(stats.harm for stats in traps if isinstance(stats, TrapStats))])


def worth_the_risk(table: KazuhikoTable, monster: Creature) -> bool:
    """Whether a hero of this temper would fight the monster to the end."""
    win, _, lose = chances(_best_lead(table, monster))
    return (lose / (win + lose)) ** reserves(table) <= _RISK[table.players.temper]


def reserves(table: KazuhikoTable) -> int:
    """About how many rounds the hero can lose before it dies."""
    hero = table.heroes[0]
    return hero.life + hero.luck + bonus_from(table, hero, "potion")


def _best_attribute(table: KazuhikoTable, monster: Creature) -> Attribute:
    """The one that is likelier to kill, or else the one that banks more."""
    hero, scores = table.heroes[0], monster.scores
    if len(scores) == 1:
        return next(iter(scores))
    return max(scores, key=lambda by: (chances(lead_over(table, hero, monster, by)), scores[by]))


def _best_lead(table: KazuhikoTable, monster: Creature) -> int:
    return lead_over(table, table.heroes[0], monster, _best_attribute(table, monster))
