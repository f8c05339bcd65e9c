"""The window's icons, as letters of the fonts that come with QtAwesome.

Importing QtAwesome itself loads every class of Qt, which was a seventh of the app's start.
"""

from functools import cache, lru_cache

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QIconEngine, QPainter, QPixmap

from designer.drawing.icons import icon_font, icon_letter

_SHARE = 0.875
"""Of the icon's height, that its letter takes."""


class Glyph(QIconEngine):
    def __init__(self, name: str, off: str, on: str, disabled: str) -> None:
        super().__init__()
        self._name, self._colours = name, (off, on, disabled)

    def clone(self) -> "Glyph":
        return Glyph(self._name, *self._colours)

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        off, on, disabled = self._colours
        colour = disabled if mode == QIcon.Mode.Disabled else on if state == QIcon.State.On else off
        return QPixmap(_drawn(self._name, colour, size.width(), size.height()))

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        pixels = rect.size() * painter.device().devicePixelRatioF()
        painter.drawPixmap(rect, self.pixmap(pixels, mode, state))


@lru_cache(maxsize=1024)
def _drawn(name: str, colour: str, width: int, height: int) -> QPixmap:
    pixmap = QPixmap(width, height)
    if pixmap.isNull():
        return pixmap
    pixmap.fill(Qt.GlobalColor.transparent)
    family, letter = icon_letter(name)
    font = QFont(_loaded(family))
    font.setPixelSize(max(round(_SHARE * height), 1))
    font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    painter = QPainter(pixmap)
    painter.setFont(font)
    painter.setPen(QColor(colour))
    painter.drawText(pixmap.rect(), Qt.AlignmentFlag.AlignCenter, letter)
    painter.end()
    return pixmap


@cache
def _loaded(family: str) -> str:
    number = QFontDatabase.addApplicationFontFromData(icon_font(family))
    return next(iter(QFontDatabase.applicationFontFamilies(number)), "")
