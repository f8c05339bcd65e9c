"""The shadow on a flat shape that is lit from the upper left."""

from collections.abc import Sequence

import shapely
from shapely.affinity import translate

Ring = Sequence[tuple[float, float]]


def shadow_side(outline: Ring, least_area: float, deepest: float) -> list[Ring]:
    """The crescents along its lower right edges. A small shape has none."""
    shape = shapely.polygons(outline) if len(outline) > 2 else None
    if shape is None or shape.area < least_area:
        return []
    depth = min(deepest, 0.7 * shape.area / shape.length)
    shape = shape if shape.is_valid else shape.buffer(0)
    shade = shape.difference(translate(shape, -depth, -depth * 0.45)).simplify(deepest / 40)
    patches = (patch for patch in shapely.get_parts(shade) if patch.area > least_area / 20)
    return [[*map(tuple, shapely.get_coordinates(p.exterior)[:-1].tolist())] for p in patches]
