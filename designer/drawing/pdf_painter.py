"""Scenes as PDF vectors, by reportlab."""

import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from io import BytesIO
from typing import Any
from weakref import WeakKeyDictionary

from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.pdfdoc import PDFFormXObject, PDFResourceDictionary
from reportlab.pdfgen.canvas import Canvas

from designer.drawing.pdf_text import HALO, draw_text, missing_characters, serif_font
from designer.drawing.scene import (
    Colour,
    Group,
    Item,
    Path,
    Pattern,
    Patterned,
    Picture,
    Shape,
    Stamp,
    Text,
)

_ENDS = {"flat": "0 J 0 j", "square": "2 J 0 j", "round": "1 J 1 j"}
_operators: WeakKeyDictionary[Path, str] = WeakKeyDictionary()


class _Canvas(Canvas):
    """Gives a form its table of transparencies, which reportlab gathers and then leaves out."""

    def _setXObjects(self, thing: Any) -> None:
        super()._setXObjects(thing)  # type: ignore[misc]
        form: Any = thing
        if isinstance(thing, PDFFormXObject) and form.ExtGState:
            form.Resources = PDFResourceDictionary(ExtGState=form.ExtGState)
            form.Resources.XObject = form.XObjects or {}
            form.Resources.basicFonts()


def blank_canvas(output: BytesIO, size: tuple[float, float]) -> Canvas:
    """Left to itself, reportlab would name Helvetica on every page without embedding it."""
    serif = serif_font("regular")
    return _Canvas(output, size, pageCompression=1, initialFontName=serif.fontName)  # type: ignore[arg-type]


