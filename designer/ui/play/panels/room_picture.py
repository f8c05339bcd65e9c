"""A room's picture in Play mode: small in the log, and large for the players to look at."""

from functools import lru_cache

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QImage, QPixmap
from PySide6.QtWidgets import QDialog, QLabel, QWidget

from designer.ui.widgets import button, column, row


@lru_cache(maxsize=32)
def fitted_picture(png: bytes, width: int, height: int) -> QImage:
    """As large as will go, with two pixels to each. A damaged picture has no size."""
    picture = QImage.fromData(png)
    if not picture.isNull():
        whole, smooth = (
            Qt.AspectRatioMode.KeepAspectRatio,
            Qt.TransformationMode.SmoothTransformation,
        )
        picture = picture.scaled(QSize(width, height) * 2, whole, smooth)
        picture.setDevicePixelRatio(2)
    return picture


def hold_up_picture(parent: QWidget, png: bytes) -> None:
    dialog, picture, room = QDialog(parent), QLabel(), parent.window().size() * 0.75
    dialog.setWindowTitle("What the party sees")
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    picture.setPixmap(QPixmap.fromImage(fitted_picture(png, room.width(), room.height())))
    away = row(None, button("Put it away", dialog.accept, tone="primary"))
    dialog.setLayout(column(picture, away, margins=(12, 12, 12, 12)))
    dialog.open()
