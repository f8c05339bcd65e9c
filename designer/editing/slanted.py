"""Walls, doors and passages that do not run along the grid."""

import math
from collections.abc import Sequence

from designer.editing.floor import paint
from designer.editing.numbers import take_ids
from designer.editing.rooms import settle_rooms
from designer.geometry.polygons import Point, Polygon, swept
from designer.geometry.regions import room_at
from designer.geometry.seams import Seam, chains, chord, seams
from designer.geometry.slants import Doorway, Stretch
from designer.geometry.squaring import squares_counted, with_lines
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal
from designer.model.grid import Box, Square
from designer.model.level import Level
from designer.model.terrain import Terrain, Wall
from designer.model.things import Door

_MOUTHS = (0.7, 4.5)
"""The least and greatest width at which a passage's mouth is given a door."""


def set_lines(
    dungeon: Dungeon, level_id: int, lines: Sequence[Stretch], wall: Wall | None
) -> Dungeon:
    """Thin walls, windows or openings wherever these lines cross floor. `None` clears them."""
    before = dungeon.level(level_id)
    return _settled(dungeon, before, with_lines(before, [(line, wall) for line in lines]), lines)


def hang_door(
    dungeon: Dungeon, level_id: int, doorway: Doorway, **fields: object
) -> tuple[Dungeon, Door]:
    lines = doorway.lines
    if doorway.hole:
        dungeon, mouths = dig_shape(dungeon, level_id, [doorway.hole])
        middle = _middle(doorway.ends)
        mouth = min(mouths, key=lambda m: math.dist(_middle(chord(m)), middle), default=None)
        lines = mouth if mouth and math.dist(_middle(chord(mouth)), middle) < 1 else lines
    dungeon, ids = take_ids(dungeon, 1)
    return hang_on(dungeon, level_id, Door(id=ids[0], at=(0, 0), side="north").but(**fields), lines)


def hang_on(
    dungeon: Dungeon, level_id: int, draft: Door, lines: Sequence[Stretch]
) -> tuple[Dungeon, Door]:
    """Put a door that is not on the level along these lines."""
    before = dungeon.level(level_id)
    level = with_lines(before, [(line, draft) for line in lines])
    if not isinstance(door := level.thing(draft.id), Door):
        raise Refusal("A door needs floor on both sides, and no other door in its way.")
    return _settled(dungeon, before, level, lines), door


def diagonal_route(start: Square, end: Square) -> list[Square]:
    """At 45° as far as it can be, with what is left over shared between its ends."""
    across, down = end[0] - start[0], end[1] - start[1]
    slant = (across > 0) - (across < 0), (down > 0) - (down < 0)
    straight = (slant[0], 0) if abs(across) > abs(down) else (0, slant[1])
    spare, route = abs(abs(across) - abs(down)), [start]
    steps = [straight] * (spare // 2) + [slant] * min(abs(across), abs(down))
    for dx, dy in steps + [straight] * (spare - spare // 2):
        route.append((route[-1][0] + dx, route[-1][1] + dy))
    return route


def dig_diagonal(
    dungeon: Dungeon, level_id: int, route: Sequence[Square], *, doors: bool = False
) -> Dungeon:
    """With `doors`, hang one at each room."""
    dungeon, mouths = dig_shape(dungeon, level_id, swept(route))
    for mouth in mouths if doors else ():
        if _MOUTHS[0] < math.dist(*chord(mouth)) < _MOUTHS[1]:
            dungeon, _ = hang_door(dungeon, level_id, Doorway(mouth))
    return dungeon


def dig_shape(
    dungeon: Dungeon, level_id: int, outline: list[Polygon]
) -> tuple[Dungeon, list[tuple[Stretch, ...]]]:
    """Also gives the lines along which it newly opens into a room."""

    def openings(level: Level) -> list[Seam]:
        box = Box.over(each.box for each in outline).grown(1)
        return [seam for seam in seams(level, box) if seam.barrier is Wall.OPENING]

    before = dungeon.level(level_id)
    old = {seam.ends for seam in openings(before)}
    rock = [square for square in squares_counted(outline) if not before.is_floor(square)]
    dungeon = paint(dungeon, level_id, rock, Terrain.FLOOR, outline=outline)
    level = dungeon.level(level_id)
    new = [
        seam.ends
        for seam in openings(level)
        if seam.ends not in old and any(room_at(level, square) for square in seam.squares)
    ]
    return dungeon, [tuple(new[index] for index in chain) for chain in chains(new)]


def _settled(dungeon: Dungeon, before: Level, after: Level, lines: Sequence[Stretch]) -> Dungeon:
    points = (
        (x0 + (x1 - x0) * step / steps, y0 + (y1 - y0) * step / steps)
        for (x0, y0), (x1, y1) in lines
        for steps in [math.ceil(math.dist((x0, y0), (x1, y1))) or 1]
        for step in range(steps + 1)
    )
    touched = dict.fromkeys(
        square
        for x, y in points
        for square in Box.at((round(x) - 1, round(y) - 1), (2, 2)).squares()
    )
    return settle_rooms(dungeon.with_level(after), before, touched)


def _middle(line: Stretch) -> Point:
    (x0, y0), (x1, y1) = line
    return (x0 + x1) / 2, (y0 + y1) / 2
