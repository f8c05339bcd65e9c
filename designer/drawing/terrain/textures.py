"""Stone, earth, grass, water and lava, as patterns that painters draw once and reuse.

Their colours are all solid, since a pattern in a PDF cannot be seen through.
"""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from random import Random

from designer.content.themes import Theme
from designer.drawing.art.paths import stone
from designer.drawing.scene import (
    Colour,
    Contour,
    Item,
    Path,
    Pattern,
    Point,
    Shape,
    lines,
    polygons,
    rounded,
)
from designer.geometry.hatching import PERIOD, hatch_cells, hatch_strokes
from designer.model.grid import Box

_PERIOD = 6
_SLABS = (
    [(0, 0, 1, 1)],
    [(0, 0, 1, 0.5), (0, 0.5, 1, 1)],
    [(0, 0, 0.6, 0.55), (0.6, 0, 1, 0.55), (0, 0.55, 1, 1)],
    [(0, 0, 1, 0.42), (0, 0.42, 0.45, 1), (0.45, 0.42, 1, 1)],
    [(0, 0, 0.42, 0.5), (0.42, 0, 1, 0.5), (0, 0.5, 0.62, 1), (0.62, 0.5, 1, 1)],
)
"""Ways to pave a square. No slab crosses the grid, so the squares can still be counted."""


