"""What can take the place of the map: the title card, words, a handout or a picture."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QRadialGradient

from designer.content.figures.kinds import recipe_for
from designer.drawing.figures.render import full_length
from designer.drawing.qt_painter import paint
from designer.drawing.tokens import Token
from designer.engine.core.words import Span, paragraph_spans
from designer.model.markup import paragraphs
from designer.printing.handouts.finds import WIDTH
from designer.printing.layout.typesetting import Strip
from designer.ui.players_screen import ink
from designer.ui.players_screen.ink import Passage, plate, say, serif

_COMPANY = ("Dwarf", "Elf", "Fighter", "Wizard", "Thief")
_LARGEST_TYPE, _SMALLEST_TYPE = 60, 12


class Slide:
    """Black. A slide is painted in the units of a screen of 1920×1080."""

    with_party = False
    """Whether the party's portraits stay below it, during a game."""

    def paint(self, painter: QPainter, box: QRectF) -> None:
        painter.fillRect(box.adjusted(-2, -2, 2, 2), Qt.GlobalColor.black)


class TitleCard(Slide):
    """It is the same whatever is being designed."""

    def paint(self, painter: QPainter, box: QRectF) -> None:
        torchlight(painter, box)
        x, y = box.center().x(), box.center().y()
        say(painter, _line(box, y - 400, 200), "Overfiend", serif(190, True), ink.GOLD, "centre")
        _flourish(painter, QPointF(x, y - 178), 330, ink.GOLD)
        words = "Gather round. The adventure is about to begin."
        say(painter, _line(box, y - 150, 70), words, serif(52), ink.TEXT, "centre")
        company = [recipe_for(kind, hero=True) for kind in _COMPANY]
        for place, recipe in enumerate(company):
            at = x + (place - 2) * 290
            _shadow(painter, QPointF(at, y + 372), 110)
            art = full_length(recipe)
            paint(painter, [art.fitted((at, y + 180), 3.3 * art.width, 390, stand=True)])


@dataclass(frozen=True)
class Words(Slide):
    """Prose on a sheet of parchment, beside a picture if it has one."""

    title: str
    prose: str
    png: bytes = b""
    with_party = True

    def paint(self, painter: QPainter, box: QRectF) -> None:
        torchlight(painter, box)
        self.paint_sheet(painter, box.adjusted(60, 44, -60, -44))

    def paint_sheet(self, painter: QPainter, room: QRectF) -> None:
        if self.png:
            share = 0.48 if self.prose.strip() else 1
            _picture(painter, self.png, room.adjusted(0, 0, (share - 1) * room.width(), 0))
            if share == 1:
                return
            room.setLeft(room.left() + room.width() * share + 40)
        width, head = min(room.width(), 1560) - 140, 128 * bool(self.title)
        for size in range(_LARGEST_TYPE, _SMALLEST_TYPE - 1, -2):
            parts = self._passages(width, size)
            height = sum(part.height + size / 2 for part in parts) + head + 100 - size / 2
            if height <= room.height():
                break
        sheet = QRectF(0, 0, width + 140, min(height, room.height()))
        sheet.moveCenter(room.center())
        plate(painter, sheet, ink.PAPER, 14)
        painter.setPen(QPen(QColor("#C2AC7A"), 3))
        painter.drawRoundedRect(sheet.adjusted(16, 16, -16, -16), 6, 6)
        x, y = sheet.left() + 70, sheet.top() + 46
        if self.title:
            say(painter, QRectF(x, y, width, 84), self.title, serif(72, True), "#7C2318", "centre")
            _flourish(painter, QPointF(sheet.center().x(), y + 102), 190, "#A98E52")
        y += head
        for part in parts:
            part.draw(painter, x, y)
            y += part.height + size / 2

    def _passages(self, width: float, size: int) -> list[Passage]:
        written = [paragraph_spans(p) for p in paragraphs(self.prose) if p.text.strip()]
        align: ink.Align = "centre" if len(self.prose) < 140 else "left"
        return [Passage(spans, width, size, ink.INK, align) for spans in written]


