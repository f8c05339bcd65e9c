"""When a Thief in a fight hides, strikes from hiding, or picks a pocket."""

from designer.engine.core.choices import Choice
from designer.rulesets.fudge.book.wounds import HURT
from designer.rulesets.fudge.rules.actions import HIDE, STEAL
from designer.rulesets.fudge.rules.attack import expected_wound
from designer.rulesets.fudge.rules.harm import worst_wound
from designer.rulesets.fudge.rules.rolls import stealth_odds
from designer.rulesets.fudge.rules.round import FudgeFightTurn
from designer.rulesets.fudge.rules.state import FudgeFigure, able_heroes

_FAIR_CHANCE = 0.35
_FEEBLE = 0.2
"""An attack that deals less of a wound than this, on average, is hardly worth making."""
_WORTH_OF_COVER = 1.5
"""What being safe from attack multiplies the worth of a round by. Twice as much, if hurt."""


def sneak(turn: FudgeFightTurn, threats: list[FudgeFigure], blow: Choice | None) -> Choice | None:
    """What a Thief would sooner do than `blow`, its best attack, or a move."""
    table, thief = turn.table, turn.figure

    def worth(unseen: bool) -> float:
        if not blow:
            return 0
        foe, weapon = table.figures[blow.target], thief.weapons[blow.amount]
        return expected_wound(table, thief, foe, weapon, unseen)

    now = worth(unseen=False)
    marks = STEAL.targets(turn) if blow and now < _FEEBLE else ()
    if marks and stealth_odds(table, thief, "pick_pockets", "").chance >= _FAIR_CHANCE:
        return Choice(STEAL.verb, marks[0])
    if thief.hiding:
        # Moving first would risk being heard.
        return blow if now >= _FEEBLE else None
    if not (threats and HIDE.targets(turn)) or len(able_heroes(table)) < 2:
        return None
    chance = stealth_odds(table, thief, "hide_in_shadows", "").chance
    cover = _WORTH_OF_COVER * (2 if worst_wound(thief) >= HURT else 1)
    # Each attack from hiding takes its own round, and 1 / chance rounds of hiding.
    pays = cover * worth(unseen=True) * chance / (1 + chance) >= now
    return Choice(HIDE.verb) if pays and chance >= _FAIR_CHANCE else None
