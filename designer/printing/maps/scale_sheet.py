"""One sheet to measure, before many are printed at true scale."""

from designer.drawing.scene import Group, Item, Shape, lines, placed
from designer.model.grid import Box
from designer.printing.layout.booklet import Booklet
from designer.printing.layout.paper import MM
from designer.printing.layout.true_scale import CAPTION, instructions, square_points, square_words
from designer.printing.layout.typesetting import INK, Strip, Style, bold, write
from designer.printing.maps.map_picture import frame_of

_TICK = Style(7, 9)


def lay_out_scale_test(booklet: Booklet) -> None:
    side, size = square_points(booklet), square_words(booklet)
    booklet.new_page(booklet.masthead("Scale Test", "Before you print", f"{size} to the square"))
    booklet.bookmark("Scale Test")
    instructions(
        booklet,
        [
            "Print this one sheet, and lay a real ruler on it. Each square must measure ",
            bold(size),
            ". If they come out smaller, the printer is shrinking the page: choose ",
            bold("Actual size"),
            " or ",
            bold("100%"),
            " in its settings, and turn off ",
            bold("Fit to page"),
            ".",
        ],
    )
    left = (booklet.width - 6 * side) / 2
    grid: list[Item] = [
        Shape(frame_of(Box.at(square, (1, 1))), None, INK, 0.6 / side)
        for square in Box(0, 0, 6, 5).squares()
    ]
    booklet.put(Strip(5 * side + 20, [placed(grid, (left, 10), side)]))
    booklet.put(Strip(20, [write("Stand a miniature on a square, too.", left, 6, CAPTION)]))
    booklet.put(Strip(54, [_ruler(72, 6, 8, "inches", left)]))
    booklet.put(Strip(54, [_ruler(10 * MM, 15, 10, "centimetres", left)]))
    booklet.y = booklet.bottom


def _ruler(unit: float, units: int, steps: int, name: str, left: float) -> Group:
    ticks = [[(0.0, 0.0), (unit * units, 0.0)]]
    for n in range(units * steps + 1):
        length = 5 if n % (steps // 2) else 8 if n % steps else 12
        ticks.append([(n * unit / steps, 0), (n * unit / steps, length)])
    items: list[Item] = [Shape(lines(ticks), None, INK, 0.4)]
    items += [write(str(n), n * unit, 21, _TICK, 0.5) for n in range(units + 1)]
    return placed([*items, write(f"{units} {name}", 0, 34, CAPTION)], (left, 8))
