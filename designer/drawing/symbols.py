"""The map's signs for doors, stairs, traps and the like, each drawn about the origin."""

import math
from functools import lru_cache

from designer.content.themes import WHITE, Theme
from designer.drawing.icons import icon_path
from designer.drawing.scene import (
    Item,
    Path,
    Shape,
    Text,
    disc,
    lines,
    placed,
    polygons,
    rectangle,
    rounded,
)
from designer.model.grid import Compass
from designer.model.things import Door, Stairs

LINE = 0.06
FINE = 0.05
TURNS: dict[Compass, int] = {"south": 0, "west": 90, "north": 180, "east": 270}
"""Degrees by which to turn a sign that is drawn facing south."""

LABEL_SIZES = {"small": 0.45, "medium": 0.7, "large": 1.1}


def door_pose(door: Door) -> tuple[float, float]:
    """Its length, and the degrees by which it is turned from running east."""
    (x0, y0), (x1, y1) = door.ends
    return max(math.hypot(x1 - x0, y1 - y0), 0.5), math.degrees(math.atan2(y1 - y0, x1 - x0))


def door_symbol(door: Door, theme: Theme) -> list[Item]:
    length, turn = door_pose(door)
    leaf = _secret(length, theme) if door.secret else _leaf(door.style, door.locked, length, theme)
    items: list[Item] = [placed(leaf, (0, 0), degrees=turn)]
    if door.secret:
        items.append(Text("S", (0, 0), 0.95, theme.secret, "bold", halo=theme.floor))
    if door.secret and door.locked:
        items.append(placed(_flag("mdi6.lock", theme.ink, theme), (-0.36, 0.36)))
    if door.trapped:
        items.append(placed(_flag("mdi6.close-thick", theme.secret, theme), (0.36, -0.36)))
    return items


def _secret(length: float, theme: Theme) -> list[Item]:
    """The wall on each side of its letter. A wide one is dashed as far as it opens."""
    half = length / 2
    items: list[Item] = [_wall(-half, 0.2 - half, theme), _wall(half - 0.2, half, theme)]
    if length > 1.3:
        reach = lines([[(way * 0.36, 0), (way * (half - 0.28), 0)] for way in (-1, 1)])
        items.append(Shape(reach, None, theme.secret, 0.09, dash=(0.14, 0.08)))
    return items


@lru_cache(maxsize=256)
def _leaf(style: str, locked: bool, length: float, theme: Theme) -> list[Item]:
    """In a wall that runs east and west."""
    half = length / 2
    posts: list[Item] = [_wall(-half, 0.14 - half, theme), _wall(half - 0.14, half, theme)]
    if style == "portcullis":
        bars: list[Item] = [Shape(disc(x, 0, 0.085), fill=theme.ink) for x in _spaced(length, 0.25)]
        bolt = Shape(lines([[(-half, 0), (half, 0)]]), None, theme.ink, 0.04)
        return [*bars, bolt] if locked else bars
    if style == "arch" and not locked:
        return [Shape(rectangle(x, 0, 0.2, 0.3), fill=theme.ink) for x in (0.1 - half, half - 0.1)]
    width = length - (0.2 if style == "double" else 0.34)
    fill, mark = (theme.ink, theme.floor) if locked else (theme.floor, theme.ink)
    items = [*posts, Shape(rectangle(0, 0, width, 0.3), fill, theme.ink, LINE)]
    if style == "double":
        items.append(Shape(lines([[(0, -0.15), (0, 0.15)]]), stroke=mark, width=FINE))
    if locked:
        holes = (-0.18, 0.18) if style == "double" else (0,)
        items += [Shape(disc(x, 0, 0.075), fill=mark) for x in holes]
    return items


def open_leaves(door: Door, theme: Theme) -> Item:
    """A door swung open, in its place on the map. A wide one has a leaf on each side."""
    length, turn = door_pose(door)
    wide = length > 1.5
    reach, swing = min(length / 2 - 0.2, 0.9) if wide else 0.56, -75 if turn == 90 else 75
    leaf = [Shape(rectangle(reach / 2 + 0.02, 0, reach, 0.15), theme.floor, theme.ink, FINE)]
    hinges = [(0.16 - length / 2, swing), (length / 2 - 0.16, 180 - swing)][: 1 + wide]
    return placed([placed(leaf, (x, 0), 1, angle) for x, angle in hinges], door.middle, 1, turn)


def _spaced(length: float, gap: float) -> list[float]:
    """Even steps of about this gap along a line centred on the origin, leaving out its ends."""
    count = max(round(length / gap), 2)
    return [length * (step / count - 0.5) for step in range(1, count)]


def _wall(start: float, end: float, theme: Theme) -> Shape:
    return Shape(lines([[(start, 0), (end, 0)]]), None, theme.ink, theme.wall_width, "square")


def _flag(icon: str, colour: str, theme: Theme) -> list[Item]:
    """A small round tag on a door or a chest."""
    mark = placed([Shape(icon_path(icon), fill=colour)], (0, 0), 0.2)
    return [Shape(disc(0, 0, 0.18), theme.floor, colour, 0.035), mark]


