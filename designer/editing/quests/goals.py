"""Adding, changing and removing goals."""

from collections.abc import Mapping

from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal
from designer.model.goals import Goal
from designer.model.limits import MAX_GOALS


def relink_goals(dungeon: Dungeon, ids: Mapping[int, int]) -> Dungeon:
    """With its goals about other things, such as the room that theirs has become part of."""
    if dungeon.goal_links.isdisjoint(ids):
        return dungeon
    goals = [
        goal.but(target=ids.get(goal.target or 0, goal.target), to=ids.get(goal.to or 0, goal.to))
        for goal in dungeon.goals
    ]
    return dungeon.but(goals=goals)


def add_goal(dungeon: Dungeon) -> Dungeon:
    """An optional rescue, of nobody yet. Its id has never been used, so no event meets it."""
    if len(dungeon.goals) >= MAX_GOALS:
        raise Refusal(f"A dungeon has at most {MAX_GOALS} goals.")
    fresh = max(dungeon.next_id, *(goal.id + 1 for goal in dungeon.goals))
    goal = Goal(id=fresh, kind="rescue", optional=True)
    return dungeon.but(goals=(*dungeon.goals, goal), next_id=fresh + 1)


def revise_goal(dungeon: Dungeon, goal: Goal) -> Dungeon:
    return dungeon.but(goals=[goal if old.id == goal.id else old for old in dungeon.goals])


def remove_goal(dungeon: Dungeon, goal_id: int) -> Dungeon:
    """If it is the main one, the next that is needed takes its place, or else the next of all."""
    rest = [goal for goal in dungeon.goals if goal.id != goal_id]
    if not rest:
        raise Refusal("A dungeon needs a goal. Change this one, or add another first.")
    main = min(rest, key=lambda goal: goal.optional)
    return dungeon.but(goals=[main.but(optional=False), *(g for g in rest if g is not main)])
