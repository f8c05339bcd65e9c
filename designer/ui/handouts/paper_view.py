"""A handout on the screen, drawn as it is printed."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from designer.drawing.qt_painter import load_serif, paint
from designer.model.dungeon import Dungeon
from designer.model.handouts import Handout
from designer.model.markup import plain
from designer.printing.handouts.finds import WIDTH, sheets_of
from designer.printing.layout.typesetting import Strip

_GAP = 12


class PaperView(QWidget):
    """It is as deep as its width calls for, so put it in something that scrolls."""

    def __init__(self) -> None:
        super().__init__()
        self._sheets: list[Strip] = []
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        load_serif()

    def show_handout(self, dungeon: Dungeon, handout: Handout | None) -> None:
        self._sheets = sheets_of(dungeon, handout) if handout else []
        self.setAccessibleName(handout.label if handout else "")
        self.setAccessibleDescription(plain(handout.text) if handout else "")
        self.updateGeometry()
        self.update()

    def heightForWidth(self, width: int) -> int:
        return round(sum(sheet.height + _GAP for sheet in self._sheets) * width / WIDTH)

    def sizeHint(self) -> QSize:
        return QSize(WIDTH, self.heightForWidth(WIDTH))

    def paintEvent(self, event: QPaintEvent) -> None:
        scale, top = self.width() / WIDTH, _GAP / 2
        with QPainter(self) as painter:
            hints = QPainter.RenderHint
            painter.setRenderHints(hints.Antialiasing | hints.SmoothPixmapTransform)
            painter.scale(scale, scale)
            for sheet in self._sheets:
                if event.rect().top() / scale - sheet.height < top < event.rect().bottom() / scale:
                    paint(painter, [sheet.at(0, top)])
                top += sheet.height + _GAP
