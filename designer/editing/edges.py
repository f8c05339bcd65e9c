"""Thin walls, windows and doors."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from designer.editing.floor import paint
from designer.editing.numbers import take_ids
from designer.editing.rooms import settle_rooms
from designer.geometry.regions import region_at
from designer.model.dungeon import Dungeon
from designer.model.grid import Box, Edge, Square, edges_of
from designer.model.level import WORLD, Level
from designer.model.terrain import Terrain, Wall
from designer.model.things import Door

_THICKEST_WALL = 3


@dataclass(frozen=True)
class DoorSite:
    edge: Edge
    rock: tuple[Square, ...] = ()
    """The squares to be dug for it, when it goes through a thick wall."""


def set_walls(dungeon: Dungeon, level_id: int, edges: Iterable[Edge], wall: Wall | None) -> Dungeon:
    """Edges that cannot take it are passed over."""
    before = dungeon.level(level_id)
    walls = {edge: wall for edge in edges if takes_wall(before, edge, wall)}
    touched = [square for edge in walls for square in edge.squares]
    return settle_rooms(dungeon.with_level(before.changed(walls=walls)), before, touched)


def takes_wall(level: Level, edge: Edge, wall: Wall | None) -> bool:
    """A window may be in an outer wall. Anything else needs floor on both sides."""
    sides = any if wall in (Wall.WINDOW, None) else all
    return sides(map(level.is_floor, edge.squares)) and not isinstance(level.barrier(edge), Door)


def edges_along(start: Square, end: Square) -> list[Edge]:
    """From one grid corner to another, along whichever axis they are further apart on."""
    (x0, y0), (x1, y1) = start, end
    if abs(x1 - x0) >= abs(y1 - y0):
        return [Edge(x, y0, "north") for x in range(min(x0, x1), max(x0, x1))]
    return [Edge(x0, y, "west") for y in range(min(y0, y1), max(y0, y1))]


def door_site(level: Level, x: float, y: float) -> DoorSite | None:
    """The most door-like edge near a point: a doorway or a wall, rather than open floor."""
    around = Box.at((math.floor(x), math.floor(y)), (1, 1)).grown(1).cropped(WORLD.grown(-1))
    sites = []
    for edge in dict.fromkeys(edge for square in around.squares() for edge in edges_of(square)):
        rock = [square for square in edge.squares if not level.is_floor(square)]
        if isinstance(level.barrier(edge), Door):
            site, oddness = DoorSite(edge), 0.0
        elif len(rock) == 2:
            continue
        elif rock:
            through = _tunnel(level, edge, rock[0])
            site, oddness = DoorSite(edge, through or (rock[0],)), 0.1 * len(through) or 0.75
        elif level.barrier(edge):
            site, oddness = DoorSite(edge), 0
        else:
            site, oddness = DoorSite(edge), (1.2, 0.8, 0.35)[_jambs(level, edge)]
        sites.append((math.dist((x, y), edge.middle) + oddness, site))
    return min(sites, key=lambda pair: pair[0])[1] if sites else None


def add_door(
    dungeon: Dungeon, level_id: int, site: DoorSite, **fields: object
) -> tuple[Dungeon, Door]:
    """A door already there takes these fields, and keeps the rest."""
    if site.rock:
        dungeon = paint(dungeon, level_id, site.rock, Terrain.FLOOR)
    before, edge = dungeon.level(level_id), site.edge
    if isinstance(old := before.barrier(edge), Door):
        door = old.but(**fields)
    else:
        dungeon, ids = take_ids(dungeon, 1)
        door = Door(id=ids[0], at=edge[:2], side=edge.side).but(**fields)
        door = door.but(recess=_recess(before.changed(put=[door]), edge))
    level = before.changed(put=[door])
    return settle_rooms(dungeon.with_level(level), before, edge.squares), door


def without_doors(level: Level, doors: Iterable[Door]) -> Level:
    """A door leaves the thin wall that it stood in, or else an opening, so no rooms merge."""
    for door in doors:
        flanks = (level.barrier(e) for edge in door.edges for e in _in_line(edge))
        in_wall = any(barrier in (Wall.THIN, Wall.WINDOW) for barrier in flanks)
        inner = (edge for edge in door.edges if all(map(level.is_floor, edge.squares)))
        walls = dict.fromkeys(inner, Wall.THIN if in_wall else Wall.OPENING)
        level = level.changed(remove=[door], walls=walls)
    return level


def _tunnel(level: Level, edge: Edge, first: Square) -> tuple[Square, ...]:
    """The rock from this edge straight on to more floor, if that is near."""
    ((x, y),) = set(edge.squares) - {first}
    ahead = [(x + (first[0] - x) * n, y + (first[1] - y) * n) for n in range(1, _THICKEST_WALL + 2)]
    return tuple(next((ahead[:n] for n, s in enumerate(ahead) if level.is_floor(s)), ()))


def _in_line(edge: Edge) -> list[Edge]:
    dx, dy = (1, 0) if edge.side == "north" else (0, 1)
    return [Edge(edge.x + dx * way, edge.y + dy * way, edge.side) for way in (-1, 1)]


def _jambs(level: Level, edge: Edge) -> int:
    """How many of its two ends meet a wall."""
    return sum(
        level.barrier(e) not in (None, Wall.OPENING) or not all(map(level.is_floor, e.squares))
        for e in _in_line(edge)
    )


def _recess(level: Level, edge: Edge) -> Square | None:
    return next((s for s in edge.squares if len(region_at(level, s) or ()) == 1), None)
