"""Dice that can be read from across a room."""

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from designer.engine.core.figure import MONSTERS
from designer.rulebook.dice import Roll
from designer.ui.play.panels.dice_rows import pips_of
from designer.ui.players_screen.ink import GOLD, INK, MUTED, TEXT, sans, say, serif
from designer.ui.players_screen.news import Asked

_IVORY, _RED = ("#F3EEE2", "#B9B09A", INK), ("#C4402F", "#7C2318", "#FFFFFF")
"""The face, the edge and the marks."""
_MANY_SIDED = ((50, -4), (98, 23), (98, 77), (50, 104), (2, 77), (2, 23))
_PITCH = 1.14
_TILTS = (-5, 4, -2, 6)


def paint_roll(painter: QPainter, roll: Roll, box: QRectF) -> None:
    """Its dice and its sum in one row, as large as fits."""
    roll = roll.as_told
    faces = [*roll.faces, *roll.dropped]
    adding, total = roll.addition, str(roll.total).replace("-", "−")
    summed = bool(adding or roll.dropped or not faces)
    widths = (0.2 * len(adding) + 0.1, 0.46 * len(total) + 0.1) if summed else (0, 0)
    across = _PITCH * len(faces) + sum(widths)
    side = min(box.height(), box.width() / across)
    x, y = box.center().x() - across * side / 2, box.center().y() - side / 2
    for place, face in enumerate(faces):
        painter.setOpacity(1 if place < len(roll.faces) else 0.3)
        _paint_die(painter, QRectF(x + side * 0.07, y, side, side), roll, face, place)
        x += side * _PITCH
    painter.setOpacity(1)
    if summed:
        cell = QRectF(x, y, widths[0] * side, side)
        say(painter, cell, adding, sans(max(side * 0.36, 8)), MUTED, "centre")
        cell = QRectF(cell.right(), y, widths[1] * side, side)
        say(painter, cell, total, serif(max(side * 0.8, 8), bold=True), TEXT, "centre")


def paint_asked(painter: QPainter, asked: Asked, box: QRectF) -> None:
    """The faces that have been typed, and an outline for each die to come."""
    count = max(asked.count, len(asked.faces) + 1)
    side = min(box.height(), box.width() / (_PITCH * count))
    kind = Roll((), 0, 0, asked.sides, signs=asked.signs)
    for place in range(count):
        x = box.center().x() + side * (_PITCH * (place - count / 2) + 0.07)
        cell = QRectF(x, box.center().y() - side / 2, side, side)
        if place < len(asked.faces):
            _paint_die(painter, cell, kind, asked.faces[place] - 2 * asked.signs, place)
        else:
            _paint_die(painter, cell, kind, None, place)


def _paint_die(painter: QPainter, box: QRectF, roll: Roll, face: int | None, place: int) -> None:
    body, edge, ink = _RED if roll.side == MONSTERS else _IVORY
    painter.save()
    painter.translate(box.center())
    painter.rotate(0 if face is None else _TILTS[(place + face) % len(_TILTS)])
    painter.scale(box.width() / 104, box.width() / 104)
    painter.translate(-50, -50)
    if face is None:
        painter.setPen(QPen(QColor(GOLD), 3, Qt.PenStyle.DashLine))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        _paint_body(painter, roll, 0)
        say(painter, QRectF(0, 2, 100, 100), "?", serif(62, bold=True), GOLD, "centre")
    else:
        painter.setPen(Qt.PenStyle.NoPen)
        for colour, drop in ((edge, 6), (body, 0)):
            painter.setBrush(QColor(colour))
            _paint_body(painter, roll, drop)
        _paint_face(painter, roll, face, ink)
    painter.restore()


def _paint_body(painter: QPainter, roll: Roll, drop: float) -> None:
    if roll.signs or roll.sides == 6:
        painter.drawRoundedRect(QRectF(0, drop, 100, 100), 20, 20)
    elif not roll.sides:
        painter.drawEllipse(QRectF(-2, drop - 2, 104, 104))
    else:
        painter.drawPolygon(QPolygonF([QPointF(x, y + drop) for x, y in _MANY_SIDED]))


def _paint_face(painter: QPainter, roll: Roll, face: int, ink: str) -> None:
    if roll.signs:
        painter.setPen(QPen(QColor(ink), 13, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap))
        level, upright = QLineF(28, 50, 72, 50), QLineF(50, 28, 50, 72)
        for stroke in {-1: [level], 1: [level, upright]}.get(face, []):
            painter.drawLine(stroke)
    elif pips := pips_of(roll, face):
        painter.setBrush(QColor(ink))
        for down, across in pips:
            painter.drawEllipse(QPointF(26 + 24 * across, 26 + 24 * down), 9.5, 9.5)
    else:
        say(painter, QRectF(12, 0, 76, 100), roll.shown(face), sans(58), ink, "centre")
