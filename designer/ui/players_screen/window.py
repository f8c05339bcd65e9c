"""The window itself. It has no controls, and shows only what it is handed."""

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QCloseEvent, QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from designer.ui.players_screen.news import News
from designer.ui.players_screen.panels import FOOT_HEIGHT, SIDE_WIDTH, PartyStrip, TurnPanel
from designer.ui.players_screen.party_map import PartyMap
from designer.ui.players_screen.slides import Slide, TitleCard

_SQUARE = 80
"""Pixels, on a screen of 1920×1080."""
_FLAT_PANELS = 0.6
"""Those round a flat television sit close to it, and want the room for the map."""


class SlideView(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.slide: Slide = TitleCard()
        self.scale = 1.0
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            hints = QPainter.RenderHint
            painter.setRenderHints(hints.Antialiasing | hints.SmoothPixmapTransform)
            painter.scale(self.scale, self.scale)
            size = self.size().toSizeF() / self.scale
            self.slide.paint(painter, QRectF(0, 0, size.width(), size.height()))


class PlayersWindow(QWidget):
    closed = Signal()
    escaped = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle("Players’ screen – Overfiend")
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setMinimumSize(480, 270)
        self.map, self.turn, self.party = PartyMap(self), TurnPanel(self), PartyStrip(self)
        self.cover = SlideView(self)
        self._inch, self._zoom = 0, 1.0
        self._with_party = False

    @property
    def scale(self) -> float:
        return min(self.width() / 1920, self.height() / 1080)

    @property
    def is_flat(self) -> bool:
        return bool(self._inch)

    def tell(self, news: News) -> None:
        self.turn.tell(news)
        self.party.tell(news)

    def show_slide(self, slide: Slide | None, with_party: bool = False) -> None:
        """With `None`, the map comes back."""
        if slide and slide != self.cover.slide:
            self.cover.slide = slide
            self.cover.update()
        self.cover.setVisible(bool(slide))
        if with_party != self._with_party:
            self._with_party = with_party
            self._lay_out()

    def set_squares(self, inch: int, zoom: float) -> None:
        """`inch` is in real pixels, or 0 for an upright screen. A `zoom` of 0 fits what is seen."""
        self._inch, self._zoom = inch, zoom
        self._lay_out()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F9 and not event.isAutoRepeat():
            self.close()
        elif event.key() == Qt.Key.Key_Escape:
            self.escaped.emit()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()

    def _lay_out(self) -> None:
        width, height, flat = self.width(), self.height(), self.is_flat
        scale = self.turn.scale = self.party.scale = self.scale * (_FLAT_PANELS if flat else 1)
        left, top = width - round(SIDE_WIDTH * scale), height - round(FOOT_HEIGHT * scale)
        self.map.setGeometry(0, 0, left, top)
        self.turn.setGeometry(left, 0, width - left, top)
        self.party.setGeometry(0, top, width, height - top)
        self.cover.scale = self.scale
        self.cover.setGeometry(0, 0, width, top if self._with_party else height)
        square = _SQUARE * self.scale * self.devicePixelRatioF() * (self._zoom or 1)
        self.map.set_scale(self._inch or max(round(square), 8), flat, not (flat or self._zoom))
        self.update()
