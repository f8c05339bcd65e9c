"""Where a stream goes on under the rock: the end of a channel twice as long as it is wide.

#####     #####
#.~.#     #~~~#     The left is a stream, and the right is a pool. It is only drawn so:
#.~.#     #~~~#     nobody can follow a stream into the rock.
#.~.#     #...#
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from designer.model.grid import Box, Square
from designer.model.level import Level
from designer.model.terrain import EVERY_TERRAIN, Terrain

_WIDEST_END, _WIDEST = 3, 5
_SHORTEST, _LONG_ENOUGH = 3, 8
STREAM_REACH = _LONG_ENOUGH + 1
"""Whether there is a mouth depends on squares this far from what is drawn of it."""

_FLOWING = (Terrain.WATER, Terrain.DEEP_WATER, Terrain.LAVA)
_SIGNS = {t: "~" if t.under in _FLOWING else "." for t in EVERY_TERRAIN} | {Terrain.ROCK: "#"}
_SKETCH = bytes(ord(_SIGNS.get(Terrain(value), ".")) for value in range(256))
_ROOFED = frozenset(t for t in EVERY_TERRAIN if t.under in _FLOWING and not t.open_sky)
_RUN = re.compile("~+")


class Mouth(NamedTuple):
    box: Box
    """The stream's last row of squares."""
    way: Square
    """The step from there into the rock."""
    terrain: Terrain
    thin: bool
    """There is floor again just beyond the rock."""


def mouths(level: Level, area: Box) -> list[Mouth]:
    """Those that show in an area. Outdoors, a stream simply runs off the map."""
    near, box = area.grown(2), area.grown(STREAM_REACH + 1)
    if _ROOFED.isdisjoint(b"".join(level.rows(near))):
        return []
    rows = [row.translate(_SKETCH).decode() for row in level.rows(box)]
    text = "".join(rows)
    columns = [text[x :: box.width] for x in range(box.width)]
    found = []
    for lines, upright in ((rows, True), (columns, False)):
        for step in (-1, 1):
            for line, start, end in _ends(lines, step):
                at, size = (start, line), (end - start, 1)
                at, size = (at, size) if upright else (at[::-1], size[::-1])
                last = Box.at((box.left + at[0], box.top + at[1]), size)
                terrain = level.terrain((last.left + size[0] // 2, last.top + size[1] // 2))
                if last.meets(near) and not terrain.open_sky:
                    thin = bool(lines[line + 2 * step][start:end].strip("#"))
                    found.append(Mouth(last, (0, step) if upright else (step, 0), terrain, thin))
    return found


def _ends(lines: Sequence[str], step: int) -> Iterator[tuple[int, int, int]]:
    """The line, start and end of each run that has rock one step on, and a channel behind it."""
    for index in range(_LONG_ENOUGH, len(lines) - _LONG_ENOUGH):
        for start, end in map(re.Match.span, _RUN.finditer(lines[index])):
            if end - start <= _WIDEST_END and not lines[index + step][start:end].strip("#"):
                behind = [lines[index - step * n] for n in range(1, _LONG_ENOUGH)]
                if _is_channel(behind, start, end):
                    yield index, start, end


def _is_channel(behind: Sequence[str], start: int, end: int) -> bool:
    widest, left, right = end - start, start - 3, end + 3
    for length, line in enumerate(behind, 2):
        runs = [run for run in _RUN.finditer(line) if run.start() < end and run.end() > start]
        if len(runs) != 1:
            return False
        start, end = runs[0].span()
        widest = max(widest, end - start)
        if widest > _WIDEST or start < left or end > right:
            return False
        if length >= min(max(_SHORTEST, 2 * widest), _LONG_ENOUGH):
            return True
    return False
