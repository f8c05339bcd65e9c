"""What can happen in any game. Figures and features are named by id."""

from collections.abc import Sequence, Set
from dataclasses import dataclass

from designer.engine.lines import Event, Line, Roll, Span, Tone, a, counted, listed, phrase, tallied
from designer.engine.table import HEROES, MONSTERS, AnyTable
from designer.engine.tiles import Tile, distance


@dataclass(slots=True)
class Did(Event):
    """Something that takes no roll: a figure, what it does, and perhaps to whom."""

    figure: int
    deed: str
    other: int = 0
    note: str = ""
    private: bool = False
    notable: bool = False
    rest: str = ""
    """Any words that follow the other's name."""

    def line(self, table: AnyTable) -> Line:
        whom = (" ", table.figures[self.other]) if self.other else ()
        rest = (self.rest,) if self.rest else ()
        words = phrase(table.figures[self.figure], f" {self.deed}", *whom, *rest)
        tone: Tone = "notable" if self.notable else "plain"
        return Line(words, note=self.note, tone=tone, private=self.private)


@dataclass(slots=True)
class Rolled(Event):
    """Dice that are rolled against nothing, as for damage."""

    figure: int
    deed: str
    roll: Roll
    verdict: str = ""
    note: str = ""
    private: bool = False

    def line(self, table: AnyTable) -> Line:
        words = phrase(table.figures[self.figure], f" {self.deed}")
        return Line(words, self.roll, None, self.verdict, self.note, private=self.private)


@dataclass(slots=True)
class Arrived(Event):
    def line(self, table: AnyTable) -> Line:
        heroes = (f"{hero.name} the {hero.entry.name}" for hero in table.delve.party)
        room = table.board.rooms.get(table.delve.room or 0)
        words = f"{table.the_party} comes to {room.title}" if room else "The delve begins"
        return Line(phrase(words), note=listed(heroes), tone="notable")


@dataclass(slots=True)
class Moved(Event):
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

    def line(self, table: AnyTable) -> Line | None:
        if not self.manner:
            return None
        length = distance(self.start, self.path[-1]) if self.leap else len(self.path)
        words = f" {self.manner} {counted(length + self.further, 'square')}"
        return Line(phrase(table.figures[self.figure], words), tone="quiet", private=self.unseen)


@dataclass(slots=True)
class Swapped(Event):
    figure: int
    friend: int
    unseen: bool

    def line(self, table: AnyTable) -> Line:
        figures = table.figures
        words = phrase(figures[self.figure], " changes places with ", figures[self.friend])
        return Line(words, private=self.unseen)


@dataclass(slots=True)
class Stranded(Event):
    def line(self, table: AnyTable) -> Line:
        return Line(phrase("Nobody is left standing to save the helpless"), tone="notable")


@dataclass(slots=True)
class Climbed(Event):
    hero: int
    landing: Tile
    stairway: int
    """0 for a fall."""

    def line(self, table: AnyTable) -> Line:
        board = table.board
        if not self.stairway and len(board.dungeon.levels) == 1:
            return Line(phrase(table.figures[self.hero], " lands at the bottom"))
        how = f"takes the {board.stairways[self.stairway].name}" if self.stairway else "falls"
        level = board.dungeon.level_title(board.level_id(self.landing))
        return Line(phrase(table.figures[self.hero], f" {how} to {level}"))


@dataclass(slots=True)
class Entered(Event):
    hero: int
    room: int

    def line(self, table: AnyTable) -> Line:
        room = table.board.rooms[self.room]
        title = f"room {room.number}" + (f", {room.name}" if room.name else "")
        words = phrase(table.figures[self.hero], " enters ", Span(title, stressed=True))
        return Line(words, room=self.room)


@dataclass(slots=True)
class Opened(Event):
    figure: int
    door: int
    unseen: bool = False

    def line(self, table: AnyTable) -> Line:
        door = table.board.doors[self.door]
        name, plainly = door.name, "looks behind" if door.is_curtain else "opens"
        verb = {"portcullis": "raises", "archway": "steps into"}.get(name, plainly)
        return Line(phrase(table.figures[self.figure], f" {verb} the {name}"), private=self.unseen)


@dataclass(slots=True)
class Unlocked(Event):
    hero: int
    lock: int

    def line(self, table: AnyTable) -> Line:
        lock = table.board.locks[self.lock]
        key = next(key for key in table.keys if key.strip().casefold() == lock.key)
        return Line(phrase(table.figures[self.hero], f" unlocks the {lock.name} with “{key}”"))


@dataclass(slots=True)
class Met(Event):
    hero: int
    monsters: Sequence[int]

    def line(self, table: AnyTable) -> Line:
        names = listed(table.figures[monster].name for monster in self.monsters)
        return Line(phrase(table.figures[self.hero], " sees ", Span(names, MONSTERS)))


