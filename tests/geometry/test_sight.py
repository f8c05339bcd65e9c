from random import Random

from designer.geometry.sight import RANGE, line_to, shadows

SPAN = 2 * RANGE + 1


def sides_met(dx, dy):
    x = y = 0
    for to_x, to_y in line_to(dx, dy):
        if x != to_x:
            yield from ((max(x, to_x), each, False) for each in (y, to_y))
        if y != to_y:
            yield from ((each, max(y, to_y), True) for each in (x, to_x))
        x, y = to_x, to_y


def test_a_square_is_in_the_shadow_of_just_the_sides_that_its_line_meets():
    corners_and_axes = [(x, y) for x in (-RANGE, 0, RANGE) for y in (-RANGE, 0, RANGE)]
    squares = [(x, y) for x in range(-RANGE, RANGE + 1) for y in range(-RANGE, RANGE + 1)]
    for dx, dy in corners_and_axes + Random(1).sample(squares, 60):
        bit = 1 << (dy + RANGE) * SPAN + dx + RANGE
        assert {side for side, mask in shadows().items() if mask & bit} == set(sides_met(dx, dy))
