"""Thin walls, windows and doors."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import takewhile

from designer.editing.floor import erase_floor, paint, things_on
from designer.editing.numbers import take_ids
from designer.editing.rooms import settle_rooms
from designer.geometry.regions import region_at, room_at
from designer.geometry.seams import is_cut, seams
from designer.geometry.squaring import with_lines
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal
from designer.model.grid import Box, Edge, Square, edges_of
from designer.model.level import WORLD, Level
from designer.model.limits import MAX_ROOM_SIDE
from designer.model.terrain import SOLID, Terrain, Wall
from designer.model.things import Door

_THICKEST_WALL = 3
_WIDEST_WAY = 6
"""A click spans a corridor or an opening of up to so many squares."""


@dataclass(frozen=True)
class DoorSite:
    edge: Edge
    rock: tuple[Square, ...] = ()
    """The squares to be dug for it, when it goes through a thick wall."""
    width: int = 1

    @property
    def edges(self) -> list[Edge]:
        return [_along(self.edge, step) for step in range(self.width)]


def set_walls(dungeon: Dungeon, level_id: int, edges: Iterable[Edge], wall: Wall | None) -> Dungeon:
    """Edges that cannot take it are passed over."""
    before = dungeon.level(level_id)
    walls = {edge: wall for edge in edges if takes_wall(before, edge, wall)}
    for edge in walls if wall is None else ():
        # A gap in a ruin's wall leaves the rooms on its two sides apart.
        if before.barrier(edge) is Wall.THIN and before.is_open_sky(*edge.squares):
            walls[edge] = Wall.OPENING
    touched = [square for edge in walls for square in edge.squares]
    lines = [(edge.ends, walls.pop(edge)) for edge in list(walls) if is_cut(before, edge)]
    level = with_lines(before.changed(walls=walls), lines)
    return settle_rooms(dungeon.with_level(level), before, touched)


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
    """The most door-like place near a point: a doorway or a wall, rather than open floor."""
    around = Box.at((math.floor(x), math.floor(y)), (1, 1)).grown(1).cropped(WORLD.grown(-1))
    sites = []
    for edge in dict.fromkeys(edge for square in around.squares() for edge in edges_of(square)):
        rock = [square for square in edge.squares if not level.is_floor(square)]
        if isinstance(door := level.barrier(edge), Door):
            site, oddness = DoorSite(door.edge, width=door.width), 0.0
        elif len(rock) == 2:
            continue
        elif rock:
            through = _tunnel(level, edge, rock[0])
            site, oddness = DoorSite(edge, through or (rock[0],)), 0.1 * len(through) or 0.75
        elif way := _way_across(level, edge):
            site, oddness = DoorSite(way[0], width=len(way)), 0 if level.barrier(edge) else 0.35
        elif level.barrier(edge):
            site, oddness = DoorSite(edge), 0
        else:
            site, oddness = DoorSite(edge), 0.8 if _jambs(level, [edge]) else 1.2
        sites.append((math.dist((x, y), edge.middle) + oddness, site))
    return min(sites, key=lambda pair: pair[0])[1] if sites else None


def is_doorway(level: Level, site: DoorSite) -> bool:
    """Whether a door there would lead somewhere, and could not be walked round."""
    if site.rock:
        return bool(_tunnel(level, site.edge, site.rock[0]))
    barrier = level.barrier(site.edge)
    if barrier is None and site.width > 2 and room_at(level, site.edge[:2]):
        return False
    return barrier not in (None, Wall.OPENING) or _jambs(level, site.edges) == 2


def edges_dragged(level: Level, start: tuple[float, float], end: tuple[float, float]) -> list[Edge]:
    """Along the grid line nearest to a drag's start, leaving out the rock at each end."""
    axis = int(abs(end[1] - start[1]) > abs(end[0] - start[0]))
    low, high = sorted((start[axis], end[axis]))
    line, steps = round(start[1 - axis]), range(math.floor(low + 0.25), math.ceil(high - 0.25))
    run = [Edge(line, n, "west") if axis else Edge(n, line, "north") for n in steps]
    floored = [n for n, edge in enumerate(run) if any(map(level.is_floor, edge.squares))]
    return run[floored[0] : floored[-1] + 1] if floored else run


def site_on(level: Level, run: Sequence[Edge]) -> DoorSite:
    """For a door on just these edges, which lie in a line from north or west."""
    if not run:
        raise Refusal("A door is at least one square wide.")
    if len(run) > MAX_ROOM_SIDE:
        raise Refusal(f"A door is at most {MAX_ROOM_SIDE} squares wide.")
    dug: list[Square] = []
    for edge in run:
        rock = [square for square in edge.squares if not level.is_floor(square)]
        if len(rock) == 2:
            raise Refusal("A door needs floor beside it all the way along.")
        dug += (_tunnel(level, edge, rock[0]) or rock) if rock else ()
    return DoorSite(run[0], tuple(dug), len(run))


