"""Dungeons with shapes, slants and outdoors, for moving and resizing."""

from designer.editing import corridors, edges, floor, slanted
from designer.editing.props import new_prop
from designer.geometry.polygons import oval, polygon, regular
from designer.model.dungeon import Dungeon
from designer.model.grid import Box, Edge
from designer.model.terrain import Terrain, Wall
from designer.model.things import Entrance, Trap
from tests.editing.plots import LEVEL, monster, stocked, top


def joined(dungeon, start, end, **options):
    return corridors.join(dungeon, LEVEL, corridors.route(top(dungeon), start, end), **options)


def drawn(*shapes, dungeon=None):
    dungeon = dungeon or Dungeon()
    for shape in shapes:
        dungeon = floor.draw_room(dungeon, LEVEL, shape)
    return dungeon


def gaol():
    """A hall with two barred cells in a corner, of which one has a gate, and a room beyond."""
    dungeon = joined(drawn(Box(0, 0, 10, 8), Box(18, 0, 22, 5)), (8, 3), (19, 3), doors=True)
    runs = [((0, 5), (6, 5)), ((3, 5), (3, 8)), ((6, 5), (6, 8))]
    bars = [edge for run in runs for edge in edges.edges_along(*run)]
    dungeon = edges.set_walls(dungeon, LEVEL, bars, Wall.BARS)
    gate = edges.DoorSite(Edge(1, 5, "north"))
    dungeon, _ = edges.add_door(dungeon, LEVEL, gate, style="portcullis")
    return stocked(dungeon, monster("goblin", (0, 7)), monster("goblin", (3, 7)))


def temple():
    """An octagon, with a diamond, a tower and an L round it, and a diagonal passage to a cell."""
    ell = polygon([(0, 16), (9, 16), (9, 20), (4, 20), (4, 24), (0, 24)])
    dungeon = drawn(
        regular(Box(0, 0, 10, 10), 8),
        Box(16, 14, 22, 19),
        oval(Box(17, 0, 24, 7)),
        regular(Box(-14, 0, -6, 8), 4),
        ell,
    )
    dungeon = slanted.dig_diagonal(
        dungeon, LEVEL, slanted.diagonal_route((7, 7), (17, 16)), doors=True
    )
    dungeon = joined(dungeon, (8, 4), (19, 4), doors=True)
    dungeon = joined(dungeon, (1, 5), (-10, 5), doors=True)
    dungeon = joined(dungeon, (4, 8), (4, 17), width=2)
    dungeon, _ = edges.add_door(dungeon, LEVEL, edges.door_site(top(dungeon), 4.5, 10), locked=True)
    dungeon = floor.paint(dungeon, LEVEL, list(Box(4, 3, 6, 5).squares()), Terrain.WATER)
    return stocked(
        dungeon,
        Entrance(id=1, at=(1, 22)),
        Trap(id=1, at=(12, 12)),
        monster("goblin", (13, 4)),
        monster("goblin", (20, 2)),
        new_prop("statue", (-10, 2)),
        new_prop("altar", (4, 0)),
    )


def monastery():
    """Two ruins that share a wall and a round one, among trees."""
    grass = list(Box(-6, -6, 28, 16).squares())
    dungeon = floor.paint(Dungeon(), LEVEL, grass, Terrain.GRASS, roomy=True)
    dungeon = drawn(Box(0, 0, 7, 6), Box(7, 1, 12, 5), oval(Box(17, 3, 23, 9)), dungeon=dungeon)
    for x, y in ((7, 2.5), (3.5, 6), (17, 5.5)):
        dungeon, _ = edges.add_door(dungeon, LEVEL, edges.door_site(top(dungeon), x, y))
    dungeon = edges.set_walls(dungeon, LEVEL, [Edge(2, 0, "north")], Wall.OPENING)
    trees = [new_prop("tree", at) for at in ((-3, 2), (9, 7), (13, -2), (0, 9))]
    return stocked(dungeon, Entrance(id=1, at=(10, 13)), new_prop("altar", (4, 0)), *trees)
