"""The rows of a palette: a symbol, a name and a line of stats or advice."""

from collections.abc import Sequence

from PySide6.QtCore import QMimeData, QModelIndex, QPersistentModelIndex, QPoint, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QDrag, QFont, QPainter, QPixmap
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from designer.ui.lettering import stat_rows, write_stats
from designer.ui.naming import OURS
from designer.ui.style import chrome, font
from designer.ui.tools.tool import Variant
from designer.ui.widgets import as_tooltip, on_paper, symbol_pixmap

VARIANT_MIME = "application/x-overfiend-variant"
_Index = QModelIndex | QPersistentModelIndex
_SYMBOL = 34


class VariantList(QListWidget):
    def __init__(self) -> None:
        super().__init__()
        self.variants: Sequence[Variant] = ()
        self._symbols: dict[int, QPixmap] = {}
        self.setItemDelegate(_Rows(self))
        self.setUniformItemSizes(True)
        self.setMouseTracking(True)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def show_variants(self, variants: Sequence[Variant]) -> None:
        self.clear()
        self.variants, self._symbols = variants, {}
        for variant in variants:
            traits = variant.summary.traits if variant.summary else ()
            item = QListWidgetItem(variant.name, self)
            about = [variant.about, *(f"{trait.name}: {trait.meaning}." for trait in traits)]
            stats = variant.summary.stats if variant.summary else ()
            about += [", ".join(f"{s.name} {s.value}" for s in stats) + "."] if stats else []
            about += [f"{OURS}."] if variant.entry and variant.entry.ours else []
            item.setToolTip(as_tooltip(" ".join(about).strip()))

    def narrow(self, search: str) -> None:
        for index, variant in enumerate(self.variants):
            self.setRowHidden(index, not variant.matches(search))

    def symbol(self, index: int) -> QPixmap:
        if index not in self._symbols:
            variant = self.variants[index]
            items = on_paper(variant.symbol()) if variant.on_paper else variant.symbol()
            self._symbols[index] = symbol_pixmap(items, _SYMBOL, 0.96)
        return self._symbols[index]

    def startDrag(self, actions: Qt.DropAction) -> None:
        """The dragged row is the current one, so the drag need carry nothing."""
        data, drag = QMimeData(), QDrag(self)
        data.setData(VARIANT_MIME, b"")
        drag.setMimeData(data)
        drag.setPixmap(self.symbol(self.currentRow()))
        drag.setHotSpot(QPoint(_SYMBOL // 2, _SYMBOL // 2))
        drag.exec(Qt.DropAction.CopyAction)


class _Rows(QStyledItemDelegate):
    def __init__(self, view: VariantList) -> None:
        super().__init__(view)

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return QSize(100, 52)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        view, colours = self.parent(), chrome()
        assert isinstance(view, VariantList)
        variant, area = view.variants[index.row()], QRectF(option.rect).adjusted(1, 1.5, -1, -1.5)
        painter.save()
        painter.setRenderHints(
            QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
        )
        chosen = option.state & QStyle.StateFlag.State_Selected
        if chosen or option.state & QStyle.StateFlag.State_MouseOver:
            edge = colours.text if view.hasFocus() else colours.accent
            painter.setPen(QColor(edge if chosen else colours.card))
            painter.setBrush(QColor(colours.accent_wash if chosen else colours.card))
            painter.drawRoundedRect(area, 6, 6)
        painter.drawPixmap(area.topLeft().toPoint() + QPoint(6, 7), view.symbol(index.row()))
        top = QRectF(area.left() + 48, area.top() + 6, area.width() - 54, 19)
        under = top.translated(0, 18)
        right = Qt.AlignmentFlag.AlignRight
        top.setWidth(
            top.width() - _write(painter, top, variant.aside, font(11), colours.muted, right) - 4
        )
        _write(painter, top, variant.name, font(13, QFont.Weight.DemiBold), colours.text)
        if variant.summary and variant.summary.stats:
            fitting = stat_rows(variant.summary.stats, under.width() + 2)[0]
            write_stats(painter, under.left(), under.top() + 14, fitting, under.width() + 2)
        else:
            _write(painter, under, variant.about, font(11), colours.muted)
        painter.restore()


def _write(
    painter: QPainter,
    area: QRectF,
    text: str,
    face: QFont,
    colour: str,
    side: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft,
) -> float:
    """Gives the width used."""
    painter.setFont(face)
    painter.setPen(QColor(colour))
    line = " ".join(text.splitlines())
    shown = painter.fontMetrics().elidedText(line, Qt.TextElideMode.ElideRight, int(area.width()))
    painter.drawText(area, side | Qt.AlignmentFlag.AlignVCenter, shown)
    return painter.fontMetrics().horizontalAdvance(shown)
