"""Which goals the party is still after. It gives up one that it knows to be lost."""

from collections.abc import Iterator

from designer.engine.board.grid import Tile
from designer.engine.core.state import Table
from designer.engine.rules.goal_states import (
    delivery_spots,
    goal_met,
    is_under_way,
    known_state,
    open_goals,
)


def must_clear(table: Table) -> bool:
    return "clear" in [goal.kind for goal in table.delve.goals]


def is_homeward(table: Table) -> bool:
    """Whether nothing is left to do. A party that clears a dungeon goes on while it can."""
    for goal in table.delve.goals:
        if goal.kind == "clear" or known_state(table, goal) == "open":
            return False
    return True


def calls_for_risks(table: Table) -> bool:
    """Whether a goal is worth traps and long searches. To the cautious, no optional one is."""
    keen = table.players.temper != "cautious"
    return any(keen or not goal.optional for goal in open_goals(table))


def seeks_an_object(table: Table) -> bool:
    """Whether it has yet to find something that it must bring back."""
    needed = (goal for goal in table.delve.goals if goal.kind == "bring" and not goal.optional)
    return any(known_state(table, g) == "open" and not is_under_way(table, g) for g in needed)


def deliveries(table: Table) -> Iterator[frozenset[Tile]]:
    """Where to take whoever is being escorted, and whatever is being brought."""
    for goal in open_goals(table):
        if goal.to and is_under_way(table, goal):
            yield delivery_spots(table, goal)


def reason_to_leave(table: Table) -> str:
    """If its goals give it one."""
    needed = [goal for goal in table.delve.goals if not goal.optional]
    if goal_met(table):
        return "The goal is met" if len(needed) == 1 else "The goals are met"
    lost = any(known_state(table, goal) == "lost" for goal in needed)
    return "The goal can no longer be met" if lost else ""
