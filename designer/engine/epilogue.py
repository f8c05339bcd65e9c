"""What the players are told before a game, and after it."""

from designer.engine.board.goal import Goal
from designer.engine.core.state import Setup, Table
from designer.engine.rules.goal import Outcome
from designer.engine.rules.goal_states import state_of


def labelled(goal: Goal) -> str:
    return f"Optional: {goal.words}" if goal.optional else goal.words


def goal_sentences(delve: Setup) -> list[str]:
    return [str(delve.goal)] if len(delve.goals) == 1 else [labelled(g) for g in delve.goals]


def goals_reckoned(table: Table) -> list[str]:
    """Which were met and which missed, where there are several."""
    goals = table.delve.goals if len(table.delve.goals) > 1 else ()
    return [f"{'Met' if state_of(table, g) == 'met' else 'Missed'}: {g.words}" for g in goals]


def epilogue(table: Table, outcome: Outcome) -> list[str]:
    """The designer's prose for this ending, and then for each goal that was met or missed."""
    if table.delve.room or outcome.ending == "stalled":
        return []
    texts = [getattr(table.delve.dungeon.endings, outcome.ending)]
    for goal in table.delve.goals:
        texts.append(goal.design.met_text if goal.id in outcome.goals else goal.design.missed_text)
    return [text for text in texts if text.strip()]
