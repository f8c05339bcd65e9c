"""Tracing a picture: choosing it, and lining its grid up with ours by two clicks."""

import math
from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPen
from PySide6.QtWidgets import QCheckBox, QDialog, QFileDialog, QSpinBox, QWidget

from designer.content.text import read_bytes
from designer.drawing.scene import Item, Shape, disc, lines
from designer.editing.backdrops import Spot, lined_up, with_backdrop
from designer.formats.importers.own_exports import is_marked
from designer.formats.importers.picture import read_scan
from designer.model.errors import Refusal
from designer.model.limits import MAX_COORDINATE
from designer.ui.canvas import Canvas, Pointer
from designer.ui.desk import Desk
from designer.ui.dialogs import messages
from designer.ui.style import chrome, font
from designer.ui.tools import marks
from designer.ui.tools.tool import Tool
from designer.ui.widgets import button, column, label, row

PICTURES = "*.png *.jpg *.jpeg *.webp *.avif *.heic *.heif *.gif *.bmp *.tif *.tiff"
_PROMPTS = (
    "Line up the picture: click a corner of one of its squares",
    "Now click another corner, far from the first",
)
_NEAREST_PIXELS = 8
"""A second click any nearer than this is only a double click."""


def choose_picture(parent: QWidget, desk: Desk) -> None:
    kinds = f"Pictures ({PICTURES});;All files (*)"
    if name := QFileDialog.getOpenFileName(parent, "Choose a picture to trace", "", kinds)[0]:
        trace(parent, desk, Path(name))


def trace(parent: QWidget, desk: Desk, path: Path) -> bool:
    """Put a picture under the level that is showing, and start lining it up."""
    try:
        data = read_bytes(path)
        scan = read_scan(data, path)
    except Refusal as refusal:
        messages.tell(parent, "That picture could not be opened", str(refusal))
        return False
    messages.spare(path)
    backdrop = scan.to_trace().but(overfiend_only=is_marked(data))
    desk.edit("Add backdrop", lambda d: with_backdrop(d, desk.level.id, backdrop, scan.png))
    if scan.remarks:
        messages.tell(parent, "The picture came in", " ".join(scan.remarks))
    desk.lining_up_wanted.emit()
    return True


def remove_backdrop(desk: Desk) -> None:
    desk.edit("Remove backdrop", lambda dungeon: with_backdrop(dungeon, desk.level.id, None))


class LineUpTool(Tool):
    name = "Line up"
    hint = "Click two corners of the picture’s own grid, far apart · The wheel zooms · Esc cancels"

    def __init__(self, desk: Desk, canvas: Canvas, done: Callable[[], None]) -> None:
        super().__init__(desk, canvas)
        self._done = done
        self._first: Spot | None = None
        self._second: Spot | None = None
        """Marked while the user counts the squares, wherever the pointer has gone."""

    def finish(self, start: Pointer, end: Pointer) -> None:
        first, second, backdrop = self._first, (end.x, end.y), self.level.backdrop
        if backdrop is None:
            self._done()
        elif first is None or math.dist(first, second) * self.canvas.square < _NEAREST_PIXELS:
            self._first = second
        else:
            dialog = SpanDialog(self.canvas, (abs(end.x - first[0]), abs(end.y - first[1])))
            self._second = second
            accepted, self._first, self._second = dialog.exec(), None, None
            dialog.deleteLater()
            if accepted:
                self._line_up(first, second, dialog)

    def preview(self) -> Sequence[Item]:
        pointer = self._second or ((self.at.x, self.at.y) if self.at else None)
        spots, pixel = [spot for spot in (self._first, pointer) if spot], 1 / self.canvas.square
        arm = 14 * pixel
        strokes = [[(x - arm, y), (x + arm, y)] for x, y in spots]
        strokes += [[(x, y - arm), (x, y + arm)] for x, y in spots]
        items: list[Item] = [Shape(lines(strokes), None, marks.REFUSED, 1.5 * pixel)]
        items += [Shape(disc(*spot, 8 * pixel), None, marks.REFUSED, 1.5 * pixel) for spot in spots]
        if self._first and pointer:
            (left, top), (right, bottom) = self._first, pointer
            legs = lines([[(left, top), (right, top), (right, bottom)]])
            items.append(Shape(legs, None, marks.ACCENT, 2 * pixel, dash=(6 * pixel, 4 * pixel)))
        return items

    def paint(self, painter: QPainter) -> None:
        """A banner, since this tool starts unasked and the pointer may be anywhere."""
        words = _PROMPTS[self._first is not None]
        painter.setFont(font(14, QFont.Weight.DemiBold))
        flags = Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap
        room = self.canvas.rect().adjusted(28, 22, -28, 0)
        box = painter.boundingRect(room, flags, words)
        painter.setPen(QPen(QColor(marks.ACCENT), 2))
        painter.setBrush(QColor(chrome().panel))
        painter.drawRoundedRect(box.adjusted(-16, -10, 16, 10), 7, 7)
        painter.setPen(QColor(chrome().text))
        painter.drawText(room, flags, words)

    def _line_up(self, first: Spot, second: Spot, dialog: "SpanDialog") -> None:
        level, straighten = self.level, dialog.straighten.isChecked()
        apart = dialog.across.value(), dialog.down.value()
        backdrop = level.backdrop
        if backdrop and self.desk.edit(
            "Line up backdrop",
            lambda d: with_backdrop(
                d, level.id, lined_up(backdrop, first, second, apart, straighten=straighten)
            ),
        ):
            self._done()
            self.canvas.fit()


class SpanDialog(QDialog):
    """Asks for the longer way first, and from that works out the shorter."""

    def __init__(self, parent: QWidget, span: tuple[float, float]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Line up the picture")
        self.across, self.down = self._box("Across", span[0]), self._box("Down", span[1])
        longer, shorter = (self.across, self.down)[:: 1 if span[0] >= span[1] else -1]
        longer.setMinimum(1)
        self._shorter, self._slope, self._guess = shorter, min(span) / max(span), shorter.value()
        longer.valueChanged.connect(self._follow)
        self.straighten = QCheckBox("Straighten it too: it was scanned crooked")
        done = button("Line up", self.accept, tone="primary")
        done.setDefault(True)
        self.setLayout(
            column(
                label("How far apart are they?", "title"),
                label("Count the picture’s own squares between your two clicks.", "muted"),
                row(label("Across"), self.across, 12, label("Down"), self.down, None),
                self.straighten,
                row(None, button("Cancel", self.reject), done, margins=(0, 8, 0, 0)),
                gap=12,
                margins=(22, 20, 22, 18),
            )
        )
        # In the corner, since the user has yet to count the squares that it would cover.
        window = parent.window()
        self.move(window.mapToGlobal(QPoint(window.width() - self.sizeHint().width() - 16, 90)))
        longer.setFocus()
        longer.selectAll()

    def _follow(self, longer: int) -> None:
        """Unless the user has put a number of their own there."""
        if self._shorter.value() == self._guess:
            self._guess = round(longer * self._slope)
            self._shorter.setValue(self._guess)

    def _box(self, name: str, squares: float) -> QSpinBox:
        box = QSpinBox(maximum=MAX_COORDINATE, value=round(squares))
        box.setAccessibleName(f"Squares {name.lower()}")
        box.setFixedWidth(84)
        return box
