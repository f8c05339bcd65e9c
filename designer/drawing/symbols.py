"""The map's signs for doors, stairs, traps and the like, each drawn about the origin."""

import math
from functools import lru_cache
from itertools import pairwise

from designer.content.themes import WHITE, Theme
from designer.drawing.icons import icon_path
from designer.drawing.scene import (
    Item,
    Path,
    Point,
    Shape,
    Text,
    disc,
    faded,
    lines,
    placed,
    polygons,
    rectangle,
    rounded,
)
from designer.model.grid import Compass
from designer.model.terrain import Wall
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
    style = "plain" if door.sealed and door.style == "arch" else door.style
    leaf = _secret(length, theme) if door.secret else _leaf(style, door.locked, length, theme)
    items: list[Item] = [placed(leaf, (0, 0), degrees=turn)]
    if door.secret:
        items.append(Text("S", (0, 0), 0.95, theme.secret, "bold", halo=theme.floor))
    if door.one_way:
        items.append(placed(_arrow(theme), (0, 0), degrees=turn + 180 * door.reversed))
    if door.secret and door.locked:
        items.append(placed(_flag("mdi6.lock", theme.ink, theme), (-0.36, 0.36)))
    if door.sealed:
        items.append(placed(_flag("mdi6.flash", theme.secret, theme), (-0.36, 0.36), 1.2))
    if door.trapped:
        items.append(placed(_flag("mdi6.close-thick", theme.secret, theme), (0.36, -0.36)))
    return items


@lru_cache(maxsize=16)
def _arrow(theme: Theme) -> list[Item]:
    """Through a wall that runs east and west, to the south. It leaves the door itself clear."""
    shaft = lines([[(0, -0.56), (0, -0.24)], [(0, 0.24), (0, 0.36)]])
    head = polygons([[(-0.18, 0.32), (0.18, 0.32), (0, 0.6)]])
    return [Shape(shaft, None, theme.ink, 0.08), Shape(head, fill=theme.ink)]


def one_way_sign(theme: Theme) -> list[Item]:
    """For the legend: a door and its arrow, within a square."""
    return [placed([*_leaf("plain", False, 1, theme), *_arrow(theme)], (0, 0), 0.8, 270)]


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
    if style == "curtain":
        folds = max(round((length - 0.2) / 0.4), 1)
        steps = (step / (12 * folds) for step in range(12 * folds + 1))
        wave = [((length - 0.2) * (t - 0.5), 0.1 * math.sin(math.tau * folds * t)) for t in steps]
        rings = [Shape(disc(x, 0, 0.09), fill=theme.ink) for x in (0.06 - half, half - 0.06)]
        return [Shape(lines([wave]), None, theme.ink, LINE, "round"), *rings]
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


@lru_cache(maxsize=16)
def bars_symbol(theme: Theme) -> list[Item]:
    """In a wall that runs east and west: a rail, with a ring for each bar."""
    rail = Shape(lines([[(-0.5, 0), (0.5, 0)]]), None, theme.ink, FINE)
    rings = Path([ring for x in (-1 / 3, 0, 1 / 3) for ring in disc(x, 0, 0.075).contours])
    return [rail, Shape(rings, theme.floor, theme.ink, 0.045)]


def wall_symbol(wall: Wall, theme: Theme) -> list[Item]:
    """For a window or bars."""
    return bars_symbol(theme) if wall is Wall.BARS else window_symbol(theme)


def stairs_symbol(stairs: Stairs, theme: Theme) -> list[Item]:
    width, length = stairs.size if stairs.facing in ("north", "south") else stairs.size[::-1]
    down, turn = stairs.way == "down", TURNS[stairs.facing]
    match stairs.style:
        case "straight":
            return [placed(_flight(width, length, theme), (0, 0), degrees=turn + 180 * (not down))]
        case "spiral":
            items = _spiral(min(width, length), down, theme)
        case "ladder":
            items = _ladder(length, down, theme)
        case "trapdoor":
            items = _trapdoor(width, length, down, theme)
        case "teleport":
            items, turn = _teleport(min(width, length), theme), 0
    return [placed(items, (0, 0), degrees=turn)]


def _polar(radius: float, degrees: float) -> Point:
    """Clockwise from the north."""
    return radius * math.sin(math.radians(degrees)), -radius * math.cos(math.radians(degrees))