@dataclass(frozen=True)
class Papers(Slide):
    """A handout, as it is printed. Its sheets lie side by side."""

    sheets: Sequence[Strip]

    def paint(self, painter: QPainter, box: QRectF) -> None:
        torchlight(painter, box)
        across, down = (WIDTH + 16) * len(self.sheets), max(s.height for s in self.sheets)
        scale = min((box.width() - 80) / across, (box.height() - 60) / down)
        painter.translate(box.center())
        painter.scale(scale, scale)
        for place, sheet in enumerate(self.sheets):
            paint(painter, [sheet.at((WIDTH + 16) * place + 8 - across / 2, -sheet.height / 2)])


@dataclass(frozen=True)
class Likeness(Slide):
    """A monster or a character, from head to foot."""

    name: str
    token: Token
    with_party = True

    def paint(self, painter: QPainter, box: QRectF) -> None:
        torchlight(painter, box)
        room, looks = box.adjusted(80, 50, -80, -190), self.token.appearance
        if looks.picture:
            _picture(painter, looks.picture, room)
        elif looks.icon:
            ink.paint_token(painter, self.token, room.center(), room.height())
        else:
            _shadow(painter, QPointF(room.center().x(), room.bottom() - 10), 260)
            middle = room.center().x(), room.center().y()
            art = full_length(looks.recipe)
            paint(painter, [art.fitted(middle, room.width(), room.height(), stand=True)])
        name = _line(box, box.bottom() - 160, 130)
        say(painter, name, self.name, serif(100, True), ink.GOLD, "centre")


@dataclass(frozen=True)
class Ruler(Slide):
    """Squares to hold a real ruler against."""

    inch: float
    """In the slide's units."""

    def paint(self, painter: QPainter, box: QRectF) -> None:
        super().paint(painter, box)
        inch, count = self.inch, 6 if 7 * self.inch < box.width() else 3
        left, top = box.center().x() - count * inch / 2, box.center().y() - inch / 2
        for square in range(count):
            cell = QRectF(left + square * inch, top, inch, inch)
            painter.fillRect(cell, ink.GOLD if square % 2 else ink.TEXT)
            say(painter, cell, str(square + 1), serif(inch * 0.6, True), ink.INK, "centre")
        words = f"This strip should be {count} inches long, or {count * 2.54:.1f} cm."
        Passage([Span(words)], box.width(), 48, ink.TEXT, "centre").draw(
            painter, box.left(), top + inch + 30
        )


def _line(box: QRectF, top: float, height: float) -> QRectF:
    return QRectF(box.left() + 60, top, box.width() - 120, height)


def torchlight(painter: QPainter, box: QRectF) -> None:
    glow = QRadialGradient(box.center() + QPointF(0, box.height() * 0.12), box.width() * 0.52)
    for stop, colour in ((0, "#73552B"), (0.45, "#34271B"), (1, ink.NIGHT)):
        glow.setColorAt(stop, QColor(colour))
    painter.fillRect(box.adjusted(-2, -2, 2, 2), glow)


def _shadow(painter: QPainter, middle: QPointF, radius: float) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(0, 0, 0, 80))
    painter.drawEllipse(middle, radius, radius * 0.16)


def _flourish(painter: QPainter, middle: QPointF, reach: float, colour: str) -> None:
    """A rule with a diamond in it."""
    for left in (-reach, 22):
        painter.fillRect(QRectF(middle.x() + left, middle.y() - 1.5, reach - 22, 3), colour)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawPolygon([middle + QPointF(x, y) for x, y in ((-11, 0), (0, -9), (11, 0), (0, 9))])


def _picture(painter: QPainter, png: bytes, room: QRectF) -> None:
    if not (picture := QImage.fromData(png)).isNull():
        size = QSizeF(picture.size()).scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio)
        frame = QRectF(QPointF(), size)
        frame.moveCenter(room.center())
        plate(painter, frame.adjusted(-10, -10, 10, 10), ink.PAPER, 8)
        painter.drawImage(frame, picture)
