"""The lines that stop figures on a virtual tabletop. Each lies where the picture draws it."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count, pairwise

from designer.drawing.scene import Point
from designer.geometry.outlines import Outlines, rings_around
from designer.geometry.seams import Seam, chains, chord, seams, with_jambs
from designer.geometry.touching import Run, Segment, merged
from designer.model.grid import Box, Edge, Square
from designer.model.level import Level
from designer.model.terrain import Terrain, Wall
from designer.model.things import Door

_INSET = 0.125


def inner_seams(level: Level, area: Box) -> list[Seam]:
    """Those with floor on both sides. Against rock, anything is plain wall."""
    drawn = with_jambs(seams(level, area))
    return [seam for seam in drawn if all(map(level.is_floor, seam.squares))]


def rock_faces(level: Level, area: Box) -> list[Run]:
    return merged([[*ring, ring[0]] for ring in Outlines(level, area).floor()])


def wall_lines(inner: Sequence[Seam], *kinds: Wall) -> list[Run]:
    return merged(seam.ends for seam in inner if seam.barrier in kinds)


def door_lines(level: Level, inner: Sequence[Seam]) -> list[tuple[Door, Segment]]:
    """Each runs from wall to wall, so that no gap is left beside it."""
    lines = defaultdict(list)
    for ends, _, door in inner:
        if isinstance(door, Door):
            lines[door.id].append(ends)
    return [
        (door, chord([lines[door.id][n] for n in chain]))
        for door in level.all(Door)
        for chain in chains(lines[door.id])
    ]


def is_shut(door: Door) -> bool:
    return door.style != "arch" or door.locked or door.sealed or door.secret


def with_secret_doors(level: Level, edges: Sequence[Edge]) -> Level:
    ids = count(max((thing.id for thing in level.things()), default=0) + 1)
    doors = [Door(id=next(ids), at=edge[:2], side=edge.side, secret=True) for edge in edges]
    return level.changed(put=doors)


def chasm_rims(level: Level) -> list[list[Point]]:
    """Deep water and lava have them too."""
    return outlines([at for at in level.floor() if level.terrain(at).ground is Terrain.CHASM])


def outlines(squares: Sequence[Square]) -> list[list[Point]]:
    """A little inside the squares: never along a wall, nor in the way of a step past a corner."""
    found = []
    for ring in rings_around(squares):
        corners = [complex(*corner) for corner in ring]
        ways = [(b - a) / abs(b - a) for a, b in pairwise([corners[-1], *corners, corners[0]])]
        # Every ring runs with its squares on the same hand, a quarter turn from its way.
        turns = zip(corners, pairwise(ways), strict=True)
        inset = [corner + _INSET * 1j * (into + out) for corner, (into, out) in turns]
        found.append([(at.real, at.imag) for at in (*inset, inset[0])])
    return found
