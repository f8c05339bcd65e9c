"""A line's dice as the log shows them, in as many rows as they need."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPen, QPolygonF

from designer.engine.core.words import Line
from designer.rulebook.dice import Roll
from designer.ui.lettering import BOLD, write
from designer.ui.style import chrome, font

DIE, _ROW = 20, 26
_COLOURS = (("#F3EEE2", "#23201C"), ("#B3382C", "#FFFFFF"))
_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}
"""Places on a three-by-three grid, in reading order."""
_MANY_SIDED = ((10, -1), (20, 4.5), (20, 15.5), (10, 21), (0, 15.5), (0, 4.5))


class _Mark(NamedTuple):
    width: float
    paint: Callable[[QPainter, float, float], None]


class DiceRows:
    def __init__(self, line: Line, width: float) -> None:
        self._placed: list[tuple[_Mark, float, int]] = []
        x, top = 0.0, 0
        for side in _sides(line):
            whole = sum(mark.width for mark in side)
            for mark in side:
                # The other side's roll is kept in one piece if it can be.
                if x and x + (whole if mark is side[0] else mark.width) > width + 8:
                    x, top = 0, top + _ROW
                self._placed.append((mark, x, top))
                x += mark.width
        self.height = top + _ROW if self._placed else 0
        self.spare = width - x if self._placed else 0
        """The room that is left on the last row."""

    def draw(self, painter: QPainter, left: float, top: float) -> None:
        for mark, x, y in self._placed:
            mark.paint(painter, left + x, top + y)


def _sides(line: Line) -> Iterator[list[_Mark]]:
    if line.roll:
        yield _roll(line.roll.as_told)
        if isinstance(line.against, Roll):
            yield [_text("vs"), *_roll(line.against.as_told)]
        elif line.against is not None:
            yield [_text("vs"), _number(line.against)]


def _roll(roll: Roll) -> list[_Mark]:
    faces = [(face, True) for face in roll.faces] + [(face, False) for face in roll.dropped]
    marks = [_Mark(DIE + 3, partial(_paint_die, roll, *face)) for face in faces]
    if roll.addition or roll.dropped or not faces:
        marks += [_text(roll.addition or "="), _number(roll.total)]
    return marks


def _number(value: int) -> _Mark:
    return _text(str(value).replace("-", "−"), bold=True)


def _text(words: str, bold: bool = False) -> _Mark:
    def paint(painter: QPainter, x: float, top: float) -> None:
        write(painter, x + 2, top + 15, words, chrome().text if bold else chrome().muted, bold=bold)

    width = QFontMetrics(font(13, BOLD) if bold else font(13)).horizontalAdvance(words)
    return _Mark(width + (8 if bold or words == "vs" else 4), paint)


def pips_of(roll: Roll, face: int) -> list[tuple[int, int]]:
    """The row and column of each, from 0 to 2. Only a six-sided die has any."""
    return [divmod(int(pip), 3) for pip in _PIPS.get(face, "")] if roll.sides == 6 else []


def _paint_die(roll: Roll, face: int, counts: bool, painter: QPainter, x: float, y: float) -> None:
    body, ink = _COLOURS[roll.side]
    painter.save()
    painter.translate(x, y)
    painter.setOpacity(1 if counts else 0.4)
    painter.setPen(QColor(chrome().faint))
    painter.setBrush(QColor(body))
    if roll.signs or roll.sides == 6:
        painter.drawRoundedRect(QRectF(0, 0, DIE, DIE), 4, 4)
    elif not roll.sides:
        painter.drawEllipse(QRectF(-1, -1, DIE + 2, DIE + 2))
    else:
        painter.drawPolygon(QPolygonF([QPointF(*corner) for corner in _MANY_SIDED]))
    if roll.signs:
        painter.setPen(QPen(QColor(ink), 2.2))
        for stroke in (QLineF(6, 10, 14, 10), QLineF(10, 6, 10, 14))[: {-1: 1, 1: 2}.get(face, 0)]:
            painter.drawLine(stroke)
    elif pips := pips_of(roll, face):
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(ink))
        for down, across in pips:
            painter.drawEllipse(QPointF(5 + 5 * across, 5 + 5 * down), 1.8, 1.8)
    else:
        write(painter, 10 - 3.8 * len(str(face)), 14.5, roll.shown(face), ink, 12, bold=True)
    if not counts:
        painter.setOpacity(0.9)
        painter.setPen(QPen(QColor(chrome().muted), 1.4))
        painter.drawLine(QLineF(0, DIE, DIE, 0))
    painter.restore()
