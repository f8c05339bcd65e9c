"""A passage from one square to another."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from designer.editing.edges import DoorSite, add_door
from designer.editing.floor import paint
from designer.editing.slanted import hang_door
from designer.geometry.regions import room_at
from designer.geometry.seams import cut_seams, is_cut
from designer.geometry.slants import doorway_in
from designer.model.dungeon import Dungeon
from designer.model.grid import Box, Edge, Square, beside
from designer.model.level import Level
from designer.model.terrain import SOLID, Terrain, Wall

_BENDS_TRIED = 12


def route(level: Level, start: Square, end: Square) -> list[Square]:
    """With at most two bends, scraping along as few walls and through as few rooms as it can."""
    return min(_routes(start, end), key=lambda squares: _ugliness(level, squares))


def widened(squares: Sequence[Square], width: int) -> list[Square]:
    return list(dict.fromkeys(s for at in squares for s in Box.at(at, (width, width)).squares()))


def join(
    dungeon: Dungeon,
    level_id: int,
    squares: Sequence[Square],
    *,
    width: int = 1,
    rough: bool = False,
    doors: bool = False,
) -> Dungeon:
    """Dig along a route, breaking through thin walls. With `doors`, hang one at each room."""
    before = dungeon.level(level_id)
    rock = [s for s in widened(squares, width) if not before.is_floor(s) or before.cut(s)]
    dungeon = paint(dungeon, level_id, rock, Terrain.FLOOR.roughened(rough))
    hung: set[Square] = set()
    for step in pairwise(squares):
        level, edge = dungeon.level(level_id), Edge.between(*step)
        barrier, dug = level.barrier(edge), [s for s in step if not before.is_floor(s)]
        walled = barrier in SOLID
        at_room = barrier is Wall.OPENING and dug and any(room_at(level, s) for s in step)
        if doors and (walled or (at_room and hung.isdisjoint(dug))):
            slant = [s for s in cut_seams(level, Box.around(step)) if s.squares == edge.squares]
            if slant:
                dungeon, _ = hang_door(dungeon, level_id, doorway_in(level, slant[0]))
            elif not is_cut(level, edge):
                dungeon, _ = add_door(dungeon, level_id, DoorSite(edge))
            hung.update(dug)
        elif walled:
            dungeon = dungeon.with_level(level.changed(walls={edge: Wall.OPENING}))
    return dungeon


def line(start: Square, end: Square) -> list[Square]:
    """As straight as steps north, south, east and west allow, so that it can be walked."""
    (x, y), across, down = start, abs(end[0] - start[0]), abs(end[1] - start[1])
    squares, gone_across, gone_down = [start], 0, 0
    while (x, y) != end:
        if (2 * gone_across + 1) * down < (2 * gone_down + 1) * across:
            x, gone_across = x + (1 if end[0] > x else -1), gone_across + 1
        else:
            y, gone_down = y + (1 if end[1] > y else -1), gone_down + 1
        squares.append((x, y))
    return squares


def _routes(start: Square, end: Square) -> Iterator[list[Square]]:
    (x0, y0), (x1, y1) = start, end
    bends = [[(x, y0), (x, y1)] for x in _from_the_middle(x0, x1)]
    bends += [[(x0, y), (x1, y)] for y in _from_the_middle(y0, y1)]
    for corners in ([(x1, y0)], [(x0, y1)], *bends):
        legs = pairwise([start, *corners, end])
        yield [start, *(square for leg in legs for square in line(*leg)[1:])]


def _from_the_middle(a: int, b: int) -> list[int]:
    """Counted from `a`, so that the mirror image of a route is the route of the mirror image."""
    way = 1 if b > a else -1
    between = range(a + way, b, way * max(1, abs(a - b) // _BENDS_TRIED))
    return sorted(between, key=lambda v: abs(2 * v - a - b))


def _ugliness(level: Level, squares: list[Square]) -> int:
    on_route, score = set(squares), 0
    for behind, here, ahead in zip(squares, squares[1:], squares[2:], strict=False):
        if not level.is_floor(here):
            score += 1 + 8 * sum(level.is_floor(s) for s in beside(here) if s not in on_route)
            score += 3 * (behind[0] != ahead[0] and behind[1] != ahead[1])
            score += 5 * level.is_floor(behind)
    return score
