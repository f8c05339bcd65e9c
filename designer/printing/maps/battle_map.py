"""The players' map at true scale, on sheets to trim and join."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from designer.drawing.ground import DETAILED_FROM
from designer.drawing.level_scene import level_scene
from designer.drawing.scene import Group, Item, Shape, lines, placed, polygons, rectangle
from designer.model.grid import STEPS, Box, Compass, Square, reading_order
from designer.model.level import Level
from designer.printing.layout.booklet import Booklet
from designer.printing.layout.rectangles import Size, Slot, pack_rectangles
from designer.printing.layout.sheets import name_tag, sheet_name
from designer.printing.layout.true_scale import (
    check_ruler,
    fine_look,
    square_points,
    square_words,
)
from designer.printing.layout.typesetting import (
    ASIDE,
    FAINT,
    INK,
    MUTED,
    Strip,
    Style,
    Words,
    bold,
    paragraph,
    squeezed,
    stacked,
    write,
)
from designer.printing.maps.battle_plan import Plan, best_plan
from designer.printing.maps.battle_scraps import GAP, OVERLAP, Scrap, scraps_of, scraps_scene
from designer.printing.maps.map_picture import frame_of, pinned
from designer.text import counted, listed

_EDGE = 40
"""The overlap, cut marks and labels hang in the margin, so it can be no less than this."""
_HEAD, _FOOT = 23, 18
_TURNS: dict[Compass, int] = {"north": 0, "east": 90, "south": 180, "west": 270}
_LABEL = Style(7.5, 9, "bold")
_ASIDE = replace(ASIDE, size=7.5)
_NEARBY = 3
"""How many sheets each way the little diagram on a sheet shows."""
_ADVICE = 84
"""The depth that is kept for the words above an assembly diagram."""
_RULER = 30


class _Layout(NamedTuple):
    level: Level
    plan: Plan
    scale: float
    """Of its assembly diagram."""
    spare: Size
    """What is left of the page under that."""


_Packed = list[tuple[Scrap, Slot]]


def lay_out_battle_map(booklet: Booklet) -> None:
    view = booklet.for_players()
    layouts = [_layout(view, level) for level in view.levels if level.floor_count()]
    if not layouts:
        booklet.warn("The battle map was left out, since the players know of no room to print.")
        return
    shared = _shared_sheets(view, layouts)
    packed = {(scrap.level.id, scrap.cell) for sheet in shared for scrap, _ in sheet}
    alone = [
        [c for c in sorted(plan.cells, key=reading_order) if (level.id, c) not in packed]
        for level, plan, *_ in layouts
    ]
    pages = _page_numbers(len(booklet.pages) + 1, alone, len(shared))
    homes = [(scrap, page) for sheet, page in zip(shared, pages, strict=True) for scrap, _ in sheet]
    for layout, cells, below in zip(layouts, alone, shared, strict=False):
        level, plan = layout[:2]
        scraps = {sheet_name(scrap.cell): page for scrap, page in homes if scrap.level is level}
        _assembly(view, layout, scraps, below, first=layout is layouts[0])
        for cell in cells:
            page = view.loose_page(landscape=plan.landscape)
            page.later = partial(_sheet, view, level, plan, cell, page.size)
            view.bookmark(f"Sheet {sheet_name(cell)}", 2)
    for sheet in shared[len(layouts) :]:
        _scrap_sheet(view, sheet)
    booklet.y = booklet.bottom


def _layout(booklet: Booklet, level: Level) -> _Layout:
    edge, side = max(booklet.margin, _EDGE), square_points(booklet)
    upright, sideways = (
        (int((width - 2 * edge) / side), int((height - 2 * edge - _HEAD - _FOOT) / side))
        for width, height in (booklet.size, booklet.size[::-1])
    )
    # A glimpse through a doorway is not worth a sheet.
    floor = booklet.selection.floor(booklet.players_map.dungeon.level(level.id))
    plan = best_plan(floor, upright, sideways, booklet.report)
    free = booklet.free_under(_masthead(booklet, level, plan)) - _ADVICE
    scale = min(booklet.width / plan.laid.width, (free - 4) / plan.laid.height, 12)
    spare = free - plan.laid.height * scale - _RULER
    return _Layout(level, plan, scale, (booklet.width + GAP, spare))


def _scrap_room(booklet: Booklet) -> Size:
    """As much as a whole sheet of the map covers."""
    edge = max(booklet.margin, _EDGE) - OVERLAP - GAP / 2
    return booklet.size[0] - 2 * edge, booklet.size[1] - 2 * edge - _HEAD - _FOOT


def _shared_sheets(booklet: Booklet, layouts: Sequence[_Layout]) -> list[_Packed]:
    """The scraps under each assembly diagram, and then those on each sheet of their own.

    One that would have such a sheet to itself is left to be printed whole.
    """
    side, room = square_points(booklet), _scrap_room(booklet)
    scraps = [
        scrap
        for level, plan, *_ in layouts
        for scrap in scraps_of(booklet, level, plan)
        if all(map(float.__le__, scrap.size(side), room))
    ]
    sizes, begun = [scrap.size(side) for scrap in scraps], [each.spare for each in layouts]
    sheets: dict[int, _Packed] = {index: [] for index in range(len(layouts))}
    for scrap, slot in zip(scraps, pack_rectangles(sizes, room, begun, turning=True), strict=True):
        sheets.setdefault(slot.sheet, []).append((scrap, slot))
    return [some for n, some in sorted(sheets.items()) if n < len(layouts) or len(some) > 1]


def _page_numbers(first: int, alone: list[list[Square]], count: int) -> list[int]:
    """Of the sheets that scraps share. A level's whole sheets follow its assembly diagram."""
    numbers = [first]
    for cells in alone:
        numbers.append(numbers[-1] + 1 + len(cells))
    return [*numbers[:-1], *range(numbers[-1], numbers[-1] + count - len(alone))]


