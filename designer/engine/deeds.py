"""What a party can set out to do when it is out of trouble. It marches there first."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from typing import Any, Generic

from designer.engine.bearing import lift, liftable
from designer.engine.decisions import Choice, Odds, Option, Play, done
from designer.engine.entrance import exits, leave
from designer.engine.events import GaveUp, Rummaged, TurnedBack
from designer.engine.features import SHUT, Feature, Snare
from designer.engine.locks import has_key, use_key
from designer.engine.looking import ransack, spotter_among
from designer.engine.looting import loot
from designer.engine.marching import together
from designer.engine.survey import Routes
from designer.engine.table import AnyTable, F, Figure, Table
from designer.engine.tiles import Tile, distance
from designer.engine.trouble import PATIENCE, start_trouble
from designer.engine.walking import open_door


class Deed(ABC, Generic[F]):
    verb: str

    @abstractmethod
    def targets(self, table: Table[F]) -> Collection[int]:
        """What it could be done to now, if the party can get there. 0 stands for no target."""

    def spots(self, table: Table[F], target: int) -> Collection[Tile]:
        """The tiles from which it can be done."""
        return table.heroes[0].tiles

    @abstractmethod
    def option(self, table: Table[F], target: int) -> Option: ...

    @abstractmethod
    def do(self, table: Table[F], target: int) -> Play[None]: ...


def spots_by(table: AnyTable, feature: Feature) -> Collection[Tile]:
    """Where one stands to work on a door, a chest or a trap."""
    if feature.id in table.board.doors:
        return feature.tiles
    ring = table.board.ring(feature.tiles, table.gates) & table.seen
    return ring if isinstance(feature, Snare) and not feature.on else ring.union(feature.tiles)


def option_on(
    table: AnyTable, verb: str, feature: Feature, label: str, odds: Odds | None = None
) -> Option:
    door = feature.id in table.board.doors
    return Option(Choice(verb, feature.id), label, "edge" if door else "thing", feature.tiles, odds)


class Open(Deed[Any]):
    verb = "open"

    def targets(self, table: AnyTable) -> list[int]:
        doors = table.board.doors
        return [
            d for d in sorted(table.noticed & doors.keys()) if table.gates[doors[d].index] == SHUT
        ]

    def spots(self, table: AnyTable, target: int) -> Collection[Tile]:
        return table.board.doors[target].tiles

    def option(self, table: AnyTable, target: int) -> Option:
        door = table.board.doors[target]
        label = f"Open the trapped {door.name}" if target in table.traps else door.opening
        return option_on(table, self.verb, door, label)

    def do(self, table: AnyTable, target: int) -> Play[None]:
        door = table.board.doors[target]
        if table.gates[door.index] == SHUT:
            yield from open_door(table, table.heroes[0], door, spotter_among(table, table.heroes))


class Unlock(Deed[Any]):
    verb = "unlock"

    def targets(self, table: AnyTable) -> list[int]:
        return [lock for lock in table.locks if has_key(table, lock)]

    def spots(self, table: AnyTable, target: int) -> Collection[Tile]:
        return spots_by(table, table.locks[target])

    def option(self, table: AnyTable, target: int) -> Option:
        lock = table.locks[target]
        return option_on(table, self.verb, lock, f"Unlock the {lock.name}")

    def do(self, table: AnyTable, target: int) -> Play[None]:
        use_key(table, table.heroes[0], target)
        return done()


class Loot(Deed[Any]):
    verb = "loot"

    def targets(self, table: AnyTable) -> list[int]:
        return [hoard for hoard in table.hoards if hoard not in table.locks]

    def spots(self, table: AnyTable, target: int) -> Collection[Tile]:
        return spots_by(table, table.hoards[target])

    def option(self, table: AnyTable, target: int) -> Option:
        hoard = table.hoards[target]
        trapped = "trapped " if target in table.traps else ""
        label = f"Loot {hoard.name}" if hoard.is_body else f"Empty the {trapped}{hoard.name}"
        if hoard.picked_over:
            label = "Pick up what was left"
        return option_on(table, self.verb, hoard, label)

    def do(self, table: AnyTable, target: int) -> Play[None]:
        return loot(table, table.heroes[0], table.hoards[target])


class TakeStairs(Deed[Any]):
    """The march itself takes them, as its last step."""

    verb = "stairs"

    def targets(self, table: AnyTable) -> list[int]:
        return [stairs.id for stairs in table.stairways.values() if stairs.leads_to]

    def spots(self, table: AnyTable, target: int) -> Collection[Tile]:
        return (table.stairways[target].leads_to,)

    def option(self, table: AnyTable, target: int) -> Option:
        stairs = table.stairways[target]
        return option_on(table, self.verb, stairs, f"Take the {stairs.name}")

    def do(self, table: AnyTable, target: int) -> Play[None]:
        return done()


class Fight(Deed[Any]):
    """Pick a fight with a monster that has not noticed the party, or cannot get at it."""

    verb = "fight"

    def targets(self, table: AnyTable) -> list[int]:
        return [monster.id for monster in table.monsters if monster.in_sight]

    def option(self, table: AnyTable, target: int) -> Option:
        monster = table.figures[target]
        label = f"Start a fight with {monster.name}"
        return Option(Choice(self.verb, target), label, "figure", monster.tiles)

    def do(self, table: AnyTable, target: int) -> Play[None]:
        start_trouble(table)
        return done()


class Rummage(Deed[Any]):
    """What anybody can find in a room, given time. Secret doors take more than that."""

    verb = "rummage"
    _SQUARES_A_TURN = 15

    def targets(self, table: AnyTable) -> list[int]:
        if not table.delve.rules.rummages:
            return []
        here = table.board.areas[table.heroes[0].tile].first
        return [first for first in table.visited if first == here or table.board.areas[first].room]

    def spots(self, table: AnyTable, target: int) -> Collection[Tile]:
        return table.board.areas[target].tiles

    def option(self, table: AnyTable, target: int) -> Option:
        area = table.board.areas[target]
        here = table.heroes[0].tile in area.tiles
        label = f"Look round room {area.room.number}" if area.room else "Look round here"
        return Option(Choice(self.verb, target), label, "none" if here else "thing")

    def do(self, table: AnyTable, target: int) -> Play[None]:
        turns = 1 + len(table.board.areas[target].tiles & table.seen) // self._SQUARES_A_TURN
        table.tell(Rummaged(table.heroes[0].id, turns))
        table.turn += turns
        ransack(table, table.heroes[0], target)
        return done()


class Carry(Deed[Any]):
    verb = "carry"

    def targets(self, table: AnyTable) -> list[int]:
        return [hero.id for hero in table.heroes if hero.helpless and self._bearer(table, hero)]

    def spots(self, table: AnyTable, target: int) -> Collection[Tile]:
        return table.board.ring(table.figures[target].tiles, table.gates)

    def option(self, table: AnyTable, target: int) -> Option:
        friend = table.figures[target]
        return Option(Choice(self.verb, target), f"Carry {friend.name}", "figure", friend.tiles)

    def do(self, table: AnyTable, target: int) -> Play[None]:
        if bearer := self._bearer(table, table.figures[target]):
            lift(table, bearer, table.figures[target])
        return done()

    def _bearer(self, table: AnyTable, friend: Figure) -> Figure | None:
        """The nearest, and of those the hindmost, to leave the front rank's hands free."""
        able = [hero for hero in reversed(table.heroes) if liftable(table, hero, friend)]
        able.sort(key=lambda hero: distance(hero.tile, friend.tile))
        return next((hero for hero in able if together(table, hero)), None)


