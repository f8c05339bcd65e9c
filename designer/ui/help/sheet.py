"""One page of the manual, set in a column that is comfortable to read."""

import re
from dataclasses import asdict
from pathlib import Path
from string import Template

from PySide6.QtCore import QEvent, QPoint, QRegularExpression, Qt, QUrl
from PySide6.QtGui import QColor, QImage, QResizeEvent, QTextCursor, QTextDocument
from PySide6.QtWidgets import QFrame, QTextBrowser, QTextEdit

from designer.content.folders import data_folder
from designer.drawing.qt_painter import load_serif
from designer.ui.help.manual import Page, Spot
from designer.ui.style import chrome, font, scheme

_COLUMN, _MARGIN = 760, 24
_RESTYLED = (QEvent.Type.StyleChange, QEvent.Type.DevicePixelRatioChange)
_PICTURE_SCALE = 2
"""A picture is shown at half its pixels or less, so that it is sharp on a screen at 200%."""


class Sheet(QTextBrowser):
    def __init__(self, folder: Path) -> None:
        super().__init__(openLinks=False)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setAccessibleName("The page")
        self.setStyleSheet("QTextBrowser { background: transparent; }")
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self._folder = folder
        self._page: Page | None = None
        self._set_for: tuple[object, ...] = ()
        self._marked: list[str] = []

    def show_page(self, page: Page) -> None:
        self._page, self._marked = page, []
        self._set()

    @property
    def place(self) -> int:
        """The first letter in view, which stays the same at any width."""
        return self.cursorForPosition(QPoint(0, 4)).position()

    def go_to(self, place: int) -> None:
        block = self.document().findBlock(place)
        top = self.document().documentLayout().blockBoundingRect(block).top()
        self.verticalScrollBar().setValue(round(top) if place else 0)

    def mark(self, words: list[str]) -> None:
        """Highlight them, and scroll on to the first if none is in view."""
        self._marked, marks = words, []
        wanted = "|".join(QRegularExpression.escape(word) for word in words).replace("\\'", "['’]")
        pattern, cursor = QRegularExpression(wanted), QTextCursor(self.document())
        while words and not (cursor := self.document().find(pattern, cursor)).isNull():
            mark = QTextEdit.ExtraSelection()
            mark.cursor = cursor
            mark.format.setBackground(QColor(chrome().accent_fill))
            mark.format.setForeground(QColor(chrome().on_accent))
            marks.append(mark)
        self.setExtraSelections(marks)
        first = next((m.cursor for m in marks if self.cursorRect(m.cursor).top() >= 0), None)
        if first and (below := self.cursorRect(first).bottom()) > self.viewport().height():
            bar = self.verticalScrollBar()
            bar.setValue(bar.value() + below - self.viewport().height() // 2)

    def resizeEvent(self, event: QResizeEvent) -> None:
        place = self.place
        side = max((self.width() - _COLUMN) // 2, _MARGIN)
        if side != self.viewportMargins().left():
            self.setViewportMargins(side, 0, side - 10, 0)
        super().resizeEvent(event)
        self._refresh(place)

    def event(self, event: QEvent) -> bool:
        handled = super().event(event)
        if event.type() in _RESTYLED and self.isVisible():
            self._refresh(self.place)
        return handled

    def _conditions(self) -> tuple[object, ...]:
        return self.viewport().width(), self.devicePixelRatio(), scheme()

    def _refresh(self, place: int) -> None:
        if self._page and self._set_for != self._conditions():
            self._set()
            self.go_to(place)
            self.mark(self._marked)

    def _set(self) -> None:
        assert self._page
        self._set_for, document = self._conditions(), self.document()
        self.setExtraSelections([])
        document.clear()
        document.setDefaultFont(font(14))
        styles = Template((data_folder("resources") / "manual.css").read_text(encoding="utf-8"))
        document.setDefaultStyleSheet(styles.substitute(asdict(chrome()), serif=load_serif()))
        html = re.sub(r'<p><img src="([^"]+)"', self._picture, self._page.html)
        html = html.replace("<table>", '<table width="100%" cellspacing="0">')
        block = '<table width="100%" cellspacing="0"><tr><td class="code"><pre>'
        html = html.replace("<pre>", block).replace("</pre>", "</pre></td></tr></table>")
        document.setHtml(f'{html}<p class="foot">&nbsp;</p>')
        # Qt lays a long page out bit by bit, and could not yet scroll to its end.
        document.documentLayout().blockBoundingRect(document.lastBlock())

    def _picture(self, tag: re.Match[str]) -> str:
        """Scaled here to the screen's own pixels, since Qt would scale it roughly as it paints."""
        assert self._page
        file = self._folder / Spot(self._page.name).following(tag[1]).page
        image, ratio = QImage(str(file)), self.devicePixelRatio()
        if image.isNull():
            return tag[0]
        room = self.viewport().width() - 2 * round(self.document().documentMargin()) - 2
        width = max(min(image.width() // _PICTURE_SCALE, room), 1)
        image = image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
        image = image.scaledToWidth(
            round(width * ratio), Qt.TransformationMode.SmoothTransformation
        )
        image.setDevicePixelRatio(ratio)
        name = f"fitted:{tag[1]}"
        self.document().addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), image)
        size = f'width="{width}" height="{round(image.height() / ratio)}"'
        return f'<p class="picture"><img src="{name}" {size}'
