"""A huge level for the benchmarks. It needs no Qt."""

from designer.geometry.polygons import polygon
from designer.geometry.squaring import with_floor
from designer.model.dungeon import Dungeon
from designer.model.entries import Profile
from designer.model.grid import Box, Edge
from designer.model.level import Level
from designer.model.terrain import Terrain, Wall
from designer.model.things import Door, Monster, Room

PITCH = 11
KINDS = ("goblin", "skeleton", "zombie", "hobgoblin")


CORNERS = [(0, 2), (1.5, 0), (6, 0), (7, 1.5), (7, 5), (5, 7), (2, 7), (0, 5)]


def warren(side, rooms, monsters, polygons=False):
    """Rooms in a grid, each joined to the east by a door and to the south by a passage.

    With `polygons`, every third is an uneven octagon.
    """
    across, terrain, walls, things = side // PITCH, {}, {}, []
    corners = [(n % across * PITCH + 1, n // across * PITCH + 1) for n in range(rooms)]
    ids = iter(range(2, 10**6))
    for number, (x, y) in enumerate(corners, 1):
        for box in (
            Box.at((x, y), (7, 7)),
            Box.at((x + 7, y + 3), (4, 1)),
            Box.at((x + 3, y + 7), (1, 4)),
        ):
            terrain.update(dict.fromkeys(box.squares(), Terrain.FLOOR))
        for edge in (Edge(x, y + 3, "west"), Edge(x + 3, y, "north"), Edge(x + 3, y + 7, "north")):
            walls[edge] = Wall.OPENING
        things += [
            Room(id=next(ids), at=(x, y), number=number),
            Door(id=next(ids), at=(x + 7, y + 3), side="west"),
        ]
    for n in range(monsters):
        x, y = corners[n % rooms]
        monster = Monster(id=next(ids), at=(x + 2 + n // rooms, y + 1), number=n // len(KINDS) + 1)
        things.append(
            monster.with_profile("dungeoneer", "monster", Profile(entry=KINDS[n % len(KINDS)]))
        )
    terrain[side - 1, side - 1] = Terrain.FLOOR
    level = Level(id=1).changed(terrain=terrain, walls=walls, put=things)
    level = with_polygons(level, corners[::3]) if polygons else level
    return Dungeon(title="Warren", levels=(level,), next_id=next(ids))


def with_polygons(level, corners):
    """One is drawn, and the rest are copies of it."""
    box, room = Box(0, 0, 7, 7), with_floor(Level(id=1), [polygon(CORNERS)])
    terrain, cuts, pins, moved = {}, {}, [], []
    for left, top in corners:
        terrain |= {(left + x, top + y): room.terrain((x, y)) for x, y in box.squares()}
        cuts |= {(left + x, top + y): cut for (x, y), cut in room.cuts_in(box).items()}
        pins += level.things_at((left, top))
        moved += [pins[-1].but(at=(left + 1, top + 2))]
    return level.changed(terrain=terrain, cuts=cuts, remove=pins, put=moved)
