"""Bridges and stepping stones. Each square works out its direction from those round it."""

from collections.abc import Callable, Sequence
from random import Random

from designer.content.themes import Theme
from designer.drawing.art.paths import stone
from designer.drawing.scene import Item, Path, Point, Shape, faded, lines, polygons
from designer.drawing.terrain.textures import shaded
from designer.geometry.outlines import REACH
from designer.geometry.patches import CROSSINGS, Patches
from designer.model.grid import Square
from designer.model.level import Level
from designer.model.terrain import CROSSABLE, Terrain

_PLANK, _NARROWER, _LANDING = 0.25, 0.08, 0.25


def crossings_scene(patches: Patches, theme: Theme, detailed: bool) -> list[Item]:
    level, squares = patches.level, patches.squares(CROSSINGS)
    bridges = [s for s in squares if level.terrain(s).crossing is Terrain.BRIDGE]
    stones = [s for s in squares if level.terrain(s).crossing is Terrain.STEPPING_STONES]
    items = _stones(level, stones, theme) if stones else []
    return items + (_bridges(level, bridges, theme, detailed) if bridges else [])


def first_other(level: Level, square: Square, way: Square) -> Terrain | None:
    """What lies this way beyond the run of crossing or steps that a square is in, if it is near."""
    own = level.terrain(square).noun
    for n in range(1, REACH + 1):
        other = level.terrain((square[0] + way[0] * n, square[1] + way[1] * n))
        if other.noun != own:
            return other
    return None


def runs_east(level: Level, square: Square) -> bool:
    """A crossing has ground at its ends, and water or a wall at its sides."""

    def ends(*ways: Square) -> int:
        others = [first_other(level, square, way) for way in ways]
        return sum(1 if t and not _is_gap(t) else -1 for t in others if t is not None)

    return ends((-1, 0), (1, 0)) >= ends((0, -1), (0, 1))


def frame(square: Square, east: bool) -> Callable[[float, float], Point]:
    """Gives the point that is so far along a square, and so far across it."""
    x, y = square
    return lambda along, across: (x + along, y + across) if east else (x + across, y + along)


def _bridges(level: Level, squares: Sequence[Square], theme: Theme, detailed: bool) -> list[Item]:
    planks: list[list[list[Point]]] = [[], [], []]
    joints, rails, posts = [], [], []
    for square in squares:
        at = frame(square, east := runs_east(level, square))
        sides = (at(-1, 0), at(1, 0), at(0, -1), at(0, 1))
        back, on, left, right = (level.terrain((int(x), int(y))) for x, y in sides)
        start, end = -_overhang(back), 1 + _overhang(on)
        near, far = _NARROWER * _is_gap(left), 1 - _NARROWER * _is_gap(right)
        for n in range(round(start / _PLANK), round(end / _PLANK)):
            a, b = n * _PLANK, (n + 1) * _PLANK
            tone = (square[not east] * 4 + n) ** 2 % 7 % 3
            planks[tone].append([at(a, near), at(b, near), at(b, far), at(a, far)])
            joints += [[at(along, near), at(along, far)] for along in (a, b)]
        for side, across in ((left, near), (right, far)):
            if side and not (side.crossing or _is_gap(side)):
                joints.append([at(start, across), at(end, across)])
            elif not side.crossing:
                rails.append([at(start, across), at(end, across)])
                posts += [[at(u, across), at(u + 0.001, across)] for u in (start, end)]
        rails += [[at(u, near), at(u, far)] for side, u in ((back, 0), (on, 1)) if _is_gap(side)]
    wood = theme.materials.wood
    tones = [shaded(wood, by) for by in (0.18, 0.06, 0.28)] if wood else [theme.floor] * 3
    items = _shadow([ring for rings in planks for ring in rings], theme)
    items += [Shape(polygons(rings), tone) for rings, tone in zip(planks, tones, strict=True)]
    if detailed:
        items.append(Shape(lines(joints), None, theme.ink, 0.025))
    for path, width in ((lines(rails), 0.12), (lines(posts), 0.2)):
        items.append(Shape(path, None, theme.ink, width, "square"))
        items.append(
            Shape(path, None, theme.materials.dark_wood or theme.floor, width - 0.07, "square")
        )
    return items


def _is_gap(terrain: Terrain) -> bool:
    return terrain.cover in CROSSABLE


def _overhang(beyond: Terrain) -> float:
    """A bridge rests on the bank."""
    return _LANDING if beyond and not (beyond.crossing or _is_gap(beyond)) else 0


def _stones(level: Level, squares: Sequence[Square], theme: Theme) -> list[Item]:
    rings = []
    for square in squares:
        at, random = frame(square, runs_east(level, square)), Random(square[0] * 4099 + square[1])
        for along, across in ((0.25, 0.38), (0.75, 0.62)):
            middle = at(along, across + random.uniform(-0.06, 0.06))
            rings.append(stone(*middle, random.uniform(0.23, 0.28), random.random()))
    fill = theme.materials.stone or theme.floor
    return [*_shadow(rings, theme), Shape(polygons(rings), fill, theme.ink, 0.04, "round")]


def _shadow(rings: Sequence[Sequence[Point]], theme: Theme) -> list[Item]:
    if not theme.shadow:
        return []
    cast: Path = polygons([(x + 0.07, y + 0.11) for x, y in ring] for ring in rings)
    return [Shape(cast, faded(theme.ink, 0.2))]
