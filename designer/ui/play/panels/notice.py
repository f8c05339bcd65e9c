"""A card over the map, for how a delve ended or why none can begin."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QFrame, QWidget

from designer.ui.widgets import column, icon_button, label

_WIDTH = 540


class Notice(QFrame):
    def __init__(self, over: QWidget) -> None:
        super().__init__(over)
        self._over = over
        self.setProperty("surface", "float")
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.title, self.words = label(tone="brand"), label(wrap=True)
        self.detail = label(tone="muted", wrap=True)
        for each in (self.title, self.words, self.detail):
            each.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setLayout(column(self.title, self.words, self.detail, gap=6, margins=(24, 16, 24, 18)))
        self._dismiss = icon_button("mdi6.close", "Dismiss", self.hide, 24)
        self._dismiss.setParent(self)
        over.installEventFilter(self)
        self.hide()

    def announce(self, title: str, words: str, detail: str = "") -> None:
        self.title.setText(title)
        self.words.setText(words)
        self.detail.setText(detail)
        self.detail.setVisible(bool(detail))
        self.show()
        self._place()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def _place(self) -> None:
        width = min(_WIDTH, self._over.width() - 24)
        self.setGeometry((self._over.width() - width) // 2, 20, width, self.heightForWidth(width))
        self._dismiss.move(width - 30, 6)
