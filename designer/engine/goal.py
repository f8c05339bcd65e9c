"""What the party came for, and how a game ends."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from designer.engine.board import Board
from designer.engine.features import SECRET
from designer.engine.lines import counted
from designer.engine.table import MONSTERS, AnyTable
from designer.engine.tiles import Tile

Ending = Literal["victory", "retreat", "wipe", "stalled"]


@dataclass(frozen=True, slots=True)
class Outcome:
    ending: Ending
    turns: int
    deaths: int
    slain: int
    gold: int
    """Nothing, unless somebody carried it out."""
    rooms_entered: int
    rooms: int
    driven_off: bool
    """It left short of the goal because it was hurt or outmatched."""

    @property
    def title(self) -> str:
        return {"wipe": "The party has fallen"}.get(self.ending, self.ending.capitalize())

    @property
    def tally(self) -> str:
        lost = f"{self.deaths or 'no'} {'hero' if self.deaths == 1 else 'heroes'} lost"
        rooms = f"{self.rooms_entered} of {counted(self.rooms, 'room')}, " if self.rooms else ""
        return (
            f"{counted(self.turns, 'turn')}, {rooms}"
            f"{counted(self.slain, 'monster')} slain, {self.gold:,} gold, {lost}"
        )


def outcome_of(table: AnyTable, stalled: bool) -> Outcome:
    deaths = sum(hero.fallen for hero in table.party)
    ending: Ending = "retreat"
    home = any(not hero.follower for hero in table.escaped) or table.delve.quest.over(table)
    if stalled:
        ending = "stalled"
    elif deaths == len(table.party):
        ending = "wipe"
    elif home and table.delve.quest.met(table):
        ending = "victory"
    slain = sum(f.fallen and f.side == MONSTERS and not f.dismissed for f in table.figures.values())
    gold = table.gold if home else 0
    rooms = (0, 0) if table.delve.approach else (len(table.entered), len(table.board.rooms))
    driven_off = ending == "retreat" and table.driven_off and not table.delve.quest.met(table)
    return Outcome(ending, table.turn, deaths, slain, gold, *rooms, driven_off)


class Quest:
    """The dungeon's goal. One whose target is gone counts as clearing the dungeon."""

    def __init__(self, board: Board, room: int | None = None) -> None:
        self._board = board
        goal = board.dungeon.goal
        self.target = goal.target or 0
        possible = {
            "slay": self.target in board.monsters,
            "fetch": self.target in board.monsters or self.target in board.hoards,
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
                return f"Bring out the treasure in the {board.hoards[target].name}."
            case "reach":
                return f"Reach {board.rooms[target].title}, and get out alive."
            case "encounter":
                return f"Defeat whatever is in {board.rooms[target].title}."
        return "Enter every room, defeat every monster, and get out alive."

    def over(self, table: AnyTable) -> bool:
        """An encounter ends with its fight. Nobody has to walk home."""
        return self.kind == "encounter" and not table.trouble and self.met(table)

    def met(self, table: AnyTable) -> bool:
        def slain(monster: int) -> bool:
            """Or won over."""
            figure = table.figures.get(monster)
            return figure is not None and (figure.fallen or figure.side != MONSTERS)

        match self.kind:
            case "slay":
                return slain(self.target)
            case "fetch":
                return self.target in table.looted
            case "reach":
                return self.target in table.entered
            case "encounter":
                monsters = self._board.monsters
                return all(map(slain, monsters)) if monsters else self.target in table.entered
        board = self._board
        return all(
            room in table.entered or room in self.behind_secrets for room in board.rooms
        ) and all(slain(monster) or monster in self.behind_secrets for monster in board.monsters)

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
