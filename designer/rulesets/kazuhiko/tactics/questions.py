"""Answers to the questions that come in the middle of an action."""

from designer.engine.core.choices import Choice, Question
from designer.rulesets.kazuhiko.rules.harm import LIFE, LIFE_OR_LUCK, LUCK
from designer.rulesets.kazuhiko.rules.rolls import ADD, KEEP, SpendLuck
from designer.rulesets.kazuhiko.rules.state import Creature, KazuhikoTable
from designer.rulesets.kazuhiko.tactics.fight import LOW_LIFE


def answer(question: Question[Creature, KazuhikoTable]) -> Choice:
    if isinstance(question.topic, SpendLuck):
        return _spend_luck(question.table, question.figure, question.topic)
    if question.topic == LIFE_OR_LUCK:
        return LIFE if question.figure.life <= LOW_LIFE else LUCK
    return next(question.options()).choice


def _spend_luck(table: KazuhikoTable, hero: Creature, topic: SpendLuck) -> Choice:
    """Luck never comes back, so it is spent only to stay alive or on a hard kill within reach."""
    contest, behind, rerolls = topic
    reroll = max(rerolls, key=rerolls.__getitem__)
    if behind and contest.harm >= hero.life:
        return ADD if behind <= hero.luck else reroll
    if not contest.monster or contest.chances(table, hero).win > 0.4:
        return KEEP
    if behind < min(hero.luck, 2):
        return ADD
    return reroll if rerolls[reroll] >= 0.5 else KEEP
