"""The players' map at true scale, on sheets to trim and join."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from designer.drawing.ground import DETAILED_FROM
from designer.drawing.level_scene import level_scene
from designer.drawing.scene import Group, Item, Shape, lines, placed, polygons, rectangle
from designer.model.grid import STEPS, Box, Compass, Square, reading_order
from designer.model.level import Level
from designer.printing.layout.booklet import Booklet
from designer.printing.layout.sheets import name_tag, sheet_name
from designer.printing.layout.true_scale import (
    check_ruler,
    fine_look,
    instructions,
    square_points,
    square_words,
)
from designer.printing.layout.typesetting import (
    ASIDE,
    FAINT,
    INK,
    MUTED,
    Style,
    bold,
    squeezed,
    write,
)
from designer.printing.maps.map_picture import frame_of, pinned
from designer.text import counted

OVERLAP = 9
"""Points of the next sheet that show past each cut line."""

_EDGE = 40
"""The overlap, cut marks and labels hang in the margin, so it can be no less than this."""
_HEAD, _FOOT = 23, 18
_TURNS: dict[Compass, int] = {"north": 0, "east": 90, "south": 180, "west": 270}
_LABEL = Style(7.5, 9, "bold")
_ASIDE = replace(ASIDE, size=7.5)
_NEARBY = 3
"""How many sheets each way the little diagram on a sheet shows."""


class Plan(NamedTuple):
    landscape: bool
    size: tuple[int, int]
    """Of one sheet, in squares."""
    corner: Square
    """Of sheet A1."""
    cells: frozenset[Square]
    """The columns and rows of the sheets that have any floor."""

    def box(self, cell: Square) -> Box:
        x, y = (self.corner[i] + cell[i] * self.size[i] for i in (0, 1))
        return Box.at((x, y), self.size)


def lay_out_battle_map(booklet: Booklet) -> None:
    view, side = booklet.for_players(), square_points(booklet)
    levels = view.levels
    edge = max(booklet.margin, _EDGE)
    upright, sideways = (
        (int((width - 2 * edge) / side), int((height - 2 * edge - _HEAD - _FOOT) / side))
        for width, height in (booklet.size, booklet.size[::-1])
    )
    for level in levels:
        plan = best_plan(level, upright, sideways, booklet.report)
        _assembly(view, level, plan, first=level is levels[0])
        for number, cell in enumerate(sorted(plan.cells, key=reading_order), 1):
            page = view.loose_page(landscape=plan.landscape)
            page.later = partial(_sheet, view, level, plan, cell, number, page.size)
            view.bookmark(f"Sheet {sheet_name(cell)}", 2)
    if not levels:
        booklet.warn("The battle map was left out, since the players know of no room.")
    booklet.y = booklet.bottom


def best_plan(
    level: Level, upright: tuple[int, int], sideways: tuple[int, int], report: Callable[[], None]
) -> Plan:
    """Tries the paper both ways at every offset. Of equals, it takes the best centred."""
    floor = list(level.floor())
    bounds = Box.around(floor)

    def plans() -> Iterator[Plan]:
        for landscape, (across, down) in ((False, upright), (True, sideways)):
            for left in range(bounds.left, bounds.left - across, -1):
                report()
                strips = {((x - left) // across, y) for x, y in floor}
                for top in range(bounds.top, bounds.top - down, -1):
                    cells = frozenset((column, (y - top) // down) for column, y in strips)
                    yield Plan(landscape, (across, down), (left, top), cells)

    def cost(plan: Plan) -> tuple[int, bool, float]:
        (x, y), middle = _whole(plan).centre, bounds.centre
        return len(plan.cells), plan.landscape, (x - middle[0]) ** 2 + (y - middle[1]) ** 2

    return min(plans(), key=cost)


def _whole(plan: Plan) -> Box:
    grid = Box.around(plan.cells)
    return plan.box((0, 0)).joined(plan.box((grid.right - 1, grid.bottom - 1)))


def _assembly(booklet: Booklet, level: Level, plan: Plan, *, first: bool) -> None:
    whole, side, count = _whole(plan), square_points(booklet), len(plan.cells)
    label = booklet.level_label(level, "Assembly")
    note = f"{counted(count, 'sheet')}, {square_words(booklet)} to the square"
    booklet.new_page(booklet.masthead("Battle Map", label, note))
    if first:
        booklet.bookmark("Battle Map")
    booklet.bookmark(booklet.dungeon.level_title(level.id), 1)
    inches = [length * side / 72 for length in (whole.width, whole.height)]
    table = "{:,.0f} × {:,.0f} cm ({:,.0f} × {:,.0f} inches)".format(
        *(length * 2.54 for length in inches), *inches
    )
    joining = (
        "Where a sheet joins another above it or to its left, cut that edge off between the corner "
        "marks. Lay the cut edge on its neighbour’s marks, and tape or glue it to the overlap. "
    )
    opening = "Print at 100%, and check the ruler on the first sheet. "
    instructions(
        booklet,
        [opening, joining * (count > 1), "It covers ", bold(table.replace(" ", "\xa0")), "."],
    )
    scale = min(booklet.width / whole.width, (booklet.free - 4) / whole.height, 24)
    at = booklet.left + (booklet.width - whole.width * scale) / 2, booklet.y + 2
    booklet.pages[-1].later = lambda: [
        pinned(_diagram(booklet, level, plan, scale), whole[:2], *at, scale)
    ]


def _diagram(booklet: Booklet, level: Level, plan: Plan, scale: float) -> list[Item]:
    look, boxes = fine_look(booklet), {cell: plan.box(cell) for cell in sorted(plan.cells)}
    sheets = polygons(frame_of(box).contours[0].points for box in boxes.values())
    scene = level_scene(level, _whole(plan), look, min(scale, DETAILED_FROM - 1))
    items: list[Item] = [
        Shape(sheets, "#EFEDE8"),
        scene,
        Shape(sheets, None, MUTED, 0.6 / scale, dash=(3 / scale, 2 / scale)),
    ]
    for cell, box in boxes.items():
        items += name_tag(sheet_name(cell), box, scale)
    return items


def _sheet(
    booklet: Booklet, level: Level, plan: Plan, cell: Square, number: int, size: tuple[float, float]
) -> list[Item]:
    side, look, box = square_points(booklet), fine_look(booklet), plan.box(cell)
    width, height = box.width * side, box.height * side
    left, top = (size[0] - width) / 2, (size[1] - height + _HEAD - _FOOT) / 2
    shown = rectangle(*box.centre, *((length + 2 * OVERLAP) / side for length in (width, height)))
    picture = Group([level_scene(level, box.grown(1), look, side)], clip=shown)
    title = booklet.dungeon.level_title(level.id)
    name, big = sheet_name(cell), Style(21, 24, "bold")
    indent, ruler = big.width(name) + 12, width - (260 if plan.landscape else 220)
    items: list[Item] = [
        pinned([picture], box[:2], 0, 0, side),
        _cut_marks(width, height),
        *_neighbours(plan, cell, width, height),
        write(name, 5, -25, big),
        squeezed(title, indent, -34, ruler - indent - 14, _LABEL),
        write(f"Battle map · sheet {number} of {len(plan.cells)}", indent, -25, _ASIDE),
        placed(_whereabouts(plan, cell), (width - 5, -42)),
        check_ruler(booklet, ruler, -34, advice=""),
        write("Print at 100%. Cut at the corner marks.", ruler, -24, _ASIDE),
    ]
    return [placed(items, (left, top))]


def _cut_marks(width: float, height: float) -> Shape:
    marks = []
    for x, outward in ((0.0, -1), (width, 1)):
        for y, downward in ((0.0, -1), (height, 1)):
            marks.append([(x + outward * 2, y), (x + outward * (OVERLAP + 12), y)])
            marks.append([(x, y + downward * 2), (x, y + downward * (OVERLAP + 12))])
    return Shape(lines(marks), None, INK, 0.5)


def _neighbours(plan: Plan, cell: Square, width: float, height: float) -> Iterator[Item]:
    for way, (dx, dy) in STEPS.items():
        if (near := (cell[0] + dx, cell[1] + dy)) in plan.cells:
            out, words = OVERLAP + 8, f"Joins {sheet_name(near)}"
            at = width / 2 + dx * (width / 2 + out), height / 2 + dy * (height / 2 + out)
            arrow = Shape(polygons([[(-3, 2.2), (3, 2.2), (0, -2.8)]]), INK)
            # Upside down would be hard to read, so along the bottom only the arrow turns.
            turn = _TURNS[way] if dx else 0
            mark = placed([arrow], (-_LABEL.width(words) / 2 - 3, 0), degrees=_TURNS[way] - turn)
            yield placed([mark, write(words, 4, 2.5, _LABEL, 0.5)], at, degrees=turn)


def _whereabouts(plan: Plan, cell: Square) -> list[Item]:
    """This sheet among those near it, drawn leftwards from the origin."""
    around = Box.at(cell, (1, 1)).grown(_NEARBY).cropped(Box.around(plan.cells))
    high = min(8, 28 / around.height)
    wide = high * plan.size[0] / plan.size[1]
    return [
        Shape(
            rectangle((x - around.right + 0.5) * wide, (y - around.top + 0.5) * high, wide, high),
            INK if (x, y) == cell else None,
            FAINT,
            0.5,
        )
        for x, y in around.squares()
        if (x, y) in plan.cells
    ]