def add_door(
    dungeon: Dungeon, level_id: int, site: DoorSite, **fields: object
) -> tuple[Dungeon, Door]:
    """A door already there takes the site's width and these fields, and keeps the rest."""
    old = _doors_on(dungeon.level(level_id), site.edges)
    if len(old) > 1:
        raise Refusal("That would cover two doors. Erase one of them first.")
    if old and fields.get("locked"):
        fields["sealed"] = False
    if old and not site.rock and (old[0].slant or list(old[0].edges) == site.edges):
        door = old[0].but(**fields)
        return dungeon.with_level(dungeon.level(level_id).changed(put=[door])), door
    if old:
        return _hung(dungeon, level_id, old[0].but(**fields), site)
    dungeon, ids = take_ids(dungeon, 1)
    door = Door(id=ids[0], at=site.edge[:2], side=site.edge.side, width=site.width)
    return _hung(dungeon, level_id, door.but(**fields), site)


def set_span(dungeon: Dungeon, level_id: int, door: Door, run: Iterable[Edge]) -> Dungeon:
    """Make a door wider or narrower, so that it stands on this straight run of edges."""
    level = dungeon.level(level_id)
    site = site_on(level, sorted(run))
    if any(other.id != door.id for other in _doors_on(level, site.edges)):
        raise Refusal("There is a door there already.")
    if site.edges == list(door.edges):
        return dungeon
    return _hung(dungeon, level_id, door, site)[0]


def _doors_on(level: Level, run: Iterable[Edge]) -> list[Door]:
    return list({d.id: d for d in map(level.barrier, run) if isinstance(d, Door)}.values())


def _hung(dungeon: Dungeon, level_id: int, old: Door, site: DoorSite) -> tuple[Dungeon, Door]:
    """Where it reached from wall to wall, wall fills what it gives up, so nobody can go round."""
    if old.slant:
        raise Refusal("To change a slanted door’s width, drag one of its ends.")
    if site.rock:
        dungeon = paint(dungeon, level_id, site.rock, Terrain.FLOOR)
    before, door = dungeon.level(level_id), old.over(site.edges)
    spare = (e for e in old.edges if e not in door.edges and all(map(before.is_floor, e.squares)))
    wall = Wall.THIN if _jambs(before, old.edges) == 2 else Wall.OPENING
    level = before.changed(remove=[old], put=[door], walls=dict.fromkeys(spare, wall))
    dungeon = settle_rooms(dungeon.with_level(level), before, [*old.squares, *door.squares])
    unused = set(old.recesses).difference(door.squares)
    if unused and not things_on(dungeon.level(level_id), unused):
        dungeon = erase_floor(dungeon, level_id, unused)
    level = dungeon.level(level_id)
    door = door.but(recess=_recess(level, door))
    return dungeon.with_level(level.changed(put=[door])), door


def without_doors(level: Level, doors: Iterable[Door]) -> Level:
    """A door leaves the thin wall that it stood in, or else an opening, so no rooms merge."""
    for door in doors:
        flanks = [level.barrier(e) for edge in door.edges for e in _in_line(edge)]
        if door.slant:
            near = seams(level, door.box.grown(1))
            flanks = [seam.barrier for seam in near if not set(seam.ends).isdisjoint(door.ends)]
        in_wall = any(barrier in SOLID for barrier in flanks)
        inner = (edge for edge in door.edges if all(map(level.is_floor, edge.squares)))
        walls = dict.fromkeys(inner, Wall.THIN if in_wall else Wall.OPENING)
        level = level.changed(remove=[door], walls=walls)
    return level


def _tunnel(level: Level, edge: Edge, first: Square) -> tuple[Square, ...]:
    """The rock from this edge straight on to more floor, if that is near."""
    ((x, y),) = set(edge.squares) - {first}
    ahead = [(x + (first[0] - x) * n, y + (first[1] - y) * n) for n in range(1, _THICKEST_WALL + 2)]
    return tuple(next((ahead[:n] for n, s in enumerate(ahead) if level.is_floor(s)), ()))


def _along(edge: Edge, steps: int) -> Edge:
    x, y, side = edge
    return Edge(x + steps, y, side) if side == "north" else Edge(x, y + steps, side)


def _in_line(edge: Edge) -> list[Edge]:
    return [_along(edge, -1), _along(edge, 1)]


def _jambs(level: Level, run: Sequence[Edge]) -> int:
    """How many of its two ends meet a wall."""
    return sum(
        level.barrier(e) not in (None, Wall.OPENING) or not all(map(level.is_floor, e.squares))
        for e in (_along(run[0], -1), _along(run[-1], 1))
    )


def _way_across(level: Level, edge: Edge) -> list[Edge]:
    """The edges from wall to wall of the corridor or opening that this one crosses, if it does."""
    sort, run = level.barrier(edge), [edge]
    if sort not in (None, Wall.OPENING):
        return []
    for way in (-1, 1):
        onward = (_along(edge, way * step) for step in range(1, _WIDEST_WAY + 1))
        alike = takewhile(
            lambda e: level.barrier(e) is sort and all(map(level.is_floor, e.squares)), onward
        )
        run = sorted([*run, *alike])
    if len(run) > _WIDEST_WAY or _jambs(level, run) < 2:
        return []
    flanks = (*_along(run[0], -1).squares, *_along(run[-1], 1).squares)
    whole_room = len(run) > 2 and not sort and not any(map(level.is_floor, flanks))
    return [] if whole_room and room_at(level, edge[:2]) else run


def _recess(level: Level, door: Door) -> Square | None:
    """Its first square on a side where there is no more floor than the thickness of a wall."""
    for row in zip(*(edge.squares for edge in door.edges), strict=True):
        region = region_at(level, row[0])
        if region and len(region) == len(row) and all(square in region for square in row):
            first: Square = row[0]
            return first
    return None
