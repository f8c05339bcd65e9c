"""A stream's way on under the rock: under boulders, then fading between dashed banks."""

import math
from random import Random

from designer.content.themes import Theme
from designer.drawing.art.paths import stone
from designer.drawing.scene import Group, Item, Shape, faded, lines, polygons
from designer.drawing.terrain.textures import shaded
from designer.geometry.streams import Mouth
from designer.model.terrain import Terrain

_FADES = 7


def mouth_scene(mouth: Mouth, theme: Theme) -> Group:
    """It is drawn flowing along x, from the middle of the wall."""
    (dx, dy), (x, y) = mouth.way, mouth.box.centre
    half = max(mouth.box.width, mouth.box.height) / 2 - 0.12
    length, colours = 0.7 if mouth.thin else 1.6, theme.ground
    lava = mouth.terrain.under is Terrain.LAVA
    deep = colours.deep_water if mouth.terrain.under is Terrain.DEEP_WATER else theme.water
    colour, bank = (colours.lava, colours.crust) if lava else (deep, theme.shore)

    def banks(reach: float) -> list[list[tuple[float, float]]]:
        along = [-0.16, *(reach * n / 4 for n in range(5))]
        return [[(u, side * half * (1 - 0.22 * max(u, 0))) for u in along] for side in (-1, 1)]

    items: list[Item] = []
    for n in range(_FADES):
        left, right = banks(length * (1 - 0.75 * n / (_FADES - 1)))
        strength = 1 if n == _FADES - 1 else 0.3
        items.append(Shape(polygons([left + right[::-1]]), faded(colour, strength)))
    dashed = lines(side[1:] for side in banks(length))
    items.append(Shape(dashed, None, bank, 0.05, dash=(0.16, 0.1)))
    random, count = Random(x * 4099 + y), math.ceil((half + 0.1) / 0.19)
    rock = shaded(colours.boulder, 0.1) if colours.boulder else theme.floor
    for n in sorted(range(count + 1), key=lambda n: abs(n - count / 2)):
        across = 2 * n / count - 1
        size = random.uniform(0.16, 0.22) + 0.08 * across**2
        boulder = stone(0.08 - 0.2 * across**2, across * (half + 0.1), size, random.random())
        items.append(Shape(polygons([boulder]), rock, theme.ink, 0.05, "round"))
    return Group(items, (dx, dy, -dy, dx, x + dx / 2, y + dy / 2))
