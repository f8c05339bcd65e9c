"""Scenes as one SVG file that needs no other: no fonts, no links and no scripts."""

import unicodedata
from base64 import b64encode
from collections.abc import Callable, Hashable, Iterable, Iterator
from html import escape

from fontTools.pens.svgPathPen import SVGPathPen

from designer.content.fonts import SERIF_FAMILY, Face
from designer.drawing.direction import starts_right_to_left
from designer.drawing.scene import (
    HALF_CAPITAL,
    IDENTITY,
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
from designer.drawing.shaping import shaped
from designer.model.grid import Box

_EM = 100
_BASELINE = round(_EM * HALF_CAPITAL)
_ENDS = {
    "flat": "",
    "square": ' stroke-linecap="square"',
    "round": ' stroke-linecap="round" stroke-linejoin="round"',
}
_FACES = {"regular": "", "bold": ' font-weight="600"', "italic": ' font-style="italic"'}
_FACES["bold-italic"] = _FACES["bold"] + _FACES["italic"]
_NAMESPACES = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'


def svg_bytes(items: Iterable[Item], area: Box, pixels: int, paper: Colour, title: str) -> bytes:
    painter, width, height = _Painter(), area.width * pixels, area.height * pixels
    body = painter.paint(items)
    size = f'width="{width}" height="{height}"'
    shift = _numbers(pixels, 0, 0, pixels, -area.left * pixels, -area.top * pixels)
    lines = (
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<svg {_NAMESPACES} {size} viewBox="0 0 {width} {height}">',
        f"<title>{escape(_plain(title))}</title>",
        "<defs>",
        *painter.definitions,
        "</defs>",
        f"<rect {size}{_colour('fill', paper)}/>",
        f'<g transform="matrix({shift})" stroke-miterlimit="2">',
        body,
        "</g>\n</svg>\n",
    )
    return "\n".join(lines).encode()


class _Painter:
    """Whatever can recur is defined once, and used by its id."""

    def __init__(self) -> None:
        self.definitions: list[str] = []
        self._ids: dict[Hashable, str] = {}

    def paint(self, items: Iterable[Item]) -> str:
        return "\n".join(filter(None, map(self._item, items)))

    def _item(self, item: Item) -> str:
        match item:
            case Shape():
                return self._shape(item)
            case Group():
                return self._group(item)
            case Stamp():
                return _use(self._define(item, "g", lambda: f">{self.paint(item.items)}</g>"))
            case Text():
                return self._text(item)
            case Patterned():
                return self._patterned(item)
            case Picture():
                return _use(self._picture(item.data), f' opacity="{item.strength:.2f}"')

    def _patterned(self, item: Patterned) -> str:
        backing = self._shape(Shape(item.path, item.backing)) if item.backing else ""
        return backing + _use(self._path(item.path), f' fill="url(#{self._pattern(item.pattern)})"')

    def _define(self, key: Hashable, tag: str, rest: Callable[[], str]) -> str:
        if key not in self._ids:
            name = self._ids[key] = f"d{len(self._ids)}"
            self.definitions.append(f'<{tag} id="{name}"{rest()}')
        return self._ids[key]

    def _path(self, path: Path) -> str:
        steps = "".join(_steps(path))
        return self._define(steps, "path", lambda: f' d="{steps}"/>')

    def _shape(self, shape: Shape) -> str:
        if not shape.path.contours:
            return ""
        pen = _colour("fill", shape.fill)
        if shape.stroke:
            pen += f'{_colour("stroke", shape.stroke)} stroke-width="{_numbers(shape.width)}"'
            pen += _ENDS[shape.ends]
            pen += f' stroke-dasharray="{_numbers(*shape.dash)}"' if shape.dash else ""
        return _use(self._path(shape.path), pen)

    def _group(self, group: Group) -> str:
        if (group.clip and not group.clip.contours) or not (inside := self.paint(group.items)):
            return ""
        if clip := group.clip:
            name = self._define(clip, "clipPath", lambda: f">{_use(self._path(clip))}</clipPath>")
            inside = f'<g clip-path="url(#{name})">\n{inside}\n</g>'
        if group.transform == IDENTITY:
            return inside
        return f'<g transform="matrix({_numbers(*group.transform)})">\n{inside}\n</g>'

    def _pattern(self, pattern: Pattern) -> str:
        def repeat() -> str:
            side = pattern.period
            marks = self._define((pattern,), "g", lambda: f">{self.paint(pattern.items)}</g>")
            # Marks spill in from the eight repeats around.
            around = Box(-1, -1, 2, 2).squares()
            uses = "".join(_use(marks, f' x="{x * side}" y="{y * side}"') for x, y in around)
            return f' width="{side}" height="{side}" patternUnits="userSpaceOnUse">{uses}</pattern>'

        return self._define(pattern, "pattern", repeat)

    def _picture(self, data: bytes) -> str:
        def image() -> str:
            box = 'x="-0.5" y="-0.5" width="1" height="1" preserveAspectRatio="none"'
            return f' {box} xlink:href="data:image/png;base64,{b64encode(data).decode()}"/>'

        return self._define(data, "image", image)

    def _text(self, text: Text) -> str:
        """Outlines, which look the same anywhere, under clear words that can be found and copied.

        Letters that we cannot set are left to the viewer's own fonts.
        """
        words, scale = _plain(text.text), text.size / _EM
        font = f'font-family="{SERIF_FAMILY}, serif" font-size="{_EM}"{_FACES[text.face]}'
        font += ' direction="rtl"' * starts_right_to_left(words)
        live = f'<text y="{_BASELINE}" text-anchor="middle" xml:space="preserve" {font}'
        pens = [_colour("fill", text.colour)]
        if text.halo:
            halo = f'{_colour("stroke", text.halo)} stroke-width="{_EM // 5}"{_ENDS["round"]}'
            pens.insert(0, f' fill="none"{halo}')
        if outline := _lettering(words, text.face):
            name = self._define(outline, "path", lambda: f' d="{outline}"/>')
            parts = [_use(name, pen) for pen in pens]
            parts.append(f'{live} fill-opacity="0">{escape(words)}</text>')
        else:
            parts = [f"{live}{pen}>{escape(words)}</text>" for pen in pens]
        place = _numbers(scale, 0, 0, scale, *text.at)
        return f'<g transform="matrix({place})">{"".join(parts)}</g>'


def _use(name: str, attributes: str = "") -> str:
    return f'<use xlink:href="#{name}"{attributes}/>'


def _numbers(*numbers: float, places: int = 6) -> str:
    return " ".join(f"{number:.{places}f}".rstrip("0").rstrip(".") for number in numbers)


def _colour(part: str, colour: Colour | None) -> str:
    if not colour:
        return f' {part}="none"'
    strength = f' {part}-opacity="{int(colour[7:], 16) / 255:.3f}"' if colour[7:] else ""
    return f' {part}="{colour[:7]}"{strength}'


def _steps(path: Path) -> Iterator[str]:
    for contour in path.contours:
        first, *rest = (_numbers(*point, places=3) for point in contour.points)
        onward = ("C" if contour.curved else "L") + " ".join(rest) if rest else ""
        yield f"M{first}{onward}{'Z' * contour.closed}"


def _plain(text: str) -> str:
    """On one line, and without the characters that XML forbids."""
    spaced = (" " if c.isspace() else c for c in unicodedata.normalize("NFC", text))
    return "".join(c for c in spaced if unicodedata.category(c) not in ("Cc", "Cs", "Cn"))


def _lettering(words: str, face: Face) -> str:
    """Centred on the origin. Nothing, if a letter is in no font."""
    line, pen = shaped(words, face), SVGPathPen(None, lambda number: _numbers(number, places=1))
    if not line.missing:
        line.draw(pen, _EM, _BASELINE)
    return str(pen.getCommands())
