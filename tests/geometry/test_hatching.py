import pytest
import shapely

from designer.geometry.hatching import hatched_band
from designer.model.grid import Box


@pytest.mark.parametrize("centre", [(0, 0), (-13, 21), (403, -77)])
def test_the_band_round_a_wall_is_one_ring_with_a_hole_that_runs_the_other_way(centre):
    wall = shapely.Point(centre).buffer(9).boundary
    rings = hatched_band(wall, Box.at(centre, (1, 1)).grown(12))
    inner, outer = sorted(map(shapely.LinearRing, rings), key=lambda ring: ring.length)
    band = shapely.Polygon(outer, [inner])
    assert inner.is_ccw != outer.is_ccw
    assert band.contains(wall)
    assert wall.buffer(1.2).contains(band)