@lru_cache(maxsize=16)
def window_symbol(theme: Theme) -> list[Item]:
    """In a wall that runs east and west."""
    pane = Shape(rectangle(0, 0, 0.64, 0.17), theme.water, theme.ink, 0.04)
    bar = Shape(lines([[(-0.32, 0), (0.32, 0)]]), stroke=theme.ink, width=0.025)
    return [_wall(-0.5, -0.4, theme), _wall(0.4, 0.5, theme), pane, bar]


def stairs_symbol(stairs: Stairs, theme: Theme) -> list[Item]:
    """The treads taper the way that the stairs go down."""
    width, length = stairs.size if stairs.facing in ("north", "south") else stairs.size[::-1]
    count = 4 * length if length == 1 else 3 * length
    treads = []
    for tread in range(count):
        y = (tread + 0.5) / count * (length - 0.12) - (length - 0.12) / 2
        half = (width / 2 - 0.14) * (1 - 0.78 * tread / (count - 1))
        treads.append([(-half, y), (half, y)])
    turn = TURNS[stairs.facing] + (180 if stairs.way == "up" else 0)
    ground = Shape(rectangle(0, 0, width, length), theme.floor, theme.ink, 0.025)
    return [placed([ground, Shape(lines(treads), None, theme.ink, LINE)], (0, 0), degrees=turn)]


@lru_cache(maxsize=64)
def trap_symbol(pit: bool, ledge: Compass | None, theme: Theme) -> list[Item]:
    half = 0.4 if pit else 0.29
    cross = lines([[(-half, -half), (half, half)], [(-half, half), (half, -half)]])
    items: list[Item] = [
        Shape(rectangle(0, 0, 2 * half, 2 * half), theme.floor, theme.secret, FINE),
        Shape(cross, stroke=theme.secret, width=0.04),
    ]
    if pit:
        items.append(Shape(rectangle(0, 0, 0.38, 0.38), fill=theme.secret))
    if pit and ledge:
        shelf = Shape(rectangle(0, 0.31, 0.8, 0.18), theme.floor, theme.ink, 0.04)
        items.append(placed([shelf], (0, 0), degrees=TURNS[ledge]))
    return items


@lru_cache(maxsize=64)
def trigger_symbol(size: tuple[int, int], theme: Theme) -> list[Item]:
    """A flash in the corner of the squares that it covers, clear of whatever stands on them."""
    frame = rounded(0, 0, size[0] - 0.16, size[1] - 0.16, 0.16)
    dots = Shape(frame, None, theme.secret, 0.03, "round", dash=(0.01, 0.09))
    return [dots, placed(trigger_sign(theme), trigger_corner(size), 0.55)]


def trigger_corner(size: tuple[int, int]) -> tuple[float, float]:
    return size[0] / 2 - 0.24, 0.24 - size[1] / 2


def trigger_sign(theme: Theme) -> list[Item]:
    """The flash alone, filling a square."""
    flash = placed([Shape(icon_path("mdi6.flash"), fill=theme.secret)], (0, 0), 0.58)
    return [Shape(disc(0, 0, 0.4), theme.floor, theme.secret, 0.07), flash]


@lru_cache(maxsize=64)
def chest_symbol(locked: bool, trapped: bool, theme: Theme) -> list[Item]:
    straps = lines([[(x, -0.24), (x, 0.24)] for x in (-0.19, 0.19)])
    items: list[Item] = [
        Shape(rounded(0, 0, 0.72, 0.48, 0.05), theme.chest, theme.ink, FINE),
        Shape(straps, stroke=theme.ink, width=0.04),
        Shape(disc(0, 0, 0.05), fill=theme.ink),
    ]
    if locked:
        items.append(placed(_flag("mdi6.lock", theme.ink, theme), (-0.29, 0.27)))
    if trapped:
        items.append(placed(_flag("mdi6.close-thick", theme.secret, theme), (0.29, -0.27)))
    return items


@lru_cache(maxsize=16)
def entrance_symbol(theme: Theme) -> list[Item]:
    fill, mark = (theme.hero, WHITE) if theme.solid_tokens else (theme.floor, theme.hero)
    diamond = polygons([[(0, -0.4), (0.4, 0), (0, 0.4), (-0.4, 0)]])
    return [
        Shape(diamond, fill, theme.hero, FINE, "round"),
        placed([Shape(icon_path("mdi6.flag-variant"), fill=mark)], (0.035, 0), 0.36),
    ]


def number_symbol(number: int, theme: Theme) -> list[Item]:
    digits = str(number)
    size = 0.74 if len(digits) < 2 else 1.24 / len(digits)
    ring = Shape(_NUMBER_RING, theme.floor, theme.ink, 0.045)
    return [ring, Text(digits, (0, 0), size, theme.ink, "bold")]


_NUMBER_RING: Path = disc(0, 0, 0.43)


def hidden_symbol(size: tuple[int, int], theme: Theme) -> list[Item]:
    """Marks what the players' map leaves out."""
    frame = rounded(0, 0, size[0] - 0.06, size[1] - 0.06, 0.12)
    return [Shape(frame, stroke=theme.secret, width=0.035, dash=(0.12, 0.08))]
