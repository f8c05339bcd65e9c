"""Which way things lie, by the eight points of the compass."""

from designer.geometry.regions import region_at
from designer.model.grid import Box, Square
from designer.model.level import Level
from designer.model.things import Door

POINTS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")


def compass_point(dx: float, dy: float) -> str:
    least = max(abs(dx), abs(dy)) / 2
    north_south = ("south" if dy > 0 else "north") * (abs(dy) > least)
    east_west = ("east" if dx > 0 else "west") * (abs(dx) > least)
    return "-".join(filter(None, (north_south, east_west)))


def wall_bearing(level: Level, inside: Square, outward: Square, door: Door | None = None) -> str:
    """The side of its room on which a way out lies. `outward` is the step that leaves the room.

    A slanted door goes by the way it faces. A curved or rough wall has no sides, so there it goes
    by where it is, as seen from the middle.
    """
    if door and door.slant:
        dx, dy = door.heading
        sign = 1 if dx * outward[0] + dy * outward[1] > 0 else -1
        return compass_point(sign * dx, sign * dy)
    facing, near = compass_point(*outward), Box.at(inside, (1, 1)).grown(1)
    curved = level.terrain(inside).rough or level.cuts_in(near)
    if not (curved and (region := region_at(level, inside))):
        return facing
    box = Box.around(region)
    point = compass_point(
        (inside[0] + 0.5 - box.left) / box.width - 0.5,
        (inside[1] + 0.5 - box.top) / box.height - 0.5,
    )
    return point if facing in point else facing
