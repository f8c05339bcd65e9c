"""Small painted parts that show odds."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from designer.analysis.simulate.tally import Tally
from designer.ui.balance.wording import DANGER, INK, Shade, Slice, interval, slices
from designer.ui.style import chrome, font
from designer.ui.widgets import as_tooltip

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
BOLD = QFont.Weight.DemiBold


def block(painter: QPainter, box: QRectF, colour: str, radius: float = 3) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawRoundedRect(box, radius, radius)


def write(
    painter: QPainter, box: QRectF, text: str, colour: str, face: QFont, at: Qt.AlignmentFlag = LEFT
) -> None:
    painter.setFont(face)
    painter.setPen(QColor(colour))
    line = " ".join(text.splitlines())
    shown = painter.fontMetrics().elidedText(line, Qt.TextElideMode.ElideRight, int(box.width()))
    painter.drawText(box, at, shown)


class OutcomeBar(QWidget):
    """How the runs ended, side by side. A tall one has the percentages written on it."""

    def __init__(self, height: int = 12) -> None:
        super().__init__()
        self._slices: list[Slice] = []
        self.setFixedHeight(height)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def show_tally(self, tally: Tally | None) -> None:
        self._slices = [part for part in slices(tally) if part.share.some] if tally else []
        words = (f"{s.word}: {s.figure} ({interval(s.share)})" for s in self._slices)
        self.setToolTip("\n".join(words))
        self.setAccessibleName(self.toolTip())
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if not self._slices:
                block(painter, QRectF(self.rect()), chrome().rule)
            # Each gets two pixels to be seen by, and two more as a gap.
            left, spare = 0.0, self.width() + 2 - 4 * len(self._slices)
            for part in self._slices:
                box = QRectF(left, 0, 2 + spare * part.share.value, self.height())
                block(painter, box, part.colour)
                if self.height() > 20 and box.width() > 38:
                    write(painter, box, part.figure, INK, font(12, BOLD), CENTRE)
                left = box.right() + 2


class Key(QWidget):
    """The colours of an `OutcomeBar`, two abreast, with their figures."""

    _ROW, _GAP = 20, 14

    def __init__(self, *, intervals: bool = False) -> None:
        super().__init__()
        self._intervals = intervals
        self.slices: Sequence[Slice] = ()
        self.show_tally(None)

    def show_tally(self, tally: Tally | None) -> None:
        self.slices = slices(tally or Tally())
        self.setFixedHeight((len(self.slices) + 1) // 2 * self._ROW)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, width = chrome(), (self.width() - self._GAP) / 2
        tail = 60 if self._intervals else 0
        with QPainter(self) as painter:
            for index, part in enumerate(self.slices):
                line, side = divmod(index, 2)
                box = QRectF(side * (width + self._GAP), line * self._ROW, width, self._ROW)
                block(painter, QRectF(box.left(), box.center().y() - 4, 8, 8), part.colour, 2)
                write(painter, box.adjusted(12, 0, 0, 0), part.word, colours.muted, font(12))
                bold = font(12, BOLD)
                write(painter, box.adjusted(0, 0, -tail, 0), part.figure, colours.text, bold, RIGHT)
                if tail and part.share.of:
                    write(painter, box, interval(part.share), colours.muted, font(11), RIGHT)


class Pill(QWidget):
    """Easy, fair, hard or deadly, in the colour that it has on the map."""

    def __init__(self) -> None:
        super().__init__()
        self.shade: Shade | None = None
        self.setFixedSize(58, 20)

    def show_shade(self, shade: Shade | None) -> None:
        self.shade = shade
        self.setAccessibleName(shade.word if shade else "")
        self.setToolTip(as_tooltip(f"{DANGER}: easy under 10%, fair under 30%, hard under 60%"))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.shade:
            with QPainter(self) as painter:
                block(painter, QRectF(self.rect()), self.shade.colour, 10)
                write(painter, QRectF(self.rect()), self.shade.word, INK, font(12, BOLD), CENTRE)


class Meter(QWidget):
    """A bar filled from the left: progress, or one share among others."""

    def __init__(self, colour: str = "", height: int = 6) -> None:
        super().__init__()
        self.value, self._colour = 0.0, colour
        self.setFixedHeight(height)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def show_value(self, value: float) -> None:
        self.value = value
        self.setAccessibleName(f"{value:.0%}")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            block(painter, QRectF(self.rect()), chrome().rule)
            if self.value:
                filled = QRectF(0, 0, max(self.width() * self.value, 3), self.height())
                block(painter, filled, self._colour or chrome().accent_fill)
