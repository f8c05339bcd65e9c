"""Friends who cannot walk. One who is carried is off the board until set down."""

from dataclasses import dataclass

from designer.engine.lines import Event, Line, phrase
from designer.engine.standing import room_near
from designer.engine.table import AnyTable, F, Figure, Table


@dataclass(slots=True)
class Borne(Event):
    bearer: int
    friend: int
    lifted: bool

    def line(self, table: AnyTable) -> Line:
        bearer, friend = table.figures[self.bearer], table.figures[self.friend]
        if self.lifted:
            return Line(phrase(bearer, " picks up ", friend))
        return Line(phrase(friend, " is no longer carried by ", bearer))


def liftable(table: AnyTable, bearer: Figure, friend: Figure) -> bool:
    """A hero carries one at a time."""
    free = not (bearer.side or bearer.helpless or bearer.id in table.carried.values())
    return free and friend.helpless and len(friend.tiles) == 1


def lift(table: Table[F], bearer: F, friend: F) -> None:
    table.remove(friend)
    table.carried[friend.id] = bearer.id
    table.tell(Borne(bearer.id, friend.id, True))


def set_down(table: Table[F]) -> None:
    """Whoever can walk again, and whoever's bearer no longer can."""
    for friend_id, bearer_id in list(table.carried.items()):
        friend, bearer = table.figures[friend_id], table.figures[bearer_id]
        friend.tile = bearer.tile
        if friend.helpless and bearer.tiles and not bearer.helpless:
            continue
        if tile := room_near(table, bearer.tile, friend.size):
            del table.carried[friend_id]
            table.heroes.append(friend)
            table.place(friend, tile)
            table.tell(Borne(bearer_id, friend_id, False))


def borne_by(table: Table[F], *bearers: F) -> list[F]:
    ids = [bearer.id for bearer in bearers]
    return [table.figures[friend] for friend, bearer in table.carried.items() if bearer in ids]


def company(table: Table[F]) -> list[F]:
    """Everybody of the heroes' side who is in the dungeon, on foot or carried."""
    return [*table.heroes, *map(table.figures.__getitem__, table.carried)]
