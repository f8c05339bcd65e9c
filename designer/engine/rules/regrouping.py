"""Moving the party when an event changes the map round it. No event splits the party."""

from collections.abc import Iterator
from contextlib import contextmanager

from designer.engine.board.features import Stairway, Trap
from designer.engine.board.grid import Footprint, Tile, distance
from designer.engine.core.choices import Play
from designer.engine.core.figure import F
from designer.engine.core.state import Table
from designer.engine.rules.awareness import bring_into_play
from designer.engine.rules.doors import rebuild_board
from designer.engine.rules.free_squares import free_near, has_room, room_near
from designer.engine.rules.movement import leap, look_on_landing
from designer.engine.rules.perception import look
from designer.engine.rules.routes import Routes
from designer.model.events import Ground


def _can_walk_to(table: Table[F], hero: F, other: F) -> bool:
    return Routes(table, hero.tile).path(other.tiles) is not None


@contextmanager
def keeping_together(table: Table[F], first: F) -> Iterator[None]:
    """Whoever the change inside would cut off from this hero gets across just in time."""
    first = first if first.tiles else table.heroes[0]
    friends = [hero for hero in table.heroes if _can_walk_to(table, hero, first)]
    yield
    for hero in friends:
        if not _can_walk_to(table, hero, first) and (tile := _beside(table, first.tile, hero)):
            table.say(hero, "gets across just in time")
            leap(table, hero, tile)


def _beside(table: Table[F], tile: Tile, figure: F) -> Tile:
    untrapped = free_near(table, tile) if figure.size == (1, 1) else 0
    return untrapped or room_near(table, tile, figure.size)


def teleport(table: Table[F], landing: Tile) -> Play[None]:
    """The whole party goes, as far as there is room."""
    if not table.board.can_stand(landing):
        return
    table.say(f"{table.the_party} is whisked away", tone="notable")
    look(table, table.heroes[0], landing, None)
    arrived = []
    for hero in table.heroes:
        if tile := _beside(table, landing, hero):
            leap(table, hero, tile)
            arrived.append(hero)
    for hero in arrived:
        yield from look_on_landing(table, hero)


def change_ground(table: Table[F], hero: F, tiles: Footprint, ground: Ground) -> None:
    """Rock stays rock, and the ways in and out of a level stay as they are."""
    board = table.board
    ways: list[Stairway | Trap] = [*board.stairways.values(), *board.trap_at.values()]
    fixed = {board.entrance, *board.shafts, *(way.leads_to for way in ways)}
    changed = {tile for tile in tiles if board.terrain(tile) and tile not in fixed}
    with keeping_together(table, hero):
        if ground not in ("floor", "water", "bridge"):
            changed -= _clear(table, hero, changed)
        now = dict(table.story.ground) | dict.fromkeys(changed, ground)
        table.story.ground = tuple(sorted(now.items()))
        table.bridged = tuple(tile for tile in table.bridged if tile not in changed)
        rebuild_board(table)


def _clear(table: Table[F], hero: F, tiles: set[Tile]) -> set[Tile]:
    """Everybody leaps clear, and this hero onward. Gives the tiles of any who cannot."""
    board, stuck = table.board, set[Tile]()
    for spawn in board.monsters.values():
        if spawn.stance != "reserve" and not tiles.isdisjoint(spawn.tiles):
            bring_into_play(table, spawn)
    for figure in [f for f in table.figures.values() if not tiles.isdisjoint(f.tiles)]:
        safe = [
            tile
            for tile in board.outward(figure.tile)
            if has_room(table, tile, figure.size, figure)
            and tile not in board.trap_at
            and tiles.isdisjoint(tile + part - figure.tile for part in figure.tiles)
        ]
        if figure is hero:
            behind = table.story.came_from or hero.tile
            banks = [tile for tile in safe if not tiles.isdisjoint(board.links[tile])]
            safe = sorted(banks, key=lambda tile: -distance(tile, behind)) + safe
        if safe:
            table.say(figure, "leaps clear")
            leap(table, figure, safe[0], unseen=figure.unseen)
        else:
            stuck.update(figure.tiles)
    return stuck
