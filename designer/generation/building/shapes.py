"""The outlines of rooms. Each lies in a box whose north-west square is 0, 0."""

from functools import cache
from math import atan2, sin, tau
from random import Random

from designer.content.props import prop_kind
from designer.generation.building.designs import RoomDesign, Shape, Size
from designer.geometry.polygons import Polygon, chamfered, oval
from designer.geometry.squaring import with_floor
from designer.model.cuts import Cut
from designer.model.grid import Box, Square, beside, flood
from designer.model.level import Level

Squares = dict[Square, Cut | None]
_SIDES: dict[Size, tuple[tuple[int, int], ...]] = {
    "small": ((4, 4), (5, 4), (4, 5), (5, 4)),
    "medium": ((5, 5), (5, 6), (6, 5), (7, 5), (5, 7), (6, 6)),
    "large": ((7, 7), (7, 8), (8, 7), (9, 7), (7, 9)),
    "great": ((9, 10), (9, 11), (11, 9), (11, 10)),
}
_LONG: dict[Size, tuple[int, int]] = {
    "small": (3, 6),
    "medium": (5, 7),
    "large": (5, 10),
    "great": (9, 13),
}
_ACROSS: dict[Size, int] = {"small": 5, "medium": 7, "large": 9, "great": 11}
_DEEP_GROUNDS = ("stream", "chasm", "lava", "ledge")


def box_for(design: RoomDesign, shape: Shape, random: Random) -> Box:
    """It is an odd or an even number of squares each way, so that its chief piece is central."""
    width, height = random.choice(_SIDES[design.size])
    even = shape in ("round", "octagon", "cross")
    if even:
        width = height = _ACROSS[design.size]
    elif shape == "long":
        width, height = _LONG[design.size]
        height += random.randrange(2)
    elif shape != "square":
        width, height = width + (shape != "apse"), height + 1
    if design.ground != "plain":
        width, height = max(width, 5), max(height, 7 if design.ground in _DEEP_GROUNDS else 5)
    chief = next((each for each in design.furniture if each.at in ("centre", "far wall")), None)
    across, deep = prop_kind(chief.prop).size if chief else (1, 1)
    if chief and (width - across) % 2:
        width += 1 if width <= 6 + even else -1
    if chief and chief.at == "centre" and (height - deep) % 2:
        height += 1
    if even:
        width = height = width + 2 * (width < 7 and design.ground in _DEEP_GROUNDS)
    return Box(0, 0, width, height)


def squares_of(shape: Shape, box: Box, random: Random) -> Squares:
    width, height = box.width, box.height
    if shape in ("round", "octagon", "apse"):
        return dict(_drawn(shape, box))
    squares = set(box.squares())
    if shape == "cave":
        squares = _cave(box, random)
    elif shape == "ell":
        squares -= set(Box(width - width // 2 + (width > 5), 0, width, height // 2).squares())
    elif shape == "cross":
        notch = 1 if width < 7 else 2 if width < 12 else 3
        squares = {
            (x, y) for x, y in squares if notch <= x < width - notch or notch <= y < height - notch
        }
    return dict.fromkeys(sorted(squares))


@cache
def _drawn(shape: Shape, box: Box) -> Squares:
    level = with_floor(Level(id=1), [_polygon(shape, box)])
    return {square: level.cut(square) for square in sorted(level.floor())}


def _polygon(shape: Shape, box: Box) -> Polygon:
    if shape == "round":
        return oval(box)
    if shape == "octagon":
        return chamfered(box, int(box.width / 3.3))
    rise = min(box.width // 2, (box.height - 1) // 2, 3)
    arch = oval(Box(0, 0, box.width, 2 * rise)).corners
    far_end = sorted((x, y) for x, y in arch if y <= rise)
    return Polygon(((*far_end, (box.width, box.height), (0, box.height)),))


def _cave(box: Box, random: Random) -> set[Square]:
    """A plump oval whose edge wanders in and out."""
    waves = [(lobes, random.uniform(0.05, 0.13), random.uniform(0, tau)) for lobes in (2, 3, 5)]
    x0, y0 = box.centre

    def holds(x: int, y: int) -> bool:
        across, down = (x + 0.5 - x0) / x0, (y + 0.5 - y0) / y0
        swell = sum(size * sin(lobes * atan2(down, across) + turn) for lobes, size, turn in waves)
        on_axis = min(abs(x + 0.5 - x0), abs(y + 0.5 - y0)) < 1
        return on_axis or abs(across) ** 2.3 + abs(down) ** 2.3 <= (1.02 + swell) ** 2.3

    squares = {square for square in box.squares() if holds(*square)}
    squares -= {s for s in squares if sum(near in squares for near in beside(s)) < 2}
    return set(flood((int(x0), int(y0)), squares))
