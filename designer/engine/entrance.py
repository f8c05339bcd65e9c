"""Coming into the dungeon, and going out of it."""

from collections.abc import Sequence

from designer.engine.bearing import borne_by
from designer.engine.events import Left
from designer.engine.looking import enter, look, look_about
from designer.engine.standing import free_near
from designer.engine.table import AnyTable, F, Table
from designer.engine.tiles import Tile


def admit(table: Table[F]) -> None:
    """Bring in the heroes who are waiting, as far as there is room round the entrance."""
    entrance = table.board.entrance
    while table.waiting:
        hero = table.waiting[0]
        if entrance not in table.seen:
            enter(table, hero, entrance)
            look(table, hero, entrance, None)
        if not (tile := free_near(table, entrance)):
            break
        table.place(hero, tile)
        table.heroes.append(table.waiting.pop(0))
        look_about(table, hero)
    if not table.heroes:
        table.escaped += table.waiting
        table.waiting.clear()


def exits(table: AnyTable) -> list[Tile]:
    """The ways out that the party knows."""
    tiles = [table.board.entrance]
    for stairs in table.stairways.values():
        if not stairs.leads_to:
            tiles += stairs.tiles
    return tiles


def leave(table: Table[F], heroes: Sequence[F]) -> None:
    for hero in heroes:
        table.remove(hero)
    borne = borne_by(table, *heroes)
    for friend in borne:
        del table.carried[friend.id]
    leaving = [*heroes, *borne, *(() if table.heroes else table.waiting)]
    if not table.heroes:
        table.waiting.clear()
    table.escaped += leaving
    table.tell(Left([hero.id for hero in leaving]))
