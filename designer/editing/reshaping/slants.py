"""Laying a corridor where walls leave the grid: at a slanted or curved wall, or diagonally."""

import math
from collections.abc import Iterator, Sequence, Set
from itertools import product

from designer.editing.reshaping.courses import shortest_walk
from designer.editing.reshaping.ports import End, Port
from designer.editing.reshaping.routing import Host
from designer.editing.slanted import diagonal_route
from designer.geometry.cuts import squares_overlapped
from designer.geometry.polygons import Polygon, swept
from designer.geometry.regions import Region, region_at
from designer.geometry.seams import Seam, chains, chord, seams
from designer.geometry.squaring import with_floor, with_lines
from designer.model.grid import Box, Square
from designer.model.level import Level
from designer.model.terrain import Terrain, Wall
from designer.model.things import Door

_STRAY = 0.3
"""How far a doorway may be from a straight line, and still be drawn as one."""
_PORTS_TRIED, _DIAGONALS_DUG = 14, 3
_BEND = 2.0


def dug_as_shape(
    level: Level, outline: Sequence[Polygon], ground: Terrain, ends: Sequence[End]
) -> tuple[Level, set[Square], list[list[Seam]]]:
    """Right up to the walls that it meets. Also gives its squares, and its mouth at each end."""
    rooms = [region_at(level, end.port.first) or Region(frozenset()) for end in ends]
    near = [Box.around(end.port.squares).grown(2) for end in ends]

    def end_at(square: Square) -> int | None:
        found = (n for n, room in enumerate(rooms) if near[n].holds(square) and square in room)
        return next(found, None)

    dug = with_floor(
        level, outline, ground, lambda s: Wall.THIN if end_at(s) is None else Wall.OPENING
    )
    squares = {s for s in squares_overlapped(dug, outline) if not level.is_floor(s)}
    mouths: list[list[Seam]] = [[] for _ in ends]
    for seam in {seam.ends: seam for box in near for seam in seams(dug, box)}.values():
        others = [square for square in seam.squares if square not in squares]
        n = end_at(others[0]) if len(others) == 1 else None
        if seam.barrier is Wall.OPENING and n is not None:
            mouths[n].append(seam)
    return dug, squares, mouths


def is_slanted(mouth: Sequence[Seam], port: Port) -> bool:
    """Whether a mouth is too far from its port's edges for a door to stand on them."""
    axis = int(port.way[0] == 0)
    line = port.edges[0][:2][axis]
    return any(abs(end[axis] - line) > _STRAY for seam in mouth for end in seam.ends)


def hung(level: Level, mouth: Sequence[Seam], door: Door) -> Level | None:
    """With the door across the whole of a mouth, if that is one straight gap."""
    lines = [seam.ends for seam in mouth]
    if len(chains(lines)) != 1:
        return None
    (x0, y0), (x1, y1) = ends = chord(lines)
    length = math.dist(*ends)
    off = (abs((x - x0) * (y1 - y0) - (y - y0) * (x1 - x0)) for line in lines for x, y in line)
    if length < 0.7 or max(off) > _STRAY * length:
        return None
    level = with_lines(level, [(line, door.but(recess=None)) for line in lines])
    barriers = (seam.barrier for seam in seams(level, Box.around(mouth[0].squares)))
    return level if any(isinstance(b, Door) and b.id == door.id for b in barriers) else None


def diagonals(
    level: Level, start: End, end: End, ground: Terrain
) -> Iterator[tuple[Level, list[Port], set[Square]]]:
    """The best ways to dig at 45° between two ends, with their doors, slices and squares."""
    hosts, width = [Host(level, each) for each in (start, end)], start.port.width
    if any(len(each.doors) > 1 or each.fixed for each in (start, end)):
        return
    for line, ports in _lines(level, hosts, width):
        ends = [each.slid(port) for each, port in zip((start, end), ports, strict=True)]
        laid: Level | None
        laid, squares, mouths = dug_as_shape(level, swept(line, width), ground, ends)
        for each, mouth in zip(ends, mouths, strict=True):
            if not mouth or len(chains([seam.ends for seam in mouth])) > 1:
                laid = None
            elif laid and each.doors:
                laid = hung(laid, mouth, each.doors[0])
        first, last = ([s for m in mouth for s in m.squares if s in squares] for mouth in mouths)
        if laid and (walk := shortest_walk(squares, first, last)):
            yield laid, [Port(square, start.port.way, 1) for square in walk], squares


def _lines(
    level: Level, hosts: list[Host], width: int
) -> list[tuple[list[Square], tuple[Port, Port]]]:
    """From just inside one wall to just inside the other, clear of all else. The best first."""
    near, far = (sorted(host.ports, key=host.ports.__getitem__)[:_PORTS_TRIED] for host in hosts)
    ranked = []
    for one, other in product(near, far):
        a, b = (_whole_block(level, port) for port in (one, other))
        across, down = sorted((abs(a[0] - b[0]), abs(a[1] - b[1])))
        if across > 1:
            bends = min(2, down - across)
            cost = hosts[0].ports[one] + hosts[1].ports[other] + _BEND * bends + down / 2
            ranked.append((cost, a, b, (one, other)))
    found: dict[tuple[Square, Square], tuple[list[Square], tuple[Port, Port]]] = {}
    for _, a, b, ports in sorted(ranked):
        if _is_clear(level, line := diagonal_route(a, b), width, hosts):
            found.setdefault((a, b), (line, ports))
        if len(found) == _DIAGONALS_DUG:
            break
    return list(found.values())


def _whole_block(level: Level, port: Port) -> Square:
    """The north-west corner of the first block behind a port that no wall cuts."""
    blocks = (port.ahead(1 - depth).back.block for depth in range(3))
    block = next((b for b in blocks if not level.cuts_in(b)), port.ahead().back.block)
    return block.left, block.top


def _is_clear(level: Level, line: list[Square], width: int, hosts: list[Host]) -> bool:
    """Whether it leaves each room at once, and comes near no other floor."""
    for n, corner in enumerate(line):
        own: Set[Square] = set()
        for host, steps in zip(hosts, (n, len(line) - 1 - n), strict=True):
            own |= host.squares if steps <= width + 1 else set()
        around = Box.at(corner, (width, width)).grown(1).squares()
        if not all(square in own for square in around if level.is_floor(square)):
            return False
    return not all(map(level.is_floor, line))
