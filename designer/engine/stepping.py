"""Out of trouble, one hero walks up to a job while the rest wait."""

from collections.abc import Collection

from designer.engine.decisions import Play
from designer.engine.delve import Delve
from designer.engine.events import Moved
from designer.engine.looking import look_about
from designer.engine.survey import Routes
from designer.engine.table import F, Table
from designer.engine.tiles import Footprint, Tile
from designer.engine.trouble import watch
from designer.engine.walking import leap, walk

_FEW = 4


def step_up(table: Table[F], hero: F, spots: Collection[Tile], bold: bool = True) -> Play[bool]:
    """True if it gets to one of the spots in peace. Only a bold one goes by known traps."""
    if hero.tile in spots:
        return True
    if steps := _few_steps(table, hero.tile, spots):
        table.log.append(Moved(hero.id, hero.tile, steps, ""))
        table.place(hero, steps[-1])
        look_about(table, hero)
        return not table.trouble
    routes = Routes(table, hero.tile)
    path = (routes.path(spots) if bold else routes.safe.path(spots)) or []
    start, standing = hero.tile, [other for other in table.heroes if other is not hero]
    while path and not (hero.down or table.trouble):
        taken = yield from walk(table, hero, path, "", leading=True)
        if not taken or hero.tile != path[taken - 1]:
            break
        path = path[taken:]
    _make_room(table, hero, standing, start)
    if table.monsters:
        watch(table)
    return bool(hero.tiles) and hero.tile in spots and not table.trouble


def _few_steps(table: Table[F], start: Tile, spots: Collection[Tile]) -> Footprint:
    """A short way to a free spot over plain, known floor. Most walks along a wall are such."""
    occupant = table.occupant
    for path in table.delve.recall(_short_ways, start, frozenset(spots)):
        if path[-1] in occupant or not table.seen.issuperset(path):
            continue
        if not table.monsters or not any(t in occupant and occupant[t].side for t in path):
            return path
    return ()


def _short_ways(delve: Delve[F], start: Tile, spots: frozenset[Tile]) -> list[Footprint]:
    """To each spot within a few steps, the nearest first. Nobody is counted as in the way."""
    board, queue = delve.board, [start]
    paths: dict[Tile, Footprint] = {start: ()}
    for here in queue:
        for there in board.links[here] if len(paths[here]) < _FEW else ():
            if there not in paths and there not in board.trap_at:
                paths[there] = (*paths[here], there)
                queue.append(there)
    return [paths[tile] for tile in queue if tile in spots]


def _make_room(table: Table[F], hero: F, friends: list[F], start: Tile) -> None:
    """Friends pass freely. The one whose square the hero has ended on steps aside."""
    displaced = None
    for friend in friends:
        if hero.tiles and friend.tile == hero.tile:
            displaced = friend
        elif friend.tiles:
            table.place(friend, friend.tile)
    if displaced:
        beside = (t for t in table.board.links[hero.tile] if _is_free(table, t))
        tile = next(beside, start)
        leap(table, displaced, tile)


def _is_free(table: Table[F], tile: Tile) -> bool:
    return tile in table.seen and tile not in table.occupant and tile not in table.board.trap_at
