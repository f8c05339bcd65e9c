"""A row of hearts or boxes to cross off, on a hero's sheet."""

from dataclasses import replace

from designer.drawing.art.paths import read_path
from designer.drawing.scene import Item, Point, Shape, lines, placed, rounded
from designer.printing.layout.typesetting import (
    ASIDE,
    BODY,
    INK,
    MUTED,
    Strip,
    Style,
    rule,
    squeezed,
    write,
)
from designer.rulebook.handouts import Track

HINT = replace(ASIDE, size=7.5)

_HEART = read_path(
    "M 0 .46 C -.2 .3 -.52 .08 -.52 -.18 C -.52 -.5 -.12 -.56 0 -.24 "
    "C .12 -.56 .52 -.5 .52 -.18 C .52 .08 .2 .3 0 .46 Z"
)
_BOX = rounded(0, 0, 1, 1, 0.15)
_RED, _PINK = "#B5302C", "#F9C9C4"
_NAME, _FIVES_GAP = 124, 6
"""The room for its name, and between each five and the next."""
_MOST_BOXES = 100
"""Beyond this, a line to keep count on is of more use."""


def track_strip(track: Track, width: float, *, line_art: bool) -> Strip:
    room = width - _NAME
    size = (24 if track.boxes <= 10 else 16) if track.hearts else 17 if track.labels else 11
    middle = max(12, size / 2 + 2)
    items: list[Item] = [
        squeezed(track.name, 0, middle - 1, _NAME - 6, Style(10.5, 12, "bold")),
        squeezed(track.hint, 0, middle + 9, _NAME - 6, HINT),
    ]
    if track.boxes > _MOST_BOXES:
        tally = write(f"{track.boxes:,}, less:", _NAME, 16, BODY)
        return Strip(27, [*items, tally, rule(_NAME + 50, width, 18, colour=MUTED)])
    places: list[Point]
    if track.labels:
        step, height = room / track.boxes, 44.0
        places = [(_NAME + (n + 0.5) * step, 11) for n in range(track.boxes)]
        for (x, _), label in zip(places, track.labels, strict=True):
            for row, words in enumerate(label.splitlines()):
                items.append(squeezed(words, x, 29 + 9 * row, step - 2, Style(7.5, 9), 0.5))
    else:
        step = size * (1.2 if track.hearts else 1.16)
        each = 5 * int((room + _FIVES_GAP) / (5 * step + _FIVES_GAP))
        places = [
            (_NAME + size / 2 + n * step + n // 5 * _FIVES_GAP, middle + row * (size + 3))
            for row, n in (divmod(n, each) for n in range(track.boxes))
        ]
        height = max([middle + 14, *(y + size / 2 + 5 for _, y in places)])
    fill, edge = (_PINK, _RED) if track.hearts and not line_art else (None, INK)
    mark = Shape(_HEART if track.hearts else _BOX, fill, edge, 0.9 / size, "round")
    cross = Shape(
        lines([(-0.4, y), (0.4, -y)] for y in (-0.4, 0.4)), None, INK, 1.2 / size, "round"
    )
    for index, place in enumerate(places):
        items.append(placed([mark, *[cross] * (index in track.ticked)], place, size))
    return Strip(height, items)
