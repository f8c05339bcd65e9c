"""The conditions that the Overfiend can set and clear."""

from dataclasses import replace

from designer.engine.core.conditions import Condition
from designer.engine.rules.awareness import start_fight
from designer.engine.rules.time import DAY
from designer.rulesets.fudge.book.wounds import AFRAID, DYING, PARALYSED, POISONED
from designer.rulesets.fudge.rules.harm import update_helpless
from designer.rulesets.fudge.rules.state import ROUND, FudgeFigure, FudgeTable
from designer.rulesets.fudge.rules.time import end_effect

_A_WHILE = 10 * ROUND


def _effect(name: str, effect: str, seconds: int = 0) -> Condition[FudgeFigure, FudgeTable]:
    """With no time to last, it can only be cleared."""

    def begin(table: FudgeTable, figure: FudgeFigure) -> None:
        figure.effects[effect], figure.task = table.clock.seconds + seconds, ""
        figure.asleep |= effect == "sleep"
        update_helpless(figure)
        if seconds == _A_WHILE and not figure.is_monster:
            start_fight(table)  # So that its rounds are counted.

    def clear(table: FudgeTable, figure: FudgeFigure) -> None:
        if effect in (POISONED, DYING):  # Their running out is fatal.
            del figure.effects[effect]
        else:
            end_effect(table, figure, effect)

    return Condition(name, lambda f: effect in f.effects, clear, begin if seconds else None)


def _wash(table: FudgeTable, figure: FudgeFigure) -> None:
    figure.slimed = ""


CONDITIONS: tuple[Condition[FudgeFigure, FudgeTable], ...] = (
    replace(_effect("Asleep", "sleep", _A_WHILE), has=lambda figure: figure.asleep),
    _effect("Afraid", AFRAID, _A_WHILE),
    _effect("Poisoned", POISONED, DAY),
    replace(_effect("Paralysed", PARALYSED, DAY), suits=lambda table, figure: figure.is_hero),
    _effect("Dying", DYING),
    replace(_effect("Charmed", "charm"), sways=True),
    Condition("Slimed", lambda figure: figure.slimed, _wash),
)