class Leave(Deed[Any]):
    verb = "leave"

    def targets(self, table: AnyTable) -> list[int]:
        return [0]

    def spots(self, table: AnyTable, target: int) -> Collection[Tile]:
        return exits(table)

    def option(self, table: AnyTable, target: int) -> Option:
        return Option(Choice(self.verb), "Leave the dungeon")

    def do(self, table: AnyTable, target: int) -> Play[None]:
        leave(table, [hero for hero in table.heroes if not hero.helpless and together(table, hero)])
        return done()


class GiveUp(Deed[Any]):
    """For a party that knows no way out."""

    verb = "give-up"

    def targets(self, table: AnyTable) -> list[int]:
        lost = Routes(table, table.heroes[0].tile).path(exits(table)) is None
        return [0] if lost or table.tries.get((Leave.verb, 0), 0) >= PATIENCE else []

    def option(self, table: AnyTable, target: int) -> Option:
        return Option(Choice(self.verb), "Give up")

    def do(self, table: AnyTable, target: int) -> Play[None]:
        give_up(table)
        return done()


def turn_back(table: AnyTable, why: str = "") -> None:
    if not table.retreating:
        table.retreating = True
        table.tell(TurnedBack(why))


def flee(table: AnyTable, why: str = "") -> None:
    """The party calls a retreat from a fight."""
    table.driven_off, table.feared = True, 0
    turn_back(table, why)


def give_up(table: AnyTable) -> None:
    table.gave_up = True
    table.tell(GaveUp())


COMMON_DEEDS = (
    Unlock(),
    Open(),
    Loot(),
    TakeStairs(),
    Fight(),
    Rummage(),
    Carry(),
    Leave(),
    GiveUp(),
)
