"""The list beside the manual's page: its chapters, or what a search has found."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QPainter
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from designer.ui.help.manual import CONTENTS, Hit, Manual, Spot
from designer.ui.style import chrome, font

_LINK, _DETAIL = Qt.ItemDataRole.UserRole, Qt.ItemDataRole.UserRole + 1
Index = QModelIndex | QPersistentModelIndex


class Contents(QListWidget):
    chosen = Signal(Spot)

    def __init__(self, manual: Manual) -> None:
        super().__init__()
        self._manual = manual
        self.setAccessibleName("Contents")
        self.setItemDelegate(_Rows(self))
        self.setMouseTracking(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.currentItemChanged.connect(self._choose)
        self.itemClicked.connect(self._choose)

    def list_pages(self) -> None:
        self._empty()
        self._add("The manual", Spot(CONTENTS))
        for title, pages in self._manual.chapters().items():
            self._add(title)
            for page, name in pages.items():
                self._add(name, Spot(page))

    def list_hits(self, hits: list[Hit]) -> None:
        self._empty()
        self._add(f"Found: {len(hits)}" if hits else "Nothing has those words")
        for section, excerpt in hits:
            page = self._manual.pages[section.spot.page].title
            self._add(section.title, section.spot, f"{page}\n{excerpt}")

    def point_at(self, spot: Spot) -> None:
        """Without choosing it."""
        rows = {self.item(row).data(_LINK): row for row in range(self.count())}
        self.blockSignals(True)
        self.setCurrentRow(rows.get("#".join(spot), rows.get(f"{spot.page}#", -1)))
        self.blockSignals(False)

    def _empty(self) -> None:
        self.blockSignals(True)
        self.clear()
        self.blockSignals(False)

    def _add(self, title: str, spot: Spot | None = None, detail: str = "") -> None:
        item = QListWidgetItem(title, self)
        item.setData(_DETAIL, detail)
        if spot:
            item.setData(_LINK, "#".join(spot))
        else:
            item.setFlags(Qt.ItemFlag.NoItemFlags)

    def _choose(self, item: QListWidgetItem | None) -> None:
        if item and (link := item.data(_LINK)):
            self.chosen.emit(Spot(CONTENTS).following(link))


class _Rows(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, 64 if index.data(_DETAIL) else 26 if index.data(_LINK) else 34)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colours, box, is_page = chrome(), option.rect, bool(index.data(_LINK))
        chosen = bool(option.state & QStyle.StateFlag.State_Selected)
        painter.save()
        if is_page and (chosen or option.state & QStyle.StateFlag.State_MouseOver):
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colours.accent_wash if chosen else colours.hover))
            painter.drawRoundedRect(box, 5, 5)

        def write(text: str, face: QFont, colour: str, baseline: int) -> None:
            painter.setFont(face)
            painter.setPen(QColor(colour))
            room = box.width() - 16
            text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room)
            painter.drawText(box.left() + 8, box.top() + baseline, text)

        if is_page:
            write(index.data(), font(), colours.accent if chosen else colours.text, 18)
        else:
            write(index.data().upper(), font(11, QFont.Weight.DemiBold), colours.muted, 27)
        for number, line in enumerate(index.data(_DETAIL).splitlines()):
            write(line, font(12), colours.muted, 36 + 17 * number)
        painter.restore()
