"""The entries of a game's log. They are worded only when the log is read.

Rules log through `table.say` and `table.rolled`. An event has a class of its own only where code
reads its type, or where the party gets other words than the Overfiend.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass
from typing import TYPE_CHECKING

from designer.engine.board.grid import Tile, distance, level_of
from designer.engine.core.clock import EXPLORING
from designer.engine.core.figure import AT_PEACE, MONSTERS, Figure
from designer.engine.core.words import Line, Part, Span, Tone, phrase, spaced
from designer.rulebook.dice import Roll
from designer.rulebook.saved import saved
from designer.text import counted, listed

if TYPE_CHECKING:
    from designer.engine.core.state import Table


class LogEntry:
    __slots__ = ()

    def line(self, table: Table) -> Line | None:
        """`None` for an event that needs no words."""
        return None

    def line_for_party(self, table: Table, seen: Set[int]) -> Line | None:
        """The line for a party that has seen only these figures."""
        return self.line(table)


@dataclass(slots=True)
class Said(LogEntry):
    """A line from `table.say` or `table.rolled`."""

    words: tuple[Part, ...]
    note: str | Callable[[], str]
    tone: Tone
    private: bool
    roll: Roll | None = None
    against: Roll | int | None = None
    verdict: str = ""
    failed: bool = False

    def line(self, table: Table) -> Line:
        # A copy of a table shares its log, but has figures of its own.
        parts = (table.figures[p.id] if isinstance(p, Figure) else p for p in self.words)
        dice = self.roll, self.against, self.verdict
        note = self.note if isinstance(self.note, str) else self.note()
        return Line(spaced(*parts), *dice, note, self.tone, self.failed, self.private)


@dataclass(slots=True)
class Began(LogEntry):
    """A phase begins."""

    turn: int = saved("turn")
    phase: int = saved("phase")

    def heading(self, table: Table) -> str:
        return f"Turn {self.turn} · {self.name(table)}"

    def name(self, table: Table) -> str:
        return ("Exploring", *table.delve.rules.timing.phases)[self.phase - EXPLORING]


def begin(table: Table, phase: int) -> None:
    """Start one of the game's `Timing.phases`, by its index."""
    table.clock.phase = phase
    table.log.append(Began(table.clock.turn, phase))


@dataclass(slots=True)
class Moved(LogEntry):
    figure: int
    start: Tile
    path: Sequence[Tile]
    manner: str = "moves"
    """The verb for it. Empty for a march, and for the later stretches of one move."""
    further: int = 0
    """The length of those later stretches."""
    leap: bool = False
    """It did not cross the squares between, or crossed them in no way that matters."""
    unseen: bool = False

    def line(self, table: Table) -> Line | None:
        if not self.manner:
            return None
        length = distance(self.start, self.path[-1]) if self.leap else len(self.path)
        words = f" {self.manner} {counted(length + self.further, 'square')}"
        return Line(phrase(table.figures[self.figure], words), tone="quiet", private=self.unseen)


@dataclass(slots=True)
class Climbed(LogEntry):
    hero: int
    landing: Tile
    stairway: int
    """0 for a fall."""

    def line(self, table: Table) -> Line:
        board = table.board
        if not self.stairway and len(board.dungeon.levels) == 1:
            return Line(phrase(table.figures[self.hero], " lands at the bottom"))
        how = f"takes the {board.stairways[self.stairway].name}" if self.stairway else "falls"
        where = board.dungeon.level_title(board.level_id(self.landing))
        if self.stairway and level_of(board.stairways[self.stairway].tiles[0]) == level_of(
            self.landing
        ):
            room = board.areas[self.landing].room
            where = room.title if room else "another part of this level"
        return Line(phrase(table.figures[self.hero], f" {how} to {where}"))


@dataclass(slots=True)
class Entered(LogEntry):
    hero: int
    room: int
    unseen: bool = True
    """The party has had no fair view of it until now."""

    def line(self, table: Table) -> Line:
        return self._into(table, _room_title(table, self.room))

    def line_for_party(self, table: Table, seen: Set[int]) -> Line:
        """A number would tell of other rooms."""
        return self._into(table, Span(table.board.rooms[self.room].name or "a room", stressed=True))

    def _into(self, table: Table, room: Span) -> Line:
        words = phrase(table.figures[self.hero], " enters ", room)
        return Line(words, room=self.room * self.unseen)


@dataclass(slots=True)
class LookedIn(LogEntry):
    """The party has its first fair view of a room, from outside."""

    hero: int
    room: int

    def line(self, table: Table) -> Line:
        return self._into(table, _room_title(table, self.room))

    def line_for_party(self, table: Table, seen: Set[int]) -> Line:
        """It learns a room's name by going in."""
        return self._into(table, Span("a room"))

    def _into(self, table: Table, room: Span) -> Line:
        words = phrase(table.figures[self.hero], " looks into ", room)
        return Line(words, room=self.room, aside=True)


def _room_title(table: Table, room_id: int) -> Span:
    room = table.board.rooms[room_id]
    return Span(f"room {room.number}" + (f", {room.name}" if room.name else ""), stressed=True)


@dataclass(slots=True)
class Handed(LogEntry):
    handout: int

    def line(self, table: Table) -> Line | None:
        handout = table.delve.dungeon.handout(self.handout)
        words = handout and phrase(f"{table.the_party} gets {handout.name}")
        return Line(words, tone="notable", handout=self.handout) if words else None


@dataclass(slots=True)
class Met(LogEntry):
    hero: int
    monsters: Sequence[int]

    def line(self, table: Table) -> Line:
        names = listed(table.figures[monster].name for monster in self.monsters)
        peaceful = all(table.figures[one].shown_side == AT_PEACE for one in self.monsters)
        side = AT_PEACE if peaceful else MONSTERS
        return Line(phrase(table.figures[self.hero], " sees ", Span(names, side)))


@dataclass(slots=True)
class Woke(LogEntry):
    monsters: Sequence[int]
    woken: bool

    def line(self, table: Table) -> Line:
        names = Span(listed(table.figures[m].name for m in self.monsters), MONSTERS)
        one = "s" * (len(self.monsters) == 1)
        action = f" wake{one} up" if self.woken else f" spring{one} from hiding"
        return Line(phrase(names, action), tone="notable")

    def line_for_party(self, table: Table, seen: Set[int]) -> Line | None:
        some = [monster for monster in self.monsters if monster in seen]
        return Woke(some, self.woken).line(table) if some else None


@dataclass(slots=True)
class Fell(LogEntry):
    figure: int
    tile: Tile
    cause: int
    """The id of the figure or trap that did it."""
    unseen: bool = False

    def line(self, table: Table) -> Line:
        figure = table.figures[self.figure]
        words = phrase(figure, " is knocked out" if figure.knockouts else " falls")
        return Line(words, tone="notable", private=self.unseen)


@dataclass(slots=True)
class TurnedBack(LogEntry):
    why: str = ""

    def line(self, table: Table) -> Line:
        words = phrase(f"{table.the_party} makes for the way out")
        return Line(words, note=self.why, tone="notable")

    def line_for_party(self, table: Table, seen: Set[int]) -> Line:
        """The reason is free text, and may name a monster that the party has only heard."""
        unseen = (figure.name for figure in table.figures.values() if figure.id not in seen)
        return (TurnedBack() if any(name in self.why for name in unseen) else self).line(table)
