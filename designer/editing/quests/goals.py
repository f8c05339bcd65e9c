"""Adding, changing and removing goals."""

from collections.abc import Mapping

from designer.model.dungeon import Dungeon


def relink_goals(dungeon: Dungeon, ids: Mapping[int, int]) -> Dungeon:
    """With its goals about other things, such as the room that theirs has become part of."""
    if dungeon.goal_links.isdisjoint(ids):
        return dungeon
    goals = [
        goal.but(target=ids.get(goal.target or 0, goal.target), to=ids.get(goal.to or 0, goal.to))
        for goal in dungeon.goals
    ]
    return dungeon.but(goals=goals)