class PdfPainter:
    """Paints on a canvas whose transform has y growing down. One serves a whole document."""

    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas
        self.missing: set[str] = set()
        """Characters that no font has."""
        self.damaged_pictures = 0
        self._forms: dict[Pattern | Stamp, str] = {}
        self._pictures: dict[bytes, str | None] = {}
        self._in_form = False

    def paint(self, items: Iterable[Item]) -> None:
        for item in items:
            if isinstance(item, Shape):
                self._shape(item)
            elif isinstance(item, Group):
                self._group(item)
            elif isinstance(item, Stamp):
                self._stamp(item)
            elif isinstance(item, Text):
                self._text(item)
            elif isinstance(item, Patterned):
                self._patterned(item)
            elif isinstance(item, Picture):
                self._picture(item)

    def _group(self, group: Group) -> None:
        if not group.items or (group.clip and not group.clip.contours):
            return
        matrix = " ".join(f"{number:.5f}" for number in group.transform)
        clip = f" {_path(group.clip)} W n" if group.clip else ""
        self.canvas.addLiteral(f"q {matrix} cm{clip}")
        self.paint(group.items)
        self.canvas.addLiteral("Q")

    def _stamp(self, stamp: Stamp) -> None:
        if stamp not in self._forms:
            name = self._forms[stamp] = f"stamp{len(self._forms)}"
            self.canvas.beginForm(name, *stamp.bounds)  # type: ignore[arg-type]
            self.paint(stamp.items)
            self.canvas.endForm()
        self.canvas.doForm(self._forms[stamp])

    def _shape(self, shape: Shape) -> None:
        if not shape.path.contours or not (shape.fill or shape.stroke):
            return
        pen = f"{_rgb(shape.fill)} rg " if shape.fill else ""
        if shape.stroke:
            dash = " ".join(f"{length:.3f}" for length in shape.dash)
            pen += f"{_rgb(shape.stroke)} RG {shape.width:.4f} w {_ENDS[shape.ends]} [{dash}] 0 d "
        verb = "B" if shape.fill and shape.stroke else "f" if shape.fill else "S"
        with self._see_through(shape.fill, shape.stroke):
            self.canvas.addLiteral(f"{pen}{_path(shape.path)} {verb}")

    @contextmanager
    def _see_through(self, fill: Colour | None, stroke: Colour | None) -> Iterator[None]:
        alphas = _alpha(fill), _alpha(stroke)
        # A pattern is always opaque.
        if alphas == (1, 1) or self._in_form:
            yield
            return
        self.canvas.saveState()
        self.canvas.setFillAlpha(alphas[0])
        self.canvas.setStrokeAlpha(alphas[1])
        yield
        self.canvas.restoreState()

    def _text(self, text: Text) -> None:
        self.missing |= missing_characters(text)
        if text.halo:
            pen = f"{_rgb(text.halo)} RG {text.size * HALO:.4f} w {_ENDS['round']} [] 0 d"
            with self._see_through(None, text.halo):
                self.canvas.addLiteral(f"q {pen}")
                draw_text(self.canvas, text, stroked=True)
                self.canvas.addLiteral("Q")
        with self._see_through(text.colour, None):
            self.canvas.addLiteral(f"{_rgb(text.colour)} rg")
            draw_text(self.canvas, text)

    def _patterned(self, item: Patterned) -> None:
        points = [point for contour in item.path.contours for point in contour.points]
        if not points:
            return
        if item.backing:
            self._shape(Shape(item.path, item.backing))
        period, form = item.pattern.period, self._form(item.pattern)
        # A repeat's marks spill a little into its neighbours.
        across, down = (
            range(math.floor(min(axis) / period - 0.25), math.ceil(max(axis) / period + 0.25))
            for axis in zip(*points, strict=True)
        )
        self.canvas.addLiteral(f"q {_path(item.path)} W n")
        for y in down:
            for x in across:
                self.canvas.addLiteral(f"q 1 0 0 1 {x * period} {y * period} cm")
                self.canvas.doForm(form)
                self.canvas.addLiteral("Q")
        self.canvas.addLiteral("Q")

    def _form(self, pattern: Pattern) -> str:
        if pattern not in self._forms:
            name = self._forms[pattern] = f"pattern{len(self._forms)}"
            low, high = math.floor(-0.25 * pattern.period), math.ceil(1.25 * pattern.period)
            self.canvas.beginForm(name, low, low, high, high)
            self._in_form = True
            self.paint(pattern.items)
            self._in_form = False
            self.canvas.endForm()
        return self._forms[pattern]

    def _picture(self, picture: Picture) -> None:
        if picture.data not in self._pictures:
            self._pictures[picture.data] = self._picture_form(picture.data)
        if form := self._pictures[picture.data]:
            self.canvas.saveState()
            self.canvas.setFillAlpha(picture.strength)
            self.canvas.doForm(form)
            self.canvas.restoreState()

    def _picture_form(self, png: bytes) -> str | None:
        try:
            image = ImageReader(BytesIO(png))
            image.getRGBData()  # type: ignore[no-untyped-call]
        except Exception:  # Pillow has a different error for each way of being damaged.
            self.damaged_pictures += 1
            return None
        name = f"picture{len(self._pictures)}"
        self.canvas.beginForm(name, -1, -1, 1, 1)
        self.canvas.scale(1, -1)
        self.canvas.drawImage(image, -0.5, -0.5, 1, 1, mask="auto")
        self.canvas.endForm()
        return name


def _path(path: Path) -> str:
    if (built := _operators.get(path)) is None:
        steps = []
        for contour in path.contours:
            first, *rest = (f"{x:.3f} {y:.3f}" for x, y in contour.points)
            steps.append(f"{first} m")
            if contour.curved:
                steps += [" ".join(rest[i : i + 3]) + " c" for i in range(0, len(rest), 3)]
            else:
                steps += [f"{point} l" for point in rest]
            if contour.closed:
                steps.append("h")
        built = _operators[path] = "\n".join(steps)
    return built


@cache
def _rgb(colour: Colour) -> str:
    return " ".join(f"{channel / 255:.3f}" for channel in bytes.fromhex(colour[1:7]))


def _alpha(colour: Colour | None) -> float:
    return round(int(colour[7:], 16) / 255, 3) if colour and len(colour) > 7 else 1
