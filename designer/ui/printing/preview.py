"""The real pages, one at a time."""

from collections.abc import Iterator

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QComboBox, QSizePolicy, QSlider, QWidget

from designer.printing.layout.booklet import Booklet
from designer.printing.pdf import as_pdf
from designer.ui.printing.printer import page_picture
from designer.ui.style import chrome
from designer.ui.widgets import column, icon_button, label, row

_CLOSE_UP = 1.6
"""Pixels a point, under the pointer."""


class Leaf(QWidget):
    """A page on the desk, or why there is none. Holding the mouse down looks closer."""

    def __init__(self) -> None:
        super().__init__()
        self.picture: QImage | None = None
        self.message = ""
        self.pdf = b""
        self._points = QSizeF()
        self._close_up: QImage | None = None
        self._pointer = (0.0, 0.0)
        self.setMinimumSize(300, 300)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setAccessibleName("Preview")
        self.setToolTip("Press and hold to look closer")

    def show_page(self, pdf: bytes, size: tuple[float, float]) -> None:
        self.pdf, self._points, self.message = pdf, QSizeF(*size), ""
        self._render()

    def show_message(self, message: str) -> None:
        self.pdf, self.picture, self.message = b"", None, message
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.pdf:
            self._render()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.pdf:
            scale = max(_CLOSE_UP, 2 * self._place().width() / self._points.width())
            self._close_up = self._picture(scale)
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer = event.position().x(), event.position().y()
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._close_up = None
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self.picture is None:
                painter.setPen(QColor(chrome().muted))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.rect().adjusted(40, 0, -40, 0), flags, self.message)
                return
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            place = self._place()
            if self._close_up is None:
                painter.fillRect(place.adjusted(-1, -1, 2, 3), QColor(0, 0, 0, 70))
                painter.drawImage(place, self.picture)
                return
            (x, y), size = self._pointer, self._close_up.deviceIndependentSize()
            grown = size.width() / place.width()
            left, top = x - (x - place.left()) * grown, y - (y - place.top()) * grown
            painter.drawImage(round(left), round(top), self._close_up)

    def _place(self) -> QRectF:
        room = QSizeF(self.width() - 8, self.height() - 8)
        size = self._points.scaled(room, Qt.AspectRatioMode.KeepAspectRatio).toSize()
        left, top = (self.width() - size.width()) // 2, (self.height() - size.height()) // 2
        return QRectF(left, top, size.width(), size.height())

    def _picture(self, scale: float) -> QImage:
        picture = page_picture(self.pdf, scale * self.devicePixelRatioF())
        picture.setDevicePixelRatio(self.devicePixelRatioF())
        return picture

    def _render(self) -> None:
        # Drawn at twice the size and shrunk, hairlines keep their true weight.
        fine = self._picture(2 * self._place().width() / self._points.width())
        smooth = Qt.TransformationMode.SmoothTransformation
        self.picture = fine.scaledToWidth(fine.width() // 2, smooth)
        self.update()


class Preview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.leaf, self.folio = Leaf(), label(tone="muted")
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setPageStep(1)
        self.slider.setAccessibleName("Page")
        self.slider.valueChanged.connect(self._turn)
        self.sections = QComboBox()
        self.sections.setAccessibleName("Go to a part")
        self.sections.setFixedWidth(170)
        self.sections.activated.connect(lambda _: self.slider.setValue(self.sections.currentData()))
        self.back = icon_button("mdi6.chevron-left", "Previous page", lambda: self._step(-1))
        self.on = icon_button("mdi6.chevron-right", "Next page", lambda: self._step(1))
        self.folio.setMinimumWidth(96)
        self._booklet: Booklet | None = None
        self._numbers: list[int] = []
        turning = row(self.sections, self.back, self.slider, self.on, self.folio, gap=6)
        self.setLayout(column(self.leaf, turning, margins=(14, 12, 14, 10)))
        self.show_message("")

    def show_pages(self, booklet: Booklet, numbers: list[int]) -> None:
        """It stays at the same place, unless the parts have changed."""
        same = self._booklet is not None and self._booklet.parts == booklet.parts
        index, self._booklet = self.slider.value() if same else 0, None
        self.slider.setRange(0, len(numbers) - 1)
        self.slider.setValue(index)
        self._booklet, self._numbers = booklet, numbers
        self.sections.clear()
        for title, place in _sections(booklet, numbers):
            self.sections.addItem(self._fitted(title), place)
        self._turn()

    def show_message(self, message: str) -> None:
        self._booklet = None
        self.leaf.show_message(message)
        self.folio.clear()
        self.sections.clear()
        for control in (self.sections, self.back, self.slider, self.on):
            control.setEnabled(False)

    def _fitted(self, title: str) -> str:
        room = self.sections.width() - 42
        return self.sections.fontMetrics().elidedText(title, Qt.TextElideMode.ElideRight, room)

    def _step(self, by: int) -> None:
        self.slider.setValue(self.slider.value() + by)

    def _turn(self) -> None:
        if (booklet := self._booklet) is None:
            return
        index, sections = self.slider.value(), self.sections
        number = self._numbers[index]
        self.leaf.show_page(as_pdf(booklet, [number])[0], booklet.pages[number - 1].size)
        self.folio.setText(f"Page {number:,} of {len(booklet.pages):,}")
        begun = [n for n in range(sections.count()) if sections.itemData(n) <= index]
        sections.setCurrentIndex(max(begun, default=-1))
        sections.setEnabled(sections.count() > 0)
        self.slider.setEnabled(len(self._numbers) > 1)
        self.back.setEnabled(index > 0)
        self.on.setEnabled(index < len(self._numbers) - 1)


def _sections(booklet: Booklet, numbers: list[int]) -> Iterator[tuple[str, int]]:
    """Each part that has any of these pages, with the place among them of its first."""
    places = {number: place for place, number in enumerate(numbers)}
    unlisted = ""
    for number, page in enumerate(booklet.pages, 1):
        marks = [mark for mark in page.bookmarks if not mark.depth]
        carried = [unlisted] if unlisted and (not marks or marks[0].y) else []
        titles = [*carried, *(mark.title for mark in marks)]
        if number in places:
            yield from ((title, places[number]) for title in titles)
        unlisted = titles[-1] if titles and number not in places else ""
