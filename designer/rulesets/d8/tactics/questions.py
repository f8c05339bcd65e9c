"""Answers to the questions that come in the middle of an action."""

from designer.engine.board.grid import Tile, footprint
from designer.engine.core.choices import Choice, Question
from designer.rulesets.d8.book.odds import D8, to_deal, to_hit
from designer.rulesets.d8.book.stats import TrapStats
from designer.rulesets.d8.rules import attack
from designer.rulesets.d8.rules.interrupts import CANCEL, FIRE, Interrupt
from designer.rulesets.d8.rules.luck import LUCK, AddLuck
from designer.rulesets.d8.rules.movement import SKIRMISH, Skirmish
from designer.rulesets.d8.rules.questions import NO
from designer.rulesets.d8.rules.rolls import SpendLuck, Stake
from designer.rulesets.d8.rules.state import D8Table, Fighter, beside

_LUCK_KEPT = {"cautious": 4, "standard": 3, "reckless": 0}
"""The Luck that a hero keeps back in a fight, unless a life is at stake."""
_RISK_BORNE = {"cautious": 0.07, "standard": 0.1, "reckless": 1.0}
_MONSTERS_RISK = 0.35
"""The chance of falling to one attack that a figure accepts without defending."""
_VITAL = 99
"""The worth of a roll on which a life hangs."""


def answer(question: Question[Fighter, D8Table]) -> Choice:
    table, figure = question.table, question.figure
    match question.topic:
        case attack.Defend(attacker, modifier, extra):
            heavy = attacker.held.two_handed
            return Choice(attack.DEFEND, 0, _defence(table, figure, modifier, extra, heavy))
        case SpendLuck(cost, stake):
            spends = _spends_luck(table, figure, cost, _worth(figure, stake))
            return Choice(LUCK, 0, cost) if spends else NO
        case AddLuck():
            return NO
        case Skirmish(foe, tiles):
            return _best_shove(table, figure, foe, tiles)
        case attack.BuyDamage(foe, modifier):
            wanted = foe.side != figure.side and _wants_damage_die(foe, modifier)
            return Choice(attack.DAMAGE_DICE, 0, 1) if wanted else NO
        case attack.DefendLate(attacker, cost):
            defends = _defends_late(table, figure, cost, attacker.held.two_handed)
            return Choice(attack.DEFEND, 0, cost if defends else 0)
    assert isinstance(question.topic, Interrupt)
    return CANCEL if question.topic.mover.side == figure.side else FIRE


def _worth(figure: Fighter, stake: Stake) -> int:
    """The most Luck that a roll is worth."""
    if isinstance(stake, TrapStats):
        return _VITAL if figure.luck < D8 * stake.dice else 4 * stake.dice
    if isinstance(stake, Fighter):
        return _VITAL if stake.helpless else 3
    return 2 if stake in ("attack", "event") else 0


def _spends_luck(table: D8Table, figure: Fighter, cost: int, worth: int) -> bool:
    if figure.is_monster:
        return cost <= min(worth, 1) and figure.luck - cost >= max(figure.full_luck // 2, 4)
    kept = _LUCK_KEPT[table.players.temper] if table.in_fight and worth < _VITAL else 0
    return cost <= worth and figure.luck - cost >= kept


def _defence(table: D8Table, figure: Fighter, modifier: int, extra: int, heavy: bool) -> int:
    """The points to defend with. They do more in attack, so none unless a hit might be fatal."""
    peril = to_deal(figure.luck + 1, heavy)
    borne = _MONSTERS_RISK if figure.is_monster else _RISK_BORNE[table.players.temper]
    most = figure.points if figure.only_defends else figure.points - figure.side
    spent = 0
    while spent < most and (chance := to_hit(modifier - spent, extra)) * peril > borne:
        if chance - to_hit(modifier - spent - 2, extra) < 0.05:
            break
        spent += 1
    return spent


def _defends_late(table: D8Table, figure: Fighter, cost: int, heavy: bool) -> bool:
    if not figure.is_monster and table.players.temper == "reckless":
        return cost == 1
    return cost <= 2 or to_deal(figure.luck + 1, heavy) > 0.2


def _wants_damage_die(foe: Fighter, modifier: int) -> bool:
    """Whether to buy a die: only if three more attacks would land less than one hit."""
    return foe.luck >= 5 and attack.EXTRA_DIE * to_hit(modifier) < 1


def _best_shove(table: D8Table, figure: Fighter, foe: Fighter, tiles: list[Tile]) -> Choice:
    """A monster drives a hero onto a trap. Spare points drive a foe among one's friends."""
    for tile in table.in_order(tiles) if figure.is_monster else ():
        if (trap := table.board.trap_at.get(tile)) and trap.id not in table.disarmed:
            return NO if foe.helpless else Choice(SKIRMISH, tile)
    if figure.points < 3 or foe.helpless or foe.luck < 4:
        return NO

    def crowd(tile: Tile) -> int:
        body = footprint(tile, foe.size)
        near = [f for f in table.friends(figure) if f.alert and beside(table, f, body)]
        return len(near) if figure in near else 0

    best = max(table.in_order(tiles), key=crowd)
    return Choice(SKIRMISH, best) if crowd(best) > crowd(foe.tile) else NO
