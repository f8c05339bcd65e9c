"""Building on grass. A room that is drawn there is a ruin: paved and walled, with no roof."""

import math
from collections.abc import Collection, Iterator, Sequence

from designer.geometry.regions import Region, region_at
from designer.model.grid import Box, Edge, Square, edges_of
from designer.model.level import Level
from designer.model.terrain import Terrain, Wall
from designer.model.things import Room


def cleared_for_building(level: Level, site: Collection[Square]) -> tuple[Level, set[Square]]:
    """The level, with a meadow's number moved off the site, and the site's wild squares."""
    wild = {square for square in site if level.terrain(square).wild}
    for pin in level.things_in(Box.around(wild)) if wild else ():
        if isinstance(pin, Room) and pin.at in wild:
            left = [square for square in region_at(level, pin.at) or () if square not in wild]
            at = min(left, key=lambda square: math.dist(square, pin.at), default=pin.at)
            level = level.changed(remove=[pin], put=[pin.but(at=at)])
    return level, wild


def room_floor(old: Terrain, rough: bool, outdoors: bool) -> Terrain:
    """What a room makes of a square. Water and the like stay, and a cave always has a roof."""
    cover = Terrain.FLOOR if old in (Terrain.ROCK, Terrain.GRASS, Terrain.PATH) else old
    roofless = old.open_sky if old else outdoors
    return cover.unroofed() if roofless and not rough else cover.roughened(rough)


def walls_built_over(
    level: Level, squares: Collection[Square], joined: Sequence[Region]
) -> Iterator[Edge]:
    """The outer walls of the rooms that a new one joins, where they would now be inside it."""
    inside = set(squares)
    for edge in (edge for square in inside for edge in edges_of(square)):
        if level.barrier(edge) is Wall.THIN and inside.issuperset(edge.squares):
            built = [square for square in edge.squares if not level.terrain(square).wild]
            if len(built) == 1 and any(built[0] in region for region in joined):
                yield edge
