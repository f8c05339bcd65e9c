"""The cards painted over the map: the odds beside a target, and the key to the fog."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPolygonF

from designer.engine.core.choices import Odds
from designer.engine.core.words import Phrase
from designer.ui.lettering import BOLD, Lettering, write
from designer.ui.style import chrome, font

_GAP, _PAD, _WIDEST, _MOST_OTHERS = 12, 12, 300, 7
_NOTES_WIDTH = 260


class Tip(NamedTuple):
    title: str
    odds: Odds | None = None
    details: Sequence[str] = ()
    others: Sequence[str] = ()
    """What else a click would offer."""
    notes: Phrase = ()
    """The Overfiend's own."""

    @property
    def _notes(self) -> Lettering:
        return Lettering(self.notes, _NOTES_WIDTH, 12)

    @property
    def _listed(self) -> list[str]:
        more = len(self.others) - _MOST_OTHERS
        return [*self.others[:_MOST_OTHERS], *([f"and {more} more"] if more > 0 else [])]

    @property
    def size(self) -> QSizeF:
        bold, small = QFontMetrics(font(13, BOLD)), QFontMetrics(font(12))
        widths = [bold.horizontalAdvance(self.title), 130 if self.others else 0]
        widths += [small.horizontalAdvance(text) for text in (*self.details, *self._listed)]
        widths += [82 + bold.horizontalAdvance(self.odds.of)] if self.odds else []
        height = 33 + 36 * bool(self.odds) + 17 * len(self.details)
        height += 28 + 17 * len(self._listed) if self.others else 0
        if self.notes:
            widths.append(_NOTES_WIDTH)
            height += self._notes.height + 6
        return QSizeF(min(max(widths), _WIDEST) + 2 * _PAD + 2, height)

    def frame(self, target: QRectF, clear_of: Sequence[QRectF], within: QRectF) -> QRectF:
        """On whichever side of the target it covers least. The first of `clear_of` counts most."""
        size, middle = self.size, target.center()
        width, height = size.width(), size.height()
        corners = (
            (target.right() + _GAP, middle.y() - height / 2),
            (target.left() - _GAP - width, middle.y() - height / 2),
            (middle.x() - width / 2, target.top() - _GAP - height),
            (middle.x() - width / 2, target.bottom() + _GAP),
        )

        def fitted(x: float, y: float) -> QRectF:
            x = max(within.left(), min(x, within.right() - width))
            y = max(within.top(), min(y, within.bottom() - height))
            return QRectF(round(x), round(y), width, height)

        def covered(frame: QRectF) -> list[float]:
            areas = [(p := frame & box).width() * p.height() for box in (target, *clear_of)]
            return [sum(areas[:2]), sum(areas[2:])]

        return min((fitted(*corner) for corner in corners), key=covered)

    def paint(self, painter: QPainter, frame: QRectF, target: QRectF) -> None:
        colours, room = chrome(), frame.width() - 2 * _PAD
        _plate(painter, frame)
        _beak(painter, frame, target.center())
        x, y = frame.left() + _PAD, frame.top() + 21
        write(painter, x, y, self.title, colours.text, bold=True, room=room)
        if self.odds:
            y += 31
            end = write(painter, x, y, f"{self.odds.chance:.0%}", colours.accent, 26, bold=True)
            write(painter, end + 7, y, self.odds.of, colours.text, room=x + room - end - 7)
            y += 5
        for detail in self.details:
            y += 17
            write(painter, x, y, detail, colours.muted, 12, room=room)
        if self.notes:
            self._notes.draw(painter, x, y + 9)
            y += self._notes.height + 6
        if self.others:
            painter.fillRect(QRectF(x, y + 10, room, 1), colours.rule)
            y += 28
            write(painter, x, y, "Click to choose, or:", colours.muted, 12)
        for other in self._listed:
            y += 17
            write(painter, x, y, other, colours.text, 12, room=room)


def paint_legend(painter: QPainter, keys: Sequence[tuple[str, str]]) -> None:
    colours, metrics = chrome(), QFontMetrics(font(12))
    width = sum(metrics.horizontalAdvance(name) + 28 for _, name in keys) + 8
    _plate(painter, QRectF(12, 10, width, 26))
    x = 22.0
    for colour, name in keys:
        painter.setPen(QColor(colours.faint))
        painter.setBrush(QColor(colour))
        painter.drawRoundedRect(QRectF(x + 0.5, 18.5, 10, 10), 2, 2)
        x = write(painter, x + 16, 28, name, colours.muted, 12) + 12


def _plate(painter: QPainter, frame: QRectF) -> None:
    painter.setPen(QColor(chrome().rule))
    painter.setBrush(QColor(chrome().panel))
    painter.drawRoundedRect(frame.adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)


def _beak(painter: QPainter, frame: QRectF, towards: QPointF) -> None:
    inner = frame.adjusted(1, 1, -1, -1)
    x = max(inner.left(), min(towards.x(), inner.right()))
    y = max(inner.top(), min(towards.y(), inner.bottom()))
    if inner.left() + 10 < x < inner.right() - 10 or inner.top() + 10 < y < inner.bottom() - 10:
        painter.setPen(QColor(chrome().panel))
        corners = ((x - 7, y), (x, y - 7), (x + 7, y), (x, y + 7))
        painter.drawPolygon(QPolygonF([QPointF(*corner) for corner in corners]))
