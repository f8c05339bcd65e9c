"""What the party comes for."""

from functools import cached_property

from designer.engine.board.board import Board
from designer.engine.board.features import SECRET, Event
from designer.engine.board.grid import Tile
from designer.model import goals
from designer.text import sentence

_DEEDS = {
    "clear": "Enter every room, and defeat every monster",
    "slay": "Slay {}",
    "fetch": "Bring out {}",
    "bring": "Bring out {}",
    "rescue": "Get {} out alive",
    "escort": "Get {} out alive",
    "reach": "Reach {}",
    "encounter": "Defeat whatever is in {}",
    "event": "See to {}",
}
_DELIVERIES = {"bring": "Bring {} to {}", "escort": "Lead {} to {}"}


def deed_in_words(kind: str, what: str = "", to: str = "") -> str:
    """A goal with no full stop. The players and the key each have their own names for its parts."""
    return (
        _DELIVERIES[kind].format(what, to)
        if to and kind in _DELIVERIES
        else _DEEDS[kind].format(what)
    )


def only_goal_in_words(kind: str, deed: str) -> str:
    """A sentence. It tells the party to get out, too, if the deed does not."""
    if kind not in ("clear", "slay", "reach"):
        return sentence(deed)
    return f"{deed.replace(', and', ',') if kind == 'clear' else deed}, and get out alive."


class Goal:
    """One of the dungeon's goals, as this game has it. With a room's id, it is that encounter."""

    def __init__(self, board: Board, design: goals.Goal, room: int | None = None) -> None:
        self._board, self.design = board, design
        self.id, self.optional = design.id, design.optional
        self.kind: str = design.kind if room is None else "encounter"
        self.is_treasure = self.kind in ("fetch", "bring")
        self.target = room or (0 if self.kind in ("clear", "event") else design.target or 0)
        self.key = design.key.strip() if self.kind == "bring" and not self.target else ""
        to = design.to or 0
        there = to in board.rooms or (to in board.monsters and self.kind == "bring")
        self.to = to if there and self.kind in ("escort", "bring") else 0
        """The room or character to come to. With neither, it is the way out."""

    @property
    def is_possible(self) -> bool:
        """Whether what it is about is in this game."""
        board, target = self._board, self.target
        match self.kind:
            case "slay" | "rescue" | "escort":
                return target in board.monsters
            case "fetch" | "bring":
                return bool(self.key) or target in board.monsters or target in board.loot
            case "reach":
                return target in board.rooms
            case "event":
                return self._event is not None
        return True

    @property
    def words(self) -> str:
        """What the players are told: the designer's own words, if there are any."""
        own = " ".join(self.design.words.split())
        return sentence(own or self._deed)

    def __str__(self) -> str:
        """As the only goal."""
        return (
            self.words if self.design.words.strip() else only_goal_in_words(self.kind, self._deed)
        )

    @property
    def destination(self) -> str:
        board = self._board
        return (
            board.rooms[self.to].title if self.to in board.rooms else board.monsters[self.to].name
        )

    @property
    def prize(self) -> str:
        """What is to be fetched or brought."""
        board = self._board
        if self.key:
            return self.key if self.key.casefold().startswith("the ") else f"the {self.key}"
        if self.target in board.monsters:
            return f"the treasure of {board.monsters[self.target].name}"
        return f"the treasure in the {board.loot[self.target].name}"

    @property
    def _deed(self) -> str:
        board, what = self._board, ""
        match self.kind:
            case "slay" | "rescue" | "escort":
                what = board.monsters[self.target].name
            case "fetch" | "bring":
                what = self.prize
            case "reach" | "encounter":
                what = board.rooms[self.target].title
            case "event" if event := self._event:
                if action := event.design.action.strip().rstrip("."):
                    return action
                what = f"the {event.name}"
        return deed_in_words(self.kind, what, self.destination if self.to else "")

    @property
    def _event(self) -> Event | None:
        """The first that meets it."""
        events = self._board.events.values()
        results = ((event, result) for event in events for result in event.design.results)
        return next((event for event, r in results if r.do == "goal" and r.goal == self.id), None)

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


def goals_of(board: Board, room: int | None = None) -> list[Goal]:
    """The main goal first. With its target gone, it is to clear the dungeon. Others drop out."""
    if room is not None:
        return [Goal(board, goals.Goal(), room)]
    main, *others = (Goal(board, design) for design in board.dungeon.goals)
    if not main.is_possible:
        main = Goal(board, goals.Goal(id=main.id))
    return [main, *(goal for goal in others if goal.is_possible)]
