"""Walls that are typed as `+--+` and `|`, turned into the box lines that a sketch already has."""

import re
from collections.abc import Mapping, Set
from itertools import pairwise

from designer.model.grid import Square, beside

_TOP_CORNER = re.compile(r"(?<![-+])(?:\+-|--)")
_WORD = re.compile(r"[=:]|[^\W\d_]{3}")
_WALLED_ROW = re.compile(r" *[-+|][^=:]*[-+|] *")
_RULE = re.compile(r" *-+ *")
_BOX_LINES = {"-": "─", "|": "│"}
_LINE_END = re.compile(r"\r\n?|\n")


def has_typed_walls(text: str) -> bool:
    """Whether it has such walls round something other than words, as a table's frame has."""
    lines = _LINE_END.split(text)
    return any(_is_top(top, row) and not _WORD.search(row) for top, row in pairwise(lines))


def with_box_lines(text: str) -> str:
    """Every mark stays in its line and column. Text with no such walls is unchanged."""
    lines = _LINE_END.split(text)
    if not any(_is_top(*pair) for pair in pairwise(lines)):
        return text
    marks = {
        (x, y): mark
        for y, line in enumerate(lines)
        if _is_map_row(lines, y)
        for x, mark in enumerate(line)
        if mark in "-|+#."
    }
    changes = {at: _BOX_LINES[mark] for at, mark in marks.items() if mark in _BOX_LINES}
    changes |= dict.fromkeys(_corners(marks), "┼")
    changes |= dict.fromkeys(_corridors(marks, changes.keys()), ".")
    return "\n".join(
        "".join(changes.get((x, y), mark) for x, mark in enumerate(line))
        for y, line in enumerate(lines)
    )


def _is_top(top: str, row: str) -> bool:
    return any(row[found.start() : found.start() + 1] == "|" for found in _TOP_CORNER.finditer(top))


def _is_map_row(lines: list[str], y: int) -> bool:
    """Not a title, its underline or a legend."""
    line = lines[y]
    if _RULE.fullmatch(line):
        ends = line.index("-"), line.rindex("-")
        near = lines[max(y - 1, 0) : y + 2]
        return any(row[x : x + 1] == "|" for row in near for x in ends)
    return bool(not _WORD.search(line) or _WALLED_ROW.fullmatch(line) or ".." in line)


def _corners(marks: Mapping[Square, str]) -> set[Square]:
    """Each `+` that is wall. One in a straight run of wall is a door, unless the map is a maze."""
    crosses = {at for at, mark in marks.items() if mark == "+"}
    xs, ys = (sorted({at[axis] for at in crosses}) for axis in (0, 1))
    even = all(len(a) > 2 and len({q - p for p, q in pairwise(a)}) == 1 for a in (xs, ys))
    if even and len(crosses) == len(xs) * len(ys):
        return crosses

    def is_corner(at: Square) -> bool:
        north, east, south, west = (marks.get(near, " ") in "-|+" for near in beside(at))
        turns = (north or south) and (east or west)
        return turns or north + east + south + west == 1

    return set(filter(is_corner, crosses))


def _corridors(marks: Mapping[Square, str], walls: Set[Square]) -> set[Square]:
    """Every `#`, if a doorway opens on a line of them, as in Rogue."""
    hashes = {at for at, mark in marks.items() if mark == "#"}

    def is_doorway(at: Square) -> bool:
        north, east, south, west = (near in walls for near in beside(at))
        return marks.get(at, " ") in "+." and (north and south) != (east and west)

    steps = (near for at in hashes if not marks.keys() >= set(beside(at)) for near in beside(at))
    return hashes if any(is_doorway(at) for at in steps if at not in walls) else set()
