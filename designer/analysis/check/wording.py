"""What the checker calls events and goals, and where it points for a goal."""

from designer.engine.board.board import Board
from designer.engine.board.grid import Tile, tile_at
from designer.model.dungeon import Dungeon
from designer.model.events import Event
from designer.model.goals import Goal


def called(event: Event, nameless: str = "this event") -> str:
    """As in “the lever”. A name with a capital is a title, and is quoted."""
    name = event.name.strip()
    if name[:1].isupper():
        return f"“{name}”"
    return f"the {event.noun}" if name or event.prop else nameless


def goal_called(dungeon: Dungeon, goal: Goal, words: str = "") -> str:
    """`words` are the game's own for it."""
    if words := " ".join((goal.words.strip() or words).split()).rstrip("."):
        return f"the goal “{words}”"
    index = dungeon.goals.index(goal)
    return f"goal {index + 1}" if index else "the main goal"


def place_of(board: Board, goal: Goal | None = None) -> Tile:
    """That of what the goal is about, or else the entrance."""
    dungeon = board.dungeon
    for level, thing in filter(None, map(dungeon.find, goal.links() if goal else ())):
        return tile_at(dungeon.level_number(level.id) - 1, thing.at)
    return board.entrance or tile_at(0, (0, 0))
