"""The pieces of a battle map that are too small to be worth a sheet each."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from designer.drawing.level_scene import level_scene
from designer.drawing.scene import Group, Item, Point, Shape, Text, placed, rectangle
from designer.geometry.cuts import squares_covered
from designer.model.grid import STEPS, Box, Compass, Square
from designer.model.level import Level
from designer.printing.layout.booklet import Booklet
from designer.printing.layout.rectangles import Size, Slot
from designer.printing.layout.sheets import sheet_name
from designer.printing.layout.true_scale import fine_look, square_points
from designer.printing.layout.typesetting import INK
from designer.printing.maps.battle_plan import Plan
from designer.printing.maps.map_picture import pinned

OVERLAP = 9
"""Points of the next sheet that show past each cut line."""
GAP = 6
"""Points between two scraps."""

_RIM = 0.35
"""Squares of rock that are kept round the floor."""


class Scrap(NamedTuple):
    level: Level
    plan: Plan
    cell: Square
    name: str
    """With its level, if there are several."""
    sides: tuple[float, float, float, float]
    """Left, top, right and bottom, in squares."""

    def size(self, side: float) -> Size:
        left, top, right, bottom = self.sides
        return (right - left) * side + GAP, (bottom - top) * side + GAP


def scraps_of(booklet: Booklet, level: Level, plan: Plan) -> Iterator[Scrap]:
    """Like a trimmed sheet, each ends at its joins above and to the left, and overlaps the rest."""
    overlap, several = OVERLAP / square_points(booklet), len(booklet.dungeon.levels) > 1
    tag = f"Level {booklet.dungeon.level_number(level.id)} · " * several
    for cell in filter(plan.is_scrap, plan.cells):
        sheet, floor = plan.box(cell), plan.cells[cell]
        box = Box.around(squares_covered(level, floor.squares())).cropped(sheet)
        joins = _joins(plan, cell)
        sides = (
            max(box.left - _RIM, sheet.left - overlap * ("west" not in joins)),
            max(box.top - _RIM, sheet.top - overlap * ("north" not in joins)),
            min(box.right + _RIM, sheet.right + overlap),
            min(box.bottom + _RIM, sheet.bottom + overlap),
        )
        yield Scrap(level, plan, cell, tag + sheet_name(cell), sides)


def _joins(plan: Plan, cell: Square) -> dict[Compass, Square]:
    """The neighbours that its floor reaches."""
    sheet, floor = plan.box(cell), plan.cells[cell]
    reached = dict(
        zip(("west", "north", "east", "south"), map(int.__eq__, sheet, floor), strict=True)
    )
    near = {way: (cell[0] + dx, cell[1] + dy) for way, (dx, dy) in STEPS.items()}
    return {way: other for way, other in near.items() if reached[way] and other in plan.cells}


def scraps_scene(
    booklet: Booklet, scraps: Sequence[tuple[Scrap, Slot]], left: float, top: float
) -> list[Item]:
    items: list[Item] = []
    for scrap, slot in scraps:
        width, height = scrap.size(square_points(booklet))[:: -1 if slot.turned else 1]
        at = left + slot.x + width / 2, top + slot.y + height / 2
        items.append(placed(_scrap(booklet, scrap), at, degrees=-90 * slot.turned))
    return items


def _scrap(booklet: Booklet, scrap: Scrap) -> list[Item]:
    """About its middle. Its labels are inside the cut, so that they stay with it."""
    side, (left, top, right, bottom) = square_points(booklet), scrap.sides
    width, height = (length - GAP for length in scrap.size(side))
    area = scrap.plan.cells[scrap.cell].grown(2)
    scene = level_scene(scrap.level, area, fine_look(booklet), side)
    edge = rectangle(0, 0, width, height)
    items: list[Item] = [
        Group([pinned([scene], ((left + right) / 2, (top + bottom) / 2), 0, 0, side)], clip=edge),
        Shape(edge, None, INK, 0.5),
        Text(scrap.name, _name_place(scrap, side), 8.5, INK, "bold", "#FFFFFF"),
    ]
    for way, near in _joins(scrap.plan, scrap.cell).items():
        dx, dy = STEPS[way]
        inset = 9 + OVERLAP * (dx + dy > 0)
        label = Text(f"Joins {sheet_name(near)}", (0, 0), 7, INK, "italic", "#FFFFFF")
        at = dx * (width / 2 - inset), dy * (height / 2 - inset)
        items.append(placed([label], at, degrees=90 * dx))
    return items


def _name_place(scrap: Scrap, side: float) -> Point:
    """On the bare, whole square that is nearest its middle."""
    level, box, (left, top, right, bottom) = scrap.level, scrap.plan.cells[scrap.cell], scrap.sides
    taken = {square for thing in level.things_in(box) for square in thing.box.squares()}
    middle = (left + right - 1) / 2, (top + bottom - 1) / 2
    x, y = min(
        filter(level.is_floor, box.squares()),
        key=lambda at: (at in taken, bool(level.cut(at)), math.dist(at, middle)),
    )
    return (x - middle[0]) * side, (y - middle[1]) * side
