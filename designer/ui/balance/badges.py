"""What is written over the danger map: each room's number and odds, and the key to the tints."""

from math import ceil, floor

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFontMetrics, QPainter

from designer.analysis.simulate.tally import Share, percent
from designer.drawing.ground import DETAILED_FROM
from designer.model.grid import Box
from designer.model.level import Level
from designer.model.things import Monster, Room
from designer.ui.balance.gauges import BOLD, CENTRE, block, write
from designer.ui.balance.wording import HARMLESS, INK, SHADES, UNREACHED
from designer.ui.canvas import Canvas
from designer.ui.style import font

LEGEND = 34
"""Pixels at the foot of the map that its key takes."""
_PAPER, _MUTED = "#FFFDF8", "#635F57"
_HEIGHT, _GAP = 18, 3
_WAYS = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1))
"""From a room's number to its odds, the best first."""
_MONSTER, _THING, _ROCK = 100, 2, 1
"""How bad it is to cover each."""


class Badges:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._level: Level | None = None
        self._square = 0.0
        self._offsets: dict[tuple[int, int], QPointF] = {}
        """By a room's id and the width of its odds, for that level at that zoom."""

    def paint(self, painter: QPainter, room: Room, danger: Share) -> None:
        """Its number, large enough to read from far off, and its danger."""
        ring, face = self._ring(room), font(11, BOLD)
        if self._canvas.square >= DETAILED_FROM:
            side = ring.height()
            block(painter, ring.adjusted(-1, -1, 1, 1), INK, side / 2 + 1)
            block(painter, ring, _PAPER, side / 2)
            number = font(round(side / 2) + 2, BOLD) if room.number < 100 else face
            write(painter, ring, str(room.number), INK, number, CENTRE)
        if danger.some:
            box = self.place(room, percent(danger))
            block(painter, box, INK, _HEIGHT / 2)
            write(painter, box, percent(danger), "#FFFFFF", face, CENTRE)

    def place(self, room: Room, text: str) -> QRectF:
        """Next to the number, on whichever side it hides least."""
        canvas, ring = self._canvas, self._ring(room)
        if canvas.level is not self._level or canvas.square != self._square:
            self._level, self._square, self._offsets = canvas.level, canvas.square, {}
        width = _width(text) + 12
        box = QRectF(-width / 2, -_HEIGHT / 2, width, _HEIGHT)
        if (room.id, width) not in self._offsets:
            across, down = (ring.width() + width) / 2 + _GAP, (ring.height() + _HEIGHT) / 2 + _GAP
            # On a slant it tucks in under the ring.
            offsets = [QPointF(x * across * (0.6 if y else 1), y * down) for x, y in _WAYS]
            if canvas.square >= DETAILED_FROM:
                offsets.sort(key=lambda offset: self._hidden(room, box.translated(offset)))
            self._offsets[room.id, width] = offsets[0]
        return box.translated(ring.center() + self._offsets[room.id, width])

    def _ring(self, room: Room) -> QRectF:
        side = max(self._canvas.square * 0.9, _HEIGHT)
        ring = QRectF(0, 0, max(side, _width(str(room.number)) + 6), side)
        ring.moveCenter(QPointF(self._canvas.point_of(*room.box.centre)))
        return ring

    def _hidden(self, room: Room, pixels: QRectF) -> float:
        """What a box would cover, measured from the middle of the room's number."""
        level, scale, (x, y) = self._canvas.level, self._canvas.square, room.box.centre
        area = QRectF(pixels.topLeft() / scale, pixels.size() / scale).translated(x, y)
        near = Box(floor(area.left()), floor(area.top()), ceil(area.right()), ceil(area.bottom()))
        covered = [(_ROCK, Box.at(s, (1, 1))) for s in near.squares() if not level.is_floor(s)]
        for thing in level.things_in(near):
            covered.append((_MONSTER if isinstance(thing, Monster | Room) else _THING, thing.box))
        parts = ((n, area & QRectF(b.left, b.top, b.width, b.height)) for n, b in covered)
        return sum(weight * part.width() * part.height() for weight, part in parts)


def _width(text: str) -> int:
    return QFontMetrics(font(11, BOLD)).horizontalAdvance(text)


def paint_key(painter: QPainter, canvas: Canvas) -> None:
    """In a row beside the zoom buttons. On a narrow map it does without the ranges."""
    shades, face = (HARMLESS, *reversed(SHADES.values()), UNREACHED), font(11)
    measure, title = QFontMetrics(face).horizontalAdvance, "Danger"
    for words in ([f"{s.word} {s.span}".strip() for s in shades], [s.word for s in shades]):
        widths = [measure(each) + 27 for each in words]
        if (whole := sum(widths) + measure(title) + 30) < canvas.width() - 170:
            break
    box = QRectF(12, canvas.height() - 40, whole, 30)
    block(painter, box.adjusted(-1, -1, 1, 1), "#CFCABE", 7)
    block(painter, box, _PAPER, 6)
    write(painter, box.adjusted(10, 0, 0, 0), title, INK, font(11, BOLD))
    left = box.right() - sum(widths)
    for shade, text, width in zip(shades, words, widths, strict=True):
        swatch = QRectF(left, box.top() + 9, 12, 12)
        block(painter, swatch.adjusted(-1, -1, 1, 1), "#A5A095", 4)
        block(painter, swatch, shade.colour)
        write(painter, QRectF(left + 17, box.top(), width, 30), text, _MUTED, face)
        left += width
