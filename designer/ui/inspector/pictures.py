"""Choosing what a trap, a prop or a room shows: one of the icons, or the user's own picture."""

import hashlib
from collections.abc import Collection
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QImage
from PySide6.QtWidgets import QDialog, QFileDialog, QListWidget, QListWidgetItem, QWidget

from designer.content.text import read_bytes
from designer.drawing.icons import icon_names, icon_path
from designer.drawing.qt_painter import png_bytes
from designer.drawing.scene import Shape
from designer.editing.writing.illustrating import illustrated
from designer.formats.importers.picture import read_scan
from designer.ui.desk import Desk
from designer.ui.inspector.editors import Editor
from designer.ui.inspector.slots import Slot
from designer.ui.style import chrome
from designer.ui.tracing import PICTURES
from designer.ui.widgets import button, column, row, search_box, symbol_pixmap

_SIDE = 512
_ILLUSTRATION = 1200 * 1000
_MOST_ICONS = 160
_BEASTS = (
    "spider snake rodent bug ghost alien robot-angry bat cat dog paw owl bird fish shark pig cow "
    "horse-variant unicorn-variant turtle snail jellyfish skull skull-crossbones eye fire water "
    "mushroom tree flower crown pirate ninja emoticon-devil emoticon-angry halloween teddy-bear "
    "wizard-hat sword axe mace spear shield key ring diamond-stone bottle-tonic script-text"
)


def picture_from(path: Path | None) -> tuple[str, dict[str, bytes]]:
    """The name by which a picture is known, and the picture under that name."""
    if path is None:
        return "", {}
    png = read_picture(path)
    name = hashlib.sha256(png).hexdigest()
    return name, {name: png}


def ask_for_picture(parent: QWidget) -> Path | None:
    kinds = f"Pictures ({PICTURES});;All files (*)"
    name = QFileDialog.getOpenFileName(parent, "Choose a picture", "", kinds)[0]
    return Path(name) if name else None


def illustrate(desk: Desk, rooms: Collection[int], path: Path | None) -> None:
    """Give these rooms a picture that is fine enough to print, or with no rooms the cover."""
    name, png = read_illustration(path)
    desk.commit("Change picture", lambda dungeon: illustrated(dungeon, rooms, name, png))


def read_illustration(path: Path | None) -> tuple[str, bytes]:
    """Its name and its PNG."""
    scan = read_scan(read_bytes(path), path.name, most_pixels=_ILLUSTRATION) if path else None
    return (scan.name, scan.png) if scan else ("", b"")


def read_picture(path: Path) -> bytes:
    """As a small PNG, for a prop."""
    scan = read_scan(read_bytes(path), path.name, most_pixels=(2 * _SIDE) ** 2)
    image = QImage.fromData(scan.png)
    fitted = image.size().scaled(_SIDE, _SIDE, Qt.AspectRatioMode.KeepAspectRatio)
    size = fitted.expandedTo(QSize(1, 1))
    return png_bytes(image.scaled(size, mode=Qt.TransformationMode.SmoothTransformation))


class PictureEditor(Editor):
    """Enters the path of a picture file, or `None` for no picture."""

    def __init__(self) -> None:
        super().__init__()
        self.field = button("Choose…", self._choose)
        self._remove = button("Remove", lambda: self.entered.emit(None), tone="link")
        self.setLayout(row(self.field, self._remove, None))

    def show_slot(self, slot: Slot) -> None:
        self._remove.setVisible(bool(slot.value))

    def _choose(self) -> None:
        if path := ask_for_picture(self):
            self.entered.emit(path)


class IconEditor(Editor):
    def __init__(self) -> None:
        super().__init__()
        self.field = self._button = button(" Choose…", self._choose)
        self._remove = button("Remove", lambda: self.entered.emit(""), tone="link")
        self.setLayout(row(self._button, self._remove, None))

    def show_slot(self, slot: Slot) -> None:
        self._button.setIcon(_icon(slot.value) if slot.value else QIcon())
        self._remove.setVisible(bool(slot.value))

    def _choose(self) -> None:
        picker = IconPicker(self)
        picker.accepted.connect(lambda: self.entered.emit(picker.chosen))
        picker.open()


class IconPicker(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Choose an icon")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.chosen = ""
        self.icons = QListWidget()
        self.icons.setAccessibleName("Icons")
        self.icons.setViewMode(QListWidget.ViewMode.IconMode)
        self.icons.setMovement(QListWidget.Movement.Static)
        self.icons.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.icons.setIconSize(QSize(32, 32))
        self.icons.setGridSize(QSize(46, 46))
        self.icons.itemClicked.connect(self._take)
        self.icons.itemActivated.connect(self._take)
        search = search_box("Search thousands of icons, in English")
        search.textChanged.connect(self._list)
        self.setLayout(column(search, self.icons, margins=(16, 16, 16, 16)))
        self.resize(510, 380)
        self._list("")

    def _list(self, search: str) -> None:
        words = search.casefold().split()
        names = [name for name in icon_names() if all(f"-{w}" in f"-{name[5:]}" for w in words)]
        self.icons.clear()
        for name in names[:_MOST_ICONS] if words else (f"mdi6.{n}" for n in _BEASTS.split()):
            item = QListWidgetItem(_icon(name), "", self.icons)
            item.setData(Qt.ItemDataRole.UserRole, name)
            for role in (Qt.ItemDataRole.ToolTipRole, Qt.ItemDataRole.AccessibleTextRole):
                item.setData(role, name[5:].replace("-", " "))

    def _take(self, item: QListWidgetItem) -> None:
        self.chosen = item.data(Qt.ItemDataRole.UserRole)
        self.accept()


def _icon(name: str) -> QIcon:
    return QIcon(symbol_pixmap([Shape(icon_path(name), fill=chrome().text)], 32, 1.15))