def _spiral(across: int, down: bool, theme: Theme) -> list[Item]:
    """Entered from the north. The treads wind down into the dark, or up to a blank landing."""
    radius, count = across / 2 - 0.06, 7 + 3 * across
    angles = [30 + 300 * step / (count - 1) for step in range(count)]
    treads = lines([(0, 0), _polar(radius, angle)] for angle in angles)
    items: list[Item] = [Shape(disc(0, 0, radius), fill=theme.floor)]
    for step, (start, end) in enumerate(pairwise(angles) if down else (), 1):
        wedge = [(0, 0), *(_polar(radius, start + (end - start) * n / 4) for n in range(5))]
        items.append(Shape(polygons([wedge]), faded(theme.ink, 0.85 * (step / (count - 1)) ** 2.5)))
    rim = [_polar(radius, angle) for angle in range(30, 331, 5)]
    items += [
        Shape(treads, None, theme.ink, 0.04),
        Shape(lines([rim]), None, theme.ink, LINE, "round"),
    ]
    return [*items, Shape(disc(0, 0, 0.05 + 0.04 * across), fill=theme.ink)]


def _ladder(length: int, down: bool, theme: Theme) -> list[Item]:
    """One that goes down has its foot in a hole."""
    reach = length / 2 - 0.1
    rails = [[(x, -reach), (x, reach - 0.1 * down)] for x in (-0.19, 0.19)]
    rungs = [[(-0.19, y), (0.19, y)] for y in _spaced(2 * reach, 0.17) if y < reach - 0.1 * down]
    hole = Shape(disc(0, reach - 0.32, 0.38), faded(theme.ink, 0.3), theme.ink, FINE)
    return [*[hole] * down, Shape(lines(rails + rungs), None, theme.ink, FINE, "round")]


def _trapdoor(width: int, length: int, down: bool, theme: Theme) -> list[Item]:
    """Planks, two hinges and a ring. One in the ceiling is dashed."""
    across, along = width / 2 - 0.12, length / 2 - 0.12
    planks = lines([(x, -along), (x, along)] for x in _spaced(2 * across, 0.25))
    hinges = lines([(x, along + 0.05), (x, along - 0.22)] for x in (-0.6 * across, 0.6 * across))
    lid, dash = rectangle(0, 0, 2 * across, 2 * along), () if down else (0.12, 0.07)
    return [
        Shape(lid, (down and theme.materials.wood) or theme.floor, theme.ink, LINE, dash=dash),
        Shape(planks, None, theme.ink, 0.025),
        Shape(hinges, None, theme.ink, 0.09),
        Shape(disc(0, 0.22 - along, 0.085), theme.floor, theme.ink, 0.04),
    ]


def _teleport(across: int, theme: Theme) -> list[Item]:
    """A ring of marks round an eight-pointed star."""
    outer = across / 2 - 0.06
    inner, count = outer * 0.74, 6 + 6 * across
    dots = (_polar((outer + inner) / 2, 360 * step / count) for step in range(count))
    marks = Path([ring for at in dots for ring in disc(*at, outer * 0.055).contours])
    star = [_polar(inner * (0.95, 0.28, 0.62, 0.28)[step % 4], 22.5 * step) for step in range(16)]
    return [
        Shape(disc(0, 0, outer), theme.floor, theme.ink, FINE),
        Shape(disc(0, 0, inner), theme.water, theme.ink, 0.03),
        Shape(marks, fill=theme.ink),
        Shape(polygons([star]), fill=theme.ink),
    ]


def _flight(width: int, length: int, theme: Theme) -> list[Item]:
    """The treads taper the way that the stairs go down."""
    count = 4 * length if length == 1 else 3 * length
    treads = []
    for tread in range(count):
        y = (tread + 0.5) / count * (length - 0.12) - (length - 0.12) / 2
        half = (width / 2 - 0.14) * (1 - 0.78 * tread / (count - 1))
        treads.append([(-half, y), (half, y)])
    ground = Shape(rectangle(0, 0, width, length), theme.floor, theme.ink, 0.025)
    return [ground, Shape(lines(treads), None, theme.ink, LINE)]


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
def event_symbol(size: tuple[int, int], theme: Theme) -> list[Item]:
    """A flash in the corner of the squares that it covers, clear of whatever stands on them."""
    frame = rounded(0, 0, size[0] - 0.16, size[1] - 0.16, 0.16)
    dots = Shape(frame, None, theme.secret, 0.03, "round", dash=(0.01, 0.09))
    return [dots, placed(event_sign(theme), event_corner(size), 0.55)]


def event_corner(size: tuple[int, int]) -> tuple[float, float]:
    return size[0] / 2 - 0.24, 0.24 - size[1] / 2


def event_sign(theme: Theme) -> list[Item]:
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
