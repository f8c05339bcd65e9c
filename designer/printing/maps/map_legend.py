"""What goes beside a map: the signs that it uses, its scale, and north."""

from dataclasses import replace

from designer.drawing.scene import Item, Shape, placed, polygons, rectangle
from designer.printing.layout.booklet import Booklet
from designer.printing.layout.typesetting import (
    ASIDE,
    INK,
    SMALL,
    Strip,
    Style,
    marked,
    paragraph,
    stacked,
    write,
)

LEGEND_WIDTH = 92
_CAPTION = replace(ASIDE, colour=INK)
_NAME = replace(SMALL, leading=10)
_TICK = Style(7, 9)


def sign_strips(signs: dict[str, list[Item]], width: float) -> list[Strip]:
    return [
        stacked([*marked(paragraph(name, width, _NAME, 22), placed(sign, (8, 5), 14)), Strip(6)])
        for name, sign in signs.items()
    ]


def bearings_beside(booklet: Booklet, scale: float) -> Strip:
    """For the foot of a narrow column."""
    caption = paragraph(booklet.rules.scale, LEGEND_WIDTH, _CAPTION)
    return stacked([_scale_bar(scale)[0], *caption, Strip(6), _north()])


def bearings_below(booklet: Booklet, scale: float) -> Strip:
    """One line across the page."""
    bar, length = _scale_bar(scale)
    caption = write(booklet.rules.scale, length + 16, 12, _CAPTION)
    return Strip(26, [bar.at(0, 7), caption, _north().at(booklet.width - 42, 1)])


def _scale_bar(scale: float) -> tuple[Strip, float]:
    """And its length. `scale` is in points a square."""
    steps = (1, 2, 5, 10, 20, 50, 100, 200)
    step = next((step for step in steps if step * scale >= 9), steps[-1])
    count = max(2, min(6, int((LEGEND_WIDTH - 8) / (step * scale)) // 2 * 2))
    wide = step * scale
    items: list[Item] = [
        Shape(rectangle((n + 0.5) * wide + 2, 2.5, wide, 3.5), None if n % 2 else INK, INK, 0.5)
        for n in range(count)
    ]
    items += [write(str(n * step), n * wide + 2, 13, _TICK, 0.5) for n in (0, count // 2, count)]
    return Strip(17, items), count * wide


def _north() -> Strip:
    dark, light = ([(6, 0.5), (x, 20), (6, 15.5)] for x in (0.5, 11.5))
    items: list[Item] = [
        Shape(polygons([dark]), INK, INK, 0.5, "round"),
        Shape(polygons([light]), None, INK, 0.5, "round"),
        write("North", 18, 15, _CAPTION),
    ]
    return Strip(21, items)
