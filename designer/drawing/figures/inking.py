"""The style that figures and pictures share: ink outlines, flat colours and one shadow."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from fontTools.misc.transform import Transform

from designer.content.art import Part
from designer.content.figures.pieces import colour_called
from designer.content.themes import WHITE
from designer.drawing.art.parts import shapes
from designer.drawing.scene import Colour, Contour, Group, Point, Shape, faded, placed, polygons
from designer.geometry.shading import shadow_side

Bounds = tuple[float, float, float, float]
"""Left, top, right and bottom."""

_PEN = 34
_FINE = 1.0
_BROAD = 2.0
"""In line art, a coloured line wider than this is a band to colour in."""
_EDGELESS = ("ink", "white", "skin", "locks")
"""A patch of these with no outline is a pupil, a glint or a cover, so line art gives it none."""
_SHADOW = "shadow/17"
_TONES = {"dark": ("#1E1428", 0.3), "light": (WHITE, 0.42), "pale": (WHITE, 0.72)}


@dataclass(frozen=True, slots=True)
class Mark:
    """A shape whose colours are still names."""

    shape: Shape
    bounds: Bounds
    is_core: bool = False
    """It is the inside of a limb or a pole, whose outline is the mark before."""


@dataclass(frozen=True, eq=False)
class Art:
    """A finished drawing, in units of which a person is about 100 tall.

    The same request gives the same object, so a painter can store it once.
    """

    items: Sequence[Shape]
    bounds: Bounds

    @property
    def width(self) -> float:
        return self.bounds[2] - self.bounds[0]

    @property
    def height(self) -> float:
        return self.bounds[3] - self.bounds[1]

    def fitted(self, middle: Point, width: float, height: float, *, stand: bool = False) -> Group:
        """As large as fits a box: in its middle, or standing on its bottom."""
        left, _, right, bottom = self.bounds
        scale = min(width / self.width, height / self.height)
        foot = middle[1] + (height if stand else self.height * scale) / 2
        at = middle[0] - scale * (left + right) / 2, foot - scale * bottom
        return placed(self.items, at, scale)


def marks(parts: Iterable[Part], move: Transform, pen: float = 1) -> list[Mark]:
    """Each large outlined shape is followed by its shadow."""
    made: list[Mark] = []
    for shape in shapes(Part(parts=tuple(parts)), {}, lambda name: name or None, move, _PEN * pen):
        rings = [list(_flattened(contour)) for contour in shape.path.contours]
        xs, ys = zip(*(point for ring in rings for point in ring), strict=True)
        edge = shape.width / 2
        bounds = min(xs) - edge, min(ys) - edge, max(xs) + edge, max(ys) + edge
        made.append(Mark(shape, bounds, bool(made) and made[-1].shape.path is shape.path))
        solid = shape.fill and shape.stroke and shape.fill != "ink" and "/" not in shape.fill
        if solid and (shade := [side for ring in rings for side in shadow_side(ring, 70, 4.5)]):
            made.append(Mark(Shape(polygons(shade), _SHADOW), bounds))
    return made


def inked(drawn: Sequence[Mark], dyes: Mapping[str, str], *, line_art: bool) -> Art:
    """`dyes` gives the colours that a recipe chooses."""
    made = (_outlined(m) if line_art else _coloured(m.shape, dyes) for m in drawn)
    lefts, tops, rights, bottoms = zip(*(mark.bounds for mark in drawn), strict=True)
    return Art(tuple(filter(None, made)), (min(lefts), min(tops), max(rights), max(bottoms)))


def _coloured(shape: Shape, dyes: Mapping[str, str]) -> Shape:
    fill, stroke = (name and _colour(name, dyes) for name in (shape.fill, shape.stroke))
    return Shape(shape.path, fill, stroke, shape.width, shape.ends)


def _colour(name: str, dyes: Mapping[str, str]) -> Colour:
    """From a name such as `gold`, `skin-dark` or `white/40`."""
    name, _, percent = name.partition("/")
    name, _, tone = name.partition("-")
    colour = colour_called(dyes.get(name, name))
    if colour is None:
        raise ValueError(f"a drawing names the unknown colour “{name}”")
    if tone:
        towards, share = _TONES[tone]
        pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(towards[1:]), strict=True)
        colour = "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex().upper()
    return faded(colour, int(percent) / 100) if percent else colour


def _outlined(mark: Mark) -> Shape | None:
    """Ink stays ink, what is see-through is left out, and all else is white."""
    shape, ink = mark.shape, _colour("ink", {})
    if "/" in (shape.stroke or shape.fill or ""):
        return None
    fill = None if not shape.fill or "/" in shape.fill else ink if shape.fill == "ink" else WHITE
    if not shape.stroke:
        edge = None if shape.fill in _EDGELESS else ink
        return replace(shape, fill=fill, stroke=edge, width=_FINE * 0.7)
    is_band = not shape.fill and shape.stroke != "ink" and (mark.is_core or shape.width > _BROAD)
    return replace(shape, fill=fill, stroke=WHITE if is_band else ink)


def _flattened(contour: Contour) -> Iterator[Point]:
    points = contour.points
    if not contour.curved:
        yield from points
        return
    yield points[0]
    for i in range(1, len(points), 3):
        (ax, ay), (bx, by), (cx, cy), (dx, dy) = points[i - 1 : i + 3]
        for step in range(1, 9):
            t, u = step / 8, 1 - step / 8
            a, b, c, d = u**3, 3 * u * u * t, 3 * u * t * t, t**3
            yield a * ax + b * bx + c * cx + d * dx, a * ay + b * by + c * cy + d * dy
