"""What the party comes for."""

from functools import cached_property

from designer.engine.board.board import Board
from designer.engine.board.features import SECRET
from designer.engine.board.grid import Tile


class Goal:
    """The dungeon's goal. One whose target is gone counts as clearing the dungeon."""

    def __init__(self, board: Board, room: int | None = None) -> None:
        self._board = board
        goal = board.dungeon.goals[0]
        self.target = goal.target or 0
        possible = {
            "slay": self.target in board.monsters,
            "fetch": self.target in board.monsters or self.target in board.loot,
            "reach": self.target in board.rooms,
        }
        self.kind: str = goal.kind if possible.get(goal.kind) else "clear"
        if room is not None:
            self.kind, self.target = "encounter", room

    def __str__(self) -> str:
        board, target = self._board, self.target
        match self.kind:
            case "slay":
                return f"Slay {board.monsters[target].name}, and get out alive."
            case "fetch" if target in board.monsters:
                return f"Bring out the treasure of {board.monsters[target].name}."
            case "fetch":
                return f"Bring out the treasure in the {board.loot[target].name}."
            case "reach":
                return f"Reach {board.rooms[target].title}, and get out alive."
            case "encounter":
                return f"Defeat whatever is in {board.rooms[target].title}."
        return "Enter every room, defeat every monster, and get out alive."

    @cached_property
    def behind_secrets(self) -> frozenset[int]:
        """The rooms and monsters that only a secret door or hidden stairs lead to."""
        board = self._board
        if SECRET not in board.first_states and not any(s.hidden for s in board.stairways.values()):
            return frozenset()
        plain, everywhere = self._flood(secrets=False), self._flood(secrets=True)
        places = [(room.id, board.areas[room.tiles[0]].tiles) for room in board.rooms.values()]
        places += [(monster.id, frozenset(monster.tiles)) for monster in board.monsters.values()]
        return frozenset(
            thing
            for thing, tiles in places
            if plain.isdisjoint(tiles) and not everywhere.isdisjoint(tiles)
        )

    def _flood(self, secrets: bool) -> set[Tile]:
        board = self._board
        reached, front = {board.entrance}, [board.entrance]
        while front:
            fresh = [tile for tile in board.onward(front.pop(), secrets) if tile not in reached]
            reached.update(fresh)
            front += fresh
        return reached
