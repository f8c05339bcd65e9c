"""The version, and whose games these are."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QLabel, QWidget

from designer import __version__
from designer.rulesets import rulebooks
from designer.ui.widgets import button, column, heading, label, row, rule

_WIDTH = 520


class About(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("About Overfiend")
        mark = QLabel()
        mark.setPixmap(parent.windowIcon().pixmap(QSize(64, 64), self.devicePixelRatio()))
        version = label(f"Version {__version__}", "muted")
        version.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        games = (
            column(label(game.name, "strong"), label(f"by {game.author}", "muted"), gap=1)
            for game in rulebooks()
        )
        unofficial = (
            "Overfiend is unofficial. These authors neither made it nor endorse it, and whatever "
            "it marks “ours” is in none of their rulebooks."
        )
        made_with = (
            "Made with Qt and PySide6. The type is Inter, Source Serif Pro and Noto Emoji, "
            "and the icons are from Material Design Icons and Font Awesome."
        )
        close = button("Close", self.accept, tone="primary")
        close.setDefault(True)
        body = column(
            row(mark, column(label("Overfiend", "brand"), version, gap=0), None, gap=16),
            label("Draw, stock, play-test and print dungeons for simple tabletop games."),
            rule(),
            heading("The games"),
            *games,
            rule(),
            label(unofficial, wrap=True),
            label(made_with, "small", wrap=True),
            row(button("Licences", self._show_licences), None, close),
            gap=12,
            margins=(24, 22, 24, 18),
        )
        self.setLayout(body)
        close.setFocus()
        self.ensurePolished()
        self.setFixedSize(_WIDTH, body.totalHeightForWidth(_WIDTH))

    def _show_licences(self) -> None:
        from designer.ui.help.licences import Licences

        dialog = Licences(self)
        dialog.exec()
        dialog.deleteLater()


def show_about(window: QWidget) -> None:
    dialog = About(window)
    dialog.exec()
    dialog.deleteLater()
