"""Broken walls. A thin wall is drawn as one where there is no roof on either side of it."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from random import Random

from designer.content.themes import Theme
from designer.drawing.art.paths import stone
from designer.drawing.scene import Item, Point, Shape, faded, polygons
from designer.drawing.terrain.textures import shaded
from designer.geometry.outlines import Ring

_BLOCK = 0.36


def ruins_scene(walls: Iterable[tuple[Point, Point]], theme: Theme) -> list[Item]:
    """Each wall is a short line. Its blocks depend only on where it is, and leave no gap."""
    sides = [sorted(wall) for wall in walls]
    if not sides:
        return []
    meeting = Counter(point for side in sides for point in side)
    blocks: list[list[Ring]] = [[], [], []]
    rubble: list[Ring] = []
    for first, last in sorted(sides):
        laid, fallen = _masonry(first, last)
        for tone, block in laid:
            blocks[tone].append(block)
        rubble += fallen
        for end, other in ((first, last), (last, first)):
            rubble += _broken_end(end, other) if meeting[end] == 1 else []
    colour = theme.ground.boulder
    tones = [shaded(colour, by) for by in (0.12, -0.08, 0.26)] if colour else []
    tones = tones or [theme.ink, theme.ink, theme.ink]
    items: list[Item] = []
    if theme.shadow:
        cast = ([(x + 0.11, y + 0.13) for x, y in ring] for rings in blocks for ring in rings)
        items.append(Shape(polygons(cast), faded(theme.ink, 0.2)))
    loose = tones[0] if colour else theme.floor
    items.append(Shape(polygons(rubble), loose, theme.ink, 0.03, "round"))
    line = (theme.ink, 0.05) if colour else (theme.floor, 0.022)
    return items + [
        Shape(polygons(rings), tone, *line, "round")
        for rings, tone in zip(blocks, tones, strict=True)
    ]


@lru_cache(maxsize=2048)
def _masonry(first: Point, last: Point) -> tuple[list[tuple[int, Ring]], list[Ring]]:
    """Its blocks, each with the index of its tone, and what has fallen beside it."""
    start, run = complex(*first), complex(*last) - complex(*first)
    random, way = Random(f"{first[0]:.2f} {first[1]:.2f} {last[1]:.2f}"), run / abs(run)
    count = max(1, round(abs(run) / _BLOCK + random.uniform(-0.6, 0.3)))
    cuts = [0, *((n + random.uniform(-0.2, 0.2)) / count for n in range(1, count)), 1]
    blocks = [
        (random.randrange(3), _block(start + run * a, start + run * b, way, random))
        for a, b in pairwise(cuts)
    ]
    beside = start + run * random.random() + way * 1j * random.choice((-0.33, 0.33))
    return blocks, _heap(beside, 0.09, random) if random.random() < 0.45 * abs(run) else []


@lru_cache(maxsize=512)
def _broken_end(end: Point, other: Point) -> list[Ring]:
    """Rubble on both sides, so that the gap itself stays clear."""
    at, run = complex(*end), complex(*end) - complex(*other)
    aside, random = run / abs(run) * 0.25j, Random(f"{at:.2f}")
    return _heap(at + aside, 0.12, random) + _heap(at - aside, 0.12, random)


def _block(start: complex, end: complex, way: complex, random: Random) -> Ring:
    """Now and then one face of it has fallen away."""
    faces = [random.uniform(0.13, 0.22), random.uniform(0.13, 0.22)]
    if random.random() < 0.3:
        faces[random.randrange(2)] = 0.06
    left, right, chip = way * -1j * faces[0], way * 1j * faces[1], way * 0.035
    corners = [start + left * 0.7, start + left + chip, end + left - chip, end + left * 0.7]
    corners += [end + right * 0.7, end + right - chip, start + right + chip, start + right * 0.7]
    return [(corner.real, corner.imag) for corner in corners]


def _heap(at: complex, spread: float, random: Random) -> list[Ring]:
    spots = [at + complex(random.uniform(-1, 1), random.uniform(-1, 1)) * spread for _ in range(2)]
    return [stone(s.real, s.imag, random.uniform(0.05, 0.1), random.random()) for s in spots]