def mixed(colour: Colour, other: Colour, share: float) -> Colour:
    pairs = zip(bytes.fromhex(colour[1:7]), bytes.fromhex(other[1:7]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex().upper()


def shaded(colour: Colour, by: float) -> Colour:
    """Lighter, or below nought, darker. Both lean to the warm side."""
    return mixed(colour, "#FFF9E8" if by > 0 else "#2E1C0E", abs(by))


def tuft(x: float, y: float, own: float) -> list[list[Point]]:
    """Three blades of grass."""
    tall, lean = 0.11 + 0.08 * own, 0.06 * (own * 7 % 1 - 0.5)
    return [
        [(x + 0.035 * n, y), (x + 0.095 * n + lean, y - tall * (1 - 0.3 * abs(n)))]
        for n in (-1, 0, 1)
    ]


@lru_cache(maxsize=8)
def rock(theme: Theme) -> Pattern:
    """What lies round the walls: hatching, or in colour, boulders."""
    if not (colour := theme.ground.boulder):
        strokes = Shape(lines(hatch_strokes()), None, theme.hatch, theme.hatch_width)
        return Pattern(PERIOD, [strokes])
    cells, tones = hatch_cells(0.025), (-0.22, -0.12, -0.04, 0.06, 0.16)
    boulders: list[Item] = []
    for index, tone in enumerate(tones):
        own = cells[index :: len(tones)]
        boulders.append(Shape(polygons(own), shaded(colour, tone)))
        boulders.append(Shape(polygons(map(_lit_face, own)), shaded(colour, tone + 0.09)))
    return Pattern(PERIOD, boulders)


def _lit_face(ring: Sequence[Point]) -> list[Point]:
    left, top = min(ring, key=sum)
    return [(left + (x - left) * 0.76, top + (y - top) * 0.76) for x, y in ring]


@lru_cache(maxsize=8)
def flagstones(theme: Theme) -> Pattern:
    colour, random = theme.ground.flagstone or theme.floor, Random(3)
    tones = [shaded(colour, by) for by in (0.1, 0.17, 0.24, 0.32)]
    tones += [mixed(tones[1], "#D9A871", 0.16), mixed(tones[2], "#9FA59C", 0.16)]
    slabs: dict[Colour, list[list[Point]]] = {tone: [] for tone in tones}
    for x, y in Box(0, 0, _PERIOD, _PERIOD).squares():
        turned = random.random() < 0.5
        for left, top, right, bottom in random.choice(_SLABS):
            ring = _chipped(left + 0.018, top + 0.018, right - 0.018, bottom - 0.018, random)
            ring = [(x + v, y + u) if turned else (x + u, y + v) for u, v in ring]
            slabs[random.choice(tones)].append(ring)
    items = [Shape(polygons(rings), tone) for tone, rings in slabs.items()]
    return Pattern(_PERIOD, [*items, _specks(random, 70, 0.014, colour)])


def _chipped(left: float, top: float, right: float, bottom: float, random: Random) -> list[Point]:
    a, b, c, d = (0.015 + 0.07 * random.random() ** 3 for _ in range(4))
    ring = [(left, top + a), (left + a, top), (right - b, top), (right, top + b)]
    return [*ring, (right, bottom - c), (right - c, bottom), (left + d, bottom), (left, bottom - d)]


@lru_cache(maxsize=8)
def earth(colour: Colour, blotched: bool) -> Pattern:
    random = Random(5)
    items = [_blots(random, shaded(colour, by)) for by in (-0.035, 0.06) if blotched]
    items += [_specks(random, 110, 0.02, shaded(colour, by)) for by in (-0.28, 0.35)]
    return Pattern(_PERIOD, items)


@lru_cache(maxsize=8)
def grass(theme: Theme) -> Pattern:
    colours, random, items = theme.ground, Random(8), list[Item]()
    if colours.earth:
        tones = mixed(colours.grass, colours.tuft, 0.13), mixed(colours.grass, "#E8E08A", 0.16)
        items += [_blots(random, tone) for tone in tones]
        items.append(_specks(random, 14, 0.03, "#FBF3CF"))
    blades = (blade for x, y in _spots(random, 0.86) for blade in tuft(x, y, random.random()))
    return Pattern(_PERIOD, [*items, Shape(lines(blades), None, colours.tuft, 0.026, "round")])


@lru_cache(maxsize=8)
def swell(colour: Colour, dense: bool) -> Pattern:
    """Rows of waves."""
    random, waves = Random(2), []
    for row in range(_PERIOD * (4 if dense else 2)):
        x, y = random.random(), (row + 0.5) / (4 if dense else 2)
        while x < _PERIOD:
            steps = random.randint(6, 12) if dense else random.randint(4, 7)
            waves.append([(x + n * 0.07, y + 0.03 * math.sin(n * 1.05)) for n in range(steps)])
            x += steps * 0.07 + random.uniform(0.15, 0.4) * (1 if dense else 3)
    return Pattern(_PERIOD, [Shape(lines(waves), None, colour, 0.028, "round")])


@lru_cache(maxsize=8)
def lava(theme: Theme) -> Pattern:
    """Plates of crust, afloat."""
    colour, crust, cells = theme.ground.lava, theme.ground.crust, hatch_cells(0.045)
    if not theme.shadow:
        return Pattern(PERIOD, [Shape(polygons(cells), mixed(colour, crust, 0.4))])
    glow = Shape(polygons(hatch_cells(0)), None, mixed(colour, "#FFF08A", 0.65), 0.035, "round")
    plates = [(cells[n::4], share) for n, share in enumerate((0.35, 0.55, 0.7, 0.9))]
    return Pattern(
        PERIOD, [glow, *(Shape(polygons(own), mixed(colour, crust, by)) for own, by in plates)]
    )


def _spots(random: Random, apart: float) -> Iterator[Point]:
    """Scattered, but evenly."""
    count = round(_PERIOD / apart)
    for x, y in Box(0, 0, count, count).squares():
        yield (x + 0.8 * random.random()) * apart, (y + 0.8 * random.random()) * apart


def _specks(random: Random, count: int, size: float, colour: Colour) -> Shape:
    spots = [(random.random() * _PERIOD, random.random() * _PERIOD) for _ in range(count)]
    return Shape(
        polygons(stone(x, y, size * random.uniform(0.7, 1.6), x) for x, y in spots), colour
    )


def _blots(random: Random, colour: Colour) -> Shape:
    """Soft patches, each of a few ovals run together."""
    ovals: list[Contour] = []
    for x, y in _spots(random, 2):
        for _ in range(4):
            wide, high = random.uniform(0.5, 1), random.uniform(0.3, 0.5)
            at = x + random.uniform(-0.35, 0.35), y + random.uniform(-0.3, 0.3)
            ovals += rounded(*at, wide, high, high / 2).contours
    return Shape(Path(ovals), colour)
