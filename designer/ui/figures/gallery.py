"""A grid of pictures to pick from."""

from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtCore import (
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    QRectF,
    QSignalBlocker,
    QSize,
    Qt,
)
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from designer.drawing.icons import icon_path
from designer.drawing.scene import Group, Item, Shape, placed, rounded
from designer.model.recipe import Recipe, Slot
from designer.ui.figures.choices import Choice, sample
from designer.ui.style import chrome
from designer.ui.widgets import symbol_pixmap

PAPER = "#F3EEE2"
_CELL, _TILE = 98, 88
_Index = QModelIndex | QPersistentModelIndex


@lru_cache(maxsize=256)
def tile(recipe: Recipe, slot: Slot | None, side: int, bare: bool = False) -> QPixmap:
    card = rounded(0, 0, 1, 1, 0.08)
    items: list[Item] = [Shape(card, PAPER), Group([sample(recipe, slot)], clip=card)]
    if bare:
        items.append(placed([Shape(icon_path("mdi6.cancel"), "#B3382C")], (-0.35, -0.35), 0.2))
    return symbol_pixmap(items, side)


class Gallery(QListWidget):
    """Each picture is drawn only when it comes into view."""

    def __init__(self) -> None:
        super().__init__()
        self.choices: Sequence[Choice] = ()
        self.slot: Slot | None = None
        self.setAccessibleName("Pictures to choose from")
        self.setViewMode(QListWidget.ViewMode.IconMode)
        self.setMovement(QListWidget.Movement.Static)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setUniformItemSizes(True)
        self.setMouseTracking(True)
        self.setItemDelegate(_Tiles(self))
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)

    def show_choices(
        self, slot: Slot | None, choices: Sequence[Choice], chosen: Recipe | None
    ) -> None:
        """It stays where it was scrolled to, unless it is another page."""
        same = (slot, [c.name for c in choices]) == (self.slot, [c.name for c in self.choices])
        self.slot, self.choices = slot, choices
        with QSignalBlocker(self):
            if not same:
                self.clear()
                for choice in choices:
                    QListWidgetItem(choice.name, self).setToolTip(choice.name)
                self.scrollToTop()
            rows = (row for row, choice in enumerate(choices) if choice.recipe == chosen)
            self.clearSelection()
            self.setCurrentRow(next(rows, -1), QItemSelectionModel.SelectionFlag.Select)
        self.viewport().update()


class _Tiles(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return QSize(_CELL, _CELL)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        view, margin = self.parent(), (_CELL - _TILE) // 2
        assert isinstance(view, Gallery)
        choice, area = view.choices[index.row()], option.rect
        picture = tile(choice.recipe, view.slot, _TILE, choice.bare)
        painter.save()
        painter.setRenderHints(
            QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
        )
        painter.drawPixmap(area.left() + margin, area.top() + margin, picture)
        chosen = option.state & QStyle.StateFlag.State_Selected
        if chosen or option.state & QStyle.StateFlag.State_MouseOver:
            painter.setPen(QPen(QColor(chrome().accent_fill if chosen else chrome().muted), 4))
            painter.drawRoundedRect(QRectF(area).adjusted(3, 3, -3, -3), 9, 9)
        painter.restore()
