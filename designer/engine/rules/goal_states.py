"""How far the party has got with each of its goals."""

from typing import Literal

from designer.engine.board.goal import Goal
from designer.engine.board.grid import Tile
from designer.engine.core.figure import Figure
from designer.engine.core.state import Table
from designer.engine.core.words import Span
from designer.engine.rules.causes import key_called
from designer.engine.rules.characters.sides import set_peace
from designer.engine.rules.characters.standing import is_beaten, is_defeated, standing
from designer.engine.rules.routes import together

GoalState = Literal["open", "in hand", "met", "lost"]
"""One that is *in hand* will be met when the party gets out."""


def state_of(table: Table, goal: Goal) -> GoalState:
    if table.story.goals and goal.id in table.story.goals and goal.kind != "encounter":
        return "met"
    if goal.kind == "slay" and goal.target not in table.figures:
        return "open"
    if goal.kind in ("rescue", "escort"):
        return _of_character(table, goal)
    if goal.is_treasure:
        return _of_treasure(table, goal)
    return "met" if _is_done(table, goal) else "open"


def known_state(table: Table, goal: Goal) -> GoalState:
    """As the party has it. It cannot know of the loss of somebody whom it has never met."""
    if (state := state_of(table, goal)) != "lost":
        return state
    lost = (table.figures[who] for who in (goal.target, goal.to) if _is_lost(table, who))
    return "lost" if any(figure.met for figure in lost) else "open"


def players_state(table: Table, goal: Goal) -> GoalState:
    """As the players are shown it during play. They are not told that nothing else is lurking."""
    figure = table.figures.get(goal.target)
    unseen = goal.kind == "slay" and not (figure and figure.met)
    if (unseen or goal.kind in ("clear", "encounter")) and goal.id not in table.story.goals:
        return "open"
    return known_state(table, goal)


def goal_met(table: Table) -> bool:
    """Whether the party would win by getting out now."""
    for goal in table.delve.goals:
        if not goal.optional and state_of(table, goal) in ("open", "lost"):
            return False
    return True


def open_goals(table: Table) -> list[Goal]:
    """Those that the party still has to do something about, as far as it knows."""
    return [goal for goal in table.delve.goals if known_state(table, goal) == "open"]


def is_under_way(table: Table, goal: Goal) -> bool:
    """Whether the party has with it whoever or whatever it is to bring."""
    if goal.is_treasure:
        return key_called(table, goal.key) is not None if goal.key else goal.target in table.looted
    return goal.target in table.figures and standing(table, goal.target) in ("party", "out")


def delivery_spots(table: Table, goal: Goal) -> frozenset[Tile]:
    """Where the leader must stand: in the room, or beside the character. Empty if it is unknown."""
    board, known = table.board, table.known
    if goal.to in board.rooms:
        seen = goal.to in known.described or goal.to in known.glimpsed
        return board.areas[board.rooms[goal.to].tiles[0]].tiles if seen else frozenset()
    figure = table.figures.get(goal.to)
    if not (figure and figure.met and figure.tiles):
        return frozenset()
    if standing(table, figure.id) == "party":
        return frozenset(table.heroes[0].tiles)
    return frozenset(board.ring(figure.tiles, table.door_states))


def note_goals(table: Table) -> None:
    """Between rounds: deliver what has arrived, and tell the party of any goal won or lost."""
    story = table.story
    for goal in table.delve.goals:
        if goal.to and goal.id not in story.goals and _has_arrived(table, goal):
            _deliver(table, goal)
        state = players_state(table, goal)
        if state in ("met", "lost") and goal.id not in story.goals_told:
            story.goals_told.add(goal.id)
            table.say(Span(f"A goal is {state}"), note=goal.words, tone="notable")


def _deliver(table: Table, goal: Goal) -> None:
    """Whoever was escorted stays, unless another goal takes them further."""
    table.story.goals.add(goal.id)
    cargo = goal.prize if goal.is_treasure else table.figures[goal.target]
    table.say(f"{table.the_party} brings", cargo, f"to {goal.destination}")
    own = (other for other in table.delve.goals if other.target == goal.target)
    done = all(state_of(table, other) == "met" for other in own)
    if isinstance(cargo, Figure) and done and cargo.tiles and not cargo.helpless:
        set_peace(table, cargo, "friendly")
        table.say(cargo, "stays here")


def _has_arrived(table: Table, goal: Goal) -> bool:
    if table.in_fight or not is_under_way(table, goal):
        return False
    spots, leader = delivery_spots(table, goal), table.heroes[0]
    if goal.is_treasure:
        return leader.tile in spots
    # Whoever is escorted walks behind, and may not yet be through the door.
    figure = table.figures[goal.target]
    return figure.tile in spots or (leader.tile in spots and together(table, figure))


def _is_lost(table: Table, figure_id: int) -> bool:
    return figure_id in table.figures and standing(table, figure_id) in ("dead", "gone")


def _of_character(table: Table, goal: Goal) -> GoalState:
    if _is_lost(table, goal.target):
        return "lost"
    if goal.to or not is_under_way(table, goal):
        return "open"
    return "met" if standing(table, goal.target) == "out" else "in hand"


def _of_treasure(table: Table, goal: Goal) -> GoalState:
    if _is_lost(table, goal.to):
        return "lost"
    if not is_under_way(table, goal):
        carried_off = _is_lost(table, goal.target) and goal.target not in table.known.loot
        return "lost" if carried_off else "open"
    if goal.to:
        return "open"
    return "met" if any(not hero.follower for hero in table.escaped) else "in hand"


def _is_done(table: Table, goal: Goal) -> bool:
    board, entered = table.delve.original.board, table.known.entered

    def slain(monster: int) -> bool:
        """Or won over, or never brought in."""
        absent = table.in_reserve(board.monsters[monster])
        return is_defeated(table, monster) or (absent and monster != goal.target)

    match goal.kind:
        case "event":
            return False
        case "slay" if board.monsters[goal.target].is_character:
            return is_beaten(table.figures[goal.target])
        case "slay":
            return slain(goal.target)
        case "reach":
            return goal.target in entered
        case "encounter":
            foes = [spawn.id for spawn in board.monsters.values() if not spawn.is_character]
            return all(map(slain, foes)) if foes else goal.target in entered
    return all(room in entered or room in goal.behind_secrets for room in board.rooms) and all(
        slain(monster) or monster in goal.behind_secrets for monster in board.monsters
    )