@dataclass(slots=True)
class Stalked(Event):
    monster: int

    def line(self, table: AnyTable) -> Line:
        words = phrase(table.figures[self.monster], " sees the party, and is not seen")
        return Line(words, private=True)


@dataclass(slots=True)
class Roused(Event):
    monsters: Sequence[int]
    woken: bool

    def line(self, table: AnyTable) -> Line:
        names = Span(listed(table.figures[m].name for m in self.monsters), MONSTERS)
        one = "s" * (len(self.monsters) == 1)
        deed = f" wake{one} up" if self.woken else f" spring{one} from hiding"
        return Line(phrase(names, deed), tone="notable")

    def line_for_party(self, table: AnyTable, seen: Set[int]) -> Line | None:
        some = [monster for monster in self.monsters if monster in seen]
        return Roused(some, self.woken).line(table) if some else None


@dataclass(slots=True)
class Bumped(Event):
    hero: int
    monster: int

    def line(self, table: AnyTable) -> Line:
        return Line(phrase(table.figures[self.hero], " walks into ", table.figures[self.monster]))


@dataclass(slots=True)
class Rummaged(Event):
    hero: int
    turns: int

    def line(self, table: AnyTable) -> Line:
        words = f" pokes into every corner for {counted(self.turns, 'turn')}"
        return Line(phrase(table.figures[self.hero], words), tone="quiet")


@dataclass(slots=True)
class SawTrap(Event):
    hero: int
    trap: int

    def line(self, table: AnyTable) -> Line:
        trap = table.board.traps[self.trap]
        where = f"on the {trap.on}" if trap.on else "in the floor"
        return Line(phrase(table.figures[self.hero], f" spots {a(trap.name)} {where}"))


@dataclass(slots=True)
class Uncovered(Event):
    hero: int
    name: str

    def line(self, table: AnyTable) -> Line:
        return Line(phrase(table.figures[self.hero], f" comes upon the hidden {self.name}"))


@dataclass(slots=True)
class Looted(Event):
    hero: int
    hoard: int
    gold: int
    items: Sequence[str]
    keys: Sequence[str]

    def line(self, table: AnyTable) -> Line:
        finds = _treasure(table, self.gold, self.items)
        finds += [f"the key “{key}”" for key in self.keys]
        hero, note = table.figures[self.hero], listed(finds or ["nothing"])
        if self.hoard in table.figures:
            return Line(phrase(hero, " loots ", table.figures[self.hoard]), note=f"Finds {note}")
        name = table.board.hoards[self.hoard].name
        return Line(phrase(hero, f" empties the {name}"), note=f"Finds {note}")


@dataclass(slots=True)
class LeftBehind(Event):
    gold: int
    items: Sequence[str]

    def line(self, table: AnyTable) -> Line:
        left = listed(_treasure(table, self.gold, self.items))
        return Line(phrase(f"{table.the_party} must leave {left} behind"), tone="notable")


def _treasure(table: AnyTable, gold: int, items: Sequence[str]) -> list[str]:
    named = tallied(map(table.delve.item_name, items))
    return [f"{gold:,} gold", *named] if gold else named


@dataclass(slots=True)
class Fell(Event):
    figure: int
    tile: Tile
    cause: int
    """The id of the figure or trap that did it."""
    unseen: bool = False

    def line(self, table: AnyTable) -> Line:
        return Line(
            phrase(table.figures[self.figure], " falls"), tone="notable", private=self.unseen
        )


@dataclass(slots=True)
class TroubleEnded(Event):
    stand_off: bool

    def line(self, table: AnyTable) -> Line:
        words = "The monsters cannot get at the party" if self.stand_off else "All is quiet again"
        return Line(phrase(words), tone="notable")


@dataclass(slots=True)
class TurnedBack(Event):
    why: str = ""

    def line(self, table: AnyTable) -> Line:
        return Line(
            phrase(f"{table.the_party} makes for the way out"), note=self.why, tone="notable"
        )

    def line_for_party(self, table: AnyTable, seen: Set[int]) -> Line:
        """The reason is free text, and may name a monster that the party has only heard."""
        unseen = (figure.name for figure in table.figures.values() if figure.id not in seen)
        return (TurnedBack() if any(name in self.why for name in unseen) else self).line(table)


@dataclass(slots=True)
class Left(Event):
    heroes: Sequence[int]

    def line(self, table: AnyTable) -> Line:
        names = Span(listed(table.figures[hero].name for hero in self.heroes), HEROES)
        return Line(phrase(names, " leave" + "s" * (len(self.heroes) == 1) + " the dungeon"))


@dataclass(slots=True)
class GaveUp(Event):
    def line(self, table: AnyTable) -> Line:
        return Line(phrase(f"{table.the_party} can get no further, and gives up"), tone="notable")
