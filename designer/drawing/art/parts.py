"""A drawing's parts as shapes. Scaling moves their points, and leaves their lines as thick."""

import math
import re
from collections.abc import Callable, Iterator
from itertools import product

from fontTools.misc.transform import Identity, Transform

from designer.content.art import Part
from designer.drawing.art.formulas import Names, number, numbers
from designer.drawing.art.paths import joined, read_path, stone
from designer.drawing.scene import Colour, Contour, Path, Shape, disc, polygons, rectangle, rounded

Palette = Callable[[str], Colour | None]
"""Gives the colour for a part's `fill` or `line`."""

_OUTLINE, _DETAIL = 0.05, 0.03


def shapes(
    part: Part, names: Names, palette: Palette, move: Transform = Identity, pen: float = 1
) -> list[Shape]:
    """`names` are the numbers that its formulas may use. `pen` multiplies the usual lines."""
    return list(_shapes(part, names, palette, move, pen, sharp=False))


def _shapes(
    part: Part, names: Names, palette: Palette, outer: Transform, pen: float, *, sharp: bool
) -> Iterator[Shape]:
    copies, sharp = list(_copies(part, names, outer)), sharp or part.sharp
    if part.parts:
        for (inner, move), each in product(copies, part.parts):
            yield from _shapes(each, inner, palette, move, pen, sharp=sharp)
        return
    outlines = [_moved(_outline(part, inner), move) for inner, move in copies]
    contours = [contour for outline in outlines for contour in outline]
    if part.joined:
        outlines = [[joined(contours, closed=bool(part.fill))]]
    elif part.thick or not part.fill:  # No repeat covers another, so one path will do.
        outlines = [contours]
    fill, line = palette(part.fill), palette(part.line)
    width = part.width or pen * (_OUTLINE if part.fill else _DETAIL)
    if part.thick and copies:
        a, b, c, d, _, _ = copies[0][1]
        path, thick = Path(outlines[0]), part.thick * math.sqrt(abs(a * d - b * c))
        if line:
            yield Shape(path, None, line, thick + width, "round")
        yield Shape(path, None, fill, thick - width, "round")
        return
    for outline in outlines:
        if outline and (fill or line):
            yield Shape(Path(outline), fill, line, width, "flat" if sharp else "round")


def _copies(part: Part, names: Names, outer: Transform) -> Iterator[tuple[Names, Transform]]:
    counts = [range(round(number(str(count), names))) for count in part.each.values()]
    for side in (outer, outer.scale(-1, 1))[: 1 + part.mirror]:
        for places in product(*counts):
            inner = {**names, **dict(zip(part.each, places, strict=True))}
            for name, formula in part.let.items():
                inner[name] = number(formula, inner)
            move = side.translate(*numbers(part.at, inner))
            move = move.rotate(math.radians(number(part.turn, inner)))
            yield inner, move.scale(*numbers(part.scale, inner))


def _outline(part: Part, names: Names) -> Path:
    if part.box:
        sizes = numbers(part.box, names)
        return rounded(*sizes) if len(sizes) == 5 else rectangle(*sizes)
    if part.disc:
        x, y, *radii = numbers(part.disc, names)
        return Path(_moved(disc(0, 0, 1), Identity.translate(x, y).scale(*radii)))
    if part.stone:
        return polygons([stone(*numbers(part.stone, names))])
    return read_path(re.sub(r"{(.*?)}", lambda m: f" {number(m[1], names):.9f} ", part.path))


def _moved(path: Path, move: Transform) -> list[Contour]:
    return [Contour(move.transformPoints(c.points), c.closed, c.curved) for c in path.contours]
