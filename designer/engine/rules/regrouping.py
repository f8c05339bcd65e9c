"""Moving the party when an event changes the map round it. No event splits the party."""

from collections.abc import Iterator
from contextlib import contextmanager

from designer.engine.board.features import SHUT
from designer.engine.board.grid import NOWHERE, Footprint, Tile, distance
from designer.engine.core.choices import Play
from designer.engine.core.figure import HEROES, F
from designer.engine.core.state import Table
from designer.engine.core.words import Span
from designer.engine.rules.awareness import bring_into_play
from designer.engine.rules.doors import open_door, rebuild_board
from designer.engine.rules.free_squares import free_near, has_room, room_near
from designer.engine.rules.movement import leap, look_on_landing
from designer.engine.rules.perception import look
from designer.engine.rules.routes import Routes
from designer.model.events import Ground
from designer.text import listed


def _can_walk_to(table: Table[F], hero: F, other: F) -> bool:
    return Routes(table, hero.tile).path(other.tiles) is not None


@contextmanager
def keeping_together(table: Table[F], first: F) -> Iterator[None]:
    """Whoever the change inside would cut off from this hero gets across just in time.

    With no room for them all on that side, the hero's side comes back instead.
    """
    first = first if first.tiles else table.heroes[0]
    friends = [hero for hero in table.group_of(first) if _can_walk_to(table, hero, first)]
    yield
    if left := _gather(table, friends, first):
        _gather(table, friends, left[0])


def _gather(table: Table[F], heroes: list[F], first: F) -> list[F]:
    """Gives those for whom there is no room."""
    crossed, left = list[F](), list[F]()
    for hero in [hero for hero in heroes if not _can_walk_to(table, hero, first)]:
        if tile := _beside(table, first.tile, hero):
            leap(table, hero, tile)
        (crossed if tile else left).append(hero)
    if crossed:
        names = Span(listed(hero.name for hero in crossed), HEROES)
        table.say(names, "gets" if len(crossed) == 1 else "get", "across just in time")
    return left


def _beside(table: Table[F], tile: Tile, figure: F) -> Tile:
    """The nearest free square. From a cramped spot the party spills through an unlocked door."""
    board, small = table.board, figure.size == (1, 1)
    if free := (small and free_near(table, tile)) or room_near(table, tile, figure.size):
        return free
    doors = (door for near in board.outward(tile) for door in board.doors_at.get(near, {}).values())
    for door in doors if small else ():
        armed = door.id in board.traps and door.id not in table.disarmed
        if table.door_states[door.index] == SHUT and not (armed or door.wrong_side):
            open_door(table, figure, door)
            if free := free_near(table, tile):
                return free
    return NOWHERE


def teleport(table: Table[F], heroes: list[F], landing: Tile) -> Play[None]:
    """They all go, as far as there is room."""
    if not (heroes and table.board.can_stand(landing)):
        return
    who = listed(hero.name for hero in heroes) if table.apart else table.the_party
    verb = "are" if table.apart and heroes[1:] else "is"
    table.say(f"{who} {verb} whisked away", tone="notable")
    look(table, heroes[0], landing, None)
    arrived = []
    for hero in heroes:
        if tile := _beside(table, landing, hero):
            leap(table, hero, tile)
            arrived.append(hero)
    for hero in arrived:
        yield from look_on_landing(table, hero)


def change_ground(table: Table[F], hero: F, tiles: Footprint, ground: Ground) -> None:
    changed = set(table.board.changeable(tiles))
    with keeping_together(table, hero):
        if ground not in ("floor", "water", "bridge"):
            changed -= _clear(table, hero, changed)
        now = dict(table.story.ground) | dict.fromkeys(changed, ground)
        table.story.ground = tuple(sorted(now.items()))
        table.known.old_ground |= changed & table.known.seen
        table.bridged = tuple(tile for tile in table.bridged if tile not in changed)
        rebuild_board(table)


def _clear(table: Table[F], hero: F, tiles: set[Tile]) -> set[Tile]:
    """Everybody leaps clear, and this hero onward. Gives the tiles of any who cannot."""
    board, stuck = table.board, set[Tile]()
    for spawn in board.posts():
        if not tiles.isdisjoint(spawn.tiles):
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