def _masthead(booklet: Booklet, level: Level, plan: Plan) -> Strip:
    noun = "piece" if any(map(plan.is_scrap, plan.cells)) else "sheet"
    note = f"{counted(len(plan.cells), noun)}, {square_words(booklet)} to the square"
    return booklet.masthead("Battle Map", booklet.level_label(level, "Assembly"), note)


def _assembly(
    booklet: Booklet, layout: _Layout, scraps: dict[str, int], below: _Packed, *, first: bool
) -> None:
    """`scraps` has the page that each of this level's is on, by its name."""
    level, plan, scale, spare = layout
    booklet.new_page(_masthead(booklet, level, plan))
    if first:
        booklet.bookmark("Battle Map")
    booklet.bookmark(booklet.dungeon.level_title(level.id), 1)
    advice = stacked(paragraph(_advice(booklet, plan, scraps), booklet.width))
    booklet.put(advice)
    at = booklet.left + (booklet.width - plan.laid.width * scale) / 2, booklet.y + 10
    top = booklet.bottom - spare[1]
    if below:
        advice_below = " Cut out what is below along the thin lines."
        booklet.draw(check_ruler(booklet, booklet.left, top - 5, advice_below))
    booklet.pages[-1].later = lambda: [
        pinned(_diagram(booklet, level, plan, scale, scraps), plan.laid[:2], *at, scale),
        *scraps_scene(booklet, below, booklet.left - GAP / 2, top),
    ]


def _advice(booklet: Booklet, plan: Plan, scraps: dict[str, int]) -> Words:
    floor = Box.over(plan.cells.values())
    inches = [length * square_points(booklet) / 72 for length in (floor.width, floor.height)]
    table = "{:,.0f} × {:,.0f} cm ({:,.0f} × {:,.0f} inches)".format(
        *(length * 2.54 for length in inches), *inches
    )
    joining = (
        "Where a sheet joins another above it or to its left, cut that edge off between the corner "
        "marks. Lay the cut edge on its neighbour’s marks, and tape or glue it to the overlap. "
    )
    small = (
        "Small pieces share pages, as the plan says. Cut them out along their thin lines, turn "
        "their names upright, and join them so that the walls meet. "
    )
    return [
        "Print at 100%, and check the ruler on the first sheet. ",
        joining * (len(plan.cells) > 1),
        small * bool(scraps),
        "It covers ",
        bold(table.replace(" ", "\xa0")),
        ".",
    ]


def _diagram(
    booklet: Booklet, level: Level, plan: Plan, scale: float, scraps: dict[str, int]
) -> list[Item]:
    look, boxes = fine_look(booklet), {cell: plan.piece(cell) for cell in sorted(plan.cells)}
    sheets = polygons(frame_of(box).contours[0].points for box in boxes.values())
    scene = level_scene(level, plan.laid.grown(1), look, min(scale, DETAILED_FROM - 1))
    items: list[Item] = [
        Shape(sheets, "#EFEDE8"),
        scene,
        Shape(sheets, None, MUTED, 0.6 / scale, dash=(3 / scale, 2 / scale)),
    ]
    for cell, box in boxes.items():
        name, corner = sheet_name(cell), Box.at(box[:2], plan.size)
        items += name_tag(name, corner, scale * 1.25)
        if name in scraps:
            page = name_tag(f"p.{scraps[name]}", corner, scale * 1.7)
            items.append(placed(page, (0, min(10 / scale, plan.size[0] * 0.38))))
    return items


def _scrap_sheet(booklet: Booklet, scraps: _Packed) -> None:
    page, (width, height) = booklet.loose_page(), _scrap_room(booklet)
    left, top = (page.size[0] - width) / 2, (page.size[1] - height + _HEAD - _FOOT) / 2
    names = listed(scrap.name for scrap, _ in scraps)
    booklet.bookmark(f"Small pieces: {names}", 1)
    page.later = partial(scraps_scene, booklet, scraps, left, top)
    x, ruler = left + GAP / 2, left + width - 190
    page.items += [
        write("Battle map · small pieces", x, top - 16, Style(11, 13, "bold")),
        squeezed(names, x, top - 5, ruler - x - 12, _ASIDE),
        check_ruler(booklet, ruler, top - 16, advice=""),
        write("Print at 100%. Cut along the thin lines.", ruler, top - 5, _ASIDE),
    ]


def _sheet(
    booklet: Booklet, level: Level, plan: Plan, cell: Square, size: tuple[float, float]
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
        write("Battle map", indent, -25, _ASIDE),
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
