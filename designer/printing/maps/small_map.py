"""A level's map and legend in a band across the page, however small that makes it."""

from bisect import bisect
from itertools import accumulate

from designer.drawing.legend import legend
from designer.drawing.level_scene import map_area
from designer.drawing.scene import Item, placed
from designer.model.level import Level
from designer.model.things import Room
from designer.printing.layout.booklet import Booklet
from designer.printing.layout.one_sheet import Filled, even_fill
from designer.printing.layout.typesetting import (
    ASIDE,
    INK,
    Strip,
    height_of,
    paragraph,
    rule,
    stacked,
)
from designer.printing.maps.map_legend import LEGEND_WIDTH, bearings_beside, sign_strips
from designer.printing.maps.map_picture import LARGEST, extent, picture, pinned

DETAILED = 6.5
"""In points a square. A map that is any smaller has plain dots for its tokens."""
_SHRUNK = 0.8
_STEP = LEGEND_WIDTH * _SHRUNK
"""The legend is smaller than a booklet's, and this is the width of one of its columns."""
_FOOT = 10
_DEEPEST = 135
"""A legend right across the page is cut short rather than go deeper."""


class SmallMap:
    """Its size is known before it is drawn, which takes far longer. `most` is the band's depth."""

    def __init__(self, booklet: Booklet, level: Level) -> None:
        self._booklet, self._level = booklet, level
        self._across, self._down = extent(booklet, level)
        self._abreast = int(booklet.width / _STEP)
        signs = sign_strips(legend(level, booklet.look), LEGEND_WIDTH)
        room = (self._abreast - 0.5) * _DEEPEST / _SHRUNK
        self._signs = signs[: bisect(list(accumulate(sign.height for sign in signs)), room)]
        if left_out := len(signs) - len(self._signs):
            self._signs += paragraph(f"…and {left_out:,} more", LEGEND_WIDTH, ASIDE)
        self._depths = {n: _depth(self._legend(n, 1)) for n in range(1, self._abreast + 1)}

    def scale(self, most: float) -> float:
        """In points a square."""
        return self._best(most)[0]

    def drawn(self, most: float) -> Strip:
        booklet, level, area = self._booklet, self._level, map_area(self._level)
        scale, count = self._best(most)
        columns, down = self._legend(count, scale), self._down * scale
        if count == self._abreast:
            across, step, left, top = booklet.width, booklet.width / count, 0.0, down + 4
        else:
            across, step, top = booklet.width - count * _STEP - 6, _STEP, 0
            left, down = across + 6, max(down, _depth(columns))
        bare = level.changed(remove=level.all(Room))
        drawing = picture(booklet, level, bare, area, scale, DETAILED)
        items: list[Item] = [pinned([drawing], area.centre, across / 2, down / 2, scale)]
        for index, column in enumerate(columns):
            items.append(placed(stacked(column).items, (left + index * step, top + 2), _SHRUNK))
        depth = max(down, top + _depth(columns))
        return Strip(depth + _FOOT, [*items, rule(0, booklet.width, depth + 3, 0.6, INK)])

    def _best(self, most: float) -> tuple[float, int]:
        """The scale, and the legend's columns: beside the map, or all the way across below it."""
        width, most = self._booklet.width, most - _FOOT
        below = max(most - self._depths[self._abreast] - 4, most / 4)
        ways = [(min(width / self._across, below / self._down), self._abreast)]
        ways += [
            (min((width - count * _STEP - 6) / self._across, most / self._down), count)
            for count, depth in self._depths.items()
            if depth <= most and count < self._abreast
        ]
        scale, count = max(ways, key=lambda way: (min(way[0], LARGEST), -way[1]))
        return min(scale, LARGEST), count

    def _legend(self, count: int, scale: float) -> Filled:
        strips = [
            *self._signs,
            Strip(4, clings=True),
            bearings_beside(self._booklet, scale / _SHRUNK),
        ]
        return even_fill(strips, count, height_of(strips) + 1) or [strips]


def _depth(columns: Filled) -> float:
    return max(map(height_of, columns)) * _SHRUNK + 2
