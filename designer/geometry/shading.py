"""The shadow on a flat shape that is lit from the upper left."""

from collections.abc import Sequence

import shapely
from shapely.affinity import translate

Ring = Sequence[tuple[float, float]]


def shadow_side(outline: Ring, least_area: float, deepest: float) -> list[Ring]:
    """The crescents along its lower right edges. A small shape has none."""
    shape = shapely.Polygon(outline).buffer(0) if len(outline) > 2 else shapely.Polygon()
    if shape.area < least_area:
        return []
    depth = min(deepest, 0.7 * shape.area / shape.length)
    shade = shape.difference(translate(shape, -depth, -depth * 0.45)).simplify(deepest / 40)
    patches = (patch for patch in shapely.get_parts(shade) if patch.area > least_area / 20)
    return [[(x, y) for x, y in patch.exterior.coords[:-1]] for patch in patches]
