"""Furniture for a bare room of any map, and the places in a room where more can stand."""

from collections.abc import Iterable
from itertools import product
from math import dist, inf
from random import Random
from typing import NamedTuple

from designer.content.props import is_underfoot
from designer.editing.numbers import take_ids
from designer.editing.rooms import room_by_id
from designer.generation.building.arranging import arrange
from designer.generation.building.designs import RoomDesign
from designer.generation.building.floors import Floor
from designer.generation.building.turning import Port, Turn, stepped
from designer.geometry.ledges import is_drop
from designer.geometry.regions import region_at, room_at
from designer.model.dungeon import Dungeon
from designer.model.grid import STEPS, Box, Edge, Square, beside, edges_of
from designer.model.level import Level
from designer.model.terrain import SOLID
from designer.model.things import Chest, Door, Entrance, Prop, Room, Stairs


class Spots(NamedTuple):
    """Free squares, the best first. The first few of each list are well apart."""

    by_wall: list[Square]
    middle: list[Square]
    far: list[Square]
    """In the half of the room that is furthest from the way in."""


class Survey(NamedTuple):
    floor: Floor
    taken: set[Square]
    """With something on them, or kept clear for stairs."""
    blocked: set[Square]


def furnish(dungeon: Dungeon, room_id: int, design: RoomDesign, seed: str) -> Dungeon:
    """What does not fit is left out, and nothing that is there already is touched."""
    level, room = room_by_id(dungeon, room_id)
    floor, taken, blocked = survey(level, room)
    if not floor.terrain:
        return dungeon
    turn = Turn.towards(floor.ports[0].step if floor.ports else STEPS["south"])
    back = turn.undone()
    drafts = arrange(
        floor.turned(back),
        design,
        Random(f"{seed}/furniture"),
        set(map(back.square, taken)),
        set(map(back.square, blocked)),
    )
    dungeon, ids = take_ids(dungeon, len(drafts))
    props = [turn.prop(draft).but(id=n) for draft, n in zip(drafts, ids, strict=True)]
    return dungeon.with_level(level.changed(put=props))


def spots(dungeon: Dungeon, room_id: int) -> Spots:
    """However many of them are filled, each way out still leads to every other."""
    floor, taken, blocked = survey(*room_by_id(dungeon, room_id))
    if not (clear := floor.walkable - blocked):
        return Spots([], [], [])
    ways = [port.inside for port in floor.ports if port.inside in clear]
    start = ways[0] if ways else min(clear)
    before = floor.walk(start, clear)
    walled = {square for square in clear if not floor.whole.issuperset(beside(square))}
    inland = floor.walk(start, clear - (walled - floor.facing_doors))
    paths = {start}
    for square in ways:
        # The way is kept off the walls if it can be, since places there are scarce.
        route = inland if square in inland else before
        while square in route and square != start:
            paths.add(square)
            square = route[square]
    free = [
        square
        for square in before
        if square in floor.dry and square not in taken and square not in paths
        if not floor.is_cut_by([square], clear)
    ]
    free = [square for square in free if square not in floor.facing_doors] or free
    centre = [middle - 0.5 for middle in floor.box.centre]
    by_wall = [square for square in reversed(free) if square in walled]
    by_wall.sort(key=lambda square: floor.terrain.keys() >= set(beside(square)))
    inner = [square for square in free if square not in walled]
    middle = sorted(inner or free, key=lambda square: dist(square, centre))
    far = sorted(free[len(free) // 2 :], key=lambda s: dist(s, centre) - 1.5 * dist(s, start))
    return Spots(_spread(by_wall), _spread(middle), _spread(far))


def survey(level: Level, room: Room) -> Survey:
    squares = list(region_at(level, room.at) or ())
    terrain = {square: level.terrain(square) for square in squares}
    taken, blocked, inner = set[Square](), set[Square](), []
    for thing in level.things_in(Box.around(squares)) if squares else ():
        own = [square for square in thing.box.squares() if square in terrain]
        if isinstance(thing, Door) or not own:
            continue
        taken.update(own)
        if isinstance(thing, Chest | Prop) and not is_underfoot(thing):
            blocked.update(own)
        elif isinstance(thing, Stairs | Entrance):
            inner.append((thing, own))
    ranked = [(_number_beyond(level, port, room), port) for port in _ways_out(level, squares)]
    for thing, own in inner:
        step = STEPS[thing.facing] if isinstance(thing, Stairs) else STEPS["south"]
        coming = isinstance(thing, Entrance) or thing.way == "up"
        foot = min(own, key=lambda square: square[0] * step[0] + square[1] * step[1])
        if isinstance(thing, Stairs) and stepped(foot, step, -1) in terrain:
            foot = stepped(foot, step, -1)
            if not any(
                near in terrain for s in own for near in beside(s) if near not in (*own, foot)
            ):
                # Stairs in an alcove are no part of the room's shape.
                terrain = {square: kind for square, kind in terrain.items() if square not in own}
        ranked.append((-isinstance(thing, Stairs) if coming else inf, Port(foot, step)))
    ports = {port.inside: port for _, port in sorted(ranked, reverse=True)}
    first = [port for _, port in sorted(ranked) if ports[port.inside] == port]
    barred = frozenset(
        step
        for (x, y), kind in terrain.items()
        for near, edge in (((x - 1, y), Edge(x, y, "west")), ((x, y - 1), Edge(x, y, "north")))
        if near in terrain
        if level.barrier(edge) in SOLID or (terrain[near] != kind and is_drop(level, (x, y), near))
        for step in (((x, y), near), (near, (x, y)))
    )
    cuts = {square: cut for square in terrain if (cut := level.cut(square))}
    return Survey(Floor(terrain, cuts, tuple(first), barred), taken, blocked)


def _ways_out(level: Level, squares: Iterable[Square]) -> list[Port]:
    """Doors and openings, and doors that lead nowhere yet."""
    return [
        Port(square, step)
        for square in squares
        for step, edge in zip(STEPS.values(), edges_of(square), strict=True)
        if (barrier := level.barrier(edge)) and barrier not in SOLID
    ]


def _number_beyond(level: Level, port: Port, own: Room) -> float:
    """Of the first room that it leads to. Heroes are taken to come from the lowest."""
    if room := room_at(level, port.outside):
        return room.number
    ends = _ways_out(level, region_at(level, port.outside) or ())
    rooms = (room_at(level, end.outside) for end in ends)
    return min((room.number for room in rooms if room and room.id != own.id), default=inf)


def _spread(squares: list[Square]) -> list[Square]:
    """In the same order, but those that touch an earlier one come last."""
    apart: list[Square] = []
    crowded: set[Square] = set()
    for square in squares:
        if square not in crowded:
            apart.append(square)
            x, y = square
            crowded.update(product((x - 1, x, x + 1), (y - 1, y, y + 1)))
    chosen = set(apart)
    return apart + [square for square in squares if square not in chosen]
