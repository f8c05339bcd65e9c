"""Dividing a big level among sheets of paper."""

import math
from dataclasses import dataclass

from designer.drawing.scene import Item, Shape, Text, rounded
from designer.model.grid import STEPS, Box, Compass, Square
from designer.model.level import Level
from designer.printing.layout.typesetting import INK

OVERLAP = 1
"""Squares shown past each side of a sheet's own, so that a door on the join is whole."""


@dataclass(frozen=True)
class Sheet:
    name: str
    own: Box
    neighbours: dict[Compass, str]

    @property
    def shown(self) -> Box:
        return self.own.grown(OVERLAP)


def cut_into_sheets(level: Level, area: Box, across: int, down: int) -> list[Sheet]:
    """Equal sheets that show no more than `across` by `down` squares. Empty ones are left out."""
    columns = math.ceil(area.width / (across - 2 * OVERLAP))
    rows = math.ceil(area.height / (down - 2 * OVERLAP))
    width, height = math.ceil(area.width / columns), math.ceil(area.height / rows)
    boxes = {
        (x, y): Box.at((area.left + x * width, area.top + y * height), (width, height))
        for x, y in Box(0, 0, columns, rows).squares()
    }
    names = {
        (x, y): sheet_name((x, y))
        for (x, y), box in boxes.items()
        if any(map(any, level.rows(box))) or level.things_in(box)
    }
    return [
        Sheet(
            name,
            boxes[x, y],
            {
                way: names[x + dx, y + dy]
                for way, (dx, dy) in STEPS.items()
                if (x + dx, y + dy) in names
            },
        )
        for (x, y), name in names.items()
    ]


def sheet_name(cell: Square) -> str:
    return f"{column_letters(cell[0])}{cell[1] + 1}"


def name_tag(name: str, sheet: Box, scale: float) -> list[Item]:
    """For a sheet's corner on an overview, in squares."""
    size = min(10 / scale, sheet.width / 3.4)
    wide, high = size * (0.6 * len(name) + 0.6), size * 1.35
    at = sheet.left + wide / 2, sheet.top + high / 2
    plate = Shape(rounded(*at, wide, high, size * 0.15), INK)
    return [plate, Text(name, at, size, "#FFFFFF", "bold")]


def column_letters(column: int) -> str:
    """A to Z, then AA."""
    return (column_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
