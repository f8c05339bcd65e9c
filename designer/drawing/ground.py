"""What lies on the floor: water, chasms, the grid, shadows and pebbles."""

from designer.content.themes import Theme
from designer.drawing.art.paths import stone
from designer.drawing.scene import (
    Item,
    Shape,
    faded,
    lines,
    polygons,
)
from designer.geometry.outlines import Outlines
from designer.geometry.patches import Patches
from designer.model.grid import Box

DETAILED_FROM = 8
"""Pixels or points a square. Any smaller, hatching and icons are only noise."""


def ground_scene(
    outlines: Outlines, patches: Patches, area: Box, theme: Theme, pixels: float
) -> list[Item]:
    """What lies on the floor, and is cut off by the walls."""
    items: list[Item] = []
    detailed = pixels >= DETAILED_FROM
    if water := patches.water():
        items.append(Shape(polygons(water), theme.water, theme.shore, 0.05))
        if detailed:
            waves = (
                [(x - 0.22, y), (x - 0.11, y - 0.06), (x, y), (x + 0.11, y - 0.06), (x + 0.22, y)]
                for x, y in patches.ripples()
            )
            faint = faded(theme.shore, 0.45)
            items.append(Shape(polygons(patches.water(0.2)), None, faint, 0.025))
            items.append(Shape(lines(waves), None, faint, 0.035, "round"))
    if detailed:
        columns = ([(x, area.top), (x, area.bottom)] for x in range(area.left, area.right + 1))
        rows = ([(area.left, y), (area.right, y)] for y in range(area.top, area.bottom + 1))
        width = min(0.04, 1.2 / pixels)
        items += [Shape(lines(each), None, theme.grid, width) for each in (columns, rows)]
    if chasm := patches.chasm():
        items.append(Shape(polygons(chasm), theme.chasm, theme.ink, 0.06, "round"))
        depths = (0.22, 0.5) if detailed else ()
        items += [Shape(polygons(patches.chasm(d)), faded(theme.ink, 0.25)) for d in depths]
    if detailed and theme.shadow:
        items += [Shape(polygons(outlines.shadow(n)), theme.shadow) for n in (0.18, 0.26, 0.34)]
    if detailed and (pebbles := patches.pebbles()):
        stones = polygons(stone(x, y, 0.06 + 0.09 * own**2, own) for x, y, own in pebbles)
        items.append(Shape(stones, theme.floor, theme.ink, 0.03, "round"))
    return items
