"""The roster's line for one figure: where it is, its name, and its boxes to tick."""

from dataclasses import replace
from typing import NamedTuple

from designer.drawing.scene import Item, Path, Shape, placed, rectangle
from designer.model.level import Level
from designer.model.things import Monster, Room
from designer.printing.layout.booklet import Booklet
from designer.printing.layout.columns import GUTTER, column_width
from designer.printing.layout.typesetting import (
    ASIDE,
    INK,
    MUTED,
    SMALL,
    Strip,
    Style,
    capitals,
    rule,
    squeezed,
    write,
)
from designer.printing.maps.room_numbers import number_sign, number_width
from designer.rulebook.rulebook import Summary

LINE = 15.5
_ROOM, _NAME, _BOXES = 22, 42, 103
"""Where the parts of a figure's line are."""

_BOX, _BOX_STEP, _FIVES_GAP = 8, 9.6, 3.5
_MARK = Style(5.8, 7, colour=MUTED)


class Figure(NamedTuple):
    level: Level | None
    """None for a wandering monster."""
    monster: Monster
    name: str
    number: str
    """What follows the name."""
    nth: int = 0
    """Its place in its group, from 0."""


def figure_lines(booklet: Booklet, figure: Figure, summary: Summary, width: float) -> list[Strip]:
    level, monster, name, suffix, _ = figure
    home, middle = booklet.survey(level).home(monster) if level else None, LINE / 2
    items: list[Item] = []
    if level and len(booklet.dungeon.levels) > 1:
        number = booklet.dungeon.level_number(level.id)
        ring = number_width(home.number if isinstance(home, Room) else 1) * 15.5
        items.append(
            write(f"L{number}", _ROOM - ring / 2 - 2.5, middle + 2.4, Style(7, 9, colour=MUTED), 1)
        )
    if isinstance(home, Room):
        items.append(placed(number_sign(home.number, booklet.look.theme), (_ROOM, middle), 15.5))
    else:
        near = f"by {home.room.number}" if home else "–"
        items.append(write(near, _ROOM - 7, middle + 2.4, replace(ASIDE, size=7)))
    # With only a few boxes, a long name may push them along.
    spare = max(width - _box_middle(summary.boxes) - 2, 0)
    shift = min(max(SMALL.width(name + suffix) + 4 - (_BOXES - _NAME), 0), spare)
    room = _BOXES - _NAME - 3 + shift
    items.append(squeezed(name + suffix, _NAME, middle + 2.8, room - 1, SMALL))
    for n, letter in enumerate(summary.marks):
        items.append(write(letter, _box_middle(n) + shift, middle + 1.9, _MARK, 0.5))
    boxes = summary.boxes
    each = 5 * int((width - _BOXES + _FIVES_GAP + 2) / (5 * _BOX_STEP + _FIVES_GAP))
    rows = [[_boxes(min(each, boxes - start))] for start in range(0, boxes, each)] or [[]]
    return [
        Strip(LINE, [*items, placed(rows[0], (shift, 0))]),
        *(Strip(LINE, row) for row in rows[1:]),
    ]


def _box_middle(n: int) -> float:
    """They go in fives, for counting at a glance."""
    return _BOXES + _BOX / 2 + n * _BOX_STEP + n // 5 * _FIVES_GAP


def _boxes(count: int) -> Item:
    xs = map(_box_middle, range(count))
    squares = [rectangle(x, LINE / 2, _BOX, _BOX).contours[0] for x in xs]
    return Shape(Path(squares), None, INK, 0.6)


def column_titles(booklet: Booklet) -> Strip:
    right = column_width(booklet, 2) + GUTTER
    items: list[Item] = [
        capitals("Monster", 0, 6),
        capitals("Room", right + _ROOM, 6, 0.5),
        capitals("Figure", right + _NAME, 6),
        capitals(booklet.rules.harm_name, right + _BOXES, 6),
        rule(0, booklet.width, 12),
    ]
    return Strip(12, items)
